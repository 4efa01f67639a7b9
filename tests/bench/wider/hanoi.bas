10 n=240
20 REM The towers of Hanoi, by a subroutine that calls itself
30 DIM f(20),t(20),k(20):s=0
40 FOR r=1 TO n:p=0:k(0)=13:f(0)=1:t(0)=3:GOSUB 500:NEXT
50 GOTO 900
500 IF k(p)=0 THEN RETURN
510 p=p+1:k(p)=k(p-1)-1:f(p)=f(p-1):t(p)=6-f(p-1)-t(p-1):GOSUB 500:p=p-1
520 s=s+1
530 p=p+1:k(p)=k(p-1)-1:f(p)=6-f(p-1)-t(p-1):t(p)=t(p-1):GOSUB 500:p=p-1
540 RETURN
900 PRINT "checksum ";s
