10 REM A route with costs: six searches look for the way from A to M over one map
20 MODE 1:INK 0,0:INK 1,26:INK 2,13:INK 3,6:BORDER 0:WINDOW 1,40,18,25
30 towns=13:roads=21:DIM x(towns),y(towns),a(roads),b(roads),km(roads)
40 DEF FNt(t$)=ASC(t$)-64
100 REM ---- The table. A town's estimate is its distance from M as the crow flies
110 |TABLE.CLEAR:FOR i=1 TO towns:READ x(i),y(i):NEXT
120 FOR i=1 TO towns:|TABLE.ESTIMATE,CHR$(64+i),SQR((x(i)-x(towns))^2+(y(i)-y(towns))^2):NEXT
130 FOR i=1 TO roads:READ r$,km(i):p$=LEFT$(r$,1):q$=RIGHT$(r$,1):a(i)=FNt(p$):b(i)=FNt(q$)
140   |TABLE.ADD,p$,q$,q$,km(i):|TABLE.ADD,q$,p$,p$,km(i)
150 NEXT
200 REM ---- Solve by each method, and draw its route
210 PRINT "Method    km  Expanded  Route"
220 FOR m=1 TO 6:READ method$
230   |AI.METHOD,method$:|TABLE.SOLVE,"A","M",@n:|AI.COST,@cost:|AI.STATS,@e,@t
240   FOR i=1 TO roads:MOVE 6*x(a(i)),160+6*y(a(i)):DRAW 6*x(b(i)),160+6*y(b(i)),2:NEXT
250   way$="A":MOVE 6*x(1),160+6*y(1)
260   FOR k=1 TO n:|AI.STEP,k,@t$:way$=way$+t$:DRAW 6*x(FNt(t$)),160+6*y(FNt(t$)),3:NEXT
270   GRAPHICS PEN 1:TAG:FOR i=1 TO towns:MOVE 6*x(i)-8,166+6*y(i):PRINT CHR$(64+i);:NEXT:TAGOFF
280   PRINT USING "\      \####  ########  &";method$;cost;e;way$
290   FOR i=1 TO 75:FRAME:NEXT
300 NEXT
310 |AI.METHOD,"best"
500 REM ---- Where the towns are, each road with its length, and the methods
510 DATA 14,19,24,35,4,34,4,3,28,4,40,20,52,36,46,2,68,21,66,3,80,35,86,6,102,20
520 DATA AB,20,AC,19,AD,20,AE,21,AF,30,BC,22,BG,29,DE,25,EH,19,EF,22,FG,22
530 DATA FI,45,FH,21,GK,45,GI,24,HJ,21,IJ,20,IM,60,JL,22,KM,30,LM,23
540 DATA dfs,bfs,greedy,ucs,idastar,astar
