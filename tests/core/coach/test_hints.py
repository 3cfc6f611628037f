import os
import re

import pytest

from core.cards import Blank
from core.coach import jobs
from core.coach.live.fair_plan import FairPlan
from core.coach.records import HelpKind
from core.game import Game
from core.game.canonical import canonical_position
from core.rules import DRAW, UNSEEN, Area, Place, Transfer, observe, parse_move
from core.rules.play.view import with_cards
from core.solver import Budget
from tests.support.catalogue import ALL_GAMES, EVERYTHING, representative_games
from tests.support.coaching import dealt, golf_fork
from tests.support.jobs import endless
from tests.support.table import staged

WITH_CHOICES = [rules.id for rules in ALL_GAMES if rules.has_choices]
ROUNDS = int(os.environ.get("BOZO_FUZZ_ROUNDS", "1"))
HASTY = {"quick": Budget(nodes=2000), "advice": Budget(nodes=300), "fallback_hint": Budget(nodes=60)}
VERDICT = re.compile(r"\b(win|wins|winnable|won|lose|loses|lost|proven)\b", re.IGNORECASE)


def with_other_unseen_cards(game):
    """The same deal, but that the cards which have yet to show are in the opposite order."""
    cards = list(game.start.cards())
    numbered = with_cards(game.start, (Blank.numbered(card, number) for number, card in enumerate(cards)))
    now = game.referee.replay(numbered, [move for turn in game.turns for move in turn.moves])
    places = zip(now.cards(), observe(game).position.cards(), strict=True)
    unseen = [card.number for card, seen in places if seen == UNSEEN]
    for number, card in zip(unseen, [cards[number] for number in reversed(unseen)], strict=True):
        cards[number] = card
    return Game(game.rules, with_cards(game.start, iter(cards)))


def count_searches(at, monkeypatch):
    worker, searches = at.coach.conversation.worker, []
    submit = worker.submit

    def counting(job, *arguments, **options):
        searches.extend([arguments] * (job is jobs.decide))
        return submit(job, *arguments, **options)

    monkeypatch.setattr(worker, "submit", counting)
    return searches


async def test_no_hint_changes_when_only_unseen_cards_do(table):
    at, compared = table(golf_fork(), limits=HASTY), 0

    async def advice_in(game):
        at.open(game)
        return [*await at.follow_hints(most=4 * ROUNDS), *[await at.press("hint") for _ in range(3)]]

    for name in [rules.id for rules in representative_games() if rules.has_choices]:
        if observe(game := dealt(name, 3)).unseen:
            advice, twin = await advice_in(game), with_other_unseen_cards(game)
            compared += twin.start != game.start
            assert await advice_in(twin) == advice, name
    assert compared > 20


@pytest.mark.parametrize("auto_play", [True, False])
async def test_hints_come_to_an_end_without_going_round_or_giving_a_verdict(table, auto_play):
    at = table(golf_fork(), limits=HASTY, auto_play=auto_play)
    for name in WITH_CHOICES[auto_play :: 1 if ROUNDS > 1 else 12 if EVERYTHING else 48]:
        for number in range(1, ROUNDS + 1):
            at.open(game := dealt(name, number))
            stops = set()
            while not game.is_won and (await at.press("hint")).startswith("Hint: "):
                stop = canonical_position(game.rules, game.position), observe(game).unseen
                assert stop not in stops, (name, number)
                stops.add(stop)
                await at.press("play_hint")
            assert game.is_won or at.messages[-1].startswith("No move was found that gets any further.")
            assert at.attempt.marks <= {HelpKind.HINT}
    assert not [text for text in at.messages + at.badges if VERDICT.search(text)]


async def test_a_line_that_comes_back_to_a_position_is_followed_past_it(table, monkeypatch):
    async def roundabout(plan, view):
        return jobs.Advice(tuple(map(parse_move, ["t1>t3", "t3>t1", "t1>t3", "t3>t4", "t4>t3", "t2>t3"])))

    monkeypatch.setattr(FairPlan, "_advised", roundabout)
    at = table(staged("spider-1", "9S 8S", "2S|7S", "KS 9S", "QS 9S"))
    await at.follow_hints(most=2)
    assert [str(turn.moves[0]) for turn in at.game.turns] == ["t1>t3", "t2>t3"]


@pytest.mark.parametrize(("deal", "is_won"), [("ms:1", True), ("ms:11982", False)])
async def test_an_open_game_gets_a_hint_that_does_not_say_whether_it_wins(table, deal, is_won):
    at = table(dealt("freecell", deal))
    hints = await at.follow_hints()
    assert at.game.is_won == is_won
    assert hints
    assert all(
        re.fullmatch(r"Hint: \S+ - [^.]+\. j plays it\.( k previews\.)?( h for others\.)?", hint) for hint in hints
    )
    assert not [text for text in at.messages + at.badges if VERDICT.search(text)]


async def test_the_first_hint_wins_the_first_microsoft_deals(table):
    at = table(dealt("freecell", "ms:1"))
    for number in range(1, (5 if EVERYTHING else 2) * ROUNDS + 1):
        at.open(dealt("freecell", f"ms:{number}"))
        await at.follow_hints()
        assert at.game.is_won, number
    assert at.attempt.marks == {HelpKind.HINT}


