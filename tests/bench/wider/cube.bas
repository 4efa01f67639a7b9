10 n=500
20 REM An array of three dimensions
30 DIM a(15,15,15):s=0
40 FOR r=1 TO n
50 FOR i=1 TO 15:FOR j=1 TO 15:FOR k=1 TO 15:a(i,j,k)=(a(i-1,j,k)+a(i,j-1,k)+a(i,j,k-1)+1) MOD 101:NEXT:NEXT:NEXT
60 FOR i=1 TO 15:FOR j=1 TO 15:FOR k=1 TO 15:s=s+a(i,j,k):NEXT:NEXT:NEXT
70 NEXT
900 PRINT "checksum ";s
