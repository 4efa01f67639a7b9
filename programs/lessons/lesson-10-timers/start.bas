10 REM A countdown
20 INPUT "From";count
30 REM Start a timer here
40 REM Wait here while count is above 0
50 PRINT "Lift off!"
60 END
100 REM Once a second: print count, and take 1 from it
190 RETURN
