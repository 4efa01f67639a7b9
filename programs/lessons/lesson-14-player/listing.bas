10 REM A tic-tac-toe player that looks one move ahead
20 DEFINT a-z:DIM b(9):turn=1
30 DEF FNrow(p,q,r)=ABS(b(p)+b(q)+b(r))=3
40 DEF FNwon=FNrow(1,2,3) OR FNrow(4,5,6) OR FNrow(7,8,9) OR FNrow(1,4,7) OR FNrow(2,5,8) OR FNrow(3,6,9) OR FNrow(1,5,9) OR FNrow(3,5,7)
50 LINE INPUT "Board";board$:board$=UPPER$(board$)
60 FOR i=1 TO 9:b(i)=INSTR("O.X",MID$(board$,i,1))-2:turn=turn-2*b(i):NEXT i
70 FOR i=1 TO 9
80 IF b(i)=0 THEN b(i)=turn:won=FNwon:b(i)=0:IF won THEN PRINT i:END
90 NEXT i
100 PRINT INSTR(board$,".")
