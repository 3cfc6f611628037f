from datetime import date, timedelta

import pytest

from core.coach.fair import finish
from core.coach.puzzles.finding import FRESH_GAMES, fresh_puzzle, next_puzzle, puzzle_at_end, puzzle_from_loss
from core.coach.puzzles.puzzle import MOST_RIGHT, examine, judge_try, unshown_cards
from core.dealing import Deal
from core.rules import DRAW, View
from core.solver import Budget, Verdict, solve
from core.solver.worker import Worker
from core.store.store import Store
from tests.support.app import fork, golf_ending
from tests.support.catalogue import EVERYTHING
from tests.support.records import play

TODAY = date(2031, 2, 9)


def moves_from(game, pile):
    return [move for move in game.referee.legal_moves(game.position) if move != DRAW and move.source.slot == pile]


def lost(game):
    game.play(moves_from(game, 0))
    return game


@pytest.fixture
def worker():
    opened = Worker()
    yield opened
    opened.close()


def test_the_turning_point_of_a_loss_is_the_puzzle():
    game = fork()
    right, wrong = moves_from(game, 1), moves_from(game, 0)
    puzzle = finish(puzzle_from_loss(lost(game)))
    assert (puzzle.game.position, puzzle.right, puzzle.wrong) == (game.start, (tuple(right),), (tuple(wrong),))


def test_there_is_none_where_every_move_wins_or_none_does():
    assert finish(puzzle_at_end(golf_ending("4S", "6H", stock="5D"))) is None
    assert finish(puzzle_from_loss(lost(golf_ending("4S", "KD 6H")))) is None


def test_there_is_none_where_the_answer_hangs_on_an_unseen_card():
    game = golf_ending("9S 4S", "7S 6H", stock="8D 5D")
    assert finish(examine(game, View(game.position, ())))
    assert finish(puzzle_at_end(game)) is None


@pytest.mark.parametrize("first", [1017, 1018, *[1052, 1019] * EVERYTHING])
def test_a_fresh_puzzle_has_few_right_moves_and_each_wrong_one_is_refuted(first):
    puzzle = finish(fresh_puzzle(Deal(first)))
    rules, referee, position = puzzle.game.rules, puzzle.game.referee, puzzle.game.position
    assert rules.id == FRESH_GAMES[first % len(FRESH_GAMES)]
    assert 0 < len(puzzle.right) <= min(MOST_RIGHT, len(puzzle.wrong))
    for step in puzzle.right:
        after = referee.replay(position, step)
        assert referee.is_won(referee.replay(after, solve(rules, after, Budget(nodes=100_000)).moves))
    for step in puzzle.wrong:
        after = referee.replay(position, step)
        verdict, line = finish(judge_try(rules, after))
        assert (verdict, referee.is_won(referee.replay(after, line))) == (Verdict.UNWINNABLE, False)
    unseen = unshown_cards(rules, puzzle.view).get("Unseen", ())
    assert list(unseen) == sorted(unseen)


async def test_own_losses_come_first_and_a_missed_one_returns_in_three_days(worker, asked):
    with Store() as store:
        attempt = store.start(fork())
        play(attempt, moves_from(attempt.game, 0)).abandon()
        record = store.statistics()
        kept, puzzle = await next_puzzle(store.puzzles, worker, TODAY, (), lambda _: None)
        assert (kept.lost_on, puzzle.game.position) == (date.today(), fork().start)
        store.puzzles.note_missed(kept.id, TODAY)
        assert (store.puzzles.due(TODAY + timedelta(2)), store.puzzles.losses(9)) == ([], [])
    with Store() as store:
        again, _ = await next_puzzle(store.puzzles, worker, TODAY + timedelta(3), (), lambda _: None)
        assert (again.id, again.misses, store.puzzles.counts(TODAY + timedelta(3))) == (kept.id, 1, (0, 1, 0))
        store.puzzles.note_solved(kept.id)
        assert (store.puzzles.due(TODAY + timedelta(99)), store.statistics()) == ([], record)
