"""Themes, card faces, and terminals with little colour."""

from dataclasses import replace
from itertools import product

import pytest
from rich.color import Color, ColorSystem, ColorType
from textual import events
from textual.geometry import Size as Window

from core.cards import ACE, JACK, KING, QUEEN, SPADES, make_card, ordered_deck, parse_card
from core.rules import STOCK, parse_move
from tests.support.gestures import press, screen_text, until
from tests.support.table import GAME_IDS, LARGE, SMALL, dealt, painted_text, scene_of, staged, table_for
from tui.table.layout import Part
from tui.table.layout.geometry import CARD_SIZES
from tui.table.paint.look import Highlight, Look
from tui.table.paint.painter import Flying, Frame
from tui.table.paint.sheet import Picture
from tui.table.paint.sprites import face
from tui.themes import SIXTEEN_COLOURS, THEME_NAMES, app_theme, palette

PILES = ("2C|9C 8H", "10H", "9S")


def segments(app):
    return [segment for strip in app.screen._compositor.render_strips() for segment in strip]


def text_of(sprite):
    return "\n".join("".join(character for character, _ in line) for line in sprite)


def contrast(*colours):
    """The ratio of the Web Content Accessibility Guidelines."""

    def luminance(colour):
        channels = [value / 255 for value in Color.parse(colour).get_truecolor()]
        linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, colours))
    return lighter / darker


@pytest.mark.parametrize("system", [ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT])
@pytest.mark.parametrize("name", [name for name in THEME_NAMES if name != SIXTEEN_COLOURS])
def test_every_ink_is_readable_on_every_paper(name, system):
    def shown(*colours):
        return [Color.parse(colour).downgrade(system).get_truecolor().hex for colour in colours]

    colours, theme = (read(name, system is ColorSystem.EIGHT_BIT) for read in (palette, app_theme))
    inks = (colours.black, colours.red, colours.clubs, colours.diamonds)
    papers = (colours.shade, colours.deep_shade, *(Look(colours).tint(mark, colours.face) for mark in Highlight))
    pairs = [*product(inks, papers), (colours.key, colours.felt), (colours.caption, colours.felt)]
    pairs += product((theme.foreground, theme.accent, theme.success, theme.error), (theme.background, theme.surface))
    pairs += [(theme.foreground, theme.panel), (theme.accent, theme.panel)]
    assert [pair for pair in pairs if contrast(*shown(*pair)) < 4.5] == []
    assert contrast(*shown(theme.foreground, theme.background)) >= 7
    assert len(set(shown(*inks))) == 4


async def test_a_terminal_of_256_colours_gets_the_inks_chosen_for_it():
    async with table_for(staged("klondike", "9D"), colours="256", four_colour=True) as pilot:
        style = next(segment.style for segment in segments(pilot.app) if "9♦" in segment.text)
        assert style.color.name == palette("felt", has_256_colours=True).diamonds != palette("felt").diamonds


def test_sixteen_colours_can_be_read_on_a_light_terminal_too():
    theme, look = app_theme(SIXTEEN_COLOURS), Look(palette(SIXTEEN_COLOURS), four_colour=True)
    assert {theme.accent, theme.foreground, theme.success, theme.warning, theme.error} == {"ansi_default", "ansi_red"}
    cards = [make_card(ACE, suit) for suit in range(4)]
    corners = [next(style for text, style in face(look, Picture(7, 5), card)[0] if text == "A") for card in cards]
    assert [(style.bold, bool(style.reverse)) for style in corners] == [(None, False)] * 3 + [(None, True)]


def test_four_colours_keep_the_red_suits_warm_and_the_black_ones_cold():
    look = Look(palette("felt"), four_colour=True)
    inks = [Color.parse(look.ink(make_card(ACE, suit))).get_truecolor() for suit in range(4)]
    assert len(set(inks)) == 4 and [ink.red > ink.blue + 100 for ink in inks] == [False, True, False, True]


@pytest.mark.parametrize("size", [size for size in CARD_SIZES if size.height >= 7])
def test_large_cards_have_as_many_pips_as_their_rank_and_three_different_figures(size):
    plain, solid = Look(palette("felt"), colour=False), Look(palette("felt"))
    for rank in range(1, 11):
        assert text_of(face(plain, Picture(*size), make_card(rank, SPADES))).count("♠") == rank + 2
    for look in (plain, solid):
        assert len({face(look, Picture(*size), make_card(rank, SPADES))[1:-1] for rank in (JACK, QUEEN, KING)}) == 3


def test_every_size_spells_rank_and_suit_in_a_corner():
    look = Look(palette("felt"))
    for size, card in product(CARD_SIZES, ordered_deck()):
        sprite = face(look, Picture(*size), card)
        assert look.name(card) in text_of(sprite[:1])
        assert {len(line) for line in sprite} == {size.width}


