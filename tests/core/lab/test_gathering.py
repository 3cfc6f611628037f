from collections import Counter

import pytest

from core.cards import format_cards, parse_cards
from core.dealing import Deal, Shuffle, shuffle_deck
from core.lab.experiment import Experiment
from core.lab.gathering import gather, hand_shuffled_start
from core.lab.playing import play_range
from core.rules import Catalogue, Position, built_in, check_position, referee_for
from core.solver import Budget, solve
from core.solver.solver import first_descent
from tests.support.exhaustive import after_random_play


def test_the_order_of_picking_up():
    position = Position(
        tableau=(parse_cards("2C 3C 4C 5C"), parse_cards("6C 7C")),
        face_down=(2, 1),
        foundations=(parse_cards("AS 2S"), parse_cards("AH")),
        cells=(parse_cards("KD"), ()),
        reserves=(parse_cards("8D 9D 10D"),),
        stock=parse_cards("5H 6H"),
        waste=parse_cards("3H 4H"),
        discard=parse_cards("QS KS"),
    )
    assert format_cards(gather(position)) == "AS 2S AH QS KS 3H 4H 5H 6H 4C 5C 7C KD 10D 3C 2C 6C 9D 8D"


def test_every_game_deals_a_valid_start_from_its_gathered_cards():
    for rules in Catalogue().games():
        start = hand_shuffled_start(rules, after_random_play(rules, 1, 6), Shuffle("riffle", 3), 9)
        check_position(rules, start)


def test_cards_from_another_deck_are_refused():
    last = referee_for(built_in("spider")).deal(Deal(1))
    with pytest.raises(ValueError, match="deck of Klondike"):
        hand_shuffled_start(built_in("klondike"), last, Shuffle("riffle", 3), 1)


@pytest.mark.parametrize("game", ["ali-baba", "clock"])
def test_a_chain_deals_each_game_from_the_cards_of_the_last(game):
    rules, shuffle, budget = built_in(game), Shuffle("riffle", 2), Budget(nodes=100_000)
    referee = referee_for(rules)
    position = referee.lay_out(shuffle_deck(rules.deck, Shuffle(), 2**63 + 21))
    verdicts = []
    for seed in range(21, 42):
        result = solve(rules, position, budget, shorten=False)
        verdicts.append(result.verdict)
        end = referee.replay(position, result.moves or first_descent(rules, position))
        position = hand_shuffled_start(rules, end, shuffle, seed)
    won, unknown = verdicts[1:].count("winnable"), verdicts[1:].count("unknown")
    tally = play_range(Experiment(rules, Deal(1, shuffle=shuffle), True, budget), 20, 20)
    assert (tally.deals, tally.won, tally.chains) == (20, won, Counter([(20, won, unknown)]))
