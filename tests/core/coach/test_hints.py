import pytest

from core.coach import jobs
from core.game.likeness import likeness
from core.rules import DRAW, Area, Place, Transfer, parse_move
from core.solver import Budget
from core.store import Mark
from tests.support.coaching import dealt, golf_fork
from tests.support.jobs import endless


def count_searches(at, monkeypatch):
    worker, searches = at.coach.conversation.worker, []
    submit = worker.submit

    def counting(job, *arguments, **options):
        searches.extend([arguments] * (job is jobs.decide))
        return submit(job, *arguments, **options)

    monkeypatch.setattr(worker, "submit", counting)
    return searches


async def test_the_first_hint_wins_the_first_hundred_microsoft_deals(table):
    at = table(dealt("freecell", "ms:1"))
    for number in range(1, 101):
        at.open(dealt("freecell", f"ms:{number}"))
        hints = await at.follow_hints()
        assert at.game.is_won, number
        assert all(hint.startswith("Proven to win") for hint in hints)
    assert at.attempt.marks == {Mark.HINT}


@pytest.mark.parametrize("auto_play", [True, False])
async def test_one_search_serves_a_whole_game(table, monkeypatch, auto_play):
    at = table(dealt("freecell", "ms:1"), auto_play=auto_play)
    searches = count_searches(at, monkeypatch)
    games = [
        ("freecell", "ms:2"),
        ("klondike-1", 2),
        ("klondike", 2),
        ("eight-off", 1),
        ("tripeaks", 1),
        ("storehouse", 1),
    ]
    for game, deal in games:
        at.open(dealt(game, deal))
        await at.follow_hints()
        assert at.game.is_won, game
    assert len(searches) == len(games)


async def test_the_line_survives_undo_and_another_cell(table, monkeypatch):
    at = table(dealt("freecell", "ms:1"))
    searches = count_searches(at, monkeypatch)
    await at.follow_hints(most=12)
    for _ in range(12):
        at.undo()
    to_a_cell = next(turn for turn in at.game.turns if turn.moves[0].target.area is Area.CELL)
    await at.follow_hints(most=at.game.turns.index(to_a_cell))
    await at.press("hint")
    assert at.pointed[0] == to_a_cell.moves[0]
    at.play([Transfer(at.pointed[0].source, Place(Area.CELL, 3))])
    await at.follow_hints()
    assert at.game.is_won
    assert len(searches) == 1


async def test_a_run_is_hinted_as_one_gesture(table):
    at = table(dealt("freecell", "ms:1"), auto_play=False)
    for number in range(1, 6):
        at.open(dealt("freecell", f"ms:{number}"))
        await at.follow_hints()
        if any(len(turn.moves) >= 3 for turn in at.game.turns):
            return
    pytest.fail("no run was moved")


@pytest.mark.parametrize(("game", "deal"), [("freecell", "ms:11982"), ("golf", 1)])
async def test_guesses_are_labelled_and_never_return_to_a_position(table, game, deal):
    at = table(dealt(game, deal), limits={"quick": Budget(nodes=1)})
    hints = await at.follow_hints()
    assert "guess" in hints[0]
    assert len(hints) < 2000
    visited = [likeness(at.game.rules, at.game.position_at(cursor)) for cursor in range(at.game.cursor + 1)]
    assert len(set(visited)) == len(visited)


async def test_other_moves_are_marked_and_then_the_hint_comes_round(table):
    at = table(golf_fork())
    assert (await at.press("hint")).startswith("Proven to win: t2>f.")
    assert await at.press("hint") == "Other move 1 of 1: t1>f - loses."
    assert at.pointed == (parse_move("t1>f"),)
    assert (await at.press("hint")).startswith("Proven to win: t2>f.")


async def test_another_winning_move_can_be_followed(table):
    at = table(dealt("freecell", "ms:1"))
    await at.press("hint")
    first = at.pointed
    assert (await at.press("hint")).endswith("keeps the win.")
    assert at.pointed != first
    at.play(at.pointed)
    await at.follow_hints()
    assert at.game.is_won


async def test_an_undecided_move_is_called_unknown(table):
    at = table(dealt("spider", 1), limits={"quick": Budget(nodes=1)})
    assert (await at.press("hint")).startswith("A guess, not proven")
    assert (await at.press("hint")).endswith("outcome unknown.")


async def test_a_second_press_during_the_search_guesses_at_once(table, monkeypatch):
    monkeypatch.setattr(jobs, "decide", endless)
    at = table(dealt("spider", 1))
    at.coach.hint()
    await at.until_thinking()
    assert at.messages[-1] == "Looking for a winning move. h guesses at once."
    assert (await at.press("hint")).startswith("A guess")


async def test_a_game_without_choices_needs_no_solver_and_is_not_assisted(table):
    at = table(dealt("bozo", 1))
    assert await at.press("hint") == "Hint: draw. This game has no choices."
    assert at.pointed == (DRAW,)
    assert at.coach.conversation.worker.pid is None
    assert not at.attempt.marks
