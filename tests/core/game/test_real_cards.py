import json
import os
import pickle
import random

import pytest

from core.cards import format_card, parse_card, parse_cards
from core.coach.records import HelpKind
from core.dealing import Deal
from core.errors import IllegalMoveError
from core.game import Game
from core.game.real_cards import RealGame, game_from_view
from core.notation import format_position, parse_moves
from core.rules import DRAW, UNSEEN, Catalogue, built_in, observe, piles_of, rules_to_dict
from core.rules.play.blanks import blank_deal, cards_in_order
from core.solver import Verdict
from core.store import codec
from core.store.store import Store
from tests.support.catalogue import EVERYTHING
from tests.support.random_games import random_named_rules
from tests.support.real_cards import dealt_game, following, read_out
from tests.support.typing_up import read_position

ROUNDS = int(os.environ.get("BOZO_FUZZ_ROUNDS", "1"))
SOME_GAMES = "klondike canfield spider-2 tripeaks golf pyramid bozo clock freecell elevens fortunes-favor".split()  # noqa: SIM905
SOME_GAMES += ["terrace", "windmill", "royal-cotillion", "chessboard"]
KLONDIKE = """game: klondike
tableau: 5H
tableau: ?? 4S
tableau: ??x2 KD
tableau: ??x3 AC
tableau: ??x4 9D
tableau: ??x5 9H
tableau: ??x6 JS
stock: ??x24
"""


def typed(text):
    rules, named, _ = read_position(text)
    return game_from_view(rules, named)


def name(game, cards, auto=False):
    for card in parse_cards(cards):
        game.name(card)
        game.play_on(auto, auto)


def reloaded(game):
    start = codec.encode_start(game.rules, game.known_start(), game.typed_start)
    turns = "".join(codec.encode_turn(turn.moves) for turn in game.turns)
    return codec.decode_game(json.dumps(rules_to_dict(game.rules)), None, start, turns, game.cursor)


def state(game):
    return game.shown, game.questions, game.unnamed, game.cursor, game.start, game.turns


def can_be_dealt_blank(rules):
    deal = piles_of(rules).deal
    return not (deal.plays_home or deal.unused or rules.family == "gaps")


FOLLOWED = [
    *(map(built_in, SOME_GAMES) if ROUNDS == 1 else Catalogue().games()),
    *map(random_named_rules, (1, 25, 45)),
]


@pytest.mark.parametrize("rules", list(filter(can_be_dealt_blank, FOLLOWED)), ids=lambda rules: rules.id)
def test_it_keeps_in_step_with_the_real_table_and_knows_only_what_was_seen(rules):
    for number in range(1, ROUNDS + 1):
        truth, dice = Game.dealt(rules, Deal(number)), random.Random(number)
        game = following(truth)
        for turn in range(20 * ROUNDS if EVERYTHING or ROUNDS > 1 else 10):
            moves = truth.referee.legal_moves(truth.position)
            if not moves:
                break
            move = dice.choice(moves)
            truth.play([move], True, True)
            game.play([move], True, True)
            if turn % 7 == 0:
                assert state(reloaded(game)) == state(game)
            read_out(game, truth, auto=True)
            assert game.turns[-1].moves == truth.turns[-1].moves
            pairs = zip(cards_in_order(game.shown), cards_in_order(truth.position), strict=True)
            assert all(shown in (card, UNSEEN) for shown, card in pairs)
            if game.has_blanks:
                assert observe(game) == observe(truth)
                assert game.has_useful_move() or not truth.has_useful_move()
            else:
                assert game.position == truth.position
        assert state(reloaded(game)) == state(pickle.loads(pickle.dumps(game))) == state(game)


def test_a_draw_of_three_is_asked_in_the_order_of_the_fan():
    game = typed(KLONDIKE)
    game.play([DRAW, DRAW])
    assert [(str(question.place), question.depth) for question in game.questions] == [("w", 3), ("w", 2), ("w", 1)]
    assert game.move_count == 1
    with pytest.raises(IllegalMoveError, match="named first"):
        game.play([DRAW])
    with pytest.raises(IllegalMoveError, match="5H is already"):
        name(game, "5H")
    name(game, "2C 3C")
    assert game.take_back_name()
    name(game, "4C 6C")
    assert game.position.waste == parse_cards("2C 4C 6C")


def test_undo_forgets_a_name_redo_keeps_it_and_playing_again_asks():
    game, move = typed(KLONDIKE), parse_moves("t2>t1")
    game.play(move)
    name(game, "QH")
    game.undo()
    assert parse_card("QH") in game.unnamed
    assert parse_card("QH") in observe(game).unseen
    game.play(move)
    assert (game.is_asking, game.last_answer) == (True, parse_card("QH"))
    game.cancel()
    assert game.redo()
    assert game.shown.tableau[1] == parse_cards("QH")
    game.undo()
    game.play(move)
    name(game, "QD")
    assert game.position.tableau[1] == parse_cards("QD")


