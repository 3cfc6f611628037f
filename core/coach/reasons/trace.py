"""A line as the player could foresee it: played out on the view, as far as the first card that is not yet known."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import NamedTuple

from core.cards import Card, Pile
from core.coach.steps import StepAndRest, foreseeable, shows_unseen, split_step
from core.game.interaction import interaction_for
from core.game.shorthand import MoveSequence
from core.rules import ANY_FOUNDATION, DRAW, UNSEEN, Area, PileRules, Place, Position, Referee, Transfer
from core.rules.text.building import topic_of
from core.text.words import listed

# A reason looks this many plays ahead. More would mean little to a player, and would tell a won game from a lost one.
HORIZON = 8
# The most single moves that are looked through for a run that they carry.
_LONGEST_RUN = 40


class Play(NamedTuple):
    """One gesture of a line, or a run of draws."""

    moves: MoveSequence
    before: Position
    after: Position
    # How many cards leave which piles, and where they land.
    sources: dict[Place, int]
    target: Place | None

    @property
    def is_draw(self) -> bool:
        return self.moves[0] == DRAW

    @property
    def source(self) -> Place:
        return next(iter(self.sources))

    @property
    def cards(self) -> Pile:
        """Those that move, the lowest of a run first."""
        sources = {} if self.is_draw else self.sources
        return tuple(card for place, count in sources.items() for card in self.before.pile(place)[-count:])

    @property
    def onto(self) -> Card | None:
        return top_of(self.before, self.target) if self.target else None

    @property
    def turned(self) -> int:
        """How many cards of the tableau it turns face up."""
        return sum(self.before.face_down) - sum(self.after.face_down)

    @property
    def empties_pile(self) -> bool:
        """Whether it takes every card of a tableau pile."""
        return self.source.area is Area.TABLEAU and len(self.cards) == len(self.before.pile(self.source))

    def lands_in(self, area: Area) -> bool:
        return self.target is not None and self.target.area is area

    def touches(self, place: Place) -> bool:
        return self.before.pile(place) != self.after.pile(place)


def top_of(position: Position, place: Place) -> Card | None:
    """The top card of a pile, if it has one and it is known."""
    pile = position.pile(place)
    return pile[-1] if pile and pile[-1] != UNSEEN else None


def play_of(referee: Referee, position: Position, moves: MoveSequence) -> Play:
    sources, target = interaction_for(referee).sources_and_target(position, moves)
    return Play(moves, position, reduce(referee.perform, moves, position), sources, target)


class Trace:
    """The play that is to be explained, and those that follow it."""

    def __init__(self, referee: Referee, position: Position, split: StepAndRest, names: Callable[[Card], str]) -> None:
        self.referee, self.piles, self._names = referee, referee.piles, names
        self.play = play_of(referee, position, split.step)
        self.rest = split.rest
        self.later = list(self._foreseen())

    def _foreseen(self) -> Iterator[Play]:
        position, rest, counted = self.play.after, self.rest, 0
        while rest and counted < HORIZON and not shows_unseen(self.referee, position):
            play = play_of(self.referee, position, rest[:1])
            # A run that goes by way of cells and spaces is one play to the player.
            is_parked = play.onto is None and (play.lands_in(Area.CELL) or play.lands_in(Area.TABLEAU))
            if is_parked and interaction_for(self.referee).carried_runs(position, play.source):
                line = foreseeable(self.referee, position, rest[:_LONGEST_RUN])
                play = play_of(self.referee, position, split_step(self.referee, position, line).step)
            yield play
            position, rest, counted = play.after, rest[len(play.moves) :], counted + (not play.is_draw)

    def the(self, *cards: Card) -> str:
        """As in "the 5♣ and the 4♦"."""
        return listed(f"the {self._names(card)}" for card in cards)

    def set_name(self, place: Place) -> str:
        """As in "the reserve" and "the left wing"."""
        return f"the {topic_of(self.piles.at[place]).lower()}"

    def can_go_home(self, position: Position, place: Place) -> bool:
        """Whether a foundation wants a pile's top card. Until the base is chosen any card fits, but none is wanted."""
        is_known = top_of(position, place) is not None and not self.piles.awaits_base(position)
        return is_known and not self.referee.refusal(position, Transfer(place, ANY_FOUNDATION))

    def next_at(self, place: Place) -> Play | None:
        """The first later play that changes a pile."""
        return next((play for play in self.later if play.touches(place)), None)

    def other_plays(self) -> list[Play]:
        """What could be played now with other cards, or to another pile."""
        position = self.play.before
        sequences = [(move,) for move in self.referee.legal_moves(position) if move != DRAW]
        plays = (play_of(self.referee, position, moves) for moves in sequences)
        return [play for play in plays if (play.sources, play.target) != (self.play.sources, self.play.target)]


def plays_of(referee: Referee, position: Position, line: MoveSequence) -> Iterator[Play]:
    """A line that is foreseeable, a step at a time."""
    while line:
        step, line = split_step(referee, position, line)
        yield (play := play_of(referee, position, step))
        position = play.after


def empty_places(piles: PileRules, position: Position, area: Area) -> list[Place]:
    """The spaces or the free cells, leaving out any that the player cannot fill."""
    places = (place for place, rule in piles.of(area) if rule.takes.empty and rule.space_takes_from)
    return [place for place in places if position.has(place) and not position.pile(place)]


def cards_home_before(piles: PileRules, position: Position, card: Card, slot: int | None = None) -> int | None:
    """How many cards must go on a foundation, or on the given one, before this one can. None if it never will."""
    names, waits = piles.names[position.base], []
    for home in range(len(piles.foundations)) if slot is None else [slot]:
        rule, pile = piles.foundations[home], position.foundations[home]
        wanted = rule.takes.on[names[pile[-1]]] if pile else rule.takes.empty
        for wait in range((rule.capacity or piles.ranks) - len(pile)):
            if names[card] in wanted:
                waits.append(wait)
                break
            wanted = frozenset[Card]().union(*(rule.takes.on[one] for one in wanted))
    return min(waits, default=None)


def waste_cards_in_reach(referee: Referee, position: Position) -> set[Card]:
    """Those that drawing alone brings to the top of the waste. Two passes show them all."""
    cards = set(position.waste[-1:])
    for _ in range(2 * (len(position.stock) + len(position.waste) + 1)):
        if not referee.refusal(position, DRAW):
            position = referee.perform(position, DRAW)
            cards.update(position.waste[-1:])
    return cards


def pile_name(place: Place) -> str:
    return f"pile {(place.slot or 0) + 1}"
