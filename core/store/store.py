"""`Store`, through which the rest of the program reads and writes the player's record of saves and results."""

import sqlite3
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from core import notation
from core.coach.deals.challenges import Challenge, day_in_number
from core.coach.records import ReviewResults, Ungraded, Unjudged
from core.errors import printable
from core.folders import data_folder
from core.game import Game
from core.rules import Rules
from core.solver.result import Verdict
from core.store import codec
from core.store.db import backups, schema
from core.store.db.backups import Backup
from core.store.db.connections import as_storage_errors, copy_in_memory
from core.store.db.database import Database, Maintenance
from core.store.db.file_setup import FileSetup
from core.store.db.locks import InstanceLock
from core.store.db.merge import MergeSummary, merge
from core.store.db.writer import Writer
from core.store.saves import rows
from core.store.saves.attempt import GameAttempt
from core.store.saves.open_games import OpenGames
from core.store.saves.rows import SavedGame
from core.store.tables import Answer, challenges, games, grades, puzzles, results
from core.store.tables.counting import Origin
from core.store.tables.games import PlayedGame
from core.store.tables.results import DealFilter, HistoryLine, Selection

if TYPE_CHECKING:
    from core.store.tables.statistics import Statistics, Totals

EVERYTHING = Selection()
_PAGE = 500


