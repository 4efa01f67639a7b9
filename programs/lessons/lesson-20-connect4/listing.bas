10 REM Connect Four: win if you can, and otherwise keep to the centre
20 DEFINT a-z:DIM b(72),h(7),d(3):d(0)=1:d(1)=7:d(2)=8:d(3)=9
30 LINE INPUT moves$:IF moves$="-" THEN moves$=""
40 me=1:FOR i=1 TO LEN(moves$):c=VAL(MID$(moves$,i,1))
50 h(c)=h(c)+1:b(8*c+h(c))=me:me=3-me
60 NEXT
70 best=-9999
80 FOR c=1 TO 7
90 IF h(c)<6 THEN GOSUB 200:IF score>best THEN best=score:column=c
100 NEXT
110 PRINT column:END
200 REM Rate column c
210 cell=8*c+h(c)+1:score=-ABS(c-4)
220 side=me:GOSUB 500:IF four THEN score=1000:RETURN
290 RETURN
500 REM Would a stone of this side in this cell make four in a line?
510 four=0:FOR k=0 TO 3:n=1
520 p=cell+d(k):WHILE b(p)=side:n=n+1:p=p+d(k):WEND
530 p=cell-d(k):WHILE b(p)=side:n=n+1:p=p-d(k):WEND
540 IF n>=4 THEN four=1
550 NEXT:RETURN
