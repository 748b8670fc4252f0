rectangular_boardsize 13 7
10 query_boardsize
#? [13:7]
20 fixed_handicap 4
#? [D3 K5 D5 K3]
30 printsgf
#? [.*SZ\[13:7\].*]
40 is_legal w n7
#? [1]
50 genmove w
#? [[B-M][2-6]]
boardsize 9:19
60 fixed_handicap 5
#? [C4 G16 C16 G4 E10]
boardsize 2 3
play b a2
play b b3
70 all_legal w
#? [B2 A1 B1]

# Walls, with a dead stone behind Black's.
boardsize 9:4
komi 0.5
set_position b e1 b e2 b e3 b e4 w f1 w f2 w f3 w f4 w a1
play b pass
play w pass
80 final_status_list dead
#? [A1]
90 final_score
#? [B\+4\.5]
