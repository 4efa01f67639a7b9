10 REM A siren: A then F, three times
20 FOR i=1 TO 3
30 SOUND 1,142,50,12
40 SOUND 1,179,50,12
50 NEXT i