@pytest.mark.parametrize("picture", [Picture(15, 1, Part.TOP), Picture(15, 2, Part.TOP), Picture(21, 16)])
def test_a_large_card_names_its_suit_and_leaves_room_for_a_sign(picture):
    hinted = picture._replace(highlight=Highlight.HINT)
    for card, words in {"10D": "10♦ diamonds", "6C": "6♣ clubs", "6S": "6♠ spades"}.items():
        top = text_of(face(Look(palette("felt")), hinted, parse_card(card))[:1])
        assert words in top and "★" in top


def test_each_card_of_a_dragged_run_of_large_cards_can_be_read():
    scene = scene_of(staged("klondike", "9H 8S 7D"), LARGE)
    run = [Flying(spot, 50, 20 + row, Highlight.HELD) for row, spot in enumerate(scene.spots)]
    text = painted_text(Frame(scene, absent=scene.spots, flying=run), LARGE)
    assert all(name in text for name in ("9♥", "8♠", "7♦"))


async def test_cursor_selection_and_hint_keep_the_suits_colour():
    async with table_for(staged("klondike", *PILES)) as pilot:

        def corner():
            style = next(segment.style for segment in segments(pilot.app) if "8♥" in segment.text)
            return style.color.name, style.bgcolor.name

        seen = [corner()]
        for key in ("right", "enter"):
            await press(pilot, key)
            seen.append(corner())
        await press(pilot, "escape", "right")
        pilot.app.table.point_at([parse_move("t1>t3")])
        inks, papers = zip(*seen, corner(), strict=True)
        assert set(inks) == {palette("felt").red} and len(set(papers)) == 4


async def test_without_colour_every_mark_is_drawn():
    async with table_for(staged("klondike", *PILES), colours=None) as pilot:
        await press(pilot, "right")
        assert "┏8♥━━◀┓" in screen_text(pilot.app)
        await press(pilot, "1")
        assert "╔9♣══●╗" in screen_text(pilot.app) and "┏10♥━▼┓" in screen_text(pilot.app)
        pilot.app.table.point_at([parse_move("t1>t3")])
        assert "┏8♥━━★┓" in screen_text(pilot.app)
        styles = {segment.text: segment.style for segment in segments(pilot.app)}
        assert styles["8♥"].reverse and not styles["9♣"].reverse
        assert all(
            not colour or colour.is_default for style in styles.values() for colour in (style.color, style.bgcolor)
        )


async def test_a_terminal_of_sixteen_colours_gets_its_own_colours():
    async with table_for(dealt("klondike"), colours="standard", theme="claret") as pilot:
        colours = {colour for segment in segments(pilot.app) for colour in (segment.style.color, segment.style.bgcolor)}
        assert {colour.type for colour in colours} == {ColorType.STANDARD} and len(colours) > 4


async def test_letters_replace_the_suit_signs():
    async with table_for(staged("klondike", *PILES), suit_letters=True) as pilot:
        assert "10H" in screen_text(pilot.app) and "♥" not in screen_text(pilot.app)


@pytest.mark.slow
async def test_pure_ascii_in_every_game():
    await check_ascii(SMALL, GAME_IDS)


@pytest.mark.parametrize(
    ("size", "game_ids"),
    [(SMALL, ["bisley", "clock", "gaps", "pyramid", "royal-cotillion"]), (LARGE, ["accordion", "bozo", "klondike"])],
)
async def test_pure_ascii(size, game_ids):
    await check_ascii(size, game_ids)


async def check_ascii(size, game_ids):
    async with table_for(dealt("klondike"), size, ascii_only=True) as pilot:
        for game in map(dealt, game_ids):
            pilot.app.start(game)
            await press(pilot, "space", "1", "right")
            assert screen_text(pilot.app).isascii(), game.rules.id
        assert "".join(pilot.app.prompts + pilot.app.refusals).isascii()


async def test_the_same_game_in_another_layout_is_laid_out_afresh():
    game = dealt("klondike")
    async with table_for(game) as pilot:
        table = pilot.app.table
        left = table.scene.boxes[STOCK].x
        table.show(replace(game.rules, layout=("foundations waste stock", "tableau")), game.position)
        assert left < 20 and table.scene.boxes[STOCK].x > 60


async def test_resizing_keeps_the_held_card_and_too_small_a_window_says_so():
    async with table_for(staged("klondike", *PILES)) as pilot:

        async def resize(*size):
            pilot.app.post_message(events.Resize(Window(*size), Window(*size)))
            await until(lambda: len(screen_text(pilot.app)) == (size[0] + 1) * size[1] - 1)
            await until(lambda: pilot.app.table.render_line(0).cell_length == size[0])

        await press(pilot, "1")
        await resize(30, 8)
        assert "too small" in screen_text(pilot.app) and "80x24" in screen_text(pilot.app)
        await press(pilot, "3", "space")
        await resize(200, 57)
        assert "●" in screen_text(pilot.app) and "clubs" in screen_text(pilot.app)
        await press(pilot, "2")
        assert pilot.app.played == ["t1>t2:2"]
