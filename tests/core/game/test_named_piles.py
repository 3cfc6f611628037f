"""What the table does for the player in games of named piles: routes, refills and a base that is chosen."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from core.cards import rank_of
from core.dealing import Deal
from core.errors import IllegalMoveError
from core.game import Game, cards_moved, finishing_moves, has_useful_move, score_of
from core.game.auto_play import automatic_moves
from core.game.canonical import canonical_position
from core.game.interaction import interaction_for
from core.rules import DRAW, Area, built_in, parse_move, referee_for, rules_from_dict
from core.rules.model.moves import parse_place
from tests.support.catalogue import EVERYTHING
from tests.support.exhaustive import after_random_play, state_graph
from tests.support.layouts import sketch, written
from tests.support.random_games import random_named_rules
from tests.support.real_cards import dealt_game, following

T1, T2, F1 = map(parse_place, ("t1", "t2", "f1"))
SEEDS = range(40 if EVERYTHING else 12)


def interaction(rules):
    return interaction_for(referee_for(rules))


def named(pile, **fields):
    return rules_from_dict({"stock": "waste", "pile": pile} | fields)


UNBUILT_CHOICE = named({"heaps": {"count": 4, "deal": 3, "build": "none", "spaces": "none"}}, start="choice")


@pytest.mark.parametrize("rules", [built_in("terrace"), built_in("chessboard"), UNBUILT_CHOICE], ids=range(3))
def test_only_a_move_to_a_foundation_chooses_the_base(rules):
    game, hand = Game.dealt(rules, Deal(3)), interaction(rules)
    for place in game.referee.open_places(game.start):
        assert hand.only_target(game.start, place) is None
        with suppress(IllegalMoveError):
            assert not any(game.referee.replay(game.start, hand.play_obvious(game.start, place)).foundations)
    assert automatic_moves(game.referee, game.start) == ()
    assert has_useful_move(game.referee, game.start)
    assert "base" in hand.prompt("Space", "0", game.start)
    game.play(hand.move_sequences(game.start, T2, F1)[0])
    assert game.position.base == rank_of(game.start.tableau[1][-1]) != game.start.base
    assert "base" not in hand.prompt("Space", "0", game.position)


def test_a_double_click_in_the_opening_says_how_to_choose_the_base():
    game = dealt_game("terrace")
    with pytest.raises(IllegalMoveError, match="as the base, move it to a foundation"):
        interaction(game.rules).play_obvious(game.start, T1)
    with pytest.raises(IllegalMoveError, match="one of the dealt cards"):
        interaction(game.rules).play_obvious(game.start, parse_place("r1"))


def test_finishing_waits_for_the_base():
    referee = referee_for(rules_from_dict({"ranks": 2, "start": "choice", "piles": [2] * 4, "build": "none"}))
    position = sketch("2S AS | 2H AH | 2C AC | 2D AD")
    assert finishing_moves(referee, position) == ()
    assert len(finishing_moves(referee, referee.apply(position, parse_move("t1>f")))) == 7


def test_a_click_sends_a_card_home_only_from_a_pile_that_gives_nowhere_else():
    reserves = {"area": "reserve", "deal": 3}
    rules = named({"closed": reserves | {"gives_to": ["foundations"]}, "open": reserves}, piles=[1, 1])
    hand, position = interaction(rules), referee_for(rules).deal(Deal(1))
    assert [hand.only_target(position, place) for place in position.places(Area.RESERVE)] == [parse_place("f"), None]


@pytest.mark.parametrize(("game", "is_one_click"), [("freecell", False), ("terrace", False), ("osmosis", True)])
def test_the_prompt_offers_one_click_only_where_every_card_goes_straight_home(game, is_one_click):
    position = after_random_play(built_in(game), 1, 1)
    assert ("to send it home" in interaction(built_in(game)).prompt("Space", "0", position)) is is_one_click


@pytest.mark.parametrize(
    ("side", "longest"),
    [
        ({"area": "cell"}, 3),
        ({"area": "cell", "takes_from": ["waste"]}, 1),
        ({"area": "cell", "gives_to": ["foundations"]}, 1),
        ({"area": "cell", "refill": ["stock"]}, 1),
        # A space of another set holds one card of the run, but may not hold two.
        ({"build": "up suit"}, 3),
        ({"spaces": "king"}, 1),
    ],
    ids=str,
)
def test_a_run_is_carried_only_by_places_that_take_its_cards_and_give_them_back(side, longest):
    rules = named({"columns": {"count": 2, "deal": 1}, "side": {"count": 2, "deal": 0} | side}, lift="one")
    position = sketch("9S 8H 7S 6H |", cells="|") if "area" in side else sketch("9S 8H 7S 6H |||")
    assert max(map(cards_moved, interaction(rules).move_sequences(position, T1, T2))) == longest


def test_a_whole_pile_is_seen_as_a_run_though_it_is_refilled():
    rules = named({"columns": {"count": 2, "deal": 1, "refill": ["stock"]}}, lift="one", cells=1)
    hand, position = interaction(rules), sketch("8H 7S | 9S", cells="", stock="KD")
    assert hand.sources_and_target(position, hand.move_sequences(position, T1, T2)[0]) == ({T1: 2}, T2)


def test_a_full_cell_stands_for_a_free_one_that_takes_the_card():
    cells = {"area": "cell", "count": 2, "deal": 0}
    rules = named({"spare": cells | {"takes_from": ["waste"]}, "free": cells}, piles=[1])
    assert written(*interaction(rules).move_sequences(sketch("9S", cells="|| 5C |"), T1, parse_place("c3"))) == "t1>c4"


def test_piles_are_interchangeable_only_within_a_set():
    piles = {"count": 2, "deal": 1}
    rules = named({"left": piles, "right": piles | {"build": "up suit"}})
    keys = [canonical_position(rules, sketch(text)) for text in ("9S || 5H |", "| 9S || 5H", "5H || 9S |")]
    assert keys[0] == keys[1] != keys[2]


def test_a_move_between_foundations_scores_nothing():
    rules = replace(built_in("windmill"), scoring="standard")
    game = Game(rules, sketch("QH" + "|" * 7, "AC 2C 3C 4C 5C 6C 7C 8C 9C 10C JC | KS |||"))
    game.play([parse_move("t1>f2")])
    game.play(interaction(rules).play_obvious(game.position, parse_place("f2")))
    assert (written(game.turns[1].moves), score_of(game)) == ("f2>f1", 10)


def test_the_cards_of_terraces_first_refill_are_asked_for_as_they_are_turned():
    game = following(dealt_game("terrace"))
    assert not game.is_asking and not game.shown.waste
    game.play([parse_move("t2>f")], auto_play=True)
    assert written(question.place for question in game.questions) == "t2 t5 t6 t7 t8 t9 w"


@pytest.mark.parametrize("seed", SEEDS)
def test_gestures_reach_each_legal_move_and_no_other_in_random_games(seed):
    rules = random_named_rules(seed)
    referee, hand = referee_for(rules), interaction(rules)
    for turns in (0, 12):
        position = after_random_play(rules, seed, turns)
        for move in set(referee.legal_moves(position)) - {DRAW}:
            found = [
                referee.replay(position, moves) for moves in hand.move_sequences(position, move.source, move.target)
            ]
            assert canonical_position(rules, referee.apply(position, move)) in [
                canonical_position(rules, after) for after in found
            ]
        for place in referee.open_places(position):
            moves = ()
            with suppress(IllegalMoveError):
                moves = hand.play_obvious(position, place)
            after = referee.replay(position, moves)
            assert referee.piles.awaits_base(after) == referee.piles.awaits_base(position)


def test_keys_dead_ends_and_auto_play_agree_with_exhaustive_search_in_random_games():
    searched = 0
    for seed in SEEDS:
        rules = random_named_rules(seed, 3)
        referee, verdicts = referee_for(rules), {}
        graph = state_graph(rules, after_random_play(rules, seed, 6), 200) or {}
        for position, is_winnable in graph.items():
            assert verdicts.setdefault(canonical_position(rules, position), is_winnable) == is_winnable, seed
        for position in random.Random(seed).sample(list(graph), min(len(graph), 10)):
            assert has_useful_move(referee, position) or referee.is_won(position) or not graph[position], seed
            assert graph[referee.replay(position, automatic_moves(referee, position))] == graph[position], seed
        searched += bool(graph)
    assert searched > len(SEEDS) / 4
