10 REM The fewest moves for a knight
20 DIM column(64),row(64),moves(64),seen(8,8),across(8),up(8)
30 FOR j=1 TO 8:READ across(j),up(j):NEXT j
40 DATA 1,2, 2,1, 2,-1, 1,-2, -1,-2, -2,-1, -2,1, -1,2
50 INPUT "Column,row";goalc,goalr
60 head=1:tail=1:column(1)=1:row(1)=1:moves(1)=0:seen(1,1)=1
70 WHILE head<=tail
80 IF column(head)=goalc AND row(head)=goalr THEN PRINT "Moves:";moves(head):END
90 FOR j=1 TO 8:c=column(head)+across(j):r=row(head)+up(j):GOSUB 200:NEXT j
100 head=head+1
110 WEND
120 PRINT "No way":END
200 REM If the square c,r is on the board and is new, it joins the queue.
205 REM It takes one more move than the square at the head
290 RETURN
