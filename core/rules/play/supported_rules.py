"""The games for which a piece of reasoning holds, given as the values that it was written for."""

from collections.abc import Container
from typing import NamedTuple

from core.rules.model.words import (
    Build,
    CloseUp,
    Direction,
    Effect,
    FaceDown,
    Family,
    Lift,
    Passes,
    Refill,
    Shape,
    SinkKings,
    Spaces,
    Start,
    Stock,
    TopUp,
)
from core.rules.spec.fields import FIELD_SPECS
from core.rules.spec.record import Rules


class UpTo(NamedTuple):
    """Whole numbers, or lists of them by their length, and any of these words."""

    most: int
    words: tuple[str, ...] = ()

    def __contains__(self, value: object) -> bool:
        size = len(value) if isinstance(value, tuple) else value
        return size <= self.most if isinstance(size, int) else value in self.words


EITHER = (False, True)
ANY_REDEALS = UpTo(7, (Passes.UNLIMITED,))


class SupportedRules:
    """`rules in support` if every field has a listed value. A field that is not listed must have its default.

    So a new value or a new field is unsupported until someone has checked the reasoning, and added it.
    """

    def __init__(self, **values: Container[object]) -> None:
        if unknown := values.keys() - FIELD_SPECS.keys():
            raise TypeError(f"there are no such fields: {sorted(unknown)}")
        self.values = values

    def but(self, **values: Container[object]) -> "SupportedRules":
        return SupportedRules(**self.values | values)

    def __contains__(self, rules: Rules) -> bool:
        if rules.family not in self.values["family"]:
            return False
        for name, value in rules.rule_fields().items():
            if value not in (self.values[name] if name in self.values else (getattr(type(rules), name),)):
                return False
        return True


# Others start from these, so adding a value here would claim it for all of them. Add it where it has been checked.
BUILDING = SupportedRules(
    family=(Family.BUILD,),
    ranks=UpTo(13),
    decks=UpTo(3),
    suits=(1, 2, 4),
    piles=UpTo(60),
    face_down=UpTo(60, (FaceDown.NONE, FaceDown.COVERED)),
    start=(Start.NONE, Start.ACES, Start.TWOS, Start.CARD, Start.FELLOWS),
    cells=UpTo(10),
    filled_cells=UpTo(10),
    reserves=UpTo(16),
    stock=(Stock.NONE, Stock.WASTE, Stock.ACROSS),
    draw=UpTo(13),
    passes=UpTo(8, (Passes.UNLIMITED,)),
    deal_to_spaces=EITHER,
    build=(Build.ALTERNATE, Build.SUIT, Build.ANY),
    direction=(Direction.DOWN,),
    lift=(Lift.ONE, Lift.RUN, Lift.SUIT_RUN, Lift.PILE, Lift.ANY),
    spaces=(Spaces.ANY, Spaces.KING, Spaces.WASTE, Spaces.NONE),
    refill=(Refill.NONE, Refill.RESERVE, Refill.WASTE),
    take_back=EITHER,
    # These concern only the deal and what shows, and all reasoning starts from a position with every card known.
    sink_kings=(SinkKings.NO, SinkKings.SWAP, SinkKings.SLIDE),
    play_on_deal=EITHER,
    open_reserves=EITHER,
)
MATCHING = SupportedRules(
    family=(Family.MATCH,),
    ranks=UpTo(13),
    shape=(Shape.PILES, Shape.PEAKS, Shape.SLOTS),
    piles=UpTo(20),
    face_down=UpTo(20, (FaceDown.NONE, FaceDown.COVERED)),
    peaks=UpTo(4),
    rows=UpTo(9),
    slots=UpTo(20),
    start=(Start.NONE, Start.CARD, Start.ACE_OF_SPADES),
    passes=UpTo(8, (Passes.UNLIMITED,)),
    total=UpTo(14),
    wrap=EITHER,
    king_stops=EITHER,
    # These mean nothing but on a grid.
    columns=UpTo(9),
    close_up=(CloseUp.ON_DRAW, CloseUp.AT_ONCE),
)
CLOCK = SupportedRules(family=(Family.CLOCK,), ranks=UpTo(13))
DRAWN_ROW = SupportedRules(
    family=(Family.ROW,),
    ranks=UpTo(13),
    stock=(Stock.ROW,),
    distances=UpTo(1),
    draw=UpTo(13),
    top_up=(TopUp.ALWAYS, TopUp.WHEN_EMPTY),
    recheck=EITHER,
    suit_match=(Effect.BETWEEN, Effect.ALL, Effect.NOTHING),
    rank_match=(Effect.BETWEEN, Effect.ALL, Effect.NOTHING),
)
