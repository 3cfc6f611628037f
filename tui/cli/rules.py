"""bozo rules"""

import argparse

from core.rules import describe_rules
from tui.cli.inputs import add_game, find_game
from tui.cli.output import wrapped
from tui.odds.known import known_rate_in_full


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.epilog = 'examples:\n  bozo rules klondike\n  bozo rules "Black Hole"\n  bozo rules my-game.toml'


def run(args: argparse.Namespace) -> int:
    rules = find_game(args.game)
    also = f", also called {', '.join(rules.aliases)}" if rules.aliases else ""
    print(wrapped(f"{rules.name} ({rules.id}){also}"))
    print(wrapped(rules.description), end="\n\n")
    for paragraph in describe_rules(rules):
        print(wrapped(paragraph, rest="  "))
    if rate := known_rate_in_full(rules):
        print("\n" + wrapped(f"Winnable with every card known: {rate}", rest="  "))
    return 0
