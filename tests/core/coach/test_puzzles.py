from datetime import date, timedelta

import pytest

from core.cards import format_card
from core.coach.fair import finish
from core.coach.puzzles import wording
from core.coach.puzzles.choice import Difficulty, PuzzleChoice
from core.coach.puzzles.combinations import examine_combination, line_after_try
from core.coach.puzzles.finding import fresh_puzzle, next_puzzle, puzzle_at_end, puzzle_from_loss
from core.coach.puzzles.puzzle import MOST_RIGHT, examine, judge_try, unshown_cards
from core.coach.reasons.trace import plays_of
from core.coach.scorecard import MistakeKind
from core.dealing import Deal
from core.notation import parse_moves
from core.rules import DRAW, View, built_in, observe
from core.solver import Budget, Verdict, solve
from core.solver.worker import Worker
from core.store.store import Store
from tests.support.app import fork, golf_ending
from tests.support.catalogue import EVERYTHING
from tests.support.records import play
from tests.support.table import staged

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


@pytest.mark.parametrize("name", ["golf", *["pyramid", "tripeaks"] * EVERYTHING])
def test_a_fresh_puzzle_has_few_right_moves_and_each_wrong_one_is_refuted(name):
    puzzle = finish(fresh_puzzle(Deal(1017), PuzzleChoice(built_in(name)), Budget()))
    rules, referee, position = puzzle.game.rules, puzzle.game.referee, puzzle.game.position
    assert rules.id == name
    assert 0 < len(puzzle.right) <= min(MOST_RIGHT, len(puzzle.wrong))
    for step in puzzle.right:
        after = referee.replay(position, step)
        assert referee.is_won(referee.replay(after, solve(rules, after, Budget(nodes=100_000)).moves))
    for step in puzzle.wrong:
        after = referee.replay(position, step)
        verdict, line = finish(judge_try(rules, after))
        assert (verdict, referee.is_won(referee.replay(after, line))) == (Verdict.UNWINNABLE, False)
        assert len(list(plays_of(referee, after, line))) <= 12
        assert "Now it cannot be won" in wording.refutation(puzzle, "that", step, line, format_card, True)
    unseen = unshown_cards(rules, puzzle.view).get("Unseen", ())
    assert list(unseen) == sorted(unseen)


def test_a_loss_that_takes_thousands_of_positions_to_prove_is_no_puzzle():
    piles = (
        *("8D JD AH KS", "4H QH 5D 2C 8H 2S 9H", "7C AS KD QC 3C 10C 2D", "6S 3H 8C 10S JS JC 7D"),
        *("AD KH AC KC 6D 5C", "QS 3S 9C 6H 5S 7S", "QD 2H 6C 9S 10D", "4S 9D 10H 4D 8S 5H 4C 3D"),
    )
    assert finish(puzzle_at_end(staged("freecell", *piles, cells=["", "", "7H", "JH"]))) is None


def test_a_combination_is_explained_and_each_try_is_judged():
    game = staged("klondike", "5D", "6C", "9S|KH", "8S 9D", "10S", "10C", "JC")
    puzzle = finish(examine_combination(game, observe(game)))
    right, wrong = (tuple(parse_moves(move)) for move in ("t1>t2", "t4>t5"))
    assert (puzzle.right, puzzle.moves_to_goal, puzzle.difficulty) == ((right,), 2, Difficulty.EASY)
    assert wording.question(puzzle).startswith("Turn a face-down card in 2 moves, not counting draws. Of 3 moves")
    assert (line_after_try(puzzle, right), line_after_try(puzzle, wrong)) == (tuple(parse_moves("t3>t1")), None)
    explained = "The answer: it - makes a space for the KH. In 2 moves you turn a card in pile 3."
    assert wording.answer(puzzle, "it", format_card, False) == explained


@pytest.mark.parametrize(
    ("name", "kind", "difficulty"),
    [
        ("klondike", None, Difficulty.MEDIUM),
        ("spider-2", MistakeKind.OUT_OF_SUIT, None),
        ("freecell", MistakeKind.WASTED_ROOM, Difficulty.EASY),
    ],
)
@pytest.mark.slow
def test_a_fresh_combination_is_as_chosen_and_comes_back_the_same(name, kind, difficulty):
    choice = PuzzleChoice(built_in(name), kind, difficulty)
    puzzle = finish(fresh_puzzle(Deal(1000), choice, Budget()))
    assert puzzle.game.rules.id == name and kind in (None, *puzzle.kinds) and difficulty in (None, puzzle.difficulty)
    before, after = puzzle.game.position, puzzle.game.referee.replay(puzzle.game.position, puzzle.line)
    assert after.face_down != before.face_down or after.foundations != before.foundations
    assert finish(puzzle_at_end(puzzle.game, is_fresh=True))[1:] == puzzle[1:]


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
