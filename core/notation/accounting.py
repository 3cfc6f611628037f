"""Accounts for every card of the deck: named, written as ??, or left out because it has left play."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from core.cards import ACE, UNSEEN, Card, Pile, Unnamed, format_card, make_card, rank_of, suit_of
from core.errors import PositionError
from core.notation.listing import (
    Line,
    Listing,
    WrittenCard,
    column_sizes,
    joined,
    marks_face_down,
    stock_size,
)
from core.rules import Rules, piles_of
from core.rules.model.position import Area
from core.rules.model.words import Family
from core.rules.play.validity import (
    bases_of,
    could_fill_discards,
    has_discards,
    missing_cards,
    say_missing,
    some_cards,
)
from core.text.words import counted

# So few missing cards are more likely slips than a part of the table.
_MOST_SLIPS = 3


def account_for_deck(rules: Rules, listing: Listing) -> Pile:
    """Put a card in the place of each ??, and return those that the listing leaves out.

    It is an error unless those have left play. A card that could as well be another is a `Unnamed`.
    """
    if rules.family is Family.BUILD and not piles_of(rules).collects and piles_of(rules).has_plain_foundations:
        for line in listing.lines[Area.FOUNDATION]:
            _count_down_from_top(rules, line)
    if rules.family is Family.GAPS:
        _take_out_aces(listing)
    missing = _unnamed(rules, listing)
    places = [(line, index) for line in _lines(listing) for index, entry in enumerate(line.entries) if entry.is_blank]
    if len(places) > len(missing):
        room = f"there is room for only {len(missing)}" if missing else "every card is named"
        raise PositionError(f"too many ??: the position has {len(places)}, but {room}{_odd_line(rules, listing)}")
    if len(places) < len(missing) and not _have_left_play(rules, listing, missing, len(missing) - len(places)):
        raise PositionError(_shortage(rules, listing, missing, len(places)))
    cards = tuple(map(Unnamed, missing)) if places and len(set(missing)) > 1 else missing
    for (line, index), card in zip(places, cards, strict=False):
        line.entries[index] = line.entries[index]._replace(card=card, was_blank=True)
    return cards[len(places) :]


def shows_only_top(rules: Rules, listing: Listing) -> bool:
    lines = listing.lines[Area.FOUNDATION]
    return listing.abridged and rules.family is Family.MATCH and any(line.cards for line in lines)


def _lines(listing: Listing) -> Iterator[Line]:
    return (line for lines in listing.lines.values() for line in lines)


def _take_out_aces(listing: Listing) -> None:
    """An ace that is written in a row is the gap that it leaves."""
    for line in listing.lines[Area.TABLEAU]:
        for index, entry in enumerate(line.entries):
            if entry.card not in (None, UNSEEN) and rank_of(entry.card or 0) == ACE:
                line.entries[index] = WrittenCard(None)
    aces = [WrittenCard(make_card(ACE, suit)) for suit in range(4)]
    listing.lines[Area.DISCARD] = listing.lines[Area.DISCARD] or [Line("", aces)]


def _count_down_from_top(rules: Rules, line: Line) -> None:
    """A foundation's top card tells those under it."""
    if not line.cards or (top := line.cards[-1]) == UNSEEN:
        return
    for depth, entry in enumerate(reversed(line.entries)):
        if entry.is_blank:
            rank = (rank_of(top) - 1 - depth) % rules.ranks + 1
            line.entries[-1 - depth] = WrittenCard(make_card(rank, suit_of(top)))


def _unnamed(rules: Rules, listing: Listing) -> Pile:
    seen: dict[Card, list[str]] = defaultdict(list)
    for line in _lines(listing):
        for card in line.cards:
            seen[card].append(line.where)
    has_blanks = bool(seen.pop(UNSEEN, None))
    missing = missing_cards(rules, [card for card, places in seen.items() for _ in places])
    copies = Counter(rules.deck)
    for card, places in seen.items():
        if not copies[card]:
            raise PositionError(f"{places[0]}: {format_card(card)} is not in the deck of {rules.name}")
        if len(places) > copies[card]:
            *others, last = sorted(places, key=lambda where: (len(where), where))[: copies[card] + 1]
            problem = f"{last}: duplicate card {format_card(card)}, also on {', '.join(others)}"
            names_missing = 0 < len(missing) <= 4 and not has_blanks
            raise PositionError(f"{problem}; {say_missing(missing)}" if names_missing else problem)
    return missing


