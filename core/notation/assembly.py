"""Fits a listing to a game. Every complaint points to a line, where one is to blame."""

from collections.abc import Sequence
from typing import NamedTuple

from core.cards import Card, Pile, Unnamed, format_card, parse_card, rank_of
from core.errors import NotationError, PositionError, quoted
from core.notation.accounting import account_for_deck, shows_only_top
from core.notation.listing import Line, Listing, WrittenCard, column_sizes, is_one_line, joined, stock_size
from core.rules import Rules, piles_of
from core.rules.model.position import Area, Position
from core.rules.model.words import Family
from core.rules.play.blanks import blanks_as_unseen, hide_face_down, showing_blanks
from core.rules.play.dealing import SEED_LIMIT
from core.rules.play.families import referee_for
from core.rules.play.validity import (
    PileError,
    bases_of,
    check_cards_in_play,
    check_discards,
    last_pass,
    pauses_after_discard,
)
from core.rules.play.view import View, awaits_shuffle
from core.text.words import counted


class ShapeError(PositionError):
    """The tableau has another number of lines than the game's, so the text may well be of another game."""


class Reading(NamedTuple):
    """A position as a text gives it."""

    rules: Rules
    # With UNSEEN for each ?? that could be more than one card.
    named: View
    # What a player knows: not the cards that are in brackets or lie face down, even where they are named.
    seen: View


def assemble(rules: Rules, listing: Listing, is_saved: bool = False) -> Reading:
    """`is_saved` is for the start of a saved game of real cards, whose showing cards may have yet to be named."""
    if not any(listing.lines.values()):
        raise PositionError("the position lists no cards")
    _check_is_dealt(rules, listing)
    # Faults in the shape of the layout are told before those in its cards.
    _lines_by_place(rules, listing)
    left_out = account_for_deck(rules, listing)
    lines = _lines_by_place(rules, listing)
    _check_tops_show(lines)
    position = _position(rules, listing, lines, left_out, is_saved)
    try:
        if not is_saved:
            _check_named(rules, position, "shows")
        check_cards_in_play(rules, position)
        if not is_saved:
            check_discards(rules, position)
    except PileError as error:
        where = lines[error.place.area][error.place.slot or 0].where if error.place else ""
        raise PositionError(f"{where}: {error}" if where else str(error)) from None
    if is_saved:
        return Reading(rules, *[blanks_as_unseen(position)] * 2)
    settle = referee_for(rules).settle
    settled = settle(position)
    _check_named(rules, settled, "is turned up by the rules")
    return Reading(rules, blanks_as_unseen(settled), _seen(rules, settle(_without_secrets(position, lines))))


def _check_is_dealt(rules: Rules, listing: Listing) -> None:
    tableau = listing.lines[Area.TABLEAU]
    deck = joined(tableau or listing.lines[Area.STOCK]).cards
    if len(column_sizes(rules)) > 1 >= len(tableau) and len(deck) == len(rules.deck):
        raise ShapeError(
            "it lists a whole deck and no piles; programs deal in different orders, so write a line for each pile"
        )


def _lines_by_place(rules: Rules, listing: Listing) -> dict[Area, list[Line]]:
    return {
        Area.TABLEAU: _tableau_lines(rules, listing.lines[Area.TABLEAU]),
        Area.FOUNDATION: _slots(rules, listing, Area.FOUNDATION, len(piles_of(rules).foundations)),
        Area.CELL: _slots(rules, listing, Area.CELL, len(piles_of(rules).cells)),
        Area.RESERVE: _slots(rules, listing, Area.RESERVE, len(piles_of(rules).reserves)),
        **{area: [joined(listing.lines[area])] for area in (Area.STOCK, Area.WASTE, Area.DISCARD)},
    }