def test_an_earlier_answer_is_offered_only_while_it_is_possible():
    game = typed(KLONDIKE)
    game.play([DRAW])
    assert game.last_answer is None
    name(game, "2C 3C 4C")
    game = reloaded(game)
    game.undo()
    game.play([DRAW])
    name(game, "3C")
    assert game.last_answer is None
    name(game, "2C")
    assert game.last_answer == parse_card("4C")


def test_auto_play_waits_for_each_name_and_one_cancel_takes_it_all_back():
    game = typed(KLONDIKE)
    before = state(game)
    game.play(parse_moves("t4>f"), auto_play=True)
    # The stand-ins are sorted, and the first is an ace.
    assert game.move_count == 1
    name(game, "AD", auto=True)
    assert (game.move_count, game.is_asking, game.sent_home_this_turn) == (2, True, parse_cards("AD"))
    assert game.take_back_name()
    assert game.move_count == 1
    game.cancel()
    assert state(game) == before


def test_a_suit_leaves_only_once_its_ace_is_named():
    run = " ".join(map(format_card, range(12, 0, -1)))
    others = "".join(f"tableau: ??x4 {rank}H\n" for rank in range(2, 10))
    game = typed(f"game: spider-2\ntableau: ?? {run}\n{others}tableau: KH\nstock: ??x50")
    game.play([DRAW])
    assert (len(game.questions), any(game.shown.foundations)) == (10, False)
    name(game, "AS")
    assert any(game.shown.foundations)
    assert [question.place.slot for question in game.questions] == [*range(1, 10), 0]


def test_the_last_possible_card_is_not_asked_and_the_stock_is_no_dead_end():
    piles = "tableau: 9S\n" + "tableau: -\n" * 6
    played = " ".join(card for card in map(format_card, range(52)) if card not in ("9S", "5C", "8D", "2H"))
    game = typed(f"game: golf\nfoundation: {played} 5C\n{piles}stock: ?? ??")
    game.play([DRAW])
    name(game, "2H")
    assert not game.has_blanks
    game.play([DRAW])
    assert (game.is_asking, game.position.foundations[0][-1]) == (False, parse_card("8D"))
    assert type(game.unplayed_copy()) is not RealGame


def test_a_stock_of_stand_ins_never_makes_the_rest_plain():
    homes = "".join(f"foundation: ??x10 J{suit}\n" for suit in "SHCD")
    game = typed(f"game: klondike-1\n{homes}tableau: KS QH\ntableau: KH QS\n" + "tableau: -\n" * 5 + "stock: ??x4")
    assert game.finishing_moves() == ()
    assert game.has_useful_move()


def test_a_forgotten_waste_card_is_asked_for_only_at_the_top():
    game = typed(KLONDIKE.replace("stock: ??x24", "waste: ?? ?? 8S\nstock: 2H ??x20"))
    assert not game.is_asking
    assert observe(game).position.waste[:2] == (UNSEEN, UNSEEN)
    assert observe(game).position.stock[0] == parse_card("2H")
    game.play(parse_moves("w>t5"))
    assert [question.depth for question in game.questions] == [1]


def test_the_store_resumes_a_question_and_keeps_the_blanks_of_a_finished_game():
    truth = dealt_game("clock")
    with Store() as store:
        game = RealGame(truth.rules, blank_deal(truth.rules))
        attempt = store.start(game)
        game.play([DRAW])
        attempt.save()
    with Store() as store:
        attempt = store.resume()
        game = attempt.game
        assert game.is_asking
        while not attempt.is_over:
            if not game.is_asking:
                game.play([DRAW])
            attempt.save()
            read_out(game, truth)
            attempt.save()
        assert (attempt.practice, HelpKind.UNDO in attempt.marks) == ("typed-in position", False)
        finished = store.finished_game(store.history()[0].id)
        assert state(finished) == state(game)
        assert format_position(game.rules, finished.known_start()).count("??") == len(game.unnamed) > 1


def test_cards_that_are_named_before_the_first_move_are_not_lost_to_another_deal():
    truth = dealt_game("pyramid")
    with Store() as store:
        store.start(game := following(truth))
        assert len(store.saved_games()) == 1
    with Store() as store:
        store.start(truth)
    with Store() as store:
        assert state(store.resume().game) == state(game)


def test_a_deal_with_blanks_gets_no_verdict():
    with Store() as store:
        game = typed(KLONDIKE)
        attempt = store.start(game)
        game.play(parse_moves("t2>t1"))
        name(game, "QH")
        attempt.keep_verdict(0, Verdict.WINNABLE)
        attempt.abandon()
        assert store.history()[0].verdict is Verdict.UNKNOWN
        assert store.unjudged() == []


def test_canfield_takes_its_base_from_the_card_that_is_named():
    truth = dealt_game("canfield", 5)
    assert following(truth).position.base == truth.start.base != 1
