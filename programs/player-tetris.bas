10 REM A simple Tetris player in plain BASIC, for: locobas compare tetris
20 REM It reads the rows (floor first, bit 0 on the left), the piece and the next piece,
30 REM tries every turn and column of the piece, and prints the keys for the best
40 DEFINT a-z:DIM r(36),h(9),g(9),bit(9),cx(3),cy(3),added(3)
50 LINE INPUT rows$:LINE INPUT piece$:LINE INPUT coming$
60 bit(0)=1:FOR i=1 TO 9:bit(i)=2*bit(i-1):NEXT
100 REM ---- The rows, and the height h() of each column
110 rows$=rows$+","
120 WHILE rows$<>"":i=INSTR(rows$,","):r(high)=VAL(LEFT$(rows$,i-1)):rows$=MID$(rows$,i+1)
130   IF r(high)=0 THEN 160
140   FOR x=0 TO 9:IF r(high) AND bit(x) THEN h(x)=high+1
150   NEXT
160 high=high+1:WEND
200 REM ---- The piece's cells, from its bottom left corner
210 WHILE name$<>UPPER$(piece$):READ name$,turns:FOR i=0 TO 3:READ cx(i),cy(i):NEXT:WEND
220 best=-32767
230 FOR t=0 TO turns-1
240   wide=1+MAX(cx(0),cx(1),cx(2),cx(3)):tall=1+MAX(cy(0),cy(1),cy(2),cy(3))
250   FOR x=0 TO 10-wide:GOSUB 500:IF score>best THEN best=score:bestt=t:bestx=x
260   NEXT
270   FOR i=0 TO 3:n=cx(i):cx(i)=cy(i):cy(i)=wide-1-n:NEXT
280 NEXT
300 REM ---- The piece enters in column 3
310 PRINT STRING$(bestt,"U");STRING$(MAX(0,3-bestx),"L");STRING$(MAX(0,bestx-3),"R");"D"
320 END
500 REM ---- Score a drop in column x: low, flat, no new holes and full rows are good
510 y=0:FOR i=0 TO 3:y=MAX(y,h(x+cx(i))-cy(i)):added(i)=0:NEXT
520 IF y+tall>high THEN score=-32000:RETURN
530 FOR i=0 TO 9:g(i)=h(i):NEXT
540 FOR i=0 TO 3:n=x+cx(i):g(n)=MAX(g(n),y+cy(i)+1):added(cy(i))=added(cy(i))+bit(n):NEXT
550 holes=-4:FOR i=x TO x+wide-1:holes=holes+g(i)-h(i):NEXT
560 bumps=0:FOR i=1 TO 9:bumps=bumps+ABS(g(i)-g(i-1)):NEXT
570 full=0:FOR i=0 TO tall-1:full=full-(r(y+i)+added(i)=1023):NEXT
580 score=6*full-14*holes-2*bumps-2*(2*y+tall):RETURN
900 DATA I,2,0,0,1,0,2,0,3,0,O,1,0,0,1,0,0,1,1,1,T,4,0,1,1,1,2,1,1,0
910 DATA S,2,1,1,2,1,0,0,1,0,Z,2,0,1,1,1,1,0,2,0
920 DATA L,4,0,1,1,1,2,1,0,0,J,4,0,1,1,1,2,1,2,0
