"""What a review says: a line that tells luck from skill, and remarks on the turn on show."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from core.cards import Card
from core.coach.reasons import reason_for
from core.coach.reasons.mistakes import faults_in_words, faults_of
from core.coach.records import ReviewResults
from core.coach.review.game_review import GameReview
from core.coach.review.grading import PastViews
from core.coach.scorecard import Grade, Judgement, MistakeKind, commonest
from core.coach.steps import StepAndRest, gesture_for, split_step
from core.coach.wording import draws_in_words, fit, peeking, winnable_until
from core.game import Game
from core.game.shorthand import MoveSequence
from core.rules import DRAW, Move, Position, Referee
from core.solver import Verdict
from core.text.offers import Offer
from core.text.words import counted, numbered, sentence

Describe = Callable[[Sequence[Move]], str]
Names = Callable[[Card], str]

_LOOK_HARDER = f"{Offer.LOOK_HARDER.on('w')}."
_PRAISE = {Grade.BEST: "as good as any on view", Grade.FINE: "a fine move on view"}
_PRAISE_IN_FULL_VIEW = {Grade.BEST: "as good as any", Grade.FINE: "a fine move"}
_STATES = {Verdict.WINNABLE: "Winnable.", Verdict.UNKNOWN: "Verdict unknown.", Verdict.UNWINNABLE: "Lost."}
_PEEKING_STATES = _STATES | {
    Verdict.WINNABLE: "Winnable with every card known.",
    Verdict.UNWINNABLE: "Lost with every card known.",
}


class Remarks(NamedTuple):
    first: str
    # Only for a mistake and for the move that lost the game.
    second: str = ""
    pointed: Sequence[Move] = ()


def summary(review: GameReview) -> str:
    if review.obstacle:
        return fit(f"Grading stopped: {review.obstacle}.", _luck(review))
    point = review.point
    is_open = (point and not point.is_exact) or Verdict.UNKNOWN in (review.final_verdict, review.verdict_of_better)
    return fit(_luck(review), _LOOK_HARDER if is_open else "", _skill(review))


def _luck(review: GameReview) -> str:
    game, point = review.game, review.point
    if game.referee.is_won(game.position_at(review.end)):
        return f"Won in {numbered(game.moves_before(review.end), 'move')}."
    if review.has_blanks:
        return "No verdicts, as some cards were never named."
    if review.losing_turn is not None:
        return _how_it_was_lost(review, review.losing_turn)
    if point:
        return f"Bad luck: {winnable_until(game, point)}." if point.is_exact else sentence(winnable_until(game, point))
    if review.final_verdict is None:
        return "Judging the game..." if review.is_judging else "Not judged yet."
    if review.final_verdict is Verdict.UNKNOWN:
        return "Whether it can still be won is unknown."
    return "No move lost it: it can still be won."


def _how_it_was_lost(review: GameReview, cursor: int) -> str:
    number, judgement = review.game.moves_before(cursor) + 1, review.results.judgements.get(cursor)
    if judgement is None or judgement.grade is None:
        return f"Move {number} lost it."
    if judgement.grade is Grade.MISTAKE:
        blame = f"move {number} lost it, and was a mistake"
        if review.verdict_of_better is Verdict.UNWINNABLE:
            return f"Partly luck: {blame}."
        is_skill = review.verdict_of_better is Verdict.WINNABLE or review.view_at(cursor).is_open
        return f"Not luck: {blame}." if is_skill else sentence(blame)
    return f"Bad luck: move {number} lost it, but was {'best' if judgement.grade is Grade.BEST else 'fine'} on view."


def _skill(review: GameReview) -> str:
    results = review.results
    if not review.game.rules.has_choices:
        return "This game has no choices."
    mistakes = counted(len(results.mistakes), "mistake")
    if not results.grades_all_of(review.game):
        return sentence(f"{mistakes} so far")
    return sentence(f"{mistakes} in {numbered(results.decisions, 'decision')}" if results.decisions else "no decisions")


def no_mistake(review: GameReview) -> str:
    is_graded = review.results.grades_all_of(review.game) or not review.game.rules.has_choices
    return "No move was a mistake." if is_graded else "No mistake has been found so far."


def no_turning_point(review: GameReview) -> str:
    return "Still looking for the turning point..." if review.is_judging else "There is no turning point to go to."


def percent_of(chance: float) -> str:
    """An estimate must not read as a verdict, so it is never 0% or 100%."""
    return "under 5%" if chance < 0.05 else "over 95%" if chance > 0.95 else f"about {5 * round(20 * chance)}%"


def chance_forms(review: GameReview) -> list[str]:
    """The player's chance at the cursor, from the longest wording to the shortest."""
    chance = review.chance_at(review.game.cursor)
    if chance is None or review.game.is_won:
        return []
    return [f"Your chance: {percent_of(chance)}", f"Chance {percent_of(chance).removeprefix('about ')}"]


