10 REM Ice, water or steam?
20 INPUT "Degrees";degrees
30 IF degrees<0 THEN PRINT "Ice":END
40 IF degrees>=100 THEN PRINT "Steam":END
50 PRINT "Water"
