"""A matching game in words."""

from collections import defaultdict
from functools import lru_cache

from core.cards import RANK_LABELS, RANK_NAMES
from core.rules.model.piles import PileRules
from core.rules.model.words import Remove, Start
from core.rules.spec.record import Rules, piles_of
from core.rules.text.dealing import Topics, a_card, deal_in_words, how_often, stock_in_words
from core.text.words import counted, listed, with_article

_CLOSING = "The cards slide back, in reading order, to close the gaps, and the stock fills the end of the grid."
_NUMBERS = {2: "two", 3: "three", 4: "four"}


def matching(rules: Rules) -> Topics:
    piles = piles_of(rules)
    goal, in_play = "Clear the piles", "The top card of each pile is in play."
    if piles.overlaps:
        goal, in_play = "Clear the layout", "A card is in play once no card lies on it."
    elif piles.grid_width:
        goal, in_play = "Remove every card", "Cards go together only if they touch, at a side or a corner."
    elif piles.row_sizes:
        goal, in_play = "Remove every card", "Every card that shows is in play."
    if piles.matching is Remove.FOUR:
        goal = "Remove every card"
    elif piles.kept:
        staying = sorted(set(range(1, rules.ranks + 1)).difference(*piles.discarding.sets))
        goal = f"Discard everything but the {listed(map(all_of_rank, staying))}"
    yield "Goal", goal + (", and leave no card in a cell." if piles.cells else ".")
    yield "Deal", deal_in_words(rules)
    yield "Play", f"{in_play} {_match(piles)}"
    if piles.matching is Remove.LOWER:
        yield "Spaces", "Any top card may fill an empty pile."
    if piles.cells:
        yield "Cells", f"{counted(len(piles.cells), 'cell')}; a cell holds one card until it goes on the foundation."
    yield "Stock", stock_in_words(piles)
    if piles.closes_on_draw:
        yield "Closing up", f"Whenever you like, a draw closes up. {_CLOSING}"
    elif piles.grid_width:
        yield "Closing up", f"{_CLOSING} This follows every removal."
    if piles.redeal:
        order = "pile 1 from its bottom card up, then pile 2, and so on. Nothing is shuffled."
        yield "Redeal", f"{how_often(piles)}, with the stock used up, a draw gathers the piles into a new one: {order}"


def _match(piles: PileRules) -> str:
    if piles.matching is Remove.FOUR:
        return (
            "If all four are of one rank, remove them. Otherwise one may move onto the leftmost top card of its rank."
        )
    if piles.matching is Remove.LOWER:
        return "Discard one if another of its suit is higher; aces are high."
    if piles.matching is not Remove.NEIGHBOUR:
        total = total_of(piles)
        paired = range(11, min(total or 0, piles.ranks + 1))
        values = listed(["An ace counts 1", *(f"{a_card(rank)} {rank}" for rank in paired)])
        return f"Remove {sets_in_full(piles)}." + (f" {values}." if total else "")
    rule = piles.foundations[0]
    return (
        "Put one on the foundation if it is one rank above or below the card there, in any suit. "
        f"Ace and {RANK_NAMES[piles.ranks]} are {'' if rule.wraps or piles.ranks == 2 else 'not '}neighbours."
        + f" Nothing can be played on {a_card(piles.ranks)}." * rule.stops_at_king
        + " Any card may be the first." * (piles.deal.start is Start.NONE)
    )


def sets_in_full(piles: PileRules) -> str:
    """As in "two that total 11, or a jack, a queen and a king together"."""
    return _sets(piles, is_brief=False)


def sets_in_brief(piles: PileRules) -> str:
    """As in "two that total 11, or J+Q+K"."""
    return _sets(piles, is_brief=True)


def total_of(piles: PileRules) -> int | None:
    """The total that every pair of the low ranks makes, if there is one."""
    sets = set(piles.discarding.sets) - piles.discarding.in_different_suits
    totals = (total for total in range(piles.ranks + 1, 4, -1) if sets.issuperset(_pairs_making(total, piles)))
    return piles.discarding.total or next(totals, None)


def all_of_rank(rank: int) -> str:
    """As in "tens" and "sixes"."""
    return f"{RANK_NAMES[rank]}s".replace("xs", "xes")


def _pairs_making(total: int, piles: PileRules) -> list[tuple[int, ...]]:
    return [(rank, total - rank) for rank in range(1, piles.ranks + 1) if rank <= total - rank <= piles.ranks]


@lru_cache(maxsize=64)
def _sets(piles: PileRules, is_brief: bool) -> str:
    rule = piles.discarding
    total = total_of(piles)
    paired = _pairs_making(total, piles) if total else []
    alike: dict[int, list[int]] = defaultdict(list)
    others = []
    for ranks in rule.sets:
        if ranks in paired:
            continue
        suits = " of different suits" * (ranks in rule.in_different_suits)
        if len(ranks) > 1 and len(set(ranks)) == 1:
            alike[len(ranks)].append(ranks[0])
        elif is_brief and len(ranks) > 1:
            others.append("+".join(RANK_LABELS[rank] for rank in ranks) + suits)
        else:
            cards = listed(with_article(RANK_NAMES[rank]) for rank in ranks)
            others.append(cards if is_brief else cards + (suits or (" together" if len(ranks) > 1 else " alone")))
    parts = [f"two that total {total}"] if total else []
    parts += [_of_a_rank(size, ranks, piles, is_brief) for size, ranks in alike.items()]
    *earlier, last = parts + others
    text = f"{', '.join(earlier)}, or {last}" if earlier else last
    return text + (", all of one suit" if rule.same_suit else "")


def _of_a_rank(size: int, ranks: list[int], piles: PileRules, is_brief: bool) -> str:
    if len(ranks) == piles.ranks:
        return f"{_NUMBERS[size]} of a rank"
    names = (f"{RANK_LABELS[rank]}s" if is_brief else all_of_rank(rank) for rank in ranks)
    return f"{_NUMBERS[size]} {listed(names, 'or')}"
