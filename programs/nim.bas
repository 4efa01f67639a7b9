10 REM Nim: take as many matches as you like from one row. Whoever takes the last one wins.
20 REM The listing gives only the rules, and alpha-beta search finds the moves.
30 DEF FNrow(s$,r)=VAL(MID$(s$,r,1))
40 MODE 1:INK 0,0:INK 1,26:INK 2,24:INK 3,6:BORDER 0:PRINT "NIM: whoever takes the last match wins"
50 WINDOW 1,40,16,25:game$="345"
100 REM ---- Your move
110 GOSUB 700:INPUT "Which row, and how many (as 1,2)";r,n
120 IF r<1 OR r>3 OR r<>INT(r) THEN PRINT "The rows are 1, 2 and 3.":GOTO 110
130 IF n<1 OR n>FNrow(game$,r) OR n<>INT(n) THEN PRINT "Row";r;"has";STR$(FNrow(game$,r));".":GOTO 110
140 MID$(game$,r,1)=CHR$(48+FNrow(game$,r)-n):GOSUB 700
150 IF game$="000" THEN PRINT "You win!":END
200 REM ---- The computer's move. A CPC would need many minutes, so it thinks at full speed
210 |SPEED,0:GOSUB 500:|SPEED,1:|AI.STATS,@e,@t:r=FNrow(best$,1):n=FNrow(best$,2)
220 PRINT "I take";n;"from row";r;"after";e;"states.":IF value>0 THEN PRINT "I can force a win."
230 MID$(game$,r,1)=CHR$(48+FNrow(game$,r)-n)
240 IF game$="000" THEN GOSUB 700:PRINT "I win.":END
250 GOTO 100
500 REM ---- The search. A state is the matches in each row, and a move is a row and a number
510 |GAME.METHOD,"alphabeta":|GAME.START,game$,12
520 |GAME.NEXT,@s$,@left:IF s$="" THEN |GAME.BEST,@best$,@value:RETURN
530 IF s$="000" THEN |GAME.VALUE,-1:GOTO 520
540 FOR r=1 TO 3:FOR n=1 TO FNrow(s$,r)
550   t$=s$:MID$(t$,r,1)=CHR$(48+FNrow(s$,r)-n):|GAME.MOVE,CHR$(48+r)+CHR$(48+n),t$
560 NEXT n:NEXT r
570 GOTO 520
700 REM ---- Draw the matches
710 FOR i=1 TO 3:LOCATE #1,10,4*i+1:PRINT #1,i:FOR j=1 TO 5
720   WINDOW #2,12+3*j,12+3*j,4*i,4*i+2:CLS #2
730   IF j<=FNrow(game$,i) THEN PEN #2,3:PRINT #2,CHR$(143);:PEN #2,2:PRINT #2,CHR$(149);CHR$(149);
740 NEXT j:NEXT i
750 RETURN
