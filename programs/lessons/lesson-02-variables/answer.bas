10 REM The area of a garden, and the fence around it
20 INPUT "Width";w
30 INPUT "Height";h
40 PRINT "Area:";w*h
50 PRINT "Fence:";2*(w+h)
