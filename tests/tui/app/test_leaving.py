"""Leaving a game makes a loss only when the player chooses one, and a game that is asked for is the one dealt."""

from dataclasses import replace

import pytest

from core.dealing import Deal
from core.folders import own_games_folder
from core.game import Game
from core.game.auto_play import forced_moves
from core.notation import format_position
from core.rules import Catalogue, built_in
from core.store.store import Store
from tests.support.app import dealt, laid_out, playing
from tests.support.records import KLONDIKE, deal, lose, move


def nearly_won():
    """Finish wins it, before and after a draw."""
    homes = (" ".join(rank + suit for rank in "A23456789TJQ") for suit in "CDHS")
    foundations = "".join(f"foundation: {pile}\n" for pile in homes)
    tableau = "".join(f"tableau: {pile}\n" for pile in ("KC", "KD", "KH", *"----"))
    return laid_out(f"game: klondike-1\n{foundations}{tableau}stock: KS", Deal(1))


@pytest.mark.parametrize(
    "keys",
    [["n"], ["R"], ["I", "7", "enter"], ["I", *"golf@7", "enter"], ["g", *"yukon", "enter"], ["f", "n"]],
    ids=["new deal", "restart", "given deal", "deal of another game", "another game", "during the finish"],
)
async def test_a_game_that_finish_would_win_is_won_however_it_is_left(keys):
    async with playing(nearly_won(), auto_play=False, animations="f" in keys) as player:
        first = player.app.play.attempt
        await player.press("space")
        await player.press(*keys)
        store = player.app.profile.store
        assert player.app.play.attempt is not first
        assert ([line.summary for line in store.history()], store.saved_games()) == (["Won clean"], [])
        assert store.finished_game(store.history()[0].id).is_won


@pytest.mark.parametrize("comes_out", [True, False])
async def test_a_game_without_choices_is_given_up_only_if_it_would_not_come_out(comes_out):
    games = (Game.dealt(built_in("clock"), Deal(number)) for number in range(200))
    game = next(
        game
        for game in games
        if game.referee.is_won(game.referee.replay(game.start, forced_moves(game.referee, game.start))) == comes_out
    )
    async with playing(game) as player:
        await player.press("space", "n")
        await player.sees("won clean" if comes_out else "It will count as a loss")
        assert (player.tally.won, player.tally.lost) == (comes_out, 0)


@pytest.mark.parametrize("way", ["real cards", "deal", "position"])
async def test_a_given_game_leaves_the_one_in_progress_saved(way):
    async with playing("klondike@1") as player:
        await player.press("space")
        if way == "position":
            await player.paste(format_position(KLONDIKE, dealt("klondike@2").start))
        await player.press(*{"real cards": ["P", "ctrl+n"], "deal": ["I", "2", "enter"], "position": ["ctrl+s"]}[way])
        store = player.app.profile.store
        assert (player.game.cursor, store.history()) == (0, [])
        assert Deal(1) in [save.deal for save in store.saved_games()]
        if way == "real cards":
            await player.press("escape")
            await player.sees("Deal 1 ", "Moves 1")


def rules_file(folder, text):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "game.toml").write_text(f'parent = "klondike"\n{text}')
    return Catalogue().find(str(folder / "game.toml"))


@pytest.mark.parametrize("difference", ["draw = 4", 'draw = 2\nscoring = "vegas"'])
async def test_a_file_is_played_and_dealt_again_whatever_else_has_its_id(tmp_path, difference):
    with Store() as store:
        move(deal(store, 1, rules_file(own_games_folder(), "draw = 2")))
    wanted = rules_file(tmp_path / "b", difference)
    async with playing(rules=wanted) as player:
        await player.sees("Moves 0", "other rules is still saved")
        await player.press("n", "space")
    async with playing() as player:
        await player.press("n", "y")
        assert (player.game.rules, player.game.rules.scored_by) == (wanted, wanted.scored_by)
        await player.press("space", "g", *"game", "enter")
        await player.sees("Deal 1 ", "Moves 1")


async def test_a_save_keeps_rules_that_a_built_in_game_no_longer_has_until_the_next_deal():
    with Store() as store:
        move(deal(store, 1, replace(KLONDIKE, draw=2)))
    async with playing() as player:
        await player.sees("It keeps its old rules")
        await player.press("n", "y")
        await player.sees("The rules of this game have changed")
        assert player.game.rules == KLONDIKE


async def test_the_first_screen_tells_play_under_other_rules_apart():
    with Store() as store:
        lose(store, 1, replace(KLONDIKE, draw=2))
        move(deal(store, 2, replace(KLONDIKE, draw=2)))
    async with playing("golf@1") as player:
        await player.press("g")
        await player.sees("Klondike (other rules)")
        await player.press(*"klondike")
        await player.sees("Under other rules you won 0 of 1", but_not="You have won")


async def test_a_game_whose_id_now_deals_other_cards_is_copied_as_text():
    game = dealt("freecell@1")
    async with playing(Game(game.rules, game.start, Deal(2))) as player:
        await player.press("C")
        await player.sees("This deal as text")
