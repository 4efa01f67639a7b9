10 REM The area of a garden, and the fence around it
20 INPUT "Width";w
30 REM Ask for the height here
40 REM Print the area here
50 REM Print the length of the fence here
