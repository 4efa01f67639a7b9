10 REM This has a bug. Can you see it?
20 DIM a(4)
30 FOR n=1 TO 4:READ a(n):NEXT
40 DATA 3,5,9,2
50 FOR i=1 TO 4:IF a(i)=9 THEN GOTO 70:NEXT
60 PRINT "There is no 9":END
70 PRINT "The 9 is in place";i
