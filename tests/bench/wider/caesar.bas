10 n=40000
20 REM A cipher, a character at a time
30 s=0:t$="THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG AGAIN AND AGAIN"
40 FOR r=1 TO n
50 o$="":k=(r-INT(r/26)*26)
60 FOR i=1 TO LEN(t$)
70 c$=MID$(t$,i,1)
80 IF c$>="A" AND c$<="Z" THEN c$=CHR$((ASC(c$)-65+k) MOD 26+65)
90 IF INSTR("AEIOU",c$)>0 THEN s=s+1
100 o$=o$+c$
110 NEXT
120 s=s+INSTR(o$,"FOX")
130 NEXT
900 PRINT "checksum ";s
