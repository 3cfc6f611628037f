"""What undo and restart showed is still known when a game is reopened, at a cost in step with the moves made."""

import json
import pickle
import random
import sys
from collections import Counter

import pytest

from core.game.scoring import ScoreSheet
from core.rules import DRAW, Transfer, observe, rules_to_dict
from core.rules.play.view import SeenCards
from core.store import codec
from core.store.db.database import FILE_NAME
from core.store.saves.attempt import GameAttempt, Progress, Snapshot
from core.store.store import Store
from core.store.tables.counting import Origin
from tests.core.store.sampling import parametrize_sampled
from tests.support.coaching import Table
from tests.support.real_cards import dealt_game, following, read_out
from tests.support.records import query

# Every family, two decks, hidden reserves, and redeals with and without a shuffle.
GAMES = "klondike canfield spider-2 forty-thieves golf tripeaks pyramid bozo clock gaps la-belle-lucie cruel".split()  # noqa: SIM905


def kept(game):
    return GameAttempt(game, Progress(Origin.RANDOM), lambda attempt: None)


def reopened(attempt):
    attempt.save()
    saved = Snapshot(attempt, 0.0)
    rules, start = (
        json.dumps(rules_to_dict(saved.rules)),
        codec.encode_start(saved.rules, saved.start, saved.typed_start),
    )
    return kept(codec.decode_game(rules, None, start, saved.turns, saved.cursor, None, saved.abandoned))


def wander(game, dice):
    """One random thing that a player can do, short of ending the game."""
    roll, legal = dice.random(), game.referee.legal_moves(game.position)
    if roll < 0.7 and legal:
        move = DRAW if DRAW in legal and dice.random() < 0.4 else dice.choice(legal)
        game.play([move], auto_play=dice.random() < 0.5)
    elif roll < 0.9:
        game.go_to(max(game.cursor - dice.randint(1, 4), 0))
    elif roll < 0.97:
        game.redo()
    else:
        game.restart()


def text_of(turns):
    return "".join(codec.encode_turn(turn.moves) for turn in turns)


def seen_by_replaying(game, lines):
    onlooker = SeenCards(game.rules, game.start)
    start = onlooker.position
    for line in [*lines, game.turns[: game.cursor]]:
        onlooker.position = start
        onlooker.watch(move for turn in line for move in turn.moves)
    return onlooker.view()


def draw(attempt, times):
    for _ in range(times):
        attempt.game.play([DRAW])
        attempt.save()


def golf_after_a_look_at_the_stock(store):
    attempt = store.start(dealt_game("golf", 3))
    draw(attempt, 15)
    attempt.game.restart()
    draw(attempt, 1)
    return attempt.game


def test_the_stock_that_was_seen_before_a_restart_is_known_after_reopening():
    with Store() as store:
        seen = observe(golf_after_a_look_at_the_stock(store))
    assert len(seen.unseen) == 1
    for _ in range(2):
        with Store() as store:
            attempt = store.resume()
            assert observe(attempt.game) == seen
            attempt.save()


@parametrize_sampled("game_id", GAMES, one_in=4)
def test_after_any_play_a_reopened_game_knows_what_every_line_showed(game_id):
    dice, attempt, lines = random.Random(game_id), kept(dealt_game(game_id)), {}
    for step in range(1, 121):
        wander(game := attempt.game, dice)
        lines[text_of(game.turns)] = list(game.turns)
        if step % 20 == 0:
            attempt = reopened(attempt)
            seen = seen_by_replaying(game, lines.values())
            for twin in (game, attempt.game, game.copy(), pickle.loads(pickle.dumps(game))):
                assert observe(twin) == seen
    turns, abandoned = attempt.turns_text, attempt.abandoned_text
    for text, line in lines.items():
        assert codec.has_played(turns, abandoned, text_of(line[: dice.randint(0, len(line))]))
        assert codec.has_played(turns, abandoned, text)
        # The opening of one line with the end of another may never have been played.
        spliced = text_of(line[:3] + dice.choice(list(lines.values()))[3:])
        assert codec.has_played(turns, abandoned, spliced) == any(other.startswith(spliced) for other in lines)


def test_only_whole_turns_count_as_played():
    assert codec.has_played("", "", "")
    assert not codec.has_played("draw t1>f1\n", "", "draw\n")
    assert not codec.has_played("draw\n", "0 t1>t2:3\n", "t1>t2\n")
    assert not codec.has_played("draw\n", "", "draw\ndraw\n")


def test_a_save_has_played_another_only_if_it_has_played_its_abandoned_lines_too():
    assert codec.has_played("draw\ndraw\n", "", "draw\n", "")
    assert not codec.has_played("draw\ndraw\n", "", "draw\n", "0 t1>t2\n")
    assert codec.has_played("t1>t2\ndraw\n", "0 draw,draw\n", "draw\n", "0 t1>t2\n")


def test_a_copy_is_played_on_without_showing_the_original_anything():
    game = dealt_game("golf")
    game.play([DRAW])
    seen, twin = observe(game), game.copy()
    twin.play([DRAW] * 5)
    twin.restart()
    twin.play([DRAW] * 2)
    assert (observe(game), game.move_count, twin.move_count) == (seen, 1, 2)


