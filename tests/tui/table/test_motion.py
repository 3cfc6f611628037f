"""Animations, on a clock that the tests turn by hand."""

from itertools import pairwise

import pytest

from core.cards import KING, rank_of, suit_of
from core.rules import parse_move
from core.rules.model.moves import parse_place
from tests.support.gestures import cell_of, drag_to, press, screen_lines, screen_text, until
from tests.support.table import SMALL, dealt, painted_text, scene_of, staged, table_for
from tui.table import motion
from tui.table.layout import Size, lay_out


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("tui.table.view.monotonic", clock)
    return clock


def column_of(app, text):
    return next(line.index(text) for line in screen_lines(app) if text in line)


def far_move():
    return staged("klondike", "7S", "", "", "", "", "", "8D", stock="2C 3C")


async def test_a_card_glides_to_its_pile_and_then_nothing_runs(clock):
    async with table_for(far_move(), animations=True) as pilot:
        app = pilot.app
        start, end = column_of(app, "7♠"), column_of(app, "8♦")
        await press(pilot, "1", "7")
        early = column_of(app, "7♠")
        assert app.played == ["t1>t7"] and start < early < end
        clock.now += motion.MOVE_SECONDS / 3
        await until(lambda: early < column_of(app, "7♠") < end)
        clock.now += motion.MOVE_SECONDS
        await until(lambda: not app.table.is_animating)
        assert column_of(app, "7♠") == end and not any(timer._task for timer in app.table._timers)


async def test_input_does_not_wait_for_an_animation(clock):
    async with table_for(far_move(), animations=True) as pilot:
        await press(pilot, "1", "7", "space", "7")
        assert pilot.app.played == ["t1>t7", "draw"]
        assert not pilot.app.table.is_animating and "7♠▔▔●" in screen_text(pilot.app)


async def test_dropped_cards_do_not_fly_again(clock):
    async with table_for(far_move(), animations=True) as pilot:
        await drag_to(pilot, *(cell_of(pilot.app.table, parse_place(pile)) for pile in ("t1", "t7")))
        assert pilot.app.played == ["t1>t7"] and not pilot.app.table.is_animating


async def test_a_match_that_is_discarded_for_the_player_is_shown_first(clock):
    async with table_for(staged("bozo", stock="5H 9C KS 2H 4C"), animations=True, auto_discard=True) as pilot:
        await press(pilot, "space")
        assert pilot.app.played == ["draw t2+t3"]
        clock.now += motion.MOVE_SECONDS + motion.MATCH_SECONDS / 2
        await until(lambda: "same suit!" in screen_text(pilot.app))


async def test_a_deal_and_a_win_play_out_and_leave_the_table_as_it_was(clock):
    game = dealt("freecell")
    async with table_for(game, animations=True) as pilot:
        app, table = pilot.app, pilot.app.table
        still = screen_text(app)
        shows = (lambda: table.show(game.rules, game.position, deal=True), table.celebrate)
        for begin, seconds in zip(shows, (motion.DEAL_SECONDS, motion.WIN_SECONDS), strict=True):
            begin()
            first = screen_text(app)
            clock.now += seconds / 2
            await until(lambda first=first: screen_text(app) not in (first, still))
            clock.now += seconds
            await until(lambda: not table.is_animating)
            assert screen_text(app) == still


def test_a_refill_and_the_draw_that_follows_it_glide_from_their_own_piles():
    game = staged(
        "windmill", "2D", *["9S", "9H", "9C", "9D", "8S", "8H", "8D"], foundations=["AC"], waste="5H", stock="7C 8C"
    )
    before, turn = scene_of(game), game.play([parse_move("t1>f1")])
    (clip,) = motion.turn_clips(before, scene_of(game), turn.moves)
    flights = {str(before.place_at(card.x, card.y)): str(card.spot.place) for card in clip.frame(0).flying}
    assert flights == {"t1": "f1", "w": "t1", "s": "w"}


def finished(game_id):
    """With the cards where a win leaves them."""
    game = dealt(game_id)
    rules, position = game.rules, game.position
    cards = sorted(rules.deck, key=lambda card: (suit_of(card), rank_of(card)))
    if game_id == "gaps":
        return rules, position
    empty = position._replace(tableau=((),) * len(position.tableau), face_down=(0,) * len(position.tableau), stock=())
    if position.foundations[1:]:
        suits = [tuple(sorted(set(cards[at : at + 13 * rules.decks]))) for at in range(0, len(cards), 13 * rules.decks)]
        return rules, empty._replace(foundations=tuple(suits * rules.decks))
    if game_id == "accordion":
        return rules, empty._replace(tableau=((cards[0],),), face_down=(0,), discard=tuple(cards[1:]))
    return rules, empty._replace(discard=tuple(cards))


@pytest.mark.parametrize("game_id", ["klondike", "spider", "pyramid", "bozo", "accordion", "clock", "gaps"])
def test_in_a_win_every_card_leaps_in_turn_and_the_trails_stay_short(game_id):
    rules, position = finished(game_id)
    scene = lay_out(rules, position, Size(*SMALL))
    clip = motion.win_clip(scene)
    frames = [clip.frame(step / 240) for step in range(240)]
    leapers = list(dict.fromkeys(card.spot for frame in frames for card in frame.flying))
    assert sorted(spot.card for spot in leapers) == sorted(position.cards()) and rank_of(leapers[0].card) == KING
    assert all(0 <= len(later.absent) - len(frame.absent) <= 2 for frame, later in pairwise(frames))
    assert 50 < max(len(frame.trails) for frame in frames) < 250
    assert not frames[-1].flying and set(scene.spots) <= frames[-1].absent


def test_in_a_win_the_discards_count_down():
    clip = motion.win_clip(lay_out(*finished("pyramid"), Size(*SMALL)))
    halfway = clip.frame(0.4)._replace(flying=())
    assert f"({52 - len(halfway.absent)})" in painted_text(halfway) and 20 < len(halfway.absent) < 40


async def test_animations_can_be_turned_off(clock):
    async with table_for(far_move(), animations=False) as pilot:
        await press(pilot, "1", "7")
        pilot.app.table.celebrate()
        assert not pilot.app.table.is_animating and column_of(pilot.app, "7♠") == column_of(pilot.app, "8♦")
