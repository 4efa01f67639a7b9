10 REM A secret code: each letter becomes the next
20 LINE INPUT "Message";message$
30 code$=""
40 FOR i=1 TO LEN(message$)
50 c$=UPPER$(MID$(message$,i,1))
60 IF c$="Z" THEN c$="A" ELSE IF c$>="A" AND c$<"Z" THEN c$=CHR$(ASC(c$)+1)
70 code$=code$+c$
80 NEXT i
90 PRINT "In code: ";code$
