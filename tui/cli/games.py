"""bozo games"""

import argparse
import json

from core.rules import Rules, rules_to_dict
from core.rules.catalogue.measured import measured_counts
from core.rules.model.words import Family, Scoring
from tui.cli.inputs import catalogue
from tui.cli.output import complain, wrapped
from tui.odds.known import known_rate

_HEADINGS = {
    Family.ROW: "Row games",
    Family.BUILD: "Building games",
    Family.MATCH: "Matching games",
    Family.GAPS: "Gap games",
    Family.CLOCK: "Clock games",
}
_ABOUT_RATES = (
    "A percentage is the share of deals that can be won with every card known: the published one, "
    "or our own where none fits these rules. `bozo rules GAME` says which."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a list of objects")
    parser.epilog = "examples:\n  bozo games\n  bozo games --json"


def run(args: argparse.Namespace) -> int:
    games = catalogue()
    own_ids = {rules.id for rules in games.own_games()}
    if args.json:
        print(json.dumps([_summary(rules, rules.id in own_ids) for rules in games.games()], indent=2))
    else:
        built_in = [rules for rules in games.games() if rules.id not in own_ids]
        for family, heading in _HEADINGS.items():
            _print_group(heading, [rules for rules in built_in if rules.family == family])
        _print_group("Your own games", games.own_games())
        print(wrapped(_ABOUT_RATES))
        print(f"Rules files of your own go in {games.own_folder}")
    for problem in games.problems():
        complain(problem)
    return 0


def _summary(rules: Rules, own: bool) -> dict[str, object]:
    fields = rules_to_dict(rules)
    labels = {name: fields[name] for name in ("id", "name", "aliases", "description", "family", "published")}
    measured = measured_counts(rules)
    scoring = None if rules.scored_by is Scoring.NONE else rules.scored_by
    return labels | {"own": own, "measured": measured and measured._asdict(), "scoring": scoring}


def _print_group(heading: str, games: list[Rules]) -> None:
    if not games:
        return
    print(heading)
    for rules in games:
        columns = f"  {rules.id:19} {known_rate(rules):>7}  "
        print(wrapped(f"{rules.name}. {rules.description}", columns, " " * len(columns)))
    print()
