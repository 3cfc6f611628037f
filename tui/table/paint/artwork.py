"""What fills a large card: the index, pips, the ace's emblem and the court figures."""

from core.cards import ACE, JACK, KING, QUEEN

# Pips as (column, height): columns -1, 0 and 1, and heights in twelfths from the top pip to the bottom one.
_CORNERS = ((-1, 0), (1, 0), (-1, 12), (1, 12))
_SIX = (*_CORNERS, (-1, 6), (1, 6))
_EIGHT = (*_CORNERS, (-1, 4), (1, 4), (-1, 8), (1, 8))
PIPS = {
    1: ((0, 6),),
    2: ((0, 0), (0, 12)),
    3: ((0, 0), (0, 6), (0, 12)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 6)),
    6: _SIX,
    7: (*_SIX, (0, 3)),
    8: (*_SIX, (0, 3), (0, 9)),
    9: (*_EIGHT, (0, 6)),
    10: (*_EIGHT, (0, 2), (0, 10)),
}

# Pictures in pixels, two to a cell: i is the suit's ink, g gold, s skin, m mouth, r robe, k black and w white hair.
EMBLEMS = (
    "....i.... ...iii... ..iiiii.. .iiiiiii. iiiiiiiii iiiiiiiii iiiiiiiii .ii.i.ii. ....i.... ...iii...",
    "......... .ii...ii. iiii.iiii iiiiiiiii iiiiiiiii iiiiiiiii .iiiiiii. ..iiiii.. ...iii... ....i....",
    "...iii... ..iiiii.. ..iiiii.. ...iii... .ii.i.ii. iiiiiiiii iiiiiiiii .ii.i.ii. ....i.... ...iii...",
    "......... ....i.... ...iii... ..iiiii.. .iiiiiii. iiiiiiiii .iiiiiii. ..iiiii.. ...iii... ....i....",
)
LARGE_PIPS = (
    "..i.. .iii. iiiii iiiii ..i..",
    ".i.i. iiiii iiiii .iii. ..i..",
    ".iii. .iii. ii.ii iiiii ..i..",
    "..i.. .iii. iiiii .iii. ..i..",
)
# From the ace up.
LARGE_RANKS = (
    ".ii. i..i iiii i..i i..i",
    "iii. ...i .ii. i... iiii",
    "iii. ...i .ii. ...i iii.",
    "i..i i..i iiii ...i ...i",
    "iiii i... iii. ...i iii.",
    ".ii. i... iii. i..i .ii.",
    "iiii ...i ..i. .i.. .i..",
    ".ii. i..i .ii. i..i .ii.",
    ".ii. i..i .iii ...i .ii.",
    "i.iii i.i.i i.i.i i.i.i i.iii",
    "..ii ...i ...i i..i .ii.",
    ".ii.. i..i. i..i. i.ii. .ii.i",
    "i..i i.i. ii.. i.i. i..i",
)
PORTRAITS = {
    JACK: """
        ........gg. ...iiiig... ..iiiiiii.. ...gsssg... ..gskskg... ..gsssss... ...ssms....
        ...wwswww.. .iiirwriii. iiigrrrgiii iiigrgrgiii ririgrgirir ririgggirir ririgrgirir
    """,
    QUEEN: """
        .....g..... ...g.i.g... ...ggggg... ..kkssskk.. ..ksksksk.. ..ksssssk.. ..kksmskk..
        .kkkssskkk. .iigsssgii. iiiigggiiii iriiigiiiri iriirrriiri irgirgrigri irgirrrigri
    """,
    KING: """
        ..g..g..g.. ..gg.g.gg.. ..ggigigg.. ..wsssssw.. ..wsksksw.. ..wsssssw.. ..wwwmwww..
        .iiwwwwwii. iiigwwwgiii riiigwgiiir rriiigiiirr rrgiigiigrr rrgirgrigrr rrgiigiigrr
    """,
}

# The same figures for a table without colour or block characters. The suit goes where the asterisk is.
SKETCHES = {
    JACK: (" __/ ", "/___\\", "(o o)", " \\-/ ", "/ * \\"),
    QUEEN: (" .o. ", "\\^^^/", "(o o)", "))v((", "/ * \\"),
    KING: ("|\\^/|", "|___|", "(o o)", "\\VVV/", "/ * \\"),
}
# The pixels under the index of the largest card.
_TALL = 24


def pixels_for(rank: int, suit: int, width: int, height: int) -> list[str] | None:
    """The picture for a face with this many pixels inside its frame, or None where characters make better pips."""
    if rank in PORTRAITS:
        return _portrait(PORTRAITS[rank].split(), height)
    if rank == ACE:
        return EMBLEMS[suit].split() if width >= 9 else None
    return _large_pips(rank, LARGE_PIPS[suit].split()) if has_large_pips(rank, width, height) else None


def has_large_pips(rank: int, width: int, height: int) -> bool:
    return ACE < rank < JACK and width >= 17 and height >= _TALL


def _portrait(bust: list[str], height: int) -> list[str]:
    if height < _TALL:
        return (bust + bust[-2:])[:height]
    # With room for it the figure is framed and double-ended, like a real one.
    half = ["g" * 15, "g" + "." * 13 + "g", *(f"g{row[0]}{row}{row[-1]}g" for row in bust[: height // 2 - 2])]
    return half + [row[::-1] for row in reversed(half[:-1])]


def _large_pips(rank: int, pip: list[str]) -> list[str]:
    grid = [["."] * 17 for _ in range(_TALL - 1)]
    for column, twelfths in PIPS[rank]:
        left, top = 6 + 6 * column, twelfths * 3 // 2
        for y, row in enumerate(pip, top):
            grid[y][left : left + len(row)] = row
    return ["".join(row) for row in grid]
