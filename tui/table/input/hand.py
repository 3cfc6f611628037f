"""What the player is holding, and the move that touching a pile makes of it."""

from contextlib import suppress
from functools import cache, partial

from core.cards import format_card
from core.errors import IllegalMoveError
from core.game.interaction import interaction_for
from core.game.shorthand import MoveSequence, cards_moved
from core.rules import ANY_FOUNDATION, DRAW, Area, Place, Position, Referee, Removal, Transfer


class Hand:
    """Every method that can finish a gesture returns its moves, or raises IllegalMoveError with the reason.

    There are no moves while the gesture is unfinished.
    """

    def __init__(self, referee: Referee, position: Position) -> None:
        self.referee, self.position = referee, position
        self.interaction = interaction_for(referee)
        # Cached, because every repaint asks for the targets of the held cards.
        self._targets_of = cache(partial(self.interaction.legal_targets, position))
        # The hinted move. It is preferred when a source and a target could mean several moves.
        self.suggested: MoveSequence = ()
        self.put_down()

    def put_down(self) -> None:
        self.source: Place | None = None
        # How deep in the pile the player pointed. Without it the length of the run is inferred from the target.
        self.depth: int | None = None
        # The other cards that have been picked for a set of three or four.
        self.partners: tuple[Place, ...] = ()
        # The foundations' shared key was pressed once, so the card may come from any foundation that suits the target.
        self.any_foundation = False
        # The pile and depth of a covered card that the player tried to lift. It is shown even if it was folded away.
        self.looked_at: tuple[Place, int] | None = None

    @property
    def count(self) -> int | None:
        """How many cards the player chose, if they chose a number that can move."""
        return self.depth if self.depth in self.liftable() else None

    @property
    def lifted(self) -> int:
        """How many cards to show as held."""
        if self.source and not self.count and self.source == self._suggested_source:
            return cards_moved(self.suggested)
        return self.count or max(self.liftable(), default=1)

    @property
    def _suggested_source(self) -> Place | None:
        return next((move.source for move in self.suggested[:1] if isinstance(move, Transfer)), None)

    def liftable(self) -> list[int]:
        """The numbers of cards that can leave the held pile together."""
        return self.interaction.liftable(self.position, self.source) if self.source else []

    def reach_for(self, place: Place, depth: int, face_up: bool) -> None:
        """Raise if this card cannot be lifted with those on it, so that the top card is not taken by mistake."""
        if depth == 1 or not (reason := self.interaction.lift_refusal(self.position, place, depth)):
            return
        self.put_down()
        if not face_up:
            raise IllegalMoveError("that card is covered, and face down")
        self.looked_at = (place, depth)
        raise IllegalMoveError(f"{format_card(self.position.pile(place)[-depth])} is covered: {reason}")

    def targets(self) -> list[Place]:
        if self.source is None:
            return []
        if self.partners:
            named = {self.source, *self.partners}
            return [place for removal in self._sets(named) for place in removal.places if place not in named]
        return [place for source in self._sources(self.source) for place in self._targets_of(source, self.count)]

    def draws_when_touched(self, place: Place) -> bool:
        return self.interaction.draws_when_touched(self.position, place)

    def draw(self) -> MoveSequence:
        self.put_down()
        return self.interaction.checked(self.position, DRAW)

    def touch(self, place: Place, depth: int | None = None) -> MoveSequence:
        """Pick up from a pile, or play onto it. A card that has only one thing to do does it at once."""
        if self.draws_when_touched(place):
            return self.draw()
        if self.interaction.holds_no_cards:
            return self.play_obvious(place)
        if self.source is not None:
            return self.play_obvious(place, self.count) if place == self.source else self.play_onto(place)
        self.pick_up(place, depth)
        target = self.interaction.only_target(self.position, place)
        return self.play_onto(target) if target else ()

    def pick_up(self, place: Place, depth: int | None = None) -> None:
        self.put_down()
        if reason := self.interaction.lift_refusal(self.position, place, 1):
            raise IllegalMoveError(reason)
        self.source, self.depth = place, depth

    def pick_up_next_foundation(self) -> None:
        """The first call holds any foundation's card; further calls go through them one by one."""
        filled = [place for place in self.position.places(Area.FOUNDATION) if self.position.pile(place)]
        useful = [place for place in filled if self._targets_of(place)] or filled
        previous = self.source
        following = useful[(useful.index(previous) + 1) % len(useful)] if previous in useful else None
        if previous is None and self._suggested_source in useful:
            following = self._suggested_source
        self.pick_up(following or next(iter(useful), ANY_FOUNDATION))
        self.any_foundation = previous is None

    def step(self, change: int) -> bool:
        """Hold more cards or fewer, and say whether that was possible."""
        counts = self.liftable()
        if len(counts) < 2:
            return False
        at = counts.index(self.lifted) + change
        was_inferred = self.count is None
        self.depth = counts[min(max(at, 0), len(counts) - 1)]
        return was_inferred or 0 <= at < len(counts)

    def play_onto(self, target: Place) -> MoveSequence:
        assert self.source is not None
        source, partners, count, sources = self.source, self.partners, self.count, self._sources(self.source)
        self.put_down()
        if partners:
            named = (source, *partners, target)
            sets = self._sets(set(named)) if len(set(named)) == len(named) else []
            if len(sets) > 1:
                self.source, self.partners = source, named[1:]
                return ()
            return self.interaction.checked(self.position, sets[0] if sets else Removal(named))
        for candidate in sources[1:]:
            if target not in self._targets_of(source):
                with suppress(IllegalMoveError):
                    return self.interaction.move_sequences(self.position, candidate, target)[0]
        sequences = self.interaction.move_sequences(self.position, source, target, count)
        if len(sequences) > 1 and self.interaction.gathers_sets:
            self.source, self.partners = source, (target,)
            return ()
        return self.suggested if self.suggested in sequences else sequences[0]

    def play_obvious(self, place: Place, count: int | None = None) -> MoveSequence:
        self.put_down()
        return self.interaction.play_obvious(self.position, place, count)

    def _sources(self, source: Place) -> list[Place]:
        others = self.position.places(Area.FOUNDATION) if self.any_foundation else []
        return [source, *(place for place in others if place != source)]

    def _sets(self, named: set[Place]) -> list[Removal]:
        moves = self.referee.legal_moves(self.position)
        return [move for move in moves if isinstance(move, Removal) and named <= set(move.places)]
