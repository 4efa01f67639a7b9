10 REM Connect Four against the native player, which looks so many moves ahead
20 DEFINT a-u:DIM b(72),h(7),d(3),disc$(2),g(2,23):d(0)=1:d(1)=7:d(2)=8:d(3)=9
30 MODE 1:INK 0,0:INK 1,24:INK 2,2:INK 3,6:BORDER 0:GOSUB 1000
40 WINDOW #1,25,40,4,13:WINDOW #2,1,40,24,25:depth=4:human=1
100 REM ---- A new game. A cell is b(8*column+row): 1 is red, who starts, and 2 is yellow
110 moves$="":side=1:ERASE b,h:DIM b(72),h(7):PAPER 0:CLS:PEN 1:PRINT " CONNECT FOUR"
120 FOR c=1 TO 7:LOCATE 3*c,3:PRINT USING "#";c:NEXT
130 colour=0:FOR row=1 TO 6:FOR c=1 TO 7:GOSUB 800:NEXT c,row:GOSUB 900
200 REM ---- Take turns
210 IF side<>human THEN 400
220 k$="":WHILE k$="":k$=UPPER$(INKEY$):WEND
230 IF k$="Q" THEN PAPER 0:PEN 1:CLS #2:LOCATE 1,23:END
240 IF k$="N" THEN human=3-human:GOTO 100
250 IF k$="+" OR k$="-" THEN depth=MAX(1,MIN(12,depth+VAL(k$+"1"))):GOSUB 900:GOTO 220
260 IF side=0 THEN 220
270 IF k$="H" THEN |C4.MOVE,moves$,10,@c:CLS #2:PRINT #2," Try column";c:GOTO 220
280 c=INSTR("1234567",k$):IF c=0 THEN 220
290 IF h(c)=6 THEN CLS #2:PRINT #2," That column is full.":GOTO 220
300 GOTO 500
400 REM ---- The computer's move. A value of 1 or more, either way, is a forced result
410 |C4.MOVE,moves$,depth,@c,@value:|AI.STATS,@visited,@xtime
420 CLS #2:PRINT #2," I play";c;"after";visited;"positions."
430 IF value>=1 THEN PRINT #2," I can force a win.";
440 IF value<=-1 THEN PRINT #2," You can force a win.";
500 REM ---- Drop a stone into column c
510 FOR row=6 TO h(c)+1 STEP -1
520   colour=5-2*side:GOSUB 800:FRAME:IF row>h(c)+1 THEN colour=0:GOSUB 800
530 NEXT
540 h(c)=h(c)+1:cell=8*c+h(c):b(cell)=side:moves$=moves$+CHR$(48+c):SOUND 1,400-40*h(c),4,10
600 REM ---- Look each way for four in a line, and strike it through
610 won=0
620 FOR k=0 TO 3:first=cell:last=cell
630   WHILE b(first-d(k))=side:first=first-d(k):WEND
640   WHILE b(last+d(k))=side:last=last+d(k):WEND
650   IF last-first>=3*d(k) THEN won=1:GOSUB 700
660 NEXT
670 IF won=0 AND LEN(moves$)<42 THEN side=3-side:GOTO 200
680 IF won=0 THEN m$="It is a draw." ELSE IF side=human THEN m$="You win!" ELSE m$="I win."
690 CLS #2:PRINT #2," ";m$;" Press N for a new game.":side=0:GOTO 220
700 FOR i=0 TO 3:dx=2*(i MOD 2)-10:dy=2*(i\2)+38
710   MOVE 48*(first\8)+dx,48*(first MOD 8)+dy:DRAW 48*(last\8)+dx,48*(last MOD 8)+dy,0
720 NEXT:RETURN
800 REM ---- Draw the cell at c and row in a colour
810 PAPER 2:PEN colour:FOR i=0 TO 2:LOCATE 3*c-1,22-3*row+i:PRINT disc$(i);:NEXT:RETURN
900 REM ---- The keys
910 CLS #1:PEN #1,5-2*human:IF human=1 THEN PRINT #1,"You are red" ELSE PRINT #1,"You are yellow"
920 PEN #1,1:PRINT #1:PRINT #1,"1-7 Drop":PRINT #1,"H   Hint":PRINT #1,"+ - Depth";depth
930 PRINT #1,"N   New game":PRINT #1,"Q   Quit":RETURN
1000 REM ---- A disc of three characters by three. r is half the width of each line of it
1010 FOR i=0 TO 23:r=SQR(MAX(0,105-(i-11.5)^2)):edge=MAX(0,r-4):mid=MIN(r,4)
1020   g(0,i)=2^edge-1:g(1,i)=2^(4+mid)-2^(4-mid):g(2,i)=256-2^(8-edge)
1030 NEXT
1040 FOR k=0 TO 8:c=k MOD 3:i=8*(k\3):disc$(k\3)=disc$(k\3)+CHR$(240+k)
1050   SYMBOL 240+k,g(c,i),g(c,i+1),g(c,i+2),g(c,i+3),g(c,i+4),g(c,i+5),g(c,i+6),g(c,i+7)
1060 NEXT:RETURN
