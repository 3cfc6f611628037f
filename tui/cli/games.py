"""The commands that print what there is to play: bozo games, bozo rules and bozo deal"""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from core.errors import printable
from core.notation import format_position
from core.rules import Rules, describe_rules
from core.rules.catalogue.measured import measured_counts
from core.rules.catalogue.variants import story_of
from core.rules.model.words import Scoring
from tui.cli.inputs import add_deal, add_game, catalogue, chosen_start, deal_flags, find_game
from tui.cli.output import complain, wrapped
from tui.odds.known import known_rate, known_rate_in_full

# By the `family` that `--json` prints.
_HEADINGS = {
    "row": "Row games",
    "build": "Building games",
    "match": "Matching games",
    "gaps": "Gap games",
    "clock": "Clock games",
}
_ABOUT_RATES = (
    "A percentage is the share of deals that can be won with every card known: the published one, "
    "or our own where none fits these rules. `bozo rules GAME` says which."
)


def add_games_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a list of objects")
    parser.epilog = "examples:\n  bozo games\n  bozo games --json"


def run_games(args: argparse.Namespace) -> None:
    games = catalogue()
    own_ids = {rules.id for rules in games.own_games()}
    if args.json:
        print(json.dumps([_summary(rules, rules.id in own_ids) for rules in games.games()], indent=2))
    else:
        built_in = [rules for rules in games.games() if rules.id not in own_ids]
        groups = {name: [rules for rules in built_in if _family(rules) == family] for family, name in _HEADINGS.items()}
        for heading, group in (groups | {"Your own games": games.own_games()}).items():
            if group:
                print(heading, *map(_list_entry, group), "", sep="\n")
        print(wrapped(_ABOUT_RATES))
        print(f"Rules files of your own go in {games.own_folder}")
    for problem in games.problems():
        complain(problem)


def _family(rules: Rules) -> str:
    return str(rules.rule_fields()["family"])


def _summary(rules: Rules, own: bool) -> dict[str, object]:
    measured = measured_counts(rules)
    return {
        **{label: getattr(rules, label) for label in ("id", "name", "aliases", "description")},
        "family": _family(rules),
        "published": rules.published and asdict(rules.published),
        "own": own,
        "measured": measured and measured._asdict(),
        "scoring": None if rules.scored_by is Scoring.NONE else rules.scored_by,
    }


def _list_entry(rules: Rules) -> str:
    columns = f"  {rules.id:19} {known_rate(rules):>7}  "
    return wrapped(f"{rules.name}. {rules.description}", columns, " " * len(columns))


def add_rules_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.epilog = 'examples:\n  bozo rules klondike\n  bozo rules "Black Hole"\n  bozo rules my-game.toml'


def run_rules(args: argparse.Namespace) -> None:
    from core.coach.tips import tips_for

    rules = find_game(args.game)
    also = f", also called {', '.join(rules.aliases)}" if rules.aliases else ""
    print(wrapped(f"{rules.name} ({rules.id}){also}"))
    print(wrapped(rules.description), end="\n\n")
    for paragraph in describe_rules(rules):
        print(wrapped(paragraph, rest="  "))
    if story := story_of(rules):
        print("\n" + wrapped(f"Story: {story}", rest="  "))
    if rate := known_rate_in_full(rules):
        print("\n" + wrapped(f"Winnable with every card known: {rate}", rest="  "))
    if tips := tips_for(rules):
        print("\nTips:", *(wrapped(tip, "- ", "  ") for tip in tips), sep="\n")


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
