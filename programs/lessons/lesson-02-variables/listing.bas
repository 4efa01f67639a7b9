10 REM Asking and remembering
20 INPUT "What is your name";name$
30 INPUT "How old are you";age
40 days=age*365
50 PRINT "That is about";days;"days, ";name$;"."
60 age=age+1
70 PRINT "Next year you will be";age
