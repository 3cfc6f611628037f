"""Plays a plan on a table of its own, which has only the cards that the player has seen. The game is not touched."""

from textual import events
from textual.app import ComposeResult

from core.coach.reasons import reason_for_step
from core.coach.reasons.plans import Plan
from core.coach.steps import StepAndRest
from core.rules import Rules, View
from tui.screens.dialogs.panels import ClosableScreen
from tui.screens.shell.profile import Profile
from tui.screens.widgets.bar import Bar, Span, link, links_that_fit, shortened
from tui.table import TableView

_SECONDS_A_STEP = 1.5


class PreviewScreen(ClosableScreen[None], inherit_bindings=False):
    ALLOW_SELECT = False

    def __init__(self, profile: Profile, rules: Rules, view: View, plan: Plan) -> None:
        super().__init__()
        self._profile, self._rules, self._view, self._plan = profile, rules, view, plan
        self.table = TableView(read_only=True)
        self._top, self._message, self._keys = Bar(), Bar(), Bar()
        # How many of the plan's plays have been made on this table.
        self._made = 0

    def compose(self) -> ComposeResult:
        yield from (self._top, self.table, self._message, self._keys)

    def on_mount(self) -> None:
        self.table.set_look(self._profile.settings)
        self._timer = self.set_interval(_SECONDS_A_STEP, lambda: self._go_to(self._made + 1))
        self._go_to(0)

    def on_resize(self) -> None:
        self._go_to(self._made)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        command = self._profile.keymap.command_for(event.key)
        if command in ("cancel", "quit", "undo", "select"):
            self.close(None)
        elif step := {"left": -1, "right": 1, "draw": 1, "step": 1}.get(command or ""):
            self.action_step(step)

    def action_step(self, step: int) -> None:
        self._timer.stop()
        self._go_to(self._made + step)

    def _go_to(self, made: int) -> None:
        plays = self._plan.plays
        if not 0 <= made <= len(plays):
            return
        moves = plays[made - 1].moves if made == self._made + 1 else ()
        self._made = made
        self.table.show(self._rules, plays[made - 1].after if made else plays[0].before, moves)
        self.table.point_at(self._plan.gesture(made) if made < len(plays) else None)
        width = self.app.size.width
        purpose = next((words for words in self._plan.purposes() if len(words) < width - 10), "")
        self._top.show([Span("Preview", "strong"), Span(f"  {purpose}")])
        self._message.show([Span(shortened(self._next_in_words(), width - 1))])
        links = {
            1: [*link("←", "Back", "step(-1)", repeats=True), *link("→", "Next", "step(1)", repeats=True)],
            0: link("esc", "Take it all back", "close"),
        }
        self._keys.show(links_that_fit(links, width + 1)[:-1])

    def _next_in_words(self) -> str:
        plays, made = self._plan.plays, self._made
        if made == len(plays):
            return "That is the whole plan. Your game is as you left it."
        play, rest = plays[made], tuple(move for later in plays[made + 1 :] for move in later.moves)
        view = self._view._replace(position=play.before)
        reason = reason_for_step(self._rules, view, StepAndRest(play.moves, rest), self.table.name_of)
        times = f" ×{len(play.moves)}" if play.is_draw and len(play.moves) > 1 else ""
        return f"Next: {self.table.describe(self._plan.gesture(made))}{times} - {reason}."
