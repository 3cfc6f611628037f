import random
from dataclasses import replace

import pytest

from core.dealing import Deal
from core.game import Game, finishing_moves
from core.game.auto_play import automatic_moves
from core.rules import DRAW, Rules, built_in, parse_move, referee_for
from tests.support.building_rules import random_rules, shrunk
from tests.support.catalogue import EVERYTHING
from tests.support.exhaustive import can_be_won
from tests.support.layouts import sketch, written

KLONDIKE = built_in("klondike")
IN_SUIT = {"ranks": 4, "build": "suit", "lift": "run"}

# In each, the card can go home and is the next of its suit, yet sending it there loses.
TRAPS = {
    "drawing three": (
        Rules(**IN_SUIT, piles=(2, 3), stock="waste", draw=3, passes="unlimited"),
        sketch("4C 2C | 4S AC 4H", "AS | AD ||", waste="2S", stock="3S 3H 2H 2D AH 3D 4D 3C"),
        "w>f",
    ),
    "a space stops the deal": (
        Rules(**IN_SUIT, piles=(5, 2), stock="across", deal_to_spaces=False, spaces="king"),
        sketch("2D | 4D 3D", "AH 2H 3H 4H | AC 2C 3C | AS 2S | AD", stock="4S 3S 4C"),
        "t1>f",
    ),
    "it carries a dealt card": (
        Rules(**IN_SUIT | {"lift": "any"}, piles=(5, 5), stock="across"),
        sketch("2D 4D AC | 4C 3H 3C 2H AH 4H 4S 3S 2C 2S", "AS |||", stock="3D AD"),
        "t1>f",
    ),
    "the refill gets buried": (
        Rules(**IN_SUIT, piles=(5, 1, 2), stock="across", refill="reserve", reserves=(4,)),
        sketch("2S 3S 2D 3D 4S | AS | AD 4D", reserves="4C AH 3C 2H", stock="3H 4H AC 2C"),
        "t2>f",
    ),
    "the wrong card refills": (
        Rules(**IN_SUIT | {"lift": "one"}, piles=(3, 1, 5), stock="waste", refill="waste"),
        sketch("2H 3H 4D | AC | 3D AD 2C 2S 3C", stock="3S 4H AH AS 2D 4C 4S"),
        "t2>f",
    ),
    "a run builds up on it": (
        Rules(**IN_SUIT, piles=(5, 6, 5), direction="up-or-down", spaces="none"),
        sketch("2S 3C AD | 4H 4C 4D 3H 2C 2D 3D | AH 4S AS 3S 2H", "AC |||"),
        "t1>f",
    ),
    "its double must go first": (
        Rules(ranks=3, decks=2, build="suit", piles=(4, 11, 3, 3, 2, 1), spaces="none"),
        sketch("AS AC 3D | 3C AS 2C 2S 2H 3S 2H 2D 2S AH 3D | AC 3C | 2C AH 3S | 3H 3H |", "AD 2D | AD ||||||"),
        "t1>f",
    ),
    "a lower card carries others": (
        Rules(ranks=6, lift="any", piles=(7, 3, 6, 3, 2, 3), spaces="none"),
        sketch("6C 5D 4D |||| 6H 5C 2H 3H | 6D 4S 5H 4C 6S 4H 3S 5S", "AS 2S | AD 2D 3D | AH | AC 2C 3C"),
        "t1>f",
    ),
}


@pytest.mark.parametrize(("rules", "position", "move"), TRAPS.values(), ids=TRAPS)
def test_a_card_that_is_needed_stays(rules, position, move):
    referee = referee_for(rules)
    assert can_be_won(rules, referee.apply(position, parse_move(move))) is False
    assert can_be_won(rules, referee.replay(position, automatic_moves(referee, position))) is True


def test_auto_play_never_loses_a_win():
    wins_kept = 0
    for seed in range(120 if EVERYTHING else 36):
        rules = random_rules(seed, 4 + seed % 2, suits_leave=False)
        referee, chooser = referee_for(rules), random.Random(seed)
        position = referee.deal(Deal(seed))
        for _ in range(12):
            if automatic := automatic_moves(referee, position):
                before, position = position, referee.replay(position, automatic)
                kept = can_be_won(rules, position, 150)
                if not kept:
                    assert kept is None or not can_be_won(rules, before, 600), (seed, before)
                    break
                wins_kept += 1
            if legal := referee.legal_moves(position):
                position = referee.apply(position, chooser.choice(legal))
    assert wins_kept > (100 if EVERYTHING else 20)


