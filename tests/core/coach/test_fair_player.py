from collections import Counter
from itertools import permutations

import pytest

from core.coach.fair import advise, finish, outlook
from core.coach.fair.advice import fair_lines
from core.coach.fair.candidates import candidates, evaluator_for
from core.coach.fair.comparison import Comparison
from core.coach.fair.methods import Trial, method_for
from core.coach.fair.trials import CERTAIN
from core.dealing import Deal
from core.notation import parse_moves
from core.rules import DRAW, UNSEEN, View, built_in, referee_for, sample
from core.rules.play.view import SeenCards, with_blanks, with_cards
from core.solver import Budget, Verdict, solve
from core.solver.engine.arrangement import Arrangement, Sampler
from tests.support.catalogue import EVERYTHING, representative_games
from tests.support.exhaustive import ROUNDS, after_random_play, can_be_won
from tests.support.random_games import random_named_rules, random_rules

BRIEF = Budget(nodes=400)


def dealt(rules, number):
    return SeenCards(rules, referee_for(rules).deal(Deal(number)))


def watched(game, number, until_unseen, budget=BRIEF):
    """An onlooker of the fair player's game, once few enough cards are unseen."""
    rules = built_in(game)
    seen_cards = dealt(rules, number)
    while len(seen_cards.view().unseen) > until_unseen:
        moves = finish(advise(rules, seen_cards.view(), budget)).moves
        if not moves:
            return watched(game, number + 1, until_unseen, budget)
        seen_cards.watch(moves)
    return seen_cards


def check_advice(rules, view):
    """The line is legal however the cards lie, and shows a card with its last move and no sooner, or wins."""
    referee, advice = referee_for(rules), finish(advise(rules, view, BRIEF))
    for seed in range(2):
        position = sample(view, seed)
        known = [card != UNSEEN for card in view.position.cards()]
        seen_cards = SeenCards(rules, position)
        copies = seen_cards.position.cards()
        unseen = {id(card) for card, is_known in zip(copies, known, strict=True) if not is_known}
        for played, move in enumerate(advice.moves, 1):
            assert not referee.refusal(seen_cards.position, move)
            seen_cards.watch([move])
            still = zip(seen_cards.position.cards(), seen_cards.view().position.cards(), strict=True)
            has_shown = any(id(card) in unseen and seen != UNSEEN for card, seen in still)
            has_shown = has_shown or (view.awaits_shuffle and move == DRAW)
            assert (has_shown or referee.is_won(seen_cards.position)) == (played == len(advice.moves))
    return advice


@pytest.mark.parametrize(
    "rules", [rules for rules in representative_games(-1) if dealt(rules, 1).view().unseen], ids=lambda rules: rules.id
)
def test_changing_the_unseen_cards_never_changes_the_answer(rules):
    referee = referee_for(rules)
    start, played = referee.deal(Deal(3)), []
    for _ in range(3):
        seen_cards = SeenCards(rules, start)
        seen_cards.watch(played)
        view = seen_cards.view()
        # Deal the cards that are still unseen into each other's places, and play the same moves.
        copies = SeenCards(rules, start)
        first = copies.position.cards()
        copies.watch(played)
        now = zip(copies.position.cards(), view.position.cards(), strict=True)
        hidden = [card for card, seen in now if seen == UNSEEN]
        swap = dict(zip(map(id, hidden), hidden[1:] + hidden[:1], strict=True))
        other = SeenCards(rules, with_cards(start, (int(swap.get(id(card), card)) for card in first)))
        other.watch(played)
        assert other.position != seen_cards.position
        advice = check_advice(rules, view)
        assert finish(advise(rules, other.view(), BRIEF)) == advice
        assert finish(outlook(rules, other.view(), BRIEF, 4)) == finish(outlook(rules, view, BRIEF, 4))
        played += advice.moves


@pytest.mark.parametrize("game", ["gaps", "la-belle-lucie"])
def test_changing_the_seed_never_changes_the_answer(game):
    rules = built_in(game)
    start = referee_for(rules).deal(Deal(3))
    view, other = (SeenCards(rules, start._replace(seed=seed)).view() for seed in (1, 2))
    advice = check_advice(rules, view)
    assert advice.moves[-1] == DRAW
    assert finish(advise(rules, other, BRIEF)) == advice


@pytest.mark.parametrize("round_number", ROUNDS)
@pytest.mark.parametrize("random_game", [random_rules, random_named_rules])
@pytest.mark.slow
def test_it_advises_in_random_games(random_game, round_number):
    lines = 0
    for seed in range(60 * round_number, 60 * round_number + 60):
        rules = random_game(seed)
        lines += bool(check_advice(rules, SeenCards(rules, after_random_play(rules, seed, seed % 5)).view()).moves)
    assert lines > 20


