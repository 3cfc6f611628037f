"""Reads and writes the `saves` table, and turns a finished save into a result.

The `seat` column holds the instance number (see `db.locks`) of the running copy that has the game open, its "owner".
"""

import sqlite3
from contextlib import suppress
from typing import Any, NamedTuple

from core.dealing import Deal
from core.errors import printable
from core.game import Game
from core.rules import Rules
from core.rules.model.words import Scoring
from core.solver.result import Verdict
from core.store import codec
from core.store.saves.attempt import Progress, Snapshot
from core.store.tables import games, replace_row
from core.store.tables.challenges import note_win
from core.store.tables.counting import WORTH_KEEPING, Origin, practice_reason, result_kind
from core.store.tables.results import WITH_IDENTITY, has_counted_result, settle_verdict


class SavedGame(NamedTuple):
    """One line of the list of games in progress."""

    id: str
    game_id: str
    name: str
    deal: Deal | None
    layout: int
    # A typed position or a game of real cards counts as begun even before its first move.
    begun: bool
    moves: int
    seconds: float
    # When it was last saved, in seconds since 1970.
    saved: float
    owner: int | None
    # The rules that it began with, or None if the stored text is damaged.
    rules: Rules | None

    def is_game_of(self, rules: Rules) -> bool:
        return codec.is_same_game(rules, self.rules)


def summary_of(latest: Snapshot) -> SavedGame:
    labels = (latest.progress.id, latest.rules.id, printable(latest.rules.name), latest.deal, latest.layout)
    state = (latest.is_worth_keeping, latest.moves, latest.seconds, latest.taken_at)
    return SavedGame(*labels, *state, None, latest.rules)


def list_saves(connection: sqlite3.Connection) -> list[SavedGame]:
    rows = connection.execute(
        f"SELECT saves.id, games.id, name, deal, layout, {WORTH_KEEPING}, turns, cursor, seconds, "
        "saved, seat, rules, scoring FROM saves JOIN games ON key = game WHERE NOT unreadable"
    )
    saves = []
    for save_id, game_id, name, deal_text, layout, begun, turns, cursor, seconds, saved, owner, *stored_rules in rows:
        rules, deal, moves = None, None, 0
        # A damaged save is reported when it is resumed.
        with suppress(*codec.DECODING_ERRORS):
            rules = codec.decode_rules(*stored_rules)
            deal = codec.decode_deal(deal_text)
            moves = sum(len(turn.split()) for turn in turns.splitlines()[:cursor])
        labels = (save_id, game_id, printable(name), deal, layout)
        saves.append(SavedGame(*labels, bool(begun), moves, _valid_seconds(seconds), float(saved), owner, rules))
    return saves


def with_distinct_names(connection: sqlite3.Connection, saves: list[SavedGame]) -> list[SavedGame]:
    """The saves, named as in the statistics, with the scoring added where only that differs."""
    catalogue = games.current_catalogue()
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


def _valid_seconds(seconds: float) -> float:
    return min(max(float(seconds), 0.0), 1e9)


def read_save(connection: sqlite3.Connection, save_id: str) -> tuple[Any, ...] | None:
    row: tuple[Any, ...] | None = connection.execute(
        "SELECT rules, deal, start, turns, cursor, scoring, abandoned, "
        "origin, saves.id, replay, watched, marks, seconds, verdicts, unlisted, spotting, helped, bookmark "
        "FROM saves JOIN games ON key = game WHERE saves.id = ?",
        (save_id,),
    ).fetchone()
    return row


def decode_save(row: tuple[Any, ...]) -> tuple[Game, Progress]:
    """For a row from `read_save`. Raises one of `codec.DECODING_ERRORS` if it is damaged."""
    *game, origin, save_id, replay, watched, marks, seconds, verdicts, unlisted, spotting, helped, bookmark = row
    progress = Progress(Origin(origin), save_id, bool(replay), bool(watched), codec.decode_marks(marks))
    progress.seconds, progress.unlisted = _valid_seconds(seconds), bool(unlisted)
    progress.verdicts, progress.spotting = codec.decode_verdicts(verdicts), codec.decode_spotting(spotting)
    progress.helped, progress.bookmark = codec.decode_cursors(helped), bookmark
    return codec.decode_game(*game), progress


