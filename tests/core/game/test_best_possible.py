from itertools import permutations

import pytest

from core.dealing import Deal
from core.game import Game
from core.game.best_possible import MOST_TRIED_IN_FULL, fewest_left
from core.game.scoring import Spotting, SpottingAnswer
from core.rules import DRAW, built_in, referee_for
from tests.support.catalogue import EVERYTHING


def played_out(referee, position):
    yield position
    while moves := referee.legal_moves(position):
        position = referee.perform(position, moves[0])
        yield position


def left_at_the_end(referee, position):
    *_, last = played_out(referee, position)
    return referee.cards_left(last)


@pytest.mark.parametrize("game", ["bozo", "one-handed"])
def test_it_is_never_above_the_real_end_and_is_exact_for_the_last_cards(game):
    rules = built_in(game)
    referee = referee_for(rules)
    for number in (1, 2, 3, 3_288_672) if EVERYTHING else (1, 3_288_672):
        line = list(played_out(referee, referee.deal(Deal(number))))
        assert all(fewest_left(rules, position) <= referee.cards_left(line[-1]) for position in line)
        for position in (position for position in line if len(position.stock) <= MOST_TRIED_IN_FULL - 2):
            orders = (position._replace(stock=order) for order in permutations(position.stock))
            assert fewest_left(rules, position) == min(left_at_the_end(referee, other) for other in orders)


def test_it_does_not_know_the_order_of_the_stock_and_hope_fades():
    rules = built_in("bozo")
    line = list(played_out(referee_for(rules), referee_for(rules).deal(Deal(7))))
    bests = [fewest_left(rules, position) for position in line]
    assert bests == [fewest_left(rules, position._replace(stock=position.stock[::-1])) for position in line]
    assert bests[0] == 0 < bests[-8] <= bests[-1] == 42


def test_only_the_first_answer_to_a_comparison_counts():
    game = Game.dealt(built_in("bozo"), Deal(7))
    spotting = Spotting(game, {})
    spotting.note(is_right=False), spotting.note(is_right=False)
    for answers in ((False, True), (True,), ()):
        while not spotting.has_match:
            game.play([DRAW])
        for is_right in answers:
            spotting.note(is_right)
        game.play(game.referee.legal_moves(game.position))
    assert [spotting.count(answer) for answer in SpottingAnswer] == [1, 1, 1, 0]
    assert (spotting.matches, spotting.unasked_matches) == (2, 1)
