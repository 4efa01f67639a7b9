10 REM Nim against the native game search
20 matches=10
30 PRINT matches;"left. ";:INPUT "Take 1 to 3";take
40 IF take<1 OR take>MIN(3,matches) OR take<>INT(take) THEN 30
50 matches=matches-take:IF matches=0 THEN PRINT "You win!":END
60 GOSUB 100:|AI.STATS,@states,@t
70 PRINT "I take";best$;" after";states;"states."
80 matches=matches-VAL(best$):IF matches=0 THEN PRINT "I win.":END
90 GOTO 30
100 |GAME.METHOD,"alphabeta":|GAME.START,STR$(matches),matches
110 |GAME.NEXT,@now$,@left
120 IF now$="" THEN |GAME.BEST,@best$,@value:RETURN
130 n=VAL(now$):IF n=0 THEN |GAME.VALUE,-1:GOTO 110
140 FOR k=1 TO MIN(3,n):|GAME.MOVE,STR$(k),STR$(n-k):NEXT
150 GOTO 110
