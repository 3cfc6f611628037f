"""Which game a position is of, when it names none."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from core.errors import AmbiguityError, BadInputError, NotationError
from core.notation.assembly import ShapeError
from core.notation.fitting import Interpretation, dealt_layout, likeness_to_deal
from core.notation.listing import is_one_line, stock_size
from core.rules import Rules, piles_of
from core.rules.catalogue.game_files import reserved_ids
from core.rules.catalogue.lookup import Catalogue

NO_GAME = "the position does not say which game it is"
# What fc-solve and lonelybot take a board to be when they are told nothing else.
_USUAL_GAMES = ("freecell", "klondike")
_MOST_GAMES_NAMED = 12
_IN_HAND = "it is the game in hand"


class Unlabelled(NamedTuple):
    """A text that may be of any game."""

    # Its readings in a game: two where it could be rows or piles.
    fit: Callable[[Rules], list[Interpretation]]
    # In another program's form, which has no way to name a game.
    is_foreign: bool = True
    # Nothing says that its lines are piles, and not the rows of a pyramid.
    could_be_rows: bool = False
    has_stock: bool = True
    # Its tableau is one line with our key, or none. Otherwise it is no game of one row, which any deck would fit.
    is_one_line: bool = True


def guess_game(text: Unlabelled, catalogue: Catalogue, in_hand: Rules | None) -> list[Interpretation]:
    """The game in hand, a usual game, or the only game that deals this layout; or else a question."""
    held = _fitting(text, filter(None, [in_hand]))
    if held and _likeness(held[0]):
        return _assuming(held[0], _IN_HAND)
    usual = list(map(catalogue.find, _USUAL_GAMES))
    as_usual = _fitting(text, usual)
    if new_deals := _likeliest(as_usual):
        # With no card face down, Klondike's piles of one to seven cards are just like the rows of a pyramid.
        if text.could_be_rows and _lacks_face_down(new_deals[0]):
            rivals = _likeliest(_fitting(text, catalogue.games()))
            if pyramids := [fits for fits in rivals if piles_of(_game_of(fits)).overlaps]:
                raise _question(new_deals + pyramids + rivals, "its lines could be piles or the rows of a pyramid")
        return _assuming(new_deals[0], "it deals this layout", _alike(_game_of(new_deals[0]), catalogue))
    # A fault in a deal of a usual game is reported, and not excused by another game that is laid out alike.
    layouts, own = list(map(dealt_layout, usual)), catalogue.own_games()
    others = _fitting(text, (rules for rules in catalogue.games() if rules not in usual))
    new_deals = _likeliest([fits for fits in others if _game_of(fits) in own or _layout_of(fits) not in layouts])
    if held and new_deals:
        raise _question(held + new_deals, "it could be the game in hand, or a new deal of another")
    if held:
        return _assuming(held[0], _IN_HAND)
    if len(new_deals) == 1 and (_likeness(new_deals[0]) < 2 or _lacks_face_down(new_deals[0])):
        raise _question(new_deals + as_usual + others, "it is not quite a new deal of any; it could be of")
    if len(new_deals) == 1:
        return _assuming(new_deals[0], "no other game deals this layout")
    if new_deals:
        raise _question(new_deals, "several games deal this layout")
    for fits in as_usual if text.is_foreign else ():
        if text.has_stock or not stock_size(_game_of(fits)):
            return _assuming(fits, "other solvers take such a board for it")
    if as_usual:
        raise _question(as_usual + others, "it could be a game in progress of")
    raise _misfit(text, [*filter(None, [in_hand]), *usual], others)


def _fitting(text: Unlabelled, games: Iterable[Rules]) -> list[list[Interpretation]]:
    found = []
    for rules in games:
        if text.is_one_line or (piles_of(rules).pile_sizes and not is_one_line(rules)):
            with suppress(BadInputError):
                found.append(text.fit(rules))
    return found


def _game_of(fits: list[Interpretation]) -> Rules:
    return fits[0].reading.rules


def _lacks_face_down(fits: list[Interpretation]) -> bool:
    return any(piles_of(_game_of(fits)).face_down_counts) and not any(fits[0].reading.named.position.face_down)


def _layout_of(fits: list[Interpretation]) -> tuple[list[int], int, int]:
    return dealt_layout(_game_of(fits))


def _likeness(fits: list[Interpretation]) -> int:
    return max(likeness_to_deal(fit.reading) for fit in fits)


def _likeliest(found: list[list[Interpretation]]) -> list[list[Interpretation]]:
    """Those that are new deals. First come the games for which the least had to be assumed, and the best known."""
    best = max(map(_likeness, found), default=0)
    return sorted(
        (fits for fits in found if _likeness(fits) == best > 0),
        key=lambda fits: (
            len(fits[0].assumptions),
            any(piles_of(_game_of(fits)).face_down_counts),
            _game_of(fits).id not in reserved_ids(),
        ),
    )


def _alike(rules: Rules, catalogue: Catalogue) -> int:
    dealt = (piles_of(rules).pile_sizes, stock_size(rules), piles_of(rules).face_down_counts)
    return (
        sum(
            (piles_of(other).pile_sizes, stock_size(other), piles_of(other).face_down_counts) == dealt
            for other in catalogue.games()
        )
        - 1
    )


def _assuming(fits: list[Interpretation], reason: str, alike: int = 0) -> list[Interpretation]:
    rules = _game_of(fits)
    draw = (
        f" (draw {piles_of(rules).draw.at_a_time})"
        if piles_of(rules).draw.turns_to_waste and "draw" not in rules.name.lower()
        else ""
    )
    others = f" So do {alike} other games: a `game:` line names another." if alike > 1 else ""
    return [fit.assuming(f"No game is named, so {rules.name}{draw} was assumed: {reason}.{others}") for fit in fits]


def _question(found: list[list[Interpretation]], why: str) -> AmbiguityError:
    games = {_game_of(fits).id: _game_of(fits).name for fits in found}
    ids = list(games)
    named = ", ".join(ids[:_MOST_GAMES_NAMED]) + f" and {len(ids) - _MOST_GAMES_NAMED} more" * (
        len(ids) > _MOST_GAMES_NAMED
    )
    return AmbiguityError(f"{NO_GAME}, and {why}: {named}; add a first line such as `game: {ids[0]}`", "game", games)


def _misfit(text: Unlabelled, likely: list[Rules], others: list[list[Interpretation]]) -> BadInputError:
    """A mistyped position of one game often fits some other, so a likely game's fault comes first."""
    for rules in likely:
        try:
            text.fit(rules)
        except ShapeError:
            continue
        except AmbiguityError as question:
            return question
        except BadInputError as error:
            return type(error)(f"{error} (no game is named, so it was read as {rules.name})")
    if others:
        return _question(others, "it could be a game in progress of")
    return NotationError(
        f"{NO_GAME}, and is no game's deal as it is written; add a first line such as `game: klondike` to learn why"
    )
