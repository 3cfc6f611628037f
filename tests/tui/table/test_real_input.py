"""Games of each kind, through real keys and mouse events."""

import random
from functools import partial

import pytest
from textual import events

from core.game.canonical import canonical_position
from core.rules import DISCARD
from tests.support.catalogue import EVERYTHING, representative_games
from tests.support.gestures import click, mouse, play_by_keys, play_by_mouse, press, screen_lines
from tests.support.table import GAME_IDS, dealt, table_for

GESTURES = {
    "labels": play_by_keys,
    "arrows": partial(play_by_keys, arrows=True),
    "clicks": play_by_mouse,
    "drags": partial(play_by_mouse, drag=True),
}


@pytest.mark.parametrize(("gesture", "length"), [("labels", 10), ("arrows", 2), ("clicks", 6), ("drags", 4)])
@pytest.mark.slow
async def test_any_legal_move_can_be_made(gesture, length):
    chance = random.Random(gesture)
    async with table_for(dealt(GAME_IDS[0])) as pilot:
        app = pilot.app
        # The labels play each kind of game, and the other gestures share the kinds out.
        share = slice(None) if gesture == "labels" else slice(list(GESTURES).index(gesture) - 1, None, 3)
        for game_id in [rules.id for rules in representative_games(0, share)]:
            game = dealt(game_id, chance.randrange(1000))
            app.start(game)
            for _ in range(length if EVERYTHING else min(length, 4)):
                legal = game.referee.legal_moves(game.position)
                if moves := [move for move in legal if game.referee.perform(game.position, move) != game.position]:
                    move = chance.choice(moves)
                    expected = game.referee.apply(game.position, move)
                    with app.batch_update():
                        await GESTURES[gesture](pilot, move)
                    assert app.refusals == [], f"{game_id}: {move}"
                    # Foundations that go on alike may stand in for each other.
                    assert game.position._replace(foundations=()) == expected._replace(foundations=()), game_id
                    piles = game.referee.piles
                    is_built_on = any(any(rule.takes.on) for rule in piles.tableau)
                    may_differ = piles.foundations[1:] and not (piles.has_plain_foundations and is_built_on)
                    assert game.position == expected or may_differ, game_id
                    assert canonical_position(game.rules, game.position) == canonical_position(game.rules, expected), (
                        f"{game_id}: {move}"
                    )


KEYS = [*"1234567890dezxcvmtyihjkl", "space", "left", "right", "up", "down", "enter", "enter", "escape", "é", "f5"]
MOUSE = [events.MouseDown, events.MouseDown, events.MouseMove, events.MouseUp, events.MouseUp, events.MouseScrollUp]


@pytest.mark.parametrize(("seed", "size"), list(enumerate([(80, 21), (57, 15), (131, 40)])))
@pytest.mark.slow
async def test_random_input_crashes_nothing_and_loses_no_card(seed, size):
    chance = random.Random(seed)
    async with table_for(dealt("bozo"), size, animations=True, key_set="vi") as pilot:
        app, turns = pilot.app, 0
        for game_id in [rules.id for rules in representative_games(-1)][seed :: 3 if EVERYTHING else 8]:
            game = dealt(game_id, seed)
            app.start(game)
            for _ in range(30):
                spots = app.table.scene.spots if app.table.scene else ()
                anywhere = (chance.randrange(size[0]), chance.randrange(size[1]))
                cell = chance.choice(spots).rect[:2] if spots and chance.random() < 0.8 else anywhere
                if (roll := chance.random()) < 0.45:
                    await press(pilot, chance.choice(KEYS))
                elif roll < 0.65:
                    await click(pilot, cell, chance.choice([1, 1, 3]), chance.choice([1, 2]))
                elif roll < 0.96:
                    await mouse(pilot, chance.choice(MOUSE), cell)
                elif game.undo():
                    app.start(game)
            turns += len(game.turns)
            if scene := app.table.scene:
                unseen = game.position.discard if DISCARD not in scene.boxes and game_id != "clock" else ()
                assert sorted([*(spot.card for spot in scene.spots), *unseen]) == sorted(game.rules.deck)
            assert {len(line) for line in screen_lines(app)} == {size[0]}
        assert turns > (10 if EVERYTHING else 3)
