"""Backing up, merging and restoring, each with the lines that the commands and the statistics screen show for it."""

from pathlib import Path

from core.errors import printable
from core.store.db import backups
from core.store.db.backups import Backup
from core.store.store import Store
from core.text.words import counted, listed, numbered
from tui.statistics import figures

# Each begins the message of a StorageError.
NO_BACKUP = "no backup was made"
NOT_MERGED = "nothing was merged"
NOT_RESTORED = "nothing was restored"

_KINDS = {
    backups.AUTOMATIC: "automatic",
    backups.BEFORE_MERGE: "before a merge",
    backups.BEFORE_RESTORE: "before a restore",
    backups.BEFORE_RESET: "before a reset",
    backups.BEFORE_UPGRADE: "before an upgrade",
}
_KIND_WIDTH = max(map(len, _KINDS.values()))


def back_up(store: Store, path: Path | None) -> list[str]:
    return [f"Your record is backed up in {printable(store.back_up(path))}"]


def merge(store: Store, backup: Backup) -> list[str]:
    summary, name = store.merge(backup), printable(backup.path.name)
    counts = {
        "finished game": summary.results,
        "saved game": summary.saved_games,
        "graded game": summary.grades,
        "challenge win": summary.challenges,
        "puzzle": summary.puzzles,
        "favourite": summary.favourites,
    }
    gains = [counted(count, noun, commas=True) for noun, count in counts.items() if count]
    if gains:
        lines = [f"Merged from {name}: {listed(gains)}."]
    else:
        lines = [f"Merged {name}." if summary.replays else f"There is nothing new in {name}."]
    if summary.already_there:
        lines.append(f"The two records had {counted(summary.already_there, 'finished game', commas=True)} in common.")
    if summary.replays:
        replays = numbered(summary.replays, "game", commas=True)
        lines.append(f"{replays} became practice: a deal played in both records counts once.")
    return lines


def restore_question(store: Store, backup: Backup) -> list[str]:
    store.require_record()
    results = len(store.statistics().overall.result_kinds)
    latest = next((entry.finished for entry in store.history(limit=1)), None)
    return [
        f"{printable(backup.path.name)} holds {_contents(backup.results, backup.latest, backup.saved_games)}.",
        f"Your record now holds {_contents(results, latest, len(store.saved_games()))}.",
        "Replace your record with that file? A copy of your record is kept.",
    ]


def restore(store: Store, backup: Backup) -> list[str]:
    kept = store.restore(backup)
    return [
        f"Restored {_contents(backup.results, backup.latest, backup.saved_games)}.",
        f"The record that it replaced is kept in {printable(kept)}",
    ]


def list_row(path: Path) -> str:
    """When and why a backup was made, and what it holds, in columns."""
    kind, made, results = backups.kind_of(path), backups.date_of(path), backups.count_of_results(path)
    holds = "unreadable" if results is None else numbered(results, "game", commas=True)
    return f"{made:16.16}  {_KINDS.get(kind, 'on request'):{_KIND_WIDTH}}{holds:>14}"


def _contents(results: int, latest: int | None, saved_games: int) -> str:
    when = "" if latest is None else f" (the last on {figures.day(latest)} {figures.time_of_day(latest)})"
    saved = counted(saved_games, "saved game", commas=True)
    return f"{counted(results, 'finished game', commas=True)}{when} and {saved}"
