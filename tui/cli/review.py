"""bozo review"""

import argparse
import json
from collections.abc import Iterator

from core.coach.reasons.mistakes import faults_in_words, faults_of
from core.coach.records import ReviewResults
from core.coach.review.grading import PastViews, grade_whole_game
from core.coach.review.wording import review_in_lines
from core.errors import BadInputError, IllegalMoveError
from core.game import Game
from core.text.words import counted
from tui.cli.inputs import add_deal, add_game, add_moves, start_and_moves
from tui.cli.output import show_progress, wrapped


def add_review_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser, optional=True)
    add_deal(parser)
    add_moves(parser)
    parser.add_argument("--json", action="store_true", help="print one object, with a grade for every move")
    parser.epilog = """\
The game need not be finished. Each move is graded by what could be seen when
it was made, so the grades are estimates that use no hidden card.

examples:
  bozo review klondike --deal 7 --moves moves.txt
  bozo solve golf@3 | bozo review golf@3 --moves - --json"""


def run_review(args: argparse.Namespace) -> None:
    start, moves = start_and_moves(args)
    game = Game(start.rules, start.position, start.deal)
    try:
        game.referee.replay(game.start, moves)
    except IllegalMoveError as error:
        raise BadInputError(str(error)) from None
    for move in moves:
        game.play([move])
    try:
        results = grade_whole_game(game, lambda cursor: show_progress(f"Move {cursor + 1:,} of {len(moves):,}"))
    finally:
        show_progress("")
    if args.json:
        figures = {"accuracy": results.accuracy(), "decisions": results.decisions, "mistakes": len(results.mistakes)}
        turns = list(_turns(game, PastViews(game), results))
        print(json.dumps(start.json_answer(**figures, won=game.is_won, turns=turns)))
        return
    left = game.referee.cards_left(game.position)
    outcome = "won" if game.is_won else f"{counted(left, 'card')} left"
    print(wrapped(f"{start.label}: {outcome} after {counted(len(moves), 'move')}."))
    for line in review_in_lines(game, results, lambda moves, _: str(moves[0])):
        print(wrapped(line, *(("  ", "    ") if line.startswith("Move") else ())))


def _turns(game: Game, views: PastViews, results: ReviewResults) -> Iterator[dict[str, object]]:
    for cursor, turn in enumerate(game.turns):
        judgement = results.judgements.get(cursor)
        entry: dict[str, object] = {"move": str(turn.moves[0]), "grade": judgement and judgement.grade}
        entry |= {"chance": results.chances.get(cursor), "loss": judgement.loss if judgement else 0.0}
        if judgement and judgement.kind:
            faults = faults_of(game.referee, views.at(cursor).position, turn.moves, judgement.better)
            line = [str(move) for move in judgement.better]
            entry |= {"kind": judgement.kind, "better": line[0], "line": line, "reason": faults_in_words(faults)}
        yield entry
