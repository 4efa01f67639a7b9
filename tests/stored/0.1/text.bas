10 REM Every kind of token, and characters beyond ASCII
20 DEFINT i:DIM a$(2):DEF FNhalf(x)=x/2
30 FOR i=0 TO 2:READ a$(i):NEXT
40 DATA one,"two, three",4
50 GOSUB 80:PRINT &FF;&X101;40000;1.5E+20;FNhalf(5);2^3
60 IF i=3 THEN PRINT "▘▄█ £" ELSE 10
70 END
80 PRINT a$(0);"/";a$(1);"/";a$(2):RETURN 'the last line
