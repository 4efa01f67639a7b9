10 REM A siren: A then F, three times
20 SOUND 1,142,50,12
