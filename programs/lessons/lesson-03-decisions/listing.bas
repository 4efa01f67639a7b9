10 REM Guess my number
20 secret=INT(RND*20)+1
30 PRINT "I have a number from 1 to 20."
40 INPUT "Your guess";guess
50 IF guess<1 OR guess>20 THEN PRINT "From 1 to 20, please.":GOTO 40
60 IF guess=secret THEN PRINT "Well done!":END
70 IF guess<secret THEN PRINT "Higher." ELSE PRINT "Lower."
80 GOTO 40
