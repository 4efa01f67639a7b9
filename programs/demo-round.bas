10 REM Frere Jacques as a round: three channels, drawn as they play
20 DEFINT a-z:MODE 1:BORDER 0:INK 0,0:INK 1,24:INK 2,20:INK 3,16:PAPER 0
30 DIM pitch(63),length(63),period(63)
40 REM Each note is semitones above middle C, then a length in half beats
50 WHILE t<64:READ pitch(t),length(t):period(t)=239/2^(pitch(t)/12):t=t+length(t):WEND
60 DATA 0,2,2,2,4,2,0,2, 0,2,2,2,4,2,0,2, 4,2,5,2,7,4, 4,2,5,2,7,4
70 DATA 7,1,9,1,7,1,5,1,4,2,0,2, 7,1,9,1,7,1,5,1,4,2,0,2, 0,2,-5,2,0,4, 0,2,-5,2,0,4
80 ENV 1,3,-1,2,10,-1,9:channel(0)=1:channel(1)=2:channel(2)=4
100 REM --- A stave for each voice ---
110 CLS:PEN 1:LOCATE 14,1:PRINT "FRERE JACQUES":PEN 2:LOCATE 13,25:PRINT "Any key to stop";
120 FOR v=0 TO 2:PEN v+1:LOCATE 1,6+v*7:PRINT CHR$(65+v)
130 MASK 17:FOR y=0 TO 96 STEP 24:MOVE 32,262-v*112+y:DRAWR 580,0,v+1:NEXT
140 NEXT:MASK 255
150 t=0:EVERY 12 GOSUB 300
160 WHILE t<100 AND k$="":k$=INKEY$:WEND
170 x=REMAIN(0):IF k$="" THEN 110
180 CALL &BC02:CALL &BBBA:PEN 1:MODE 1:END
300 REM --- Half a beat. Each voice is two bars later and an octave lower than the last ---
310 FOR v=0 TO 2:n=t-v*16
320 IF n>=0 AND n<64 THEN IF length(n) THEN SOUND 128+channel(v),period(n)*channel(v)/2,length(n)*24,14,1
330 NEXT
340 FOR v=0 TO 2:n=t-v*16
350 IF n>=0 AND n<64 THEN IF length(n) THEN GOSUB 400
360 NEXT:t=t+1:RETURN
400 REM --- Draw note n of voice v ---
410 MOVE 34+t*6,294-v*112+pitch(n)*6,v+1:w=length(n)*6-4
420 FOR y=1 TO 4:DRAWR w,0:MOVER -w,2:NEXT:RETURN
