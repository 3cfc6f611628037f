"""An attempt as it stood, to be written while play goes on."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from core.coach.marks import Mark
from core.dealing import Deal
from core.game.spotting import SpottingAnswer
from core.rules import Position, Rules
from core.solver.result import Verdict
from core.store import codec
from core.store.attempt import Attempt, Progress
from core.store.counting import Outcome
from core.store.scores import final_score


class Snapshot(NamedTuple):
    rules: Rules
    deal: Deal | None
    # In a game of real cards: with those named so far, and without.
    start: Position
    typed_start: Position
    layout: int
    # Not a copy: writing may find that the save needs another id, or that the deal has been played.
    progress: Progress
    marks: frozenset[Mark]
    watched: bool
    seconds: float
    verdicts: Mapping[int, Verdict]
    spotting: Mapping[int, SpottingAnswer]
    turns: str
    abandoned: str
    cursor: int
    moves: int
    cards_left: int
    # Only once there is a result.
    score: int | None
    is_won: bool
    played_out: bool
    outcome: Outcome | None
    is_worth_keeping: bool
    is_over: bool
    is_in_play: bool
    taken: float


def snapshot_of(attempt: Attempt) -> Snapshot:
    game, progress = attempt.game, attempt.progress
    start = game.known_start()
    return Snapshot(
        rules=game.rules,
        deal=game.deal,
        start=start,
        typed_start=game.typed_start,
        layout=codec.layout_number(game.rules, start),
        progress=progress,
        marks=progress.marks,
        watched=progress.watched,
        seconds=round(attempt.seconds, 3),
        verdicts=dict(progress.verdicts),
        spotting=dict(progress.spotting),
        turns=attempt.turns_text,
        abandoned=attempt.abandoned_text,
        cursor=game.cursor,
        moves=game.move_count,
        cards_left=game.referee.cards_left(game.position),
        score=final_score(game, progress.marks, attempt.seconds) if attempt.outcome else None,
        is_won=game.is_won,
        played_out=attempt.played_out,
        outcome=attempt.outcome,
        is_worth_keeping=attempt.is_worth_keeping,
        is_over=attempt.is_over,
        is_in_play=not (attempt.is_over or attempt.is_aside),
        taken=time.time(),
    )