async def test_the_coach_treats_an_undone_shuffle_as_it_will_after_reopening():
    at = Table(game := dealt_game("la-belle-lucie"))
    for _ in range(game.rules.redeals):
        at.play([DRAW])
    assert at.coach.conversation.view().is_open
    at.undo()
    assert at.coach.conversation.view() == observe(reopened(at.attempt).game)


def test_real_cards_keep_their_earlier_lines_and_offer_the_names_that_were_taken_back():
    truth = dealt_game("golf")
    attempt = kept(game := following(truth))
    for _ in range(3):
        game.play([DRAW])
        read_out(game, truth)
    earlier = text_of(game.turns)
    game.restart()
    game.play([DRAW])
    for card in truth.start.stock[:3]:
        attempt = reopened(attempt)
        assert attempt.game.last_answer == card
        attempt.game.name(card)
        assert codec.has_played(attempt.turns_text, attempt.abandoned_text, earlier)
        attempt.game.play([DRAW])
    assert attempt.game.last_answer is None


def test_a_name_that_was_corrected_is_not_offered_after_reopening():
    attempt = kept(game := following(dealt_game("golf")))
    game.play([DRAW])
    wrong, right = game.unnamed[:2]
    game.name(wrong)
    game.take_back_name()
    game.name(right)
    game = reopened(attempt).game
    game.take_back_name()
    assert game.last_answer == right


@parametrize_sampled(
    "spoilt", ["'junk'", "'1 t9>t9'", "'99 draw'", "'-1 draw'", "'1 dra'", "'1'", "CAST(x'ff' AS TEXT)", "7"], one_in=4
)
def test_spoilt_text_costs_only_the_cards_that_it_told_of(bozo_home, spoilt):
    with Store() as store:
        game = golf_after_a_look_at_the_stock(store)
    ((abandoned,),) = query(bozo_home / FILE_NAME, "SELECT abandoned FROM saves")
    for text, unseen in ((f"{spoilt} || char(10) || '{abandoned}'", 1), (spoilt, 15)):
        query(bozo_home / FILE_NAME, f"UPDATE saves SET abandoned = {text}")
        with Store() as store:
            resumed = store.resume().game
            assert (resumed.turns, len(observe(resumed).unseen), store.take_warnings()) == (game.turns, unseen, [])


@pytest.mark.parametrize("spoilt", ["# withdrawn: 40", "# withdrawn: x=AS", "# withdrawn: 40=ZZ", b"\xff", None])
def test_spoilt_text_does_not_cost_a_game_of_real_cards(spoilt):
    game = following(dealt_game("golf"))
    game.play([DRAW])
    start = codec.encode_start(game.rules, game.known_start(), game.typed_start)
    resumed = codec.decode_game(json.dumps(rules_to_dict(game.rules)), None, start, "draw\n", 1, None, spoilt)
    assert (resumed.shown, resumed.last_answer) == (game.shown, None)
    assert codec.has_played("draw\n", spoilt, "draw\n")


def test_playing_the_same_moves_again_adds_nothing_to_a_save():
    attempt = kept(dealt_game("klondike", 2))
    draw(attempt, 5)
    for _ in range(3):
        attempt.game.undo()
        draw(attempt, 1)
    assert attempt.abandoned_text == ""
    other = next(move for move in attempt.game.referee.legal_moves(attempt.game.start) if isinstance(move, Transfer))
    texts = []
    for _ in range(5):
        for opening in ([], [other]):
            attempt.game.restart()
            for move in opening:
                attempt.game.play([move])
            draw(attempt, 5)
        attempt = reopened(attempt)
        texts.append(attempt.abandoned_text)
    assert texts[2] == texts[-1]


def calls_made(work):
    """How many Python functions and generator steps it runs, which unlike its time is always the same."""
    events, before = Counter(), sys.getprofile()
    sys.setprofile(lambda frame, event, argument: events.update([event]))
    try:
        work()
    finally:
        sys.setprofile(before)
    return events["call"] + events["c_call"]


def costs_after(moves):
    attempt, dice = kept(game := dealt_game("klondike")), random.Random(1)
    sheet = ScoreSheet(game)

    def play(move):
        game.play([move], auto_play=True)
        attempt.save()
        sheet.at(0)
        return Snapshot(attempt, 0.0)

    for number in range(moves):
        if number % 4 == 3:
            game.undo()
        saved = play(dice.choice(game.referee.legal_moves(game.position)))
    return {
        "size": len(saved.abandoned) / moves,
        "observing": calls_made(lambda: observe(game)) / moves,
        "loading": calls_made(lambda: reopened(attempt)) / moves,
        "a move": calls_made(lambda: [(game.undo(), play(DRAW), play(DRAW)) for _ in range(5)]),
    }


def test_the_cost_for_each_move_made_does_not_grow_with_the_game():
    short, long = costs_after(200), costs_after(1000)
    assert {name: cost for name, cost in long.items() if cost > 1.5 * short[name]} == {}
