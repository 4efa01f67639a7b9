10 REM A word backwards
20 INPUT "Word";word$
30 word$=UPPER$(word$):back$=""
40 FOR i=1 TO LEN(word$):back$=MID$(word$,i,1)+back$:NEXT i
50 PRINT back$
60 IF back$=word$ THEN PRINT "A palindrome!"
