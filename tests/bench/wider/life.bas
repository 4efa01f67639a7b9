10 n=600
20 REM Conway's Life on a board of integers
30 DIM a%(31,31),b%(31,31):s=0:z%=1
40 FOR y%=1 TO 30:FOR x%=1 TO 30:z%=(z%*37+11) MOD 251:a%(x%,y%)=z% AND 1:NEXT:NEXT
50 FOR r=1 TO n*4
60 FOR y%=1 TO 30:FOR x%=1 TO 30
70 c%=a%(x%-1,y%-1)+a%(x%,y%-1)+a%(x%+1,y%-1)+a%(x%-1,y%)+a%(x%+1,y%)+a%(x%-1,y%+1)+a%(x%,y%+1)+a%(x%+1,y%+1)
80 IF c%=3 OR (c%=2 AND a%(x%,y%)=1) THEN b%(x%,y%)=1 ELSE b%(x%,y%)=0
90 NEXT:NEXT
100 FOR y%=1 TO 30:FOR x%=1 TO 30:a%(x%,y%)=b%(x%,y%):s=s+b%(x%,y%):NEXT:NEXT
110 NEXT
900 PRINT "checksum ";s
