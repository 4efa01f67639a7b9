10 n=4000
20 REM A mean and a variance
30 DIM a(499):s=0
40 FOR i=0 TO 499:a(i)=(i*37 MOD 101)/7:NEXT
50 FOR r=1 TO n:m=0:v=0
60 FOR i=0 TO 499:m=m+a(i)/500:NEXT
70 FOR i=0 TO 499:v=v+(a(i)-m)^2:NEXT
80 s=s+INT(SQR(v))
90 NEXT
900 PRINT "checksum ";s
