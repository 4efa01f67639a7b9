10 REM The 8-puzzle and the 15-puzzle: play, take a hint, or watch them solved
20 DEFINT a-z:INK 0,0:INK 1,26:INK 2,15:INK 3,11:BORDER 0:PAPER 0
30 now$="083264175":goal$="123804765":REM the problem in NT's article
100 REM --- Draw everything ---
110 MODE 1:WINDOW #1,1,40,24,25:PEN #1,1:side=SQR(LEN(goal$)):size=288/side:moves=0
120 PEN 2:PRINT " THE";STR$(side*side-1);"-PUZZLE":LOCATE 23,4:PRINT "Goal"
130 ORIGIN 0,0,8,319,356,46:CLG 1:ORIGIN 0,0,16,311,350,52:CLG 0
140 FOR cell=0 TO side*side-1
150 GOSUB 800:IF tile THEN GOSUB 900
160 LOCATE 27+3*(cell MOD side),4+cell\side:PEN 3:tile=VAL("&"+MID$(goal$,cell+1,1))
170 IF tile THEN PRINT USING "###";tile
180 NEXT
190 RESTORE:FOR row=12 TO 22 STEP 2:READ k$,a$:LOCATE 23,row:PEN 2:PRINT k$;:PEN 1:PRINT " ";a$:NEXT
200 DATA Arrows,slide,H,hint,S,solve it,N,new 8-puzzle,F,new 15-puzzle,Q,quit
300 REM --- Obey a key ---
310 k$=UPPER$(INKEY$):IF k$="" THEN 310
320 CLS #1:IF k$="Q" THEN MODE 1:CALL &BC02:CALL &BBBA:PEN 1:END
330 IF k$="N" THEN goal$="123456780":GOTO 390
340 IF k$="F" THEN goal$="123456789ABCDEF0":GOTO 390
350 IF ASC(k$)>=240 AND ASC(k$)<=243 THEN way=(ASC(k$)-240 XOR 1)+1:GOSUB 600
360 IF k$="H" OR k$="S" THEN GOSUB 400
370 IF now$=goal$ THEN CLS #1:PRINT #1," Solved in";moves;"moves. N gives another."
380 GOTO 310
390 RANDOMIZE TIME+RND:|PUZZLE.SHUFFLE,goal$,60,@now$:GOTO 100
400 REM --- Ask the native solver. Its steps say where the gap goes ---
410 PRINT #1," Thinking...":|PUZZLE.SOLVE,now$,goal$,@n:CLS #1:IF n=0 THEN RETURN
420 IF k$="S" THEN 450
430 |AI.STATE,1,@a$:cell=INSTR(a$,"0")-1:GOSUB 800
440 PRINT #1," Slide tile";STR$(tile);". Moves to go:";n:RETURN
450 |AI.STATS,@seen!,@micro!:PRINT #1," Shortest:";n;"moves,";seen!;"states tried"
460 FOR k=1 TO n:|AI.STEP,k,@a$:way=INSTR("UDLR",a$):GOSUB 600:NEXT
470 RETURN
600 REM --- Move the gap up, down, left or right (way is 1 to 4) ---
610 gap=INSTR(now$,"0")-1:dx=(way=3)-(way=4):dy=(way=1)-(way=2)
620 col=gap MOD side+dx:row=gap\side+dy
630 IF col<0 OR row<0 OR col=side OR row=side THEN RETURN
640 cell=row*side+col:GOSUB 800
650 MID$(now$,gap+1)=HEX$(tile):MID$(now$,cell+1)="0"
660 FOR slice=1 TO size/24
670 FRAME:ORIGIN x,y,x,x+size-9,y+size-10,y:CLG 0
680 x=x-24*dx:y=y+24*dy:cell=gap:GOSUB 900
690 NEXT
700 moves=moves+1:SOUND 1,400-tile*16,3,9
710 PEN 1:LOCATE 23,9:PRINT "Moves";moves:RETURN
800 REM --- The tile in a cell, and the cell's corner ---
810 tile=VAL("&"+MID$(now$,cell+1,1))
820 x=24+size*(cell MOD side):y=346-size*(cell\side+1)+8:RETURN
900 REM --- Draw a tile at x,y: blue if its cell is its home ---
910 shade=2-(MID$(goal$,cell+1,1)=HEX$(tile)):a$=MID$(STR$(tile),2)
920 ORIGIN x,y,x,x+size-9,y+size-10,y:CLG shade
930 MOVE size/2-4-8*LEN(a$),size/2+2,0:TAG:PRINT a$;:TAGOFF:RETURN
