"""Checks that the fields of a rules file, each valid alone, go together."""

import json

from core.errors import RulesError
from core.rules.model.patterns import group_of
from core.rules.model.words import Build, Effect, Family, Redeal, Remove, RuleWord, Scoring, Spaces, Start
from core.rules.spec.fields import RuleFields
from core.rules.spec.set_checks import check_sets
from core.rules.spec.shorthand import cards_left_over, sets_of
from core.rules.spec.values import FaceDown, FoundationBuild, Passes, Refill, Shape, Stock, require


def require_one_of(rules: RuleFields, name: str, choices: tuple[RuleWord, ...], context: str) -> None:
    if getattr(rules, name) not in choices:
        allowed = " or ".join(f'"{choice}"' for choice in choices)
        raise RulesError(f"field '{name}' must be {allowed} {context}")


def require_default(rules: RuleFields, context: str, *names: str) -> None:
    for name in names:
        if getattr(rules, name) != (default := getattr(RuleFields, name)):
            raise RulesError(f"field '{name}' must be {json.dumps(default)} {context}")


def check_building(rules: RuleFields) -> None:
    require_one_of(rules, "stock", (Stock.NONE, Stock.WASTE, Stock.ACROSS, Stock.RESERVES), "in a building game")
    require_one_of(
        rules, "start", tuple(start for start in Start if start is not Start.ACE_OF_SPADES), "in a building game"
    )
    require(rules.filled_cells <= rules.cells, "filled_cells", f"is more than the {rules.cells} cells")
    if not rules.pile:
        _check_piles(rules)
    _check_stock(rules)
    _check_foundations(rules)
    _check_dealing(rules)
    if rules.redeals:
        _check_redeals(rules)


def _check_piles(rules: RuleFields) -> None:
    if not rules.piles:
        require(rules.build is Build.NONE, "piles", 'must list at least one pile, unless build is "none"')
        require_one_of(rules, "stock", (Stock.NONE, Stock.WASTE, Stock.RESERVES), "where there are no piles")
        for_piles = ("refill", "take_back", "must_place", "redeals", "play_on_deal", "gallery")
        require_default(rules, "where there are no piles", *for_piles)
        require(rules.start is not Start.FELLOWS, "start", 'cannot be "fellows" where there are no piles')
    if rules.build is Build.NONE:
        require_default(rules, 'where build is "none"', "direction", "lift", "suits_leave")
    if rules.cap:
        require_default(rules, "where piles have a cap", "redeals")


def _check_stock(rules: RuleFields) -> None:
    require(rules.refill is not Refill.RESERVE or len(rules.reserves) == 1, "refill", "needs exactly one reserve")
    require(rules.refill is not Refill.WASTE or rules.stock is Stock.WASTE, "refill", 'needs stock = "waste"')
    require(rules.refill is not Refill.STOCK or rules.stock is Stock.ACROSS, "refill", 'needs stock = "across"')
    require(rules.spaces is not Spaces.WASTE or rules.stock is Stock.WASTE, "spaces", 'needs stock = "waste"')
    if rules.must_place:
        context = "where the turned card must be placed"
        require_one_of(rules, "stock", (Stock.WASTE,), context)
        require_one_of(rules, "build", (Build.NONE,), context)
        require_default(rules, context, "draw", "passes", "refill", "spaces", "take_back")
    if rules.stock is not Stock.RESERVES:
        require(all(rules.reserves), "reserves", 'can list an empty one only where stock is "reserves"')
        return
    require(len(rules.reserves) > 0, "reserves", 'must list at least one where stock is "reserves"')
    require(max(rules.reserves) <= 1, "reserves", 'must each be dealt one card or none where stock is "reserves"')
    require_default(rules, 'where stock is "reserves"', "refill", "open_reserves")
    dealt, spare = len(rules.reserves) - rules.reserves.count(0), rules.reserves.count(0)
    if dealt and spare:
        over = cards_left_over(rules, sets_of(rules)) % dealt
        require(
            spare == over, "reserves", f"has {spare} empty for the last cards of the stock, of which there are {over}"
        )


