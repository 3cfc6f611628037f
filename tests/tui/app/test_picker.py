from core.folders import own_games_folder
from core.rules import Catalogue
from core.store.store import Store
from tests.support.app import fork, playing
from tests.support.catalogue import ALL_GAMES
from tests.support.records import KLONDIKE, deal, move


def draw_of(player):
    return player.game.referee.piles.draw


def write_own_game(name, text):
    own_games_folder().mkdir(parents=True, exist_ok=True)
    (own_games_folder() / f"{name}.toml").write_text(text)


async def test_a_first_start_has_challenges_and_a_short_list_and_enter_plays_klondike():
    async with playing() as player:
        await player.sees(
            f"{len(ALL_GAMES)} games", "Daily challenges", "Calendar", "Puzzles", "All luck", "? Help", "▀▀▀"
        )
        assert all(name in player.text for name in ("Bozo ", "FreeCell", "Spider", "Pyramid", "TriPeaks", "Golf"))
        await player.press("enter")
        await player.sees("Klondike  Deal")


async def test_no_description_is_cut_off():
    longest = max(Catalogue().games(), key=lambda rules: len(rules.description))
    async with playing() as player:
        await player.press(*longest.id)
        await player.sees("Found")
        assert all(word in player.text for word in longest.description.split())


async def test_all_games_are_a_key_away_with_variants_under_their_game():
    async with playing() as player:
        await player.press("tab")
        await player.sees("Klondike-like", "Luck", "You won", "│   Klondike  ", "│     Vegas (Draw 1)")
        listed = [entry for entry in player.app.screen.list_in_use.results if entry]
        assert sorted(rules.id for rules in listed) == sorted(rules.id for rules in Catalogue().games())
        await player.press("escape")
        await player.sees("Start with")


async def test_options_are_chosen_or_typed_and_a_favourite_is_remembered():
    async with playing() as player:
        await player.press("+", "right", "down", "right", "*")
        await player.sees("★ Klondike, draw 1, one pass")
        await player.press("enter")
        await player.sees("Klondike, draw 1, one pass  Deal")
        assert (draw_of(player).at_a_time, draw_of(player).passes) == (1, 1)
    async with playing() as player:
        await player.sees("Favourites", "★ Klondike, draw 1")
        await player.press(*"spider, draw 2")
        await player.sees("Spider has no option 'draw'")
        await player.press("escape", *"freecell, 6 cells", "enter")
        await player.sees("FreeCell, 6 cells  Deal")


async def test_help_opens_there_and_its_keys_are_not_typed():
    async with playing() as player:
        await player.press("?")
        await player.sees("Choosing", "teaches the game")
        await player.press("escape", "*")
        await player.sees("Type to search", "★ Klondike")


async def test_a_click_on_the_other_list_leaves_one_highlight():
    async with playing() as player:
        await player.click("Calendar")
        await player.sees("Your ticks and streak")
        await player.press("right")
        await player.sees("enter Play", but_not="Your ticks")


async def test_leaving_the_first_picker_quits():
    async with playing() as player:
        await player.sees("esc Quit")
        await player.press("escape")
        assert player.app._exit


async def test_search_finds_names_and_other_names():
    async with playing() as player:
        for typed, first in {"BAKERS G": "Baker's Game", "in a million": "Bozo", "patience": "Klondike"}.items():
            await player.press(*typed)
            await player.sees("Found")
            assert player.app.screen.highlighted.name == first
            await player.press("ctrl+u")
        await player.press(*"[zzz]", "enter")
        await player.sees("No game fits that")
        await player.press("ctrl+u", *"spidex", "backspace", "r", "down", "f1")
        await player.sees("Goal", "Rules")
        await player.press("escape")
        await player.click("Spiderette")
        await player.click("Play")
        await player.sees("Spiderette  Deal")


async def test_games_in_progress_and_wins_show_and_switching_loses_nothing():
    async with playing(fork()) as player:
        await player.press("2", "2", "1", "g", *"yukon", "enter", "g", *"klondike", "enter", "space", "g")
        await player.sees("In progress", "• Klondike", " move", "✓")
        assert "Golf" in next(line for line in player.lines if "✓" in line)
        await player.press(*"golf")
        await player.sees("45.1%", "1/1")
        await player.press("enter", "g", *"klondike", "enter")
        await player.sees("Klondike", "as you left it")
        assert (player.game.cursor, player.tally.played) == (1, 0)


async def test_many_games_in_progress_leave_room_for_the_challenges():
    with Store() as store:
        for number in range(9):
            move(deal(store, number, KLONDIKE)).put_aside()
    async with playing() as player:
        await player.press("g")
        await player.sees("All 9 in progress", "TriPeaks", "Puzzles")


async def test_own_games_are_listed_as_text_and_a_broken_file_is_reported():
    write_own_game("mine", 'parent = "klondike"\nname = "[red]Mine[/]"\ndescription = "[link=x]y"\ndraw = 2')
    write_own_game("broken", 'parent = "klondike"\ndrow = 2')
    async with playing() as player:
        await player.press("tab")
        await player.sees(f"{len(ALL_GAMES) + 1} games", "Your own games", "[red]Mine[/]", "[link=x]y")
        await player.click("1 file of yours cannot be loaded")
        await player.sees("Your rules files", "drow")
        await player.press("enter", *"mine", "enter", "?", "tab")
        await player.sees("[red]Mine[/]", "[link=x]y", "2 cards")
        await player.press("escape")
        await player.sees("[red]Mine[/]  Deal")


async def test_an_edited_rules_file_applies_from_the_next_deal():
    write_own_game("mine", 'parent = "klondike"\ndraw = 2')
    async with playing() as player:
        await player.press(*"mine", "enter", "space")
        write_own_game("mine", 'parent = "klondike"\ndraw = 4')
        await player.press("space")
        assert draw_of(player).at_a_time == 2
        await player.press("n", "y")
        assert draw_of(player).at_a_time == 4


async def test_our_own_odds_stand_where_no_published_rate_fits():
    async with playing() as player:
        await player.press(*"simon")
        await player.sees("Simple Simon", "93-96%", but_not="97.5%")
