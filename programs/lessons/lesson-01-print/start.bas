10 REM The hours and the minutes in a week
20 PRINT "One week"
30 REM Print the hours here
40 REM Print the minutes here