class Store(AbstractContextManager["Store"]):
    """Trouble with the files gives a warning, and play goes on. Only the methods that say so raise StorageError.

    With `in_background`, a change that cannot be written at once is written later, and its caller does not wait.
    `on_progress` is called with a line about an upgrade or a recovery as that goes on, and with "" at its end.
    """

    def __init__(
        self, folder: Path | None = None, in_background: bool = False, on_progress: Callable[[str], None] | None = None
    ) -> None:
        self.folder = folder or data_folder()
        # Goes up with every verdict recorded, so that a screen can tell when its figures are stale.
        self.verdicts_recorded = 0
        self._warnings: deque[str] = deque()
        self._instance_lock = InstanceLock(self.folder.absolute(), self._warn)
        self._setup = FileSetup(self._warn, self._instance_lock, on_progress or (lambda text: None))
        self._database = Database(self.folder, self._setup, self._warn, waits_briefly=in_background)
        self._maintenance = Maintenance(self._database)
        self._writer = Writer(self._database, self._instance_lock, self._warn, in_background)
        # The first read creates, upgrades or recovers the file.
        self._database.read(schema.format_of)
        if not (in_background or self._database.trouble):
            self._maintenance.run()
        # The starts that `unjudged` has handed out, by result id. A restore or a sync tool may reuse an id before
        # the verdict arrives, so `record_verdict` checks that the result still has the same start.
        self._being_judged: dict[int, str] = {}
        self._read = self._writer.read
        self._open_games = OpenGames(self._database, self._writer, self._instance_lock, self._warn)
        self._reviews = grades.ReviewCache(self._writer)
        self.challenges = challenges.ChallengeTable(self._writer)
        self.puzzles = puzzles.PuzzleTable(self._writer)
        self.favourites = games.FavouriteTable(self._writer)

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Put every open game aside. Nothing is saved afterwards."""
        self._maintenance.stop()
        self._open_games.put_all_aside()
        self._writer.close()
        if self._writer.has_written_play and not self._database.trouble:
            self._maintenance.run_if_quick()
        self._database.close()
        self._instance_lock.release()

    def look_for_damage(self, on_progress: Callable[[str], None]) -> None:
        """Check the record and back it up, on a thread. A store that is not `in_background` does so when it opens.

        From now on any recovery also runs on a thread, so that the caller is free to show its progress.
        """
        self._setup.on_progress = on_progress
        self._maintenance.run_in_background()

    def require_record(self) -> None:
        """Raise StorageError if the record cannot be read, in which case the statistics would show an empty one."""
        self._database.require_record()

    def take_warnings(self) -> list[str]:
        """What the player should be told since the last call, as plain text."""
        self._setup.note_warnings_taken()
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
        return bool(self._writer.pending_subjects())

    def secure_play(self) -> str | None:
        """Write what is waiting, to the record or to the `unwritten` folder. If neither can be done, return why."""
        self._writer.write_now()
        return printable(error) if (error := self._writer.loss_risk) else None

    @property
    def has_lost_play(self) -> bool:
        """After `close`: whether some play could be kept nowhere."""
        return self._writer.loss_risk is not None

    def catch_up(self) -> bool:
        """Give the latest play a moment to be written, and say whether it has been."""
        return self._writer.catch_up() and not self.is_behind

    # Games in progress

    def start(self, game: Game, origin: Origin | None = None) -> GameAttempt:
        """Start saving a new game. Other games in progress stay saved, unless they have no move yet."""
        if origin is None:
            by_hand = game.deal and game.deal.shuffle.kind != "random"
            origin = Origin.HAND_SHUFFLED if by_hand else Origin.RANDOM if game.deal else Origin.TYPED_IN
        return self._open_games.start(game, origin)

    def resume(self, rules: Rules | None = None) -> GameAttempt | None:
        """The latest begun game that no running copy has open, or else one with no move yet.

        If rules are given, it must be a game of those. A save with the same id but other rules or scoring stays saved,
        and so does a daily challenge.
        """
        if rules is None:
            return self._open_games.resume(lambda save: True)
        return self._open_games.resume(lambda save: save.game_id == rules.id and not self.challenge_of(save), rules)

    def challenge_of(self, save: SavedGame) -> Challenge | None:
        if save.deal is None or day_in_number(save.deal) is None:
            return None
        return challenges.challenge_among(self.challenges.dealt(), save.rules, save.deal)

    def resume_deal(self, game: Game) -> GameAttempt | None:
        """The saved game that has the same start as this one."""
        wanted = (game.rules.id, codec.layout_number_of(game))
        return self._open_games.resume(lambda save: (save.game_id, save.layout) == wanted, game.rules)

    def resume_saved(self, wanted: SavedGame) -> GameAttempt | None:
        return self._open_games.resume(lambda save: save.id == wanted.id)

    def saved_games(self) -> list[SavedGame]:
        """The begun games that no other copy has open, the latest first."""
        begun = [save for save in self._open_games.saved() if save.begun]
        return self._database.read(partial(rows.with_distinct_names, saves=begun)) if begun else []

    # Games played

    def played_games(self) -> list[PlayedGame]:
        """The most recent first."""
        return self._read(games.played_games)

    def recent_games(self) -> list[str]:
        return self._read(games.recent_ids)

    def selection_for(self, rules: Rules) -> Selection:
        return self._read(results.selection_for, rules)

    def statistics(self, selection: Selection = EVERYTHING) -> "Statistics":
        from core.store.tables.statistics import gather

        return self._read(gather, selection)

    def games_with_results(self, deals: DealFilter) -> list[PlayedGame]:
        from core.store.tables.statistics import games_with_results

        return self._read(games_with_results, deals)

    def totals_for(self, rules: Rules) -> "Totals":
        return self.statistics(self.selection_for(rules)).overall.scored_by(rules.scored_by)

    def revision(self, rules: Rules | None = None) -> tuple[int, ...] | None:
        """Changes when any copy of the program adds or deletes a result, of this game if given.

        None while the record is locked. It is far cheaper than the statistics, and never waits for a lock or warns.
        """
        return self._database.read_if_free(partial(results.revision, rules=rules))

    def cards_left(self, selection: Selection) -> dict[int, int]:
        from core.store.tables.statistics import cards_left

        return self._read(cards_left, selection)

    def history(
        self, selection: Selection = EVERYTHING, limit: int = 100, offset: int = 0, newest_first: bool = True
    ) -> list[HistoryLine]:
        return self._read(results.history, selection, limit, offset, newest_first)

    def whole_history(self, selection: Selection) -> Iterator[HistoryLine]:
        """Oldest first. It is read a little at a time, so that others can use the database in between."""
        last_id = 0
        while page := self._read(results.history_after, selection, last_id, _PAGE):
            yield from page
            last_id = page[-1].id

    def finished_game(self, result_id: int) -> Game | None:
        """The game as it ended, or None if its moves cannot be read."""
        game = results.game_of(self._read(results.read_record, result_id))
        return game and games.with_current_layout(game)

    def result_of(self, attempt: GameAttempt) -> int | None:
        """The id of a finished game's result."""
        if attempt.outcome is None:
            return None
        return self._read(rows.result_of, codec.layout_number_of(attempt.game), attempt.progress.id)

    def score_earlier_games(self, limit: int = 10) -> bool:
        """Score some of the games that an earlier release stored. False if none is left, or writing is behind."""
        if not self.catch_up() or not (unscored := self._read(results.unscored, limit)):
            return False
        self._writer.write(results.work_out_scores(unscored))
        return True

    def unjudged(self, limit: int = 1) -> list[Unjudged]:
        """Deals that lack a verdict: those tried least first, and of them the newest."""
        found = []
        for result_id, rules, start, tries in self._read(results.read_unjudged, limit):
            self._being_judged[result_id] = start
            try:
                found.append(Unjudged(result_id, *notation.parse_position(start, codec.decode_rules(rules)), tries))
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

        self._writer.write(record)

    @property
    def games_graded(self) -> int:
        """Goes up with every count of mistakes recorded, as `verdicts_recorded` does with verdicts."""
        return self._reviews.games_graded

    def ungraded(self, passed_over: Collection[int] = ()) -> Ungraded | None:
        """The newest game that counts, was played by the player alone, and lacks some of its grades."""
        result_id = self._read(grades.newest_ungraded, passed_over)
        return None if result_id is None else Ungraded(result_id, self.finished_game(result_id))

    def load_review(self, game: Game) -> ReviewResults:
        """A copy of the review notes that have been worked out for these moves so far."""
        return self._reviews.load_review(game)

    def save_review(self, game: Game, notes: ReviewResults) -> None:
        """Store the notes of a finished game. Those of a game in play are kept in memory until the program ends."""
        self._reviews.keep(game, notes)

    # The whole record. Each of these raises StorageError, with nothing changed, if it cannot be done.

    def reset(self, selection: Selection = EVERYTHING) -> tuple[int, Path]:
        """Back the record up and then delete these results. Returns how many went, and the backup."""
        return self._delete(backups.BEFORE_RESET, partial(results.delete, selection=selection))

    def back_up(self, path: Path | None = None) -> Path:
        """Write the record to this file, or to a dated one in this folder or the backups folder."""
        self._writer.write_now()
        self.require_record()
        with as_storage_errors(), closing(self._database.read(copy_in_memory)) as copy:
            if path is None:
                return backups.keep(copy, self.folder, backups.ON_REQUEST)
            return backups.write_backup(copy, path, self._database.path)

    def backups(self) -> list[Path]:
        """Those in the backups folder, newest first."""
        return backups.listed(self.folder)

    def merge(self, backup: Backup) -> MergeSummary:
        """Back the record up and then add what it lacks."""
        self._writer.write_now()
        take_in = partial(merge, backup.connection, is_open=self._instance_lock.is_held)
        return self._database.write_after_backup(backups.BEFORE_MERGE, take_in)[0]

    def restore(self, backup: Backup) -> Path:
        """Replace the record with a backup. Returns the path of a copy of the record as it was."""
        return self._delete(backups.BEFORE_RESTORE, backup.replace_rows_of)[1]

    def _delete(self, backup_kind: str, change: Callable[[sqlite3.Connection], Answer]) -> tuple[Answer, Path]:
        """Make a change that removes results, and see that nothing brings them back unasked."""
        self._writer.write_now()
        outcome = self._database.write_after_backup(backup_kind, change)
        self._maintenance.back_up_now()
        return outcome
