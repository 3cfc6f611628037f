"""What a review has worked out about a game, and what keeps that between sittings."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from core.game import Game
from core.solver import Verdict

if TYPE_CHECKING:
    from core.coach.fair import Judgement, Outlook


@dataclass
class ReviewNotes:
    """By cursor: the verdict and the outlook of the position there, and the judgement of the turn played from it."""

    verdicts: dict[int, Verdict] = field(default_factory=dict)
    outlooks: dict[int, "Outlook"] = field(default_factory=dict)
    judgements: dict[int, "Judgement"] = field(default_factory=dict)

    def keep_verdict(self, cursor: int, verdict: Verdict) -> None:
        self.verdicts[cursor] = verdict

    @property
    def decisions(self) -> int:
        return sum(judgement.grade is not None for judgement in self.judgements.values())

    @property
    def mistakes(self) -> list[int]:
        from core.coach.fair import Grade

        return sorted(cursor for cursor, judgement in self.judgements.items() if judgement.grade is Grade.MISTAKE)

    def grades_all_of(self, game: Game) -> bool:
        return game.rules.has_choices and len(self.judgements) == len(game.turns)

    def take_in(self, other: "ReviewNotes") -> None:
        """Fill the gaps from other notes on the same moves."""
        self.verdicts = other.verdicts | self.verdicts
        self.outlooks = other.outlooks | self.outlooks
        self.judgements = other.judgements | self.judgements

    def up_to(self, cursor: int) -> "ReviewNotes":
        """A copy of what holds for any game that begins with the same turns as far as the cursor."""
        return ReviewNotes(
            {at: verdict for at, verdict in self.verdicts.items() if at <= cursor},
            {at: outlook for at, outlook in self.outlooks.items() if at <= cursor},
            {at: judgement for at, judgement in self.judgements.items() if at < cursor},
        )


class Ungraded(NamedTuple):
    """A finished game that lacks some of its grades. It is None if its moves cannot be read."""

    id: int
    game: Game | None


class NotesKeeper(Protocol):
    def notes_on(self, game: Game) -> ReviewNotes: ...

    def keep_notes(self, game: Game, notes: ReviewNotes) -> None: ...


class GradedGames(NotesKeeper, Protocol):
    def ungraded(self, passed_over: Collection[int] = ()) -> Ungraded | None: ...
