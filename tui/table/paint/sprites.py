"""Pictures of single cards, at any size and with any part showing."""

from functools import lru_cache
from typing import NamedTuple

from rich.style import Style

from core.cards import Card, rank_of, suit_of
from core.rules import UNSEEN
from tui.table.layout import Part
from tui.table.paint.artwork import PIPS, SKETCHES, pixels_for
from tui.table.paint.look import Highlight, Look, Shade, Sprite

# A frame is its top, middle and bottom rows, each as a left end, a filling and a right end.
_THIN = ("╭─╮", "│ │", "╰─╯")
_DOTTED = ("╭·╮", "┆ ┆", "╰·╯")
_SOLID = ("▔▔▔", "▏ ▕", "▏ ▕")
_MARGIN = ("▛▀▜", "▌ ▐", "▙▄▟")
_CORNERS = ("╭ ╮", "   ", "╰ ╯")
_HEAVY = ("┏━┓", "┃ ┃", "┗━┛")
_DOUBLE = ("╔═╗", "║ ║", "╚═╝")
_PIP_ROWS = 5


class Picture(NamedTuple):
    width: int
    height: int
    part: Part = Part.WHOLE
    highlight: Highlight = Highlight.NONE
    # The cursor can rest on a card that has another mark.
    cursor: bool = False
    shade: Shade = Shade.BRIGHT
    # It lies where it has to end. That makes it darker too, but it keeps its pips.
    is_in_place: bool = False

    @property
    def signs(self) -> str:
        return self.highlight.value + Highlight.CURSOR.value * self.cursor

    @property
    def strongest(self) -> Highlight:
        return Highlight.CURSOR if self.cursor and self.highlight is not Highlight.HELD else self.highlight


