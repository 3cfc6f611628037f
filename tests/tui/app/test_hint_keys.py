"""Typing the keys that a hint prints makes the move that it names, all the hinted to the win."""

import os
import re
from itertools import islice

import pytest

from core.coach import jobs
from core.coach.fair import finish
from core.game.canonical import canonical_position
from core.rules import DRAW, built_in, parse_move, referee_for
from core.rules.catalogue.game_files import reserved_ids
from tests.support.app import playing
from tests.support.catalogue import ALL_GAMES, representative_games
from tests.support.coaching import PLAN
from tests.support.exhaustive import after_random_play
from tests.support.gestures import press, until
from tests.support.table import staged, table_for
from tests.support.winnable import FIRST_DEALS, winnable_deals
from tui.table.input.labels import pile_labels
from tui.table.input.rehearsal import keys_for

# A deal of every game takes most of a minute, so it is CI that plays several, and types every hint of the long ones.
DEALS = int(os.environ.get("BOZO_FUZZ_ROUNDS", "1"))
MOST_HINTS, TYPED_HINTS = 1500, 50


def keys_in(message):
    printed = re.search(r"\(([^()]+)\)", message)
    assert printed, message
    words, _, times = printed[1].partition(" ×")
    return [key for word in words.split() for key in ([word] if word == "space" else word)] * int(times or 1)


async def follow_the_hints(player, label="Proven to win", most=MOST_HINTS):
    play, game = player.app.play, player.game
    for _ in range(most):
        if game.is_won:
            return
        player.app.commands.run("hint")
        await until(lambda: not play.coach.conversation.task.is_running)
        hint, hinted, before, cursor = play._message.text, play.table._pointed, game.position, game.cursor
        assert PLAN.sub("", hint, 1).startswith(label if game.rules.has_choices else "Hint"), hint
        await player.press(*keys_in(hint))
        await until(lambda before=before: game.position is not before)
        made = [move for turn in game.turns[cursor:] for move in turn.moves][: len(hinted)]
        if hinted[0] == DRAW:
            # Cards may go home by themselves between the draws.
            assert [turn.moves[0] for turn in game.turns[cursor:]] == list(hinted), hint
        else:
            assert (
                len({canonical_position(game.rules, game.referee.replay(before, moves)) for moves in (made, hinted)})
                == 1
            ), hint
        assert play.table.hand.source is None, hint
    assert most < MOST_HINTS, f"the hints of {game.rules.id}@{game.deal.id} go round"


def play_the_rest(player):
    play, game = player.app.play, player.game
    if game.rules.has_choices:
        play.play(play.coach.conversation.analysis.lines.line_at(game.cursor))
    else:
        player.app.commands.run("finish")


@pytest.mark.slow
async def test_the_reported_deal_is_won():
    async with playing("spider-1@1", proven_hints=True) as player:
        await player.press("h")
        await player.sees("Proven to win")
        assert keys_in(player.lines[-2]) == keys_in(player.app.play._message.text)
        await player.press(*keys_in(player.lines[-2]))
        with player.app.batch_update():
            await follow_the_hints(player)
        await player.sees("You won!")


async def test_the_keys_of_fair_hints_make_their_moves():
    async with playing("klondike@3") as player:
        await follow_the_hints(player, "Hint", most=5)
        assert player.game.cursor > 8


@pytest.mark.slow
async def test_a_few_games_are_won():
    await win_by_hints(map(built_in, ("freecell", "tripeaks", "clock", "terrace")))


@pytest.mark.slow
@pytest.mark.parametrize("share", range(8))
async def test_every_game_is_won(share):
    await win_by_hints(ALL_GAMES[share::8])


async def win_by_hints(games):
    async with playing("clock@0", proven_hints=True) as player:
        for rules in games:
            for number, _ in islice(
                winnable_deals(rules), 1 if rules.id in FIRST_DEALS or rules.id not in reserved_ids() else DEALS
            ):
                await player.paste(f"{rules.id}@{number}")
                await player.press("enter")
                await until(lambda number=number: player.game.deal.number == number and not player.game.turns)
                with player.app.batch_update():
                    await follow_the_hints(player, most=MOST_HINTS if DEALS > 1 else TYPED_HINTS)
                    if not player.game.is_won:
                        play_the_rest(player)
                await player.sees("You won!")
                await player.press("escape")


TWO_RED_TWOS = staged("klondike", "3S", foundations=["AH 2H", "AD 2D"])


@pytest.mark.parametrize(
    ("game", "move", "words"),
    [
        (staged("spider-1", "KS QS", "5S"), "t1>t3:2", "K♠…Q♠ to a space (1 3)"),
        (staged("spider-1", "2S|KS QS JS", "5S"), "t1>t3:2", "Q♠…J♠ to a space (1 3)"),
        (staged("freecell", "2S 9C 8H"), "t1>t2", "8♥ to a space (1 2)"),
        (staged("yukon", "2S|8H 3C 8D", "9S"), "t1>t2", "8♦ to 9♠ (1 2)"),
        (TWO_RED_TWOS, "f2>t1", "2♦ to 3♠ (d 1)"),
        (TWO_RED_TWOS, "f1>t1", "2♥ to 3♠ (d 1)"),
    ],
)
async def test_two_keys_that_could_mean_several_moves_mean_the_hinted_one(game, move, words):
    game.restart()
    async with table_for(game) as pilot:
        hinted = [parse_move(move)]
        pilot.app.table.point_at(hinted)
        assert pilot.app.table.describe(hinted) == words
        first, second = keys_in(words)
        await press(pilot, first)
        # As when the solver has finished checking the move.
        pilot.app.table.point_at(hinted)
        await press(pilot, second)
        assert pilot.app.played == [move]


async def test_a_move_that_is_not_pointed_at_is_given_no_keys():
    async with table_for(staged("spider-1", "KS QS", "5S")) as pilot:
        assert pilot.app.table.describe([parse_move("t1>t3:2")]) == "K♠…Q♠ to a space"


@pytest.mark.parametrize("rules", representative_games(), ids=lambda rules: rules.id)
def test_other_moves_have_keys_too(rules):
    referee, offered = referee_for(rules), 0
    for deal in range(100):
        if deal >= 3 * DEALS and offered:
            break
        position = after_random_play(rules, deal, 12 * (deal % 6))
        for hinted in finish(jobs.options(rules, position)):
            offered += 1
            assert hinted == (DRAW,) or keys_for(referee, position, hinted, pile_labels(rules, position)), (
                deal,
                hinted,
            )
    assert offered
