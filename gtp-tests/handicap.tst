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

# Opening moves are a handicap only on exactly the fixed points.
clear_board
gogui-play_sequence b g7 b c3
80 printsgf
#? [.*HA\[2\].*]
play b e5
90 printsgf
#? [!.*HA\[.*]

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
gogui-play_sequence w e1 w e2 w e3 w e4 w e5 w e6 w e7
gogui-play_sequence b d1 b d2 b d4 b d6 b d7
110 final_score
#? [B\+4\.5]
kgs-rules aga
120 final_score
#? [B\+5\.5]
kata-set-rules tromp-taylor
130 final_score
#? [B\+6\.5]
