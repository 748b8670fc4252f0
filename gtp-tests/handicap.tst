10 fixed_handicap 9
#? [D4 Q16 D16 Q4 D10 Q10 K4 K16 K10]
20 get_komi
#? [0\.5]
30 showboard
#? [.*White to move\.]
clear_board
40 get_komi
#? [6\.5]
50 fixed_handicap 6
#? [D4 Q16 D16 Q4 D10 Q10]
boardsize 9
60 fixed_handicap 5
#? [C3 G7 C7 G3 E5]
clear_board
70 place_free_handicap 12
#? [([A-J]\d ){11}[A-J]\d]

# Opening moves are a handicap at once on the fixed points, and elsewhere once White answers.
clear_board
gogui-play_sequence b g7 b c3
80 printsgf
#? [.*HA\[2\].*]
play b e5
90 printsgf
#? [!.*HA\[.*]
play w g3
92 printsgf
#? [.*KM\[0\.5\].*HA\[3\].*]

# A second White stone shows that the position is being edited.
play w c7
94 printsgf
#? [!.*HA\[.*]
undo
play b d7
96 printsgf
#? [.*HA\[3\].*]

# A komi that the user set stays.
komi 4
clear_board
set_free_handicap a1 b2
100 get_komi
#? [4\.0]

# What White gets for the handicap depends on the rules.
kgs-rules chinese
boardsize 7
komi 0.5
set_free_handicap d3 d5
gogui-play_sequence w e1 b d1 w e2 b d2 w e3 b d4 w e4 b d6 w e5 b d7
gogui-play_sequence w e6 b pass w e7
110 final_score
#? [B\+4\.5]
kgs-rules aga
120 final_score
#? [B\+5\.5]
kata-set-rules tromp-taylor
130 final_score
#? [B\+6\.5]

# Stones sent as moves, as some servers send them, are compensated too.
kgs-rules chinese
clear_board
gogui-play_sequence b d3 b d5 w e1 b d1 w e2 b d2 w e3 b d4 w e4 b d6 w e5 b d7 w e6 b pass w e7
140 final_score
#? [B\+4\.5]

# An edited position is not, however its Black stones came.
clear_board
set_free_handicap d1 d2 d3 d4 d5 d6 d7
gogui-play_sequence w e1 w e2 w e3 w e4 w e5 w e6 w e7
150 final_score
#? [B\+6\.5]
clear_board
gogui-play_sequence b d1 b d2 b d3 b d4 b d5 b d6 b d7 w e1 w e2 w e3 w e4 w e5 w e6 w e7
160 final_score
#? [B\+6\.5]
