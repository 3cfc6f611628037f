"""What the player can see. Nothing else decides that."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from core.cards import Card, Pile
from core.dealing import Shuffle, shuffle_deck
from core.rules.compiling import piles_of
from core.rules.families import referee_for
from core.rules.moves import Move
from core.rules.piles import PileRules, Shows
from core.rules.position import Area, Place, Position
from core.rules.record import Rules

# What a view has in the place of a card that the player does not know.
UNSEEN = -1


def face_down_in(piles: PileRules, position: Position, place: Place) -> int:
    """How many cards at the bottom of a pile show their backs."""
    shows = piles.at[place].shows
    if shows is Shows.TURNED:
        return position.face_down[place.slot or 0]
    return 0 if shows is Shows.ALL else max(len(position.pile(place)) - (shows is Shows.TOP), 0)


def hides_cards(rules: Rules, position: Position, apart_from: Place | None = None) -> bool:
    """Whether any card lies face down."""
    piles = piles_of(rules)
    return any(
        face_down_in(piles, position, place)
        for place in piles.concealing
        if place != apart_from and position.has(place)
    )


def _places(position: Position) -> Iterator[Place]:
    return (place for area in Area for place in position.places(area))


def _showing(piles: PileRules, position: Position) -> Iterator[Card]:
    for place in _places(position):
        face_up, fanned = position.pile(place)[face_down_in(piles, position, place) :], piles.at[place].fanned
        yield from face_up[-fanned:] if fanned else face_up


class View(NamedTuple):
    """A position with UNSEEN in the place of each card that the player does not know."""

    position: Position
    # The cards that lie in those places, sorted.
    unseen: Pile


class History(Protocol):
    """A game in progress, as `core.game.Game` is."""

    @property
    def rules(self) -> Rules: ...

    @property
    def start(self) -> Position: ...

    def lines_played(self) -> Iterator[Sequence[Move]]:
        """Each line of moves that has been played from the start. The last leads to the present position."""


class _Copy(int):
    """One of the cards of the deck, told from its doubles by identity. The referee moves it like any other."""


def observe(game: History) -> View:
    """The present position as the player knows it. A card that has shown stays known, even if that was undone."""
    referee = referee_for(game.rules)
    position = start = _with_cards(game.start, map(_Copy, game.start.cards()))
    seen = set(map(id, _showing(referee.piles, start)))
    # Lines mostly share their openings, which are played only once.
    reached: dict[tuple[int, Move], Position] = {}
    for line in game.lines_played():
        position = start
        for move in line:
            if (step := (id(position), move)) not in reached:
                reached[step] = referee.perform(position, move)
                seen.update(map(id, _showing(referee.piles, reached[step])))
            position = reached[step]
    cards = position.cards()
    known = _with_cards(position, (int(card) if id(card) in seen else UNSEEN for card in cards))
    return View(known, tuple(sorted(int(card) for card in cards if id(card) not in seen)))


def sample(view: View, seed: int) -> Position:
    """One of the ways in which the unseen cards could lie, each as likely as any other."""
    drawn = iter(shuffle_deck(view.unseen, Shuffle(), seed))
    return _with_cards(view.position, (next(drawn) if card == UNSEEN else card for card in view.position.cards()))


def _with_cards(position: Position, cards: Iterator[Card]) -> Position:
    """The same piles, filled with these cards in the order of `Position.cards`."""
    for place in _places(position):
        position = position.with_pile(place, tuple(next(cards) for _ in position.pile(place)))
    return position
