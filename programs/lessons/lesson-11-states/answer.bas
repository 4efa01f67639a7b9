10 REM The operators of the 8-puzzle
20 INPUT "State";state$
30 INPUT "Operators";ops$
40 FOR i=1 TO LEN(ops$)
50 op$=UPPER$(MID$(ops$,i,1)):GOSUB 100
60 NEXT i
70 END
100 REM Use operator op$. Rows and columns count from 0 to 2
110 gap=INSTR(state$,"0"):row=INT((gap-1)/3):column=(gap-1) MOD 3
120 IF op$="L" AND column>0 THEN tile=gap-1:GOTO 200
130 IF op$="R" AND column<2 THEN tile=gap+1:GOTO 200
140 IF op$="U" AND row>0 THEN tile=gap-3:GOTO 200
150 IF op$="D" AND row<2 THEN tile=gap+3:GOTO 200
160 PRINT op$;" is not allowed":RETURN
200 REM Slide the tile at that place into the gap
210 MID$(state$,gap,1)=MID$(state$,tile,1):MID$(state$,tile,1)="0"
220 PRINT op$;" ";state$:RETURN
