"""Text mode, played by its lines alone."""

import re
import subprocess
from contextlib import asynccontextmanager

import pytest

from core.game.real_cards import game_from_view
from core.rules import Area, built_in, observe
from core.rules.play.blanks import blank_deal
from core.store.store import Store
from tests.support.app import LIMITS, dealt, fork
from tests.support.catalogue import ALL_GAMES
from tests.support.table import staged
from tests.support.terminal import BOZO, ROOT
from tests.support.winnable import winnable_deals
from tui.screens.play.next_game import first_game
from tui.screens.shell.profile import Profile
from tui.text.commands import TextCommands
from tui.text.narration import card_name
from tui.text.table import TextTable

CARD_CODE = re.compile(r"\b(10|[2-9AJQK])[SHCD]\b")


class Listener:
    def __init__(self, game, **settings):
        self.profile, self._lines = Profile(**settings), []
        first = first_game(self.profile, dealt(game) if isinstance(game, str) else game)
        self.table = TextTable(self.profile, first, self._lines.append, LIMITS)
        self._commands = TextCommands(self.table)

    async def type(self, *lines):
        """What is said in answer to the last line."""
        for line in lines:
            self._lines.clear()
            await self._commands.take(line)
        return self.heard

    @property
    def heard(self):
        text = "\n".join(self._lines)
        assert text.isascii() and not CARD_CODE.search(text), text
        return text


@asynccontextmanager
async def listening(game, **settings):
    player = Listener(game, **settings)
    try:
        await player.table.begin()
        yield player
    finally:
        await player.table.close()
        player.profile.close()


async def test_a_pile_is_read_and_a_move_and_a_draw_say_what_they_turn_up():
    async with listening("klondike@7101") as player:
        assert await player.type("4") == "Pile 4: two of diamonds, on 3 face-down cards."
        moved = await player.type("4 5")
        assert "two of diamonds to three of spades" in moved and "The queen of diamonds is turned up in pile 4" in moved
        assert "The nine of clubs is on top of the waste" in await player.type("draw")
        assert "Waste, from the top: nine of clubs, queen of spades, ten of hearts" in await player.type("seen")
        assert "two of diamonds in pile 5" in await player.type("find the two of diamonds")
        assert await player.type("find 7") == "Found: seven of hearts in pile 2; 3 not seen yet."
        assert "Took back: two of diamonds to three of spades" in await player.type("undo", "u")


@pytest.mark.parametrize(
    "line", ["4 5", "45", "Move pile 4 to pile 5.", "2d 3s", "two of diamonds on 5", "play 4", "t4>t5"]
)
async def test_a_move_can_be_typed_in_many_ways(line):
    async with listening("klondike@7101") as player:
        await player.type(line)
        assert [str(move) for turn in player.table.game.turns for move in turn.moves] == ["t4>t5"]


async def test_a_line_that_makes_no_move_says_why_and_changes_nothing():
    answers = {
        "7 1": "does not go on five of diamonds",
        "lok": "did you mean 'look'?",
        "9 1": "'9' is not a pile",
        "as 1": "The ace of spades is not showing",
        "4 5, 3 cards": "face down",
        "4 5, 0 cards": "That pile has 4 cards",
        "draw lots": "with a number",
        "row 1": "no rows",
        "find x": "Name a card",
        "game nothing": "There is no game called",
        "t99>t1": "no pile t99",
        "discard": "you name the cards",
        "\x1b[2J 1": "is not a pile",
    }
    async with listening("klondike@7101") as player:
        for line, words in answers.items():
            assert words in await player.type(line), line
        assert not player.table.game.turns


async def test_every_listed_move_is_made_by_what_is_listed_with_it():
    async with listening(staged("freecell", "KC 9H 8S 7D", "10S", cells=["2C"]), auto_play=False) as player:
        lines = re.findall(r"\((.+)\)$", await player.type("moves"), re.MULTILINE)
        assert {"1 2", "1 3, 2 cards", "z 3"} <= set(lines)
        reached = set()
        for line in lines:
            await player.type(line)
            reached.add(player.table.game.position)
            await player.type("undo")
        assert len(reached - {player.table.game.start}) == len(lines)


