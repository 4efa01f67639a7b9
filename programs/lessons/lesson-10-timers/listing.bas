10 REM Five seconds of tapping
20 MODE 1:WINDOW #1,1,40,1,1:LOCATE 1,3:PRINT "Tap the space bar!"
30 seconds=5:taps=0:over=0
40 EVERY 50,0 GOSUB 200
50 AFTER 260,1 GOSUB 300
60 WHILE over=0
70 IF INKEY$=" " THEN taps=taps+1:LOCATE 1,5:PRINT STRING$(MIN(taps,200),"*")
80 WEND
90 unused=REMAIN(0):LOCATE 1,11:PRINT "You tapped";taps;"times."
100 END
200 REM Every second
210 seconds=seconds-1:PRINT #1,CHR$(12);"Seconds left:";seconds;:SOUND 1,119,3
220 RETURN
300 REM Time is up
310 over=1:RETURN
