"""A line that is shown holds no move that a person would see to be for nothing."""

from itertools import accumulate, pairwise

import pytest

from core.coach import jobs
from core.coach.fair import finish
from core.dealing import Deal
from core.game import finishing_moves
from core.game.shorthand import is_pointless
from core.notation import parse_moves
from core.rules import Transfer, built_in, referee_for
from core.rules.catalogue.game_files import reserved_ids
from core.solver import Budget, solve
from core.solver.shortening import without_stopovers
from core.solver.solver import Solver, rated_moves
from tests.support.app import dealt
from tests.support.catalogue import EVERYTHING, representative_games
from tests.support.exhaustive import after_random_play
from tests.support.random_games import random_named_rules
from tests.support.table import staged

BUILDING = [rules.id for rules in representative_games() if rules.family == "build"]
FURTHER_DEALS = [f"{game}@4" for game in BUILDING if EVERYTHING and game in reserved_ids()]
REPORTED = ["spider@5", "klondike-1@33", "klondike@38"]


def line_of(deal_id):
    game = dealt(deal_id)
    moves = solve(game.rules, game.start, Budget(nodes=100_000)).moves
    return game, moves, list(accumulate(moves, game.referee.perform, initial=game.start))


def moves_twice(first, second):
    both = isinstance(first, Transfer) and isinstance(second, Transfer)
    return both and (first.target, first.count) == (second.source, second.count)


@pytest.mark.parametrize("deal_id", REPORTED)
def test_no_cards_move_twice_running_in_the_reported_deals(deal_id):
    _, moves, _ = line_of(deal_id)
    assert moves
    assert [pair for pair in pairwise(moves) if moves_twice(*pair)] == []


@pytest.mark.parametrize("deal_id", [*REPORTED, *(f"{game}@3" for game in BUILDING), *FURTHER_DEALS])
def test_a_line_wastes_no_move_and_ends_no_later_than_sending_the_cards_home(deal_id):
    game, moves, positions = line_of(deal_id)
    for played, (position, move) in enumerate(zip(positions, moves, strict=False)):
        assert len(finishing_moves(game.referee, position) or moves) >= len(moves) - played
        # Before a deal across, where a pile lies decides what lands on it.
        piles = game.referee.piles
        is_dealt_on = (piles.draw.deals_across and position.stock) or piles.has_redeal_left(position)
        assert not is_pointless(piles, position, (move,)) or is_dealt_on
        if played + 1 < len(moves) and moves_twice(move, moves[played + 1]):
            after = positions[played + 2]
            assert (after.face_down, after.foundations) != (position.face_down, position.foundations)


def test_a_pile_that_moved_to_a_space_for_nothing_is_played_from_where_it_was():
    homes = ["AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS"]
    homes += [" ".join(rank + suit for rank in [*"A23456789", "10", *"JQK"]) for suit in "HCD"]
    game = staged("freecell", "KS", foundations=homes)
    line = list(parse_moves("t1>t2 t2>c1 c1>c2 c2>f"))
    assert without_stopovers(game.referee, game.start, line) == list(parse_moves("t1>f"))


@pytest.mark.parametrize("game_id", ["spider-1", "spiderette", "easthaven", "aces-up", "freecell"])
def test_moving_a_whole_pile_to_a_space_is_offered_after_the_searchs_guesses(game_id):
    rules, offered = dealt(f"{game_id}@1").rules, 0
    referee = referee_for(rules)
    for deal in range(12):
        position = after_random_play(rules, deal, 8)
        piles = [*position.tableau]
        # The last two piles go under the first, and leave a lone card and a space.
        piles[0], piles[-2], piles[-1] = piles[-2][:-1] + piles[-1] + piles[0], piles[-2][-1:], ()
        position = position._replace(tableau=tuple(piles), face_down=(0,) * len(piles))
        offered += any(is_pointless(referee.piles, position, (move,)) for move in referee.legal_moves(position))
        options = finish(jobs.options(rules, position))
        idle = [is_pointless(referee.piles, position, option) for option in options]
        rated = {tuple(moves) for moves in rated_moves(rules, position)}
        guesses = [index for index, option in enumerate(options) if option in rated and not idle[index]]
        assert not any(idle[: max(guesses, default=0)])
    assert offered


def lengths_of_a_win(rules, deal):
    """Before and after shortening, or None. A shortened line that did not replay to a win would have no moves."""
    solver = Solver(rules, referee_for(rules).deal(Deal(deal)))
    solver.run(nodes=20_000)
    moves = solver.result(shorten=False).moves
    return (len(moves), len(solver.result().moves)) if moves else None


@pytest.mark.parametrize("game", ["terrace", "windmill", "royal-cotillion", "chessboard"])
def test_a_shortened_line_still_wins_with_named_piles_or_a_chosen_base(game):
    found, shortened = next(filter(None, (lengths_of_a_win(built_in(game), deal) for deal in range(1, 40))))
    assert 0 < shortened <= found


def test_a_shortened_line_still_wins_in_random_games_of_named_piles():
    games = (random_named_rules(seed, ranks=5) for seed in range(200 if EVERYTHING else 15))
    wins = list(filter(None, (lengths_of_a_win(rules, 1) for rules in games)))
    assert all(0 < shortened <= found for found, shortened in wins)
    assert any(shortened < found for found, shortened in wins)


def test_a_line_that_does_not_win_keeps_its_end():
    game = dealt("freecell@1")
    line = parse_moves("t1>c1 t2>c2 c1>c3")
    shorter = without_stopovers(game.referee, game.start, line)
    assert len(shorter) == 2
    assert game.referee.replay(game.start, shorter) == game.referee.replay(game.start, line)