def remarks(review: GameReview, describe: Describe, names: Names) -> Remarks:
    """On the position at the review's cursor. `describe` words one gesture from there."""
    game, cursor = review.game, review.game.cursor
    if cursor == review.end:
        return _on_the_end(review)
    played, judgement = game.turns[cursor].gesture, review.results.judgements.get(cursor, Judgement())
    words, grade = describe(played), judgement.grade
    if played[0] == DRAW and len(played) > 1:
        words = draws_in_words(game.referee, game.position, StepAndRest(played), names)
    if cursor == review.losing_turn:
        return _on_the_losing_turn(review, words, judgement, describe, names)
    if grade is Grade.MISTAKE:
        blame = f"Move {game.move_count + 1} was a mistake: {words}. {_fault(review, judgement, names)}"
        advice, step = _better(review, judgement.better, describe, names)
        is_guess = step and not review.view_at(cursor).is_open
        return Remarks(blame, f"{advice}, on view." if is_guess else f"{advice}.", step)
    praise = _PRAISE_IN_FULL_VIEW if review.view_at(cursor).is_open else _PRAISE
    return Remarks(f"{_state(review)} Next: {words}{f', {praise[grade]}' if grade else ''}.".strip(), "", played)


def _on_the_end(review: GameReview) -> Remarks:
    game, kinds = review.game, review.results.kinds(given_up_at=review.given_up_at)
    ending = "The end." if game.is_won else f"The end. Cards left: {game.referee.cards_left(game.position)}."
    if MistakeKind.GAVE_UP in kinds:
        ending += f" You gave up a good position ({percent_of(review.results.chances[review.end])})."
        kinds.remove(MistakeKind.GAVE_UP)
    # One row, since a second would take the place of the summary in a small window.
    lists = (fit(ending, f"Mistakes: {commonest(kinds, most)}.") for most in (3, 2, 1) if kinds)
    return Remarks(next((text for text in lists if text != ending), ending))


def _fault(review: GameReview, judgement: Judgement, names: Names) -> str:
    """The kind of mistake at the cursor, and what it does to the cards."""
    game = review.game
    if not judgement.better:
        return f"You {judgement.kind}."
    position, played = review.view_at(game.cursor).position, game.turns[game.cursor].gesture
    faults = faults_of(game.referee, position, played, judgement.better, names)
    return f"You {judgement.kind}: it {faults_in_words(faults)}."


def _state(review: GameReview) -> str:
    states = _PEEKING_STATES if peeking(review.game) else _STATES
    return "" if review.has_blanks else states[review.verdict_at(review.game.cursor)]


def _on_the_losing_turn(
    review: GameReview, played: str, judgement: Judgement, describe: Describe, names: Names
) -> Remarks:
    """The only move that is named or pointed at in place of the player's is one that has been proved to win."""
    game, grade = review.game, judgement.grade
    blame = f"Move {game.move_count + 1} lost it{', a mistake' if grade is Grade.MISTAKE else ''}: {played}."
    if grade is Grade.MISTAKE:
        blame += f" {_fault(review, judgement, names)}"
    if review.verdict_of_better is Verdict.WINNABLE:
        advice, step = _better(review, judgement.better, describe, names)
        return Remarks(f"{blame} {peeking(game)}".strip(), f"{advice}. It keeps the win.", step)
    if review.verdict_of_better is Verdict.UNWINNABLE:
        blame += " The best play on view loses too."
    elif grade in _PRAISE:
        blame += f" Bad luck: it was {_PRAISE[grade]}."
    if line := review.winning_line(game.cursor):
        split = split_step(game.referee, game.position, line)
        words, step = _first_step(game.referee, game.position, split, describe, names)
        return Remarks(blame, f"This wins: {words}. {peeking(game)}".strip(), step)
    missing = "Looking for the winning move..." if review.is_judging else "The winning move has not been found yet."
    return Remarks(blame, f"{missing} {peeking(game)}".strip())


def _better(review: GameReview, line: MoveSequence, describe: Describe, names: Names) -> tuple[str, MoveSequence]:
    """The better line in words with its reason, and its first step."""
    if not line:
        return "The solver found no better move in time", ()
    game = review.game
    view = review.view_at(game.cursor)
    split = split_step(game.referee, view.position, line)
    words, step = _first_step(game.referee, view.position, split, describe, names)
    return f"Better: {words}{', and so on' if split.rest else ''} ({reason_for(game.rules, view, line, names)})", step


def _first_step(
    referee: Referee, position: Position, split: StepAndRest, describe: Describe, names: Names
) -> tuple[str, MoveSequence]:
    """A step in words, and the gesture to point at."""
    gesture = gesture_for(referee, position, split.step)
    return draws_in_words(referee, position, split, names) if gesture == (DRAW,) else describe(gesture), gesture


def review_in_lines(
    game: Game, results: ReviewResults, describe: Callable[[Sequence[Move], Position], str]
) -> Iterator[str]:
    """A whole game's grades for reading: the accuracy, and then each mistake."""
    if (accuracy := results.accuracy()) is None:
        yield "There was nothing to decide."
        return
    mistakes, views = counted(len(results.mistakes), "mistake"), PastViews(game)
    yield f"Accuracy {accuracy:.0f}, with {mistakes} in {numbered(results.decisions, 'decision')}."
    for cursor in results.mistakes:
        played, judgement, position = game.turns[cursor].gesture, results.judgements[cursor], views.at(cursor).position
        reason = faults_in_words(faults_of(game.referee, position, played, judgement.better))
        better = describe(split_step(game.referee, position, judgement.better).step, position)
        text = f"Move {cursor + 1}, {describe(played, position)}, {judgement.kind}: it {reason}. Better: {better}."
        yield f"{text} The chance before it was {percent_of(results.chances[cursor])}."
    if results.mistakes:
        yield f"Commonest: {commonest(results.kinds())}."
