"""The moves that the table makes for the player: safe cards home, forced discards, and the end of a won game."""

from collections.abc import Container
from math import inf

from core.cards import Card
from core.game.interaction import interaction_for
from core.rules import STOCK, Move, Position, Referee
from core.rules.play.view import hides_cards


def automatic_moves(referee: Referee, position: Position, left_alone: Container[Card] = ()) -> tuple[Move, ...]:
    """Moves that cannot lose a win, one after another until there is none. No card of `left_alone` is moved."""
    interaction, moves = interaction_for(referee), []
    while move := interaction.automatic_move(position, left_alone):
        moves.append(move)
        position = referee.apply(position, move)
    return tuple(moves)


def finishing_moves(referee: Referee, position: Position) -> tuple[Move, ...]:
    """The rest of a game that is plainly won: no card is hidden and no choice is left. Otherwise nothing."""
    draw = referee.piles.draw
    # The stock does not count as hidden once the player has been through it, or may go through it without limit.
    stock_is_known = draw.turns_to_waste and (draw.passes is None or position.pass_number > 1)
    if not referee.rules.has_choices or (position.stock and not stock_is_known):
        return ()
    return () if hides_cards(referee.rules, position, apart_from=STOCK) else plain_ending(referee, position)


def forced_moves(referee: Referee, position: Position) -> tuple[Move, ...]:
    """The rest of a game without choices, whether it is won or lost. Nothing for any other game."""
    moves = []
    while not referee.rules.has_choices and (legal := referee.legal_moves(position)):
        moves.append(legal[0])
        position = referee.apply(position, legal[0])
    return tuple(moves)


def plain_ending(referee: Referee, position: Position, most_moves: float = inf) -> tuple[Move, ...]:
    """The moves that win by sending cards home, drawing when none can go; nothing if that does not win in time."""
    interaction, moves, seen = interaction_for(referee), list[Move](), set()
    while not referee.is_won(position):
        move = interaction.next_finishing_move(position)
        if move is None or position in seen or len(moves) >= most_moves:
            return ()
        seen.add(position)
        moves.append(move)
        position = referee.apply(position, move)
    return tuple(moves)
