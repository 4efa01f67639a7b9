10 REM How many scores are above the average?
20 INPUT "How many";count
30 DIM score(count):total=0:above=0
40 FOR i=1 TO count:INPUT "Score";score(i):NEXT i
50 REM Add up the scores here
60 average=total/count
70 REM Count those above the average here
80 PRINT "Average:";average
90 PRINT "Above it:";above
