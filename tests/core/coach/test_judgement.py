"""Grades, accuracy, and the words for what a mistake does."""

import random
import re

import pytest

from core.cards import parse_card
from core.coach.fair import advise, finish
from core.coach.fair.chances import chance_of_winning, play_outs
from core.coach.reasons.mistakes import faults_in_words, faults_of, kinds_in
from core.coach.review.grading import PastViews, grade_whole_game
from core.coach.review.judgement import judge
from core.coach.scorecard import Grade, Judgement, MistakeKind, accuracy_of
from core.dealing import Deal
from core.game import Game
from core.notation import parse_moves
from core.rules import DRAW, observe, sample
from core.solver import Budget
from tests.benchmarks.grading import casual_play, coached_play, random_play
from tests.support.catalogue import representative_games
from tests.support.claims import CARD, checked_fault
from tests.support.coaching import dealt
from tests.support.table import staged


def played(name, deal, moves):
    game = dealt(name, deal)
    for move in parse_moves(moves):
        game.play([move])
    return game


def graded(game, cursor):
    return finish(judge(game.rules, PastViews(game).turn(cursor)))


def test_filling_the_cells_is_a_mistake_though_the_game_can_still_be_won():
    game = played("freecell", "ms:1", "t4>c1 t4>c2 t5>c3")
    assert (graded(game, 2).grade, graded(game, 2).kind) == (Grade.MISTAKE, MistakeKind.WASTED_ROOM)


@pytest.mark.slow
def test_drawing_past_plays_in_forty_thieves_makes_mistakes_and_lowers_the_chance():
    results = grade_whole_game(played("forty-thieves", 4, "draw " * 7))
    assert results.kinds().count(MistakeKind.DREW_PAST) >= 2 and results.accuracy() < 50
    assert results.chances[6] < results.chances[0]


def test_a_grade_and_a_chance_do_not_depend_on_unseen_cards():
    game, findings = played("golf", 2, "draw"), set()
    for seed in range(3):
        play_outs.cache_clear()
        alike = Game(game.rules, sample(PastViews(game).at(0), seed))
        chance = finish(chance_of_winning(game.rules, observe(alike)))
        alike.play([DRAW])
        findings.add((graded(alike, 0), chance))
    assert len(findings) == 1


def test_a_card_that_is_taken_back_for_nothing_is_a_mistake():
    game = played("klondike", 3, "")
    while not (backs := [move for move in game.referee.legal_moves(game.position) if str(move).startswith("f")]):
        game.play(finish(advise(game.rules, observe(game), Budget(nodes=300))).moves[:1])
    game.play(backs[:1])
    game.play([DRAW])
    assert graded(game, game.cursor - 2).kind is MistakeKind.TAKEN_BACK


def test_idle_turns_do_not_pad_the_accuracy_and_one_blunder_does_not_sink_it():
    slip, good, idle = Judgement(Grade.MISTAKE, 0.1), Judgement(Grade.BEST), Judgement(Grade.BEST, is_idle=True)
    assert accuracy_of([slip, good]) == accuracy_of([slip, good, *[idle] * 9, Judgement()]) == 36.8
    assert accuracy_of([Judgement(Grade.MISTAKE, 1), *[good] * 49]) == 85.2
    assert (accuracy_of([good]), accuracy_of([Judgement()])) == (100, None)


@pytest.mark.slow
def test_random_play_the_casual_player_and_the_coach_come_out_in_that_order():
    totals = []
    for play in (random_play, casual_play, coached_play):
        games = [dealt("golf", number) for number in range(1, 5)]
        reviews = [play(game) or grade_whole_game(game) for game in games]
        totals.append((sum(one.accuracy() for one in reviews) / 4, sum(len(one.mistakes) for one in reviews) / 4))
    (worst, many), (middling, _), (best, few) = totals
    assert worst < middling < best and worst < best - 20 and many >= 2 and few < 0.5


@pytest.mark.parametrize(
    ("game", "move", "better", "kind", "words"),
    [
        (staged("freecell", "AC 6S", "5D", "9H 4S", *["KS"] * 5), "t2>t1", "t3>t2", "BURIED", "buries the AC"),
        (
            staged("freecell", "AC 6S", "7D", *["KS"] * 6, cells=["QS", "QH", "QD"]),
            "t2>c4",
            "t1>t2 t1>f",
            "WASTED_ROOM",
            "uses your last cell",
        ),
        (
            staged("klondike", "3S", "9S|2D", foundations=["AS 2S"]),
            "t1>f",
            "t2>t1",
            "HOME_TOO_SOON",
            "sends home the 3S, which the 2D needs",
        ),
        (
            staged("klondike", "6S", "9S|5D", waste="5H"),
            "w>t1",
            "t2>t1",
            "BLOCKED",
            "covers the 6S, which the 5D needs",
        ),
        (
            staged("forty-thieves", "6S", "KD AC", waste="5S", stock="9D"),
            "draw",
            "t2>f w>t1 draw",
            "DREW_PAST",
            "draws past the 5S, which could go on the 6S",
        ),
        (
            staged("spider-2", "9S 6S", "9S 6H", "KS 5S"),
            "t3>t2",
            "t3>t1",
            "OUT_OF_SUIT",
            "goes out of suit, when it could join the 6S",
        ),
        (
            staged("klondike", "6S", "9S|5D", "KH 8C", "9H"),
            "t3>t4",
            "t2>t1",
            "MISSED_TURNING",
            "leaves a card unturned in pile 2",
        ),
    ],
)
def test_a_mistake_has_the_kind_and_the_words_that_a_player_would_give_it(game, move, better, kind, words):
    faults = faults_of(game.referee, observe(game).position, tuple(parse_moves(move)), tuple(parse_moves(better)))
    assert (faults[0].kind, faults_in_words(faults)) == (MistakeKind[kind], words)


def test_faults_are_true_and_name_no_unseen_card():
    claims, dice = set(), random.Random(1)
    for rules in (rules for rules in representative_games() if rules.has_choices):
        game = Game.dealt(rules, Deal(1))
        for _ in range(6):
            view = observe(game)
            if not (line := finish(advise(rules, view, Budget(nodes=300))).moves):
                break
            if others := [move for move in game.referee.legal_moves(game.position) if move != line[0]]:
                move = dice.choice(others)
                for fault in faults_of(game.referee, view.position, (move,), line):
                    claims.add(checked_fault(fault.words, game.referee, game.position, move, line))
                    assert set(map(parse_card, re.findall(CARD, fault.words))) <= set(view.position.cards())
                    assert fault.kind in (*kinds_in(game.referee.piles), MistakeKind.OTHER), (rules.id, fault)
            game.play(line[:8])
            if game.is_won:
                break
    assert len(claims) > 15
