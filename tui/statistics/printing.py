"""What `bozo stats` prints for people."""

from rich.console import Console

from core.store.settings import load_settings
from core.store.store import Store
from core.store.tables.results import DealFilter, Selection
from tui.statistics.columns import GAME_COLUMNS, HISTORY_COLUMNS, Columns, GameRow
from tui.statistics.summary import Summary, SummaryLook, read_record

_WIDEST = 110
_LATEST = 50


def _console() -> Console:
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = min(console.width, _WIDEST)
    return console


def _print_empty(selection: Selection, name: str) -> None:
    game = "" if selection.games is None else f" of {name}"
    deals = "" if selection.deals is DealFilter.ALL else f" on {selection.deals} deals"
    print(f"No finished games{game}{deals} yet.")


def print_statistics(store: Store, selection: Selection, name: str) -> None:
    overall, by_game = store.statistics(selection)
    if not by_game:
        _print_empty(selection, name)
        return
    console = _console()
    settings = load_settings()[0]
    look = SummaryLook(ascii_only=settings.ascii_only, shows_scores=settings.scores)
    rows = [GameRow(*pair) for pair in by_game.items()]
    for number, row in enumerate([GameRow(None, overall)] if selection.games is None else rows):
        deals = "" if selection.deals is DealFilter.ALL else f", {selection.deals} deals"
        console.print("\n" * (number > 0) + f"{row.name}{deals}\n", style="bold")
        console.print(Summary(read_record(store, row, selection.deals), look, chart_height=5))
    if selection.games is None:
        columns = Columns(GAME_COLUMNS, console.width, settings.scores)
        console.print("\n" + columns.heading(), style="bold", soft_wrap=True)
        console.print("\n".join(map(columns.line, rows)), soft_wrap=True)


def print_history(store: Store, selection: Selection, name: str) -> None:
    entries = store.history(selection, _LATEST + 1)
    if not entries:
        _print_empty(selection, name)
        return
    console = _console()
    columns = Columns(HISTORY_COLUMNS, console.width, load_settings()[0].scores)
    console.print(columns.heading(), style="bold", soft_wrap=True)
    console.print("\n".join(map(columns.line, entries[:_LATEST])), soft_wrap=True)
    if len(entries) > _LATEST:
        console.print(f"These are the latest {_LATEST} games; --csv and --json give them all.")