def _position(
    rules: Rules, listing: Listing, lines: dict[Area, list[Line]], left_out: Pile, is_saved: bool
) -> Position:
    piles = {area: tuple(line.cards for line in area_lines) for area, area_lines in lines.items()}
    foundations = piles[Area.FOUNDATION]
    if piles_of(rules).collects:
        foundations = tuple(pile[::-1] if pile and rank_of(pile[-1]) == 1 else pile for pile in foundations)
    elif shows_only_top(rules, listing):
        foundations, left_out = (left_out + foundations[0],), ()
    position = Position(
        tableau=piles[Area.TABLEAU],
        face_down=_face_down_counts(rules, lines[Area.TABLEAU], is_saved),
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
    seed = _seed(listing)
    return position._replace(seed=seed) if awaits_shuffle(piles_of(rules), position) else position


def _check_named(rules: Rules, position: Position, how: str) -> None:
    for place, height in showing_blanks(rules, position):
        # A game with no stock has a better complaint to make.
        if place.area is Area.STOCK and not stock_size(rules):
            continue
        which = "the top card" if height == len(position.pile(place)) - 1 else "a card"
        pile = f"the {place.area.name.lower()}" if place.slot is None else place
        raise PileError(f"{which} of {pile} {how}, so it must be named and cannot be ??", place)


def _without_secrets(position: Position, lines: dict[Area, list[Line]]) -> Position:
    """With a blank for each card of the stock and the heaps that is in brackets, or was told only by the others."""
    for area in (Area.STOCK, Area.WASTE, Area.DISCARD, Area.FOUNDATION):
        for place, line in zip(position.places(area), lines[area], strict=True):
            entries = [entry for entry in line.entries if entry.card is not None]
            pile = position.pile(place)
            hidden = [entry.face_down or entry.was_blank for entry in entries]
            hidden = hidden[::-1] if area is Area.STOCK else [False] * (len(pile) - len(hidden)) + hidden
            position = position.with_pile(place, tuple(map(_blank_if, pile, hidden)))
    return position


def _blank_if(card: Card, is_hidden: bool) -> Card:
    return Unnamed(card) if is_hidden else card


def _seen(rules: Rules, position: Position) -> View:
    for place, height in list(showing_blanks(rules, position)):
        pile = position.pile(place)
        position = position.with_pile(place, (*pile[:height], int(pile[height]), *pile[height + 1 :]))
    return hide_face_down(rules, blanks_as_unseen(position))


def _slots(rules: Rules, listing: Listing, area: Area, count: int) -> list[Line]:
    lines = listing.lines[area]
    for line in lines[count:]:
        if cards := line.cards:
            limit = counted(count, area.name.lower())
            raise PositionError(f"{line.where}: {rules.name} has {limit}, so {format_card(cards[0])} has no place")
    return [*lines, *[Line("", [])] * count][:count]


def _tableau_lines(rules: Rules, lines: list[Line]) -> list[Line]:
    """One line for each pile or card place."""
    if rules.family is Family.ROW:
        return [place for place in _places(lines) if place.cards]
    row_sizes = piles_of(rules).row_sizes
    if is_one_line(rules):
        return _row_of_places(rules, lines, row_sizes[0])
    count, noun = (len(row_sizes), "row") if row_sizes else (len(piles_of(rules).pile_sizes), "pile")
    if len(lines) != count:
        problem = f"{rules.name} has {counted(count, f'tableau {noun}')}, but the position has {len(lines)}"
        if len(lines) < count:
            problem += f"; write - for an empty {noun}"
        raise ShapeError(f"{lines[: count + 1][-1].where}: {problem}" if lines else problem)
    if not row_sizes:
        return lines
    rows = zip(lines, row_sizes, strict=True)
    return [place for line, size in rows for place in _row_of_places(rules, [line], size)]


def _places(lines: Sequence[Line]) -> list[Line]:
    return [Line(line.where, [entry]) for line in lines for entry in line.entries]


def _row_of_places(rules: Rules, lines: Sequence[Line], size: int) -> list[Line]:
    places, row = _places(lines), joined(lines)
    if not row.cards:
        return [Line(row.where, [])] * size
    if len(places) != size:
        raise ShapeError(
            f"{row.where}: this row of {rules.name} has {counted(size, 'place')}, not {len(places)}; "
            "write - for a card that is gone"
        )
    return places


def _check_tops_show(lines: dict[Area, list[Line]]) -> None:
    """Brackets mean nothing outside the tableau, but on a card that is in play they show a misunderstanding."""
    for area in (Area.FOUNDATION, Area.CELL, Area.RESERVE, Area.WASTE):
        for line in lines[area]:
            card, face_down, _ = line.entries[-1] if line.entries else WrittenCard(None)
            if card is not None and face_down and not isinstance(card, Unnamed):
                problem = f"{format_card(card)} is the top card of the {area.name.lower()}, so it cannot be face down"
                raise PositionError(f"{line.where}: {problem}")


def _face_down_counts(rules: Rules, lines: list[Line], is_saved: bool) -> tuple[int, ...]:
    counts = []
    for slot, line in enumerate(lines):
        cards = line.cards
        hidden = [entry.face_down for entry in line.entries if entry.card is not None]
        if not is_saved:
            hidden = _lie_face_down(rules, cards, hidden)
        if rules.family is Family.CLOCK:
            counts.append(len(cards))
        elif any(lines[above].cards for above in piles_of(rules).tableau[slot].covered_by):
            counts.append(min(piles_of(rules).face_down_counts[slot], len(cards)))
        elif any(hidden[sum(hidden) :]):
            card = format_card(cards[hidden.index(True, hidden.index(False))])
            raise PositionError(f"{line.where}: {card} is face down on top of a face-up card")
        else:
            counts.append(sum(hidden))
    return tuple(counts)


def _lie_face_down(rules: Rules, cards: Pile, bracketed: list[bool]) -> list[bool]:
    """A ?? needs no brackets where a face-down card can lie, and elsewhere they do not make it one."""
    can_hide = any(piles_of(rules).face_down_counts)
    hidden = []
    for height, (card, in_brackets) in enumerate(zip(cards, bracketed, strict=True), 1):
        hidden.append(can_hide and height < len(cards) if isinstance(card, Unnamed) else in_brackets)
        can_hide = can_hide and hidden[-1]
    return hidden


def _pass_number(rules: Rules, listing: Listing) -> int:
    if "pass" not in listing.settings:
        return 1
    where, text = listing.settings["pass"]
    if not (text.isascii() and text.isdecimal() and len(text) < 10 and int(text) > 0):
        raise NotationError(f"{where}: the pass is a whole number from 1, not {quoted(text)}")
    if piles_of(rules).draw.passes is None:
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


def _seed(listing: Listing) -> int:
    where, text = listing.settings.get("seed", ("", "0"))
    if not (text.isascii() and text.isdecimal() and len(text) < len(str(SEED_LIMIT))):
        raise NotationError(f"{where}: the seed is a whole number of at most 18 digits, not {quoted(text)}")
    return int(text)


def _compared(rules: Rules, listing: Listing) -> bool:
    if "compared" not in listing.settings:
        return False
    where, text = listing.settings["compared"]
    if text.lower() not in ("yes", "no", "true", "false"):
        raise NotationError(f"{where}: `compared` is yes or no, not {quoted(text)}")
    return text.lower() in ("yes", "true") and pauses_after_discard(rules)
