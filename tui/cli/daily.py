"""bozo daily"""

import argparse
import json
import re
from datetime import date
from typing import TYPE_CHECKING

from core.errors import BadInputError, quoted
from tui.cli.record import with_store

if TYPE_CHECKING:
    from core.store import Store


def _day(text: str) -> date:
    """An argument type."""
    found = re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})|([0-9]{4})([0-9]{2})([0-9]{2})", text.strip())
    if not found:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a date; write it as YYYY-MM-DD, such as 2031-02-09")
    try:
        return date(*map(int, filter(None, found.groups())))
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a date: {error}") from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--date", type=_day, metavar="YYYY-MM-DD", help="another day than today")
    parser.add_argument("--json", action="store_true", help="print a list of objects")
    parser.epilog = "examples:\n  bozo daily\n  bozo daily --date 2031-02-09 --json"


def run(args: argparse.Namespace) -> int:
    from core.coach.challenges import FIRST_DAY

    if args.date and args.date < FIRST_DAY:
        raise BadInputError(f"there are no challenges for {args.date}: the calendar starts on {FIRST_DAY}")
    return with_store(lambda store: _list_challenges(store, args.date or date.today(), args.json))


def _list_challenges(store: "Store", day: date, as_json: bool) -> int:
    from core.coach.challenges import challenges_of, level_of
    from core.store.calendar import DealtChallenge
    from tui.daily import standing, victory_text

    dealt = store.calendar.dealt()
    listed = {one: dealt.get(one) or DealtChallenge(one.deal) for one in challenges_of(day)}
    if as_json:
        rows = [
            {
                **{"date": day.isoformat(), "challenge": one.event, "game": one.rules.id, "name": one.rules.name},
                **{"difficulty": one.level, "deal": one.deal_id(deal), "won": victory is not None},
            }
            for one, (deal, victory) in listed.items()
        ]
        print(json.dumps(rows, indent=2))
        return 0
    print(f"{day:%A} {day.isoformat()}: {level_of(day)}. Each can be won; `bozo play ID` deals it.\n")
    for one, (deal, victory) in listed.items():
        print(f"  {one.rules.name:19}{one.deal_id(deal):24}{victory_text(one, victory) if victory else ''}".rstrip())
    print(f"\n{standing(dealt, day)}")
    return 0
