"""Checks that the fields of a rules record, each valid alone, add up to a game."""

from core.errors import RulesError
from core.rules.choices import Build, Effect, Family, Refill, Remove, RuleWord, Shape, Spaces, Start, Stock
from core.rules.fields import MOST_PLACES, RuleFields


def check_consistency(rules: RuleFields) -> None:
    if rules.family is Family.BUILD:
        _check_build(rules)
    elif rules.family is Family.MATCH:
        _check_match(rules)
    elif rules.family is Family.ROW:
        _check_row(rules)
    _check_deal(rules)


def _require(holds: bool, name: str, problem: str) -> None:
    if not holds:
        raise RulesError(f"field '{name}' {problem}")


def _require_one_of(rules: RuleFields, name: str, choices: tuple[RuleWord, ...], context: str) -> None:
    allowed = " or ".join(f'"{choice}"' for choice in choices)
    _require(getattr(rules, name) in choices, name, f"must be {allowed} {context}")


def _check_deal(rules: RuleFields) -> None:
    layout = {Shape.PILES: "piles", Shape.PEAKS: "rows", Shape.SLOTS: "slots"}[rules.shape]
    deck, left = len(rules.deck), rules.stock_size
    places = len(rules.pile_sizes) + rules.cells + len(rules.reserves)
    _require(left >= 0, layout, f"does not add up: the deal needs {deck - left} cards and the deck has {deck}")
    _require(
        left == 0 or rules.stock is not Stock.NONE,
        layout,
        f"does not add up: the deal leaves {left} of the {deck} cards over, and there is no stock",
    )
    _require(
        places <= MOST_PLACES, layout, f"makes {places} places with the cells and reserves; the limit is {MOST_PLACES}"
    )
    if isinstance(rules.face_down, tuple):
        _require(rules.shape is Shape.PILES, "face_down", 'can be a list only where shape is "piles"')
        _require(len(rules.face_down) == len(rules.piles), "face_down", "needs one number for each of the piles")
        for number, (hidden, size) in enumerate(zip(rules.face_down, rules.piles, strict=True), 1):
            _require(hidden < max(size, 1), "face_down", f"must leave the top card of pile {number} face up")


def _check_build(rules: RuleFields) -> None:
    _require(len(rules.piles) > 0, "piles", "must list at least one pile")
    _require_one_of(rules, "stock", (Stock.NONE, Stock.WASTE, Stock.ACROSS), "in a building game")
    _require_one_of(rules, "start", (Start.NONE, Start.ACES, Start.TWOS, Start.CARD), "in a building game")
    _require(rules.filled_cells <= rules.cells, "filled_cells", f"is more than the {rules.cells} cells")
    _require(rules.refill is not Refill.RESERVE or len(rules.reserves) == 1, "refill", "needs exactly one reserve")
    _require(rules.refill is not Refill.WASTE or rules.stock is Stock.WASTE, "refill", 'needs stock = "waste"')
    _require(rules.spaces is not Spaces.WASTE or rules.stock is Stock.WASTE, "spaces", 'needs stock = "waste"')
    _require(
        rules.build is not Build.ALTERNATE or rules.suits > 1, "suits", "must give two colours to build alternately"
    )
    _require(rules.build is not Build.OTHER_SUIT or rules.suits > 1, "suits", "must give another suit to build on")
    if rules.suits_leave:
        _require(rules.start is Start.NONE, "start", 'must be "none" where suits leave')
        _require(not rules.take_back, "take_back", "must be false where suits leave")


def _check_match(rules: RuleFields) -> None:
    context = f'where remove is "{rules.remove}"'
    _require(rules.shape is not Shape.PILES or len(rules.piles) > 0, "piles", "must list at least one pile")
    if rules.remove is Remove.NEIGHBOUR:
        _require_one_of(rules, "shape", (Shape.PILES, Shape.PEAKS), context)
        _require_one_of(rules, "stock", (Stock.NONE, Stock.FOUNDATION), context)
        _require_one_of(rules, "start", (Start.NONE, Start.CARD, Start.ACE_OF_SPADES), context)
        _require(rules.cells <= 2, "cells", "must be at most 2 in a matching game")
        return
    _require_one_of(rules, "start", (Start.NONE,), context)
    _require(rules.cells == 0, "cells", f"must be 0 {context}")
    if rules.remove is Remove.LOWER:
        _require_one_of(rules, "shape", (Shape.PILES,), context)
        _require_one_of(rules, "stock", (Stock.NONE, Stock.ACROSS), context)
        return
    stocks = (Stock.NONE, Stock.GAPS) if rules.shape is Shape.SLOTS else (Stock.NONE, Stock.WASTE)
    _require_one_of(rules, "stock", stocks, f'{context} and shape is "{rules.shape}"')
    if rules.remove is Remove.TOTAL:
        lowest, highest = max(rules.ranks - 2, 2), rules.ranks + 1
        _require(lowest <= rules.total <= highest, "total", f"must be from {lowest} to {highest} for this deck")


def _check_row(rules: RuleFields) -> None:
    _require_one_of(rules, "stock", (Stock.NONE, Stock.ROW), "in a row game")
    _require(len(rules.distances) > 0, "distances", "must list at least one distance")
    _require(len(set(rules.distances)) == len(rules.distances), "distances", "lists a distance twice")
    for name in ("suit_match", "rank_match"):
        if rules.stock is Stock.NONE:
            _require_one_of(rules, name, (Effect.STACK, Effect.NOTHING), "where the whole row is dealt at the start")
        else:
            _require_one_of(
                rules, name, (Effect.BETWEEN, Effect.ALL, Effect.NOTHING), "where the row is drawn from the stock"
            )
    matches = {rules.suit_match, rules.rank_match}
    _require(
        matches != {Effect.NOTHING}, "rank_match", 'cannot be "nothing" as well as suit_match: no card would leave'
    )
    if rules.stock is Stock.ROW:
        _require(len(rules.distances) == 1, "distances", "must list one distance where the row is drawn")
        between = Effect.BETWEEN in matches
        _require(rules.distances[0] > 1 or not between, "distances", "leaves no card between the two compared")
