"""The games in progress as one running copy sees them: those in the database, and its own that are not yet written."""

import sqlite3
import time
from collections.abc import Callable
from functools import cached_property, partial

from core.game import Game
from core.rules import Rules
from core.store import codec
from core.store.db.database import Database
from core.store.db.locks import InstanceLock
from core.store.db.writer import Writer
from core.store.saves import rows
from core.store.saves.attempt import GameAttempt, Progress, Snapshot
from core.store.saves.rows import SavedGame
from core.store.tables.counting import Origin
from core.store.tables.games import with_current_layout


class OpenGames:
    def __init__(self, database: Database, writer: Writer, lock: InstanceLock, warn: Callable[[str], None]) -> None:
        self._database, self._writer, self._lock, self._warn = database, writer, lock, warn
        self._latest: dict[GameAttempt, Snapshot] = {}

    def start(self, game: Game, origin: Origin) -> GameAttempt:
        layout = codec.layout_number_of(game)
        self._writer.write(partial(self._delete_unbegun, game.rules.id, self._instance))
        replay = any(latest.layout == layout and latest.turns for latest in self._in_memory().values())
        progress = Progress(origin, replay=replay)

        def look_for_earlier_play(connection: sqlite3.Connection) -> None:
            progress.replay |= rows.has_been_played(connection, layout, progress.id)

        # If the disk has stalled, do not hold up the deal: queue the query, so that it runs before the game is saved.
        run = self._database.read if self._writer.catch_up() else self._writer.write
        run(look_for_earlier_play)
        attempt = GameAttempt(game, progress, self._write)
        attempt.save()
        return attempt

    def saved(self) -> list[SavedGame]:
        """The games that no other copy has open: begun ones first, and among those the latest first."""
        in_memory = self._in_memory()
        ids = {attempt.progress.id for attempt in in_memory}
        snapshots = (
            Snapshot(attempt, time.time()) if latest.is_in_play else latest for attempt, latest in in_memory.items()
        )
        found = [rows.summary_of(latest) for latest in snapshots if not latest.is_over]
        found += [save for save in self._database.read(self._free_saves) if save.id not in ids]
        return sorted(found, key=lambda save: (save.begun, save.saved), reverse=True)

    def resume(self, is_wanted: Callable[[SavedGame], bool], rules: Rules | None = None) -> GameAttempt | None:
        """The first saved game that is wanted and not in play. If rules are given, it must be a game of those."""
        instance = self._instance
        in_memory = {attempt.progress.id: attempt for attempt in self._in_memory()}
        for save in filter(is_wanted, self.saved()):
            # A save whose rules are damaged is not skipped, so that loading it reports the damage.
            if rules and save.rules and not save.is_game_of(rules):
                continue
            attempt = in_memory.get(save.id)
            if attempt is None:
                attempt = self._load(save, instance)
            elif attempt.is_aside:
                attempt.is_aside = False
                attempt.unpause()
            else:
                continue
            if attempt:
                # The game plays and scores as it did, but its file may now have another name or table layout.
                if rules:
                    attempt.game.rules = rules
                elif not attempt.progress.unlisted:
                    with_current_layout(attempt.game)
                attempt.save()
                return attempt
        return None

    def put_all_aside(self) -> None:
        for attempt in self._in_memory():
            attempt.put_aside()

    @cached_property
    def _instance(self) -> int:
        number = self._lock.acquire()
        # Any save that this number still owns was left by a copy that was killed.
        self._update("UPDATE saves SET seat = NULL WHERE seat = ?", number)
        return number

    def _update(self, statement: str, value: object) -> None:
        self._writer.write(lambda connection: connection.execute(statement, (value,)))

    def _in_memory(self) -> dict[GameAttempt, Snapshot]:
        """The attempts that are in play or not yet written, each with its latest snapshot."""
        unwritten = self._writer.pending_subjects()
        self._latest = {
            attempt: latest for attempt, latest in self._latest.items() if latest.is_in_play or attempt in unwritten
        }
        return self._latest

    def _write(self, attempt: GameAttempt) -> None:
        latest = Snapshot(attempt, time.time())
        self._latest = self._latest | {attempt: latest}
        change = partial(rows.write, latest=latest, instance=self._instance)
        self._writer.write(change, attempt, is_play=latest.is_worth_keeping)

    def _free_saves(self, connection: sqlite3.Connection) -> list[SavedGame]:
        return [save for save in rows.list_saves(connection) if not self._lock.is_held_by_another(save.owner)]

    def _delete_unbegun(self, game_id: str, instance: int, connection: sqlite3.Connection) -> None:
        for save in self._free_saves(connection):
            if save.game_id == game_id and not save.begun and save.owner != instance:
                connection.execute("DELETE FROM saves WHERE id = ?", (save.id,))

    def _load(self, save: SavedGame, instance: int) -> GameAttempt | None:
        """None if it cannot be replayed, or another copy has just taken it."""
        row = self._database.read(lambda connection: rows.read_save(connection, save.id))
        if row is None:
            return None
        try:
            attempt = GameAttempt(*rows.decode_save(row), self._write)
        except codec.DECODING_ERRORS as error:
            self._warn(f"A saved game cannot be resumed ({str(error)[:120]}). It stays in {self._database.path}.")
            self._update("UPDATE saves SET unreadable = 1 WHERE id = ?", save.id)
            return None
        self._writer.write(partial(rows.claim, progress=attempt.progress, instance=instance, listed=save))
        return attempt if attempt.progress.id == save.id else None
