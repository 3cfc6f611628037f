"""Pictures of single cards, at any size and with any part showing."""

from functools import lru_cache
from itertools import product

from rich.style import Style

from core.cards import SUIT_NAMES, UNSEEN, Card, suit_of
from tui.table.layout import Part
from tui.table.layout.geometry import SMALLEST_LARGE
from tui.table.paint.artwork import decorate
from tui.table.paint.look import Highlight, Look, Shade, Sprite
from tui.table.paint.sheet import Picture, Sheet

# A frame is its top, middle and bottom rows, each as a left end, a filling and a right end.
_THIN = ("╭─╮", "│ │", "╰─╯")
_DOTTED = ("╭·╮", "┆ ┆", "╰·╯")
_SOLID = ("▔▔▔", "▏ ▕", "▏ ▕")
_CORNERS = ("╭ ╮", "   ", "╰ ╯")
_HEAVY = ("┏━┓", "┃ ┃", "┗━┛")
_DOUBLE = ("╔═╗", "║ ║", "╚═╝")


def _drawn_frame(picture: Picture) -> tuple[str, str, str]:
    if picture.strongest is Highlight.NONE:
        return _DOTTED if picture.shade is Shade.BURIED else _THIN
    return _DOUBLE if picture.highlight is Highlight.HELD else _HEAVY


@lru_cache(maxsize=512)
def empty_pile(look: Look, picture: Picture, notes: tuple[str, ...]) -> Sprite:
    """The outline of an empty pile."""
    colours = look.palette
    ink = look.tint(picture.strongest, colours.outline)
    is_pale_felt = colours.felt.startswith("#") and sum(bytes.fromhex(colours.felt[1:])) >= 384
    style = look.style(colours.key if is_pale_felt and picture.signs else ink, colours.felt)
    # Without colour, a whole outline would pass for a card.
    sheet = Sheet(look, picture, _drawn_frame(picture) if look.colour or picture.signs else _CORNERS, style)
    _annotate(sheet, notes, look.caption_style)
    sheet.sign(style)
    return sheet.sprite()


@lru_cache(maxsize=512)
def back(look: Look, picture: Picture, notes: tuple[str, ...] = ()) -> Sprite:
    colours = look.palette
    paper = colours.deep_back if picture.shade is Shade.DEEP else colours.back
    ink = look.tint(picture.strongest, colours.pattern)
    top, middle, bottom = _drawn_frame(picture)
    if picture.height == 1 and not look.solid:
        top = top[0] + "░" + top[2]
    filling = "·" if picture.shade is Shade.DEEP and not look.solid else "░"
    sheet = Sheet(look, picture, (top, middle[0] + filling + middle[2], bottom), look.style(ink, paper))
    # Among other backs, only a margin at its very edge tells where one ends.
    if look.solid and picture.shade is not Shade.BRIGHT:
        _draw_margin(sheet, ink, paper)
    bright = look.style(colours.face, paper, bold=True)
    _annotate(sheet, tuple(note.center(picture.width - 2) for note in notes), bright)
    sheet.sign(bright)
    return sheet.sprite()


def _draw_margin(sheet: Sheet, ink: str, paper: str) -> None:
    """In blanks and lower halves, because in some fonts the other blocks do not fill their cells."""
    look, (width, height) = sheet.look, sheet.picture[:2]
    sheet.write(0, 0, "▄" * width, look.style(paper, ink))
    sheet.write(0, height - 1, "▄" * width, look.style(ink, paper))
    for x, y in product((0, width - 1), range(height)):
        sheet.write(x, y, " ", look.style(paper, ink))


def _annotate(sheet: Sheet, notes: tuple[str, ...], style: Style) -> None:
    for y, note in enumerate(notes, (sheet.picture.height - len(notes) + 1) // 2 - (sheet.picture.height % 2 == 0)):
        sheet.centre(max(y, 0), note, style)


@lru_cache(maxsize=4096)
def face(look: Look, picture: Picture, card: Card, folded: int = 1, run_end: Card | None = None) -> Sprite:
    """A card face up, or the fold of `folded` cards that starts with it."""
    colours, (width, height, part) = look.palette, picture[:3]
    marked, shade = picture.strongest is not Highlight.NONE, Shade.DEEP if picture.is_in_place else picture.shade
    paper = look.tint(picture.strongest, look.paper(shade))
    sheet = Sheet(look, picture, _SOLID if look.solid else _drawn_frame(picture), look.style(colours.edge, paper))
    plain = look.style(colours.black, paper, bold=True)
    bold = marked or shade is not Shade.BURIED
    # Underlining shows a mark where no sign has room.
    corner = look.style(look.ink(card), paper, bold, underline=marked, reverse=look.reverses_corners(card))
    rank, suit = look.rank(card), look.suit(card)
    is_heap = folded > 1 and run_end is None
    index_style = plain if is_heap else corner
    is_decorated = part is Part.WHOLE and height > 2 and picture.shade is Shade.BRIGHT

    if part in (Part.LEFT, Part.RIGHT):
        # A ten that filled its strip would run into the rank beside it.
        lines = ["+", str(folded)] if is_heap else ["T" if rank == "10" and width <= 2 else rank, suit]
        if run_end is not None:
            lines.insert(2 if height > 2 else 1, "…")
        # So would any rank in a strip of one cell, so every other one is written lower down.
        is_lowered = width == 1 and height > 5 and shade is Shade.DEEP
        for y, text in enumerate(lines, 3 * is_lowered):
            inset = min(1, width - len(text))
            sheet.write(inset if part is Part.LEFT else width - inset - len(text), y, text, index_style)
        sheet.sign(plain)
        return sheet.sprite()

    index = f"+{folded}" if is_heap else _index(look, card, run_end, width)
    inset = int(len(index) + 2 <= width)
    sheet.write(inset, 0, index, index_style)
    if width >= SMALLEST_LARGE.width and folded == 1 and card != UNSEEN:
        # Large cards come with small type, in which the signs of clubs and spades are much alike.
        sheet.write(inset + len(index), 0, f" {SUIT_NAMES[suit_of(card)]}", look.style(look.ink(card), paper))
    sheet.sign(plain, inset + len(index))
    if is_decorated:
        decorate(sheet, card, paper)
        if height > 3:
            sheet.write(width - inset - len(index), height - 1, index, corner)
    return sheet.sprite()


def _index(look: Look, card: Card, run_end: Card | None, width: int) -> str:
    """The longest spelling of the card, or of the run, that fits."""
    spellings = [look.name(card)]
    if run_end is not None:
        spellings = [f"{first}…{look.name(run_end)}" for first in (look.name(card), look.name(card)[:-1])]
    spellings.append(spellings[-1].replace("10", "T"))
    return next((text for text in spellings if len(text) <= width), spellings[-1])


@lru_cache(maxsize=512)
def words(*pieces: tuple[str, Style]) -> Sprite:
    return (tuple((character, style) for text, style in pieces for character in text),)
