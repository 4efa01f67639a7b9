10 REM Tetris, for you or the native AI. A hands the game over, and takes it back
20 REM r(y) is a row as bits, floor first, and c$(y) the piece in each of its cells
30 REM The falling piece is p, turned t times, with its bottom left corner at x,y
40 |SPEED,100
50 DEFINT a-z:RANDOMIZE TIME:GOSUB 7000:GOSUB 6000
60 ON BREAK GOSUB 6500
70 GOSUB 5000
100 REM ---- A new game
110 FOR i=0 TO 24:r(i)=0:c$(i)=STRING$(10,7):NEXT
120 score!=0:lines!=0:level=1:helped=ai:over=0:coming=INT(RND*7)
130 GOSUB 4000:GOSUB 1000
140 WHILE NOT over
150   k$=UPPER$(INKEY$):IF k$<>"" THEN GOSUB 300:GOTO 190
160   IF music AND (SQ(4) AND 7)>0 THEN GOSUB 6700
170   IF TIME<due! THEN FRAME:GOTO 190
180   IF ai THEN GOSUB 2200 ELSE GOSUB 1300
190 WEND
200 REM ---- Game over
210 GOSUB 6200:SOUND 135,300,90,13,2,2
220 PEN 1:PAPER 3:LOCATE 11,13:PRINT "GAME OVER!";:LOCATE 11,14:PRINT "Hit ENTER.";:PAPER 0
230 GOSUB 6600:IF k$="Q" THEN 6500 ELSE IF k$<>CHR$(13) THEN 230
240 GOTO 70
300 REM ---- A key
310 ON INSTR("APMSQ",k$) GOTO 400,450,500,550,6500
320 GOSUB 5500:IF changed THEN 4300
330 IF ai THEN RETURN
340 ON INSTR(CHR$(242)+CHR$(243)+CHR$(240)+CHR$(241)+" ",k$) GOTO 1100,1120,1200,1280,1350
350 RETURN
400 REM Hand over. The AI steers above the well, so the piece goes back up there
410 ai=NOT ai:SOUND 129,120+40*ai,8,11,1:GOSUB 2500:GOSUB 4300:GOSUB 4100
420 IF ai THEN helped=-1:GOSUB 3100:GOTO 1050
430 due!=TIME+300:RETURN
450 REM Pause
460 PEN 1:PAPER 3:LOCATE 2,23:PRINT "PAUSED";:PAPER 0:GOSUB 6600
470 LOCATE 2,23:PRINT SPACE$(6);:due!=TIME+90:IF k$="Q" THEN 6500 ELSE RETURN
500 REM The menu, in the middle of a game
510 GOSUB 5000:GOSUB 4000:GOSUB 4400:IF ai THEN helped=-1:GOTO 1050
520 due!=TIME+300:GOTO 3000
550 REM The music
560 music=NOT music:SOUND 132,0,1,0:RETURN
1000 REM ---- The next piece enters, with its leftmost cell in column 3
1010 p=coming:coming=INT(RND*7):GOSUB 4400
1050 x=3:y=20:t=0:GOSUB 3000:IF ai THEN 2000
1060 due!=TIME+90:RETURN
1100 REM ---- Left, right
1110 nx=x-1:GOTO 1130
1120 nx=x+1
1130 ny=y:nt=t:GOSUB 1500:IF fits THEN SOUND 129,400,2,8:GOSUB 1600
1140 RETURN
1200 REM ---- Turn clockwise, moving left if there is no room
1210 nt=(t+1) AND 3:ny=y:nx=x+1:fits=0
1220 WHILE NOT fits AND nx>x-wide(p,nt)+1:nx=nx-1:GOSUB 1500:WEND
1230 IF fits THEN SOUND 129,200,4,9,1:GOSUB 1600
1240 RETURN
1280 REM ---- Fall one row, for a point if the player asked
1290 IF y>rest THEN score!=score!+1
1300 IF y=rest THEN 1700
1310 GOSUB 3200:y=y-1:GOSUB 3050:due!=TIME+MAX(12,180*0.82^(level-1)):RETURN
1350 REM ---- Drop
1360 score!=score!+2*(y-rest):GOSUB 3200:y=rest:GOSUB 3050:GOTO 1700
1500 REM ---- Does the piece fit at nx,ny when turned nt times?
1510 fits=nx>=0 AND nx+wide(p,nt)<=10 AND ny>=0:IF NOT fits THEN RETURN
1520 FOR i=0 TO 3:IF r(ny+cy(p,nt,i)) AND bit(nx+cx(p,nt,i)) THEN fits=0
1530 NEXT:RETURN
1600 REM ---- Move it there
1610 GOSUB 3100:x=nx:t=nt:GOTO 3000
1700 REM ---- The piece has landed. Sticking out of the well ends the game
1710 FOR i=0 TO 3:u=x+cx(p,t,i):v=y+cy(p,t,i):IF v>19 THEN over=-1
1720   r(v)=r(v) OR bit(u):MID$(c$(v),u+1,1)=CHR$(p)
1730 NEXT:IF over THEN RETURN
1740 SOUND 130,900,6,12,1,0,12:full=0
1750 FOR v=y TO y+3
1760   IF r(v)=1023 THEN full=full+1:PEN 1:LOCATE 11,24-v:PRINT STRING$(10,143);
1770 NEXT:IF full THEN GOSUB 1800
1780 best!(-helped)=MAX(best!(-helped),score!):IF TIME>backup! THEN GOSUB 6200
1790 GOSUB 4200:GOTO 1000
1800 REM ---- Remove the full rows
1810 SOUND 129,260-40*full,10+8*full,13,2,1
1820 due!=TIME+45:IF ai THEN due!=TIME+delay(pace)
1830 WHILE TIME<due!:FRAME:WEND
1840 FOR gone=y+3 TO y STEP -1:IF r(gone)<1023 THEN 1880
1850   FOR i=gone TO 19:r(i)=r(i+1):c$(i)=c$(i+1):NEXT
1860   WINDOW #1,11,20,5,24-gone:LOCATE #1,1,1:PRINT #1,CHR$(11);" ";:' printing above a window rolls it down
1870   v=19:GOSUB 3400
1880 NEXT
1890 score!=score!+prize(full)*level:lines!=lines!+full:level=MIN(99,1+INT(lines!/10)):RETURN
2000 REM ---- Ask the native AI for a plan: U turns, L and R shift, D drops
2010 |TETRIS.MOVE,@r(0),20,MID$(names$,p+1,1),MID$(names$,coming+1,1),@n
2020 plan$="D":done=0:due!=TIME+delay(pace):IF n<0 THEN RETURN
2030 FOR k=1 TO 4:|TETRIS.RANKED,k,@way$(k),@worth!(k),@risk!(k):NEXT:plan$=way$(1)
2040 |TETRIS.WHY,@feature!(0),@weight!(0),@total!:IF pace<9 THEN GOSUB 2300
2050 GOTO 4500
2200 REM ---- Show one key of the plan, or one row of the drop
2210 s$=MID$(plan$,done+1,1):PEN 1:LOCATE 25+done,18:IF n>0 THEN PRINT s$;
2220 IF s$="D" THEN 2250
2230 ON INSTR("LRU",s$) GOSUB 1100,1120,1200
2240 GOSUB 2400:done=done+1:due!=TIME+delay(pace):RETURN
2250 GOSUB 2500:IF y=rest THEN 1700
2260 GOSUB 1280:due!=TIME+delay(pace)\6:RETURN
2300 REM ---- Find the cells where the runners-up would land, worst first
2310 FOR k=4 TO 2 STEP -1:IF way$(k)="" THEN 2370
2320   nx=3:nt=0:FOR i=1 TO LEN(way$(k)):s$=MID$(way$(k),i,1)
2330     nx=nx+(s$="L")-(s$="R"):nt=nt-(s$="U")
2340   NEXT:ny=20:fits=-1:WHILE fits:ny=ny-1:GOSUB 1500:WEND
2350   FOR i=0 TO 3:marks=marks+1:rank(marks)=k
2360   mx(marks)=nx+cx(p,nt,i):my(marks)=ny+1+cy(p,nt,i):NEXT
2370 NEXT
2400 REM ---- Number those cells, under the piece's outline
2410 IF marks=0 THEN RETURN
2420 PEN 2:FOR k=1 TO marks:LOCATE 11+mx(k),24-my(k):PRINT CHR$(48+rank(k));:NEXT:GOTO 3020
2500 REM ---- Rub the numbers out
2510 IF marks=0 THEN RETURN
2520 FOR k=1 TO marks:LOCATE 11+mx(k),24-my(k):PRINT block$(7);:NEXT:marks=0:GOTO 3020
3000 REM ---- Draw the piece, and its outline where it would come to rest
3010 nx=x:nt=t:ny=y:fits=-1:WHILE fits:ny=ny-1:GOSUB 1500:WEND:rest=ny+1
3020 at=rest:b$=block$(8):GOSUB 3300
3050 at=y:b$=block$(p):GOTO 3300
3100 REM ---- Rub out the outline and the piece
3110 at=rest:b$="":GOSUB 3300
3200 at=y:b$=""
3300 REM ---- Print b$, or the background, in the piece's cells from row at
3310 FOR i=0 TO 3:v=at+cy(p,t,i):LOCATE 11+x+cx(p,t,i),24-v
3320   IF b$<>"" THEN PRINT b$; ELSE IF v<20 THEN PRINT block$(7); ELSE PRINT " ";
3330 NEXT:RETURN
3400 REM ---- Draw row v of the well
3410 LOCATE 11,24-v:FOR u=1 TO 10:PRINT block$(ASC(MID$(c$(v),u,1)));:NEXT:RETURN
4000 REM ---- Draw the whole screen
4010 CLS:marks=0:PEN 2:FOR v=5 TO 24:LOCATE 10,v:PRINT wall$;:LOCATE 21,v:PRINT wall$;:NEXT
4020 LOCATE 10,25:PRINT STRING$(12,wall$);:FOR v=0 TO 19:GOSUB 3400:NEXT
4030 PEN 3:LOCATE 2,1:PRINT "TETRIS";
4040 RESTORE 8100:GOSUB 4150
4060 PEN 1:FOR v=22 TO 25:LOCATE 23,v:PRINT keys$(v-19);:NEXT
4070 GOSUB 4100:GOSUB 4200:GOTO 4300
4100 REM ---- The middle of the panel: your keys, or room for the AI's reasons
4110 WINDOW #1,23,40,6,21:CLS #1:shown=0:IF ai THEN RETURN
4120 PEN 1:FOR v=19 TO 21:LOCATE 23,v:PRINT keys$(v-19);:NEXT:RESTORE 8170
4150 REM Print captions from the DATA
4160 READ u,v,s$:PEN 2
4170 WHILE u:LOCATE u,v:PRINT s$;:READ u,v,s$:WEND:RETURN
4200 REM ---- The score
4210 PEN 1:LOCATE 2,9:PRINT USING "#######";MIN(score!,9999999);
4220 LOCATE 2,12:PRINT USING "#######";lines!;:LOCATE 2,15:PRINT USING "#######";level;
4230 LOCATE 2,18:PRINT USING "#######";MIN(best!(0),9999999);
4240 LOCATE 2,21:PRINT USING "#######";MIN(best!(1),9999999);:RETURN
4300 REM ---- Who is playing
4310 LOCATE 30,1:IF ai THEN PEN 3:PRINT "AI "; ELSE PEN 1:PRINT "YOU";
4320 PEN 1:LOCATE 30,2:PRINT LEFT$(judge$,11);:LOCATE 30,3:PRINT sees$(search);
4330 LOCATE 30,4:PRINT STRING$(pace,245);:PEN 2:PRINT STRING$(9-pace,247);:RETURN
4400 REM ---- The piece that comes next
4410 LOCATE 3,5:PRINT SPACE$(4);:LOCATE 3,6:PRINT SPACE$(4);
4420 FOR i=0 TO 3:LOCATE 3+cx(coming,0,i),6-cy(coming,0,i):PRINT block$(coming);:NEXT:RETURN
4500 REM ---- Why the AI chose its move. Only a network knows a risk
4502 IF NOT shown THEN shown=-1:IF risk!(1)>0 THEN RESTORE 8180:GOSUB 4150 ELSE RESTORE 8125:GOSUB 4150
4504 IF risk!(1)>0 THEN 4600
4510 FOR i=0 TO 8:part!=feature!(i)*weight!(i)
4520   PEN 1:LOCATE 31,7+i:IF i THEN PRINT USING "####";feature!(i); ELSE PRINT USING "##.#";feature!(i);
4530   IF part!<0 THEN PEN 3
4540   IF weight!(i) THEN PRINT USING "######";MAX(-99999,MIN(99999,part!)); ELSE PRINT SPACE$(6);
4550 NEXT
4560 PEN 1:LOCATE 30,16:PRINT USING "###########";total!;
4600 REM ---- The chosen move and the runners-up
4610 FOR k=1 TO 4:PEN 2:LOCATE 23,17+k:IF way$(k)="" THEN PRINT SPACE$(18);:GOTO 4650
4620   PRINT CHR$(48+k);" ";LEFT$(way$(k)+SPACE$(9),9);:IF k=1 THEN PEN 1
4630   IF risk!(k)>0 THEN v!=1/risk!(k) ELSE v!=worth!(k)
4640   IF ABS(v!)>999999 THEN PRINT USING "###^^^^";v!; ELSE PRINT USING "#######";v!;
4650 NEXT:RETURN
5000 REM ---- The menu. It leaves ai set if the AI is to play
5010 CLS:RESTORE 8200
5020 FOR v=2 TO 6:READ s$:LOCATE 10,v:FOR u=1 TO LEN(s$)
5030   IF MID$(s$,u,1)="." THEN PRINT " "; ELSE PRINT block$(INSTR(names$,MID$(s$,u,1))-1);
5040 NEXT u,v
5050 PEN 2:LOCATE 4,9:PRINT "THE AI'S JUDGE ";CHR$(240);CHR$(241);:LOCATE 24,9:PRINT "IT LOOKS AT ";CHR$(242);CHR$(243);
5060 LOCATE 24,16:PRINT "ITS SPEED - +";
5070 PEN 1:LOCATE 4,25:PRINT "SPACE";:LOCATE 16,25:PRINT "A";:LOCATE 32,25:PRINT "Q";
5080 PEN 2:LOCATE 10,25:PRINT "play";:LOCATE 18,25:PRINT "watch the AI";:LOCATE 34,25:PRINT "quit";
5100 first=MAX(1,MIN(judge-4,judges-7))
5110 FOR i=0 TO MIN(7,judges-1):|TETRIS.EVALUATORS,first+i,@s$:IF LEN(s$)>15 THEN s$=LEFT$(s$,8)+".."+RIGHT$(s$,5)
5120   LOCATE 4,11+i:chosen=first+i=judge:s$=LEFT$(s$+SPACE$(15),15):GOSUB 5400
5130 NEXT
5140 FOR i=0 TO 3:LOCATE 24,11+i:chosen=i=search:s$=LEFT$(sees$(i)+SPACE$(12),12):GOSUB 5400:NEXT
5150 PEN 1:LOCATE 25,18:PRINT STRING$(pace,245);:PEN 2:PRINT STRING$(9-pace,247);
5160 |TETRIS.EVALUATORS,judge,@judge$:RESTORE 8300:READ s$,first$
5170 WHILE s$<>"" AND s$<>judge$:READ s$,first$:WEND
5180 LOCATE 2,20:PRINT "A judge picks the best move. This one";:LOCATE 2,21:PRINT LEFT$(first$+SPACE$(38),38);
5190 LOCATE 2,23:PRINT LEFT$(about$(search)+SPACE$(38),38);
5200 GOSUB 6600:GOSUB 5500:IF k$="Q" THEN 6500
5210 judge=1+(judge-1+judges+(k$=CHR$(240))-(k$=CHR$(241))) MOD judges
5220 search=(search+(k$=CHR$(242))-(k$=CHR$(243))) AND 3
5230 IF INSTR(" A"+CHR$(13),k$)=0 THEN SOUND 129,150,3,8:GOTO 5100
5240 ai=k$="A":|TETRIS.EVALUATOR,judge$
5250 IF search=2 THEN |TETRIS.SEARCH,"two",4 ELSE |TETRIS.SEARCH,search$(search)
5260 RETURN
5400 REM ---- One line of the menu
5410 PEN 1:IF chosen THEN PAPER 3
5420 PRINT " ";s$;:PAPER 0:RETURN
5500 REM ---- Is k$ a change of the AI's speed?
5510 was=pace:IF k$>="1" AND k$<="9" THEN pace=VAL(k$)
5520 pace=MAX(1,MIN(9,pace+(k$="-")-(k$="+" OR k$="="))):changed=pace<>was:RETURN
6000 REM ---- Read the high scores: yours, and that of games the AI had a hand in
6010 PEN 0:ON ERROR GOTO 6400
6020 OPENIN "tetris.hi":INPUT #9,saved!(0),saved!(1)
6030 CLOSEIN:best!(0)=saved!(0):best!(1)=saved!(1):ON ERROR GOTO 0:RETURN
6200 REM ---- Save them if either has risen: at the end, and every ten seconds unless the disc refuses
6210 best!(-helped)=MAX(best!(-helped),score!):IF best!(0)=saved!(0) AND best!(1)=saved!(1) THEN RETURN
6220 backup!=TIME+3000:WINDOW 23,40,19,25:ON ERROR GOTO 6410
6230 OPENOUT "tetris.hi":WRITE #9,best!(0),best!(1):CLOSEOUT:saved!(0)=best!(0):saved!(1)=best!(1)
6240 WINDOW 1,40,1,25:ON ERROR GOTO 0:RETURN
6400 RESUME 6030
6410 backup!=1E+30:RESUME 6240
6500 REM ---- Leave the machine as it was found
6510 GOSUB 6200:SOUND 135,0,1,0:SPEED KEY 30,2:repeats=1:GOSUB 6800
6520 MODE 1:INK 0,1:INK 2,20:BORDER 1:PAPER 0:PEN 1:|SPEED,1
6530 PRINT "Score";score!;"Lines";lines!:END
6600 REM ---- Wait for a key
6610 k$=UPPER$(INKEY$):IF k$="" THEN FRAME:GOTO 6610 ELSE RETURN
6700 REM ---- Queue the next note of Korobeiniki, a Russian folk song
6710 pitch=period(VAL(MID$(tune$,note+1,1))):beats=VAL(MID$(beat$,note+1,1))
6720 SOUND 4,pitch,20*beats,-9*(pitch>0),3:note=(note+1) MOD LEN(tune$):RETURN
6800 REM ---- Whether up, space, A, P and S repeat when held
6810 KEY DEF 0,repeats:KEY DEF 47,repeats:KEY DEF 69,repeats:KEY DEF 27,repeats:KEY DEF 60,repeats:RETURN
7000 REM ---- Set up
7010 MODE 1:INK 0,0:INK 1,24:INK 2,11:INK 3,6:BORDER 0:PAPER 0:SPEED KEY 9,2:repeats=0:GOSUB 6800
7020 DIM r(24),c$(24),cx(6,3,3),cy(6,3,3),wide(6,3),bit(9),block$(8),feature!(8),weight!(8)
7030 DIM best!(1),saved!(1),delay(9),prize(4),period(8),search$(3),sees$(3),about$(3),keys$(6)
7035 DIM way$(4),worth!(4),risk!(4),mx(12),my(12),rank(12)
7040 names$="IOTSZLJ":pace=5:search=1:music=-1:FOR i=0 TO 9:bit(i)=2^i:NEXT
7050 ENV 1,6,-2,1:ENV 2,13,-1,6:ENV 3,5,-1,4:ENT -1,4,-12,2:ENT 2,90,8,1
7060 SYMBOL 244,0,0,0,0,0,0,0,1:SYMBOL 245,254,254,254,254,254,254,254,0
7070 SYMBOL 246,170,84,170,84,170,84,170,0:SYMBOL 247,170,0,130,0,130,0,170,0
7080 SYMBOL 248,251,251,251,0,223,223,223,0:wall$=CHR$(248)
7100 REM Three inks make seven colours: a block in one, with a chequer of another on top
7110 RESTORE 8000:FOR p=0 TO 6:READ s$,u,v:n=0
7120   block$(p)=CHR$(15)+CHR$(u)+CHR$(245)
7130   IF u<>v THEN block$(p)=block$(p)+CHR$(8)+CHR$(22)+CHR$(1)+CHR$(15)+CHR$(v)+CHR$(246)+CHR$(22)+CHR$(0)
7140   FOR i=0 TO LEN(s$)-1
7150     IF MID$(s$,i+1,1)="X" THEN cx(p,0,n)=i MOD 4:cy(p,0,n)=1-i\4:n=n+1
7160   NEXT
7170   FOR t=0 TO 3
7180     FOR i=0 TO 3:wide(p,t)=MAX(wide(p,t),cx(p,t,i)+1):NEXT
7190     IF t<3 THEN FOR i=0 TO 3:cx(p,t+1,i)=cy(p,t,i):cy(p,t+1,i)=wide(p,t)-1-cx(p,t,i):NEXT
7200 NEXT t,p
7210 block$(7)=CHR$(15)+CHR$(2)+CHR$(244):block$(8)=CHR$(15)+CHR$(1)+CHR$(247)
7220 FOR i=1 TO 9:READ delay(i):NEXT:FOR i=1 TO 4:READ prize(i):NEXT:FOR i=1 TO 8:READ period(i):NEXT
7230 READ tune$,beat$:FOR i=0 TO 3:READ search$(i),sees$(i),about$(i):NEXT:FOR i=2 TO 6:READ keys$(i):NEXT
7240 keys$(0)=CHR$(242)+CHR$(243)+CHR$(241):keys$(1)=CHR$(240)
7300 REM Count the evaluators, and find the one that is chosen
7310 |TETRIS.CHOSEN,@judge$:|TETRIS.EVALUATORS,1,@s$
7320 WHILE s$<>"":judges=judges+1:IF s$=judge$ THEN judge=judges
7330   |TETRIS.EVALUATORS,judges+1,@s$
7340 WEND:judge=MAX(judge,1):RETURN
8000 REM The pieces, as two rows of four, and their two inks
8010 DATA "....XXXX",2,2,"XX..XX..",1,1,"XXX..X..",2,3,".XX.XX..",1,2
8020 DATA "XX...XX.",3,3,"XXX.X...",1,3,"XXX...X.",2,0
8030 REM Ticks between the AI's keys at each speed; points for 1 to 4 rows; the scale; the tune
8040 DATA 240,150,90,54,33,18,11,5,0,100,300,500,800,142,127,119,106,95,89,80,71
8050 DATA "523432113543234531104687653543223453110","211211211211312222232121131211211222222"
8060 DATA "one","one piece","It thinks of the falling piece alone."
8063 DATA "two","two pieces","It plans for the next piece as well."
8066 DATA "two","two, quick","It plans ahead from its 4 best moves."
8070 DATA "expect","no preview","It gets ready for any piece to come."
8080 DATA "SPACE","A","- +","P  M","S  Q"
8100 REM Captions: column, row, text
8110 DATA 2,3,"NEXT",2,8,"SCORE",2,11,"LINES",2,14,"LEVEL",2,17,"BEST",2,20,"AI BEST"
8120 DATA 23,1,"PLAYER",23,2,"JUDGE",23,3,"SEES",23,4,"SPEED",29,22,"AI or you"
8122 DATA 29,23,"AI speed",29,24,"pause, menu",29,25,"music, quit",0,0,""
8125 DATA 23,6,"FEATURE SIZE WORTH"
8130 DATA 23,7,"landing",23,8,"eroded",23,9,"row tr.",23,10,"col tr.",23,11,"holes",23,12,"wells"
8140 DATA 23,13,"depth",23,14,"holed",23,15,"diverse",23,16,"TOTAL",23,17,"BEST MOVES   WORTH",0,0,""
8170 DATA 29,19,"move",29,20,"turn",29,21,"drop",0,0,""
8180 DATA 23,7,"This judge taught",23,8,"itself the risk",23,9,"that the stack",23,10,"will soon grow"
8185 DATA 23,11,"too high, and",23,12,"plays the move",23,13,"with the least."
8190 DATA 23,16,"BEST       RISK IS",23,17,"MOVES         1 IN",0,0,""
8200 REM The title
8210 DATA "ZZZ.LLL.OOO.SS..I.TTT"
8220 DATA ".Z..L....O..S.S.I.T.."
8230 DATA ".Z..LL...O..SS..I.TTT"
8240 DATA ".Z..L....O..S.S.I...T"
8250 DATA ".Z..LLL..O..S.S.I.TTT"
8300 REM What the menu says of each judge. The last is for any other
8310 DATA "dellacherie","has six simple rules, tuned by hand."
8320 DATA "el-tetris","has six rules, tuned by a computer."
8330 DATA "bcts","has eight rules, tuned by a computer."
8340 DATA "dt10","has nine rules, tuned for a low well."
8350 DATA "dt20","has nine rules, tuned for a tall well."
8360 DATA "loco10","has nine rules, tuned for locobas."
8370 DATA "net","taught itself, and is the strongest."
8380 DATA "","is your own."
