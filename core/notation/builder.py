"""Makes a checked position of one game from a written one. An error points to a line, where one is to blame."""

from dataclasses import replace

from core.cards import Pile, Unnamed, format_card, parse_card, rank_of
from core.errors import NotationError, PositionError, quoted
from core.notation.deck_check import account_for_deck, omits_played_cards
from core.notation.written import (
    GameLayout,
    ParsedPosition,
    WrittenCard,
    WrittenPile,
    WrittenPosition,
    errors_at,
    joined,
)
from core.rules import Area, Position, Referee, View, referee_for
from core.rules.model.words import Family
from core.rules.play import validity
from core.rules.play.blanks import blanks_as_unseen, hide_face_down, showing_blanks
from core.rules.play.dealing import SEED_LIMIT
from core.rules.play.view import awaits_shuffle
from core.text.words import counted

# By area, one written pile for each place that the game has.
_Places = dict[Area, list[WrittenPile]]


class ShapeError(PositionError):
    """The tableau has another number of lines than the game's, so the text may well be of another game."""


def build_position(game: GameLayout, written: WrittenPosition, is_saved: bool = False) -> ParsedPosition:
    """`is_saved` is for the start of a saved game of real cards, whose showing cards may have yet to be named."""
    rules = game.rules
    written = _working_copy(game, written)
    # A fault in the number of piles is reported before one in their cards.
    _places(game, written)
    left_out = account_for_deck(game, written)
    places = _places(game, written)
    _check_tops_are_face_up(places)
    position = _position(game, written, places, left_out, is_saved)
    try:
        if is_saved:
            validity.check_cards_in_play(rules, position)
            return ParsedPosition(rules, blanks_as_unseen(position), blanks_as_unseen(position))
        _check_named(game, position, "shows")
        validity.check_cards_in_play(rules, position)
        validity.check_discards(rules, position)
    except validity.PileError as error:
        where = places[error.place.area][error.place.slot or 0].where if error.place else ""
        raise PositionError(f"{where}: {error}" if where else str(error)) from None
    referee = referee_for(rules)
    settled = referee.settle(position)
    if settled is not position:
        _check_named(game, settled, "is turned up by the rules")
    return ParsedPosition(rules, blanks_as_unseen(settled), _players_view(referee, position, places))


def _working_copy(game: GameLayout, written: WrittenPosition) -> WrittenPosition:
    """One whose blanks can be filled in. Where each reserve holds one card, a line may list several reserves."""
    areas = {area: [WrittenPile(where, [*entries]) for where, entries in written.areas[area]] for area in Area}
    if len(game.piles.reserves) > 1 and all(rule.capacity == 1 for rule in game.piles.reserves):
        areas[Area.RESERVE] = [place for line in areas[Area.RESERVE] for place in line.one_card_each() or [line]]
    return replace(written, areas=areas)


def _places(game: GameLayout, written: WrittenPosition) -> _Places:
    if not written.all_piles():
        raise PositionError("the position lists no cards")
    tableau = written.areas[Area.TABLEAU]
    is_undealt = len(tableau) <= 1 and len(joined(tableau or written.areas[Area.STOCK]).cards) == len(game.rules.deck)
    if is_undealt and len(game.columns) > 1:
        raise ShapeError(
            "it lists a whole deck and no piles; programs deal in different orders, so write a line for each pile"
        )
    places = {Area.TABLEAU: _tableau_places(game, tableau)}
    for area in (Area.FOUNDATION, Area.CELL, Area.RESERVE):
        piles, count = written.areas[area], len(game.piles.by_area[area])
        if extra := next((pile for pile in piles[count:] if pile.cards), None):
            limit = f"{game.name} has {counted(count, area.name.lower())}"
            raise PositionError(f"{extra.where}: {limit}, so {format_card(extra.cards[0])} has no place")
        places[area] = (piles + [WrittenPile("", [])] * count)[:count]
    return places | {area: [joined(written.areas[area])] for area in (Area.STOCK, Area.WASTE, Area.DISCARD)}


