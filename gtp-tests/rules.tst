# One move captures two groups, and undo brings both back.
boardsize 5
gogui-play_sequence w a1 w c1
gogui-play_sequence b a2 b c2 b d1 b b1
10 captures b
#? [2]
20 list_stones w
#? []
undo
30 captures b
#? [0]
40 list_stones w
#? [A1 C1]

# Suicide is legal only when it captures.
clear_board
gogui-play_sequence b a2 b b1
50 is_legal w a1
#? [0]
gogui-play_sequence w b2 w c1
60 is_legal w a1
#? [1]

# That capture starts a ko, which undo restores.
play w a1
70 is_legal b b1
#? [0]
gogui-play_sequence b e5 w e4
80 is_legal b b1
#? [1]
gg-undo 2
90 is_legal b b1
#? [0]

# Hoshi never repeats a position, even where its opponent may.
clear_board
gogui-play_sequence b b1 b a2
gogui-play_sequence w b2 w c2 w d1
gogui-play_sequence b c1 w a1
100 is_legal b b1
#? [1]
110 genmove b
#? [!B1]

# Two passes do not stop anybody from playing on.
clear_board
gogui-play_sequence w pass b pass
120 genmove w
#? [[A-E]\d]

# Some servers allow a chain to take its own last liberty.
clear_board
gogui-setup b a2 b b2 b c1 w a1
gogui-setup_player w
130 is_legal w b1
#? [0]
kata-set-rules {"ko":"POSITIONAL","scoring":"AREA","suicide":true}
play w b1
140 captures b
#? [2]
