"""Games in progress, and their passage into the results."""

import sqlite3
from contextlib import suppress
from typing import Any, NamedTuple

from core.dealing import Deal
from core.errors import printable
from core.rules import Catalogue, Rules
from core.rules.model.words import Scoring
from core.solver.result import Verdict
from core.store import codec, games
from core.store.attempt import Progress, new_save_id
from core.store.calendar import note_win
from core.store.counting import Origin, practice_reason, standing_of
from core.store.folders import own_games_folder
from core.store.results import WITH_IDENTITY, settle_verdict
from core.store.snapshot import Snapshot

# `Attempt.is_worth_keeping`, as an SQL condition.
BEGUN = f"(turns != '' OR origin = '{Origin.TYPED_IN}')"


class SavedGame(NamedTuple):
    """One line of the list of games in progress."""

    id: str
    game_id: str
    name: str
    deal: Deal | None
    layout: int
    # A typed position or a game of real cards has begun before its first move.
    begun: bool
    moves: int
    seconds: float
    # When it was last saved, in seconds since 1970.
    saved: float
    seat: int | None
    # Those that it began with. None if the record of them is damaged.
    rules: Rules | None

    def is_game_of(self, rules: Rules) -> bool:
        return codec.is_same_game(rules, self.rules)


def summary_of(latest: Snapshot) -> SavedGame:
    labels = (latest.progress.id, latest.rules.id, printable(latest.rules.name), latest.deal, latest.layout)
    return SavedGame(*labels, latest.is_worth_keeping, latest.moves, latest.seconds, latest.taken, None, latest.rules)


def list_saves(connection: sqlite3.Connection) -> list[SavedGame]:
    rows = connection.execute(
        f"SELECT saves.id, games.id, name, deal, layout, {BEGUN}, turns, cursor, seconds, saved, seat, rules, scoring "
        "FROM saves JOIN games ON key = game WHERE NOT unreadable"
    )
    return [_listed(*row) for row in rows]


def _listed(save_id: str, game_id: str, name: str, deal_text: str | None, layout: int, *state: Any) -> SavedGame:
    begun, turns, cursor, seconds, saved, seat, rules_text, scoring = state
    rules, deal, moves = None, None, 0
    # A spoilt save is reported when it is resumed.
    with suppress(*codec.DECODING_ERRORS):
        rules = codec.decode_rules(rules_text, scoring)
        deal = codec.decode_deal(deal_text)
        moves = sum(len(turn.split()) for turn in turns.splitlines()[:cursor])
    labels = (save_id, game_id, printable(name), deal, layout)
    return SavedGame(*labels, bool(begun), moves, _clock(seconds), float(saved), seat, rules)


def told_apart(connection: sqlite3.Connection, saves: list[SavedGame]) -> list[SavedGame]:
    """With the names that the statistics use, and the scoring where the same rules are also scored another way."""
    catalogue = Catalogue(own_games_folder())
    keys = {games.find_key(connection, save.rules) for save in saves if save.rules}
    played = games.played_games(connection, keys, catalogue)

    def name_of(rules: Rules) -> str:
        name = next((game.name for game in played if game.is_record_of(rules)), printable(rules.name))
        others = [catalogue.with_id(rules.id), *(save.rules for save in saves if save.game_id == rules.id)]
        if all(other.scored_by is rules.scored_by for other in others if other and other == rules):
            return name
        note = f"{'no' if rules.scored_by is Scoring.NONE else rules.scored_by.title()} scoring"
        return f"{name[:-1]}, {note})" if name.endswith(")") else f"{name} ({note})"

    return [save._replace(name=name_of(save.rules)) if save.rules else save for save in saves]


def _clock(seconds: float) -> float:
    return min(max(float(seconds), 0.0), 1e9)


def read_save(connection: sqlite3.Connection, save_id: str) -> tuple[Any, ...] | None:
    row: tuple[Any, ...] | None = connection.execute(
        "SELECT rules, deal, start, turns, cursor, scoring, abandoned, "
        "origin, saves.id, replay, watched, marks, seconds, verdicts, unlisted, spotting "
        "FROM saves JOIN games ON key = game WHERE saves.id = ?",
        (save_id,),
    ).fetchone()
    return row


def claim(connection: sqlite3.Connection, progress: Progress, seat: int, listed: SavedGame) -> None:
    """Put this copy's seat on a save. If another copy has taken or finished it, ours goes on as a save of its own."""
    held = connection.execute("SELECT seat, saved FROM saves WHERE id = ?", (progress.id,)).fetchone()
    is_taken = held and held[0] not in (None, seat, listed.seat)
    if is_taken or (not held and result_of(connection, listed.layout, progress.id)):
        progress.id = new_save_id()
    elif held and held[1] == listed.saved:
        connection.execute("UPDATE saves SET seat = ? WHERE id = ?", (seat, progress.id))


def mark_unreadable(connection: sqlite3.Connection, save_id: str) -> None:
    connection.execute("UPDATE saves SET unreadable = 1 WHERE id = ?", (save_id,))


