10 REM An 8-puzzle player for "locobas compare", by IDA*: it tries every route whose
20 REM steps taken plus estimated steps to go stay within a bound, and raises the bound
30 DEFINT a-z:LINE INPUT start$:LINE INPUT goal$
40 DIM tile(8),home(8),way(32),jump(4):jump(1)=-3:jump(2)=3:jump(3)=-1:jump(4)=1
50 DEF FNfar(a,b)=ABS(a\3-b\3)+ABS(a MOD 3-b MOD 3)
60 FOR i=0 TO 8:tile(i)=VAL(MID$(start$,i+1,1)):home(VAL(MID$(goal$,i+1,1)))=i:NEXT
70 FOR i=0 TO 8
80 IF tile(i) THEN togo=togo+FNfar(i,home(tile(i))) ELSE gap=i
90 NEXT:bound=togo
100 REM --- One step deeper ---
110 IF togo=0 THEN FOR i=1 TO depth:PRINT MID$("UDLR",way(i),1);:NEXT:PRINT:END
120 depth=depth+1:way(depth)=0
200 REM --- The next way from here, but not straight back or off the board ---
210 way=way(depth)+1:way(depth)=way:IF way>4 THEN 300
220 cell=gap+jump(way):IF jump(way)=-jump(way(depth-1)) OR cell<0 OR cell>8 THEN 210
230 IF way>2 AND cell\3<>gap\3 THEN 210
240 GOSUB 400:IF depth+togo<=bound THEN 110 ELSE 320
300 REM --- Take a step back ---
310 depth=depth-1:IF depth=0 THEN bound=bound+2:GOTO 120
320 cell=gap-jump(way(depth)):GOSUB 400:GOTO 210
400 REM --- Slide the tile in a cell into the gap ---
410 t=tile(cell):togo=togo+FNfar(gap,home(t))-FNfar(cell,home(t))
420 tile(gap)=t:gap=cell:RETURN
