"""The panels that lead the player through a backup, a merge or a restore."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from textual.app import App

from core.errors import BadInputError
from core.store.db.backups import Backup, check_backup_path, read_backup
from core.store.db.connections import StorageError
from core.store.db.database import FILE_NAME
from core.text.words import sentence
from tui.screens.dialogs.messages import CANCEL, Choice, Dialog, Notice, Waiting
from tui.screens.record_watch import RECORD_WORKERS
from tui.screens.statistics.file_panel import FileAnswer, FilePanel, FileQuestion
from tui.screens.statistics.selection import SelectedStatistics
from tui.statistics import backups

_ANY_BACKUP = "Type or paste the path of a backup, or of another records.sqlite3"

_Result = TypeVar("_Result")


class _FileTask:
    """Ask for a file, work on it and report. After a refusal the question comes back, with the path as it was typed."""

    QUESTION: ClassVar[FileQuestion]
    IF_IT_FAILS: ClassVar[str]
    CHANGES_RECORD: ClassVar[bool] = True

    def __init__(self, app: App[Any], selected: SelectedStatistics, resume_reading: Callable[[bool], None]) -> None:
        """`selected` is paused during the work. Afterwards `resume_reading` is told whether the record has changed."""
        self._app, self._store, self._selected, self._resume_reading = app, selected.store, selected, resume_reading
        self._text = ""

    def ask_for_file(self, problem: str = "") -> None:
        offered = self._store.backups() if self.CHANGES_RECORD else []
        self._app.push_screen(FilePanel(self.QUESTION, offered, self._text, problem), self._answered)

    def _answered(self, answer: FileAnswer | None) -> None:
        if answer is not None:
            self._text = answer.text
            self._use(answer.path)

    def _use(self, path: Path | None) -> None:
        raise NotImplementedError

    def _confirm(self, question: list[str], on_yes: Callable[[], None], on_no: Callable[[], None]) -> None:
        dialog = Dialog(self.QUESTION.title, question, [CANCEL, Choice("yes", "y", "Replace")])
        dialog.open(self._app, yes=on_yes, otherwise=on_no)

    def _finish(self, message: str, work: Callable[[], list[str]]) -> None:
        def report(lines: list[str]) -> None:
            self._app.push_screen(Notice(self.QUESTION.title, lines))

        self._wait_for(message, work, report, self.CHANGES_RECORD)

    def _wait_for(
        self, message: str, work: Callable[[], _Result], then: Callable[[_Result], None], changes_record: bool = False
    ) -> None:
        """Do the work on a thread, behind a panel. When that has closed, go on with the result or ask again."""
        panel = Waiting[Callable[[], None]](self.QUESTION.title, [message])
        has_changed = False

        async def do_work() -> None:
            nonlocal has_changed
            for worker in [worker for worker in self._app.workers if worker.group == RECORD_WORKERS]:
                await worker.wait()
            try:
                result = await asyncio.to_thread(work)
                has_changed = changes_record
                panel.close(partial(then, result))
            except BadInputError as error:
                panel.close(partial(self.ask_for_file, str(error)))
            except StorageError as error:
                panel.close(partial(self.ask_for_file, sentence(f"{self.IF_IT_FAILS}: {error}")))

        def closed(next_step: Callable[[], None] | None) -> None:
            assert next_step is not None
            self._resume_reading(has_changed)
            next_step()

        self._selected.is_paused = True
        self._app.push_screen(panel, closed)
        panel.call_after_refresh(self._app.run_worker, do_work)


class _BackUp(_FileTask):
    QUESTION = FileQuestion(
        "Back up",
        [
            "Write your whole record to one file, to keep or to merge elsewhere.",
            "Enter alone writes a dated file in your backups folder.",
        ],
        "Or type or paste the path of a file or a folder",
        may_be_empty=True,
    )
    IF_IT_FAILS = backups.NO_BACKUP
    CHANGES_RECORD = False

    def _use(self, path: Path | None) -> None:
        def would_replace() -> bool:
            assert path is not None
            check_backup_path(path, self._store.folder / FILE_NAME)
            return path.is_file()

        def write(ask_first: bool) -> None:
            if path and ask_first:
                self._confirm([f"{path.name} exists already. Replace it?"], partial(write, False), self.ask_for_file)
            else:
                self._finish("Writing the backup...", partial(backups.back_up, self._store, path))

        if path:
            self._wait_for("Checking the path...", would_replace, write)
        else:
            write(ask_first=False)


class _Merge(_FileTask):
    QUESTION = FileQuestion(
        "Merge", ["Add a backup, such as another computer's, to your record.", "Nothing counts twice."], _ANY_BACKUP
    )
    IF_IT_FAILS = backups.NOT_MERGED

    def _use(self, path: Path | None) -> None:
        def merge() -> list[str]:
            assert path is not None
            with read_backup(path) as backup:
                return backups.merge(self._store, backup)

        self._finish("Merging. A long record takes some seconds...", merge)


class _Restore(_FileTask):
    QUESTION = FileQuestion(
        "Restore", ["Put a backup in place of your record.", "You will see what it holds, and be asked."], _ANY_BACKUP
    )
    IF_IT_FAILS = backups.NOT_RESTORED

    def _use(self, path: Path | None) -> None:
        def read() -> tuple[Backup, list[str]]:
            assert path is not None
            backup = read_backup(path)
            try:
                return backup, backups.restore_question(self._store, backup)
            except StorageError:
                backup.close()
                raise

        self._wait_for("Reading the file...", read, lambda found: self._ask_to_replace(*found))

    def _ask_to_replace(self, backup: Backup, question: list[str]) -> None:
        def restore() -> list[str]:
            with backup:
                return backups.restore(self._store, backup)

        def go_back() -> None:
            backup.close()
            self.ask_for_file()

        self._confirm(question, partial(self._finish, "Restoring...", restore), go_back)


_MENU: dict[Choice, tuple[type[_FileTask], str]] = {
    Choice("backup", "b", "Back up"): (_BackUp, "writes your whole record to one file."),
    Choice("merge", "m", "Merge"): (_Merge, "adds such a file, from this computer or another, to your record."),
    Choice("restore", "r", "Restore"): (_Restore, "puts such a file in place of your record."),
}


def open_backup_menu(app: App[Any], selected: SelectedStatistics, resume_reading: Callable[[bool], None]) -> None:
    lines = [f"{choice.label} {purpose}" for choice, (_, purpose) in _MENU.items()]
    actions = {choice.name: task(app, selected, resume_reading).ask_for_file for choice, (task, _) in _MENU.items()}
    Dialog("Backups", lines, [*_MENU, CANCEL]).open(app, **actions)
