import pytest

from core.coach.analysis import implied_verdict, next_to_judge, turning_point
from core.solver import Verdict


def bisect(length, first_lost, undecidable=()):
    verdicts = {length: Verdict.UNWINNABLE}
    while (cursor := next_to_judge(verdicts)) is not None:
        assert cursor not in verdicts
        truth = Verdict.WINNABLE if cursor < first_lost else Verdict.UNWINNABLE
        verdicts[cursor] = Verdict.UNKNOWN if cursor in undecidable else truth
    return turning_point(verdicts), len(verdicts) - 1


@pytest.mark.parametrize("length", [0, 1, 2, 7, 100])
def test_bisection_finds_every_turning_point_in_few_searches(length):
    for first_lost in range(length + 1):
        point, searches = bisect(length, first_lost)
        assert point == (first_lost - 1 if first_lost else None, first_lost)
        assert point.is_exact
        assert searches <= 1 + length.bit_length()


def test_unknown_positions_widen_the_answer_by_no_more_than_themselves():
    assert bisect(100, 50, range(45, 58))[0] == (44, 58)
    assert not bisect(100, 50, range(45, 58))[0].is_exact
    assert bisect(100, 50, range(70))[0] == (None, 70)
    assert bisect(100, 50, {0, 75})[0] == (49, 50)


def test_a_win_speaks_for_the_positions_before_it_and_a_loss_for_those_after():
    verdicts = {1: Verdict.WINNABLE, 3: Verdict.UNWINNABLE}
    implied = [implied_verdict(verdicts, cursor).value for cursor in range(5)]
    assert implied == ["winnable", "winnable", "unknown", "unwinnable", "unwinnable"]
