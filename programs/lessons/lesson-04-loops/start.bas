10 REM A staircase of stars
20 INPUT "Rows";rows
30 FOR row=1 TO rows
40 PRINT "*";:REM One star is not enough
50 PRINT
60 NEXT row
