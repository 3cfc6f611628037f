import pytest

from core.coach.fair import Outlook
from core.coach.live.verdicts import outlook_in_words
from core.coach.records import HelpKind
from core.game import Game
from core.rules import observe, sample
from core.solver import Budget
from tests.support.coaching import dealt, golf_fork

WAYS = "ways that the hidden cards could lie"


@pytest.mark.parametrize(
    ("found", "words"),
    [
        (Outlook(146, 54, 0), f"Can be won in 73% of the {WAYS} (200 tried)."),
        (Outlook(140, 40, 20), f"Can be won in 70-80% of the {WAYS} (200 tried)."),
        (Outlook(999, 1, 0), f"Can be won in 99% of the {WAYS} (1000 tried)."),
        (Outlook(1, 999, 0), f"Can be won in 1% of the {WAYS} (1000 tried)."),
        (Outlook(200, 0, 0), f"Can be won in all 200 sampled {WAYS}."),
        (Outlook(0, 200, 0), f"Can be won in none of 200 sampled {WAYS}."),
        (Outlook(2, 0, 10), f"Of 12 {WAYS}: 2 won, 0 lost, 10 undecided."),
    ],
)
def test_an_estimate_is_not_worded_as_a_verdict(found, words):
    assert outlook_in_words(found) == words


async def test_it_knows_only_what_shows_and_is_a_help_but_no_verdict(table):
    at = table(game := dealt("golf", 1))
    answer = await at.press("outlook")
    assert WAYS in answer
    assert (at.attempt.marks, at.attempt.verdicts, at.badges[-1]) == ({HelpKind.HINT}, {}, "")
    at.open(Game(game.rules, sample(observe(game), 1)))
    assert await at.press("outlook") == answer


async def test_with_nothing_hidden_it_is_exact(table):
    assert await table(golf_fork()).press("outlook") == "The cards can lie in only one way, and it can be won."


async def test_asking_again_tries_harder(table):
    at = table(dealt("golf", 1), limits={"outlook": Budget(nodes=5000)})
    first = await at.press("outlook")
    assert first.endswith("0 won, 0 lost, 12 undecided. O tries harder.")
    for _ in range(3):
        harder = await at.press("outlook")
    assert WAYS in harder
    assert "0 won, 0 lost" not in harder
