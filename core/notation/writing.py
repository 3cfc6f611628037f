"""Writes our position text."""

from collections.abc import Iterator
from itertools import islice, zip_longest

from core.cards import RANK_LABELS, UNSEEN, Pile, format_card
from core.notation.written import GameLayout
from core.rules import Area, Position, Rules, piles_of
from core.rules.model.words import Family
from core.rules.play.validity import bases_of
from core.rules.play.view import awaits_shuffle, face_down_in


def format_position(rules: Rules, position: Position) -> str:
    """The text that `parse_position` reads back as the same position. It ends with a line break."""
    return "".join(f"{key}: {value}\n" for key, value in _lines(rules, position))


def format_table(rules: Rules, position: Position) -> str:
    """The same with the piles side by side, as they lie. It is read back too."""
    if not GameLayout(rules).can_lie_in_rows or not any(position.tableau):
        return format_position(rules, position)
    indent = " " * any(position.face_down)
    columns = [
        [word if word.startswith("(") else indent + word for word in f"t{slot} {text}".split()]
        for slot, text in enumerate(_tableau(rules, position), 1)
    ]
    width = 4 + 2 * len(indent)
    rows = ("".join(word.ljust(width) for word in row).rstrip() for row in zip_longest(*columns, fillvalue=""))
    above = [f"{key}: {value}" for key, value in _lines(rules, position) if key != "tableau"]
    return "".join(f"{line}\n" for line in (*above, "layout: rows", *rows))


def _lines(rules: Rules, position: Position) -> Iterator[tuple[str, str]]:
    piles = piles_of(rules)
    yield "game", rules.id
    yield from (("foundation", _pile(pile)) for pile in _up_to_last_card(position.foundations))
    yield from (("tableau", line) for line in _tableau(rules, position))
    yield from (("cell", _pile(pile)) for pile in _up_to_last_card(position.cells))
    for place in position.places(Area.RESERVE):
        yield "reserve", _pile(position.pile(place), face_down_in(piles, position, place))
    for key, pile in (("waste", position.waste), ("stock", position.stock), ("discard", position.discard)):
        if pile and rules.family is not Family.GAPS:
            yield key, _pile(pile)
    if position.pass_number > 1:
        yield "pass", str(position.pass_number)
    if len(bases_of(rules)) > 1 and not any(position.foundations) and not piles.awaits_base(position):
        yield "base", RANK_LABELS[position.base]
    if position.compared:
        yield "compared", "yes"
    if awaits_shuffle(piles, position) and position.seed != UNSEEN:
        yield "seed", str(position.seed)


def _pile(pile: Pile, hidden: int = 0) -> str:
    cards = map(format_card, pile)
    return " ".join(f"({card})" if depth < hidden else card for depth, card in enumerate(cards)) or "-"


def _up_to_last_card(piles: tuple[Pile, ...]) -> tuple[Pile, ...]:
    return piles[: max((slot + 1 for slot, pile in enumerate(piles) if pile), default=0)]


def _tableau(rules: Rules, position: Position) -> list[str]:
    piles = map(_pile, position.tableau, position.face_down)
    if GameLayout(rules).is_one_line:
        return [" ".join(piles) or "-"]
    if row_sizes := piles_of(rules).row_sizes:
        return [" ".join(islice(piles, size)) for size in row_sizes]
    return list(piles)
