"""The player's record: saved games and results."""

import sqlite3
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

from core.coach.front_end import Unjudged
from core.coach.notes import ReviewNotes, Ungraded
from core.errors import printable
from core.game import Game
from core.notation import parse_position
from core.rules import Rules
from core.solver.result import Verdict
from core.store import backup_folder, backups, codec, games, grades, results, saves, schema, scores, statistics
from core.store.attempt import Attempt
from core.store.backups import Backup
from core.store.calendar import Calendar
from core.store.counting import Origin
from core.store.database import Database
from core.store.favourites import Favourites
from core.store.folders import data_folder
from core.store.games import PlayedGame
from core.store.locks import InstanceLock
from core.store.merge import MergeSummary, merge
from core.store.notebook import ReviewCache
from core.store.open_games import OpenGames
from core.store.preparation import Preparation
from core.store.puzzle_book import PuzzleBook
from core.store.results import DealFilter, HistoryLine, Selection
from core.store.saves import SavedGame
from core.store.statistics import Statistics, Tally
from core.store.transactions import as_storage_errors
from core.store.upkeep import Upkeep
from core.store.writer import Writer

EVERYTHING = Selection()
_PAGE = 500

_Answer = TypeVar("_Answer")


def _selection_for(connection: sqlite3.Connection, rules: Rules) -> Selection:
    key = games.find_key(connection, rules)
    return Selection(() if key is None else (key,))