class _Sheet:
    """A framed picture being drawn. Of a partly covered card, only the edges that show are framed."""

    def __init__(self, look: Look, picture: Picture, frame: tuple[str, str, str], style: Style) -> None:
        self.look, self.picture = look, picture
        width, height, part = picture[:3]
        self.cells = []
        for y in range(height):
            left, filling, right = tuple(look.spell(frame[0 if y == 0 else 2 if y == height - 1 else 1]))
            row = [filling] * width
            if part is not Part.LEFT:
                row[-1] = right
            if part is not Part.RIGHT:
                row[0] = left
            self.cells.append([(character, style) for character in row])

    def write(self, x: int, y: int, text: str, style: Style) -> None:
        for column, character in enumerate(self.look.spell(text), x):
            if 0 <= column < self.picture.width and 0 <= y < self.picture.height:
                self.cells[y][column] = (character, style)

    def centre(self, y: int, text: str, style: Style) -> None:
        self.write((self.picture.width - len(text) + 1) // 2, y, text, style)

    def sign(self, style: Style, taken: int = 0) -> None:
        """Put the marks' signs in the top right corner, clear of the first `taken` cells; or lower down a strip."""
        width, height, part = self.picture[:3]
        signs = self.picture.signs
        if part in (Part.LEFT, Part.RIGHT):
            self.write(width // 2, min(2, height), signs[-1:], style)
        elif width > taken:
            signs = signs[taken - width :]
            self.write(max(width - len(signs) - 1, taken), 0, signs, style)

    def sprite(self) -> Sprite:
        return tuple(map(tuple, self.cells))


def _drawn_frame(picture: Picture) -> tuple[str, str, str]:
    if picture.strongest is Highlight.NONE:
        return _DOTTED if picture.shade is Shade.BURIED else _THIN
    return _DOUBLE if picture.highlight is Highlight.HELD else _HEAVY


@lru_cache(maxsize=512)
def vacancy(look: Look, picture: Picture, notes: tuple[str, ...]) -> Sprite:
    """The outline of an empty pile."""
    colours = look.palette
    ink = colours.outline if picture.strongest is Highlight.NONE else look.tint(picture.strongest)
    style = look.style(ink if _is_dark(colours.felt) or not picture.signs else colours.key, colours.felt)
    # Without colour, a whole outline would pass for a card.
    sheet = _Sheet(look, picture, _drawn_frame(picture) if look.colour or picture.signs else _CORNERS, style)
    _annotate(sheet, notes, look.style(colours.caption, colours.felt))
    sheet.sign(style)
    return sheet.sprite()


def _is_dark(colour: str) -> bool:
    return not colour.startswith("#") or sum(bytes.fromhex(colour[1:])) < 384


@lru_cache(maxsize=512)
def back(look: Look, picture: Picture, notes: tuple[str, ...] = ()) -> Sprite:
    colours = look.palette
    paper = colours.deep_back if picture.shade is Shade.DEEP else colours.back
    ink = colours.pattern if picture.strongest is Highlight.NONE else look.tint(picture.strongest)
    # Among other backs, only a margin at its very edge tells where one ends.
    has_margin = look.solid and picture.shade is not Shade.BRIGHT
    top, middle, bottom = _MARGIN if has_margin else _drawn_frame(picture)
    if picture.height == 1 and not look.solid:
        top = top[0] + "░" + top[2]
    filling = "·" if picture.shade is Shade.DEEP and not look.solid else "░"
    sheet = _Sheet(look, picture, (top, middle[0] + filling + middle[2], bottom), look.style(ink, paper))
    bright = look.style(colours.face, paper, bold=True)
    _annotate(sheet, tuple(note.center(picture.width - 2) for note in notes), bright)
    sheet.sign(bright)
    return sheet.sprite()


def _annotate(sheet: _Sheet, notes: tuple[str, ...], style: Style) -> None:
    for y, note in enumerate(notes, (sheet.picture.height - len(notes) + 1) // 2 - (sheet.picture.height % 2 == 0)):
        sheet.centre(max(y, 0), note, style)


@lru_cache(maxsize=4096)
def face(look: Look, picture: Picture, card: Card, folded: int = 1, run_end: Card | None = None) -> Sprite:
    """A card face up, or the fold of `folded` cards that starts with it."""
    colours, (width, height, part) = look.palette, picture[:3]
    marked, shade = picture.strongest is not Highlight.NONE, Shade.DEEP if picture.is_in_place else picture.shade
    paper = look.tint(picture.strongest) if marked else look.paper(shade)
    sheet = _Sheet(look, picture, _SOLID if look.solid else _drawn_frame(picture), look.style(colours.edge, paper))
    plain = look.style(colours.black, paper, bold=True)
    bold = marked or shade is not Shade.BURIED
    # Underlining shows a mark where no sign has room.
    corner = look.style(look.ink(card), paper, bold, underline=marked, reverse=look.reverses_corners(card))
    rank, suit = look.rank(card), look.suit(card)
    is_heap = folded > 1 and run_end is None

    if part in (Part.LEFT, Part.RIGHT):
        # A ten that filled its strip would run into the rank beside it.
        lines = ["+", str(folded)] if is_heap else ["T" if rank == "10" and width <= 2 else rank, suit]
        if run_end is not None:
            lines.insert(2 if height > 2 else 1, "…")
        # So would any rank in a strip of one cell, so every other one is written lower down.
        is_lowered = width == 1 and height > 5 and shade is Shade.DEEP
        for y, text in enumerate(lines, 3 * is_lowered):
            inset = min(1, width - len(text))
            sheet.write(
                inset if part is Part.LEFT else width - inset - len(text), y, text, plain if is_heap else corner
            )
        sheet.sign(plain)
        return sheet.sprite()

    index = f"+{folded}" if is_heap else _index(look, card, run_end, width)
    inset = int(len(index) + 2 <= width)
    sheet.write(inset, 0, index, plain if is_heap else corner)
    sheet.sign(plain, inset + len(index))
    if part is Part.WHOLE and height > 2 and picture.shade is Shade.BRIGHT:
        _decorate(sheet, card, paper)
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


def _decorate(sheet: _Sheet, card: Card, paper: str) -> None:
    look, (width, height) = sheet.look, sheet.picture[:2]
    rank, suit, rows = rank_of(card), look.suit(card), height - 2
    ink = look.style(look.ink(card), paper)
    if rows < _PIP_ROWS or width < 9 or card == UNSEEN:
        sheet.centre(height // 2, suit, ink)
    elif look.solid and (pixels := pixels_for(rank, suit_of(card), width - 2, 2 * rows)):
        _paste(sheet, pixels, card, paper)
    elif rank in SKETCHES:
        for y, line in enumerate(SKETCHES[rank], (height - len(SKETCHES[rank])) // 2):
            sheet.centre(y, line.replace("*", suit), ink)
    else:
        # The pips of the largest cards keep a margin, and all stay symmetric about the middle row.
        reach = max(rows // 2 - 1, min(rows // 2, 3))
        for column, twelfths in PIPS[rank]:
            rise = int(abs(twelfths - 6) * reach / 6 + 0.5) if reach > 2 else min(abs(twelfths - 6) // 5 + 1, 2)
            y = height // 2 + rise * ((twelfths > 6) - (twelfths < 6))
            sheet.write(width // 2 + column * ((width - 1) // 4), y, suit, ink)


def _paste(sheet: _Sheet, pixels: list[str], card: Card, paper: str) -> None:
    """Centre a picture of pixels on the card, trimming its sides to stay inside the frame."""
    look, (width, height) = sheet.look, sheet.picture[:2]
    colours = look.palette
    paints = {".": paper, "i": look.ink(card), "g": colours.gold, "s": colours.skin, "r": colours.robe}
    paints |= {"k": colours.black, "w": colours.edge, "m": colours.red}
    blank = "." * len(pixels[0])
    margin = height - len(pixels) // 2
    rows = [blank] * margin + pixels + [blank] * margin
    for y, (uppers, lowers) in enumerate(zip(rows[::2], rows[1::2], strict=True)):
        for x, (upper, lower) in enumerate(zip(uppers, lowers, strict=True), (width - len(blank)) // 2):
            if 0 < x < width - 1 and upper + lower != "..":
                sheet.write(x, y, " " if upper == lower else "▄", look.style(paints[lower], paints[upper]))


@lru_cache(maxsize=512)
def words(*pieces: tuple[str, Style]) -> Sprite:
    return (tuple((character, style) for text, style in pieces for character in text),)
