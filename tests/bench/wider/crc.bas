10 n=5000
20 REM A checksum, a bit at a time
30 s=0
40 FOR r=1 TO n:c%=0
50 FOR i%=0 TO 255:c%=c% XOR i%
60 FOR b%=1 TO 8
70 IF c% AND 1 THEN c%=(c%\2) XOR 5121 ELSE c%=c%\2
80 NEXT:NEXT
90 s=s+c%
100 NEXT
900 PRINT "checksum ";s
