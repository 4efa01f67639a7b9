10 REM How many scores are above the average?
20 INPUT "How many";count
30 DIM score(count):total=0:above=0
40 FOR i=1 TO count:INPUT "Score";score(i):NEXT i
50 FOR i=1 TO count:total=total+score(i):NEXT i
60 average=total/count
70 FOR i=1 TO count
72 IF score(i)>average THEN above=above+1
74 NEXT i
80 PRINT "Average:";average
90 PRINT "Above it:";above
