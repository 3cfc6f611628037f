"""bozo daily"""

import argparse
import json
import re
from datetime import date

from core.coach.deals.challenges import FIRST_DAY, challenges_of, level_of
from core.errors import BadInputError, quoted
from core.store.tables.challenges import DealtChallenge
from tui.cli.record import open_record
from tui.daily import standing, victory_text


def _parse_date(text: str) -> date:
    found = re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})|([0-9]{4})([0-9]{2})([0-9]{2})", text.strip())
    if not found:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a date; write it as YYYY-MM-DD, such as 2031-02-09")
    try:
        return date(*map(int, filter(None, found.groups())))
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a date: {error}") from None


def add_daily_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--date", type=_parse_date, metavar="YYYY-MM-DD", help="another day than today")
    parser.add_argument("--json", action="store_true", help="print a list of objects")
    parser.epilog = "examples:\n  bozo daily\n  bozo daily --date 2031-02-09 --json"


def run_daily(args: argparse.Namespace) -> None:
    day = args.date or date.today()
    if day < FIRST_DAY:
        raise BadInputError(f"there are no challenges for {day}: the calendar starts on {FIRST_DAY}")
    with open_record() as store:
        dealt = store.challenges.dealt()
    listed = [(each, *(dealt.get(each) or DealtChallenge(each.deal))) for each in challenges_of(day)]
    if args.json:
        rows = [
            {
                "date": day.isoformat(),
                "challenge": challenge.event,
                "game": challenge.rules.id,
                "name": challenge.rules.name,
                "difficulty": challenge.level,
                "deal": challenge.deal_id(deal),
                "won": earliest_win is not None,
            }
            for challenge, deal, earliest_win in listed
        ]
        print(json.dumps(rows, indent=2))
        return
    print(f"{day:%A} {day.isoformat()}: {level_of(day)}. Each can be won; `bozo play ID` deals it.\n")
    for challenge, deal, earliest_win in listed:
        result = victory_text(challenge, earliest_win) if earliest_win else ""
        print(f"  {challenge.rules.name:19}{challenge.deal_id(deal):24}{result}".rstrip())
    print(f"\n{standing(dealt, day)}")
