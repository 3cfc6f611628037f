"""No step of any plan, run on its own, calls a position lost that can be won."""

import random
from dataclasses import replace
from itertools import accumulate, islice, product

import pytest

from core.dealing import Deal
from core.notation import parse_position
from core.rules import built_in, piles_of, referee_for
from core.rules.catalogue.game_files import built_in_ids
from core.rules.catalogue.variants import main_game, options_of, with_options
from core.solver import COMPILED, Budget, Shortcut, Verdict, solve
from tests.support import building_rules, random_games
from tests.support.building_rules import FOR_CELLS, FOR_TWINS, FOR_WHOLE_PILES, LIKE_KLONDIKE
from tests.support.catalogue import EVERYTHING, representative_games
from tests.support.columns import tiny_spider, tiny_yukon
from tests.support.exhaustive import ROUNDS, after_random_play, state_graph
from tests.support.random_games import is_valid, reshuffled
from tests.support.single_steps import steps_that_prove_a_loss
from tests.support.winnable import winnable_deals

pytestmark = pytest.mark.skipif(not COMPILED, reason="too slow interpreted")

# The games are shared out among this many tests, which can run side by side.
SHARES = 8 if EVERYTHING else 1
MOST_STATES = 500 if EVERYTHING else 150
SMALL_RULES = {
    "any game": lambda seed: random_games.random_rules(seed, 3 + seed % 3),
    "building": lambda seed: building_rules.random_rules(seed, 3 + seed % 2),
    "matching": lambda seed: random_games.random_rules(seed, 4 + seed % 3, family="match"),
    "rows": lambda seed: random_games.random_rules(seed, 3, family="row"),
    "gaps": lambda seed: random_games.random_rules(seed, 4 + seed % 2, family="gaps"),
    "twins": lambda seed: building_rules.random_rules(seed, 3 + seed % 2, **FOR_TWINS),
    "klondike": lambda seed: building_rules.random_rules(seed, 3 + seed % 2, **LIKE_KLONDIKE),
    "whole piles": lambda seed: building_rules.random_rules(seed, 3 + seed % 3, **FOR_WHOLE_PILES),
    "cells": lambda seed: building_rules.random_rules(seed, 3 + seed % 2, **FOR_CELLS),
    "spider": tiny_spider,
    "yukon": lambda seed: tiny_yukon(seed, 4),
}
EMPTY_VEGAS = (
    """game: vegas-1
foundation: AS 2S 3S 4S 5S 6S 7S
foundation: AH 2H 3H 4H 5H 6H 7H
foundation: AC 2C 3C 4C 5C 6C 7C 8C 9C
foundation: AD 2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD KD
stock: KC 8S 9H 10C QH JS JH 8H 10H 9S KS QC QS 10S JC KH
"""
    + "tableau: -\n" * 7
)


def positions_along(rules, start, moves):
    return list(accumulate(moves, referee_for(rules).perform, initial=start))


def plain_win(rules, position):
    """Found with no shortcut, so that it may pass through positions that a shortcut would wrongly leave out."""
    return solve(rules, position, Budget(nodes=3000), False, Shortcut(0)).moves


def graph_with_a_win(rules, seed):
    """From as early on a winning line as leaves few enough positions."""
    start = after_random_play(rules, seed, seed % 3 * 4)
    start = reshuffled(rules, start, seed) if seed % 2 else start
    line = positions_along(rules, start, plain_win(rules, start))
    starts = [line[len(line) * quarters // 4] for quarters in (0, 2, 3)] if line[1:] else []
    return next(filter(None, (state_graph(rules, position, MOST_STATES) for position in starts)), {})


@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.parametrize("shape", SMALL_RULES)
def test_each_step_agrees_with_whole_state_graphs(shape, fuzz_round):
    graphs = losses_proved = 0
    for seed in range(1000 * fuzz_round, 1000 * fuzz_round + 1000):
        rules = SMALL_RULES[shape](seed)
        graph = graph_with_a_win(rules, seed)
        for position, can_be_won in graph.items():
            proofs = steps_that_prove_a_loss(rules, position, 100_000)
            assert not (can_be_won and proofs), (seed, proofs, rules.rule_fields(), position)
            losses_proved += bool(proofs)
        graphs += bool(graph)
        if graphs >= (10 if EVERYTHING else 1) and losses_proved:
            return
    raise AssertionError("too few of these games have both a win and a loss")


def with_every_option(main):
    options = {name: values for name, values in options_of(main).items() if name not in ("scoring", "goal")}
    return [
        with_options(main, dict(zip(options, values, strict=True)), built_in_ids())
        for values in product(*options.values())
    ]


def games_and_options(fuzz_round):
    """In CI, every built-in game with all its options. Otherwise a sample, with one choice of options for each."""
    chooser = random.Random(fuzz_round)
    for rules in representative_games(kinds=slice(fuzz_round % 3, None, 3)):
        yield rules
        if main_game(rules) == rules and (variants := [one for one in with_every_option(rules) if "+" in one.id]):
            yield from variants if EVERYTHING else [chooser.choice(variants)]


def known_win(rules, fuzz_round):
    """Its positions. Some options leave almost no deal winnable, so a win of the main game may lend its ending."""
    main, referee = built_in(rules.id.partition("+")[0]), referee_for(rules)
    for number, nodes in enumerate([3000] * 8 + [100_000] * 2, 100 * fuzz_round):
        if moves := solve(rules, referee.deal(Deal(number)), Budget(nodes=nodes)).moves:
            return positions_along(rules, referee.deal(Deal(number)), moves)
    cell_count = len(piles_of(rules).cells)
    for number, main_win in islice(winnable_deals(main), 10):
        for position in positions_along(main, referee_for(main).deal(Deal(number)), main_win)[::5]:
            cells = (*filter(None, position.cells), *[()] * cell_count)[:cell_count]
            position = position._replace(pass_number=1, cells=cells)
            if is_valid(rules, position) and (moves := solve(rules, position, Budget(nodes=3000)).moves):
                return positions_along(rules, position, moves)
    raise AssertionError(f"no win of {rules.id} is known")


@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.parametrize("share", range(SHARES))
def test_no_step_gives_up_a_known_win(share, fuzz_round):
    new_endings = 0
    for rules in list(games_and_options(fuzz_round))[share::SHARES]:
        chooser, line = random.Random(fuzz_round), known_win(rules, fuzz_round)
        winnable = [line[0], *chooser.choices(line, k=4)]
        for position in chooser.choices(line[len(line) // 2 :], k=6):
            ending = reshuffled(rules, position, chooser.getrandbits(32))
            if plain_win(rules, ending) or solve(rules, ending, Budget(nodes=1000), False).moves:
                winnable.append(ending)
                new_endings += ending != position
        for position in winnable:
            assert not steps_that_prove_a_loss(rules, position, 1000), (rules.id, position)
    assert new_endings > 20


def test_an_empty_tableau_is_no_dead_end():
    gold_mine = replace(built_in("gold-mine"), spaces="king", passes=5)
    for rules, position in (parse_position(EMPTY_VEGAS), (gold_mine, referee_for(gold_mine).deal(Deal(18)))):
        assert not steps_that_prove_a_loss(rules, position, 1000)
        assert solve(rules, position, Budget(nodes=1_000_000)).verdict is Verdict.WINNABLE