def _tableau_places(game: GameLayout, lines: list[WrittenPile]) -> list[WrittenPile]:
    if game.rules.family is Family.ROW:
        return [place for line in lines for place in line.one_card_each() if place.cards]
    row_sizes = game.piles.row_sizes
    if game.is_one_line:
        return _row_of_places(game, lines, row_sizes[0])
    count, noun = (len(row_sizes), "row") if row_sizes else (len(game.sizes), "pile")
    if len(lines) != count:
        problem = f"{game.name} has {counted(count, f'tableau {noun}')}, but the position has {len(lines)}"
        if len(lines) < count:
            problem += f"; write - for an empty {noun}"
        raise ShapeError(f"{lines[: count + 1][-1].where}: {problem}" if lines else problem)
    if not row_sizes:
        return lines
    return [place for line, size in zip(lines, row_sizes, strict=True) for place in _row_of_places(game, [line], size)]


def _row_of_places(game: GameLayout, lines: list[WrittenPile], size: int) -> list[WrittenPile]:
    places, row = [place for line in lines for place in line.one_card_each()], joined(lines)
    if not row.cards:
        return [WrittenPile(row.where, [])] * size
    if len(places) != size:
        problem = f"this row of {game.name} has {counted(size, 'place')}, not {len(places)}"
        raise ShapeError(f"{row.where}: {problem}; write - for a card that is gone")
    return places


def _check_tops_are_face_up(places: _Places) -> None:
    """Brackets mean nothing outside the tableau, but on a card that is in play they show a misunderstanding."""
    for area in (Area.FOUNDATION, Area.CELL, Area.RESERVE, Area.WASTE):
        for where, entries in places[area]:
            card, face_down, _ = entries[-1] if entries else WrittenCard(None)
            if card is not None and face_down and not isinstance(card, Unnamed):
                problem = f"{format_card(card)} is the top card of the {area.name.lower()}, so it cannot be face down"
                raise PositionError(f"{where}: {problem}")


def _position(game: GameLayout, written: WrittenPosition, places: _Places, left_out: Pile, is_saved: bool) -> Position:
    cards = {area: tuple(pile.cards for pile in piles) for area, piles in places.items()}
    foundations = cards[Area.FOUNDATION]
    if game.piles.collects:
        # A finished suit may be written from its king down, as it lay.
        foundations = tuple(pile[::-1] if pile and rank_of(pile[-1]) == 1 else pile for pile in foundations)
    elif omits_played_cards(game.rules, written):
        foundations, left_out = (left_out + foundations[0],), ()
    position = Position(
        tableau=cards[Area.TABLEAU],
        face_down=_face_down_counts(game, places[Area.TABLEAU], is_saved),
        foundations=foundations,
        cells=cards[Area.CELL],
        reserves=cards[Area.RESERVE],
        stock=cards[Area.STOCK][0],
        waste=cards[Area.WASTE][0],
        discard=cards[Area.DISCARD][0] + left_out,
    )
    for key, read in _SETTING_READERS.items():
        if key in written.settings:
            with errors_at(written.settings[key].where):
                position = read(game, position, written.settings[key].text)
    return position if "base" in written.settings else position._replace(base=_implied_base(game, position))


def _face_down_counts(game: GameLayout, tableau: list[WrittenPile], is_saved: bool) -> tuple[int, ...]:
    if game.rules.family is Family.CLOCK:
        return tuple(len(pile.cards) for pile in tableau)
    counts = []
    for pile, rule in zip(tableau, game.piles.tableau, strict=False):
        cards = pile.cards
        hidden = [entry.face_down for entry in pile.entries if entry.card is not None]
        # A ?? needs no brackets where a face-down card can lie, and elsewhere brackets do not make it one.
        can_hide = any(game.face_down)
        for height, card in enumerate(() if is_saved else cards):
            if isinstance(card, Unnamed):
                hidden[height] = can_hide and height < len(cards) - 1
            can_hide = can_hide and hidden[height]
        if any(tableau[above].cards for above in rule.covered_by):
            counts.append(min(rule.dealt_face_down, len(cards)))
        elif any(hidden[sum(hidden) :]):
            card = cards[hidden.index(True, hidden.index(False))]
            raise PositionError(f"{pile.where}: {format_card(card)} is face down on top of a face-up card")
        else:
            counts.append(sum(hidden))
    return tuple(counts)


