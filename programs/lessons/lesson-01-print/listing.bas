10 REM My first program
20 PRINT "Hello!"
30 PRINT
40 PRINT "Six times seven is";6*7
50 PRINT "Half of 5 is";5/2;"exactly"