@pytest.mark.parametrize(
    ("game", "home", "goes"),
    [
        ("klondike", "AH 2H 3H | AS 2S | AC 2C | AD", True),
        ("klondike", "AH 2H 3H | AS 2S | AC 2C |", False),
        ("klondike", "AH 2H 3H | AS 2S 3S | AC | AD 2D", False),
        ("klondike", "AH 2H 3H | AS 2S 3S | AC 2C 3C |", False),
        ("freecell", "AH 2H 3H | AS 2S 3S | AC 2C 3C |", True),
        ("bakers-game", "AH 2H 3H |||", True),
        ("beleaguered-castle", "AH 2H 3H | AS 2S | AC 2C | AD 2D", True),
        ("beleaguered-castle", "AH 2H 3H | AS 2S | AC 2C | AD", False),
    ],
)
def test_when_the_four_of_hearts_is_safe(game, home, goes):
    assert bool(automatic_moves(referee_for(built_in(game)), sketch("KS 4H", home))) is goes


def test_automatic_moves_belong_to_the_turn_that_freed_them():
    game = Game(KLONDIKE, sketch("(2S) (AS) 7H | 8C"))
    assert written(game.play([parse_move("t1>t2")], auto_play=True).moves) == "t1>t2 t1>f t1>f"
    assert (game.cursor, game.move_count, game.position.tableau[0]) == (1, 3, ())
    assert written(game.turns[0].gesture) == "t1>t2"
    game.undo()
    assert game.position == game.start
    assert written(game.play([parse_move("t1>t2")]).moves) == "t1>t2"


def test_a_card_taken_back_is_left_alone_until_that_is_undone():
    game = Game(KLONDIKE, sketch("3H", "AS 2S | AH | AD |", stock="9C 9D 9H 8C"))
    game.play([parse_move("f1>t1")], auto_play=True)
    game.play([DRAW], auto_play=True)
    assert len(game.position.tableau[0]) == 2
    other = Game(KLONDIKE, game.position)
    assert written(other.play([DRAW], auto_play=True).moves) == "draw t1>f"


@pytest.mark.parametrize("name", ["bozo", "one-handed"])
def test_automatic_discards_reach_the_same_end_as_the_player(name):
    by_hand, automatic = (Game.dealt(built_in(name), Deal(7)) for _ in range(2))
    while legal := by_hand.referee.legal_moves(by_hand.position):
        by_hand.play(legal, auto_play=True)
    while automatic.position.stock:
        automatic.play([DRAW], auto_discard=True)
    assert automatic.position == by_hand.position
    assert by_hand.cursor == by_hand.move_count > automatic.cursor


TINY_KLONDIKE = shrunk("klondike-1", 2, piles=(1, 2))
TINY_SPIDER = shrunk("simple-simon", 3, piles=(4, 4, 4))


@pytest.mark.parametrize(
    ("rules", "position", "plain"),
    [
        (TINY_KLONDIKE, sketch("2S AH | 2H AS", stock="2C AC 2D AD"), True),
        (TINY_KLONDIKE, sketch("(2S) AH | 2H AS", stock="2C AC 2D AD"), False),
        (replace(TINY_KLONDIKE, passes=2), sketch("2S AH | 2H AS", stock="2C AC 2D AD"), False),
        (TINY_KLONDIKE, sketch("AS 2S | 2H AH", stock="2C AC 2D AD"), False),
        (TINY_SPIDER, sketch("3S 2H AH | 3H | 2S AS", "AC 2C 3C | AD 2D 3D ||"), True),
        (built_in("simple-pairs"), sketch("2S | 5H | 2C | 5D |||||", home=None), True),
        (built_in("golf"), sketch("5C 4C 3C | AH", "2S"), False),
    ],
)
def test_finishing_needs_a_plain_win(rules, position, plain):
    referee = referee_for(rules)
    assert referee.is_won(referee.replay(position, moves := finishing_moves(referee, position))) is plain
    assert bool(moves) is plain
