"""Which cards stand out from which."""

import pytest
from rich.color import Color, ColorSystem

from core.rules import Area, Place
from tests.support.table import FELT, LARGE, SMALL, dealt, painted, painted_text, scene_of, staged
from tui.table.paint.look import Look
from tui.themes import THEME_NAMES, palette

FIRST_PILE = Place(Area.TABLEAU, 0)


def style_at(rows, x, y):
    return next(iter(rows[y].crop(x, x + 1))).style


def bright_cards(game, look=FELT):
    scene = scene_of(game)
    rows = painted(scene, look=look)
    spots = [spot for spot in scene.spots if spot.place == FIRST_PILE and spot.face_up]
    return [look.name(spot.card) for spot in spots if style_at(rows, *spot.rect[:2]).bgcolor.name == look.palette.face]


@pytest.mark.parametrize(
    ("game_id", "pile", "run"),
    [
        ("spider", "2C|KS 9H 8S 7S 6S", "8♠ 7♠ 6♠"),
        ("yukon", "2C|KS 4D 9H 8S 7D", "9♥ 8♠ 7♦"),
        ("russian", "2C|9H 8S 7S", "8♠ 7♠"),
        ("klondike", "2C|9H 8S 7D", "9♥ 8♠ 7♦"),
        ("freecell", "9H 8S 2D 5C 4H", "5♣ 4♥"),
        ("la-belle-lucie", "9H 8S 2D", "2♦"),
    ],
)
def test_only_the_run_at_the_end_of_a_pile_is_bright(game_id, pile, run):
    assert bright_cards(staged(game_id, pile)) == run.split()


@pytest.mark.parametrize("theme", THEME_NAMES)
def test_the_run_stands_out_in_every_theme(theme):
    assert bright_cards(staged("spider", "9H 8S 7S"), Look(palette(theme))) == ["8♠", "7♠"]


def test_without_colour_the_cards_under_the_run_are_dotted():
    text = painted_text(scene_of(staged("yukon", "4D 9H 8S")), look=Look(palette("terminal"), colour=False))
    assert "╭4♦···╮" in text and "╭9♥───╮" in text


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_each_back_in_a_peak_has_a_margin_and_differs_from_those_on_it(size):
    game = dealt("tripeaks")
    scene = scene_of(game, size)
    rows = painted(scene, size)
    corners = {spot.place.slot: spot.rect[:2] for spot in scene.spots if spot.place.area is Area.TABLEAU}
    for slot, covers in enumerate(rule.covered_by for rule in game.referee.piles.tableau):
        x, y = corners[slot]
        assert (style_at(rows, x, y).bgcolor.name == FELT.palette.pattern) == bool(covers)
        for left, top in (corners[cover] for cover in covers):
            assert style_at(rows, x + 1, y + 1).bgcolor != style_at(rows, left + 1, top + 1).bgcolor


@pytest.mark.parametrize("theme", ["felt", "midnight", "claret", "light"])
def test_the_shades_stay_apart_in_a_terminal_of_256_colours(theme):
    colours = palette(theme)
    shades = (colours.face, colours.shade, colours.deep_shade, colours.back, colours.deep_back, colours.pattern)
    assert len({Color.parse(shade).downgrade(ColorSystem.EIGHT_BIT).number for shade in shades}) == len(shades)
