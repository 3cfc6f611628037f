"""Put the artwork on a card's face."""

from core.cards import Card, rank_of, suit_of
from core.rules import UNSEEN
from tui.table.layout import Part
from tui.table.layout.geometry import LARGE_INDEX, SMALLEST_LARGE
from tui.table.paint.artwork import LARGE_PIPS, LARGE_RANKS, PIPS, SKETCHES, has_large_pips, pixels_for
from tui.table.paint.look import Look
from tui.table.paint.sheet import Picture, Sheet

_PIP_ROWS = 5


def fits_large_index(look: Look, picture: Picture) -> bool:
    if picture.part in (Part.LEFT, Part.RIGHT):
        return look.solid and picture.width >= LARGE_INDEX.width and picture.height >= SMALLEST_LARGE.height
    return look.solid and picture.width >= SMALLEST_LARGE.width and picture.height >= LARGE_INDEX.height


def draw_large_index(sheet: Sheet, card: Card, paper: str, is_decorated: bool) -> None:
    """The suit goes beside the rank, or under it in a strip. Among pips of its own size it would pass for one more."""
    look, (width, height, part) = sheet.look, sheet.picture[:3]
    rank, paints = LARGE_RANKS[rank_of(card) - 1].split(), _paints(look, card, paper)
    sheet.paste(1, 1, rank, paints)
    if is_decorated and has_large_pips(rank_of(card), width - 2, 2 * (height - LARGE_INDEX.height - 1)):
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
    if rows < _PIP_ROWS or width < 9 or card == UNSEEN:
        sheet.centre(middle, suit, ink)
    elif look.solid and (pixels := pixels_for(rank, suit_of(card), width - 2, 2 * rows)):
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
