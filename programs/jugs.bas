10 REM Water jugs: with two unmarked jugs and a tap, measure an amount. Try other sizes, up to 9
20 big=5:small=3:wanted=4
30 DEF FNs$(a,b)=CHR$(48+a)+CHR$(48+b)
100 REM ---- The search. A state is the litres in each jug, as two digits
110 |AI.METHOD,"bfs":|SEARCH.START,"00"
120 |SEARCH.NEXT,@s$:IF s$="" THEN PRINT "It cannot be done.":END
130 a=VAL(LEFT$(s$,1)):b=VAL(RIGHT$(s$,1))
140 IF a=wanted OR b=wanted THEN |SEARCH.FOUND,@n:GOTO 300
150 IF a<big THEN |SEARCH.ADD,"Fill big",FNs$(big,b)
160 IF b<small THEN |SEARCH.ADD,"Fill small",FNs$(a,small)
170 IF a>0 THEN |SEARCH.ADD,"Empty big",FNs$(0,b)
180 IF b>0 THEN |SEARCH.ADD,"Empty small",FNs$(a,0)
190 p=MIN(a,small-b):IF p>0 THEN |SEARCH.ADD,"Big into small",FNs$(a-p,b+p)
200 p=MIN(b,big-a):IF p>0 THEN |SEARCH.ADD,"Small into big",FNs$(a+p,b-p)
210 GOTO 120
300 REM ---- Show the steps
310 MODE 1:INK 0,0:INK 1,26:INK 2,11:BORDER 0:|AI.STATS,@e,@t
320 PRINT "Measure";wanted;"litres with jugs of";big;"and";small:PRINT
330 FOR k=0 TO n
340   |AI.STATE,k,@s$:a=VAL(LEFT$(s$,1)):b=VAL(RIGHT$(s$,1))
350   IF k>0 THEN |AI.STEP,k,@op$:PRINT USING "## \             \# #";k;op$;a;b
360   x=26:size=big:litres=a:GOSUB 500:x=34:size=small:litres=b:GOSUB 500
370   FOR i=1 TO 40:FRAME:NEXT
380 NEXT
390 PRINT:PRINT USING "## steps";n:PRINT USING "## states expanded";e
400 END
500 REM ---- Draw a jug at column x, two rows to a litre
510 WINDOW #1,x,x+4,23-2*size,22:PAPER #1,0:CLS #1
520 IF litres>0 THEN WINDOW #1,x,x+4,23-2*litres,22:PAPER #1,2:CLS #1
530 MOVE 16*x-18,52+32*size:DRAW 16*x-18,46,1:DRAWR 82,0:DRAWR 0,6+32*size
540 RETURN
