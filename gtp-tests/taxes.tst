# Black has two groups and 45 points, and White one group and 36.
boardsize 9
komi 0
set_position b b1 b b2 b b3 b b4 b b5 b b6 b b7 b b8 b b9 b g1 b g2 b g3 b g4 b g5 b g6 b g7 b g8 b g9 w c1 w c2 w c3 w c4 w c5 w c6 w c7 w c8 w c9 w f1 w f2 w f3 w f4 w f5 w f6 w f7 w f8 w f9
kata-set-rules stone-scoring
play b pass
play w pass
10 final_score
#? [B\+7\.0]
kata-set-rule tax NONE
20 final_score
#? [B\+9\.0]
kata-set-rule hasButton true
30 final_score
#? [B\+9\.5]
40 kata-get-rules
#? [.*"hasButton":true.*"tax":"NONE".*]
kata-set-rules {"scoring":"TERRITORY","tax":"NONE"}
50 kata-get-rules
#? [.*"hasButton":false.*"scoring":"TERRITORY".*"tax":"NONE".*]
