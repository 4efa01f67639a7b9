10 n=1200
20 REM The longest subsequence that two strings share
30 DIM l%(50,50):s=0:a$="the quick brown fox jumps over the lazy dog":b$="pack my box with five dozen liquor jugs now"
40 FOR r=1 TO n
50 FOR i=1 TO LEN(a$):FOR j=1 TO LEN(b$)
60 IF MID$(a$,i,1)=MID$(b$,j,1) THEN l%(i,j)=l%(i-1,j-1)+1 ELSE l%(i,j)=l%(i-1,j):IF l%(i,j-1)>l%(i,j) THEN l%(i,j)=l%(i,j-1)
70 NEXT:NEXT
80 s=s+l%(LEN(a$),LEN(b$))
90 NEXT
900 PRINT "checksum ";s
