10 REM A clock: one timer moves the hands, and another swings the pendulum
20 MODE 1:BORDER 1:INK 0,1:INK 1,26:INK 2,24:INK 3,6:PAPER 0:DEG
30 ENV 1,15,-1,12:ENV 2,4,-3,1:now=10*3600+8*60+45
40 PEN 2:LOCATE 1,23:PRINT "H hour":PRINT "M minute":PRINT "Q quit";:PEN 1
100 REM --- The face. s(m) is the sine of m minutes, and s(m+15) the cosine ---
110 ORIGIN 320,250:DIM s(75):FOR a=0 TO 15:s(a)=SIN(a*6):s(30-a)=s(a):s(60+a)=s(a):s(30+a)=-s(a):s(60-a)=-s(a):NEXT
120 FOR r=134 TO 146 STEP 12:MOVE 0,r,2:FOR a=1 TO 60:DRAW r*s(a),r*s(a+15):NEXT a,r
130 MOVE 0,140:FILL 2:GRAPHICS PEN 1
140 FOR a=1 TO 60:PLOT 128*s(a),128*s(a+15):NEXT
150 TAG:FOR h=1 TO 12:h$=MID$(STR$(h),2)
160 MOVE 108*s(h*5)-8*LEN(h$),108*s(h*5+15)+6:PRINT h$;
170 NEXT:TAGOFF
190 REM In XOR mode, drawing a thing again rubs it out
200 MOVE 0,0,1,1:GOSUB 500:GOSUB 600:GOSUB 700:bob=0:GOSUB 900
210 EVERY 50,0 GOSUB 400:EVERY 5,1 GOSUB 800
300 REM --- Setting the time. DI keeps the timers from drawing meanwhile ---
310 WHILE k$<>"Q":k$=UPPER$(INKEY$)
320 IF k$="H" OR k$="M" THEN DI:GOSUB 600:now=now-3600*(k$="H")-60*(k$="M"):GOSUB 500:GOSUB 600:EI
330 WEND
340 x=REMAIN(0)+REMAIN(1):CALL &BC02:CALL &BBBA:MODE 1:END
400 REM --- Once a second ---
410 DI:SOUND 2,40+20*(second MOD 2),4,13,2,0,3:now=now+1:GOSUB 700:GOSUB 500:GOSUB 700
420 IF second=0 THEN SOUND 1,190,0,15,1:SOUND 4,0,50,0:SOUND 4,239,0,15,1
430 IF minute<>shown THEN GOSUB 620:GOSUB 600
440 EI:RETURN
500 REM --- Tell the time ---
510 IF now>=43200 THEN now=now-43200
520 minute=INT(now/60):second=now-minute*60
530 LOCATE 33,25:PRINT USING "##:&:&";(minute\60+11) MOD 12+1;RIGHT$(STR$(100+minute MOD 60),2);RIGHT$(STR$(100+second),2);
540 RETURN
600 REM --- The hour and minute hands ---
610 shown=minute
620 a=shown/2:r=58:GOSUB 630:a=shown*6:r=88
630 x=SIN(a):y=COS(a):MOVE -12*x,-12*y,1
640 DRAW 7*y,-7*x:DRAW r*x,r*y:DRAW -7*y,7*x:DRAW -12*x,-12*y:RETURN
700 REM --- The second hand ---
710 MOVE 0,0,3:DRAW 92*s(second),92*s(second+15):RETURN
800 REM --- Ten times a second. Drawing before rubbing out stops the flicker ---
810 old=bob:phase=(phase+3) MOD 60:bob=44*s(phase):GOSUB 900
820 bob=old:GOSUB 900:bob=44*s(phase):RETURN
900 REM --- The pendulum ---
910 MOVE bob*0.6,-150,2:DRAW bob,-220
920 MOVER -8,0:TAG:PRINT CHR$(231);:TAGOFF:RETURN
