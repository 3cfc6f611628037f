"""The daily challenges: five deals a day, read from the calendar in `assets/challenges.json`."""

import json
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

import assets
from core.dealing import Deal
from core.game import daily_deal, format_deal_id
from core.rules import Rules, built_in

LEVELS = ("easy", "medium", "hard")
# For each event, its game at each level.
EVENTS = {
    "klondike": ("klondike-1", "klondike", "klondike"),
    "freecell": ("freecell",) * 3,
    "spider": ("spider-1", "spider-2", "spider"),
    "pyramid": ("pyramid",) * 3,
    "tripeaks": ("tripeaks",) * 3,
}
FIRST_DAY = date(2000, 1, 1)
# It maps each month, as in "2027-01", to a word for each day. A word has the last two digits of each event's deal.
CALENDAR_FILE = Path(assets.__file__).with_name("challenges.json")

# Indexes into `LEVELS`, from Monday.
_WEEKDAY_LEVELS = (0, 0, 1, 1, 1, 2, 2)
_NUMBERS_A_DAY = 1000
# After the calendar's end its last twenty years come round again. Whole weeks keep each deal on its weekday.
_CYCLE = timedelta(weeks=1044)


class Challenge(NamedTuple):
    """One of a day's five deals. The event is a key of `EVENTS`."""

    day: date
    event: str

    @property
    def title(self) -> str:
        return built_in(self.event).name

    @property
    def level(self) -> str:
        return level_of(self.day)

    @property
    def rules(self) -> Rules:
        return built_in(EVENTS[self.event][LEVELS.index(self.level)])

    @property
    def deal(self) -> Deal:
        """The calendar's deal. A day outside the calendar, even that of a wrong clock, has the deal of one inside."""
        cycles = min(0, (last_day() - self.day) // _CYCLE) - min(0, (self.day - FIRST_DAY) // _CYCLE)
        day = self.day + cycles * _CYCLE
        word = _calendar()[f"{day:%Y-%m}"].split()[day.day - 1]
        start = 2 * list(EVENTS).index(self.event)
        return Deal(first_deal_number(day) + int(word[start : start + 2]))

    def deal_id(self, deal: Deal) -> str:
        return format_deal_id(self.rules, deal)


@cache
def _calendar() -> dict[str, str]:
    months: dict[str, str] = json.loads(CALENDAR_FILE.read_bytes())
    return months


@cache
def last_day() -> date:
    """The last day that has deals of its own."""
    month, words = max(_calendar().items())
    return date.fromisoformat(f"{month}-{len(words.split()):02}")


def first_deal_number(day: date) -> int:
    """The deals of 4 January 2027 are numbered from 20270104000."""
    return daily_deal(day).number * _NUMBERS_A_DAY


def level_of(day: date) -> str:
    return LEVELS[_WEEKDAY_LEVELS[day.weekday()]]


def challenges_of(day: date) -> list[Challenge]:
    return [Challenge(day, event) for event in EVENTS]


def day_in_number(deal: Deal) -> date | None:
    """The date with which the deal's number begins, as that of every challenge does."""
    stamp = deal.number // _NUMBERS_A_DAY
    try:
        return date(stamp // 10_000, stamp // 100 % 100, stamp % 100)
    except (ValueError, OverflowError):
        return None


def scheduled_challenge(rules: Rules, deal: Deal, today: date) -> Challenge | None:
    """The challenge for which the calendar has this deal. If the calendar has repeated it, the latest one."""
    day = day_in_number(deal)
    if day is None or not FIRST_DAY <= day <= last_day():
        return None
    if day + _CYCLE > last_day():
        # An ID may come from a time zone in which it is already tomorrow.
        day += max(0, (today + timedelta(1) - day) // _CYCLE) * _CYCLE
    return next((one for one in challenges_of(day) if (one.rules, one.deal) == (rules, deal)), None)
