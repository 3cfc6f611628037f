"""bozo verify"""

import argparse

from core.errors import BadInputError, IllegalMoveError
from core.notation import parse_moves
from core.rules import referee_for
from core.text.reading import MOST_MOVE_CHARACTERS, read_stream
from core.text.words import counted
from tui.cli.inputs import STANDARD_INPUT, add_deal, add_game, chosen_start, opened


def add_verify_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser, optional=True)
    add_deal(parser)
    explanation = "the moves, typed or as `bozo solve` prints them; - for standard input"
    parser.add_argument("--moves", metavar="FILE", required=True, help=explanation)
    parser.epilog = """\
The exit status is 0 if the moves are legal and win, and 1 if not.

examples:
  bozo verify --position table.txt --moves moves.txt
  bozo solve golf --deal 3 | bozo verify golf --deal 3 --moves -"""


def run_verify(args: argparse.Namespace) -> int:
    if args.moves == args.position == STANDARD_INPUT:
        raise BadInputError("--position and --moves cannot both be standard input")
    start = chosen_start(args, all_known=True)
    with opened(args.moves) as stream:
        moves = parse_moves(read_stream(stream, MOST_MOVE_CHARACTERS))
    referee = referee_for(start.rules)
    try:
        end = referee.replay(start.position, moves)
    except IllegalMoveError as error:
        print(error)
        return 1
    played = counted(len(moves), "move")
    if referee.is_won(end):
        print(f"won after {played}")
        return 0
    print(f"not won: {counted(referee.cards_left(end), 'card')} left after {played}")
    return 1
