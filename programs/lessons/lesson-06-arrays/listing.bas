10 REM A week of rain, in millimetres
20 DIM day$(7),rain(7)
30 FOR d=1 TO 7:READ day$(d),rain(d):NEXT d
40 wettest=1
50 FOR d=1 TO 7
60 PRINT day$(d);" ";STRING$(rain(d),"#")
70 IF rain(d)>rain(wettest) THEN wettest=d
80 NEXT d
90 PRINT "The wettest day was ";day$(wettest)
100 DATA Mon,4,Tue,9,Wed,0,Thu,17,Fri,12,Sat,2,Sun,6
