"""Fits a listing to a game. Every complaint points to a line, where one is to blame."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from core.cards import Card, Pile, format_card, parse_card, rank_of
from core.errors import NotationError, PositionError, quoted
from core.notation.listing import Line, Listing, WrittenCard
from core.rules.choices import Family, Passes, Shape
from core.rules.families import referee_for
from core.rules.position import Area, Position
from core.rules.record import Rules
from core.rules.validity import (
    PileError,
    bases_of,
    check_unsettled,
    could_be_discarded,
    last_pass,
    missing_cards,
    pauses_after_discard,
    say_missing,
)
from core.text.words import counted


def assemble(rules: Rules, listing: Listing) -> Position:
    if not any(listing.lines.values()):
        raise PositionError("the position lists no cards")
    lines = {
        Area.TABLEAU: _tableau_lines(rules, listing.lines[Area.TABLEAU]),
        Area.FOUNDATION: _slots(rules, listing, Area.FOUNDATION, rules.foundation_count),
        Area.CELL: _slots(rules, listing, Area.CELL, rules.cells),
        Area.RESERVE: _slots(rules, listing, Area.RESERVE, len(rules.reserves)),
        **{area: [_joined(listing.lines[area])] for area in (Area.STOCK, Area.WASTE, Area.DISCARD)},
    }
    left_out = _left_out(rules, listing)
    _check_tops_show(lines)
    piles = {area: tuple(map(_cards, area_lines)) for area, area_lines in lines.items()}
    foundations = piles[Area.FOUNDATION]
    if rules.suits_leave:
        foundations = tuple(pile[::-1] if pile and rank_of(pile[-1]) == 1 else pile for pile in foundations)
    elif _shows_only_top(rules, listing):
        foundations, left_out = (left_out + foundations[0],), ()
    position = Position(
        tableau=piles[Area.TABLEAU],
        face_down=_face_down_counts(rules, lines[Area.TABLEAU]),
        foundations=foundations,
        cells=piles[Area.CELL],
        reserves=piles[Area.RESERVE],
        stock=piles[Area.STOCK][0],
        waste=piles[Area.WASTE][0],
        discard=piles[Area.DISCARD][0] + left_out,
        pass_number=_pass_number(rules, listing),
        base=_base(rules, listing, foundations),
        compared=_compared(rules, listing),
    )
    try:
        check_unsettled(rules, position)
    except PileError as error:
        where = lines[error.place.area][error.place.slot or 0].where if error.place else ""
        raise PositionError(f"{where}: {error}" if where else str(error)) from None
    return referee_for(rules).settle(position)


def _cards(line: Line) -> Pile:
    return tuple(entry.card for entry in line.entries if entry.card is not None)


def _joined(lines: Sequence[Line]) -> Line:
    """A long pile may be written over several lines."""
    return Line(lines[0].where if lines else "", [entry for line in lines for entry in line.entries])


def _slots(rules: Rules, listing: Listing, area: Area, count: int) -> list[Line]:
    lines = listing.lines[area]
    for line in lines[count:]:
        if cards := _cards(line):
            limit = counted(count, area.name.lower())
            raise PositionError(f"{line.where}: {rules.name} has {limit}, so {format_card(cards[0])} has no place")
    return [*lines, *[Line("", [])] * count][:count]


def _tableau_lines(rules: Rules, lines: list[Line]) -> list[Line]:
    """One line for each pile or card place."""
    if rules.family is Family.ROW:
        return [place for place in _places(lines) if _cards(place)]
    if rules.shape is Shape.SLOTS:
        return _row_of_places(rules, lines, rules.slots)
    count, noun = (rules.rows, "row") if rules.shape is Shape.PEAKS else (len(rules.pile_sizes), "pile")
    if len(lines) != count:
        problem = f"{rules.name} has {counted(count, f'tableau {noun}')}, but the position has {len(lines)}"
        if len(lines) < count:
            problem += f"; write - for an empty {noun}"
        raise PositionError(f"{lines[: count + 1][-1].where}: {problem}" if lines else problem)
    if rules.shape is Shape.PILES:
        return lines
    rows = zip(lines, rules.row_sizes, strict=True)
    return [place for line, size in rows for place in _row_of_places(rules, [line], size)]


def _places(lines: Sequence[Line]) -> list[Line]:
    return [Line(line.where, [entry]) for line in lines for entry in line.entries]


def _row_of_places(rules: Rules, lines: Sequence[Line], size: int) -> list[Line]:
    places, row = _places(lines), _joined(lines)
    if not _cards(row):
        return [Line(row.where, [])] * size
    if len(places) != size:
        raise PositionError(
            f"{row.where}: this row of {rules.name} has {counted(size, 'place')}, not {len(places)}; "
            "write - for a card that is gone"
        )
    return places


def _left_out(rules: Rules, listing: Listing) -> Pile:
    """The cards that the listing leaves out. It is an error unless they have left play."""
    seen: dict[Card, list[str]] = defaultdict(list)
    for lines in listing.lines.values():
        for line in lines:
            for card in _cards(line):
                seen[card].append(line.where)
    missing = missing_cards(rules, [card for card, places in seen.items() for _ in places])
    copies = Counter(rules.deck)
    for card, places in seen.items():
        if not copies[card]:
            raise PositionError(f"{places[0]}: {format_card(card)} is not in the deck of {rules.name}")
        if len(places) > copies[card]:
            *others, last = sorted(places, key=lambda where: (len(where), where))[: copies[card] + 1]
            problem = f"{last}: duplicate card {format_card(card)}, also on {', '.join(others)}"
            raise PositionError(f"{problem}; {say_missing(missing)}" if 0 < len(missing) <= 4 else problem)
    discarded = not listing.lines[Area.DISCARD] and could_be_discarded(rules, missing)
    if missing and not discarded and not _shows_only_top(rules, listing):
        raise PositionError(
            _short_foundation(rules, listing) + say_missing(missing) + _short_line(rules, listing, missing)
        )
    return missing


def _shows_only_top(rules: Rules, listing: Listing) -> bool:
    return listing.abridged and rules.foundation_count == 1 and any(map(_cards, listing.lines[Area.FOUNDATION]))


def _short_foundation(rules: Rules, listing: Listing) -> str:
    """People often write only the top card of a foundation."""
    for line in listing.lines[Area.FOUNDATION]:
        cards = _cards(line)
        if rules.family is Family.BUILD and len(cards) == 1 and rank_of(cards[0]) not in bases_of(rules):
            return f"{line.where}: a foundation cannot start with {format_card(cards[0])}: list all its cards; "
    return ""


def _short_line(rules: Rules, listing: Listing, missing: Pile) -> str:
    """Points to the line that lacks the missing cards, where all the others are as dealt."""
    dealt = [
        *zip(listing.lines[Area.TABLEAU], rules.piles if rules.shape is Shape.PILES else (), strict=False),
        *zip(listing.lines[Area.RESERVE], rules.reserves, strict=False),
        (_joined(listing.lines[Area.STOCK] + listing.lines[Area.WASTE]), rules.stock_size),
    ]
    changed = [(line, size) for line, size in dealt if len(_cards(line)) != size]
    if len(changed) != 1 or not changed[0][0].where or changed[0][1] - len(_cards(changed[0][0])) != len(missing):
        return ""
    return f"; {changed[0][0].where} is short of the {counted(changed[0][1], 'card')} dealt there"


def _check_tops_show(lines: dict[Area, list[Line]]) -> None:
    """Brackets mean nothing outside the tableau, but on a card that is in play they show a misunderstanding."""
    for area in (Area.FOUNDATION, Area.CELL, Area.RESERVE, Area.WASTE):
        for line in lines[area]:
            card, face_down = line.entries[-1] if line.entries else WrittenCard(None)
            if card is not None and face_down:
                problem = f"{format_card(card)} is the top card of the {area.name.lower()}, so it cannot be face down"
                raise PositionError(f"{line.where}: {problem}")


def _face_down_counts(rules: Rules, lines: list[Line]) -> tuple[int, ...]:
    counts = []
    for slot, line in enumerate(lines):
        cards = _cards(line)
        hidden = [entry.face_down for entry in line.entries if entry.card is not None]
        if rules.family is Family.CLOCK:
            counts.append(len(cards))
        elif rules.shape is Shape.PEAKS and any(_cards(lines[above]) for above in rules.covers[slot]):
            counts.append(min(rules.face_down_counts[slot], len(cards)))
        elif any(hidden[sum(hidden) :]):
            card = format_card(cards[hidden.index(True, hidden.index(False))])
            raise PositionError(f"{line.where}: {card} is face down on top of a face-up card")
        else:
            counts.append(sum(hidden))
    return tuple(counts)


def _pass_number(rules: Rules, listing: Listing) -> int:
    if "pass" not in listing.settings:
        return 1
    where, text = listing.settings["pass"]
    if not (text.isascii() and text.isdecimal() and len(text) < 10 and int(text) > 0):
        raise NotationError(f"{where}: the pass is a whole number from 1, not {quoted(text)}")
    if rules.passes is Passes.UNLIMITED:
        return 1
    if int(text) > last_pass(rules):
        raise PositionError(f"{where}: there is no pass {text}: {rules.name} ends with pass {last_pass(rules)}")
    return int(text)


def _base(rules: Rules, listing: Listing, foundations: tuple[Pile, ...]) -> int:
    bases = bases_of(rules)
    if "base" in listing.settings:
        where, text = listing.settings["base"]
        try:
            base = rank_of(parse_card(text + "S"))
        except NotationError:
            raise NotationError(f"{where}: the base is a rank such as A, 7 or Q, not {quoted(text)}") from None
        if base not in bases:
            raise PositionError(f"{where}: the foundations of {rules.name} cannot start from {text}")
        return base
    if len(bases) == 1:
        return bases[0]
    if not any(foundations):
        raise PositionError("the foundations are empty, so their first rank is unknown; add a line such as `base: 7`")
    return rank_of(next(filter(None, foundations))[0])


def _compared(rules: Rules, listing: Listing) -> bool:
    if "compared" not in listing.settings:
        return False
    where, text = listing.settings["compared"]
    if text.lower() not in ("yes", "no", "true", "false"):
        raise NotationError(f"{where}: `compared` is yes or no, not {quoted(text)}")
    return text.lower() in ("yes", "true") and pauses_after_discard(rules)
