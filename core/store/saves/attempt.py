"""One attempt at a deal, from the first move to the result: the game with its clock, marks and verdicts."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Self

from core.coach.records import HelpKind
from core.errors import IllegalMoveError
from core.game import Game, Turn
from core.game.history import shared_length, unchanged_turns
from core.game.scoring import SpottingAnswer
from core.rules import Move
from core.solver.result import Verdict
from core.store import codec
from core.store.tables.counting import Origin, Outcome, describe, outcome_of, practice_reason
from core.store.tables.results import final_score


@dataclass
class Progress:
    """What a save holds in addition to the game itself."""

    origin: Origin
    id: str = field(default_factory=codec.new_id)
    # The player has played this start before.
    replay: bool = False
    # The solver made the first move.
    watched: bool = False
    marks: frozenset[HelpKind] = frozenset()
    # The cursors of the turns whose moves the coach gave away. They stay after an undo.
    helped: frozenset[int] = frozenset()
    # The turns that lead to the bookmark, as a save writes them. The player may since have replaced those turns.
    bookmark: str | None = None
    seconds: float = 0.0
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    # The rules were not in the catalogue when the game began, for example because their file was given by its path.
    unlisted: bool = False
    # The player's answers in spotting matches, by the number of moves made before each.
    spotting: dict[int, SpottingAnswer] = field(default_factory=dict)


class GameAttempt:
    """A game that is saved as it is played. Get one from `Store.start` or `Store.resume`."""

    def __init__(self, game: Game, progress: Progress, write: Callable[[Self], None]) -> None:
        self.game = game
        self.progress = progress
        # None until there is a result, and for a game that was given up before its first move.
        self.outcome: Outcome | None = None
        self.is_over = False
        # It is saved and off the table, so any running copy of the program may resume it.
        self.is_aside = False
        self._write: Callable[[Any], None] = write
        self._turns: list[Turn] = []
        self._turn_texts: list[str] = []
        self._branches_text, self._branch_count = "", 0
        self._cursor = game.cursor
        self._paused = False
        self._running_since: float | None = None
        self._copy_turns_from(0)
        self._set_clock()

    @property
    def begun(self) -> bool:
        """True from the first move on, even if it has been undone."""
        return bool(self.game.turns)

    @property
    def is_worth_keeping(self) -> bool:
        """Whether the player has made a move, or typed the position or its cards."""
        return self.begun or self.progress.origin is Origin.TYPED_IN

    @property
    def seconds(self) -> float:
        running = 0.0 if self._running_since is None else time.monotonic() - self._running_since
        return self.progress.seconds + running

    @property
    def marks(self) -> frozenset[HelpKind]:
        return self.progress.marks

    @property
    def verdicts(self) -> Mapping[int, Verdict]:
        """What has been proved about the positions in the history, by the number of turns that lead to each."""
        self._notice_changes()
        return self.progress.verdicts

    @property
    def practice(self) -> str | None:
        """Why the result will not count, if it will not."""
        return practice_reason(self.progress.origin, self.progress.replay, self.marks)

    @property
    def summary(self) -> str:
        return describe(self.outcome, self.marks, self.practice)

    @property
    def abandoning_loses(self) -> bool:
        return self.begun and not (self.is_over or self.practice or self.progress.watched)

    @property
    def auto_solve_changes_count(self) -> bool:
        """True while the game could still be the player's win."""
        return not (self.is_over or self.practice or HelpKind.AUTO_SOLVE in self.marks)

    @property
    def help_changes_count(self) -> bool:
        """True while the game could still be won unassisted."""
        return not (self.is_over or self.practice or self.marks - {HelpKind.UNDO})

    @property
    def played_out(self) -> bool:
        """Whether the game is won, or has no choices and no move left. In other games a dead end can be undone."""
        game = self.game
        if game.is_asking:
            return False
        return game.is_won or not (game.rules.has_choices or game.referee.legal_moves(game.position))

    @property
    def turns_text(self) -> str:
        return "".join(self._turn_texts)

    @property
    def abandoned_text(self) -> str:
        if branches := self.game.abandoned[self._branch_count :]:
            self._branches_text += "".join(map(codec.encode_branch, branches))
            self._branch_count += len(branches)
        return codec.encode_withdrawn_names(self.game.withdrawn_names) + self._branches_text

    def save(self) -> None:
        """Call after every change to the game. Once the game is played out, this records the result."""
        self._update(ending=self.begun and self.played_out)

    def win_by(self, moves: Sequence[Move]) -> bool:
        """If the game has begun and these moves win it, play them and record the result. Says whether it did."""
        game, referee = self.game, self.game.referee
        if self.is_over or not (self.begun and moves and referee.is_won(referee.replay(game.position, moves))):
            return False
        game.play(moves)
        self.save()
        return True

    def abandon(self) -> None:
        """Give the game up: a loss if it has begun."""
        self._update(ending=True)

    def put_aside(self) -> None:
        """Leave the game saved, for this or another copy of the program to resume."""
        self._update(ending=self.begun and self.played_out, aside=True)

    def mark(self, mark: HelpKind, turns: int = 0) -> None:
        """`turns` is how many of the next turns the help has given away."""
        helped = frozenset(range(self.game.cursor, self.game.cursor + turns))
        if not self.is_over and not (mark in self.marks and helped <= self.progress.helped):
            self.progress.marks |= {HelpKind(mark)}
            self.progress.helped |= helped
            self.progress.watched |= mark == HelpKind.AUTO_SOLVE and not self.begun
            self.save()

    def set_bookmark(self) -> None:
        self._notice_changes()
        self.progress.bookmark = "".join(self._turn_texts[: self.game.cursor])
        self.save()

    def return_to_bookmark(self) -> bool:
        """Go back along the history, and play any of the bookmark's turns that it has lost. False if there is none."""
        if self.progress.bookmark is None:
            return False
        game = self.game
        with suppress(IllegalMoveError, *codec.DECODING_ERRORS):
            turns = codec.decode_turns(self.progress.bookmark)
            game.go_to(shared_length(turns, (turn.moves for turn in game.turns)))
            # Going back counts as an undo, even if the turns that follow hide it.
            self._notice_changes()
            # With real cards, it stops at one that has to be named again.
            for moves in takewhile(lambda _: not game.is_asking, turns[game.cursor :]):
                game.play(moves)
        return True

    def keep_verdict(self, cursor: int, verdict: Verdict) -> None:
        if verdict is not Verdict.UNKNOWN and self.verdicts.get(cursor) is not verdict:
            self.progress.verdicts[cursor] = verdict
            self.save()

    def pause(self) -> None:
        self._paused = True
        self.save()

    def unpause(self) -> None:
        self._paused = False
        self._set_clock()

    def _update(self, ending: bool, aside: bool = False) -> None:
        if self.is_over or self.is_aside:
            return
        self._notice_changes()
        self.is_over, self.is_aside = ending, aside
        if ending and self.begun:
            self.outcome = outcome_of(self.game.is_won, self.marks, self.progress.watched)
        self._set_clock()
        self._write(self)

    def _set_clock(self) -> None:
        self.progress.seconds = round(self.seconds, 3)
        running = self.begun and not (self._paused or self.is_over or self.is_aside)
        self._running_since = time.monotonic() if running else None

    def _notice_changes(self) -> None:
        """Compare the game with our copy of its turns. Mark any undo, and drop the verdicts on turns that are gone."""
        turns = self.game.turns
        shared = unchanged_turns(turns, self._turns)
        went_back = min(shared, self.game.cursor) < self._cursor
        if self.game.remakes_turns:
            shared = shared_length(turns, self._turns)
            went_back = self.game.cursor < self._cursor
        if self.game.has_blanks:
            self.progress.verdicts = {}
        if went_back and not self.is_over:
            self.progress.marks |= {HelpKind.UNDO}
        self._cursor = self.game.cursor
        if shared < len(self._turns):
            verdicts = self.progress.verdicts
            self.progress.verdicts = {cursor: verdicts[cursor] for cursor in verdicts if cursor <= shared}
        self._copy_turns_from(shared)

    def _copy_turns_from(self, first: int) -> None:
        self._turns[first:] = self.game.turns[first:]
        self._turn_texts[first:] = [codec.encode_turn(turn.moves) for turn in self._turns[first:]]


