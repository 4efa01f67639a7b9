10 REM Three loops
20 FOR n=1 TO 5
30 PRINT n;"times 7 is";n*7
40 NEXT n
50 FOR n=10 TO 0 STEP -2:PRINT n;:NEXT n
60 PRINT "Lift off!"
70 pennies=1:days=0
80 WHILE pennies<1000000
90 pennies=pennies*2:days=days+1
100 WEND
110 PRINT "A penny doubled each day"
120 PRINT "passes a million in";days;"days."
