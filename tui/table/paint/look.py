"""The colours and characters that the player's settings and terminal allow."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property
from typing import TypeAlias

from rich.style import Style

from core.cards import CLUBS, DIAMONDS, RANK_LABELS, SUIT_LETTERS, Card, is_red, rank_of, suit_of
from core.rules import UNSEEN
from tui.themes import Palette

Cell: TypeAlias = tuple[str, Style]
Line: TypeAlias = tuple[Cell, ...]
Sprite: TypeAlias = tuple[Line, ...]

_IN_ASCII = str.maketrans(
    {"◀": "<", "●": "#", "▼": "v", "★": "*", "…": "~", "↻": "O", "×": "X", "░": ":", "·": ".", "┆": ":"}
    | dict.fromkeys("╭╮╰╯┏┓┗┛╔╗╚╝", "+")
    | dict.fromkeys("│┃║", "|")
    | {"─": "-", "━": "=", "═": "=", "↑": "Up", "↓": "Down"}
)
# Many terminals show these colours of their own in bold as the bright ones, which are faint on a card.
_PALER_IN_BOLD = ("black", "red", "blue", "magenta")


class Highlight(Enum):
    """Why a card stands out. Each has a sign, so that none relies on colour."""

    NONE = ""
    CURSOR = "◀"
    HELD = "●"
    TARGET = "▼"
    HINT = "★"
    COMPARED = "?"
    FOUND = "!"


class Shade(Enum):
    """Covered cards are darker than those in play."""

    BRIGHT = auto()
    LIGHT = auto()
    DEEP = auto()
    # Under the run at the end of its pile. Its edge is dotted too, so that this does not rely on colour.
    BURIED = auto()


@cache
def _style(ink: str | None, paper: str | None, bold: bool, underline: bool, reverse: bool) -> Style:
    return Style(color=ink, bgcolor=paper, bold=bold or None, underline=underline or None, reverse=reverse or None)


@dataclass(frozen=True, eq=False, repr=False)
class Look:
    """Looks are compared by identity, which makes them cheap keys for the caches of sprites."""

    palette: Palette
    colour: bool = True
    four_colour: bool = False
    suit_letters: bool = False
    ascii_only: bool = False

    @property
    def solid(self) -> bool:
        """Whether block characters in colour can stand in for drawn lines."""
        return self.colour and not self.ascii_only

    @property
    def lettered(self) -> bool:
        return self.suit_letters or self.ascii_only

    def style(self, ink: str, paper: str, bold: bool = False, underline: bool = False, reverse: bool = False) -> Style:
        """Equal styles are one object, so the canvas can compare them by identity."""
        bold = bold and not (self.colour and ink in _PALER_IN_BOLD)
        return _style(*((ink, paper) if self.colour else (None, None)), bold, underline, reverse)

    @cached_property
    def caption_style(self) -> Style:
        return self.style(self.palette.caption, self.palette.felt)

    def spell(self, text: str) -> str:
        return text.translate(_IN_ASCII) if self.ascii_only else text

    def rank(self, card: Card) -> str:
        return "?" if card == UNSEEN else RANK_LABELS[rank_of(card)]

    def suit(self, card: Card) -> str:
        return "?" if card == UNSEEN else (SUIT_LETTERS if self.lettered else "♠♥♣♦")[suit_of(card)]

    def name(self, card: Card) -> str:
        return self.rank(card) + self.suit(card)

    def ink(self, card: Card) -> str:
        if card == UNSEEN:
            return self.palette.black
        if self.four_colour and suit_of(card) in (CLUBS, DIAMONDS):
            return self.palette.diamonds if is_red(card) else self.palette.clubs
        return self.palette.red if is_red(card) else self.palette.black

    def reverses_corners(self, card: Card) -> bool:
        """Whether the index is in reverse video: for red cards without colour, and for magenta, which is faint."""
        return self.ink(card) == "magenta" if self.colour else is_red(card) and card != UNSEEN

    def paper(self, shade: Shade) -> str:
        colours = self.palette
        return colours.face if shade is Shade.BRIGHT else colours.shade if shade is Shade.LIGHT else colours.deep_shade

    def tint(self, highlight: Highlight, unmarked: str) -> str:
        colours = self.palette
        tints = {Highlight.HELD: colours.held, Highlight.TARGET: colours.target, Highlight.HINT: colours.hint}
        return unmarked if highlight is Highlight.NONE else tints.get(highlight, colours.cursor)
