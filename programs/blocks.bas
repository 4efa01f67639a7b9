10 REM The blocks world: work the hand, take a hint, or watch the shortest plan
20 DEFINT a-z:INK 0,0:INK 1,26:INK 2,15:INK 3,11:BORDER 0:PAPER 0:DIM pile$(5)
30 now$="CA B":goal$="CBA":REM the problem in NT's article
100 REM --- Draw the goal, then the start. Towers are written bottom first ---
110 MODE 1:WINDOW #1,2,40,24,25:WINDOW #2,2,40,19,22:PEN #1,1:PEN #2,3:moves=0:hand$=""
120 PEN 2:PRINT " THE BLOCKS WORLD":LOCATE 27,8:PRINT "Goal"
130 RESTORE:FOR row=1 TO 6:READ k$,a$:LOCATE 27,row:PEN 2:PRINT k$;:PEN 1:PRINT " ";a$:NEXT
140 DATA A-F,take/put,T,on table,H,hint,S,solve it,N,new,Q,quit
150 ORIGIN 0,0,16,399,126,120:CLG 1:ORIGIN 0,0,416,623,126,120:CLG 1
160 a$=goal$:GOSUB 900:FOR p=0 TO 5:FOR h=1 TO LEN(pile$(p)):x=424+32*p:y=108+22*h
170 ORIGIN x,y,x,x+23,y+18,y:CLG 3:GRAPHICS PEN 0,1:MOVE 4,16:TAG:PRINT MID$(pile$(p),h,1);:TAGOFF
180 NEXT:NEXT:a$=now$:GOSUB 900
190 FOR p=0 TO 5:FOR h=1 TO LEN(pile$(p)):b$=MID$(pile$(p),h,1):x=24+64*p:y=94+36*h:GOSUB 850:NEXT:NEXT
200 GOSUB 750
300 REM --- Obey a key ---
310 k$=UPPER$(INKEY$):IF k$="" THEN 310
320 CLS #1:IF k$="Q" THEN MODE 1:CALL &BC02:CALL &BBBA:PEN 1:END
330 IF k$="N" THEN RANDOMIZE TIME+RND:GOSUB 950:now$=a$:GOSUB 950:goal$=a$:GOTO 100
340 IF k$="T" AND hand$<>"" THEN place$="TABLE":GOSUB 600
350 IF k$>="A" AND INSTR(goal$,k$)>0 THEN IF hand$="" THEN b$=k$:GOSUB 500 ELSE place$=k$:GOSUB 600
360 |BLOCKS.SOLVE,now$,goal$,@n
370 IF k$="H" AND n>0 THEN |AI.STEP,1,@a$:PRINT #1,a$;". Moves to go:";n
380 IF k$="S" THEN FOR k=1 TO n:GOSUB 400:NEXT:n=0
390 IF n=0 THEN CLS #1:PRINT #1,"Built in";moves;"moves. N gives another."
395 GOTO 310
400 REM --- Step k of the plan is the two operators together ---
410 |AI.STEP,k,@a$:b$=MID$(a$,5,1):place$=MID$(a$,10):IF hand$="" THEN GOSUB 500
420 GOTO 600
500 REM --- The operator REMOVE ---
510 op$="REMOVE "+b$:GOSUB 700:IF a$="" THEN RETURN
520 p=0:WHILE RIGHT$(pile$(p),1)<>b$:p=p+1:WEND
530 h=LEN(pile$(p)):pile$(p)=LEFT$(pile$(p),h-1):hand$=b$
540 x=24+64*p:y=94+36*h:tx=x:ty=346:GOTO 800
600 REM --- The operator PUT ---
610 op$="PUT "+hand$+" ON "+place$:GOSUB 700:IF a$="" THEN RETURN
620 IF place$="TABLE" THEN place$=""
630 p=0:WHILE RIGHT$(pile$(p),1)<>place$:p=p+1:WEND
640 b$=hand$:pile$(p)=pile$(p)+b$:tx=24+64*p:GOSUB 800:ty=94+36*LEN(pile$(p)):GOSUB 800
650 hand$="":GOSUB 850:moves=moves+1:SOUND 1,600,4,10:RETURN
700 REM --- Apply op$, or leave a$ empty if a precondition fails ---
710 CLS #1:|BLOCKS.APPLY,now$,op$,@a$:IF a$="" THEN PRINT #1,op$;": a precondition fails":RETURN
720 now$=a$:PRINT #1,op$
750 REM --- Show the facts, one by one so that none is split ---
760 |BLOCKS.FACTS,now$,@facts$:CLS #2
770 WHILE facts$<>"":i=INSTR(facts$+" "," "):PRINT #2,LEFT$(facts$,i);:facts$=MID$(facts$,i+1):WEND
780 RETURN
800 REM --- Carry block b$ from x,y to tx,ty ---
810 WHILE x<>tx OR y<>ty
820 FRAME:ORIGIN x,y,x,x+47,y+30,y:CLG 0:x=x+16*SGN(tx-x):y=y+18*SGN(ty-y):GOSUB 850
830 WEND:RETURN
850 REM --- Draw block b$ at x,y: white in the hand ---
860 ORIGIN x,y,x,x+47,y+30,y:CLG 2+(b$=hand$):MOVE 16,22:TAG:PRINT b$;:TAGOFF:RETURN
900 REM --- Split a$ into piles ---
910 FOR p=0 TO 5:i=INSTR(a$+" "," "):pile$(p)=LEFT$(a$,i-1):a$=MID$(a$,i+1):NEXT:RETURN
950 REM --- Six blocks stacked at random, in a$ ---
960 a$="":rest$="ABCDEF":FOR i=6 TO 1 STEP -1:h=INT(RND*i)+1
970 a$=a$+MID$(rest$,h,1):rest$=LEFT$(rest$,h-1)+MID$(rest$,h+1):IF i>1 AND RND<0.3 THEN a$=a$+" "
980 NEXT:RETURN
