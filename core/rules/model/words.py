"""The words in the description of a game. docs/rules-files.md says what each means."""

from enum import StrEnum


class RuleWord(StrEnum):
    def __repr__(self) -> str:
        return repr(self.value)


class Family(RuleWord):
    BUILD = "build"
    MATCH = "match"
    ROW = "row"
    CLOCK = "clock"
    GAPS = "gaps"


class Start(RuleWord):
    NONE = "none"
    ACES = "aces"
    TWOS = "twos"
    CARD = "card"
    ACE_OF_SPADES = "ace-of-spades"
    FELLOWS = "fellows"
    # The first card that the player sends to a foundation sets the base.
    CHOICE = "choice"
    # The same, but it must be the first move and come from the tableau. Nothing is refilled until then.
    OPENING_CHOICE = "opening-choice"

    @property
    def is_chosen_by_player(self) -> bool:
        return self in (Start.CHOICE, Start.OPENING_CHOICE)


class Build(RuleWord):
    ALTERNATE = "alternate"
    SUIT = "suit"
    ANY = "any"
    COLOUR = "colour"
    OTHER_SUIT = "other-suit"
    NONE = "none"


class SinkKings(RuleWord):
    NO = "no"
    SWAP = "swap"
    SLIDE = "slide"


class Redeal(RuleWord):
    COLUMNS = "columns"
    ROWS = "rows"
    SWEEPS = "sweeps"
    SHUFFLE = "shuffle"


class Direction(RuleWord):
    DOWN = "down"
    UP = "up"
    UP_OR_DOWN = "up-or-down"
    SAME_RANK = "same-rank"
    ANY_RANK = "any-rank"


class Lift(RuleWord):
    ONE = "one"
    RUN = "run"
    SUIT_RUN = "suit-run"
    PILE = "pile"
    TOP_OR_PILE = "top-or-pile"
    ANY = "any"


class Spaces(RuleWord):
    ANY = "any"
    KING = "king"
    ACE = "ace"
    WASTE = "waste"
    NONE = "none"


class Shows(RuleWord):
    """Which of a pile's cards lie face up."""

    ALL = "all"
    TOP = "top"
    NONE = "none"
    # Those above the count of face-down cards that the position keeps for the pile.
    TURNED = "turned"


class Remove(RuleWord):
    """What lets a card leave the table in a matching game."""

    NEIGHBOUR = "neighbour"
    TOTAL = "total"
    PAIR = "pair"
    LOWER = "lower"
    GROUPS = "groups"
    FOUR = "four"


class Effect(RuleWord):
    """What a match in a row does."""

    BETWEEN = "between"
    ALL = "all"
    STACK = "stack"
    NOTHING = "nothing"


class Goal(RuleWord):
    """What wins a game whose row is drawn: to discard every card, or to keep them all."""

    DISCARD = "discard"
    KEEP = "keep"


class TopUp(RuleWord):
    ALWAYS = "always"
    WHEN_EMPTY = "when-empty"


class Scoring(RuleWord):
    USUAL = "usual"
    NONE = "none"
    STANDARD = "standard"
    TIMED = "timed"
    VEGAS = "vegas"
    SPIDER = "spider"
    STREAKS = "streaks"
    GOLF = "golf"
