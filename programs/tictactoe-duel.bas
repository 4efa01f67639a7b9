10 REM The tic-tac-toe player of 1986 beside the native one, in the same game
20 REM Lines 220-420 and 500-670 are NT's own, from the mended listing
30 DIM I(4),J(4):board$=".........":INK 0,0:INK 1,26:INK 2,15:INK 3,11:BORDER 0:PAPER 0
40 GOSUB 1000:PRINT #1,"Press a square to start,":PRINT #1,"or SPACE to let the computers start."
50 k$=INKEY$:IF k$=" " THEN 200 ELSE IF k$<"1" OR k$>"9" THEN 50 ELSE 80
60 PRINT #1,"Your move (1-9)?";
70 k$=INKEY$:IF k$<"1" OR k$>"9" THEN 70
80 square=VAL(k$):IF MID$(board$,square,1)<>"." THEN 70
90 IF guess THEN GOSUB 1300
100 CLS #1:who=1:GOSUB 900:IF best=0 THEN 700
200 REM --- The 1986 player chooses X and Y ---
210 CLS #1:PRINT #1,"1986 is thinking...":began=TIME
220 IF P(2,2)=0 THEN X=2:Y=2:GOTO 430
230 ERASE I,J:DIM I(4),J(4):P=1:GOSUB 500
240 FOR I=1 TO 4:IF I(I)=3 OR J(I)=3 THEN GOTO 700 ELSE NEXT
250 ERASE I,J:DIM I(4),J(4):P=2:GOSUB 500
260 FOR I=1 TO 4:IF I(I)=2 OR J(I)=2 THEN 280 ELSE NEXT
270 P=1
280 ERASE I,J:DIM I(4),J(4):X=0:Y=0:M=0:GOSUB 500
290 FOR I=1 TO 4
300 IF I(I)=3 OR J(I)=3 THEN 700
310 IF I(I)>=M THEN X=I:Y=0:M=I(I)
315 IF J(I)>=M THEN Y=I:X=0:M=J(I)
320 NEXT
330 IF T=9 THEN GOTO 760
340 IF P=1 AND M=2 THEN GOTO 360
350 P=P+1:IF P<3 THEN 280 ELSE P=2
360 IF X=4 THEN IF P(1,1)=0 THEN X=1:Y=1:GOTO 430 ELSE X=3:Y=3:GOTO 430
370 IF Y=4 THEN IF P(1,3)=0 THEN X=1:Y=3:GOTO 430 ELSE X=3:Y=1:GOTO 430
380 IF X=0 AND Y=0 THEN X=1
390 FOR I=1 TO 3
400 IF Y=0 AND P(X,I)=0 THEN Y=I
410 IF X=0 AND P(I,Y)=0 THEN X=I
420 NEXT
430 REM --- Judge its choice. The game goes on with that one ---
440 square=(X-1)*3+Y:took=(TIME-began)/300:CLS #1
450 |TTT.MOVE,board$,@guess,@value:|TTT.RATE,board$,square,@rated
460 GOSUB 1400:who=2:GOSUB 900:IF guess=square THEN guess=0 ELSE GOSUB 1350
470 IF best=0 THEN 700 ELSE 60
500 REM
505 REM --- Check ---
510 REM
520 C=0:D=0:FOR I=1 TO 3:A=0:B=0:FOR J=1 TO 3
530 IF P(I,J)=P THEN I(I)=I(I)+1
540 IF P(I,J)<>0 THEN A=A+1
550 IF P(J,I)=P THEN J(I)=J(I)+1
560 IF P(J,I)<>0 THEN B=B+1
570 NEXT J
580 IF A=3 AND I(I)<>3 THEN I(I)=0
590 IF B=3 AND J(I)<>3 THEN J(I)=0
600 IF P(I,I)=P THEN I(4)=I(4)+1
610 IF P(I,I)<>0 THEN C=C+1
620 IF P(I,4-I)=P THEN J(4)=J(4)+1
630 IF P(I,4-I)<>0 THEN D=D+1
640 NEXT I
650 IF C=3 AND I(4)<>3 THEN I(4)=0
660 IF D=3 AND J(4)<>3 THEN J(4)=0
670 RETURN
700 REM --- Game over ---
710 IF outcome=0 THEN 760
720 IF who=1 THEN PRINT #1,"You win!"; ELSE PRINT #1,"1986 wins.";
730 GOTO 770
760 PRINT #1,"A draw.";
770 PRINT #1," Again (Y/N)?";
780 k$=UPPER$(INKEY$):IF k$="Y" THEN RUN ELSE IF k$<>"N" THEN 780
790 MODE 1:CALL &BC02:CALL &BBBA:PEN 1:END
900 REM --- Play a square for you (who=1) or the computer (2) ---
910 mark$=MID$("XO",T MOD 2+1,1):MID$(board$,square)=mark$:T=T+1
920 P((square-1)\3+1,(square-1) MOD 3+1)=who
930 shade=who:cell=square:FOR side=0 TO 1:GOSUB 1200:NEXT
940 |TTT.MOVE,board$,@best,@outcome:RETURN
1000 REM --- Two boards. As in 1986, squares are numbered down the columns ---
1010 MODE 1:WINDOW #1,2,40,23,25:PEN #1,1:WINDOW #2,2,40,17,21
1020 PEN 2:LOCATE 6,1:PRINT "1986 BASIC":PEN 3:LOCATE 26,1:PRINT "NATIVE AI"
1030 FOR side=0 TO 1:FOR k=0 TO 3
1040 MOVE 56+side*320+k*72,370,2+side:DRAWR 0,-216:MOVE 56+side*320,370-k*72:DRAWR 216,0
1050 NEXT:mark$="":FOR cell=1 TO 9:GOSUB 1200:NEXT cell,side:RETURN
1200 REM --- Draw mark$ in a cell of one side, or else the cell's number ---
1210 cx=92+side*320+72*((cell-1)\3):cy=334-72*((cell-1) MOD 3)
1220 ORIGIN cx,cy,cx-28,cx+27,cy+30,cy-30:CLG 0:GRAPHICS PEN shade
1230 IF mark$="" THEN MOVE -8,6,1:TAG:PRINT CHR$(48+cell);:TAGOFF
1240 IF mark$="X" THEN FOR k=-2 TO 2 STEP 2:MOVE k-20,-20:DRAW k+20,20:MOVE k-20,20:DRAW k+20,-20:NEXT
1250 IF mark$="O" THEN FOR k=18 TO 22 STEP 2:GOSUB 1270:NEXT
1260 ORIGIN 0,0,0,639,399,0:RETURN
1270 MOVE k,8:DRAW 8,k:DRAW -8,k:DRAW -k,8:DRAW -k,-8:DRAW -8,-k:DRAW 8,-k:DRAW k,-8:DRAW k,8:RETURN
1300 REM --- Bring the native board back to the real game ---
1310 side=1:cell=guess:mark$="":GOSUB 1200
1320 cell=taken:mark$=MID$(board$,cell,1):shade=2:guess=0:GOTO 1200
1350 REM --- Show the native choice on its board instead ---
1360 side=1:cell=guess:shade=3:GOSUB 1200
1370 taken=square:cell=square:mark$="":GOTO 1200
1400 REM --- One line of the record ---
1410 PEN #2,2:PRINT #2,USING "1986: # in #.#s";square;took;:PEN #2,3:PRINT #2,"  Native:";guess;
1420 PEN #2,1:IF guess=square THEN PRINT #2," same";:GOTO 1440
1430 IF rated=value THEN PRINT #2," as good"; ELSE PRINT #2," BETTER!";CHR$(7);
1440 IF T<8 THEN PRINT #2
1450 RETURN
