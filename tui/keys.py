"""The commands of the play screen, and the keys that give them."""

import re
from collections.abc import Mapping
from string import ascii_lowercase
from typing import NamedTuple

from core.errors import BadInputError
from core.text.offers import Offer
from tui.key_names import legacy_name, with_legacy_names, written_key


class Command(NamedTuple):
    # Settings files hold these names, so they never change.
    name: str
    key: str
    title: str
    about: str
    group: str


# The group of commands that the table handles itself.
CURSOR = "Cursor"

_GROUPS = {
    "Play": [
        ("draw", "space", "Draw", "turn or deal from the stock"),
        ("undo", "u", "Undo", "take back a move"),
        ("redo", "r", "Redo", "play an undone move again"),
        ("bookmark", "B", "Bookmark", "mark this position, to try something out"),
        ("to_bookmark", "G", "Go to bookmark", "return to the marked position"),
        ("finish", "f", "Finish", "play out a game that has no choices left"),
        ("restart", "R", "Restart", "go back to the start of this deal"),
        ("seen", "E", "Cards seen", "list the cards that you have seen in the stock and waste"),
        ("find", "/", "Find a card", "mark a rank, a suit or a card, and say where it is"),
        ("pause", "p", "Pause", "hide the table and stop the clock"),
        ("spot", "M", "Spot matches", "in Bozo, find the matches yourself; on or off"),
    ],
    "Solver": [
        ("hint", "h", "Hint", "a fair move and why; again for others"),
        ("play_hint", "j", "Play the hint", "make the move that the hint names"),
        ("preview", "k", "Preview the plan", "watch the hint's whole plan, and take it back"),
        ("why_not", "W", "Why not my move?", "compare your held card or last move with the coach's"),
        ("outlook", "O", "Outlook", "the chances, from the cards you can see"),
        ("winnable", "w", "Winnable?", "can it still be won? again to search on"),
        ("solve", "a", "Auto-solve", "watch the solver win; again to pause"),
        ("solve_fair", "A", "Auto-solve, fair", "watch it play without peeking"),
        ("step", ".", "Step", "let the solver play one move"),
        ("rewind", "b", "Back to winnable", "return to the last winnable position"),
        ("live", "L", "Live verdict", "a verdict after every move, on or off"),
        ("review", "V", "Review", "step through this game's moves"),
    ],
    "Deals": [
        ("new", "n", "New deal", "deal this game anew"),
        ("winnable_deal", "N", "Winnable deal", "deal one that can be won"),
        ("games", "g", "Games", "choose another game"),
        ("daily", "D", "Challenges", "five daily deals, and their calendar"),
        ("puzzles", "Z", "Puzzles", "find the right move in a tight position"),
        ("guide", "T", "Guided game", "learn this game, a move at a time"),
        ("deal", "I", "Deal by ID", "type or paste a deal ID or number"),
        ("copy", "C", "Copy deal ID", "share this deal, its text, or a challenge won"),
        ("paste", "P", "Paste a position", "play a layout from cards or a program"),
    ],
    "More": [
        ("statistics", "s", "Statistics", "your record and history"),
        ("odds", "o", "Odds", "how often this game can be won"),
        ("settings", ",", "Settings", "themes, cards, help in play, keys"),
        ("palette", ":", "Menu", "every command, by name"),
        ("help", "?", "Help", "keys and rules"),
        ("quit", "q", "Quit", "leave; the game is saved"),
    ],
    CURSOR: [
        *[(to, to, f"Cursor {to}", f"move the cursor {to}") for to in ("left", "down", "up", "right")],
        ("select", "enter", "Select", "pick up or put down at the cursor"),
        ("cancel", "escape", "Cancel", "put held cards back"),
    ],
}
COMMANDS = {row[0]: Command(*row, group) for group, rows in _GROUPS.items() for row in rows}
SCREEN_COMMANDS = [command for command in COMMANDS.values() if command.group != CURSOR]

