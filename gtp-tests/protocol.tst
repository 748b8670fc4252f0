# What a controller asks first, and the defaults.
10 protocol_version
#? [2]
20 name
#? [Hoshi]
30 version
#? [\d+\.\d+\.\d+]
40 known_command genmove
#? [true]
50 known_command analyze
#? [false]
# Listing kgs-chat crashes kgsGtp.
60 list_commands
#? [!.*kgs-chat.*]
70 help komi
#? [komi POINTS +Set komi\.]
80 cputime
#? [\d+\.\d+]

81 gomill-cpu_time
#? [\d+\.\d+]
90 query_boardsize
#? [19]
100 get_komi
#? [6\.5]
110 gogui-interrupt
#? []
120 gogui-analyze_commands
#? [dboard/Territory map/hoshi-territory\n.*param/Settings/hoshi-settings]
130 kata-list_time_settings
#? [none absolute byoyomi canadian fischer fischer-capped]

# Komi outlives the game, and may be any number.
komi -3.25
boardsize 9
clear_board
140 get_komi
#? [-3\.25]

play BLACK c3
play w G7
150 showboard
#? [A B C D E F G H J\n.* 7 \. \. \+ \. \. \.\(O\)\. \. 7\n.*Captures: Black \(X\) 0, White \(O\) 0.*]
160 kata-raw-nn 0
#? [symmetry 0\nwhiteWin 0\.\d+\n.*NAN.*policyPass.*whiteOwnership.*]
170 hoshi-territory
#? [(\s*-?\d\.\d\d){81}]

# Even with no time left, there is a move under every system.
kgs-time_settings byoyomi 0 30 5
time_left b 0.1 1
180 genmove b
#? [[A-J]\d]
kata-time_settings fischer-capped 0.1 0.1 1 -1
190 hoshi-best_moves
#? [.*TEXT White [A-J]\d: win rate.*]
time_settings 0 0 0
200 hoshi-main_line
#? [[A-J]\d.*]
kgs-game_over
210 list_stones w
#? [G7]

220 hoshi-level
#? [strong]
230 hoshi-skill
#? [10]
hoshi-level easy
240 hoshi-skill
#? [4]
hoshi-skill 2
hoshi-settings rules aga
hoshi-settings threads 3
250 hoshi-settings
#? [.* level easy\n.* skill 2\n.* rules aga\n.* threads 3]
