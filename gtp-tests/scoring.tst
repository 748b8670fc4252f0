# The worked example of the README.
loadsgf games/example.sgf
10 final_status_list dead
#? [B5\nH5]
20 final_score
#? [W\+16\.5]
30 hoshi-score
#? [.*Territory +26 +36 +26 +36\n.*Total +27 +43\.5 +36 +51\.5\nResult +W\+16\.5 +W\+15\.5.*]
kgs-rules chinese
40 final_score
#? [W\+15\.5]

# Marks last until the position changes.
hoshi-toggle_dead b5
50 final_status_list dead
#? [H5]
60 final_score
#? [W\+42\.5]
70 hoshi-show_status b5
#? [.*MARK B5 H5\nTEXT W\+15\.5]
hoshi-toggle_dead h5
play b pass
80 final_status_list dead
#? [B5\nH5]

# Dead stones stay dead after two passes, except under Tromp-Taylor rules.
boardsize 7
komi 0.5
gogui-play_sequence w e1 w e2 w e3 w e4 w e5 w e6 w e7 w a1
gogui-play_sequence b d1 b d2 b d3 b d4 b d5 b d6 b d7
gogui-play_sequence w pass b pass
90 final_status_list dead
#? [A1]
100 final_score
#? [B\+6\.5]
komi 7
110 final_score
#? [0]
komi 0.5
kata-set-rules tromp-taylor
120 final_score
#? [W\+15\.5]

# A seki is not a kill.
kgs-rules chinese
clear_board
gogui-play_sequence w b1 w c1 w d1
gogui-play_sequence b a2 b b2 b c2 b d2 b e2 b f2 b f1
gogui-play_sequence w a3 w b3 w c3 w d3 w e3 w f3 w g3 w g2 w g1 w d4 w d5 w d6 w d7
130 final_status_list dead
#? []
140 final_status_list seki
#? [A2 B2 C2 D2 E2 F2 F1\nB1 C1 D1]
150 final_status_list alive
#? [D7 D6 D5 D4 A3 B3 C3 D3 E3 F3 G3 G2 G1]
160 final_score
#? [W\+33\.5]

# In mid-game the count is an estimate, and weak groups side by side are no seki.
boardsize 19
komi 6.5
200 final_score
#? [W\+6\.5]
play b q16
210 final_score
#? [[BW]\+[0-2]\.5]
gogui-play_sequence w r14 b d4 b d16 b q4 b k10 b k4 b k16 b d10 b q14
220 final_score
#? [B\+([4-9]|1\d|2\d)\d\.5]
230 final_status_list seki
#? []

# The estimate names the winner that the search does, in steps that the komi allows, and says what it is.
boardsize 9
komi 7.25
set_position b c3 b c7 b g7 b g3 w e1
240 final_score
#? [B\+[3-7]\d\.75]
250 hoshi-score
#? [.*In force: chinese, B\+[3-7]\d\.75\n.*estimate.*]

# Under Japanese rules a stone in the eye of a seki is no prisoner. By area it is dead.
boardsize 7
set_position b b1 b a2 b b2 b c2 b f1 w d1 w d2 w e2 w f2 w g2 w g1 w a3 w b3 w c3 w c4 w c5 w c6 w c7 b d3 b e3 b f3 b g3 b d4 b d5 b d6 b d7
260 final_status_list dead
#? [F1]
kgs-rules japanese
270 final_status_list dead
#? []

# A group that lives or dies by one move is pointed out.
set_position b d7 b a6 b b6 b c6 b d6 w e7 w f7 w g6 w e6 w a5 w b5 w c5 w d5 w e5 w f5 w g5 b a4 b b4 b c4 b d4 b e4 b f4 b g4
280 hoshi-score
#? [.*\nUnsure about: D7 A6 B6 C6 D6]