def _check_foundations(rules: RuleFields) -> None:
    if rules.suits_leave:
        require_default(rules, "where suits leave", "start", "take_back", "foundations", "foundation_build")
        require_default(rules, "where suits leave", "gallery", "play_on_deal")
    if rules.gallery:
        require(len(rules.foundations) > 0, "foundations", "must list at least one course where there is a gallery")
    if rules.foundations:
        require_default(rules, "where the foundations are listed", "start")
    if rules.foundation_build is FoundationBuild.OSMOSIS:
        context = 'where foundation_build is "osmosis"'
        require_one_of(rules, "start", (Start.CARD,), context)
        require_default(rules, context, "decks", "suits", "take_back", "play_on_deal", "redeals")


def _check_dealing(rules: RuleFields) -> None:
    if rules.pile:
        require_default(rules, "where piles are named", "gallery", "redeals")
        unnamed_only = (
            ("start", Start.FELLOWS),
            ("stock", Stock.RESERVES),
            ("foundation_build", FoundationBuild.OSMOSIS),
        )
        for name, word in unnamed_only:
            require(getattr(rules, name) is not word, name, f'cannot be "{word}" where piles are named')
    if rules.play_on_deal:
        require_default(rules, "where cards go home during the deal", "gallery")
    if rules.start.is_chosen_by_player:
        require_default(rules, "where the player chooses the base", "take_back", "redeals", "play_on_deal")
    if rules.start is Start.FELLOWS:
        # The first card dealt has to show, as it sets the base.
        require_default(rules, 'where start is "fellows"', "reserves", "face_down", "play_on_deal")
        require(rules.piles[0] > 0, "piles", 'must deal a card to the first pile where start is "fellows"')
    if rules.gallery:
        require_one_of(rules, "build", (Build.NONE,), "where there is a gallery")
        require_default(rules, "where there is a gallery", "face_down", "redeals", "take_back", "must_place")


def _check_redeals(rules: RuleFields) -> None:
    require_one_of(rules, "stock", (Stock.NONE,), "where the piles are redealt")
    is_open = rules.face_down is FaceDown.NONE
    if rules.redeal is Redeal.SHUFFLE:
        require(rules.redeals is not Passes.UNLIMITED, "redeals", "must be a number where the cards are shuffled")
        require(is_open, "face_down", 'must be "none" where the cards are shuffled')
        require_default(rules, "where the cards are shuffled", "reserves", "suits_leave")
    require(is_open or rules.redeals is not Passes.UNLIMITED, "redeals", "must be a number where cards lie face down")


def check_consistency(rules: RuleFields) -> None:
    if rules.family is Family.BUILD:
        check_building(rules)
    elif rules.family is Family.MATCH:
        _check_match(rules)
    elif rules.family is Family.ROW:
        _check_row(rules)
    elif rules.family is Family.GAPS:
        _check_gaps(rules)
    check_sets(rules)
    if rules.scoring is not Scoring.USUAL:
        require_one_of(rules, "scoring", rules.scorings, "in this game")


def _check_match(rules: RuleFields) -> None:
    context = f'where remove is "{rules.remove}"'
    require(rules.shape is not Shape.PILES or len(rules.piles) > 0, "piles", "must list at least one pile")
    if rules.remove is not Remove.GROUPS:
        require_default(rules, context, "groups", "same_suit")
    if rules.remove is not Remove.FOUR:
        require_default(rules, context, "redeals")
    if rules.remove is Remove.NEIGHBOUR:
        require_one_of(rules, "shape", (Shape.PILES, Shape.PEAKS), context)
        require_one_of(rules, "stock", (Stock.NONE, Stock.FOUNDATION), context)
        require_one_of(rules, "start", (Start.NONE, Start.CARD, Start.ACE_OF_SPADES), context)
        require(rules.cells <= 2, "cells", "must be at most 2 in a matching game")
        return
    require_one_of(rules, "start", (Start.NONE,), context)
    require(rules.cells == 0, "cells", f"must be 0 {context}")
    if rules.remove is Remove.LOWER:
        require_one_of(rules, "shape", (Shape.PILES,), context)
        require_one_of(rules, "stock", (Stock.NONE, Stock.ACROSS), context)
        return
    if rules.remove is Remove.FOUR:
        require_one_of(rules, "shape", (Shape.PILES,), context)
        require_one_of(rules, "stock", (Stock.ACROSS,), context)
        require(len(rules.piles) == 4, "piles", f"must list four piles {context}")
        require_default(rules, context, "face_down")
        return
    stocks: tuple[Stock, ...] = (Stock.NONE, Stock.GAPS)
    if rules.shape in (Shape.PILES, Shape.PEAKS):
        stocks = (Stock.NONE,) if rules.remove is Remove.GROUPS else (Stock.NONE, Stock.WASTE)
    require_one_of(rules, "stock", stocks, f'{context} and shape is "{rules.shape}"')
    if rules.remove is Remove.TOTAL:
        lowest, highest = max(rules.ranks - 2, 2), rules.ranks + 1
        require(lowest <= rules.total <= highest, "total", f"must be from {lowest} to {highest} for this deck")
    if rules.remove is Remove.GROUPS:
        _check_groups(rules)
    if rules.shape is Shape.GRID:
        _check_grid(rules)


