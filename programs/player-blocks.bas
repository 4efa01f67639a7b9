10 REM A blocks player for "locobas compare": it puts a block in its final place if it can,
20 REM or else moves the first one in the way to the table. That is not always the right one
30 DEFINT a-z:DIM under(1,26),covered(26):REM 0 is now and 1 the goal; block 0 is the table
40 FOR world=0 TO 1:LINE INPUT a$:below=0
50 FOR i=1 TO LEN(a$):b=MAX(0,ASC(MID$(a$,i))-64)
60 IF b THEN under(world,b)=below:last=MAX(last,b):IF world=0 THEN covered(below)=1
70 below=b
80 NEXT i,world
100 REM --- Choose a move ---
110 spare=0
120 FOR block=1 TO last
130 b=block:GOSUB 300:IF settled OR covered(block) THEN 170
140 place=under(1,block):b=place:GOSUB 300
150 IF place=0 OR (settled AND covered(place)=0) THEN 200
160 IF spare=0 AND under(0,block)>0 THEN spare=block
170 NEXT
180 IF spare=0 THEN PRINT plan$:END
190 block=spare:place=0
200 REM --- Make it ---
210 covered(under(0,block))=0:under(0,block)=place:covered(place)=1
220 plan$=plan$+CHR$(64+block)+MID$("-"+CHR$(64+place),1+SGN(place),1)+" ":GOTO 110
300 REM --- Is block b, with all beneath it, as in the goal? ---
310 WHILE b>0 AND under(0,b)=under(1,b):b=under(0,b):WEND
320 settled=(b=0):RETURN
