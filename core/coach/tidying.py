"""Rewrites a line so that it does the same with no move that would look silly as a hint."""

from collections.abc import Sequence
from itertools import accumulate

from core.game.interaction import interaction_for
from core.game.shorthand import MoveSequence
from core.rules import DRAW, Area, Move, Position, Referee
from core.solver.carrying import carry_line
from core.solver.shortening import without_stopovers


def without_loops(referee: Referee, position: Position, line: Sequence[Move]) -> MoveSequence:
    """The line without the stretches that only lead back to where they began. The last move always stays."""
    kept: list[Move] = []
    reached = [position]
    for move in line[:-1]:
        position = referee.perform(position, move)
        if position in reached:
            length = reached.index(position)
            del kept[length:], reached[length + 1 :]
        else:
            kept.append(move)
            reached.append(position)
    return (*kept, *line[-1:])


def with_draws_put_off(referee: Referee, position: Position, line: Sequence[Move]) -> MoveSequence:
    """Each draw waits until a move needs it, and is left out if none does. A line that ends by drawing still does.

    In TriPeaks, with an 8 on the pile, "draw another 8, play the 7" becomes "play the 7".
    """
    if not referee.piles.draw.goes_to_one_pile or not referee.rules.has_choices:
        return tuple(line)
    moves, old, new, put_off = list[Move](), position, position, 0
    for move in line:
        old = referee.perform(old, move)
        if move == DRAW:
            put_off += 1
            continue
        while referee.refusal(new, move) or not _differ_only_by_draws(referee, referee.perform(new, move), old):
            if not put_off or referee.refusal(new, DRAW):
                return tuple(line)
            moves.append(DRAW)
            new, put_off = referee.perform(new, DRAW), put_off - 1
        moves.append(move)
        new = referee.perform(new, move)
    last_draws = (DRAW,) * put_off if tuple(line[-1:]) == (DRAW,) else ()
    return (*moves, *last_draws) if _is_legal(referee, new, last_draws) else tuple(line)


def _differ_only_by_draws(referee: Referee, one: Position, other: Position) -> bool:
    if referee.piles.draw.onto[0].area is Area.FOUNDATION:
        return one._replace(stock=other.stock, foundations=other.foundations) == other
    rewound = one._replace(stock=other.stock, waste=other.waste, pass_number=other.pass_number)
    return rewound == other and one.waste + one.stock == other.waste + other.stock


def _is_legal(referee: Referee, position: Position, moves: Sequence[Move]) -> bool:
    positions = accumulate(moves, referee.perform, initial=position)
    return not any(referee.refusal(before, move) for move, before in zip(moves, positions, strict=False))


def before_draw_over_safe_card(referee: Referee, position: Position, line: MoveSequence) -> MoveSequence:
    """As much of a line as comes before its first draw made while a card can safely go home."""
    for played, move in enumerate(line):
        if move == DRAW and interaction_for(referee).automatic_move(position, ()) not in (None, DRAW):
            return line[:played]
        position = referee.perform(position, move)
    return line


def tidy_win(referee: Referee, position: Position, line: MoveSequence) -> MoveSequence:
    """A winning line with no stopovers, in which safe cards go home before each draw, and no draw comes too soon."""
    line = _with_tidy_draws(referee, position, line)
    direct = tuple(without_stopovers(referee, position, line))
    return line if direct == line else _with_tidy_draws(referee, position, direct)


def _with_tidy_draws(referee: Referee, position: Position, line: MoveSequence) -> MoveSequence:
    moves, rest = list[Move](), with_draws_put_off(referee, position, line)
    while (start := before_draw_over_safe_card(referee, position, rest)) != rest:
        position, rest = referee.replay(position, start), rest[len(start) :]
        safe = interaction_for(referee).automatic_move(position, ())
        assert safe is not None
        after = referee.perform(position, safe)
        carried = carry_line(referee, rest, accumulate(rest, referee.perform, initial=position), after)
        if carried is None:
            return (*moves, *start, *rest)
        moves += (*start, safe)
        position, rest = after, with_draws_put_off(referee, after, carried)
    return (*moves, *rest)
