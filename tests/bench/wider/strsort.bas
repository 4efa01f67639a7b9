10 n=300
20 REM An exchange sort of strings
30 DIM w$(199):s=0:z=1
40 FOR r=1 TO n
50 FOR i=0 TO 199:a$="":FOR j=1 TO 8:z=(z*37+11) MOD 863:a$=a$+CHR$(65+z MOD 26):NEXT:w$(i)=a$:NEXT
60 FOR i=0 TO 198:FOR j=i+1 TO 199
70 IF w$(j)<w$(i) THEN t$=w$(i):w$(i)=w$(j):w$(j)=t$:s=s+1
80 NEXT:NEXT
90 NEXT
900 PRINT "checksum ";s
