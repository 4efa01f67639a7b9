10 REM A countdown
20 INPUT "From";count
30 EVERY 50,0 GOSUB 100
40 WHILE count>0:WEND
50 PRINT "Lift off!"
60 END
100 REM Once a second: print count, and take 1 from it
110 PRINT count:count=count-1
190 RETURN
