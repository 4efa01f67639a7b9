10 REM A labyrinth: walk it, take a hint, or watch five searches spread through it
20 DEFINT a-z:MODE 1:INK 0,0:INK 1,26:INK 2,3:INK 3,11:BORDER 0:PAPER 0
30 SYMBOL AFTER 35:SYMBOL 35,254,254,254,0,239,239,239,0:SYMBOL 46,0
40 SYMBOL 250,0,126,126,126,126,126,126,0:SYMBOL 251,0,24,60,126,126,60,24,0
50 DIM map$(21),try$(21),method$(5):FOR i=1 TO 5:READ method$(i):NEXT
60 DATA bfs,dfs,greedy,astar,idastar
70 RESTORE 1010:height=15:FOR y=1 TO height:READ map$(y):NEXT
100 REM --- Begin a maze ---
110 MODE 1:WINDOW #1,1,40,22,22:PEN #1,1:PEN 3:LOCATE 1,24
120 PRINT "1 bfs 2 dfs 3 greedy 4 astar 5 idastar"
130 PRINT "Arrows walk  Hint  Solve  New  Quit";:PEN 1
140 RESTORE 150:FOR i=1 TO 9:READ x:LOCATE x,24-(i>5):PRINT MID$("12345HSNQ",i,1);:NEXT
150 DATA 1,7,13,22,30,14,20,27,32
160 x0=(40-LEN(map$(1)))\2:y0=(22-height)\2:moves=0
170 FOR y=1 TO height
180 IF INSTR(map$(y),"S") THEN px=INSTR(map$(y),"S"):py=y:MID$(map$(y),px)="."
190 IF INSTR(map$(y),"G") THEN gx=INSTR(map$(y),"G"):gy=y
200 NEXT:GOSUB 800
300 REM --- Obey a key ---
310 k$=UPPER$(INKEY$):IF k$="" THEN 310
320 IF k$="Q" THEN MODE 1:CALL &BC02:SYMBOL AFTER 240:PEN 1:END
330 IF k$="N" THEN height=21:RANDOMIZE TIME+RND:|MAZE.MAKE,@map$(1),39,height,25:GOTO 100
340 IF px=gx AND py=gy THEN 310 ELSE CLS #1:IF marked THEN GOSUB 800
350 IF ASC(k$)>=240 AND ASC(k$)<=243 THEN way=ASC(k$)-239:GOSUB 700
360 IF k$>="1" AND k$<="5" THEN method$=method$(VAL(k$)):GOSUB 400:GOSUB 500
370 IF k$="H" OR k$="S" THEN method$="best":GOSUB 400:GOSUB 600
380 IF px=gx AND py=gy THEN CLS #1:PRINT #1,"Out in";moves;"moves! N gives another";
390 GOTO 310
400 REM --- Search from where the walker stands ---
410 FOR y=1 TO height:try$(y)=map$(y):NEXT:MID$(try$(py),px)="S"
420 |AI.METHOD,method$:|MAZE.SOLVE,@try$(1),height,@n:|AI.STATS,@seen!,@micro!
430 |AI.METHOD,"best":RETURN
500 REM --- Show the cells in the order searched, then the route ---
510 PRINT #1,method$;":";seen!;"cells tried,";n;"moves";:PEN 3:marked=1
520 FOR k=2 TO MIN(seen!,1000):|AI.VISITED,k,@a$:GOSUB 900:PRINT CHR$(250);:NEXT
530 PEN 1:FOR k=1 TO n:|AI.STATE,k,@a$:GOSUB 900:PRINT CHR$(251);:NEXT
540 GOTO 820
600 REM --- Give a hint, or walk the route ---
610 IF k$="S" THEN FOR k=1 TO n:|AI.STEP,k,@a$:way=INSTR("UDLR",a$):GOSUB 700:FRAME:NEXT:RETURN
620 |AI.STEP,1,@a$:PRINT #1,"Go ";CHR$(239+INSTR("UDLR",a$));"  Moves to go:";n;:RETURN
700 REM --- Walk up, down, left or right (way is 1 to 4) ---
710 x=px+(way=3)-(way=4):y=py+(way=1)-(way=2):IF MID$(map$(y),x,1)="#" THEN RETURN
720 PEN 3:LOCATE x0+px,y0+py:PRINT CHR$(251);
730 px=x:py=y:moves=moves+1:GOTO 830
800 REM --- Draw the maze, the goal and the walker ---
810 PEN 2:marked=0:FOR y=1 TO height:LOCATE x0+1,y0+y:PRINT map$(y):NEXT
820 PEN 1:LOCATE x0+gx,y0+gy:PRINT "G";
830 PEN 1:LOCATE x0+px,y0+py:PRINT CHR$(248);:RETURN
900 REM --- Put the cursor on a$, which is "(x,y)" ---
910 LOCATE x0+VAL(MID$(a$,2)),y0+VAL(MID$(a$,INSTR(a$,",")+1)):RETURN
1000 REM NT's article speaks of a junction at (2,4), but its map is lost
1010 DATA ###############################
1020 DATA #S#.........#.......#.........#
1030 DATA #.#.#######.#.#####.#.#######.#
1040 DATA #.........#...#...#...#.....#.#
1050 DATA #.#######.#####.#.#####.###.#.#
1060 DATA #.#...............#.....#...#.#
1070 DATA #.#.#####.......#.#.#####.###.#
1080 DATA #.#.....#.......#.#.#.........#
1090 DATA #.#####.#.......#.#.#.#######.#
1100 DATA #.....#.#.......#.#.#.........#
1110 DATA #####.#.#########.#.#########.#
1120 DATA #.....#.........#.#.......#...#
1130 DATA #.#############.#.#######.#.###
1140 DATA #.........................#..G#
1150 DATA ###############################