def test_it_looks_through_a_free_stock_before_it_decides_anything():
    rules = built_in("klondike")
    seen_cards = dealt(rules, 2)
    while (advice := finish(advise(rules, seen_cards.view(), BRIEF))).is_free_look:
        assert advice.moves == (DRAW,)
        seen_cards.watch(advice.moves)
    assert len(seen_cards.view().unseen) == 21


@pytest.mark.parametrize(
    ("game", "deals", "least"),
    [
        ("tripeaks", 8, 3),
        ("klondike-1", 6, 3),
        ("spider-1", 3, 2),
        ("windmill", 6, 1),
    ],
)
@pytest.mark.slow
def test_it_wins_games_even_with_little_effort(game, deals, least):
    rules, won = built_in(game), 0
    referee = referee_for(rules)
    for number in range(1, deals + 1):
        position = referee.deal(Deal(number))
        for line in fair_lines(rules, position, Budget(nodes=20_000)):
            position = referee.replay(position, line)
        won += referee.is_won(position)
    assert won >= least


def test_a_short_line_that_can_win_is_not_crowded_out_by_longer_ones_that_starve_a_rank():
    rules = built_in("golf")
    seen_cards = dealt(rules, 1)
    seen_cards.watch(parse_moves("t1>f t2>f t6>f t4>f t7>f t2>f draw t4>f draw"))
    seen_cards.watch(finish(advise(rules, seen_cards.view(), Budget(nodes=100_000))).moves)
    assert len(seen_cards.view().unseen) == 13
    assert finish(outlook(rules, seen_cards.view(), samples=24)).won


def filled(position, sampler, seed):
    cards = Arrangement(position)
    sampler.shuffle(seed)
    cards.fill(sampler)
    return cards.position()


@pytest.mark.parametrize(
    ("game", "unseen"), [("klondike", 15), ("putt-putt", 8), *[("canfield", 8), ("yukon", 14)] * EVERYTHING]
)
def test_dives_that_share_a_memory_agree_with_the_solver(game, unseen):
    rules, worths = built_in(game), Counter()
    method = method_for(rules)._replace(trial=Trial.HINDSIGHT)
    for number in (1, 20, 40):
        view = watched(game, number, unseen).view()
        lines = candidates(rules, with_blanks(view, 0), evaluator_for(rules, method), 500, 5)
        comparison, sampler = Comparison(rules, view, lines, method), Sampler(view.unseen)
        finish(comparison.sample(8, lambda: True))
        for line in comparison.lines:
            for seed, worth in enumerate(line.worths):
                position = filled(line.candidate.after, sampler, seed)
                verdict = solve(rules, position, Budget(nodes=20_000), False).verdict
                if worth in (0, CERTAIN) and verdict is not Verdict.UNKNOWN:
                    assert (worth == CERTAIN) == (verdict is Verdict.WINNABLE), (number, seed)
                    worths[worth] += 1
    assert min(worths[0], worths[CERTAIN]) >= 5


def test_samples_put_each_card_in_each_place_in_turn_and_every_order_is_as_likely():
    view = watched("golf", 1, 4).view()
    view = View(view.position, (0, 1, 2, 3))
    position, sampler = with_blanks(view, 0), Sampler(view.unseen)
    orders = [filled(position, sampler, seed).stock for seed in range(2400)]
    for first in range(0, 40, 4):
        assert all(set(place) == {0, 1, 2, 3} for place in zip(*orders[first : first + 4], strict=True))
    counts = Counter(orders)
    assert len(counts) == 24
    assert 60 < min(counts.values()) <= max(counts.values()) < 140


def every_arrangement(view):
    for order in map(iter, permutations(view.unseen)):
        yield with_cards(view.position, (next(order) if card == UNSEEN else card for card in view.position.cards()))


def true_share(rules, view):
    fates = [can_be_won(rules, position, 10**6) for position in every_arrangement(view)]
    return sum(fates) / len(fates)


@pytest.fixture(scope="module")
def close_finish():
    """A game of Golf that four unseen cards could decide either way, with few enough left to search it whole."""
    rules = built_in("golf")
    views = (watched("golf", number, 4, Budget(nodes=5000)).view() for number in range(1, 200))
    views = (view for view in views if referee_for(rules).cards_left(view.position) <= 10)
    return rules, next(view for view in views if 0.25 < finish(outlook(rules, view, samples=24)).share < 0.75)


@pytest.mark.slow
def test_the_outlook_is_near_the_share_of_all_arrangements_that_can_be_won(close_finish):
    rules, view = close_finish
    found = finish(outlook(rules, view))
    assert (found.samples, found.undecided, found.is_exact) == (200, 0, False)
    assert found.low < true_share(rules, view) < found.high < found.low + 0.15


def test_undecided_samples_widen_the_outlook_and_a_hard_game_gets_fewer():
    rules = built_in("spider")
    found = finish(outlook(rules, dealt(rules, 1).view(), Budget(nodes=2000)))
    assert (found.samples, found.undecided, found.low, found.high) == (12, 12, 0, 1)
