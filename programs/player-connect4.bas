10 REM A simple Connect Four player in plain BASIC, for: locobas match connect4
20 REM It reads the columns played so far, rates each column, and prints the best
30 REM A cell is b(8*column+row): 1 and 2 are the sides, and the edges stay 0
40 DEFINT a-z:DIM b(72),h(7),d(3):d(0)=1:d(1)=7:d(2)=8:d(3)=9
50 LINE INPUT moves$:IF moves$="-" THEN moves$=""
60 me=1
70 FOR i=1 TO LEN(moves$):c=VAL(MID$(moves$,i,1)):h(c)=h(c)+1:b(8*c+h(c))=me:me=3-me:NEXT
100 REM ---- Rate each column that has room
110 best=-9999
120 FOR c=1 TO 7
130   IF h(c)<6 THEN GOSUB 300:IF score>best THEN best=score:column=c
140 NEXT
150 PRINT column
160 END
300 REM ---- Win, or block, or at least do not open the cell above to a win
310 cell=8*c+h(c)+1:score=6-2*ABS(c-4)
320 side=me:GOSUB 500:IF longest>=4 THEN score=1000:RETURN
330 score=score+longest
340 side=3-me:GOSUB 500:IF longest>=4 THEN score=500:RETURN
350 score=score+longest
360 IF h(c)<5 THEN cell=cell+1:GOSUB 500:IF longest>=4 THEN score=score-100
370 RETURN
500 REM ---- The longest line that a stone of this side would make in this cell
510 longest=0
520 FOR k=0 TO 3:n=1
530   p=cell+d(k):WHILE b(p)=side:n=n+1:p=p+d(k):WEND
540   p=cell-d(k):WHILE b(p)=side:n=n+1:p=p-d(k):WEND
550   longest=MAX(longest,n)
560 NEXT
570 RETURN
