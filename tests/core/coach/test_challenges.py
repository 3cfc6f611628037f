import json
import zlib
from datetime import date, timedelta
from itertools import pairwise

import pytest

from core.coach.deals.challenges import (
    CALENDAR_FILE,
    FIRST_DAY,
    Challenge,
    challenges_of,
    last_day,
    scheduled_challenge,
)
from core.dealing import Deal
from core.game import Game
from core.rules import built_in, referee_for
from core.store.store import Store
from tests.challenge_calendar.extend import extended
from tests.challenge_calendar.prove import unproved_on
from tests.challenge_calendar.roughness import roughness
from tests.support.catalogue import EVERYTHING
from tests.support.records import win

MONDAY = date(2027, 1, 4)
WEEK = [MONDAY + timedelta(days) for days in range(7)]
# The deals that releases without a calendar found with the solver.
PINNED = {
    date(2000, 1, 2): "klondike@20000102001 freecell@20000102050 spider@20000102059 "
    "pyramid@20000102027 tripeaks@20000102038",
    date(2026, 12, 29): "klondike-1@20261229043 freecell@20261229010 spider-1@20261229006 "
    "pyramid@20261229006 tripeaks@20261229042",
    date(2026, 12, 31): "klondike@20261231041 freecell@20261231041 spider-2@20261231029 "
    "pyramid@20261231027 tripeaks@20261231033",
    date(2027, 1, 3): "klondike@20270103012 freecell@20270103012 spider@20270103057 "
    "pyramid@20270103046 tripeaks@20270103058",
}


def days(first, last):
    return [first + timedelta(offset) for offset in range((last - first).days + 1)]


@pytest.mark.parametrize("day", PINNED, ids=str)
def test_a_past_day_keeps_its_five_deals(day):
    assert " ".join(challenge.deal_id(challenge.deal) for challenge in challenges_of(day)) == PINNED[day]
    for challenge in challenges_of(day):
        assert scheduled_challenge(challenge.rules, challenge.deal, MONDAY) == challenge


@pytest.mark.slow
def test_the_released_calendar_never_changes_and_no_new_day_uses_a_deck_twice():
    deals = {day: [one.deal.number for one in challenges_of(day)] for day in days(FIRST_DAY, last_day())}
    released = (str(number) for day in days(FIRST_DAY, date(2047, 1, 6)) for number in deals[day])
    assert zlib.crc32(" ".join(released).encode()) == 3684315427
    new = [number for day in days(MONDAY, last_day()) for number in deals[day]]
    assert len(new) == len(set(new))


def test_a_sample_of_the_calendar_is_won():
    """`python -m tests.challenge_calendar.prove` takes every day."""
    assert [
        line for day in days(FIRST_DAY, last_day())[:: 1000 if EVERYTHING else 4000] for line in unproved_on(day)
    ] == []


def test_the_proof_names_a_deal_that_is_lost(monkeypatch):
    monkeypatch.setattr("tests.challenge_calendar.prove.challenges_of", lambda day: [Challenge(day, "freecell")])
    monkeypatch.setattr(Challenge, "deal", Deal(11982, "ms"))
    assert unproved_on(MONDAY) == ["freecell@ms:11982: unwinnable"]


def test_extending_the_calendar_only_adds_days():
    months = json.loads(CALENDAR_FILE.read_bytes())
    old, new = (" ".join(some.values()).split() for some in (months, extended(months, last_day() + timedelta(2))))
    assert new[:-2] == old
    assert all(len({word[at : at + 2] for at in range(0, 10, 2)}) == 5 for word in new[-2:])


def test_the_week_goes_from_easy_to_hard():
    assert [Challenge(day, "spider").rules.suits for day in WEEK] == [1, 1, 2, 2, 2, 4, 4]
    rules = built_in("freecell")
    starts = [referee_for(rules).deal(Challenge(day, "freecell").deal) for day in WEEK[::3]]
    assert all(roughness(rules, easier) < roughness(rules, harder) for easier, harder in pairwise(starts))


@pytest.mark.parametrize("day", [last_day() + timedelta(1), date(2100, 3, 1), date(9999, 12, 30)], ids=str)
def test_after_its_end_the_calendar_comes_round_and_an_id_names_the_latest_day(day):
    for challenge in challenges_of(day):
        assert scheduled_challenge(challenge.rules, challenge.deal, day) == challenge
        first_time = scheduled_challenge(challenge.rules, challenge.deal, MONDAY).day
        assert MONDAY <= first_time <= last_day() and first_time.weekday() == day.weekday()


def test_a_clock_that_is_before_the_calendar_still_gives_winnable_deals():
    assert unproved_on(date(1970, 1, 1)) == []


@pytest.mark.parametrize(
    ("game", "deal"),
    [
        ("klondike", Deal(20261231)),
        ("klondike", Deal(20261331000)),
        ("klondike", Deal(20261231040)),
        ("klondike", Deal(20261231041, start="reversed")),
        ("klondike", Deal(751231040)),
        ("klondike", Deal(2**63 - 1)),
        ("golf", Deal(20261231041)),
        ("spider", Deal(20261229006)),
    ],
)
def test_other_deals_are_not_taken_for_challenges(game, deal):
    with Store() as store:
        assert store.challenges.recognise(Game.dealt(built_in(game), deal)) is None
        assert store.challenges.dealt() == {}


def test_a_challenge_that_an_earlier_release_stored_keeps_its_deal_and_its_tick():
    challenge, other = Challenge(date(2026, 12, 29), "tripeaks"), Deal(20261229001)
    with Store() as store:
        store.challenges.keep(challenge, other)
        win(store, other.number, challenge.rules)
    with Store() as store:
        game = store.challenges.game_of(challenge)
        assert (game.deal, store.challenges.recognise(game)) == (other, challenge)
        assert store.challenges.recognise(Game.dealt(challenge.rules, challenge.deal)) is None
        assert store.challenges.dealt()[challenge].earliest_win
