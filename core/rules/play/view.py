"""What the player can see. Nothing else decides that."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple, Protocol

from core.cards import UNSEEN, Blank, Card, Pile, Reshuffled
from core.dealing import Shuffle, shuffle_deck
from core.rules.model.moves import Move
from core.rules.model.piles import PileRules
from core.rules.model.position import Area, Place, Position
from core.rules.model.words import Shows
from core.rules.play.dealing import SEED_LIMIT
from core.rules.play.families import referee_for
from core.rules.spec.record import Rules, piles_of

_BLANKS = {Blank, Reshuffled}
_ALL, _TOP, _NONE = Shows.ALL, Shows.TOP, Shows.NONE


def face_down_in(piles: PileRules, position: Position, place: Place) -> int:
    """How many cards at the bottom of a pile show their backs."""
    shows = piles.at[place].shows
    if shows is Shows.TURNED:
        return position.face_down[place.slot or 0]
    return 0 if shows is Shows.ALL else max(len(position.pile(place)) - (shows is Shows.TOP), 0)


def hides_cards(rules: Rules, position: Position, apart_from: Place | None = None) -> bool:
    """Whether any card lies face down, or is yet to be shuffled."""
    piles = piles_of(rules)
    return awaits_shuffle(piles, position) or any(
        face_down_in(piles, position, place)
        for place in piles.concealing
        if place != apart_from and position.has(place)
    )


def awaits_shuffle(piles: PileRules, position: Position) -> bool:
    return piles.shuffles and piles.has_redeal_left(position)


def without_seed(piles: PileRules, position: Position) -> Position:
    return position._replace(seed=UNSEEN) if awaits_shuffle(piles, position) else position


def _places(position: Position) -> Iterator[Place]:
    return (place for area in Area for place in position.places(area))


def _showing(piles: PileRules, position: Position) -> list[Card]:
    """This is `face_down_in` for every pile, written out because the fair player asks after every move."""
    cards: list[Card] = []
    for area, rules in piles.by_area.items():
        for slot, (pile, rule) in enumerate(zip(position.piles(area), rules, strict=False)):
            if pile and (shows := rule.shows) is not _NONE:
                face_up = pile if shows is _ALL else pile[-1:] if shows is _TOP else pile[position.face_down[slot] :]
                cards += face_up[-rule.fanned :] if rule.fanned else face_up
    return cards


class View(NamedTuple):
    """A position with UNSEEN in the place of each card that the player does not know."""

    position: Position
    # The cards that lie in those places, sorted.
    unseen: Pile

    @property
    def awaits_shuffle(self) -> bool:
        return self.position.seed == UNSEEN

    @property
    def is_open(self) -> bool:
        """Whether nothing is hidden: no card, and no shuffle to come."""
        return not self.unseen and not self.awaits_shuffle

    @property
    def is_certain(self) -> bool:
        """Whether the cards can lie and fall in only one way."""
        return len(set(self.unseen)) <= 1 and not self.awaits_shuffle


class History(Protocol):
    """A game in progress, as `core.game.Game` is."""

    @property
    def rules(self) -> Rules: ...

    @property
    def start(self) -> Position: ...

    @property
    def cursor(self) -> int: ...

    def branches(self) -> Iterator[tuple[int, Sequence[Sequence[Move]]]]:
        """Each line played, the present one first: how many turns it shares with the last given, and its others."""

    def told_view(self) -> View | None:
        """What the player knows, in a game where they name the cards themselves."""


class _Copy(int):
    """One of the cards of the deck, told from its doubles by identity. The referee moves it like any other."""


class SeenCards:
    """Follows moves from a start, and remembers each card that shows."""

    def __init__(self, rules: Rules, start: Position) -> None:
        self._referee = referee_for(rules)
        self.position = with_cards(start, map(_Copy, start.cards()))
        self._seen = set(map(id, _showing(self._referee.piles, self.position)))

    def watch(self, moves: Iterable[Move]) -> None:
        for move in moves:
            self.position = self._referee.perform(self.position, move)
            self._seen.update(map(id, _showing(self._referee.piles, self.position)))

    def view(self) -> View:
        cards, seen = self.position.cards(), self._seen
        known = with_cards(self.position, (int(card) if id(card) in seen else UNSEEN for card in cards))
        known = without_seed(self._referee.piles, known)
        return View(known, tuple(sorted(int(card) for card in cards if id(card) not in seen)))


def observe(game: History) -> View:
    """The present position as the player knows it. A card that has shown stays known, even if that was undone."""
    if told := game.told_view():
        return told
    seen = SeenCards(game.rules, game.start)
    # After each turn of the line in hand, so that no opening is played twice.
    positions = [seen.position]
    present = seen.position
    for number, (shared, turns) in enumerate(game.branches()):
        del positions[shared + 1 :]
        seen.position = positions[shared]
        for moves in turns:
            seen.watch(moves)
            positions.append(seen.position)
        if number == 0:
            present = positions[game.cursor]
    seen.position = present
    return seen.view()


def sample(view: View, seed: int) -> Position:
    """One of the ways in which the unseen cards could lie, each as likely as any other."""
    drawn = iter(shuffle_deck(view.unseen, Shuffle(), seed))
    return _filled(view, drawn, seed % SEED_LIMIT)


def with_blanks(view: View, seed: int) -> Position:
    """A sample in which each unseen card is a `Blank`."""
    drawn = map(Blank.numbered, shuffle_deck(view.unseen, Shuffle(), seed), count())
    return _filled(view, drawn, Blank(seed % SEED_LIMIT))


def _filled(view: View, drawn: Iterator[Card], seed: int) -> Position:
    position = view.position._replace(seed=seed) if view.awaits_shuffle else view.position
    return with_cards(position, (next(drawn) if card == UNSEEN else card for card in position.cards()))


def shows_blank(piles: PileRules, position: Position) -> bool:
    return not _BLANKS.isdisjoint(map(type, _showing(piles, position)))


def shows_unseen_card(piles: PileRules, position: Position) -> bool:
    return UNSEEN in _showing(piles, position)


def with_cards(position: Position, cards: Iterator[Card]) -> Position:
    """The same piles, filled with these cards in the order of `Position.cards`."""
    for place in _places(position):
        position = position.with_pile(place, tuple(next(cards) for _ in position.pile(place)))
    return position
