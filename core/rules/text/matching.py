"""A matching game in words."""

from collections import defaultdict
from functools import lru_cache

from core.cards import ACE, RANK_LABELS, RANK_NAMES, SPADES, make_card
from core.rules.model.words import CloseUp, Remove, Shape, Start
from core.rules.spec.compiler import piles_of
from core.rules.spec.record import Rules
from core.rules.text.dealing import Topics, a_card, deal_in_words, how_often, stock_topics
from core.text.words import counted, listed, with_article

_CLOSING = "The cards slide back, in reading order, to close the gaps, and the stock fills the end of the grid."


def matching(rules: Rules) -> Topics:
    piles = piles_of(rules)
    goal = {Shape.PILES: "Clear the piles", Shape.PEAKS: "Clear the layout"}.get(rules.shape, "Remove every card")
    if rules.remove is Remove.FOUR:
        goal = "Remove every card"
    elif piles.kept:
        staying = sorted(set(range(1, rules.ranks + 1)).difference(*piles.discarding.sets))
        goal = f"Discard everything but the {listed(map(all_of_rank, staying))}"
    yield "Goal", goal + (", and leave no card in a cell." if rules.cells else ".")
    yield "Deal", deal_in_words(rules)
    in_play = {
        Shape.PILES: "The top card of each pile is in play.",
        Shape.PEAKS: "A card is in play once no card lies on it.",
        Shape.SLOTS: "Every card that shows is in play.",
        Shape.GRID: "Cards go together only if they touch, at a side or a corner.",
    }[rules.shape]
    yield "Play", f"{in_play} {_match(rules)}"
    if rules.remove is Remove.LOWER:
        yield "Spaces", "Any top card may fill an empty pile."
    if rules.cells:
        yield "Cells", f"{counted(rules.cells, 'cell')}; a cell holds one card until it goes on the foundation."
    yield from stock_topics(piles)
    if rules.shape is Shape.GRID:
        when = (
            "Whenever you like, a draw closes up."
            if rules.close_up is CloseUp.ON_DRAW
            else "This follows every removal."
        )
        yield "Closing up", f"{_CLOSING} {when}" if rules.close_up is CloseUp.AT_ONCE else f"{when} {_CLOSING}"
    if rules.redeals:
        order = "pile 1 from its bottom card up, then pile 2, and so on. Nothing is shuffled."
        yield "Redeal", f"{how_often(rules)}, with the stock used up, a draw gathers the piles into a new one: {order}"


def _match(rules: Rules) -> str:
    top = RANK_NAMES[rules.ranks]
    if rules.remove is Remove.FOUR:
        return (
            "If all four are of one rank, remove them. Otherwise one may move onto the leftmost top card of its rank."
        )
    if rules.remove is Remove.LOWER:
        return "Discard one if another of its suit is higher; aces are high."
    if rules.remove is not Remove.NEIGHBOUR:
        total = total_of(rules)
        paired = range(11, min(total or 0, rules.ranks + 1))
        values = listed(["An ace counts 1", *(f"{a_card(rank)} {rank}" for rank in paired)])
        return f"Remove {sets_in_full(rules)}." + (f" {values}." if total else "")
    takes, ace, king = piles_of(rules).foundations[0].takes, make_card(ACE, SPADES), make_card(rules.ranks, SPADES)
    return (
        f"Put one on the foundation if it is {takes.words} the card there, in any suit. "
        f"Ace and {top} are {'' if king in takes.on[ace] else 'not '}neighbours."
        + ("" if takes.on[king] else f" Nothing can be played on {a_card(rules.ranks)}.")
        + (" Any card may be the first." if rules.start is Start.NONE else "")
    )


_NUMBERS = {2: "two", 3: "three", 4: "four"}


def sets_in_full(rules: Rules) -> str:
    """As in "two that total 11, or a jack, a queen and a king together"."""
    return _sets(rules, is_brief=False)


def sets_in_brief(rules: Rules) -> str:
    """As in "two that total 11, or J+Q+K"."""
    return _sets(rules, is_brief=True)


def total_of(rules: Rules) -> int | None:
    """The total that every pair of the low ranks makes, if there is one."""
    if rules.remove is Remove.TOTAL:
        return rules.total
    discarding = piles_of(rules).discarding
    sets = set(discarding.sets) - discarding.in_different_suits
    return next(
        (total for total in range(rules.ranks + 1, 4, -1) if sets.issuperset(_pairs_making(total, rules))), None
    )


def all_of_rank(rank: int) -> str:
    """As in "tens" and "sixes"."""
    return f"{RANK_NAMES[rank]}s".replace("xs", "xes")


def _pairs_making(total: int, rules: Rules) -> list[tuple[int, ...]]:
    return [(rank, total - rank) for rank in range(1, rules.ranks + 1) if rank <= total - rank <= rules.ranks]


@lru_cache(maxsize=64)
def _sets(rules: Rules, is_brief: bool) -> str:
    sets, _, same_suit, in_different_suits = piles_of(rules).discarding
    total = total_of(rules)
    paired = _pairs_making(total, rules) if total else []
    alike: dict[int, list[int]] = defaultdict(list)
    others = []
    for ranks in sets:
        if ranks in paired:
            continue
        suits = " of different suits" * (ranks in in_different_suits)
        if len(ranks) > 1 and len(set(ranks)) == 1:
            alike[len(ranks)].append(ranks[0])
        elif is_brief and len(ranks) > 1:
            others.append("+".join(RANK_LABELS[rank] for rank in ranks) + suits)
        else:
            cards = listed(with_article(RANK_NAMES[rank]) for rank in ranks)
            others.append(cards if is_brief else cards + (suits or (" together" if len(ranks) > 1 else " alone")))
    parts = [f"two that total {total}"] if total else []
    parts += [_of_a_rank(size, ranks, rules, is_brief) for size, ranks in alike.items()]
    *earlier, last = parts + others
    text = f"{', '.join(earlier)}, or {last}" if earlier else last
    return text + (", all of one suit" if same_suit else "")


def _of_a_rank(size: int, ranks: list[int], rules: Rules, is_brief: bool) -> str:
    if len(ranks) == rules.ranks:
        return f"{_NUMBERS[size]} of a rank"
    names = (f"{RANK_LABELS[rank]}s" if is_brief else all_of_rank(rank) for rank in ranks)
    return f"{_NUMBERS[size]} {listed(names, 'or')}"
