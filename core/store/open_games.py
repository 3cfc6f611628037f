"""The games in progress, as one copy of the program has them: on the disk, or still on their way there."""

import sqlite3
from collections.abc import Callable
from functools import cached_property, partial

from core.game import Game
from core.rules import Rules
from core.store import codec, saves
from core.store.attempt import Attempt, Progress
from core.store.counting import Origin
from core.store.database import Database
from core.store.locks import InstanceLock
from core.store.saves import SavedGame
from core.store.snapshot import Snapshot, snapshot_of
from core.store.writer import Writer


class OpenGames:
    def __init__(self, database: Database, writer: Writer, seat: InstanceLock, warn: Callable[[str], None]) -> None:
        self._database, self._writer, self._seat, self._warn = database, writer, seat, warn
        # The attempts that are in play or not yet written, as they last stood.
        self._latest: dict[Attempt, Snapshot] = {}

    def start(self, game: Game, origin: Origin) -> Attempt:
        layout = codec.layout_number(game.rules, game.known_start())
        self._writer.ask(partial(self._forget_unbegun, game.rules.id, self._seat_number))
        replay = any(latest.layout == layout and latest.turns for latest in self._in_hand().values())
        progress = Progress(origin, replay=replay)

        def look_for_earlier_play(connection: sqlite3.Connection) -> None:
            progress.replay |= saves.has_been_played(connection, layout, progress.id)

        # On a disk that has stalled, the cards are dealt first and the answer comes before they are saved.
        (self._database.read if self._writer.catch_up() else self._writer.ask)(look_for_earlier_play)
        attempt = Attempt(game, progress, self._keep)
        attempt.save()
        return attempt

    def saved(self) -> list[SavedGame]:
        """Those that no other copy has open: the begun ones first, and then the latest."""
        in_hand = self._in_hand()
        ids = {attempt.progress.id for attempt in in_hand}
        standing = (snapshot_of(attempt) if latest.is_in_play else latest for attempt, latest in in_hand.items())
        found = [saves.summary_of(latest) for latest in standing if not latest.is_over]
        found += [save for save in self._database.read(self._free_saves) if save.id not in ids]
        return sorted(found, key=lambda save: (save.begun, save.saved), reverse=True)

    def resume(self, is_wanted: Callable[[SavedGame], bool], rules: Rules | None = None) -> Attempt | None:
        """The first of the saved games that is wanted and not in play, and is a game of these rules if given."""
        seat = self._seat_number
        in_hand = {attempt.progress.id: attempt for attempt in self._in_hand()}
        for save in filter(is_wanted, self.saved()):
            # One whose rules are damaged is tried, so that it is reported.
            if rules and save.rules and not save.is_game_of(rules):
                continue
            attempt = in_hand.get(save.id)
            if attempt is None:
                attempt = self._load(save, seat)
            elif attempt.is_aside:
                attempt.is_aside = False
                attempt.unpause()
            else:
                continue
            if attempt:
                # It plays and scores the same, but may have been renamed.
                attempt.game.rules = rules or attempt.game.rules
                attempt.save()
                return attempt
        return None

    def put_all_aside(self) -> None:
        for attempt in self._in_hand():
            attempt.put_aside()

    @cached_property
    def _seat_number(self) -> int:
        number = self._seat.take()
        # Saves that bear this number were left by a copy that was killed.
        self._writer.ask(
            lambda connection: connection.execute("UPDATE saves SET seat = NULL WHERE seat = ?", (number,))
        )
        return number

    def _in_hand(self) -> dict[Attempt, Snapshot]:
        unwritten = self._writer.subjects()
        self._latest = {
            attempt: latest for attempt, latest in self._latest.items() if latest.is_in_play or attempt in unwritten
        }
        return self._latest

    def _keep(self, attempt: Attempt) -> None:
        latest = snapshot_of(attempt)
        self._latest = self._latest | {attempt: latest}
        write = partial(saves.write, latest=latest, seat=self._seat_number)
        if latest.is_worth_keeping:
            self._writer.keep(attempt, write)
        else:
            self._writer.ask(write, attempt)

    def _free_saves(self, connection: sqlite3.Connection) -> list[SavedGame]:
        return [save for save in saves.list_saves(connection) if not self._seat.is_taken_by_another(save.seat)]

    def _forget_unbegun(self, game_id: str, seat: int, connection: sqlite3.Connection) -> None:
        unbegun = [save for save in self._free_saves(connection) if save.game_id == game_id and not save.begun]
        connection.executemany("DELETE FROM saves WHERE id = ?", [(save.id,) for save in unbegun if save.seat != seat])

    def _load(self, save: SavedGame, seat: int) -> Attempt | None:
        """None if it cannot be replayed, or another copy has just taken it."""
        row = self._database.read(lambda connection: saves.read_save(connection, save.id))
        if row is None:
            return None
        try:
            attempt = Attempt(codec.decode_game(*row[:7]), saves.decode_progress(row), self._keep)
        except codec.DECODING_ERRORS as error:
            self._warn(f"A saved game cannot be resumed ({str(error)[:120]}). It stays in {self._database.path}.")
            self._writer.ask(partial(saves.mark_unreadable, save_id=save.id))
            return None
        self._writer.ask(partial(saves.claim, progress=attempt.progress, seat=seat, listed=save))
        return attempt if attempt.progress.id == save.id else None
