10 REM A labyrinth player for "locobas compare": it always takes the fresh cell nearest
20 REM the goal, and backs out of dead ends. That is quick, but not always shortest
30 DEFINT a-z:LINE INPUT a$:height=VAL(a$):DIM map$(height+1),dx(4),dy(4)
40 dy(1)=-1:dy(2)=1:dx(3)=-1:dx(4)=1
50 FOR row=1 TO height:LINE INPUT a$:map$(row)="#"+a$
60 IF INSTR(a$,"S") THEN x=INSTR(map$(row),"S"):y=row
70 IF INSTR(a$,"G") THEN gx=INSTR(map$(row),"G"):gy=row
80 NEXT
100 WHILE x<>gx OR y<>gy
110 MID$(map$(y),x)="#":way=0:nearest=32767
120 FOR i=1 TO 4
130 a$=MID$(map$(y+dy(i)),x+dx(i),1):far=ABS(x+dx(i)-gx)+ABS(y+dy(i)-gy)
140 IF a$<>"#" AND a$<>"" AND far<nearest THEN way=i:nearest=far
150 NEXT
160 IF way THEN route$=route$+MID$("UDLR",way,1):GOTO 180
170 way=INSTR("DURL",RIGHT$(route$,1)):route$=LEFT$(route$,LEN(route$)-1)
180 x=x+dx(way):y=y+dy(way)
190 WEND
200 PRINT route$
