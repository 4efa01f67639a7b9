10 REM The hours and the minutes in a week
20 PRINT "One week"
30 PRINT "Hours:";7*24
40 PRINT "Minutes:";7*24*60