# What each set changes in the standard keys.
KEY_SETS: dict[str, dict[str, str]] = {
    "standard": {},
    "vi": {"left": "h", "down": "j", "up": "k", "right": "l", "hint": "H", "play_hint": "J", "preview": "K"},
}
# These work whatever the settings say, so that no choice of keys can lock a player in.
FIXED_KEYS = {
    **{"ctrl+p": "palette", "f1": "help", "ctrl+z": "undo", "ctrl+y": "redo", "ctrl+q": "quit", "ctrl+c": "quit"},
    **{command.key: name for name, command in COMMANDS.items() if command.group == CURSOR},
}
# There are more of these than there are commands, so one is always free.
_SPARE_KEYS = (*"JKFQSU", *(f"f{number}" for number in range(2, 13)), *(f"alt+{key}" for key in ascii_lowercase))
# Many terminals send these, with or without Alt, as Backspace, Tab and Enter.
_LOOK_ALIKES = re.compile(r"ctrl\+(alt\+)?[hijm]")
_CTRL_ALT_LETTER = re.compile(r"ctrl\+alt\+[a-z]")
_NAMED_KEY = re.compile(
    r"((ctrl|alt|shift)\+)*(space|backspace|delete|insert|home|end|pageup|pagedown|f[1-9]|f1[0-2])|((ctrl|alt)\+)+[a-z]"
)


class KeyChoiceError(BadInputError):
    """A key cannot be given to a command."""


class Keymap:
    """A key set with the player's own choices.

    A choice outranks a default, so a command that a later release adds never takes a key that the player chose. A
    command whose default has been chosen for another gets a spare key, and `notes` has a sentence to tell the player.
    A choice is refused only if it is no usable key, or is fixed or chosen for another command; `problems` says why.
    """

    def __init__(self, key_set: str, choices: Mapping[str, str]) -> None:
        self.defaults = {name: command.key for name, command in COMMANDS.items()} | KEY_SETS.get(key_set, {})
        self.choices: dict[str, str] = {}
        self.problems: dict[str, str] = {}
        self.notes: dict[str, str] = {}
        written = [(name, written_key(key)) for name, key in choices.items()]
        # ctrl+alt+x may arrive as ctrl+x, so it is checked after every choice that it could clash with.
        for name, key in sorted(written, key=lambda choice: bool(_CTRL_ALT_LETTER.fullmatch(choice[1]))):
            try:
                _check(name, key, self.choices)
                self.choices[name] = key
            except KeyChoiceError as error:
                self.problems[name] = str(error)
        self.keys = self.defaults | self.choices
        chosen_for = {key: name for name, key in self.choices.items()}
        for name, key in self.defaults.items():
            if name not in self.choices and key in chosen_for:
                self.keys[name] = spare = next(other for other in _SPARE_KEYS if other not in self.keys.values())
                taker = COMMANDS[chosen_for[key]].title
                self.notes[name] = f"{COMMANDS[name].title} is on {spare}, since you gave {key} to {taker}."
        self.screen_keys = [self.keys[command.name] for command in SCREEN_COMMANDS]
        self._commands = with_legacy_names({key: name for name, key in self.keys.items()} | FIXED_KEYS)

    def check(self, name: str, key: str) -> None:
        """Refuse a key that this command cannot have, or that another command has now."""
        _check(name, key, self.keys)

    def offer(self, *offers: Offer) -> str:
        """A sentence that names these commands by their keys, such as: u undoes, n deals anew."""
        return ", ".join(offer.on(self.keys[offer.command]) for offer in offers) + "."

    def printed_key(self, name: str) -> str:
        """As a message names it. Esc cancels whatever the settings say."""
        return "Esc" if name == "cancel" else self.keys[name]

    def command_for(self, key: str) -> str | None:
        return self._commands.get(written_key(key))


def _check(name: str, key: str, keys_in_use: Mapping[str, str]) -> None:
    if name not in COMMANDS:
        raise KeyChoiceError("there is no such command")
    if key.isdecimal():
        raise KeyChoiceError("the digits name piles")
    if not (key in FIXED_KEYS or _NAMED_KEY.fullmatch(key) or (len(key) == 1 and key.isprintable())):
        raise KeyChoiceError(f"{key!r} is not a key that can be used")
    if _LOOK_ALIKES.fullmatch(key):
        raise KeyChoiceError(f"many terminals send {key} as {legacy_name(key)}")
    taken = {other_key: other for other, other_key in keys_in_use.items()} | FIXED_KEYS
    if taken.get(key, name) != name:
        raise KeyChoiceError(f"{key} is already the key for {COMMANDS[taken[key]].title}")
    if _CTRL_ALT_LETTER.fullmatch(key) and taken.get(sent := legacy_name(key), name) != name:
        raise KeyChoiceError(f"many terminals send {key} as {sent}, the key for {COMMANDS[taken[sent]].title}")