class Snapshot:
    """An attempt as it stood at one moment, so that another thread can write it while play goes on."""

    def __init__(self, attempt: GameAttempt, taken_at: float) -> None:
        game, progress = attempt.game, attempt.progress
        self.rules, self.deal = game.rules, game.deal
        # These differ only in a game of real cards, where `start` has the cards that have been named so far.
        self.start, self.typed_start = game.known_start(), game.typed_start
        self.layout = codec.layout_number(game.rules, self.start)
        # Shared with the attempt, because writing may give the save another id or find that it is a replay.
        self.progress = progress
        self.marks, self.watched = progress.marks, progress.watched
        self.helped, self.bookmark = progress.helped, progress.bookmark
        self.verdicts, self.spotting = dict(progress.verdicts), dict(progress.spotting)
        self.turns, self.abandoned, self.cursor = attempt.turns_text, attempt.abandoned_text, game.cursor
        self.seconds, self.moves = round(attempt.seconds, 3), game.move_count
        self.cards_left = game.referee.cards_left(game.position)
        self.outcome, self.is_won, self.played_out = attempt.outcome, game.is_won, attempt.played_out
        self.score = final_score(game, progress.marks, attempt.seconds) if attempt.outcome else None
        self.is_worth_keeping, self.is_over = attempt.is_worth_keeping, attempt.is_over
        self.is_in_play = not (attempt.is_over or attempt.is_aside)
        self.taken_at = taken_at
