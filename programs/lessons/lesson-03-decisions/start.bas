10 REM Ice, water or steam?
20 INPUT "Degrees";degrees
30 REM Deal with ice here
40 REM Deal with steam here
50 PRINT "Water"
