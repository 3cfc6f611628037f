"""A game's rules in plain words, from the record that the engine plays by."""

from collections.abc import Iterator, Sequence

from core.cards import ACE, RANK_NAMES, SPADES, SUIT_NAMES, make_card
from core.rules.choices import Effect, Family, Remove, Shape, Start, Stock, TopUp
from core.rules.compiling import piles_of
from core.rules.landing import ANY_CARD
from core.rules.piles import PileRule, PileRules
from core.rules.position import Area
from core.rules.record import Rules
from core.text.words import counted, listed, with_article


def describe_rules(rules: Rules) -> list[str]:
    """Short paragraphs, each opening with its topic and a colon: the goal, the deal, and then how to play."""
    topics = {Family.BUILD: _building, Family.MATCH: _matching, Family.ROW: _row, Family.CLOCK: _clock}[rules.family](
        rules
    )
    return [f"{topic}: {text}" for topic, text in topics]


Topics = Iterator[tuple[str, str]]


def _a(rank: int) -> str:
    return with_article(RANK_NAMES[rank])


def _piles(sizes: Sequence[int], noun: str) -> str:
    if len(set(sizes)) == 1:
        return f"{counted(len(sizes), noun)} of {counted(sizes[0], 'card')}"
    return f"{counted(len(sizes), noun)} of {listed(sizes)} cards"


def _deck(rules: Rules) -> str:
    text = f"{('One deck', 'Two decks', 'Three decks')[rules.decks - 1]}, {len(rules.deck)} cards"
    if rules.ranks < 13:
        text += f", ace to {RANK_NAMES[rules.ranks]}"
    return text + (f", all {listed(SUIT_NAMES[: rules.suits], 'or')}." if rules.suits < 4 else ".")


def _faces(rules: Rules) -> str:
    if not any(rules.face_down_counts):
        return "all face up"
    if isinstance(rules.face_down, tuple):
        return f"with {listed(rules.face_down)} of them face down until uncovered"
    return "face down until uncovered"


def _deal(rules: Rules) -> str:
    rows = _piles(rules.row_sizes, "row").partition(" ")[2]
    layout = {
        Shape.PILES: _piles(rules.pile_sizes, "pile"),
        Shape.PEAKS: f"{counted(rules.peaks, 'peak')} in overlapping {rows}",
        Shape.SLOTS: f"{rules.slots} cards side by side",
    }[rules.shape]
    start = {
        Start.NONE: "",
        Start.ACES: " The aces start the foundations.",
        Start.TWOS: " The twos start the foundations.",
        Start.CARD: f" The first card starts {'a' if rules.family is Family.BUILD else 'the'} foundation.",
        Start.ACE_OF_SPADES: " The ace of spades starts the foundation.",
    }[rules.start]
    stock = f" The stock gets the other {counted(rules.stock_size, 'card')}." if rules.stock_size else ""
    return f"{_deck(rules)} Deal {layout}, {_faces(rules)}.{start}{stock}"


def _passes(passes: int | None) -> str:
    if passes is None:
        return "Turn the waste over to go through it again, as often as you like."
    if passes == 1:
        return "You go through the stock only once."
    return f"Turn the waste over to go through it again, for {passes} passes in all."


def _stock(piles: PileRules) -> Topics:
    draw = piles.draw
    if draw.turns_to_waste:
        in_play = "The top cards of both are in play" if piles.stock.gives_to else "Its top card is in play"
        yield (
            "Stock",
            f"A draw turns {counted(draw.at_a_time, 'card')} onto the waste. {in_play}. {_passes(draw.passes)}",
        )
    elif draw.deals_across:
        spaces = "empty ones too" if draw.onto_spaces else "and is allowed only when no pile is empty"
        yield "Stock", f"A draw deals one card onto each pile from the left, {spaces}."
    elif draw.onto:
        yield "Stock", "At any time, a draw puts the next card of the stock on the foundation."
    elif piles.stock.exists:
        yield "Stock", "It fills each gap at once, from left to right, while it lasts."


def _building(rules: Rules) -> Topics:
    piles = piles_of(rules)
    pile = piles.tableau[0]
    yield "Goal", "Move every card to the foundations."
    yield "Deal", _deal(rules)
    yield "Foundations", _foundations(rules, piles.foundations[0])
    yield "Piles", f"Build {pile.takes.words}. {pile.lifts.words}"
    yield "Spaces", _spaces(rules, pile)
    if piles.cells:
        dealt = sum(cell.dealt for cell in piles.cells)
        filled = f" The deal fills {dealt} of them." if dealt else ""
        yield "Cells", f"{counted(len(piles.cells), 'cell')}; a cell holds any one card until you play it.{filled}"
    if piles.reserves:
        sizes = _piles([reserve.dealt for reserve in piles.reserves], "pile")
        plays = "plays to a pile or a foundation. Nothing goes onto a reserve."
        yield "Reserve", f"{sizes}; the top card of a reserve shows, and {plays}"
    yield from _stock(piles)


def _foundations(rules: Rules, foundation: PileRule) -> str:
    top = RANK_NAMES[rules.ranks]
    if foundation.collects:
        return f"A run in one suit from {top} down to ace leaves its pile by itself. Single cards never go."
    back = "A top card may come back to the piles." if foundation.gives_to else "Cards do not come back."
    if rules.start not in (Start.CARD, Start.TWOS):
        return f"Build {foundation.takes.words} from ace to {top}. {back}"
    base = "the twos" if rules.start is Start.TWOS else "the rank of that first card"
    return (
        f"Build {foundation.takes.words} from {base}, with ace after {top}. The piles follow the same order, "
        f"so the starting rank is the lowest of all. {back}"
    )


