"""bozo deal"""

import argparse
from pathlib import Path

from core.errors import printable
from core.notation import format_position
from tui.cli.inputs import add_deal, add_game, chosen_start, deal_flags
from tui.cli.output import complain


def add_deal_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser, optional=True)
    add_deal(parser)
    parser.epilog = """\
examples:
  bozo deal klondike                    a random deal
  bozo deal freecell --deal ms:1
  bozo deal golf --deal 7 --shuffle riffle:3
  bozo deal --position board.txt        check a position and rewrite it tidily"""


def run_deal(args: argparse.Namespace) -> None:
    start = chosen_start(args, or_random=True)
    deal, text = start.deal, format_position(start.rules, start.position)
    if args.game and args.game.lower().endswith(".toml") and Path(args.game).is_file():
        # The id of a file outside the games folder would find nothing when the text is read back.
        text = f"game: {printable(args.game)}\n" + text.partition("\n")[2]
    if deal and deal.shuffle.kind != "none" and {"--shuffle", "--start", "--daily"}.issuperset(deal_flags(args)):
        complain(f"this is deal {deal.id}")
    print(text, end="")
