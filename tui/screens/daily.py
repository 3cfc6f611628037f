"""The calendar of daily challenges: a month with its ticks, beside the five of the day under the cursor."""

import calendar
from collections.abc import Sequence
from datetime import date, timedelta
from typing import ClassVar

from textual.app import ComposeResult
from textual.widget import Widget

from core.coach.deals.challenges import EVENTS, FIRST_DAY, Challenge, challenges_of, level_of
from core.game import Game
from core.store.store import Store
from core.store.tables.challenges import streaks
from core.text.words import clock_text, day_text, numbered
from tui.daily import text_to_share
from tui.screens.dialogs.messages import Notice, show_copied
from tui.screens.dialogs.panels import KeymapPanel, framed
from tui.screens.shell.profile import Profile
from tui.screens.widgets.bar import Bar, Span, link, two_way_link, width_of

_CELL = len(EVENTS)
_GRID_WIDTH = 7 * (_CELL + 1) + 1
# A month's name, the names of the days, and six weeks of two rows.
_ROWS = 14


class CalendarPanel(KeymapPanel[Game]):
    """Closes with the game of a challenge. Days that are past can be caught up on; those to come cannot be seen."""

    ACTIONS: ClassVar = {
        **{"left": "step(-1)", "right": "step(1)", "up": "step(-7)", "down": "step(7)", "t": "today", "home": "today"},
        **{"<": "turn_month(-1)", "pageup": "turn_month(-1)", ">": "turn_month(1)", "pagedown": "turn_month(1)"},
        **{"select": "play_next", "c": "share", "C": "share", "daily": "close"},
        **{str(index + 1): f"play({index})" for index in range(len(EVENTS))},
    }

    def __init__(self, profile: Profile, day: date | None = None) -> None:
        super().__init__(profile)
        self._today = date.today()
        self._day = day or self._today
        self._dealt = profile.store.challenges.dealt()
        self._saved = {save.deal for save in profile.store.saved_games()}
        self._rows = [Bar() for _ in range(_ROWS)]

    def compose(self) -> ComposeResult:
        keys = [
            *link("enter", "Play", "play_next"),
            *two_way_link("←→", "Day", "step(-1)", "step(1)"),
            *two_way_link("<>", "Month", "turn_month(-1)", "turn_month(1)"),
            *link("t", "Today", "today"),
            *link("c", "Share", "share"),
            *link("esc", "Back", "close"),
        ]
        yield framed("Daily challenges", *self._rows, Bar(keys, id="keys"))

    def on_mount(self) -> None:
        self.call_on_new_day(self._follow_the_date)
        self._go_to(self._day)

    def _follow_the_date(self) -> None:
        """A cursor that was on today moves with it."""
        was_on_today, self._today = self._day == self._today, date.today()
        self._go_to(self._today if was_on_today else self._day)

    def _go_to(self, day: date) -> None:
        self._day = min(max(day, FIRST_DAY), self._today)
        months, details = iter(self._month()), iter(self._day_details())
        for row in self._rows:
            month = next(months, [])
            row.show([*month, Span(" " * (_GRID_WIDTH - width_of(month))), *next(details, [])])

    def action_step(self, days: int) -> None:
        self._go_to(self._day + timedelta(days))

    def action_turn_month(self, months: int) -> None:
        year, month = divmod(12 * self._day.year + self._day.month - 1 + months, 12)
        self._go_to(date(year, month + 1, min(self._day.day, calendar.monthrange(year, month + 1)[1])))

    def action_today(self) -> None:
        self._go_to(self._today)

    def action_go_to(self, ordinal: int) -> None:
        self._go_to(date.fromordinal(ordinal))

    def action_play(self, index: int) -> None:
        self.close(self._profile.store.challenges.game_of(challenges_of(self._day)[index]))

    def action_play_next(self) -> None:
        self.action_play(self._next_index())

    def action_share(self) -> None:
        share(self, self._profile.store, challenges_of(self._day))

    def _is_won(self, challenge: Challenge) -> bool:
        return challenge in self._dealt and self._dealt[challenge].earliest_win is not None

    def _next_index(self) -> int:
        return next((at for at, challenge in enumerate(challenges_of(self._day)) if not self._is_won(challenge)), 0)

    def _month(self) -> list[list[Span]]:
        day = self._day
        title = Span(f"{day:%B %Y}".center(_GRID_WIDTH - 8), "strong")
        back, on = Span(" < ", "key", "turn_month(-1)", repeats=True), Span(" > ", "key", "turn_month(1)", repeats=True)
        rows = [[back, title, on], [Span(f"{name:^{_CELL}} ", "quiet") for name in calendar.day_abbr]]
        for week in calendar.Calendar().monthdatescalendar(day.year, day.month):
            cells = [self._cell(other) for other in week]
            rows += [[span for cell in cells for span in (*cell[line], Span(" "))] for line in (0, 1)]
        return rows

    def _cell(self, day: date) -> tuple[list[Span], list[Span]]:
        """The day's number, and under it a tick for each challenge that has been won."""
        blank = [Span(" " * _CELL)]
        if day.month != self._day.month:
            return blank, blank
        if day > self._today:
            return [Span(f"{day.day:^{_CELL}}", "quiet")], blank
        go = f"go_to({day.toordinal()})"
        number = f"[{day.day}]" if day == self._today else str(day.day)
        ticks = [Span("✓", "good", go) if self._is_won(one) else Span("·", "quiet", go) for one in challenges_of(day)]
        return [Span(f"{number:^{_CELL}}", "chosen" if day == self._day else "strong", go)], ticks

    def _day_details(self) -> list[list[Span]]:
        day, (streak, longest) = self._day, streaks(self._dealt, self._today)
        rows = [[Span(f"{day:%A} {day_text(day)}", "strong"), Span(f": {level_of(day)}")], []]
        for index, challenge in enumerate(challenges_of(day)):
            play, is_next = f"play({index})", index == self._next_index()
            name = Span(f" {challenge.rules.name:<18}", "strong" if is_next else "plain", play)
            key = Span(f" {index + 1} ", "chosen" if is_next else "button-key", play)
            rows.append([key, name, self._state(challenge)])
        return [
            *rows,
            [],
            [Span(f"Streak: {numbered(streak, 'day')}", "good" if streak else "strong")],
            [Span(f"Longest: {numbered(longest, 'day')}")],
            [],
            [Span("Every deal can be won. One win", "quiet")],
            [Span("ticks a day for the streak,", "quiet")],
            [Span("even a day that is past.", "quiet")],
        ]

    def _state(self, challenge: Challenge) -> Span:
        dealt = self._dealt.get(challenge)
        if dealt and dealt.earliest_win:
            return Span(f"✓ {clock_text(dealt.earliest_win.seconds)}", "good")
        return Span("begun" if dealt and dealt.deal in self._saved else "", "quiet")


def share(asker: Widget, store: Store, challenges: Sequence[Challenge]) -> None:
    """Copy the results of those challenges that have been played."""
    dealt = store.challenges.dealt()
    if played := [challenge for challenge in challenges if challenge in dealt]:
        show_copied(asker, "Your result", text_to_share(dealt, played))
    else:
        asker.app.push_screen(Notice("Nothing to share yet", ["Play one of this day's challenges first."]))
