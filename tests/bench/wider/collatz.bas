10 n=120
20 REM Hailstone sequences in a WHILE loop
30 s=0
40 FOR r=1 TO n:FOR i=1 TO 1000
50 x=i:c=0
60 WHILE x>1
70 IF x/2=INT(x/2) THEN x=x/2 ELSE x=3*x+1
80 c=c+1
90 WEND
100 s=s+c
110 NEXT:NEXT
900 PRINT "checksum ";s
