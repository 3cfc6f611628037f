"""The coach's sentences, each fitted to one line of an 80-column screen."""

from collections.abc import Callable

from core.cards import Card
from core.coach.analysis import TurningPoint
from core.coach.steps import StepAndRest, card_drawn_to
from core.game import Game
from core.game.interaction import interaction_for
from core.rules import Position, Referee
from core.rules.play.view import awaits_shuffle, hides_cards

WIDTH = 78
_PEEKING = "The solver sees face-down cards."
_FORESEEING = "The solver foresees the shuffles."
_SHORT_FORMS = {_PEEKING: "Solver sees face-down cards.", _FORESEEING: "Solver foresees shuffles."}


def fit(text: str, *extras: str) -> str:
    """The text, followed by those of the extras that there is room for, trying them in order."""
    for extra in filter(None, extras):
        longer = (f"{text} {form}" for form in (extra, _SHORT_FORMS.get(extra, extra)))
        text = next((line for line in longer if len(line) <= WIDTH), text)
    return text


def peeking(game: Game) -> str:
    """A verdict may rest on cards that the player cannot see, and has to say so."""
    if awaits_shuffle(game.referee.piles, game.position):
        return _FORESEEING
    return _PEEKING if hides_cards(game.rules, game.position) else ""


def even_by_peeking(game: Game) -> str:
    """What is added to a "no" that rests on cards which the player cannot see."""
    return ", even by peeking" if peeking(game) else ""


def draws_in_words(referee: Referee, position: Position, split: StepAndRest, names: Callable[[Card], str]) -> str:
    """On the position of a view, this names no unseen card."""
    if (card := card_drawn_to(referee, position, split)) is not None:
        return f"draw to the {names(card)}"
    return interaction_for(referee).draw_verb(position) if len(split.step) == 1 else "draw on"


def rounded(count: int) -> str:
    for size, letter in ((10**9, "G"), (10**6, "M"), (10**3, "k")):
        if count >= size:
            return f"{count / size:.{int(count < 10 * size)}f}{letter}"
    return str(count)


def winnable_until(game: Game, point: TurningPoint) -> str:
    """How long a lost game stayed winnable, claiming no more than was proved. It starts in lower case."""
    lost = game.moves_before(point.first_lost)
    if point.last_winnable is None:
        return "this deal could never be won" if point.is_exact else f"lost by move {lost}; earlier is unknown"
    moves = game.moves_before(point.last_winnable)
    until = f"until move {moves}" if moves else "at the deal"
    return f"winnable {until}" if point.is_exact else f"winnable {until}, then unknown, lost by move {lost}"


def what_wins(game: Game, winning: str | None, opening: str = "Wins") -> str:
    return f"{opening}{', by peeking' if peeking(game) else ''}: {winning}." if winning else ""


def what_lost_it(game: Game, losing: str, winning: str | None) -> str:
    """Names the game's next move, which lost it, and one that would have won."""
    full = f"Move {game.move_count + 1} lost it: {losing}. {what_wins(game, winning, 'This wins')}".rstrip()
    return full if len(full) <= WIDTH or not winning else f"Lost: {losing}. {what_wins(game, winning)}"