def claim(connection: sqlite3.Connection, progress: Progress, instance: int, listed: SavedGame) -> None:
    """Make this copy a save's owner. If another copy has just taken or finished it, give ours a new id instead."""
    stored = connection.execute("SELECT seat, saved FROM saves WHERE id = ?", (progress.id,)).fetchone()
    is_taken = stored and stored[0] not in (None, instance, listed.owner)
    if is_taken or (not stored and result_of(connection, listed.layout, progress.id)):
        progress.id = codec.new_id()
    elif stored and stored[1] == listed.saved:
        connection.execute("UPDATE saves SET seat = ? WHERE id = ?", (instance, progress.id))


def has_been_played(connection: sqlite3.Connection, layout: int, save_id: str) -> bool:
    """Whether this start has been played in any game other than the save with this id."""
    query = (
        "SELECT 1 FROM results WHERE layout = :layout AND NOT replay AND save IS NOT :save "
        "UNION ALL SELECT 1 FROM saves WHERE layout = :layout AND turns != '' AND id != :save"
    )
    return bool(connection.execute(query, {"layout": layout, "save": save_id}).fetchone())


def result_of(connection: sqlite3.Connection, layout: int, save_id: str) -> int | None:
    query = "SELECT max(id) FROM results WHERE layout = ? AND save = ?"
    result_id: int | None = connection.execute(query, (layout, save_id)).fetchone()[0]
    return result_id


def write(connection: sqlite3.Connection, latest: Snapshot, instance: int) -> None:
    """Bring the database up to date with an attempt. Writing the same snapshot again changes nothing.

    If the stored save has another owner, or has no owner and moves that ours lacks, it stays and ours gets a new id.
    """
    progress = latest.progress
    stored = connection.execute("SELECT seat, turns, abandoned FROM saves WHERE id = ?", (progress.id,)).fetchone()
    if stored and stored[0] != instance:
        is_earlier_state = stored[0] is None and codec.has_played(latest.turns, latest.abandoned, *stored[1:])
        progress.id = progress.id if is_earlier_state else codec.new_id()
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
        "helped": codec.encode_cursors(latest.helped),
    }
    if latest.is_over:
        connection.execute("DELETE FROM saves WHERE id = ?", (progress.id,))
        _write_result(connection, latest, row, record)
        return
    saved = connection.execute("SELECT last_played FROM games WHERE key = ?", (row["game"],)).fetchone()[0]
    place = {"id": progress.id, "seat": instance if latest.is_in_play else None, "saved": saved}
    state = {
        "abandoned": latest.abandoned,
        "bookmark": latest.bookmark,
        "watched": latest.watched,
        "unlisted": progress.unlisted,
        "spotting": codec.encode_spotting(latest.spotting),
    }
    replace_row(connection, "saves", row | record | place | state)


def _write_result(
    connection: sqlite3.Connection, latest: Snapshot, row: dict[str, Any], record: dict[str, Any]
) -> None:
    progress, outcome = latest.progress, latest.outcome
    finished, microsecond = int(latest.taken_at), int(latest.taken_at % 1 * 1e6)
    identity = (latest.layout, finished, microsecond, latest.seconds)
    # The result may be there already: a commit can reach the disk, report an error, and be tried again.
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
        "standing": result_kind(outcome, latest.marks, latest.watched, verdict, is_practice).value,
        "moves": latest.moves,
        "cards_left": latest.cards_left,
        "played_out": latest.played_out,
        "verdict": verdict.value,
        "score": latest.score,
    }
    result_id = replace_row(connection, "results", row | result)
    replace_row(connection, "records", record | {"result": result_id})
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
