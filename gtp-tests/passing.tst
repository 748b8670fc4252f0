# In a finished game both pass, first or second, and neither bothers to capture what is dead.
# Known failures: the searches think that H5 can live, so White guards against it and Black tries.
loadsgf games/example.sgf
10 reg_genmove w
#? [pass]*
play b pass
20 genmove w
#? [pass]
gg-undo 2
play w pass
30 genmove b
#? [pass]*

# With nothing left to gain, both pass, and neither fills its territory or invades in vain.
boardsize 7
komi 0.5
gogui-play_sequence w e1 w e2 w e3 w e4 w e5 w e6 w e7 w a1 b d1 b d2 b d3 b d4 b d5 b d6 b d7 b b4
2 reg_genmove b
#? [pass]
play b pass
3 genmove w
#? [pass]
gg-undo 2
4 genmove w
#? [pass]
5 genmove b
#? [pass]

# A pass is no reason to leave a border open.
boardsize 7
komi 0.5
gogui-play_sequence b d1 b d2 b d3 b d4 b d5 b d6
gogui-play_sequence w e1 w e2 w e3 w e4 w e5 w e6 w e7
play w pass
40 genmove b
#? [[C-D]7]

# Nor to end a game that has hardly begun.
boardsize 9
play b pass
50 genmove w
#? [[B-H][2-8]]
play b pass
60 genmove w
#? [[B-H][2-8]]
