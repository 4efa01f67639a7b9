10 REM A farmer must take a wolf, a goat and a cabbage over a river, one at a time.
20 REM Left alone, the wolf eats the goat, and the goat eats the cabbage.
30 DIM name$(4):FOR i=1 TO 4:READ name$(i):NEXT:DATA farmer,wolf,goat,cabbage
40 DEF FNbank$(s$,i)=MID$(s$,i,1)
50 DEF FNeats(s$,i)=FNbank$(s$,i)=FNbank$(s$,i+1) AND FNbank$(s$,i)<>FNbank$(s$,1)
100 REM ---- The search. A state is the bank, L or R, of each of the four
110 |AI.METHOD,"bfs":|SEARCH.START,"LLLL"
120 |SEARCH.NEXT,@s$:IF s$="" THEN PRINT "It cannot be done.":END
130 IF s$="RRRR" THEN |SEARCH.FOUND,@n:GOTO 300
140 here$=FNbank$(s$,1):IF here$="L" THEN there$="R" ELSE there$="L"
150 FOR i=1 TO 4
160   t$=s$:MID$(t$,1,1)=there$:MID$(t$,i,1)=there$
170   IF i=1 THEN op$="Cross alone" ELSE op$="Take the "+name$(i)
180   IF FNbank$(s$,i)=here$ AND NOT (FNeats(t$,2) OR FNeats(t$,3)) THEN |SEARCH.ADD,op$,t$
190 NEXT
200 GOTO 120
300 REM ---- Show the crossings
310 MODE 1:INK 0,0:INK 1,26:INK 2,2:INK 3,9:BORDER 0:|AI.STATS,@e,@t
320 PRINT "The wolf, the goat and the cabbage"
330 WINDOW #1,1,40,3,11:PAPER #1,3:CLS #1:WINDOW #2,13,28,3,11:PAPER #2,2:CLS #2:LOCATE 1,13
340 FOR k=0 TO n
350   |AI.STATE,k,@s$:IF k>0 THEN |AI.STEP,k,@op$:PRINT k;op$
360   FOR i=1 TO 4
370     IF FNbank$(s$,i)="L" THEN x=3 ELSE x=32
380     LOCATE #1,35-x,2*i:PRINT #1,SPACE$(7);:LOCATE #1,x,2*i:PRINT #1,name$(i);
390   NEXT
400   FOR i=1 TO 50:FRAME:NEXT
410 NEXT
420 PRINT:PRINT n;"crossings,";e;"states expanded"