class Store:
    """Trouble with the files gives a warning, and play goes on. Only the methods that say so raise StorageError.

    With `in_background`, a change that cannot be written at once is written later, and its caller does not wait.
    `on_progress` is called with a line about an upgrade or a recovery as that goes on, and with "" at its end.
    """

    def __init__(
        self,
        folder: Path | None = None,
        in_background: bool = False,
        on_progress: Callable[[str], None] | None = None,
    ) -> None:
        self.folder = folder or data_folder()
        # Goes up with every verdict recorded, so that a screen can tell when its figures are stale.
        self.verdicts_recorded = 0
        self._warnings: deque[str] = deque()
        self._seat = InstanceLock(self.folder.absolute(), self._warn)
        self._preparation = Preparation(self._warn, self._seat.is_taken_by_another, on_progress)
        self._database = Database(self.folder, self._preparation, self._warn, waits_briefly=in_background)
        self._upkeep = Upkeep(self._database)
        self._writer = Writer(self._database, self._seat, self._warn, in_background)
        # The first read creates, upgrades or recovers the file.
        self._database.read(schema.version_of)
        if not (in_background or self._database.trouble):
            self._upkeep.run()
        # The starts that `unjudged` has given out, by result. A restore or a sync tool may give the id to another.
        self._being_judged: dict[int, str] = {}
        self._open_games = OpenGames(self._database, self._writer, self._seat, self._warn)
        self._notebook = ReviewCache(self._database, self._writer)
        self.calendar = Calendar(self._database, self._writer)
        self.puzzles = PuzzleBook(self._database, self._writer)
        self.favourites = Favourites(self._database, self._writer)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Put every open game aside. Nothing is saved afterwards."""
        self._upkeep.stop()
        self._open_games.put_all_aside()
        self._writer.close()
        if self._writer.has_written_play and not self._database.trouble:
            self._upkeep.run_if_quick()
        self._database.close()
        self._seat.leave()

    def look_for_damage(self, on_progress: Callable[[str], None]) -> None:
        """Check the record and back it up, on a thread. A store that is not `in_background` does so when it opens.

        From now on no recovery holds up the calling thread, which is free to show the progress.
        """
        self._preparation.on_progress = on_progress
        self._database.leave_recovery_to(self._upkeep.recover_in_background)
        self._upkeep.run_in_background()

    def require_record(self) -> None:
        """Raise StorageError if the record cannot be read, so that the figures would not be the player's."""
        self._database.require_record()

    def take_warnings(self) -> list[str]:
        """What the player should be told since the last call, as plain text."""
        self._preparation.note_warnings_taken()
        return list(dict.fromkeys(self._warnings.popleft() for _ in range(len(self._warnings))))

    def _warn(self, warning: str) -> None:
        self._warnings.append(printable(warning))

    @property
    def saving_trouble(self) -> str | None:
        """Why the latest play has not been saved yet, once that is more than a moment's delay."""
        return printable(trouble) if (trouble := self._writer.trouble) else None

    @property
    def is_behind(self) -> bool:
        """Whether some play has yet to be written, and so is missing from the figures."""
        return bool(self._writer.subjects())

    def secure_play(self) -> str | None:
        """Write what is waiting, to the record or beside it. If neither can be done, returns why."""
        self._writer.write_now()
        return printable(danger) if (danger := self._writer.danger) else None

    @property
    def has_lost_play(self) -> bool:
        """After `close`: whether some play could be kept nowhere."""
        return self._writer.danger is not None

    def catch_up(self) -> bool:
        """Give the latest play a moment to be written, and say whether it has been."""
        return self._writer.catch_up() and not self.is_behind

    def _read(self, query: Callable[[sqlite3.Connection], _Answer]) -> _Answer:
        self._writer.catch_up()
        return self._database.read(query)

    # Games in progress

    def start(self, game: Game, origin: Origin | None = None) -> Attempt:
        """Keep a new game. Others in progress stay saved, unless they have no move yet."""
        if origin is None:
            by_hand = game.deal and game.deal.shuffle.kind != "random"
            origin = Origin.HAND_SHUFFLED if by_hand else Origin.RANDOM if game.deal else Origin.TYPED_IN
        return self._open_games.start(game, origin)

    def resume(self, rules: Rules | None = None) -> Attempt | None:
        """A saved game, of these rules if given, that no running copy has open: the latest begun one, or else any.

        A save of the same id with other rules or another scoring is another game, and stays saved.
        """
        return self._open_games.resume(lambda save: rules is None or save.game_id == rules.id, rules)

    def resume_deal(self, game: Game) -> Attempt | None:
        """The saved game that began as this one does."""
        wanted = (game.rules.id, codec.layout_number(game.rules, game.known_start()))
        return self._open_games.resume(lambda save: (save.game_id, save.layout) == wanted, game.rules)

    def resume_saved(self, wanted: SavedGame) -> Attempt | None:
        return self._open_games.resume(lambda save: save.id == wanted.id)

    def saved_games(self) -> list[SavedGame]:
        """The begun games that no other copy has open, the latest first."""
        begun = [save for save in self._open_games.saved() if save.begun]
        return self._database.read(partial(saves.told_apart, saves=begun)) if begun else []

    def games_in_progress(self) -> set[str]:
        return {save.game_id for save in self.saved_games()}

    # Games played

    def played_games(self) -> list[PlayedGame]:
        """The most recent first."""
        return self._read(games.played_games)

    def recent_games(self) -> list[str]:
        return self._read(games.recent_ids)

    def last_rules(self) -> Rules | None:
        return next(filter(None, (game.rules for game in self.played_games())), None)

    def selection_for(self, rules: Rules) -> Selection:
        return self._read(lambda connection: _selection_for(connection, rules))

    def statistics(self, selection: Selection = EVERYTHING) -> Statistics:
        return self._read(lambda connection: statistics.gather(connection, selection))

    def games_with_results(self, deals: DealFilter) -> list[PlayedGame]:
        return self._read(lambda connection: statistics.games_with_results(connection, deals))

    def tally_for(self, rules: Rules) -> Tally:
        return self.statistics(self.selection_for(rules)).overall.scored_by(rules.scored_by)

    def revision(self, rules: Rules | None = None) -> tuple[int, ...] | None:
        """Changes when any copy of the program adds or deletes a result, of this game if given.

        None while the record is locked. It is far cheaper than the statistics, and never waits for a lock or warns.
        """

        def query(connection: sqlite3.Connection) -> tuple[int, ...]:
            return results.revision(connection, _selection_for(connection, rules) if rules else EVERYTHING)

        return self._database.read_if_free(query)

    def tallies(self) -> dict[str, Tally]:
        """By game id. For a game whose rules have been edited, the record under those played last."""
        return {game.id: tally for game, tally in reversed(self.statistics().by_game.items())}

    def cards_left(self, selection: Selection) -> dict[int, int]:
        return self._read(lambda connection: statistics.cards_left(connection, selection))

    def history(
        self, selection: Selection = EVERYTHING, limit: int = 100, offset: int = 0, newest_first: bool = True
    ) -> list[HistoryLine]:
        return self._read(lambda connection: results.history(connection, selection, limit, offset, newest_first))

    def whole_history(self, selection: Selection) -> Iterator[HistoryLine]:
        """Oldest first. It is read a little at a time, so that others can use the database in between."""
        last_id = 0
        while page := self._read(partial(results.history_after, selection=selection, last_id=last_id, limit=_PAGE)):
            yield from page
            last_id = page[-1].id

    def finished_game(self, result_id: int) -> Game | None:
        """The game as it ended, or None if its moves cannot be read."""
        return results.game_of(self._read(lambda connection: results.read_record(connection, result_id)))

    def result_of(self, attempt: Attempt) -> int | None:
        """The id of a finished game's result."""
        if attempt.outcome is None:
            return None
        layout = codec.layout_number(attempt.game.rules, attempt.game.known_start())
        return self._read(lambda connection: saves.result_of(connection, layout, attempt.progress.id))

    def score_earlier_games(self, limit: int = 10) -> bool:
        """Work out the scores of some games that an earlier release kept. False if there was none, or no way to."""
        if not self.catch_up() or not (rows := self._read(partial(scores.unscored, limit=limit))):
            return False
        self._writer.ask(partial(scores.write, scores=scores.worked_out(rows)))
        return True

    def unjudged(self, limit: int = 1) -> list[Unjudged]:
        """Deals that lack a verdict: those tried least first, and of them the newest."""
        found = []
        for result_id, rules, start, tries in self._read(lambda connection: results.read_unjudged(connection, limit)):
            self._being_judged[result_id] = start
            try:
                found.append(Unjudged(result_id, *parse_position(start, codec.decode_rules(rules)), tries))
            except codec.DECODING_ERRORS:
                self.record_verdict(result_id, Verdict.UNKNOWN)
        return found

    def record_verdict(self, result_id: int, verdict: Verdict) -> None:
        """The solver's answer for a deal. UNKNOWN sends it to the back of the queue."""
        start = self._being_judged.pop(result_id, None)

        def record(connection: sqlite3.Connection) -> None:
            query = "SELECT 1 FROM records WHERE result = ? AND start = ?"
            if start is None or connection.execute(query, (result_id, start)).fetchone():
                results.record_verdict(connection, result_id, verdict)
                self.verdicts_recorded += verdict is not Verdict.UNKNOWN

        self._writer.ask(record)

    @property
    def games_graded(self) -> int:
        """Goes up with every count of mistakes recorded, as `verdicts_recorded` does with verdicts."""
        return self._notebook.games_graded

    def ungraded(self, passed_over: Collection[int] = ()) -> Ungraded | None:
        """The newest game that counts, was played by the player alone, and lacks some of its grades."""
        result_id = self._read(lambda connection: grades.newest_ungraded(connection, passed_over))
        return None if result_id is None else Ungraded(result_id, self.finished_game(result_id))

    def notes_on(self, game: Game) -> ReviewNotes:
        """What has been worked out about these moves so far. It is the caller's own copy."""
        return self._notebook.notes_on(game)

    def keep_notes(self, game: Game, notes: ReviewNotes) -> None:
        """They are added to the record of a finished game. Those on a game in play last until the program ends."""
        self._notebook.keep(game, notes)

    # The whole record. Each of these raises StorageError, with nothing changed, if it cannot be done.

    def reset(self, selection: Selection = EVERYTHING) -> tuple[int, Path]:
        """Back the record up and then delete these results. Returns how many went, and the backup."""
        return self._delete(backup_folder.BEFORE_RESET, lambda connection: results.delete(connection, selection))

    def back_up(self, path: Path | None = None) -> Path:
        """Write the record to this file, or to a dated one in this folder or the backups folder."""
        self._writer.write_now()
        with as_storage_errors(), closing(self._database.snapshot()) as copy:
            if path is None:
                return backup_folder.keep(copy, self.folder, backup_folder.ON_REQUEST)
            return backups.write_backup(copy, path, self._database.path)

    def backups(self) -> list[Path]:
        """Those in the backups folder, newest first."""
        return backup_folder.listed(self.folder)

    def merge(self, backup: Backup) -> MergeSummary:
        """Back the record up and then add what it lacks."""
        self._writer.write_now()
        take_in = partial(merge, backup.connection, is_open=self._seat.is_taken)
        return self._database.write_after_backup(backup_folder.BEFORE_MERGE, take_in)[0]

    def restore(self, backup: Backup) -> Path:
        """Put a backup in the place of the record, and return the copy that is kept of that."""

        def replace_rows(connection: sqlite3.Connection) -> None:
            schema.replace_rows(backup.connection, connection)
            connection.execute("UPDATE saves SET seat = NULL")

        return self._delete(backup_folder.BEFORE_RESTORE, replace_rows)[1]

    def _delete(self, backup_kind: str, change: Callable[[sqlite3.Connection], _Answer]) -> tuple[_Answer, Path]:
        """Make a change that removes results, and see that nothing brings them back unasked."""
        self._writer.write_now()
        outcome = self._database.write_after_backup(backup_kind, change)
        self._upkeep.back_up_now()
        return outcome