def decode_progress(row: tuple[Any, ...]) -> Progress:
    origin, save_id, replay, watched, marks, seconds, verdicts, unlisted, spotting = row[7:]
    return Progress(
        Origin(origin),
        save_id,
        bool(replay),
        bool(watched),
        codec.decode_marks(marks),
        _clock(seconds),
        codec.decode_verdicts(verdicts),
        bool(unlisted),
        codec.decode_spotting(spotting),
    )


def has_been_played(connection: sqlite3.Connection, layout: int, save_id: str) -> bool:
    """In any other game than that of this save."""
    query = (
        "SELECT 1 FROM results WHERE layout = :layout AND NOT replay AND save IS NOT :save "
        "UNION ALL SELECT 1 FROM saves WHERE layout = :layout AND turns != '' AND id != :save"
    )
    return bool(connection.execute(query, {"layout": layout, "save": save_id}).fetchone())


def result_of(connection: sqlite3.Connection, layout: int, save_id: str) -> int | None:
    query = "SELECT max(id) FROM results WHERE layout = ? AND save = ?"
    result_id: int | None = connection.execute(query, (layout, save_id)).fetchone()[0]
    return result_id


def has_counted_result(connection: sqlite3.Connection, layout: int) -> bool:
    return bool(connection.execute("SELECT 1 FROM results WHERE layout = ? AND NOT replay", (layout,)).fetchone())


def write(connection: sqlite3.Connection, latest: Snapshot, seat: int) -> None:
    """Bring the database up to date with an attempt. Writing the same snapshot again changes nothing.

    A save that bears another seat, or none but has moves that ours lacks, is left alone: ours gets another id.
    """
    progress = latest.progress
    held = connection.execute("SELECT seat, turns, abandoned FROM saves WHERE id = ?", (progress.id,)).fetchone()
    if held and held[0] != seat:
        is_earlier_state = held[0] is None and codec.has_played(latest.turns, latest.abandoned, *held[1:])
        progress.id = progress.id if is_earlier_state else new_save_id()
    row = {
        "game": games.note_played(connection, latest.rules),
        "deal": codec.encode_deal(latest.deal),
        "layout": latest.layout,
        "origin": progress.origin.value,
        "replay": progress.replay,
        "marks": codec.encode_marks(latest.marks),
        "seconds": latest.seconds,
        "scoring": latest.rules.scored_by.value,
    }
    record = {
        "start": codec.encode_start(latest.rules, latest.start, latest.typed_start),
        "turns": latest.turns,
        "cursor": latest.cursor,
        "verdicts": codec.encode_verdicts(latest.verdicts),
    }
    if latest.is_over:
        connection.execute("DELETE FROM saves WHERE id = ?", (progress.id,))
        _write_result(connection, latest, row, record)
        return
    saved = connection.execute("SELECT last_played FROM games WHERE key = ?", (row["game"],)).fetchone()[0]
    place = {"id": progress.id, "seat": seat if latest.is_in_play else None, "saved": saved}
    state = {
        "abandoned": latest.abandoned,
        "watched": latest.watched,
        "unlisted": progress.unlisted,
        "spotting": codec.encode_spotting(latest.spotting),
    }
    _insert(connection, "saves", row | record | place | state)


def _write_result(
    connection: sqlite3.Connection, latest: Snapshot, row: dict[str, Any], record: dict[str, Any]
) -> None:
    progress, outcome = latest.progress, latest.outcome
    finished, microsecond = int(latest.taken), int(latest.taken % 1 * 1e6)
    identity = (latest.layout, finished, microsecond, latest.seconds)
    # A commit can reach the disk and still report an error, and is then tried again.
    if outcome is None or connection.execute(WITH_IDENTITY, identity).fetchone():
        return
    # Another copy may have finished this deal since it was dealt here.
    progress.replay |= has_counted_result(connection, latest.layout)
    verdict = _deal_verdict(connection, latest)
    is_practice = bool(practice_reason(progress.origin, progress.replay, latest.marks))
    result = {
        "finished": finished,
        "microsecond": microsecond,
        "save": progress.id,
        "replay": progress.replay,
        "outcome": outcome.value,
        "standing": standing_of(outcome, latest.marks, latest.watched, verdict, is_practice).value,
        "moves": latest.moves,
        "cards_left": latest.cards_left,
        "played_out": latest.played_out,
        "verdict": verdict.value,
        "score": latest.score,
    }
    result_id = _insert(connection, "results", row | result)
    _insert(connection, "records", record | {"result": result_id})
    settle_verdict(connection, latest.layout, verdict)
    note_win(connection, latest.layout)


def _deal_verdict(connection: sqlite3.Connection, latest: Snapshot) -> Verdict:
    """What is already known of the deal without a search."""
    verdicts = latest.verdicts
    if latest.is_won or Verdict.WINNABLE in verdicts.values() or latest.progress.origin is Origin.WINNABLE_ONLY:
        return Verdict.WINNABLE
    if latest.played_out or verdicts.get(0) is Verdict.UNWINNABLE:
        return Verdict.UNWINNABLE
    known = connection.execute("SELECT verdict FROM results WHERE layout = ?", (latest.layout,)).fetchone()
    return Verdict(known[0]) if known else Verdict.UNKNOWN


def _insert(connection: sqlite3.Connection, table: str, row: dict[str, Any]) -> int | None:
    statement = f"INSERT OR REPLACE INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return connection.execute(statement, tuple(row.values())).lastrowid
