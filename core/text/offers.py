"""The phrases with which a message offers a command, such as "u undoes".

The message line looks for these phrases in its text, and a click on one runs the command.
"""

import re
from collections.abc import Callable
from enum import Enum


class Offer(Enum):
    """The name of a command, and the words that follow its key in a message."""

    DRAW = "draw", "to draw"
    REDEAL = "draw", "to redeal"
    CLOSE_UP = "draw", "to close up"
    UNDO = "undo", "undoes"
    REDO = "redo", "plays your moves again"
    FINISH = "finish", "finishes the game"
    RESTART = "restart", "restarts it"
    REPLAY = "restart", "replays"
    TO_BOOKMARK = "to_bookmark", "returns to it"
    BOOKMARK = "bookmark", "sets one"
    HINT = "hint", "gives a hint"
    SHOW_HOW = "hint", "shows how"
    OTHER_MOVES = "hint", "for others"
    ANY_MOVES = "hint", "lists the moves"
    HURRY = "hint", "hints at once"
    PLAY_HINT = "play_hint", "plays it"
    PREVIEW = "preview", "previews"
    OUTLOOK = "outlook", "gives the outlook"
    TRY_HARDER = "outlook", "tries harder"
    KEEP_SEARCHING = "winnable", "keeps searching"
    LOOK_HARDER = "winnable", "looks harder"
    KEEP_SOLVING = "solve", "keeps searching"
    PAUSE = "solve", "pauses"
    PLAY_ON = "solve", "plays on"
    GO_FURTHEST = "solve", "plays as far as it can"
    STEP = "step", "steps"
    # Only where an earlier position has been proved winnable.
    GO_BACK = "rewind", "goes back"
    LOOK_BACK = "rewind", "looks for a way back"
    LIVE_OFF = "live", "turns it off"
    REVIEW = "review", "reviews"
    NEW_DEAL = "new", "deals anew"
    SAVED_GAMES = "games", "lists your games"
    CHALLENGES = "daily", "opens today's challenges"
    RULES = "help", "shows the keys and rules"
    SPOT_OFF = "spot", "turns that off"
    UNMARK = "cancel", "clears the marks"
    LET_GO = "cancel", "lets go"

    def __init__(self, command: str, words: str) -> None:
        self.command, self.words = command, words

    def on(self, key: str) -> str:
        return f"{key} {self.words}"


def offers_in(text: str, key_for: Callable[[str], str]) -> list[tuple[int, Offer]]:
    """Each offer that the text makes, with where it starts, from left to right."""
    found = [
        (match.start(), offer)
        for offer in Offer
        if offer.words in text
        for match in re.finditer(rf"(?<!\S){re.escape(offer.on(key_for(offer.command)))}\b", text)
    ]
    return sorted(found, key=lambda entry: entry[0])
