"""bozo verify"""

import argparse

from core.errors import IllegalMoveError
from core.rules import referee_for
from core.text.words import counted
from tui.cli.inputs import add_deal, add_game, add_moves, start_and_moves


def add_verify_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser, optional=True)
    add_deal(parser)
    add_moves(parser)
    parser.epilog = """\
The exit status is 0 if the moves are legal and win, and 1 if not.

examples:
  bozo verify --position table.txt --moves moves.txt
  bozo solve golf --deal 3 | bozo verify golf --deal 3 --moves -"""


def run_verify(args: argparse.Namespace) -> int:
    start, moves = start_and_moves(args)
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
