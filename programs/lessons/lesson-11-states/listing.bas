10 REM Two jugs, of 4 and 3 litres
20 big=0:small=0
30 PRINT "1 fill big     2 fill small"
40 PRINT "3 empty big    4 empty small"
50 PRINT "5 big to small 6 small to big"
60 WHILE big<>2
70 INPUT "Operator";op:GOSUB 100
80 PRINT "Big";big;" Small";small
90 WEND:PRINT "Two litres!":END
100 REM Use operator op, if its precondition holds
110 IF op=1 AND big<4 THEN big=4:RETURN
120 IF op=2 AND small<3 THEN small=3:RETURN
130 IF op=3 AND big>0 THEN big=0:RETURN
140 IF op=4 AND small>0 THEN small=0:RETURN
150 IF op=5 AND big>0 AND small<3 THEN flow=MIN(big,3-small):GOTO 180
160 IF op=6 AND small>0 AND big<4 THEN flow=-MIN(small,4-big):GOTO 180
170 PRINT "You cannot do that now.":RETURN
180 big=big-flow:small=small+flow:RETURN
