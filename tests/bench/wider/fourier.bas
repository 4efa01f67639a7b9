10 n=300
20 REM A Fourier transform, term by term
30 s=0
40 FOR r=1 TO n:FOR k=1 TO 40:a=0:b=0
50 FOR i=0 TO 199:w=2*PI*i*k/200:a=a+i*COS(w):b=b+i*SIN(w):NEXT
60 s=s+INT(SQR(a*a+b*b)/7)
70 NEXT:NEXT
900 PRINT "checksum ";s
