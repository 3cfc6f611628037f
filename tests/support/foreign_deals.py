"""Deals as other programs write them."""

# fc-solve -p -t -sam, some way into Microsoft deal 1.
FC_SOLVE = """\
Foundations: H-0 C-A D-A S-0
Freecells:  8C  3D  4H  JS
: JD KD 2S 4C 3S 6D 6S
: 2D KC KS 5C TD 8S 9C 8H
: 9H 9S 9D TS 4S 8D 2H
: JC 5S QD QH TH QS 6H
: 2C
: 7H QC AS
: 7C KH AH 4D JH TC
: 5H 3H 3C 7S 7D 6C 5D
"""

# PySolFC deal 24.
PYSOL_KLONDIKE = """\
Talon: TC TS AD 4D QS 3H 3S JH TD KC 8H 8S 4S 4H KS 6D 8D 7C JD 9D 2H QD 3D AS
5C
<7H> 9H
<2D> <9S> AC
<5D> <QH> <5S> 8C
<QC> <2C> <JS> <3C> 7D
<5H> <7S> <KD> <9C> <JC> 6S
<4C> <AH> <2S> <6C> <6H> <TH> KH
"""
PYSOL_GOLF = """\
Talon: TD KC 8H 8S 4S 4H KS 6D 8D 7C JD 9D 2H QD 3D AS
Foundations: JH
4C 7S 5S KH TC
5H 2C 6C 6S TS
QC QH 9C 7D AD
5D 9S 3C 8C 4D
2D 2S 6H AC QS
7H KD JC 9H 3H
AH JS TH 5C 3S
"""

# The same Klondike deal in lonelybot's layout.
LONELYBOT = """\
{"tableau piles": [
["5C"],
["7h","9H"],
["2d","9s","AC"],
["5d","Qh","5s","8C"],
["Qc","2c","Js","3c","7D"],
["5h","7s","Kd","9c","Jc","6S"],
["4c","Ah","2s","6c","6h","10h","KH"]
],"stock": ["AS","3D","QD","2H","9D","JD","7C","8D","6D","KS","4H","4S","8S","8H","KC","10D","JH","3S","3H","QS","4D",
"AD","10S","10C"],"waste": [],
"foundation": [[],[],[],[]]}
"""

# solvitaire --type canfield --random 1 --deal-only, without its spaces.
SOLVITAIRE_CANFIELD = """\
{"tableau piles":[["KH"],["JH"],["9H"],["AH"]],
"reserve":[["JS","10D","AS","KD","8C","5H","8S","JC","7S","7H","8D","6D","2C"]],
"foundations":["","","",["JD"]],
"stock":["6H","KS","10C","QH","AC","2S","4H","QC","QS","3S","AD","5C","2D","4D","KC","7C","4S","9C","5S","7D","10H",
"3H","6C","10S","2H","3D","6S","9S","QD","4C","9D","5D","3C","8H"],"waste":""}
"""

# Our Klondike deal 2, as Klondike-Solver prints it.
KLONDIKE_SOLVER = """\
 0:
 1: 2C
 2: JS -TD
 3: KD -2D-JD
 4: QD -6H-9S-4S
 5: JH -8H-3S-3C-4D
 6: 6D -6S-AD-QH-9H-5S
 7: KH -7H-AH-3H-AS-7C-AC
 8: TS 5D 8D 2S 7S 9C KS JC 8S TC 3D TH 5H 9D 6C QS 7D 8C 4H 2H QC 4C KC 5C
 9:
10:
11:
12:
"""
# And as it reads it.
KLONDIKE_SOLVER_DIGITS = (
    "021102112044042054011114022094031093071132063034123014122083012033113064013062073133"
    "104052082024074091134111084101032103053092061124072081043023121041131051"
)