async def test_draws_are_one_hint_and_one_key_plays_them_as_one_turn(table):
    at = table(dealt("klondike", 2))
    assert (
        await at.press("hint")
        == "Hint: look through the stock (space ×8) - shows your choices, but may cost points. j plays it."
    )
    await at.press("play_hint")
    assert [turn.moves for turn in at.game.turns] == [(DRAW,) * 8]
    await at.press("winnable")
    runs = 0
    while not at.game.is_won:
        drawn_to = re.search(r"draw to the (\w+) \(space ×(\d+)\)", await at.press("hint"))
        if drawn_to:
            runs += 1
            assert at.pointed == (DRAW,) * int(drawn_to[2])
            assert at.name_of(at.game.referee.replay(at.game.position, at.pointed).waste[-1]) == drawn_to[1]
        await at.press("play_hint")
    assert runs


async def test_the_key_plays_the_move_on_show_or_else_the_hint(table):
    at = table(golf_fork())
    assert await at.press("play_hint") == "Played: t2>f - frees the 2H to go next."
    assert (at.game.cursor, at.attempt.marks) == (1, {HelpKind.HINT})
    at.undo()
    await at.press("hint")
    await at.press("hint")
    await at.press("play_hint")
    assert at.game.turns[0].moves == (parse_move("t1>f"),)


async def test_a_held_key_does_not_keep_starting_the_thinking_again(table_with_worker, monkeypatch):
    at = table_with_worker(dealt("freecell", "ms:1"))
    monkeypatch.setattr(jobs, "decide", endless)
    at.coach.play_hint()
    await at.until_thinking()
    at.coach.play_hint()
    assert at.badges[-1].startswith("Thinking")


async def test_after_a_yes_hints_follow_the_proof_until_the_next_deal(table):
    at = table(dealt("klondike", 2))
    await at.press("winnable")
    hints = await at.follow_hints()
    assert at.game.is_won
    assert hints[0].startswith("Proven to win, by peeking: ")
    assert all(re.match(r"Proven to win(, by peeking)?: .+ - \w", hint) for hint in hints)
    at.open(dealt("klondike", 2))
    assert (await at.press("hint")).startswith("Hint: ")


async def test_a_move_that_leaves_the_proof_makes_hints_fair_again(table):
    at = table(dealt("tripeaks", 1))
    await at.press("winnable")
    while at.game.position.stock[1:]:
        at.play([DRAW])
    assert (await at.press("hint")).startswith("Hint: ")


@pytest.mark.parametrize(
    ("game", "nodes", "label"),
    [
        (("freecell", "ms:1"), 100_000, "Proven to win: "),
        (("golf", 1), 1_000_000, "No move wins, even by peeking. Hint: "),
        (("golf", 1), 1, "Not proven. Hint: "),
    ],
)
async def test_with_the_setting_each_hint_says_what_is_proven(table, game, nodes, label):
    at = table(dealt(*game), limits={"quick": Budget(nodes=nodes)}, proven_hints=True)
    assert (await at.press("hint")).startswith(label)


@pytest.mark.parametrize("auto_play", [True, False])
async def test_one_search_serves_a_whole_game(table, monkeypatch, auto_play):
    at = table(dealt("freecell", "ms:1"), auto_play=auto_play, proven_hints=True)
    searches = count_searches(at, monkeypatch)
    games = [
        ("klondike", 2),
        ("eight-off", 1),
        ("storehouse", 1),
        ("freecell", "ms:2"),
        ("klondike-1", 2),
        ("tripeaks", 1),
    ][: None if EVERYTHING else 2 + auto_play]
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


async def test_other_moves_have_reasons_and_then_the_hint_comes_round(table):
    at = table(golf_fork())
    hint = await at.press("hint")
    assert hint == "Hint: t2>f - frees the 2H to go next. j plays it. k previews. h for others."
    assert await at.press("hint") == "Other move 1 of 1: t1>f - uncovers the 4C. j plays it."
    assert at.pointed == (parse_move("t1>f"),)
    assert await at.press("hint") == hint


async def test_with_no_move_worth_making_the_others_do_not_become_the_hint(table):
    at = table(staged("spider-1", "KS QS 2S", "KS 3S"))
    at.play([parse_move("t1>t2")])
    answers = [await at.press("hint") for _ in range(40)]
    assert {answer.split()[0] for answer in answers} == {"No", "Other"}
    assert answers.count(answers[0]) > 1


async def test_beside_a_proven_hint_the_other_moves_are_marked(table):
    at = table(golf_fork(), proven_hints=True)
    assert (await at.press("hint")).startswith("Proven to win: t2>f - frees the 2H to go next.")
    assert await at.press("hint") == "Other move 1 of 1: t1>f - loses. j plays it."
    at.open(dealt("klondike", 2))
    await at.press("hint")
    assert re.match(r"Other move 1 of \d, by peeking: ", await at.press("hint"))


async def test_another_winning_move_can_be_followed(table):
    at = table(dealt("freecell", "ms:1"), proven_hints=True)
    await at.press("hint")
    first = at.pointed
    assert "keeps the win." in await at.press("hint")
    assert at.pointed != first
    at.play(at.pointed)
    await at.follow_hints()
    assert at.game.is_won


async def test_a_second_press_during_the_search_hints_at_once(table_with_worker, monkeypatch):
    monkeypatch.setattr(jobs, "decide", endless)
    at = table_with_worker(dealt("freecell", "ms:1"))
    at.coach.hint()
    await at.until_thinking()
    assert at.messages[-1] == "Looking for a move. h hints at once."
    assert (await at.press("hint")).startswith("Hint: ")


async def test_a_game_without_choices_needs_no_solver_and_is_not_assisted(table_with_worker):
    at = table_with_worker(dealt("bozo", 1))
    assert await at.press("hint") == "Hint: draw. This game has no choices."
    assert at.pointed == (DRAW,)
    assert at.coach.conversation.worker.pid is None
    assert not at.attempt.marks
