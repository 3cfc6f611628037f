"""The daily challenges that have been dealt, and the first win of each."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from core.coach.challenges import EVENTS, Challenge, day_in_number, scheduled_challenge
from core.coach.marks import Mark
from core.dealing import Deal
from core.game import Game
from core.store import codec
from core.store.results import OLDEST_FIRST
from core.store.shelf import Shelf

_FIRST_WIN = f"FROM results WHERE layout = :layout AND outcome = 'won' ORDER BY {OLDEST_FIRST} LIMIT 1"
_NOTE_WIN = f"""
UPDATE challenges SET (won, replay, marks, seconds, moves, score) = (
    SELECT finished, replay, marks, seconds, moves, score {_FIRST_WIN}
) WHERE layout = :layout AND (won IS NULL OR won >= (SELECT finished {_FIRST_WIN}))
"""
# The deal goes with the win, as two releases may have chosen different ones. Of two copies of a win, one may have
# been found to be a replay.
_TAKE_IF_WON_EARLIER = """
INSERT INTO challenges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (day, event) DO UPDATE
SET (deal, layout, won, replay, marks, seconds, moves, score) = (
    excluded.deal, excluded.layout, excluded.won, excluded.replay,
    excluded.marks, excluded.seconds, excluded.moves, excluded.score
) WHERE excluded.won IS NOT NULL AND (
    won IS NULL OR (excluded.won, excluded.seconds, NOT excluded.replay) < (won, seconds, NOT replay)
)
"""


class Victory(NamedTuple):
    is_replay: bool
    marks: frozenset[Mark]
    seconds: float
    moves: int
    score: int | None


class DealtChallenge(NamedTuple):
    deal: Deal
    victory: Victory | None = None


def note_win(connection: sqlite3.Connection, layout: int) -> None:
    """Tick the challenge that has this start with its earliest win. The tick outlasts a reset of the results."""
    connection.execute(_NOTE_WIN, {"layout": layout})


def merge_challenges(connection: sqlite3.Connection, rows: Iterable[tuple[Any, ...]]) -> int:
    """Take in another record's rows, after its results. Returns how many ticks were gained."""
    ticks = "SELECT count(won) FROM challenges"
    before = connection.execute(ticks).fetchone()[0]
    connection.executemany(_TAKE_IF_WON_EARLIER, rows)
    for (layout,) in connection.execute("SELECT layout FROM challenges").fetchall():
        note_win(connection, layout)
    return int(connection.execute(ticks).fetchone()[0] - before)


class Calendar(Shelf):
    def dealt(self) -> dict[Challenge, DealtChallenge]:
        query = "SELECT day, event, deal, won, replay, marks, seconds, moves, score FROM challenges"
        return dict(_readable(self.read(lambda connection: connection.execute(query).fetchall())))

    def game_of(self, challenge: Challenge) -> Game:
        """A challenge that has been opened keeps its deal. An earlier release may have chosen another."""
        dealt = self.dealt().get(challenge)
        return Game.dealt(challenge.rules, dealt.deal if dealt else challenge.deal)

    def recognise(self, game: Game) -> Challenge | None:
        """The challenge that this game is, however it was opened. It is kept from now on, so that a win ticks it."""
        if game.deal is None or day_in_number(game.deal) is None:
            return None
        dealt, scheduled = self.dealt(), scheduled_challenge(game.rules, game.deal, date.today())
        if scheduled and scheduled not in dealt:
            self.keep(scheduled, game.deal)
            return scheduled
        stored = [one for one, kept in dealt.items() if kept.deal == game.deal and one.rules == game.rules]
        return max(stored, default=None)

    def keep(self, challenge: Challenge, deal: Deal) -> None:
        """A challenge that is already kept is not changed."""
        layout = codec.layout_number(challenge.rules, Game.dealt(challenge.rules, deal).start)
        row = (challenge.day.isoformat(), challenge.event, codec.encode_deal(deal), layout)

        def write(connection: sqlite3.Connection) -> None:
            connection.execute("INSERT OR IGNORE INTO challenges (day, event, deal, layout) VALUES (?, ?, ?, ?)", row)
            note_win(connection, layout)

        self._writer.keep(("challenge", row), write)


def _readable(rows: list[tuple[Any, ...]]) -> Iterator[tuple[Challenge, DealtChallenge]]:
    for day, event, deal_text, won, replay, marks, seconds, moves, score in rows:
        with suppress(*codec.DECODING_ERRORS):
            if event in EVENTS and (deal := codec.decode_deal(deal_text)):
                victory = None
                if won is not None:
                    victory = Victory(bool(replay), codec.decode_marks(marks), float(seconds), int(moves), score)
                yield Challenge(date.fromisoformat(day), event), DealtChallenge(deal, victory)


def wins_by_day(dealt: Mapping[Challenge, DealtChallenge]) -> dict[date, int]:
    wins: dict[date, int] = {}
    for (day, _), (_, victory) in dealt.items():
        if victory:
            wins[day] = wins.get(day, 0) + 1
    return wins


def streaks(dealt: Mapping[Challenge, DealtChallenge], today: date) -> tuple[int, int]:
    """The days in a row with a challenge won, now and at best. Today breaks no streak until it is over."""
    lengths: dict[int, int] = {}
    for day in sorted(map(date.toordinal, wins_by_day(dealt))):
        lengths[day] = lengths.get(day - 1, 0) + 1
    now = today.toordinal()
    return lengths.get(now, lengths.get(now - 1, 0)), max(lengths.values(), default=0)
