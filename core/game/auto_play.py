"""The moves that the table makes for the player: safe cards home, forced discards, and the end of a won game."""

from collections.abc import Container
from math import inf

from core.cards import Card, suit_of
from core.rules import ANY_FOUNDATION, DRAW, WASTE, Area, Move, Place, Position, Referee, Transfer
from core.rules.families.build import BuildReferee
from core.rules.families.row import DiscardingReferee
from core.rules.referee import occupied

_PLAYING_AREAS = (Area.TABLEAU, Area.CELL, Area.RESERVE, Area.WASTE)


def automatic_moves(referee: Referee, position: Position, left_alone: Container[Card] = ()) -> tuple[Move, ...]:
    """Moves that cannot lose a win, one after another until there is none."""
    moves: list[Move] = []
    while move := _automatic_move(referee, position, left_alone):
        moves.append(move)
        position = referee.apply(position, move)
    return tuple(moves)


def _automatic_move(referee: Referee, position: Position, left_alone: Container[Card]) -> Move | None:
    if isinstance(referee, DiscardingReferee):
        return referee.due_discard(position)
    if isinstance(referee, BuildReferee):
        for source, card in _cards_that_go_home(referee, position):
            if card not in left_alone and _may_leave(referee, position, source) and _is_spare(referee, position, card):
                return Transfer(source, ANY_FOUNDATION)
    return None


def _cards_that_go_home(referee: BuildReferee, position: Position) -> list[tuple[Place, Card]]:
    """The lowest first."""
    heights = {len(pile) for pile in position.foundations}
    going = [
        (Place(area, None if area is Area.WASTE else slot), pile[-1])
        for area in _PLAYING_AREAS
        for slot, pile in enumerate(position.piles(area))
        if pile and referee.height(position, pile[-1]) in heights and referee.foundation_for(position, pile[-1])
    ]
    return sorted(going, key=lambda entry: referee.height(position, entry[1]))


def _may_leave(referee: BuildReferee, position: Position, source: Place) -> bool:
    """Whether taking a card from here leaves unharmed what the stock has yet to bring."""
    rules = referee.rules
    if rules.stock == "across" and position.stock:
        # The card may be wanted to fill a space before a deal, to carry a dealt card away, or to hold off a refill.
        return rules.deal_to_spaces and rules.lift != "any" and rules.refill == "none"
    if rules.refill == "waste" and (position.stock or position.waste):
        # Which card drops into a space depends on when the space is made.
        return source != WASTE and len(position.pile(source)) > 1
    # With a card fewer, the next pass turns up other cards.
    return source != WASTE or rules.draw == 1 or position.pass_number == rules.passes


def _is_spare(referee: BuildReferee, position: Position, card: Card) -> bool:
    """Whether no card needs this one to lie on: each that could is home, or could go home in its stead."""
    rules, height, suit = referee.rules, referee.height(position, card), suit_of(card)
    copies = rules.foundation_count // rules.suits
    if rules.direction != "down":
        return rules.build == "suit" and rules.lift == "one" and copies == 1
    home = [_height_home(position, other, copies) for other in range(rules.suits)]
    if home[suit] < height:
        # The card's double has no other foundation to go to, and may be the one that has to.
        return False
    if rules.build == "suit":
        return True
    # A card one lower can go home in place of landing here, unless it carries other cards or has a double.
    lowest = height - (rules.lift != "any" and copies == 1)
    if rules.build == "any":
        return min(home) >= lowest
    opposite, alike = min(home[1 - suit % 2 :: 2]), min(home[suit % 2 :: 2])
    return (opposite >= lowest and alike >= lowest - 1) or (opposite >= height and not rules.take_back)


def _height_home(position: Position, suit: int, copies: int) -> int:
    """How many cards of the suit are home in every copy."""
    heights = [len(pile) for pile in position.foundations if pile and suit_of(pile[0]) == suit]
    return min(heights) if len(heights) == copies else 0


def finishing_moves(referee: Referee, position: Position) -> tuple[Move, ...]:
    """The rest of a game that is plainly won: no card is hidden and no choice is left. Otherwise nothing."""
    rules = referee.rules
    unseen = position.stock and not (
        rules.stock == "waste" and (rules.passes == "unlimited" or position.pass_number > 1)
    )
    if not rules.has_choices or unseen or any(position.face_down) or any(len(pile) > 1 for pile in position.reserves):
        return ()
    return plain_ending(referee, position)


def plain_ending(referee: Referee, position: Position, most_moves: float = inf) -> tuple[Move, ...]:
    """The moves that win by sending cards home, drawing when none can go; nothing if that does not win in time."""
    moves: list[Move] = []
    seen = set()
    while not referee.is_won(position):
        move = plain_move(referee, position)
        if move is None or position in seen or len(moves) >= most_moves:
            return ()
        seen.add(position)
        moves.append(move)
        position = referee.apply(position, move)
    return tuple(moves)


def plain_move(referee: Referee, position: Position) -> Move | None:
    if not isinstance(referee, BuildReferee):
        legal = referee.legal_moves(position)
        return legal[0] if len(legal) == 1 or (legal and referee.rules.shape == "slots") else None
    if referee.rules.suits_leave:
        return _suit_join(referee, position)
    for source, _ in _cards_that_go_home(referee, position):
        return Transfer(source, ANY_FOUNDATION)
    return None if referee.refusal(position, DRAW) else DRAW


def _suit_join(referee: BuildReferee, position: Position) -> Move | None:
    """A move that lays a card on the next of its suit, from a pile in which every card is already in order."""
    if not all(referee.is_run(position, pile) for pile in position.tableau):
        return None
    piles = occupied(position, Area.TABLEAU)
    tops = {pile[-1] for _, pile in piles}
    for source, pile in occupied(position, *_PLAYING_AREAS):
        for count, card in enumerate(reversed(pile), 1):
            if card + 1 in tops and pile[:-count][-1:] != (card + 1,):
                joins = (Transfer(source, target, count) for target, under in piles if under[-1] == card + 1)
                if move := next((move for move in joins if not referee.refusal(position, move)), None):
                    return move
    return None
