"""Works out which game a position belongs to, when its text names none."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from core.errors import AmbiguityError, BadInputError, NotationError
from core.notation.builder import ShapeError
from core.notation.orientation import Interpretation
from core.notation.written import DealMatch, GameLayout
from core.rules import Catalogue, Rules
from core.rules.catalogue.game_files import reserved_ids
from core.text.words import listed

NO_GAME = "the position does not say which game it is"
# What fc-solve and lonelybot take a board to be when they are told nothing else.
_USUAL_GAMES = ("freecell", "klondike")
_MOST_GAMES_NAMED = 12
_IN_HAND = "it is the game in hand"
_IN_PROGRESS = "it could be a game in progress of"


class PositionText(NamedTuple):
    """A text that can be tried as a position of any game, with what its form says about the game."""

    # It gives two interpretations where the lines could be rows or piles.
    interpret: Callable[[GameLayout], list[Interpretation]]
    # It is in another program's form, which has no way to name a game.
    is_foreign: bool = True
    # Nothing says that its lines are piles, and not the rows of a pyramid.
    could_be_rows: bool = False
    has_stock: bool = True
    # Its tableau is one line with our key, or none. Otherwise it is no game of one row, which any deck would fit.
    is_one_line: bool = True


class _Candidate(NamedTuple):
    """A game in which the text is a valid position."""

    game: GameLayout
    interpretations: list[Interpretation]

    @property
    def deal_match(self) -> DealMatch:
        return max(self.game.deal_match(one.position) for one in self.interpretations)

    @property
    def lacks_face_down(self) -> bool:
        return any(self.game.face_down) and not any(self.interpretations[0].position.face_down)

    def assumed(self, reason: str) -> list[Interpretation]:
        name, draw = self.game.name, self.game.piles.draw
        if draw.turns_to_waste and "draw" not in name.lower():
            name += f" (draw {draw.at_a_time})"
        return [one.assuming(f"No game is named, so {name} was assumed: {reason}.") for one in self.interpretations]


def guess_game(text: PositionText, catalogue: Catalogue, in_hand: Rules | None) -> list[Interpretation]:
    """The game in hand, a usual game, or the only game that deals this layout; or else a question."""
    playing = [in_hand] if in_hand else []
    as_in_hand = _candidates(text, playing)
    if as_in_hand and as_in_hand[0].deal_match:
        return as_in_hand[0].assumed(_IN_HAND)
    usual = list(map(catalogue.find, _USUAL_GAMES))
    as_usual = _candidates(text, usual)
    if new_deals := _new_deals(as_usual):
        # With no card face down, Klondike's piles of one to seven cards are just like the rows of a pyramid.
        if text.could_be_rows and new_deals[0].lacks_face_down:
            rivals = _new_deals(_candidates(text, catalogue.games()))
            if pyramids := [rival for rival in rivals if rival.game.piles.overlaps]:
                raise _question(new_deals + pyramids + rivals, "its lines could be piles or the rows of a pyramid")
        return new_deals[0].assumed("it deals this layout" + _games_dealt_alike(new_deals[0].game, catalogue))
    # A fault in a deal of a usual game is reported, and not excused by another game that is laid out alike.
    usual_shapes, own = [GameLayout(rules).deal_shape for rules in usual], catalogue.own_games()
    others = _candidates(text, (rules for rules in catalogue.games() if rules not in usual))
    new_deals = _new_deals([one for one in others if one.game.rules in own or one.game.deal_shape not in usual_shapes])
    if as_in_hand and new_deals:
        raise _question(as_in_hand + new_deals, "it could be the game in hand, or a new deal of another")
    if as_in_hand:
        return as_in_hand[0].assumed(_IN_HAND)
    if new_deals:
        return _only_new_deal(new_deals, as_usual + others)
    for candidate in as_usual:
        if text.is_foreign and (text.has_stock or not candidate.game.stock_size):
            return candidate.assumed("other solvers take such a board for it")
    if as_usual:
        raise _question(as_usual + others, _IN_PROGRESS)
    raise _likeliest_error(text, playing + usual, others)


def _candidates(text: PositionText, games: Iterable[Rules]) -> list[_Candidate]:
    found = []
    for game in map(GameLayout, games):
        if text.is_one_line or (game.sizes and not game.is_one_line):
            with suppress(BadInputError):
                found.append(_Candidate(game, text.interpret(game)))
    return found


def _new_deals(candidates: list[_Candidate]) -> list[_Candidate]:
    """Those most like a new deal. First come the games for which the least had to be assumed, and the built-in."""
    best = max((one.deal_match for one in candidates), default=DealMatch.NONE)
    return sorted(
        (one for one in candidates if best and one.deal_match is best),
        key=lambda one: (
            len(one.interpretations[0].assumptions),
            any(one.game.face_down),
            one.game.rules.id not in reserved_ids(),
        ),
    )


def _only_new_deal(new_deals: list[_Candidate], candidates: list[_Candidate]) -> list[Interpretation]:
    # A deal cannot show that the base is the player's to choose, so the game without that choice is the likelier.
    first, *rivals = [one for one in new_deals if not one.game.piles.deal.player_chooses_base] or new_deals
    if rivals:
        raise _question(new_deals, "several games deal this layout")
    if first.deal_match is not DealMatch.EXACT or first.lacks_face_down:
        raise _question([first, *candidates], "it is not quite a new deal of any; it could be of")
    if names := [one.game.name for one in new_deals if one is not first]:
        return first.assumed(f"it deals this layout. For {listed(names, 'or')}, add a `game:` line")
    return first.assumed("no other game deals this layout")


def _games_dealt_alike(game: GameLayout, catalogue: Catalogue) -> str:
    dealt = (game.sizes, game.stock_size, game.face_down)
    # Compiling a game takes time, so only those that could match are looked at.
    kind = (game.rules.family, len(game.rules.deck))
    games = (GameLayout(rules) for rules in catalogue.games() if (rules.family, len(rules.deck)) == kind)
    others = sum((other.sizes, other.stock_size, other.face_down) == dealt for other in games) - 1
    return f". So do {others} other games: a `game:` line names another" if others > 1 else ""


def _question(candidates: list[_Candidate], why: str) -> AmbiguityError:
    games = {one.game.rules.id: one.game.name for one in candidates}
    ids, more = list(games), len(games) - _MOST_GAMES_NAMED
    named = ", ".join(ids[:_MOST_GAMES_NAMED]) + (f" and {more} more" if more > 0 else "")
    return AmbiguityError(f"{NO_GAME}, and {why}: {named}; add a first line such as `game: {ids[0]}`", "game", games)


def _likeliest_error(text: PositionText, likely: list[Rules], others: list[_Candidate]) -> BadInputError:
    """A mistyped position of one game often fits some other, so a likely game's fault comes first."""
    for rules in likely:
        try:
            text.interpret(GameLayout(rules))
        except ShapeError:
            continue
        except AmbiguityError as question:
            return question
        except BadInputError as error:
            return type(error)(f"{error} (no game is named, so it was read as {rules.name})")
    if others:
        return _question(others, _IN_PROGRESS)
    return NotationError(
        f"{NO_GAME}, and is no game's deal as it is written; add a first line such as `game: klondike` to learn why"
    )
