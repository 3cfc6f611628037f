"""What the solver promises, on real deals."""

import subprocess
import sys
from dataclasses import replace
from statistics import median

import pytest

from core.dealing import Deal
from core.dealing.deal import MICROSOFT
from core.rules import DRAW, Catalogue, built_in, referee_for
from core.solver import COMPILED, Budget, Shortcut, Verdict, solve
from core.solver.solver import Solver, first_descent, rated_moves
from tests.support.catalogue import EVERYTHING
from tests.support.exhaustive import can_be_won

needs_speed = pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
FREECELL = built_in("freecell")
IMPOSSIBLE = referee_for(FREECELL).deal(Deal(11982, MICROSOFT))


def dealt(game, number):
    rules = built_in(game)
    return rules, referee_for(rules).deal(Deal(number))


@needs_speed
def test_microsofts_impossible_deal_is_proved_so():
    result = solve(FREECELL, IMPOSSIBLE, Budget())
    assert (result.verdict, result.moves) == (Verdict.UNWINNABLE, ())
    assert min(result.effort) > 0


def test_simple_simon_is_harder_than_the_game_that_its_published_rate_fits():
    rules, position = dealt("simple-simon", 280)
    assert can_be_won(rules, position) is False
    assert solve(rules, position, Budget()).verdict is Verdict.UNWINNABLE
    assert solve(replace(rules, suits_leave=False), position, Budget(nodes=100_000)).verdict is Verdict.WINNABLE


@needs_speed
@pytest.mark.parametrize("change", [{"lift": "run"}, {"cells": 1}])
def test_easier_spiders_of_a_players_own_are_won(change):
    rules = replace(built_in("simple-simon"), **change)
    verdicts = [solve(rules, referee_for(rules).deal(Deal(n)), Budget(nodes=300_000), False).verdict for n in range(6)]
    assert verdicts.count(Verdict.WINNABLE) >= 4


def test_a_spent_budget_is_no_loss():
    assert solve(FREECELL, IMPOSSIBLE, Budget(nodes=5000)).verdict is Verdict.UNKNOWN
    assert solve(FREECELL, IMPOSSIBLE, Budget(seconds=0)).verdict is Verdict.UNKNOWN


@needs_speed
def test_a_full_table_is_no_loss():
    solver = Solver(FREECELL, IMPOSSIBLE, memory_mb=1, shortcuts=Shortcut(0))
    assert solver.run()
    assert solver.result().verdict is Verdict.UNKNOWN


def test_a_line_that_does_not_replay_is_no_win(monkeypatch):
    rules, position = dealt("freecell", 1)
    line = solve(rules, position, Budget()).moves
    for spoiled in (line[:-1], (DRAW, *line)):
        monkeypatch.setattr("core.solver.solver.short_line", lambda *_, moves=spoiled: list(moves))
        assert solve(rules, position, Budget()).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize("game", ["klondike", "freecell-2", "canfield", "yukon", "spider-2", "pyramid", "black-hole"])
def test_slicing_a_search_does_not_change_its_course(game):
    decided = 0
    for number in range(1, 7 if EVERYTHING else 3):
        rules, position = dealt(game, number)
        whole = solve(rules, position, Budget(nodes=20_000))
        if whole.verdict is not Verdict.UNKNOWN:
            sliced = Solver(rules, position)
            while not sliced.run(nodes=37):
                pass
            result = sliced.result()
            assert (result.verdict, result.moves, result.effort) == (whole.verdict, whole.moves, whole.effort)
            decided += 1
    assert decided


@needs_speed
@pytest.mark.parametrize(("game", "most"), [("klondike", 160), ("klondike-1", 160), ("freecell", 120)])
def test_lines_are_short_and_never_come_back_to_a_position(game, most):
    lengths = []
    for number in range(1, 22 if EVERYTHING else 8):
        rules, position = dealt(game, number)
        if moves := solve(rules, position, Budget(nodes=200_000)).moves:
            seen = [position]
            for move in moves:
                seen.append(referee_for(rules).apply(seen[-1], move))
            assert len(set(seen)) == len(seen)
            lengths.append(len(moves))
    assert median(lengths) <= most


def test_guesses_are_legal_in_every_game():
    for rules in Catalogue().games():
        referee = referee_for(rules)
        position = referee.deal(Deal(3))
        lines = rated_moves(rules, position)
        assert bool(lines) == bool(first_descent(rules, position)), rules.id
        for line in filter(None, lines):
            # Redealing the piles of Cruel as they were dealt is legal, and changes nothing.
            assert referee.replay(position, line) != position or (referee.piles.redeal and len(line) == 1), rules.id


def test_verdicts_can_be_imported_without_the_search_spaces():
    script = "import sys, core.solver, core.store; sys.exit('core.solver.spaces' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@needs_speed
@pytest.mark.parametrize("limit", [0.05, 0.15, 0.3])
def test_a_time_limit_is_passed_by_at_most_one_short_slice(limit, monkeypatch):
    solver = Solver(FREECELL, IMPOSSIBLE)
    # A clock on which each node takes a microsecond.
    monkeypatch.setattr("core.solver.solver.perf_counter", lambda: solver.effort.nodes / 10**6)
    assert not solver.run(limit)
    assert limit <= solver.effort.nodes / 10**6 < limit + 0.02