async def test_verdicts_going_back_auto_solve_and_the_record():
    async with listening(fork()) as player:
        assert "No useful move is left" in await player.type("play 1")
        assert "No longer" in (verdict := await player.type("winnable")) and '"back" goes back' in verdict
        assert "(play 2)" in await player.type("back")
        assert "Type yes or no" in await player.type("solve")
        assert await player.type("no") == "Nothing has changed."
        assert "Solved" in await player.type("solve", "yes")
        assert "1 auto-solved" in await player.type("stats")
        assert "The game is won" in await player.type("play 1")


async def test_real_cards_are_asked_for_one_by_one():
    rules = built_in("aces-up")
    async with listening(game_from_view(rules, blank_deal(rules))) as player:
        assert "What is the card in pile 1?" in player.heard
        assert "already somewhere else" in await player.type("7h", "seven of hearts")
        assert "Pile 4: two of clubs" in await player.type("8h", "as", "undo", "ks", "2c")
        assert "Discarded the seven of hearts" in await player.type("play 1")


async def test_a_few_games_are_won_from_what_is_said():
    await win_by_ear(map(built_in, ("golf", "pyramid", "bozo-keep")))


@pytest.mark.slow
@pytest.mark.parametrize("share", range(5))
async def test_every_game_is_won_from_what_is_said(share):
    await win_by_ear(ALL_GAMES[share::5])


async def win_by_ear(games):
    """Only what is in a hint's brackets is typed. The game is read just to check what has been said."""
    async with listening("clock@0") as player:
        for rules in games:
            heard = await player.type(f"game {rules.id}@{next(winnable_deals(rules))[0]}")
            assert "Yes, it can be won" in await player.type("winnable")
            while "You won!" not in heard:
                check_heard(player.table.game, heard)
                hint = await player.type("hint")
                line = "finish" if '"finish" finishes' in heard else re.search(r": [^(]*\(([^)]+)\)", hint)[1]
                cursor, heard = player.table.game.cursor, await player.type(line)
                assert player.table.game.cursor > cursor, (rules.id, hint, heard)
            assert "you have won 1 of 1" in await player.type("stats")


def check_heard(game, heard):
    """Every card in play that has just come into view is named, and no card that is still unseen."""
    if game.cursor > 5:
        return
    view, before = observe(game), game.position_at(max(game.cursor - 1, 0))
    # An empty place may say which card it waits for.
    news = re.sub(r"(for an?|takes the) [^.]*", "", heard)
    assert [card for card in set(view.unseen) - set(view.position.cards()) if card_name(card) in news] == []
    for place in game.referee.open_places(game.position):
        top = view.position.pile(place)[-1]
        is_new = not game.cursor or not before.has(place) or before.pile(place)[-1:] != (top,)
        if (
            top >= 0
            and is_new
            and not (game.cursor and game.referee.piles.row.distances and place.area is Area.TABLEAU)
        ):
            assert card_name(top) in heard, (game.rules.id, place, heard)


def play(*arguments, lines):
    command = (*BOZO, "play", *arguments, "--text")
    return subprocess.run(command, input=lines, capture_output=True, timeout=120, cwd=ROOT, check=False)


def test_a_pipe_plays_and_the_end_of_input_saves():
    done = play("klondike@7101", lines="4 5\r\ndraw\r\n".encode("utf-16"))
    assert (done.returncode, done.stderr) == (0, b"") and b"\x1b" not in done.stdout
    assert done.stdout.decode().splitlines()[-1] == "Your game is saved."
    with Store() as store:
        assert store.resume().game.cursor == 2


@pytest.mark.slow
def test_the_last_game_is_taken_up_and_a_winnable_deal_can_be_asked_for():
    play("golf@4", lines=b"draw\nquit\ndraw\n")
    assert b"as you left it" in (said := play(lines=b"score\n\x81\n").stdout) and b"Moves 1" in said
    assert b"You won!" in play("bozo, keep them all", "--winnable", lines=b"finish\n").stdout
