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

# Both sides live, and taking the ko on B1 is Black's only way to win.
komi 3
kata-set-rules chinese
set_position b c5 b d5 b c4 b d4 b e4 b d3 b c2 b d2 b e2 b d1 w b5 w a4 w b4 w b3 w c3 w a2 w b2 w a1 w c1
play w pass
95 genmove b
#? [B1]

# Where that would repeat a position, Hoshi does not take it, even if its opponent may.
set_position b c5 b d5 b c4 b d4 b e4 b d3 b c2 b d2 b e2 b d1 w b5 w a4 w b4 w b3 w c3 w a2 w b2 w a1 b b1
gogui-play_sequence w c1 w pass
100 is_legal b b1
#? [1]
110 genmove b
#? [!B1]
hoshi-settings rules japanese
komi 6.5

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

# A suicide may not bring back an earlier position either.
clear_board
gogui-play_sequence b a2 b b2 b c1 w a1 b pass
150 is_legal w b1
#? [0]
kata-set-rule ko simple
160 is_legal w b1
#? [1]

# A name means the same whichever command brings it, and nothing lingers from the last one.
hoshi-settings rules japanese
170 is_legal w b1
#? [0]
180 kata-get-rules
#? [\{"friendlyPassOk":false,"hasButton":false,"ko":"SITUATIONAL","scoring":"TERRITORY","suicide":false,"tax":"SEKI","whiteHandicapBonus":"0"\}]
set_position b a2 b b2 b c1 w a1
hoshi-settings rules new-zealand
190 is_legal w b1
#? [1]
kata-set-rules TrompTaylor
200 kata-get-rules
#? [.*"ko":"POSITIONAL","scoring":"AREA","suicide":true.*]

# One player's two passes do not end the game.
boardsize 9
gogui-play_sequence b e5 w pass w pass
210 printsgf
#? [!.*RE\[.*]
play b pass
220 printsgf
#? [.*RE\[.*]
