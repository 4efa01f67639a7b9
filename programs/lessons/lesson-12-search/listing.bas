10 REM The two jugs, solved by breadth-first search
20 DIM big(20),small(20),way$(20),seen(4,3)
30 head=1:tail=1:seen(0,0)=1:REM The queue starts with two empty jugs
40 WHILE big(head)<>2
50 FOR op=1 TO 6:GOSUB 100:GOSUB 200:NEXT op
60 head=head+1
70 WEND
80 PRINT "Use the operators";way$(head)
90 PRINT "I looked at";head;"states.":END
100 REM Set b and s to what operator op makes of the state at the head
110 b=big(head):s=small(head)
120 IF op=1 THEN b=4 ELSE IF op=2 THEN s=3
130 IF op=3 THEN b=0 ELSE IF op=4 THEN s=0
140 IF op=5 THEN flow=MIN(b,3-s):b=b-flow:s=s+flow
150 IF op=6 THEN flow=MIN(s,4-b):b=b+flow:s=s-flow
160 RETURN
200 REM If the state b,s is new, it joins the queue
210 IF seen(b,s)=1 THEN RETURN
220 seen(b,s)=1:tail=tail+1
230 big(tail)=b:small(tail)=s:way$(tail)=way$(head)+STR$(op)
240 RETURN
