"""What fills a large card: pips, the ace's emblem and the court figures."""

from core.cards import ACE, JACK, KING, QUEEN, Card, rank_of, suit_of
from core.rules import UNSEEN
from tui.table.paint.look import Look
from tui.table.paint.sheet import Sheet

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
# From this height in pixels, a court figure is double-ended.
_TALL = 24
_FEWEST_PIP_ROWS = 5


def _pixels_for(rank: int, suit: int, width: int, height: int) -> list[str] | None:
    """The picture for a face with this many pixels inside its frame, or None where characters make better pips."""
    if rank in PORTRAITS:
        return _portrait(PORTRAITS[rank].split(), height)
    return EMBLEMS[suit].split() if rank == ACE and width >= 9 else None


def _portrait(bust: list[str], height: int) -> list[str]:
    if height < _TALL:
        return (bust + bust[-2:])[:height]
    # With room for it the figure is framed and double-ended, like a real one.
    half = ["g" * 15, "g" + "." * 13 + "g", *(f"g{row[0]}{row}{row[-1]}g" for row in bust[: height // 2 - 2])]
    return half + [row[::-1] for row in reversed(half[:-1])]


def decorate(sheet: Sheet, card: Card, paper: str) -> None:
    """Fill the rows between the two indexes."""
    look, (width, height) = sheet.look, sheet.picture[:2]
    rank, suit, rows = rank_of(card), look.suit(card), height - 2
    ink, middle = look.style(look.ink(card), paper), 1 + rows // 2
    if rows < _FEWEST_PIP_ROWS or width < 9 or card == UNSEEN:
        sheet.centre(middle, suit, ink)
    elif look.solid and (pixels := _pixels_for(rank, suit_of(card), width - 2, 2 * rows)):
        y = 2 + max(rows - len(pixels) // 2, 0)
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
