"""The words that a rules file may give a field. docs/rules-files.md says what each means."""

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


class FaceDown(RuleWord):
    NONE = "none"
    COVERED = "covered"


class Start(RuleWord):
    NONE = "none"
    ACES = "aces"
    TWOS = "twos"
    CARD = "card"
    ACE_OF_SPADES = "ace-of-spades"
    FELLOWS = "fellows"


class Stock(RuleWord):
    NONE = "none"
    WASTE = "waste"
    ACROSS = "across"
    FOUNDATION = "foundation"
    GAPS = "gaps"
    ROW = "row"
    RESERVES = "reserves"


class Passes(RuleWord):
    UNLIMITED = "unlimited"


class Build(RuleWord):
    ALTERNATE = "alternate"
    SUIT = "suit"
    ANY = "any"
    COLOUR = "colour"
    OTHER_SUIT = "other-suit"
    NONE = "none"


class FoundationBuild(RuleWord):
    SUIT = "suit"
    ANY = "any"
    ALTERNATE = "alternate"
    OSMOSIS = "osmosis"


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
    UP_OR_DOWN = "up-or-down"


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
    WASTE = "waste"
    NONE = "none"


class Refill(RuleWord):
    NONE = "none"
    RESERVE = "reserve"
    WASTE = "waste"
    STOCK = "stock"


class Remove(RuleWord):
    NEIGHBOUR = "neighbour"
    TOTAL = "total"
    PAIR = "pair"
    LOWER = "lower"
    GROUPS = "groups"
    FOUR = "four"


class Shape(RuleWord):
    PILES = "piles"
    PEAKS = "peaks"
    SLOTS = "slots"
    GRID = "grid"


class CloseUp(RuleWord):
    ON_DRAW = "on-draw"
    AT_ONCE = "at-once"


class Effect(RuleWord):
    """What a match in a row does."""

    BETWEEN = "between"
    ALL = "all"
    STACK = "stack"
    NOTHING = "nothing"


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
