10 REM Fireworks: each burst has an ink of its own, which a timer fades
20 DEFINT a-z:MODE 0:BORDER 0:INK 0,0:PAPER 0:DEG
30 INK 5,26:INK 6,1:INK 7,24:INK 8,13,26:SPEED INK 40,8
40 ENV 1,15,-1,9:ENT 1,60,-1,1
50 DIM dx(19),dy(19),shade(3,5),age(3),x(3),y(3)
60 FOR i=0 TO 19:dx(i)=16*SIN(i*18):dy(i)=16*COS(i*18):NEXT
70 FOR b=0 TO 3:FOR i=0 TO 5:READ shade(b,i):NEXT i,b
80 DATA 26,25,24,15,12,3, 26,17,8,7,4,1, 26,23,20,11,2,1, 26,22,21,18,9,9
100 REM --- The stars and the town ---
110 FOR i=1 TO 40:PLOT RND*640,120+RND*280,8:NEXT
120 FOR c=1 TO 19 STEP 2:h=2+RND*3:WINDOW #1,c,c+1,26-h,25:PAPER #1,6:CLS #1
130 FOR i=1 TO h*2:PLOT c*32-24+12*INT(RND*4),8+12*INT(RND*h),7:DRAWR 0,2:NEXT
140 NEXT
150 EVERY 40 GOSUB 500:b=0
200 REM --- Rub out the oldest burst, and send up a rocket ---
210 WHILE INKEY$=""
220 IF x(b) THEN GRAPHICS PEN 0:GOSUB 400
230 x(b)=90+((b*2+b\2) MOD 4)*135+RND*60:y(b)=210+RND*100:SOUND 130,110,60,8,0,1
240 FOR h=90 TO y(b) STEP 8:PLOT x(b),h,5:FRAME:PLOT x(b),h,0:NEXT
250 age(b)=0:INK b+1,26:SOUND 130,0,0,15,1,0,20+RND*11
260 GRAPHICS PEN b+1:GOSUB 400:b=(b+1) MOD 4
270 WEND
280 h=REMAIN(0):CALL &BC02:CALL &BBBA:MODE 1:END
400 REM --- Five rings of sparks, drooping as they spread ---
410 FOR r=1 TO 5:ORIGIN x(b),y(b)-r*r
420 FOR i=0 TO 19:PLOT dx(i)*r,dy(i)*r:DRAWR dx(i)\3,dy(i)\3:NEXT
430 NEXT:ORIGIN 0,0:RETURN
500 REM --- Every burst grows dimmer ---
510 FOR f=0 TO 3:age(f)=MIN(age(f)+1,10):INK f+1,shade(f,age(f)\2):NEXT
520 RETURN
