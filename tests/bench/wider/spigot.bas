10 n=60
20 REM The digits of pi
30 DIM a(700):s=0
40 FOR r=1 TO n
50 FOR i=0 TO 700:a(i)=2:NEXT
60 FOR j=1 TO 200:q=0
70 FOR i=700 TO 1 STEP -1:x=10*a(i)+q*i:q=INT(x/(2*i-1)):a(i)=x-q*(2*i-1):NEXT
80 a(1)=q-INT(q/10)*10:s=s+INT(q/10)
90 NEXT:NEXT
900 PRINT "checksum ";s