def _with_pass(game: GameLayout, position: Position, text: str) -> Position:
    if not (text.isascii() and text.isdecimal() and len(text) < 10 and int(text) > 0):
        raise NotationError(f"the pass is a whole number from 1, not {quoted(text)}")
    if game.piles.draw.passes is None:
        return position
    if int(text) > (last := validity.last_pass(game.rules)):
        raise PositionError(f"there is no pass {text}: {game.name} ends with pass {last}")
    return position._replace(pass_number=int(text))


def _with_base(game: GameLayout, position: Position, text: str) -> Position:
    try:
        base = rank_of(parse_card(text + "S"))
    except NotationError:
        raise NotationError(f"the base is a rank such as A, 7 or Q, not {quoted(text)}") from None
    if base not in validity.bases_of(game.rules):
        raise PositionError(f"the foundations of {game.name} cannot start from {text}")
    if game.piles.awaits_base(position):
        raise PositionError(f"{game.name} has no base until a card is on a foundation; list that card, or no base")
    return position._replace(base=base)


def _with_compared(game: GameLayout, position: Position, text: str) -> Position:
    if text.lower() not in ("yes", "no", "true", "false"):
        raise NotationError(f"`compared` is yes or no, not {quoted(text)}")
    return position._replace(compared=text.lower() in ("yes", "true") and validity.pauses_after_discard(game.rules))


def _with_seed(game: GameLayout, position: Position, text: str) -> Position:
    if not (text.isascii() and text.isdecimal() and len(text) < len(str(SEED_LIMIT))):
        raise NotationError(f"the seed is a whole number of at most 18 digits, not {quoted(text)}")
    return position._replace(seed=int(text)) if awaits_shuffle(game.piles, position) else position


# The seed comes after the pass, which tells whether a shuffle is still to come.
_SETTING_READERS = {"pass": _with_pass, "base": _with_base, "compared": _with_compared, "seed": _with_seed}


def _implied_base(game: GameLayout, position: Position) -> int:
    bases = validity.bases_of(game.rules)
    if len(bases) == 1 or game.piles.awaits_base(position):
        return bases[0]
    if not any(position.foundations):
        raise PositionError("the foundations are empty, so their first rank is unknown; add a line such as `base: 7`")
    return rank_of(next(filter(None, position.foundations))[0])


def _check_named(game: GameLayout, position: Position, how: str) -> None:
    for place, height in showing_blanks(game.rules, position):
        # If the game has no stock, a later check says so.
        if place.area is not Area.STOCK or game.stock_size:
            which = "the top card" if height == len(position.pile(place)) - 1 else "a card"
            pile = f"the {place.area.name.lower()}" if place.slot is None else place
            raise validity.PileError(f"{which} of {pile} {how}, so it must be named and cannot be ??", place)


def _players_view(referee: Referee, position: Position, places: _Places) -> View:
    """Hide each card that lies face down, is in brackets or was worked out from the others, unless it shows."""
    for area in (Area.STOCK, Area.WASTE, Area.DISCARD, Area.FOUNDATION):
        for place, written in zip(position.places(area), places[area], strict=True):
            hidden = [entry.face_down or entry.was_blank for entry in written.entries if entry.card is not None]
            if any(hidden):
                pile = position.pile(place)
                hidden = hidden[::-1] if area is Area.STOCK else [False] * (len(pile) - len(hidden)) + hidden
                cards = (Unnamed(card) if hide else card for card, hide in zip(pile, hidden, strict=True))
                position = position.with_pile(place, tuple(cards))
    position = referee.settle(position)
    for place, height in list(showing_blanks(referee.rules, position)):
        pile = position.pile(place)
        position = position.with_pile(place, (*pile[:height], int(pile[height]), *pile[height + 1 :]))
    return hide_face_down(referee.rules, blanks_as_unseen(position))
