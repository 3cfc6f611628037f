"""before_corrections holds a record in format 4, with false losses and with games whose rules have since changed."""

from dataclasses import replace
from datetime import date

import pytest

from core.rules import Catalogue, built_in
from core.solver import Budget, Verdict, solve

RECORD = "before_corrections"


def results(store):
    return {line.game.id: line for line in store.history()}


def test_losses_in_games_like_klondike_are_judged_again(opened):
    games = ("gold-mine-kings", "klondike", "freecell-0")
    assert [results(opened)[game].verdict for game in games] == ["unknown", "unknown", "unwinnable"]
    for deal in opened.unjudged(10):
        opened.record_verdict(deal.id, solve(deal.rules, deal.start, Budget(nodes=1_000_000), False).verdict)
    assert [results(opened)[game].verdict for game in games] == ["winnable", "unwinnable", "unwinnable"]


def test_so_are_those_of_a_saved_game_and_a_review(opened):
    saved = opened.resume(built_in("vegas-1"))
    assert (saved.game.cursor, saved.verdicts) == (1, {})
    reviews = {game: opened.load_review(opened.finished_game(line.id)) for game, line in results(opened).items()}
    assert reviews["gold-mine-kings"].verdicts == reviews["klondike"].verdicts == {}
    assert results(opened)["gold-mine-kings"].mistakes is None
    assert reviews["freecell-0"].verdicts == {0: Verdict.UNWINNABLE}


@pytest.mark.parametrize("game", ["open-will-o-the-wisp", "relaxed-spiderette+suits=2"])
def test_a_result_goes_to_the_game_that_keeps_its_rules(opened, game):
    rules, line = Catalogue().find(game), results(opened)[game]
    assert (line.game.name, line.deal_id.partition("@")[0]) == (rules.name, game)
    assert opened.totals_for(rules).won == 1
    assert opened.finished_game(line.id).is_won


def test_so_do_a_save_and_a_puzzle_that_dealt_onto_an_empty_pile(opened):
    assert opened.resume(built_in("spiderette")) is None
    (puzzle,) = opened.puzzles.due(date(2027, 1, 1))
    for game in (opened.resume(built_in("relaxed-spiderette")).game, puzzle.game):
        assert (game.rules.name, game.cursor, game.position_at(1).tableau[0]) == ("Relaxed Spiderette", 2, ())


def test_rules_that_no_game_keeps_are_shown_apart(opened):
    gordons = results(opened)["gay-gordons"]
    assert (gordons.game.name, opened.finished_game(gordons.id).is_won) == ("Gay Gordons (other rules)", True)
    assert opened.totals_for(built_in("gay-gordons")).played == 0
    (toad,) = (save for save in opened.saved_games() if save.game_id == "american-toad")
    assert toad.name == "American Toad (other rules)"
    assert opened.resume_saved(toad).game.rules == replace(built_in("american-toad"), lift="pile", passes=1)
