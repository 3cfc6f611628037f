"""Finding a game by what it is like, and where the first screen leads."""

import pytest

from core.game.real_cards import RealGame
from core.rules import built_in
from core.rules.catalogue.measured import usual_length
from core.store.store import Store
from tests.support.app import playing
from tests.support.catalogue import ALL_GAMES
from tests.support.records import KLONDIKE, lose, win
from tui.screens.picker.entries import PickerEntries
from tui.screens.shell.profile import Profile

CHALLENGE = "tripeaks@20261229042"


@pytest.fixture
def entries():
    profile = Profile()
    yield PickerEntries(profile)
    profile.close()


def ids(sections):
    return [rules.id for section in sections for rules in section.entries]


def test_words_find_games_and_a_slip_is_forgiven(entries):
    expected = {
        "two deck": ("forty-thieves", "klondike"),
        "2 Decks": ("spider", "spider-three-decks"),
        "short": ("golf", "spider"),
        "skill": ("freecell", "klondike"),
        "no stock": ("yukon", "klondike"),
        "draw one": ("klondike-1", "klondike"),
        "short games of luck": ("bozo", "black-hole"),
        "two deck spi": ("mrs-mop", "spiderette"),
        "klondyke": ("klondike", "freecell"),
        "forty theives": ("forty-thieves", "klondike"),
        "shrot": ("golf", "spider"),
        "like FreeCell": ("bakers-game", "freecell"),
    }
    for query, (found, left_out) in expected.items():
        games = ids(entries.found(query))
        assert found in games and left_out not in games, query
    assert ids(entries.found("klondyke"))[0] == "klondike"


def test_filters_combine_and_each_order_has_its_headings(entries):
    entries.filters, entries.order = {"Decks": "Two decks", "Kind": "Spider-like"}, "Length"
    sections = entries.everything()
    lengths = [usual_length(built_in(game)) for game in ids(sections)]
    assert [section.heading for section in sections] == ["Medium", "Long"] and lengths == sorted(lengths)
    assert "spider" in ids(sections) and not {"spiderette", "forty-thieves"} & set(ids(sections))


def test_every_built_in_game_has_a_measured_length():
    assert [rules.id for rules in ALL_GAMES if not usual_length(rules)] == []


async def test_the_first_screen_shows_the_record_and_filters_by_it():
    with Store() as store:
        lose(store, 1, KLONDIKE)
        win(store, 4, built_in("golf"))
    async with playing(size=(120, 40)) as player:
        await player.sees("streak 1  ✗✓", "Recent form", "By kind")
        await player.press("/", *["down"] * 4, "right", "escape")
        await player.sees("Won: 1 of", "Golf", but_not="Klondike")
        await player.press("~")
        await player.sees("like Golf")


@pytest.mark.slow
async def test_the_first_screen_leads_to_statistics_settings_real_cards_and_a_surprise():
    async with playing() as player:
        for row, sign in {"Statistics...": "Statistics ", "Settings...": "Card size", "Surprise me": "Today"}.items():
            await player.click(row)
            await player.press("enter")
            await player.sees(sign)
            await player.press("escape")
        await player.click("Real cards...")
        await player.press("enter", *"gaps", "enter")
        await player.sees("The cards decide how Gaps is laid out")
        await player.press("enter", "ctrl+u", *"golf", "enter")
        await player.sees("which card?")
        assert isinstance(player.game, RealGame)


async def test_a_begun_challenge_is_marked_and_is_not_opened_for_the_plain_game():
    async with playing(CHALLENGE) as player:
        await player.press("space", "g")
        await player.sees("Challenge: TriPeaks", "the challenge of 29 Dec")
        await player.press(*"tripeaks", "enter")
        await player.sees("TriPeaks  Deal", "Your challenge is still saved")
        await player.press("g", "enter")
        await player.sees("TriPeaks  Challenge of 29 Dec", "Moves 1")
