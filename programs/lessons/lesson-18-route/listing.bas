10 REM Six towns: where each is, and the roads with their lengths
20 DATA 0,0, 3,4, 4,-3, -3,-1, 8,3, 12,0
30 DATA A,B,5, A,C,5, A,D,4, B,E,6, C,E,8, C,F,15, E,F,5
40 FOR i=1 TO 6:READ x(i),y(i):NEXT
50 |TABLE.CLEAR
60 FOR i=1 TO 7:READ a$,b$,km
70 |TABLE.ADD,a$,b$,b$,km:|TABLE.ADD,b$,a$,a$,km
80 NEXT
90 FOR i=1 TO 6
100 |TABLE.ESTIMATE,CHR$(64+i),SQR((x(i)-x(6))^2+(y(i)-y(6))^2)
110 NEXT
120 FOR m=1 TO 4:READ method$:DATA bfs,greedy,ucs,astar
130 |AI.METHOD,method$:|TABLE.SOLVE,"A","F",@steps
140 |AI.COST,@km:|AI.STATS,@states,@t:PRINT method$;TAB(8);"A";
150 FOR k=1 TO steps:|AI.STEP,k,@town$:PRINT town$;:NEXT
160 PRINT TAB(13);km;"km,";states;"states"
170 NEXT
