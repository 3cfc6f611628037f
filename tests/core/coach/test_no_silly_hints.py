"""Follows the hints through whole games, and looks at every one for the faults that a player would laugh at."""

from dataclasses import replace
from itertools import accumulate, combinations

import pytest

from core.coach.fair import advise, finish
from core.coach.reasons import reason_for
from core.dealing import Deal
from core.game import Game
from core.game.interaction import interaction_for
from core.notation import interpret_position, parse_moves
from core.rules import DRAW, Area, Transfer, built_in, referee_for
from core.rules.play.view import SeenCards
from core.solver import Budget
from tests.support.catalogue import representative_games
from tests.support.coaching import dealt

SLIGHT = Budget(nodes=3000)
WITH_CHOICES = [rules for rules in representative_games(-1) if rules.has_choices]


def end_of(referee, position, moves):
    """None if the moves are not legal."""
    for move in moves:
        if referee.refusal(position, move):
            return None
        position = referee.perform(position, move)
    return position


def draws_over_safe_card(referee, position, moves):
    positions = accumulate(moves, referee.perform, initial=position)
    safe = interaction_for(referee).automatic_move
    return [
        before for move, before in zip(moves, positions, strict=False) if move == DRAW != (safe(before, ()) or DRAW)
    ]


def needless_draws(referee, position, moves):
    """The draws after which a card is played that could have been played without them."""
    if not referee.piles.draw.goes_to_one_pile:
        return []
    positions, found = list(accumulate(moves, referee.perform, initial=position)), []
    for index, move in enumerate(moves[1:], 1):
        if moves[index - 1] == DRAW != move and (sooner := end_of(referee, positions[index - 1], [move])):
            later = positions[index + 1]
            if (sooner.tableau, sooner.cells) == (later.tableau, later.cells) != (
                positions[index].tableau,
                positions[index].cells,
            ) and sorted(sooner.discard) == sorted(later.discard):
                found.append(index)
    return found


def detours(referee, position, moves):
    """The pairs of moves that take cards there and back, or there and onwards, where fewer end the same."""
    positions, found = list(accumulate(moves, referee.perform, initial=position)), []
    for (first, out), (last, on) in combinations(enumerate(moves), 2):
        are_transfers = isinstance(out, Transfer) and isinstance(on, Transfer)
        if last - first < 30 and are_transfers and (out.target, out.count) == (on.source, on.count):
            stay = len(positions[first + 1].pile(out.target))
            sizes = [len(later.pile(out.target)) for later in positions[first + 1 : last + 1]]
            if out.target.area not in (Area.TABLEAU, Area.CELL) or not stay == min(sizes) == sizes[-1]:
                continue
            direct = [] if out.source == on.target else [Transfer(out.source, on.target, out.count)]
            between = list(moves[first + 1 : last])
            ends = [end_of(referee, positions[first], line) for line in (direct + between, between + direct)]
            if positions[last + 1] in ends:
                found.append((first, last))
    return found


def faults_in_game(rules, number, budget=SLIGHT):
    referee, faults, lines = referee_for(rules), [], 0
    position = referee.deal(Deal(number))
    seen_cards = SeenCards(rules, position)
    while moves := finish(advise(rules, seen_cards.view(), budget)).moves:
        for check in (draws_over_safe_card, needless_draws, detours):
            if found := check(referee, position, moves):
                faults.append((check.__name__, lines, " ".join(map(str, moves)), found))
        position, lines = referee.replay(position, moves), lines + 1
        seen_cards.watch(moves)
    return faults, lines


@pytest.mark.parametrize("rules", WITH_CHOICES, ids=lambda rules: rules.id)
@pytest.mark.slow
def test_no_line_of_a_whole_game_is_silly(rules):
    assert faults_in_game(rules, 7)[0] == []


@pytest.mark.parametrize(("game", "number"), [("spider-2", 11), ("forty-thieves", 77), ("klondike-1", 4242)])
def test_no_line_is_silly_in_the_games_that_had_many(game, number):
    faults, lines = faults_in_game(built_in(game), number)
    assert (faults, lines > 10) == ([], True)


def test_the_checks_find_silly_lines():
    referee = referee_for(built_in("freecell"))
    start = referee.deal(Deal(1))
    assert detours(referee, start, parse_moves("t1>c1 t2>c2 c1>c3"))
    referee = referee_for(built_in("klondike"))
    start = referee.deal(Deal(4242))
    assert draws_over_safe_card(referee, start, [DRAW])
    assert needless_draws(referee, start, parse_moves("draw t5>f"))


async def test_no_hint_at_the_table_draws_over_a_safe_card(table):
    for game, number in (("klondike-1", 3), ("forty-thieves", 77), ("klondike", 4242)):
        at = table(dealt(game, number), auto_play=False)
        while not at.game.is_won and await at.press("hint") and at.pointed:
            assert not draws_over_safe_card(at.game.referee, at.game.position, at.pointed), (game, at.game.cursor)
            at.play(at.pointed)
        assert at.game.cursor > 20


async def test_an_ace_goes_home_before_the_look_through_the_stock(table):
    at = table(dealt("klondike", 4242), auto_play=False)
    await at.press("hint")
    assert at.pointed == tuple(parse_moves("t5>f"))


@pytest.mark.parametrize(("scoring", "is_free"), [("standard", False), ("timed", False), ("none", True)])
def test_a_look_is_called_free_only_where_it_costs_no_points(scoring, is_free):
    rules = replace(built_in("klondike-1"), scoring=scoring)
    view = SeenCards(rules, Game.dealt(rules, Deal(2)).position).view()
    assert ("free" in reason_for(rules, view, [DRAW])) == is_free


BURIED_TWO = """
game: rank-and-file
foundation: AC
foundation: AD
foundation: AH
tableau: (??) (??) 9C
tableau: (??) (??) (??) 8S 7D
tableau: (??) (??) (??) 3D
tableau: (??) (??) QS
tableau: (??) 7D
tableau: (??) (??) (??) 3H
tableau: (??) (??) (??) 5H
tableau: (??) (??) 9S 8H 7C
tableau: (??) (??) KC QD
tableau: (??) (??) (??) 7H
waste: 9H 9C 3S JH QC JS 8S 4C 5S 7H 9D 5C 4H QS 2H
stock: ??x48
"""
SAME_RANK = """
game: tripeaks
foundation: 7C 6S 5D 4C 4S 6C 10C 9C 10H JH 10D 9H 10S 9S 6H 7S JD QD 8S
tableau: ?? ?? ??
tableau: ?? ?? ?? 7H ?? ??
tableau: - ?? ?? ?? - - ?? ?? 2S
tableau: - - 2H 4H - - - AH - -
stock: 8C 8H 2C AD 7D 5H QS KD JS KC AS AC 5C JC 3C
"""


@pytest.mark.parametrize(("text", "first"), [(BURIED_TWO, "w>f"), (SAME_RANK, "t7>f")])
def test_the_card_that_can_be_played_now_is_played_before_any_draw(text, first):
    reading = interpret_position(text).reading
    assert str(finish(advise(reading.rules, reading.seen)).moves[0]) == first
