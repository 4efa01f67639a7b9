10 REM One subroutine, used three times
20 DEF FNsquare(x)=x*x
30 text$="Welcome":GOSUB 100
40 text$="12 squared is"+STR$(FNsquare(12)):GOSUB 100
50 text$="Goodbye":GOSUB 100
60 END
100 REM Print text$ in a frame
110 GOSUB 200
120 PRINT "* ";text$;" *"
130 GOSUB 200
140 RETURN
200 REM Print an edge to fit text$
210 PRINT STRING$(LEN(text$)+4,"*")
220 RETURN
