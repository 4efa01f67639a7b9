10 REM A state is the bank, L or R, of farmer, wolf, goat and cabbage
20 FOR i=1 TO 4:READ who$(i):NEXT:DATA nothing,wolf,goat,cabbage
30 DEF FNbank$(i)=MID$(t$,i,1)
40 DEF FNeats(i)=FNbank$(i)=FNbank$(i+1) AND FNbank$(i)<>FNbank$(1)
50 |AI.METHOD,"bfs":|SEARCH.START,"LLLL"
60 |SEARCH.NEXT,@now$:IF now$="" THEN PRINT "No way.":END
70 IF now$="RRRR" THEN |SEARCH.FOUND,@steps:GOTO 200
80 IF LEFT$(now$,1)="L" THEN there$="R" ELSE there$="L"
90 FOR i=1 TO 4
100 IF MID$(now$,i,1)=there$ THEN 130
110 t$=now$:MID$(t$,1,1)=there$:MID$(t$,i,1)=there$
120 IF NOT (FNeats(2) OR FNeats(3)) THEN |SEARCH.ADD,who$(i),t$
130 NEXT
140 GOTO 60
200 FOR k=1 TO steps:|AI.STEP,k,@op$:PRINT "Take ";op$:NEXT
210 PRINT steps;"crossings"
