"""Neither the second half of a double click nor a held key does anything on the next screen."""

import time
from dataclasses import replace

import pytest
from textual import events

from core.store.store import Store
from tests.support.app import LIMITS, fork, key_event, mouse_events, playing
from tests.support.records import KLONDIKE, lose

WIN = ("2", "2", "1")
# Each change of screen: the keys that lead up to it, the text to click and the key to hold, and the screen it shows.
CHANGES = {
    "to the statistics": ((), "Statistics", "s", "StatisticsScreen"),
    "from the statistics": (("s",), "esc Back", "q", "PlayScreen"),
    "to the picker": ((), "Games", "g", "Picker"),
    "from the picker": (("g",), "esc Back", "escape", "PlayScreen"),
    "to a picked game": (("g", *"one-handed"), "All luck", "enter", "PlayScreen"),
    "to the options": (("g", *"spider"), "+ Options", "+", "OptionsPanel"),
    "from the options": (("g", *"spider", "+"), "esc Back", "escape", "Picker"),
    "to the calendar": ((":", *"chall"), "five daily deals", "enter", "CalendarPanel"),
    "to the rules": (("g",), "? Help", "?", "Help"),
    "from the rules": (("g", "f1"), "esc Back", "escape", "Picker"),
    "to the help": ((), "? Help", "?", "Help"),
    "from the help": (("?",), "esc Back", "enter", "PlayScreen"),
    "to the menu": ((), ": Menu", ":", "CommandMenu"),
    "from the menu": ((":", *"pause"), "hide the table", "enter", "Dialog"),
    "to a pause": ((), "0:00", "p", "Dialog"),
    "from a pause": (("p",), "Play on", "enter", "PlayScreen"),
    "to the settings": ((), "Settings", ",", "SettingsPanel"),
    "from the settings": ((",",), "esc Back", "q", "PlayScreen"),
    "to the keys": ((",", "end"), "Change keys", "enter", "KeysPanel"),
    "from the keys": ((",", "end", "enter"), "esc Back", "escape", "SettingsPanel"),
    "to a question": (("2", "u"), "n New", "n", "Dialog"),
    "from a yes": (("2", "u", "n"), "y Yes", "enter", "PlayScreen"),
    "from a no": (("2", "u", "n"), "n No", "n", "PlayScreen"),
    "to auto-solve's question": ((), "Auto-solve", "a", "Dialog"),
    "from the deal box": (("I", *"klondike@5"), "Play it", "enter", "PlayScreen"),
    "from the paste box": (("P",), "esc Back", "escape", "PlayScreen"),
    "to the end": (("2", "2"), "4♠", "1", "EndPanel"),
    "from the end": (WIN, "n New deal", "enter", "PlayScreen"),
    "to a replay": (WIN, "R Replay", "R", "PlayScreen"),
    "to the review": (WIN, "V Review", "V", "ReviewScreen"),
    "from the review": ((*WIN, "V"), "q Close", "q", "PlayScreen"),
    "to a review from the history": (("s", "2"), "enter Review", "enter", "ReviewScreen"),
    "back to the history": (("s", "2", "enter"), "q Close", "q", "StatisticsScreen"),
    "to the export": (("s",), "e Export", "e", "Dialog"),
    "from the reset": (("s", "r"), "n Cancel", "enter", "StatisticsScreen"),
    "from the odds": (("o",), "esc Back", "o", "PlayScreen"),
}
QUICK_CHANGES = ("from the statistics", "to a question", "to the end")


def state(player):
    app, play = player.app, player.app.play
    panel = app.screen
    typed = (getattr(panel, "_waiting", None), getattr(getattr(panel, "box", None), "value", None))
    reviewed = panel.game.cursor if type(panel).__name__ == "ReviewScreen" else None
    table = (play.game.rules.id, len(play.game.turns), play.attempt.marks, play.table.hand.source)
    record = len(app.profile.store.history())
    return [type(screen).__name__ for screen in app.screen_stack], typed, reviewed, table, record, app._exit


def at(event, seconds):
    event.time = seconds
    return event


@pytest.mark.parametrize("gesture", ["double click", "held key"])
@pytest.mark.parametrize(
    "change", [pytest.param(change, marks=[pytest.mark.slow] * (change not in QUICK_CHANGES)) for change in CHANGES]
)
async def test_a_repeat_changes_nothing_more(change, gesture, monkeypatch):
    monkeypatch.setattr("tui.screens.odds.OddsScreen._measure", lambda screen: screen._show())
    keys, text, key, screen = CHANGES[change]
    with Store() as store:
        lose(store, 1, KLONDIKE)
    async with playing(fork(), size=(150, 40)) as player:
        await player.press(*keys)
        await player.sees(text)
        start = time.monotonic() + 5
        if gesture == "double click":
            x, y = player.find(text)
            first = [at(event, start) for event in mouse_events(x, y, events.MouseDown, events.MouseUp)]
            rest = [at(event, start + 0.2) for event in mouse_events(x + 1, y, events.MouseDown, events.MouseUp)]
        else:
            first = [at(key_event(key), start)]
            rest = [at(key_event(key), start + 0.6 + repeat / 30) for repeat in range(20)]
        await player.send(*first)
        await player.sees()
        once, shown = state(player), player.app.screen
        assert once[0][-1] == screen
        await player.send(*rest)
        await player.sees()
        assert (state(player), player.app.screen) == (once, shown)


async def test_a_double_click_that_arrives_in_one_burst_keeps_a_win_clean():
    async with playing(fork()) as player:
        await player.press("s")
        await player.sees("esc Back")
        await player.send(*mouse_events(*player.find("esc Back"), *[events.MouseDown, events.MouseUp] * 2))
        await player.press(*WIN)
        await player.sees("Won clean")


async def test_a_held_enter_stops_at_the_end_of_clock_and_a_fresh_press_goes_on():
    async with playing("clock@1") as player:
        start = time.monotonic()
        await player.send(*(at(key_event("enter"), start + repeat / 30) for repeat in range(150)))
        await player.sees("6 cards left")
        assert (player.tally.played, player.game.deal.number) == (1, 1)
        await player.send(at(key_event("enter"), start + 6))
        await player.sees("Moves 0")


async def test_two_presses_and_two_slow_clicks_are_both_meant():
    async with playing(fork()) as player:
        await player.press("2", "u", "n", "n")
        await player.sees("Deal 1 ", but_not="Give up")
        await player.press("s")
        await player.sees("esc Back")
        x, y = player.find("esc Back")
        for seconds in (1000, 1001):
            await player.send(*(at(event, seconds) for event in mouse_events(x, y, events.MouseDown, events.MouseUp)))
        await player.sees("Let the solver play?")


@pytest.mark.parametrize("reach", ["key", "button down"])
async def test_picking_a_card_up_pauses_auto_solve(reach):
    async with playing("freecell@ms:1", limits=replace(LIMITS, pace=3600)) as player:
        await player.press("a", "y")
        await player.sees("Moves 1", "Pause")
        if reach == "key":
            await player.press("1")
            await player.sees("Resume", "●", "lets go")
        else:
            await player.send(*mouse_events(*player.find("6♠"), events.MouseDown))
            await player.sees("Resume")
        assert not player.app.play.coach.conversation.task.is_running
