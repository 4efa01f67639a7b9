10 REM Whirl: nothing is drawn twice. A timer moves the colours instead
20 MODE 0:BORDER 0:INK 0,0:PAPER 0:DIM colour(29),period(15)
30 FOR i=0 TO 14:READ c:colour(i)=c:colour(i+15)=c:INK i+1,c:NEXT
40 DATA 1,2,11,14,23,26,25,24,15,6,7,8,5,4,1
50 FOR i=0 TO 15:READ period(i):NEXT
60 DATA 284,239,190,142, 358,284,239,179, 239,190,159,119, 319,253,213,159
70 ENV 1,1,0,4,12,-1,5:ORIGIN 320,200
100 REM --- Each corner chases the next, in four mirrors ---
110 ax=4:ay=2:bx=316:by=2:cx=316:cy=198:dx=4:dy=198
120 FOR n=0 TO 29:GRAPHICS PEN n MOD 15+1
130 FOR u=-1 TO 1 STEP 2:FOR v=-1 TO 1 STEP 2
140 MOVE u*ax,v*ay:DRAW u*bx,v*by:DRAW u*cx,v*cy:DRAW u*dx,v*dy:DRAW u*ax,v*ay
150 NEXT v,u
160 x=ax:y=ay:ax=ax+(bx-ax)/11:ay=ay+(by-ay)/11:bx=bx+(cx-bx)/11:by=by+(cy-by)/11
170 cx=cx+(dx-cx)/11:cy=cy+(dy-cy)/11:dx=dx+(x-dx)/11:dy=dy+(y-dy)/11
180 IF n=0 THEN EVERY 12,1 GOSUB 400
190 NEXT
200 EVERY 6,0 GOSUB 300
210 WHILE INKEY$="":WEND
220 x=REMAIN(0)+REMAIN(1):CALL &BC02:CALL &BBBA:MODE 1:END
300 REM --- Pass each colour to the next ink ---
310 shift=(shift+1) MOD 15:FOR i%=1 TO 15:INK i%,colour(i%-1+shift):NEXT
320 RETURN
400 REM --- Four broken chords, left and right in turn, over a bass note ---
410 chord=(beat\8)*4:SOUND 129+3*(beat MOD 2),period(chord+beat MOD 4),60,12,1
420 IF beat MOD 8=0 THEN SOUND 130,period(chord)*2,185,9
430 beat=(beat+1) MOD 32:RETURN
