"""The score of the game on the table, how it compares with earlier games, and the records that it sets."""

import asyncio
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from core.coach.records import HelpKind
from core.game.best_possible import fewest_left
from core.game.scoring import (
    HOLES,
    PAR,
    Score,
    ScoreSheet,
    Spotting,
    SpottingAnswer,
    is_better,
    ranks_losses,
    score_text,
)
from core.rules.model.words import Scoring
from core.store.saves.attempt import GameAttempt
from core.store.tables.counting import Origin, Outcome
from core.store.tables.results import DealFilter
from core.text.words import clock_text, numbered
from tui.screens.shell.profile import Profile

if TYPE_CHECKING:
    from core.store.tables.statistics import Totals

_fewest_left = lru_cache(maxsize=1)(fewest_left)


class Scoreboard:
    def __init__(self, profile: Profile, attempt: GameAttempt) -> None:
        self._profile, self._attempt, self._game = profile, attempt, attempt.game
        self._scoring, self._sheet = attempt.game.rules.scored_by, ScoreSheet(attempt.game)
        self.spotting = Spotting(attempt.game, attempt.progress.spotting)
        # The record without this game. None until it has been read, and where the disk is too slow for that.
        self._before: Totals | None = None
        self._to_beat: int | None = None
        # Once this game has a result, the bankroll is read from the record, which later games and a reset change.
        self._recorded_bankroll: int | None = None
        self._revision: tuple[int, ...] | None = None

    def read_record(self) -> None:
        store, rules = self._profile.store, self._game.rules
        if not store.catch_up():
            return
        self._revision = store.revision(rules)
        earlier = replace(store.selection_for(rules), before=store.result_of(self._attempt))
        self._before = store.statistics(earlier).overall.scored_by(self._scoring)
        if not rules.has_choices:
            # A deal that was picked to be won would leave nothing to beat.
            scores = store.cards_left(replace(earlier, deals=DealFilter.ORDINARY))
            self._to_beat = min(scores, key=self._game.referee.piles.short_of_goal, default=None)
        if self._attempt.outcome and self._scoring is Scoring.VEGAS:
            self._recorded_bankroll = store.totals_for(rules).scores.bankroll or 0

    @property
    def shows_record(self) -> bool:
        """Whether the status line has a figure that comes from other games."""
        return self._scoring in (Scoring.VEGAS, Scoring.GOLF) or not self._game.rules.has_choices

    async def is_stale(self) -> bool:
        """Whether results have come or gone since the record was read, as by a reset or in another window."""
        store = self._profile.store
        # On a thread, since the table must not wait for a disk that has stalled.
        revision = await asyncio.to_thread(store.revision, self._game.rules)
        return revision not in (None, self._revision) and not store.is_behind

    @property
    def is_spotting(self) -> bool:
        return self._profile.settings.spot_matches and self._game.referee.piles.row.is_drawn

    @property
    def _score(self) -> Score | None:
        return self._sheet.at(self._attempt.seconds) if self._profile.settings.scores else None

    @property
    def _counts(self) -> bool:
        """Whether the score goes into a bankroll or a match."""
        return not self._attempt.practice and HelpKind.AUTO_SOLVE not in self._attempt.marks

    def figures(self) -> list[str]:
        """For the status line. The last is the least important, and is left out if there is no room."""
        game, score = self._game, self._score
        if not game.rules.has_choices:
            return self._figures_without_choices()
        figures = [f"Streak {score.streak}"] if score and score.streak else []
        if score and self._scoring is Scoring.GOLF and (holes := self._earlier_holes()) is not None:
            figures.append(f"Hole {len(holes) + 1} of {HOLES}")
        if score and (bankroll := self._bankroll(score)) is not None:
            figures.append(f"Bankroll {score_text(self._scoring, bankroll)}")
        if score:
            figures.append(f"Score {score_text(self._scoring, score.points)}")
        return [*figures, f"Moves {game.move_count}"]

    @property
    def _shows_best_possible(self) -> bool:
        """Where cards are to be kept, the best that is possible is simply those that are left."""
        row, is_playing = self._game.referee.piles.row, not (self._attempt.is_over or self._game.is_asking)
        return self._profile.settings.scores and row.is_drawn and not row.keeps_cards and is_playing

    @property
    def explanation(self) -> str:
        """What a figure means, where its name cannot say."""
        return 'However the deck lies, it cannot leave fewer cards than "At best".' * self._shows_best_possible

    def _figures_without_choices(self) -> list[str]:
        game, spotting, piles = self._game, self.spotting, self._game.referee.piles
        figures = [f"Cards {'kept' if piles.row.keeps_cards else 'left'} {game.referee.cards_left(game.position)}"]
        if self._shows_best_possible:
            figures.append(f"At best {_fewest_left(game.rules, game.position)}")
        if self._profile.settings.scores and self._to_beat is not None and piles.short_of_goal(self._to_beat):
            figures.append(f"To beat {self._to_beat}")
        spotted = [f"Spotted {spotting.count(SpottingAnswer.SPOTTED)}/{spotting.matches}"] if self.is_spotting else []
        return [*figures, *spotted, f"Moves {game.move_count}"]

    def _bankroll(self, score: Score) -> int | None:
        if self._scoring is not Scoring.VEGAS or self._before is None or not self._counts:
            return None
        if self._recorded_bankroll is not None:
            return self._recorded_bankroll
        return (self._before.scores.bankroll or 0) + score.points

    def _earlier_holes(self) -> tuple[int, ...] | None:
        if self._before is None or not self._counts:
            return None
        holes = self._before.scores.holes
        return holes[: len(holes) % HOLES]

    def summary(self) -> list[str]:
        """Sentences for the end of the game, or for a dead end."""
        spotting, score = self.spotting, self._score
        if self.is_spotting and spotting.matches + spotting.count(SpottingAnswer.IMAGINED):
            return [_spotting_summary(spotting)]
        if score is None:
            return []
        words = f"Score {score_text(self._scoring, score.points)}."
        if (bankroll := self._bankroll(score)) is not None:
            words += f" Your bankroll is {score_text(self._scoring, bankroll)}."
        if self._scoring is Scoring.GOLF and (earlier := self._earlier_holes()) is not None:
            words += f" {_match_standing([*earlier, score.points])}"
        return [words]

    def new_records(self) -> list[str]:
        """The records that the game has set or, at a dead end, would set if it were left there."""
        attempt, before, game = self._attempt, self._before, self._game
        if before is None or not self._counts:
            return []
        if not game.rules.has_choices:
            left = game.referee.cards_left(game.position)
            is_picked = attempt.progress.origin is Origin.WINNABLE_ONLY
            piles, to_beat = game.referee.piles, self._to_beat
            is_best = to_beat is not None and piles.short_of_goal(left) < piles.short_of_goal(to_beat) and not is_picked
            best_score = "most cards kept" if piles.row.keeps_cards else "fewest cards left"
            return ["your first win"] if game.is_won and not before.won else [best_score] * is_best
        records = self._records_of_a_win(before) if attempt.outcome is Outcome.WON else []
        score, best = self._score, before.scores.best
        is_ranked = attempt.marks <= {HelpKind.UNDO} and (game.is_won or ranks_losses(self._scoring))
        if score and is_ranked and best is not None and is_better(self._scoring, score.points, best):
            records.append(f"best score ({score_text(self._scoring, score.points)})")
        holes, best_match = self._earlier_holes() or (), before.scores.best_match
        if score and len(holes) == HOLES - 1 and best_match is not None and sum(holes) + score.points < best_match:
            records.append("best match")
        return records

    def _records_of_a_win(self, before: "Totals") -> list[str]:
        attempt, unassisted, moves = self._attempt, before.unassisted, self._game.move_count
        if not before.won:
            return ["your first win"]
        if not attempt.marks <= {HelpKind.UNDO}:
            return []
        if unassisted.best_seconds is None or unassisted.best_moves is None:
            return ["your first win without help"]
        records = {
            f"best time ({clock_text(attempt.seconds)})": attempt.seconds < unassisted.best_seconds,
            f"fewest moves ({moves})": moves < unassisted.best_moves,
            f"longest streak ({unassisted.streak + 1})": unassisted.streak >= unassisted.best_streak,
        }
        return [record for record, is_set in records.items() if is_set]


def _spotting_summary(spotting: Spotting) -> str:
    imagined, unasked = spotting.count(SpottingAnswer.IMAGINED), spotting.unasked_matches
    words = f"You spotted {spotting.count(SpottingAnswer.SPOTTED)} of the {spotting.matches} that matched"
    if unasked:
        words += f" while you were spotting ({spotting.matches + unasked} in the whole game)"
    if imagined:
        words += f", and called {imagined} that {'was' if imagined == 1 else 'were'} none"
    return f"{words}."


def _match_standing(holes: list[int]) -> str:
    total = sum(holes)
    over = total - PAR * len(holes) // HOLES
    against_par = f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "level with par"
    stage = "The match ends at" if len(holes) == HOLES else f"After {numbered(len(holes), 'hole')} of {HOLES}:"
    return f"{stage} {total}, {against_par}."
