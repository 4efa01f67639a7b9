10 n=500
20 REM Five bodies under gravity, with a root for each pair
30 DIM x(4),y(4),u(4),v(4):s=0
40 FOR r=1 TO n
50 FOR i=0 TO 4:x(i)=i*3:y(i)=i*i:u(i)=0:v(i)=0:NEXT
60 FOR t=1 TO 200:FOR i=0 TO 4:FOR j=0 TO 4
70 IF i<>j THEN dx=x(j)-x(i):dy=y(j)-y(i):d=SQR(dx*dx+dy*dy+1):f=0.01/(d*d*d):u(i)=u(i)+dx*f:v(i)=v(i)+dy*f
80 NEXT:NEXT
90 FOR i=0 TO 4:x(i)=x(i)+u(i)*0.01:y(i)=y(i)+v(i)*0.01:NEXT
100 NEXT
110 s=s+INT(x(2)*100)
120 NEXT
900 PRINT "checksum ";s
