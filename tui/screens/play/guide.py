"""A guided game: each move of a winning line is suggested with its reason, and each rule when a move first needs it."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.app import App

from core.coach.live.lessons import Lessons, is_still_guided
from core.coach.wording import peeking
from core.game import Game
from core.rules import Move
from core.text.offers import Offer
from tui.screens.dialogs.messages import Choice, Dialog


class Guide:
    def __init__(
        self, game: Game, app: App[Any], offer: Callable[..., str], hint: Callable[[], None], say: Callable[[str], None]
    ) -> None:
        """`offer` names commands by their keys, `hint` asks the coach for one, and `say` writes the message row."""
        self._game, self._lessons = game, Lessons(game)
        self._app, self._offer, self._hint, self._say = app, offer, hint, say
        self.is_on = True

    def begin(self, how_to_move: str) -> None:
        how = [how_to_move]
        if self._game.rules.has_choices:
            how.append("Each move is suggested below, with its keys in brackets and its reason.")
            if peeking(self._game):
                how.append("To find a win the guide peeks: it knows the cards that you cannot see yet.")
        self._show_page(f"How to play {self._game.rules.name}", [*self._lessons.opening(), " ".join(how)], self._hint)

    def moved(self) -> None:
        if self.is_on and is_still_guided(self._game):
            self._hint()
        elif self.is_on:
            self.is_on = False
            ending = f"The rest is yours, and only practice. {self._offer(Offer.HINT, Offer.UNDO, Offer.RULES)}"
            choices = [Choice("on", "enter", "Play on")]
            self._app.push_screen(Dialog("Over to you", [*self._lessons.rest(), ending], choices, classes="low"))

    def hinted(self, moves: Sequence[Move]) -> None:
        if self.is_on and (paragraphs := self._lessons.before(self._game.position, tuple(moves))):
            self._show_page("The rule for the next move", paragraphs)

    def _show_page(self, title: str, paragraphs: list[str], then: Callable[[], None] = lambda: None) -> None:
        choices = [Choice("on", "enter", "Go on"), Choice("end", "x", "End the guide")]
        Dialog(title, paragraphs, choices, classes="low").open(self._app, end=self._end, otherwise=then)

    def _end(self) -> None:
        self.is_on = False
        self._say(f"The guide is off, and this game is practice. {self._offer(Offer.NEW_DEAL)}")
