loadsgf games/example.sgf 3
10 list_stones b
#? [D1]
20 list_stones w
#? [E1]
undo
30 list_stones w
#? []
40 printsgf
#? [\(.GM\[1\]FF\[4\]CA\[UTF-8\].*SZ\[9\]KM\[6\.5\]RU\[Japanese\]\n.B\[di\]\)]

# The reply has no empty line in it, so the next one is in step.
50 name
#? [Hoshi]
