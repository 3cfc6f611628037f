from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from core.dealing import Deal, Shuffle, parse_deal
from core.dealing.shuffler import Shuffler
from core.errors import RulesError
from core.intervals import chi_square
from core.lab.experiment import Experiment
from core.lab.gathering import gather
from core.lab.playing import play_range
from core.lab.published import published_table
from core.rules import built_in, referee_for
from core.solver.playouts import playout_for

BOZO = built_in("bozo")


def played_literally(rules, deal):
    referee = referee_for(rules)
    position = referee.deal(deal)
    while moves := referee.legal_moves(position):
        (move,) = moves
        position = referee.apply(position, move)
    assert referee.is_won(position) == (referee.cards_left(position) == 0)
    return referee.cards_left(position), bytes(gather(position))


def assert_plays_literally(rules, numbers):
    playout = playout_for(rules, Shuffler(bytes(rules.deck), "none", 0))
    for deal in map(Deal, numbers):
        assert playout.play_deck(bytes(deal.arrange(rules.deck))) == played_literally(rules, deal), (rules, deal)


@pytest.mark.parametrize("game", ["bozo", "one-handed", "clock"])
@pytest.mark.parametrize("ranks", [2, 13])
def test_a_play_out_ends_as_the_literal_rules_do(game, ranks):
    assert_plays_literally(replace(built_in(game), ranks=ranks), range(40))


@pytest.mark.parametrize("one_in", [7, pytest.param(1, marks=pytest.mark.slow)])
def test_combinations_of_row_rules_play_out_as_the_literal_rules_do(one_in):
    effects = ("between", "all", "nothing")
    names = ("distances", "draw", "suit_match", "rank_match", "top_up", "recheck")
    choices = product(
        [(1,), (2,), (3,), (8,)], [1, 2, 5, 13], effects, effects, ["always", "when-empty"], [True, False]
    )
    valid = 0
    for number, values in list(enumerate(choices))[::one_in]:
        try:
            rules = replace(BOZO, ranks=2 + number % 5, **dict(zip(names, values, strict=True)))
        except RulesError:
            continue
        valid += 1
        assert_plays_literally(rules, [2 * number, 2 * number + 1])
    assert valid > 300 // one_in


@pytest.mark.parametrize(
    "first", [("7",), ("7", "riffle:2", "reversed"), ("7", "overhand:9"), ("politaire:7",), (str(2**63 - 30),)]
)
def test_a_range_holds_the_very_deals_that_the_numbers_name(first):
    experiment = Experiment(built_in("one-handed"), parse_deal(*first))
    deals = [replace(experiment.first, number=experiment.first.number + offset) for offset in range(5, 30)]
    expected = Counter(played_literally(experiment.rules, deal)[0] for deal in deals)
    assert play_range(experiment, 5, 25).cards_left == expected


@pytest.mark.parametrize(
    ("game", "shuffle", "mean", "deviation"),
    [
        ("bozo", Shuffle(), 34.60, 5.85),
        ("one-handed", Shuffle(), 13.32, 7.40),
        ("one-handed", Shuffle("riffle", 1), 6.32, 4),
    ],
)
def test_the_cards_left_match_an_independent_simulation(game, shuffle, mean, deviation):
    tally = play_range(Experiment(built_in(game), Deal(1, shuffle=shuffle)), 0, 20_000)
    assert tally.mean_left == pytest.approx(mean, abs=4 * deviation / 20_000**0.5)
    if shuffle == Shuffle():
        assert tally.sd_left == pytest.approx(deviation, abs=0.15)


def test_the_first_deal_of_bozo_that_wins():
    assert play_range(Experiment(BOZO), 3_288_600, 100).won == 1
    assert played_literally(BOZO, Deal(3_288_672))[0] == 0


def test_the_reconstruction_fits_the_posts_table_and_the_rules_do_not():
    post = published_table(BOZO).cards_left
    assert sum(post.values()) == 100_000
    assert sum(left * deals for left, deals in post.items()) / 100_000 == pytest.approx(7.3712, abs=0.0001)
    assert chi_square(play_range(Experiment(BOZO, reconstruction=True), 0, 30_000).cards_left, post).p_value > 0.001
    assert chi_square(play_range(Experiment(BOZO), 0, 1000).cards_left, post).statistic > 10_000


def test_the_table_goes_with_the_rules_and_not_the_name():
    assert published_table(replace(BOZO, id="mine", name="Mine")) == published_table(BOZO)
    assert published_table(replace(BOZO, draw=1)) is None


@pytest.mark.parametrize(("ranks", "draw"), [(3, 2), (4, 2), (2, 4), (5, 1)])
def test_the_search_for_a_win_skips_none(ranks, draw):
    rules = replace(BOZO, draw=draw, ranks=ranks)
    playout = playout_for(rules, Shuffler(bytes(rules.deck), "random", 0))
    wins = [number for number in range(400) if played_literally(rules, Deal(number))[0] == 0]
    assert wins
    assert [number for number in range(400) if playout.first_win(number, 1) == 0] == wins
    assert playout.first_win(0, 400) == wins[0]
