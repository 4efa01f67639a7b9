10 REM The two jugs, described to the native search
20 DEF FNs$(b,s)=CHR$(48+b)+CHR$(48+s)
30 |AI.METHOD,"bfs":|SEARCH.START,"00"
40 |SEARCH.NEXT,@now$:IF now$="" THEN PRINT "No way.":END
50 b=VAL(LEFT$(now$,1)):s=VAL(RIGHT$(now$,1))
60 IF b=2 THEN |SEARCH.FOUND,@steps:GOTO 200
70 |SEARCH.ADD,"fill big",FNs$(4,s)
80 |SEARCH.ADD,"fill small",FNs$(b,3)
90 |SEARCH.ADD,"empty big",FNs$(0,s)
100 |SEARCH.ADD,"empty small",FNs$(b,0)
110 p=MIN(b,3-s):|SEARCH.ADD,"big into small",FNs$(b-p,s+p)
120 p=MIN(s,4-b):|SEARCH.ADD,"small into big",FNs$(b+p,s-p)
130 GOTO 40
200 FOR k=1 TO steps
210 |AI.STEP,k,@op$:|AI.STATE,k,@now$:PRINT now$;" ";op$
220 NEXT
230 |AI.STATS,@states,@t:PRINT steps;"steps,";states;"states"
