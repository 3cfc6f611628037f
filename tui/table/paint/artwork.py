"""What fills a large card: the index, pips, the ace's emblem and the court figures."""

from core.cards import ACE, JACK, KING, QUEEN, Card, rank_of, suit_of
from core.rules import UNSEEN
from tui.table.layout import Part
from tui.table.layout.geometry import LARGE_INDEX, SMALLEST_LARGE
from tui.table.paint.look import Look
from tui.table.paint.sheet import Picture, Sheet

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
_FEWEST_PIP_ROWS = 5


def _pixels_for(rank: int, suit: int, width: int, height: int) -> list[str] | None:
    """The picture for a face with this many pixels inside its frame, or None where characters make better pips."""
    if rank in PORTRAITS:
        return _portrait(PORTRAITS[rank].split(), height)
    if rank == ACE:
        return EMBLEMS[suit].split() if width >= 9 else None
    return _large_pips(rank, LARGE_PIPS[suit].split()) if _has_large_pips(rank, width, height) else None


def _has_large_pips(rank: int, width: int, height: int) -> bool:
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


def fits_large_index(look: Look, picture: Picture) -> bool:
    if picture.part in (Part.LEFT, Part.RIGHT):
        return look.solid and picture.width >= LARGE_INDEX.width and picture.height >= SMALLEST_LARGE.height
    return look.solid and picture.width >= SMALLEST_LARGE.width and picture.height >= LARGE_INDEX.height


def draw_large_index(sheet: Sheet, card: Card, paper: str, is_decorated: bool) -> None:
    """The suit goes beside the rank, or under it in a strip. Among pips of its own size it would pass for one more."""
    look, (width, height, part) = sheet.look, sheet.picture[:3]
    rank, paints = LARGE_RANKS[rank_of(card) - 1].split(), _paints(look, card, paper)
    sheet.paste(1, 1, rank, paints)
    if is_decorated and _has_large_pips(rank_of(card), width - 2, 2 * (height - LARGE_INDEX.height - 1)):
        return
    x, y = (1, 2 * LARGE_INDEX.height + 1) if part in (Part.LEFT, Part.RIGHT) else (len(rank[0]) + 2, 1)
    if look.lettered:
        sheet.write(x, y // 2 + 1, look.suit(card), look.style(look.ink(card), paper, bold=True))
    else:
        sheet.paste(x, y, LARGE_PIPS[suit_of(card)].split(), paints)


def decorate(sheet: Sheet, card: Card, paper: str, top: int) -> None:
    """Fill the rows from `top` to the last but one."""
    look, (width, height) = sheet.look, sheet.picture[:2]
    rank, suit, rows = rank_of(card), look.suit(card), height - top - 1
    ink, middle = look.style(look.ink(card), paper), top + rows // 2
    if rows < _FEWEST_PIP_ROWS or width < 9 or card == UNSEEN:
        sheet.centre(middle, suit, ink)
    elif look.solid and (pixels := _pixels_for(rank, suit_of(card), width - 2, 2 * rows)):
        # A picture that fills its rows keeps a pixel clear of a large index.
        y = 2 * top + max(rows - len(pixels) // 2, top > 1)
        if rank in SKETCHES:
            pixels = pixels[: 2 * (height - 1) - y]
        sheet.paste((width - len(pixels[0])) // 2, y, pixels, _paints(look, card, paper))
    elif rank in SKETCHES:
        for y, line in enumerate(SKETCHES[rank], middle - len(SKETCHES[rank]) // 2):
            sheet.centre(y, line.replace("*", suit), ink)
    else:
        # The pips of the largest cards keep a margin, and all stay symmetric about the middle row.
        reach = max(rows // 2 - 1, min((rows - 1) // 2, 3))
        for column, twelfths in PIPS[rank]:
            rise = int(abs(twelfths - 6) * reach / 6 + 0.5) if reach > 2 else min(abs(twelfths - 6) // 5 + 1, 2)
            y = middle + rise * ((twelfths > 6) - (twelfths < 6))
            sheet.write(width // 2 + column * ((width - 1) // 4), y, suit, ink)


def _paints(look: Look, card: Card, paper: str) -> dict[str, str]:
    colours = look.palette
    paints = {".": paper, "i": look.ink(card), "g": colours.gold, "s": colours.skin, "r": colours.robe}
    return paints | {"k": colours.black, "w": colours.edge, "m": colours.red}
