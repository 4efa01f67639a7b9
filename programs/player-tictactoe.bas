10 REM A tic-tac-toe player for "locobas compare", by three rules of thumb:
20 REM win if it can, or else block, or else take the best-placed free square
30 DEFINT a-z:LINE INPUT board$
40 DIM mark(9):turn=1
50 FOR i=1 TO 9
60 mark(i)=INSTR("O.X",MID$(board$,i,1))-2:IF mark(i) THEN turn=-turn
70 NEXT
80 FOR i=1 TO 8:READ a,b,c
90 sum=(mark(a)+mark(b)+mark(c))*turn
100 IF ABS(sum)=2 THEN square=-a*(mark(a)=0)-b*(mark(b)=0)-c*(mark(c)=0)
110 IF sum=2 THEN 140
120 NEXT
130 WHILE square=0:READ i:square=-i*(mark(i)=0):WEND
140 PRINT square
150 DATA 1,2,3, 4,5,6, 7,8,9, 1,4,7, 2,5,8, 3,6,9, 1,5,9, 3,5,7
160 DATA 5,1,3,7,9,2,4,6,8
