10 REM A word backwards
20 INPUT "Word";word$
30 word$=UPPER$(word$):back$=""
40 REM Build back$ here, a letter at a time
50 PRINT back$
60 REM Is it a palindrome?
