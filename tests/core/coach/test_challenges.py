from datetime import date, timedelta
from itertools import pairwise

import pytest

from core.coach.challenges import Challenge, challenge_like, challenges_of, find_deal
from core.coach.fair import finish
from core.coach.roughness import roughness
from core.dealing import Deal
from core.game import Game
from core.rules import built_in, referee_for
from tests.support.records import winning_line

MONDAY = date(2026, 12, 28)
WEEK = [MONDAY + timedelta(days) for days in range(7)]
# Players compare results by date. A change to the solver that alters one of these alters it for other days too.
PINNED = {
    date(2026, 12, 29): "klondike-1@20261229043 freecell@20261229010 spider-1@20261229006 "
    "pyramid@20261229006 tripeaks@20261229042",
    date(2026, 12, 31): "klondike@20261231041 freecell@20261231041 spider-2@20261231029 "
    "pyramid@20261231027 tripeaks@20261231033",
    date(2027, 1, 3): "klondike@20270103012 freecell@20270103012 spider@20270103057 "
    "pyramid@20270103046 tripeaks@20270103058",
}


@pytest.mark.parametrize("day", PINNED, ids=str)
def test_a_day_keeps_its_five_deals_and_each_is_won(day):
    found = {challenge: finish(find_deal(challenge)) for challenge in challenges_of(day)}
    assert " ".join(challenge.deal_id(deal) for challenge, deal in found.items()) == PINNED[day]
    for challenge, deal in found.items():
        game = Game.dealt(challenge.rules, deal)
        assert game.referee.is_won(game.referee.replay(game.start, winning_line(game.rules, game.start)))
        assert challenge_like(game) == challenge


def test_the_week_goes_from_easy_to_hard():
    assert [Challenge(day, "spider").rules.suits for day in WEEK] == [1, 1, 2, 2, 2, 4, 4]
    rules = built_in("freecell")
    starts = [referee_for(rules).deal(finish(find_deal(Challenge(day, "freecell")))) for day in WEEK[::3]]
    assert all(roughness(rules, easier) < roughness(rules, harder) for easier, harder in pairwise(starts))


@pytest.mark.parametrize(
    ("game", "deal"),
    [
        ("klondike", Deal(20261231)),
        ("klondike", Deal(20261331000)),
        ("klondike", Deal(2**63 - 1)),
        ("golf", Deal(20261231000)),
        ("spider", Deal(20261229000)),
    ],
)
def test_other_deals_are_not_taken_for_challenges(game, deal):
    assert challenge_like(Game.dealt(built_in(game), deal)) is None