def _have_left_play(rules: Rules, listing: Listing, missing: Pile, count: int) -> bool:
    if not listing.lines[Area.DISCARD] and could_fill_discards(rules, (), missing, count):
        return True
    return shows_only_top(rules, listing)


def _shortage(rules: Rules, listing: Listing, missing: Pile, blanks: int) -> str:
    problem = say_missing(missing)
    if left_out := _left_out(rules, listing, len(missing) - blanks):
        return f"{counted(len(missing) - blanks, 'card')} are missing: {left_out}"
    if blanks:
        problem = f"too few ??: {blanks} for the {len(missing)} cards that are not named ({some_cards(missing)})"
        if len(missing) - blanks <= stock_size(rules) and not listing.lines[Area.STOCK]:
            problem += f"; if the others are the stock, add `stock: ??x{len(missing) - blanks}`"
        elif has_discards(rules) and not listing.lines[Area.DISCARD]:
            problem += "; list any that have left play on a `discard` line"
        elif rules.family is Family.MATCH and piles_of(rules).foundations:
            problem += "; write ?? on the `foundation` line for each played card that is forgotten"
    return _short_foundation(rules, listing) + problem + _odd_line(rules, listing)


def _left_out(rules: Rules, listing: Listing, count: int) -> str:
    """People often write only the cards that they can see."""
    if count <= _MOST_SLIPS or has_discards(rules):
        return ""
    tableau = listing.lines[Area.TABLEAU]
    cards, lacks_stock = joined(tableau).cards, stock_size(rules) and not listing.lines[Area.STOCK]
    if (
        any(piles_of(rules).face_down_counts)
        and not marks_face_down(tableau)
        and len(cards) < sum(piles_of(rules).pile_sizes)
    ):
        stock = ", and add the stock, as in `stock: ??x24`" if lacks_stock else ""
        return f"the face-down cards seem to be left out; write ?? for each, as in `tableau: ?? ?? KD`{stock}"
    if lacks_stock and count <= stock_size(rules) and UNSEEN not in cards:
        return f"the stock seems to be left out; list it on a `stock:` line, or write `stock: ??x{count}`"
    return ""


def _short_foundation(rules: Rules, listing: Listing) -> str:
    """People often write only the top card of a foundation."""
    for line in listing.lines[Area.FOUNDATION]:
        cards = line.cards
        is_lone = (
            rules.family is Family.BUILD
            and not any(rule.course for rule in piles_of(rules).foundations)
            and len(cards) == 1
            and cards[0] != UNSEEN
        )
        if is_lone and rank_of(cards[0]) not in bases_of(rules):
            return f"{line.where}: a foundation cannot start with {format_card(cards[0])}: list all its cards; "
    return ""


def _odd_line(rules: Rules, listing: Listing) -> str:
    """Points to the line that has too few cards or too many, where all the others are as dealt."""
    dealt = [
        *zip(
            listing.lines[Area.TABLEAU],
            piles_of(rules).pile_sizes if column_sizes(rules) else (),
            strict=False,
        ),
        *zip(listing.lines[Area.RESERVE], [rule.dealt for rule in piles_of(rules).reserves], strict=False),
        (joined(listing.lines[Area.STOCK] + listing.lines[Area.WASTE]), stock_size(rules)),
    ]
    changed = [(line, size) for line, size in dealt if len(line.cards) != size]
    lacking = len(rules.deck) - sum(len(line.cards) for line in _lines(listing))
    if len(changed) != 1 or not changed[0][0].where or changed[0][1] - len(changed[0][0].cards) != lacking:
        return ""
    fault = "is short of" if lacking > 0 else "has more than"
    return f"; {changed[0][0].where} {fault} the {counted(changed[0][1], 'card')} dealt there"
