10 REM Prime numbers
20 INPUT "Up to";last
30 FOR n=1 TO last
40 GOSUB 100
50 IF prime=1 THEN PRINT n;
60 NEXT n
70 PRINT
80 END
100 REM Set prime to 1 if n is prime, and to 0 if it is not
110 IF n<2 THEN prime=0 ELSE prime=1
120 FOR d=2 TO n-1
130 IF n MOD d=0 THEN prime=0
140 NEXT d
190 RETURN
