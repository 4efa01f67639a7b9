10 n=120000
20 REM Names and numbers from DATA
30 s=0
40 FOR r=1 TO n:RESTORE
50 FOR i=1 TO 20:READ a$,v:s=s+LEN(a$)+INT(v):NEXT
60 NEXT
70 DATA one,1.5,two,22,three,333,four,4.25,five,5,six,66,seven,7.5,eight,8,nine,99,ten,10
80 DATA one,1.5,two,22,three,333,four,4.25,five,5,six,66,seven,7.5,eight,8,nine,99,ten,10
900 PRINT "checksum ";s
