"""Whether anything is left to do but shift cards to and fro."""

from collections import deque
from itertools import chain, pairwise

from core.cards import Card, Pile, rank_of
from core.game.canonical import canonical_position
from core.rules import ANY_FOUNDATION, DRAW, WASTE, Area, Position, Referee, Transfer
from core.rules.model.piles import PileRule
from core.rules.model.words import Family
from core.rules.play.view import awaits_shuffle

# Past this many positions the answer is "yes", which is never a false alarm. It keeps the check to milliseconds.
_MOST_POSITIONS = 120


def has_useful_move(referee: Referee, position: Position) -> bool:
    """False only if no line of moves clears a card, turns one up, plays one from the stock or tidies a pile."""
    rules, piles = referee.rules, referee.piles
    if referee.is_won(position):
        return False
    if rules.family in (Family.ROW, Family.CLOCK):
        return bool(referee.legal_moves(position))
    if awaits_shuffle(piles, position):
        return True
    # The first pass through a limited stock shows new cards.
    is_first_pass = position.stock and piles.draw.passes is not None and position.pass_number == 1
    if is_first_pass and not referee.refusal(position, DRAW):
        return True
    # If nothing but a draw changes the stock and waste, go through them once, and leave draws out of the search.
    stock_is_separate = piles.draw.turns_to_waste and not (
        piles.stock.gives_to or piles.refills_from_waste or piles.draw.waits_for_waste
    )
    waste_tops = _waste_tops(referee, position) if stock_is_separate else set()
    start = _work_left(referee, position)
    seen, waiting = {canonical_position(rules, position)}, deque([position])
    while waiting:
        current = waiting.popleft()
        if len(seen) > _MOST_POSITIONS or any(_can_play(referee, current, card) for card in waste_tops):
            return True
        # Moves are judged one at a time, as the first few usually settle it, and this runs after every move.
        for move in chain(referee.candidates(current), () if stock_is_separate else (DRAW,)):
            if referee.refusal(current, move):
                continue
            after = referee.perform(current, move)
            if any(now < before for now, before in zip(_work_left(referee, after), start, strict=True)):
                return True
            if _tidied(referee, position, after) or (
                rules.family is Family.GAPS and _moved_other_than_two(position, after)
            ):
                return True
            if (key := canonical_position(rules, after)) not in seen:
                seen.add(key)
                waiting.append(after)
    return False


def _work_left(referee: Referee, position: Position) -> tuple[int, ...]:
    """Counts that only progress lowers."""
    undealt = len(position.stock) + len(position.waste)
    return referee.cards_left(position), sum(position.face_down), sum(map(len, position.reserves)), undealt


def _tidied(referee: Referee, before: Position, after: Position) -> bool:
    """Whether fewer cards now lie on one that they do not build on."""
    names = referee.piles.names[before.base]

    def untidy(rule: PileRule, pile: Pile) -> int:
        return sum(names[card] not in rule.takes.on[names[under]] for under, card in pairwise(pile))

    piles = zip(referee.piles.tableau, before.tableau, after.tableau, strict=False)
    return sum(untidy(rule, new) - untidy(rule, old) for rule, old, new in piles if rule.takes_from and old != new) < 0


def _moved_other_than_two(before: Position, after: Position) -> bool:
    """In Gaps a two can go to and fro between rows for ever, but any other move is progress."""
    return any(
        old != new and old and rank_of(old[0]) != 2 for old, new in zip(before.tableau, after.tableau, strict=True)
    )


def _waste_tops(referee: Referee, position: Position) -> set[Card]:
    seen = {position}
    while not referee.refusal(position, DRAW) and (position := referee.perform(position, DRAW)) not in seen:
        seen.add(position)
    return {turned.waste[-1] for turned in seen if turned.waste}


def _can_play(referee: Referee, position: Position, card: Card) -> bool:
    showing = position._replace(waste=(card,))
    targets = (ANY_FOUNDATION, *position.places(Area.TABLEAU), *position.places(Area.CELL))
    return any(not referee.refusal(showing, Transfer(WASTE, target)) for target in targets)
