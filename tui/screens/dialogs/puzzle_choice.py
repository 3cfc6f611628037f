"""Chooses the game, the kind and the difficulty of the next puzzles."""

from typing import Any, ClassVar

from textual.app import ComposeResult

from core.coach.puzzles.choice import FRESH_GAMES, Difficulty, PuzzleChoice
from core.coach.reasons.mistakes import kinds_in
from core.errors import printable
from core.rules import Rules, built_in, piles_of
from tui.screens.dialogs.panels import KeymapPanel, framed
from tui.screens.shell.profile import Profile
from tui.screens.widgets.bar import Bar, Span, link, shortened, two_way_link

_LABELS = ("Game", "Mistake", "Difficulty")
_VALUE_WIDTH = 32


class PuzzleChoicePanel(KeymapPanel[PuzzleChoice]):
    ACTIONS: ClassVar = {
        **{"left": "change(-1)", "right": "change(1)", "up": "move(-1)", "down": "move(1)"},
        "select": "accept",
    }

    def __init__(self, profile: Profile, choice: PuzzleChoice) -> None:
        """It offers the usual games, and then those that the player has played."""
        super().__init__(profile)
        played = (game.rules for game in profile.store.played_games())
        games = [*map(built_in, FRESH_GAMES), choice.rules, *played]
        self._games: list[Rules] = list(dict.fromkeys(rules for rules in games if rules and rules.has_choices))
        self._choice, self._row = choice, 0
        self._bars = [Bar() for _ in _LABELS]

    def compose(self) -> ComposeResult:
        keys = [
            *link("enter", "Find one", "accept"),
            *two_way_link("↑↓", "Row", "move(-1)", "move(1)"),
            *two_way_link("←→", "Change", "change(-1)", "change(1)"),
            *link("esc", "Back", "close"),
        ]
        yield framed("Choose puzzles", *self._bars, Bar(keys, id="keys"))

    def on_mount(self) -> None:
        self._show()

    def action_accept(self) -> None:
        self.close(self._choice)

    def action_move(self, rows: int) -> None:
        self._row = (self._row + rows) % len(_LABELS)
        self._show()

    def action_change(self, step: int, row: int | None = None) -> None:
        self._row = self._row if row is None else row
        values, field = self._values()[self._row], PuzzleChoice._fields[self._row]
        chosen = getattr(self._choice, field)
        place = values.index(chosen) if chosen in values else 0
        self._choice = self._choice._replace(**{field: values[(place + step) % len(values)]})
        if self._choice.kind not in self._values()[1]:
            self._choice = self._choice._replace(kind=None)
        self._show()

    def _values(self) -> list[list[Any]]:
        games = [self._choice.rules] if self._choice.rules else map(built_in, FRESH_GAMES)
        kinds = dict.fromkeys(kind for rules in games for kind in kinds_in(piles_of(rules)))
        return [[None, *self._games], [None, *kinds], [None, *Difficulty]]

    def _show(self) -> None:
        for row, (bar, label, value) in enumerate(zip(self._bars, _LABELS, self._choice, strict=True)):
            name = printable(value.name) if isinstance(value, Rules) else str(value or "any").capitalize()
            is_here = row == self._row
            bar.show(
                [
                    Span(f"{'›' if is_here else ' '} {label:<11}", "key" if is_here else "plain"),
                    Span(" ◀ ", "key", f"change(-1, {row})", repeats=True),
                    Span(shortened(name, _VALUE_WIDTH).center(_VALUE_WIDTH), "chosen" if is_here else "plain"),
                    Span(" ▶ ", "key", f"change(1, {row})", repeats=True),
                ]
            )
