10 REM A tic-tac-toe player that looks to the end of the game
20 DEFINT a-z:DIM b(9),try(9):turn=1:free=0
30 DEF FNrow(p,q,r)=ABS(b(p)+b(q)+b(r))=3
40 DEF FNwon=FNrow(1,2,3) OR FNrow(4,5,6) OR FNrow(7,8,9) OR FNrow(1,4,7) OR FNrow(2,5,8) OR FNrow(3,6,9) OR FNrow(1,5,9) OR FNrow(3,5,7)
50 LINE INPUT board$:board$=UPPER$(board$)
60 FOR i=1 TO 9:b(i)=INSTR("O.X",MID$(board$,i,1))-2
70 IF b(i)=0 THEN free=free+1 ELSE turn=-turn
80 NEXT i
90 IF free=9 THEN PRINT 5:END
100 REM Aim 1 is a win, and aim 0 is at least a draw
110 aim=1:GOSUB 200
120 IF NOT can THEN aim=0:GOSUB 200
130 IF can THEN PRINT try(free) ELSE PRINT INSTR(board$,".")
140 END
200 REM Can the player whose turn it is reach the aim? If so, try(free) is the move
210 can=0:try(free)=0
220 WHILE NOT can AND try(free)<9
230 try(free)=try(free)+1:IF b(try(free))=0 THEN GOSUB 300
240 WEND
250 RETURN
300 REM Make the move, set can, and take the move back
310 b(try(free))=turn
320 IF FNwon THEN can=-1:GOTO 390
330 IF free=1 THEN can=(aim=0):GOTO 390
340 REM The game goes on. What can the other player do?
390 b(try(free))=0:RETURN
