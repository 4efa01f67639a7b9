10 n=50
20 REM Numbers to text and back
30 s=0
40 FOR r=1 TO n:FOR i=1000 TO 9999
50 a$=RIGHT$(STR$(i),4):b$=""
60 FOR j=1 TO 4:b$=MID$(a$,j,1)+b$:s=s+VAL(MID$(a$,j,1)):NEXT
70 IF a$=b$ THEN s=s+VAL(b$)
80 NEXT:NEXT
900 PRINT "checksum ";s
