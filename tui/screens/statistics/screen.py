"""Keys, buttons and layout of the statistics screen."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from core.coach.puzzles.choice import PuzzleChoice
from core.coach.scorecard import MistakeKind
from core.errors import printable
from core.game import Game
from core.rules import Rules
from core.store.db.connections import StorageError, cause_of
from core.store.tables.counting import Outcome
from core.store.tables.results import DealFilter, HistoryLine, Selection
from core.text.words import numbered
from tui.screens.dialogs.messages import CANCEL, Choice, Dialog, Notice, problem_notice
from tui.screens.dialogs.panels import ClosableScreen
from tui.screens.record_watch import RECORD_WORKERS, RecordReplaced
from tui.screens.shell.profile import Profile
from tui.screens.statistics.panes import RowTable, SummaryPane
from tui.screens.statistics.selection import SelectedStatistics
from tui.screens.widgets.bar import Bar, Span, button, shortened, width_of
from tui.statistics.columns import GAME_COLUMNS, HISTORY_COLUMNS
from tui.statistics.summary import read_record

SUMMARY, GAMES, HISTORY = PAGES = ("Summary", "Games", "History")
# From this height the summary stays on show above the lists.
TALL = 36
_TOAST_SECONDS = 10
_RECORD_CHECK_SECONDS = 2
_FILTERS = {
    DealFilter.ALL: "All deals",
    DealFilter.ORDINARY: "Ordinary deals",
    DealFilter.WINNABLE_ONLY: "Winnable-only",
}


def _games(count: int) -> str:
    return numbered(count, "game", commas=True)


def _look_of(entry: HistoryLine) -> str:
    if entry.practice or entry.outcome is Outcome.AUTO_SOLVED:
        return "quiet"
    return "good" if entry.outcome is Outcome.WON else "plain"


class StatisticsScreen(ClosableScreen[Game]):
    """Opens on the record of `rules` if there is one. Closes with a game to play, if a review asked for one."""

    DEFAULT_CSS = """
    StatisticsScreen { align-horizontal: center; overflow: hidden; }
    StatisticsScreen > * { max-width: 130; }
    StatisticsScreen > SummaryPane, StatisticsScreen > RowTable { height: 1fr; }
    StatisticsScreen.tall > SummaryPane { height: 55%; min-height: 21; max-height: 32; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,s", "close"),
        Binding("left,h", "change_game(-1)"),
        Binding("right,l", "change_game(1)"),
        Binding("tab", "turn_page(1)"),
        Binding("shift+tab", "turn_page(-1)"),
        *(Binding(str(index + 1), f"open_page({index})") for index in range(len(PAGES))),
        Binding("up,k", "move(-1, 0)"),
        Binding("down,j", "move(1, 0)"),
        Binding("pageup", "move(0, -1)"),
        Binding("pagedown", "move(0, 1)"),
        Binding("home", "move(-1_000_000_000, 0)"),
        Binding("end", "move(1_000_000_000, 0)"),
        Binding("enter", "open_row"),
        Binding("f", "filter"),
        Binding("e", "export"),
        Binding("b", "backups"),
        Binding("r", "reset"),
        Binding("z,Z", "puzzles"),
    ]

    def __init__(self, profile: Profile, rules: Rules | None) -> None:
        super().__init__()
        self._profile = profile
        self._store, self._settings = profile.store, profile.settings
        self._selected = SelectedStatistics(profile.store, rules)
        self._page = SUMMARY
        self._top, self._row_number, self._bottom = Bar(), Bar(), Bar()
        self._summary, self._list = SummaryPane(profile.settings), RowTable(profile.settings.scores)

    def compose(self) -> ComposeResult:
        yield from (self._top, self._summary, self._row_number, self._list, self._bottom)

    def on_mount(self) -> None:
        self._show()
        self.set_interval(_RECORD_CHECK_SECONDS, self._reload_if_stale)

    def on_resize(self) -> None:
        self._show(self._list.cursor)

    def on_screen_resume(self) -> None:
        self._reload_if_stale()

    def _reload_if_stale(self) -> None:
        if self.is_active and not self._selected.is_paused and self._selected.is_stale:
            self._selected.reload()
            self._show(self._list.cursor)

    def on_record_replaced(self) -> None:
        if not self._selected.is_paused:
            self._selected.start_afresh()
            self._show()

    def _resume_reading(self, record_changed: bool) -> None:
        self._selected.is_paused = False
        if not record_changed:
            self._show(self._list.cursor)
            return
        # Do this at once: the timer would reload with the old record's keys, which may now mean other games.
        self.on_record_replaced()
        for screen in self.app.screen_stack:
            if screen is not self:
                screen.post_message(RecordReplaced())

    @property
    def _pages(self) -> tuple[str, ...]:
        return PAGES[1:] if self.app.size.height >= TALL else PAGES

    @property
    def _page_shown(self) -> str:
        return self._page if self._page in self._pages else GAMES

    def _show(self, history_cursor: int = 0) -> None:
        selected, page = self._selected, self._page_shown
        if selected.is_paused:
            return
        tall = SUMMARY not in self._pages
        self.set_class(tall, "tall")
        self._summary.display = tall or page == SUMMARY
        self._row_number.display = self._list.display = page != SUMMARY
        if page == GAMES:
            rows = selected.rows
            self._list.show(GAME_COLUMNS, len(rows), rows.__getitem__, lambda _: "plain", selected.index)
        else:
            self._list.show(HISTORY_COLUMNS, selected.results, selected.entry_at, _look_of, history_cursor)
        if self._summary.display:
            record = read_record(self._store, selected.row, selected.deals) if selected.results else None
            self._summary.show(record or self._empty_message())
        self._show_bars()
        if warnings := self._store.take_warnings():
            self.app.push_screen(problem_notice("Your record", warnings))

    def _empty_message(self) -> str:
        if self._selected.deals is DealFilter.ALL:
            return (
                "No finished games yet.\n\nA game shows here once you win it, or deal anew after a move.\n"
                "To bring in your record from another computer, choose Backups."
            )
        return f"No finished games on {self._selected.deals} deals."

    def _show_bars(self) -> None:
        selected, shown = self._selected, self._page_shown
        tabs: list[Span] = []
        for index, page in enumerate(self._pages):
            tabs += button(str(index + 1), page, f"open_page({index})", is_chosen=page == shown)
        name = shortened(selected.row.name, max(self.app.size.width - width_of(tabs) - 18, 8))
        title = [Span(name, "strong")]
        if len(selected.games) > 1:
            title = [Span("◀ ", "key", "change_game(-1)"), *title, Span(" ▶", "key", "change_game(1)")]
        self._top.show([Span("Statistics  ", "quiet"), *title], tabs)
        buttons = button("f", _FILTERS[selected.deals], "filter") + button("e", "Export", "export")
        buttons += button("b", "Backups", "backups") + button("r", "Reset", "reset")
        if shown != HISTORY and self._worst_habit():
            buttons += button("z", "Puzzles", "puzzles")
        row_number = []
        if shown == HISTORY and selected.results:
            buttons += button("enter", "Review", "open_row")
            row_number = [Span(f"{self._list.cursor + 1:,}/{selected.results:,}  ", "quiet")]
        self._row_number.show([], row_number)
        self._bottom.show(buttons, button("esc", "Back", "close"))

    def on_row_table_moved(self) -> None:
        if self._page_shown == GAMES:
            self._selected.choose(self._list.cursor)
            self._show()
        else:
            self._show_bars()

    def on_row_table_chosen(self) -> None:
        self.action_open_row()

    def action_change_game(self, step: int) -> None:
        self._selected.choose(self._selected.index + step)
        self._show()

    def action_open_page(self, index: int) -> None:
        if index < len(self._pages):
            self._page = self._pages[index]
            self._show()

    def action_turn_page(self, step: int) -> None:
        pages = self._pages
        self.action_open_page((pages.index(self._page_shown) + step) % len(pages))

    def action_move(self, rows: int, pages: int) -> None:
        if self._list.display:
            self._list.move_by(rows + pages * self._list.page)

    def action_filter(self) -> None:
        self._selected.next_filter()
        self._show()

    def action_open_row(self) -> None:
        if self._page_shown != HISTORY:
            page = SUMMARY if self._page_shown == GAMES and SUMMARY in self._pages else HISTORY
            self.action_open_page(self._pages.index(page))
        elif entry := self._selected.entry_at(self._list.cursor):
            self._review(self._store.finished_game(entry.id), entry)

    def _review(self, game: Game | None, entry: HistoryLine) -> None:
        from tui.screens.review import ReviewScreen

        if game is None:
            self.app.push_screen(Notice("Review", ["The moves of this game cannot be read."]))
        else:
            review = ReviewScreen(
                game, self._settings, self._store, entry.seconds, was_given_up=entry.outcome is Outcome.LOST
            )
            self.app.push_screen(review, lambda replay: None if replay is None else self.close(replay))

    def _worst_habit(self) -> PuzzleChoice | None:
        """The commonest kind of mistake that a puzzle can teach, in the game on show if that is one."""
        row = self._selected.row
        kinds = (kind for kind in row.tally.commonest_mistakes if kind not in (MistakeKind.GAVE_UP, MistakeKind.OTHER))
        return PuzzleChoice(row.game.rules if row.game else None, kind) if (kind := next(kinds, None)) else None

    def action_puzzles(self) -> None:
        from tui.screens.puzzles import PuzzleScreen

        if choice := self._worst_habit():
            self.app.push_screen(PuzzleScreen(self._profile, choice))

    def action_export(self) -> None:
        selected = self._selected
        lines = [f"Write the statistics and the history of {selected.row.name} ({_games(selected.results)})."]
        choices = [Choice("csv", "c", "CSV"), Choice("json", "j", "JSON"), CANCEL]
        self.app.push_screen(Dialog("Export", lines, choices), self._export)

    def _export(self, form: str | None) -> None:
        from core.store.export import export_files

        def export(selection: Selection) -> list[str]:
            try:
                return ["Written:", *map(str, export_files(self._store, selection, str(form)))]
            except OSError as error:
                return [f"Nothing can be written in {self._store.folder} ({cause_of(error)})."]

        if form in ("csv", "json"):
            self._in_background("Export", "Writing the files. You need not wait.", export, self._selected.selection)

    def _in_background(self, title: str, meanwhile: str, work: Callable[[Selection], list[str]], of: Selection) -> None:
        """Do the work on a thread. Its report goes in the notice or, if the player has closed that, in a toast."""
        app, notice = self.app, Notice(title, [meanwhile])

        async def work_and_report() -> None:
            lines = await asyncio.to_thread(work, of)
            if notice in app.screen_stack:
                notice.say(lines)
            else:
                app.notify("\n".join(map(printable, lines)), title=title, timeout=_TOAST_SECONDS, markup=False)
            if self in app.screen_stack:
                self._selected.reload()
                self._show(self._list.cursor)

        app.push_screen(notice)
        app.run_worker(work_and_report(), group=RECORD_WORKERS)

    def action_backups(self) -> None:
        from tui.screens.statistics.backups import open_backup_menu

        open_backup_menu(self.app, self._selected, self._resume_reading)

    def action_reset(self) -> None:
        row, selection = self._selected.row, Selection(self._selected.selection.games)
        count = len(self._store.statistics(selection).overall.result_kinds)
        if not count:
            self.app.push_screen(Notice("Reset", ["There is nothing to reset."]))
            return
        question = f"Delete the record of {row.name if row.game else 'ALL games'} ({_games(count)})?"
        dialog = Dialog("Reset", [question, "A backup is kept."], [CANCEL, Choice("yes", "y", "Delete")])
        dialog.open(self.app, yes=lambda: self._in_background("Reset", "Making the backup...", self._reset, selection))

    def _reset(self, selection: Selection) -> list[str]:
        try:
            deleted, backup = self._store.reset(selection)
        except StorageError as error:
            return [f"Nothing was deleted: {error}."]
        return [f"Deleted {_games(deleted)}. The backup is", str(backup)]