def _check_groups(rules: RuleFields) -> None:
    require(len(rules.groups) > 0, "groups", "must list at least one group")
    used: set[int] = set()
    for text in rules.groups:
        ranks, needs_different_suits = group_of(text)
        require(max(ranks) <= rules.ranks, "groups", f'has "{text}", with a rank that is not in the deck')
        require(used.isdisjoint(ranks), "groups", f'has "{text}", with a rank that is in an earlier group')
        is_possible = not rules.same_suit or len(set(ranks)) == len(ranks)
        require(is_possible, "same_suit", f'cannot be true with the group "{text}": a suit has each rank once')
        require(not (rules.same_suit and needs_different_suits), "same_suit", f'cannot be true with the group "{text}"')
        used.update(ranks)


def _check_grid(rules: RuleFields) -> None:
    context = 'where shape is "grid"'
    require_one_of(rules, "remove", (Remove.PAIR, Remove.TOTAL), context)
    require_one_of(rules, "stock", (Stock.GAPS,), context)
    require_default(rules, context, "face_down")
    require(rules.slots % rules.columns == 0, "slots", f"must make whole rows of {rules.columns} columns")
    require(rules.slots <= 9 * rules.columns, "slots", "must make at most 9 rows")
    is_paired = rules.remove is Remove.PAIR or rules.total >= rules.ranks - 1
    require(is_paired, "total", f"must be at least {rules.ranks - 1} {context}, as only two cards can be said to touch")


def _check_gaps(rules: RuleFields) -> None:
    require(rules.ranks > 2, "ranks", "must be at least 3 in a game of gaps")
    require(len(set(rules.row_suits)) in (0, 4), "row_suits", "must name each of the four suits once")
    require(rules.redeals is not Passes.UNLIMITED, "redeals", "must be a number where the cards are shuffled")


def _check_row(rules: RuleFields) -> None:
    require_one_of(rules, "stock", (Stock.NONE, Stock.ROW), "in a row game")
    require(rules.row_cards != 1, "row_cards", "must be at least 2, or 0 for the whole deck")
    if rules.stock is Stock.ROW:
        require_default(rules, "where the row is drawn", "row_cards")
    require(len(rules.distances) > 0, "distances", "must list at least one distance")
    require(len(set(rules.distances)) == len(rules.distances), "distances", "lists a distance twice")
    for name in ("suit_match", "rank_match"):
        if rules.stock is Stock.NONE:
            require_one_of(rules, name, (Effect.STACK, Effect.NOTHING), "where the whole row is dealt at the start")
        else:
            require_one_of(
                rules, name, (Effect.BETWEEN, Effect.ALL, Effect.NOTHING), "where the row is drawn from the stock"
            )
    matches = {rules.suit_match, rules.rank_match}
    require(matches != {Effect.NOTHING}, "rank_match", 'cannot be "nothing" as well as suit_match: no card would leave')
    if rules.stock is Stock.ROW:
        require(len(rules.distances) == 1, "distances", "must list one distance where the row is drawn")
        between = Effect.BETWEEN in matches
        require(rules.distances[0] > 1 or not between, "distances", "leaves no card between the two compared")
