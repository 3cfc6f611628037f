"""The `challenges` table: the daily challenges that have been dealt, and the first win of each."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from core.coach.deals.challenges import EVENTS, Challenge, day_in_number, scheduled_challenge
from core.coach.records import HelpKind
from core.dealing import Deal
from core.game import Game
from core.rules import Rules
from core.store import codec
from core.store.tables import RecordAccess, fetch_all
from core.store.tables.results import OLDEST_FIRST

_FIRST_WIN = f"FROM results WHERE layout = :layout AND outcome = 'won' ORDER BY {OLDEST_FIRST} LIMIT 1"
_NOTE_WIN = f"""
UPDATE challenges SET (won, replay, marks, seconds, moves, score) = (
    SELECT finished, replay, marks, seconds, moves, score {_FIRST_WIN}
) WHERE layout = :layout AND (won IS NULL OR won >= (SELECT finished {_FIRST_WIN}))
"""
# The earlier win is kept together with its deal, as two releases may have chosen different deals for one day.
# If both rows hold the same win, the one that is known to be a replay is kept.
_TAKE_IF_WON_EARLIER = """
INSERT INTO challenges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (day, event) DO UPDATE
SET (deal, layout, won, replay, marks, seconds, moves, score) = (
    excluded.deal, excluded.layout, excluded.won, excluded.replay,
    excluded.marks, excluded.seconds, excluded.moves, excluded.score
) WHERE excluded.won IS NOT NULL AND (
    won IS NULL OR (excluded.won, excluded.seconds, NOT excluded.replay) < (won, seconds, NOT replay)
)
"""


class ChallengeWin(NamedTuple):
    is_replay: bool
    marks: frozenset[HelpKind]
    seconds: float
    moves: int
    score: int | None


class DealtChallenge(NamedTuple):
    deal: Deal
    earliest_win: ChallengeWin | None = None


def note_win(connection: sqlite3.Connection, layout: int) -> None:
    """Store the earliest win of any challenge that has this start. It stays even if the results are reset."""
    connection.execute(_NOTE_WIN, {"layout": layout})


def merge_challenges(connection: sqlite3.Connection, rows: Iterable[tuple[Any, ...]]) -> int:
    """Add another record's rows, after its results. Returns how many more challenges are now won."""
    count_wins = "SELECT count(won) FROM challenges"
    before = connection.execute(count_wins).fetchone()[0]
    connection.executemany(_TAKE_IF_WON_EARLIER, rows)
    for (layout,) in connection.execute("SELECT layout FROM challenges").fetchall():
        note_win(connection, layout)
    return int(connection.execute(count_wins).fetchone()[0] - before)


class ChallengeTable:
    def __init__(self, record: RecordAccess) -> None:
        self._record = record

    def dealt(self) -> dict[Challenge, DealtChallenge]:
        query = "SELECT day, event, deal, won, replay, marks, seconds, moves, score FROM challenges"
        found = {}
        for day, event, deal_text, won, replay, marks, seconds, moves, score in self._record.read(fetch_all, query):
            with suppress(*codec.DECODING_ERRORS):
                if event in EVENTS and (deal := codec.decode_deal(deal_text)):
                    win = None
                    if won is not None:
                        win = ChallengeWin(bool(replay), codec.decode_marks(marks), float(seconds), int(moves), score)
                    found[Challenge(date.fromisoformat(day), event)] = DealtChallenge(deal, win)
        return found

    def game_of(self, challenge: Challenge) -> Game:
        """A challenge that has been opened keeps its stored deal, even if this release would choose another."""
        dealt = self.dealt().get(challenge)
        return Game.dealt(challenge.rules, dealt.deal if dealt else challenge.deal)

    def recognise(self, game: Game) -> Challenge | None:
        """The challenge that this game is, however it was opened. It is stored, so that a win will count for it."""
        if game.deal is None or day_in_number(game.deal) is None:
            return None
        dealt, scheduled = self.dealt(), scheduled_challenge(game.rules, game.deal, date.today())
        if scheduled and scheduled not in dealt:
            self.keep(scheduled, game.deal)
            return scheduled
        return challenge_among(dealt, game.rules, game.deal)

    def keep(self, challenge: Challenge, deal: Deal) -> None:
        """Store a challenge with its deal, unless it is already stored."""
        layout = codec.layout_number(challenge.rules, Game.dealt(challenge.rules, deal).start)
        row = (challenge.day.isoformat(), challenge.event, codec.encode_deal(deal), layout)

        def write(connection: sqlite3.Connection) -> None:
            connection.execute("INSERT OR IGNORE INTO challenges (day, event, deal, layout) VALUES (?, ?, ?, ?)", row)
            note_win(connection, layout)

        self._record.write(write, ("challenge", row), is_play=True)


def challenge_among(
    dealt: Mapping[Challenge, DealtChallenge], rules: Rules | None, deal: Deal | None
) -> Challenge | None:
    """The latest that has these rules and this deal."""
    return max((one for one, kept in dealt.items() if kept.deal == deal and one.rules == rules), default=None)


def wins_by_day(dealt: Mapping[Challenge, DealtChallenge]) -> dict[date, int]:
    return Counter(challenge.day for challenge, (_, win) in dealt.items() if win)


def streaks(dealt: Mapping[Challenge, DealtChallenge], today: date) -> tuple[int, int]:
    """The current and the longest run of days with a challenge won. Today does not end a run until it is over."""
    lengths: dict[int, int] = {}
    for day in sorted(map(date.toordinal, wins_by_day(dealt))):
        lengths[day] = lengths.get(day - 1, 0) + 1
    now = today.toordinal()
    return lengths.get(now, lengths.get(now - 1, 0)), max(lengths.values(), default=0)
