"""Games played to a win by keys, and random input."""

import random

import pytest
from textual import events

from core.dealing import Deal
from core.game import Game
from core.rules import built_in
from tests.support.app import mouse_events, playing
from tests.support.catalogue import ALL_GAMES, EVERYTHING
from tests.support.exhaustive import ROUNDS
from tests.support.gestures import play_by_keys
from tests.support.winnable import winnable_deals
from tui.keys import COMMANDS


@pytest.mark.slow
async def test_a_few_games_are_played_from_their_deals_to_a_win_by_keys():
    await win_by_keys(map(built_in, ("klondike", "pyramid", "chessboard")))


@pytest.mark.slow
@pytest.mark.parametrize("share", range(5))
async def test_every_game_is_played_from_its_deal_to_a_win_by_keys(share):
    await win_by_keys(ALL_GAMES[share::5])


async def win_by_keys(games):
    async with playing("clock@0", auto_play=False) as player:
        for rules in games:
            number, moves = next(winnable_deals(rules))
            await player.paste(f"{rules.id}@{number}")
            await player.press("enter")
            await player.sees(f"{rules.name}  Deal {number}", but_not="too small")
            # Frames that nobody looks at would be a third of the cost.
            with player.app.batch_update():
                for move in moves:
                    assert not player.app.play.is_stuck, f"{rules.id} has {move} left"
                    if "finishes the game" in player.app.play._message.text:
                        await player.press("f")
                        break
                    await play_by_keys(player.pilot, move)
            await player.sees("You won!", f"Won clean: {player.game.move_count} moves")
            assert player.tally.won == 1
            await player.press("escape")


SIZES = [(80, 24), (80, 24), (100, 30), (140, 45), (200, 60), (60, 18), (20, 5)]
# Quitting ends the test, and the odds screen would fill every core.
COMMAND_KEYS = [command.key for name, command in COMMANDS.items() if name not in ("quit", "odds")]
TABLE_KEYS = [*"1234567890dezxcvmtyi", "left", "right", "up", "down", "enter", "escape", "space", "space"]


@pytest.mark.parametrize("seed", range(2 * len(ROUNDS) if EVERYTHING else 1))
async def test_random_input_loses_no_card(seed, monkeypatch):
    # A random click may land on Quit.
    monkeypatch.setattr("tui.screens.play.commands.quit_safely", lambda *_: None)
    chance = random.Random(seed)
    games = random.Random(0).sample(ALL_GAMES, len(ALL_GAMES))[3 * seed :][:3]
    async with playing(Game.dealt(built_in("bozo"), Deal(seed)), animations=seed % 2 == 0) as player:
        for rules in games:
            await back_to_the_table(player)
            player.app.commands.deals.play_given(Game.dealt(rules, Deal(seed)))
            await player.resize(*chance.choice(SIZES))
            for _ in range(60 if EVERYTHING else 25):
                await random_input(player, chance)
                game = player.game
                assert sorted(game.position.cards()) == sorted(game.rules.deck)
                assert player.app.play.table.hand.position == game.position
            assert game.referee.replay(game.start, played(game)) == game.position
        assert player.app.is_running


def played(game):
    return [move for turn in game.turns[: game.cursor] for move in turn.moves]


async def back_to_the_table(player):
    while player.app.screen is not player.app.play:
        await player.press("escape")


async def random_input(player, chance):
    def somewhere(*kinds):
        x, y = (chance.randrange(length) for length in player.app.size)
        return mouse_events(x, y, *kinds, button=chance.choice((1, 1, 1, 3)))

    kind = chance.random()
    if kind < 0.3 and player.app.screen is not player.app.play:
        await player.press("escape")
    elif kind < 0.55:
        await player.press(*chance.choices(TABLE_KEYS, k=3))
    elif kind < 0.68:
        await player.press(chance.choice(COMMAND_KEYS))
    elif kind < 0.85:
        await player.send(*somewhere(events.MouseDown, events.MouseUp))
    elif kind < 0.98:
        await player.send(*somewhere(events.MouseDown), *somewhere(events.MouseMove, events.MouseUp))
    else:
        await player.resize(*chance.choice(SIZES))