def _spaces(rules: Rules, pile: PileRule) -> str:
    if not pile.takes.empty:
        by_hand = "an empty pile stays empty."
    elif pile.space_takes_from == {Area.WASTE}:
        by_hand = "only the waste's top card may fill an empty pile."
    elif pile.takes.empty == ANY_CARD:
        by_hand = "any card may fill an empty pile."
    else:
        highest = {Start.CARD: "a card of the highest rank", Start.TWOS: "an ace"}.get(rules.start, _a(rules.ranks))
        by_hand = f"only {highest} may fill an empty pile."
    if not pile.refilled_from:
        return by_hand.capitalize()
    source = ", or else ".join(f"the {place.area.name.lower()}" for place in pile.refilled_from)
    return f"An empty pile is refilled at once from {source}. With no card left for that, {by_hand}"


def _matching(rules: Rules) -> Topics:
    goal = {Shape.PILES: "Clear the piles", Shape.PEAKS: "Clear the layout", Shape.SLOTS: "Remove every card"}[
        rules.shape
    ]
    if rules.remove is Remove.LOWER:
        goal = "Discard everything but the aces"
    yield "Goal", goal + (", and leave no card in a cell." if rules.cells else ".")
    yield "Deal", _deal(rules)
    in_play = {
        Shape.PILES: "The top card of each pile is in play.",
        Shape.PEAKS: "A card is in play once no card lies on it.",
        Shape.SLOTS: "Every card that shows is in play.",
    }[rules.shape]
    yield "Play", f"{in_play} {_match(rules)}"
    if rules.remove is Remove.LOWER:
        yield "Spaces", "Any top card may fill an empty pile."
    if rules.cells:
        yield "Cells", f"{counted(rules.cells, 'cell')}; a cell holds one card until it goes on the foundation."
    yield from _stock(piles_of(rules))


def _match(rules: Rules) -> str:
    top = RANK_NAMES[rules.ranks]
    if rules.remove is Remove.PAIR:
        return "Remove two of the same rank."
    if rules.remove is Remove.LOWER:
        return "Discard one if another of its suit is higher; aces are high."
    if rules.remove is Remove.TOTAL:
        high = [_a(rank) for rank in range(rules.total, rules.ranks + 1)]
        others = f", or {listed(high)} {'together' if high[1:] else 'alone'}" if high else ""
        paired = range(11, min(rules.total, rules.ranks + 1))
        values = listed(["An ace counts 1", *(f"{_a(rank)} {rank}" for rank in paired)])
        return f"Remove two that total {rules.total}{others}. {values}."
    takes, ace, king = piles_of(rules).foundations[0].takes, make_card(ACE, SPADES), make_card(rules.ranks, SPADES)
    return (
        f"Put one on the foundation if it is {takes.words} the card there, in any suit. "
        f"Ace and {top} are {'' if king in takes.on[ace] else 'not '}neighbours."
        + ("" if takes.on[king] else f" Nothing can be played on {_a(rules.ranks)}.")
        + (" Any card may be the first." if rules.start is Start.NONE else "")
    )


def _row(rules: Rules) -> Topics:
    effects = (("suit", rules.suit_match), ("rank", rules.rank_match))
    if rules.stock is Stock.NONE:
        shared = [kind for kind, effect in effects if effect is Effect.STACK]
        yield "Goal", "End with a single pile."
        yield "Deal", f"{_deck(rules)} Lay them all face up in a row."
        move = f"Move a pile onto the one {listed(rules.distances, 'or')} places to its left"
        yield "Play", f"{move} if their top cards share a {' or a '.join(shared)}. The row closes the gap."
        return
    distance = rules.distances[0]
    yield "Goal", "Discard every card. Your score is the number left when the deck runs out; there are no choices."
    yield "Deal", f"{_deck(rules)} Hold the deck face down."
    more = f"as many as make {distance + 1}" if rules.top_up is TopUp.ALWAYS else f"{distance + 1} into an empty row"
    more = f", or {more}" if rules.draw <= distance else ""
    yield "Draw", f"Add {counted(rules.draw, 'card')} to the face-up row{more}."
    leaving = {
        Effect.BETWEEN: f"the {counted(distance - 1, 'card')} between them",
        Effect.ALL: f"all {distance + 1} cards",
    }
    outcomes = [f"If they share a {kind}, discard {leaving[effect]}." for kind, effect in effects if effect in leaving]
    yield "Compare", f"Look at the newest card and the one {counted(distance, 'place')} before it. {' '.join(outcomes)}"
    yield "After a discard", "Compare again at once." if rules.recheck else "Draw before comparing again."


def _clock(rules: Rules) -> Topics:
    top = RANK_NAMES[rules.ranks]
    yield "Goal", f"Turn every card before the fourth {top} stops the clock. There are no choices."
    yield "Deal", f"{_deck(rules)} Deal {_piles(rules.pile_sizes, 'pile')}, face down, one pile for each rank."
    yield "Play", f"Turn the top card of the {top} pile. Put it under the pile of its rank, and turn that pile's next."
