"""Rules files that name their sets of piles: what they mean, what is refused, and the four games written that way."""

import json
import re
import tomllib

import pytest

from core.cards import format_cards, parse_card
from core.dealing import Deal
from core.errors import PositionError, RulesError
from core.rules import (
    DRAW,
    Catalogue,
    built_in,
    check_position,
    describe_rules,
    parse_move,
    piles_of,
    referee_for,
    rules_from_dict,
    rules_to_dict,
)
from core.rules.spec.files import derive
from tests.support.exhaustive import after_random_play
from tests.support.random_games import random_named_rules

COLUMNS = 'stock = "waste"\n[pile.columns]\ncount = 4\ndeal = 2\n'


def game(text, parent=None):
    return derive(tomllib.loads(text), parent and built_in(parent))


def cards(text):
    return tuple(map(parse_card, text.split()))


def table(rules, **piles):
    """A deal with some of its areas replaced. The piles of an area are separated by commas, and may be left out."""
    position = referee_for(rules).deal(Deal(1))
    for name, text in piles.items():
        if name in ("stock", "waste"):
            position = position._replace(**{name: cards(text)})
        else:
            given = tuple(map(cards, text.split(",")))
            position = position._replace(**{name: given + ((),) * (len(getattr(position, name)) - len(given))})
    return position


def refusal(rules, position, move):
    return referee_for(rules).refusal(position, parse_move(move))


def after(rules, position, moves):
    return referee_for(rules).replay(position, map(parse_move, moves.split()))


def test_terrace_opens_with_the_choice_of_base_and_then_finishes_the_deal():
    rules = built_in("terrace")
    start = table(rules, tableau="5H, KS, 2C, 9D", stock="AS 3S 4S 6S 7S 8S 9S 10S", reserves="5C")
    assert [str(move) for move in referee_for(rules).legal_moves(start)] == ["t1>f", "t2>f", "t3>f", "t4>f"]
    assert "choose the base" in refusal(rules, start, "draw")
    position = after(rules, start, "t1>f")
    assert position.base == 5
    assert " ".join(map(format_cards, position.tableau)) == "AS KS 2C 9D 3S 4S 6S 7S 8S"
    assert (position.waste, position.stock) == (cards("9S"), cards("10S"))
    assert refusal(rules, position, "r1>f") is None
    assert "does not go home yet" in refusal(rules, position, "t3>f")


def test_terrace_builds_round_the_corner_and_keeps_its_reserve_off_the_columns():
    rules = built_in("terrace")
    position = table(rules, tableau="AS, KH, 5S, 4H, 8C", foundations="5H", reserves="7D", stock="", waste="")
    position = position._replace(base=5)
    assert [refusal(rules, position, move) for move in ("t2>t1", "t4>t3", "t5>t6")] == [None] * 3
    assert refusal(rules, position, "r1>t5") == "a card from the terrace plays only to a foundation"
    assert refusal(rules, position, "r1>t6") == "a card from the terrace plays only to a foundation"


def test_chessboard_may_build_before_its_base_is_chosen():
    rules = built_in("chessboard")
    position = after(rules, table(rules, tableau="9C AS, KS, 9H, 10H, 8D"), "t2>t1 t3>f t4>f")
    assert (position.base, position.foundations[0]) == (9, cards("9H 10H"))
    assert refusal(rules, position, "t5>f") is not None


def test_a_position_has_no_base_until_one_is_chosen():
    rules = built_in("chessboard")
    with pytest.raises(PositionError, match="no base until"):
        check_position(rules, referee_for(rules).deal(Deal(1))._replace(base=7))


def test_a_corner_of_the_windmill_gives_only_to_its_centre():
    rules = built_in("windmill")
    foundations = "AC 2C 3C 4C 5C 6C 7C 8C 9C 10C JC, KH QS, KD"
    position = table(rules, foundations=foundations)
    assert after(rules, position, "f2>f").foundations[0][-1] == parse_card("QS")
    assert refusal(rules, position, "f2>f3") == "a card from the corners does not go there"
    assert refusal(rules, position, "f1>f2") == "cards do not come back from that foundation in this game"


def test_a_sail_is_refilled_from_the_waste_and_the_waste_from_the_stock():
    rules = built_in("windmill")
    position = after(rules, table(rules, tableau="2H" + ", 9S" * 7, waste="7D", stock="8D 9D"), "t1>f")
    assert (position.tableau[0], position.waste, position.stock) == (cards("7D"), cards("8D"), cards("9D"))


def test_royal_cotillion_refills_only_its_right_wing_and_starts_one_ace_of_each_suit():
    rules = built_in("royal-cotillion")
    position = table(rules, tableau="AH", reserves="3H, AH" + ", 9S" * 14, waste="7D 8D", stock="")
    position = after(rules, position, "t1>f r1>f")
    assert (position.tableau[0], position.reserves[0], position.waste) == ((), cards("8D"), cards("7D"))
    assert refusal(rules, position, "r2>f") is not None


def test_each_set_has_its_own_rule_and_routes():
    rules = game(COLUMNS + 'build = "up by 2 suit"\n[pile.heap]\nbuild = "same-rank"\ncap = 2\ntakes_from = "waste"')
    position = table(rules, tableau="3H, 5H, 4H, 9C, 9S", waste="9H 9D")
    assert refusal(rules, position, "t2>t1") is None
    assert refusal(rules, position, "t3>t1") == "4H does not go on 3H: that pile builds up by 2 in suit"
    assert refusal(rules, position, "t4>t5") == "only a card from the waste may go there"
    assert refusal(rules, after(rules, position, "w>t5"), "w>t5") == "t5 holds at most 2 cards"


def test_a_draw_deals_to_the_listed_sets_in_their_order():
    sets = '[pile.left]\ndeal = 1\n[pile.spare]\narea = "reserve"\n[pile.right]\ndeal = 1\n'
    rules = game(f'stock = "across"\n{sets}[pile.stock]\ndeals_to = ["right", "spare"]')
    position = referee_for(rules).apply(table(rules, tableau="KS, KH", stock="AS 2S 3S"), DRAW)
    assert (position.tableau, position.reserves) == ((cards("KS"), cards("KH AS")), (cards("2S"),))


def test_a_table_changes_the_set_that_a_short_field_or_a_parent_gives():
    wrapping = game('[pile.tableau]\nbuild = "down suit wrap"', "klondike")
    assert [(rule.dealt, rule.wraps, rule.lift) for rule in piles_of(wrapping).tableau][-1] == (7, True, "run")
    longer = game("[pile.terrace]\ndeal = 13", "terrace")
    assert [(rule.dealt, rule.shows, rule.gives_to) for rule in piles_of(longer).reserves] == [(13, "all", {"f"})]
    assert piles_of(longer).tableau == piles_of(built_in("terrace")).tableau
    assert piles_of(game("[pile.tableau]\ndeal = 2", "klondike")).pile_sizes == (2,) * 7
    assert piles_of(game("[pile.sails]\ncount = 6\n", "windmill")).pile_sizes == (1,) * 6


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pile = 3", "field 'pile' must be tables"),
        ("[pile]\ncount = 3", "'count' outside any set"),
        ('[pile."two words"]\ndeal = 52', "cannot call a set 'two words'"),
        (COLUMNS + "cuont = 3", "no field 'pile.columns.cuont'.*'count'"),
        (COLUMNS + "passes = 2", "'pile.columns.passes'.* A field of the whole game goes above"),
        (COLUMNS + 'area = "hand"', "'pile.columns.area' must be \"tableau\""),
        (COLUMNS + 'build = "down and out"', "'pile.columns.build' must be words such as"),
        (COLUMNS + 'build = "same-rank wrap"', "'pile.columns.build' must be words such as"),
        (COLUMNS + 'shows = "all"', "'pile.columns.shows' does not apply to a tableau pile"),
        (COLUMNS + 'takes_from = ["colums"]', "names 'colums', but there is no such set.*'columns'"),
        (COLUMNS + 'gives_to = ["waste"]', 'cannot name "waste"'),
        (COLUMNS + 'refill = ["columns"]', 'cannot name "columns"'),
        (COLUMNS + "cap = 1", "'pile.columns.cap' is less than the largest pile"),
        (COLUMNS + "face_down = [1, 1]", "'pile.columns.face_down' needs one number for each"),
        (COLUMNS + "[pile.more]\ncount = 2\ndeal = [1, 2, 3]", "'pile.more.deal' must list one for each of 2"),
        (COLUMNS + "[pile.more]\ndeal = 52", "the deal needs 60 cards and the deck has 52"),
        (COLUMNS + "[pile.more]\ncount = 60", "makes 64 places"),
        (COLUMNS + '[pile.spare]\narea = "cell"\ndeal = 2', "a cell holds one card"),
        (COLUMNS + '[pile.spare]\narea = "cell"\ncount = 11', "makes 11 cells; the limit is 10"),
        (COLUMNS + '[pile.spare]\narea = "reserve"', "must give each reserve a card"),
        (COLUMNS + '[pile.homes]\narea = "foundation"\ncount = 3', "room for 3 of the 4 cards of rank ace"),
        (COLUMNS + '[pile.foundations]\nbuild = "down suit"', "`course` gives the ranks"),
        (COLUMNS + '[pile.foundations]\nsuits = ["spades"]', "must list one for each of 4"),
        (COLUMNS + '[pile.stock]\ndeals_to = ["columns"]', 'needs stock = "across"'),
        ('[pile.columns]\ndeal = 13\ncount = 4\nrefill = ["waste"]', 'no such set without stock = "waste"'),
        ("[pile.columns]\ndeal = 51", "leaves 1 of the 52 cards over, and there is no stock"),
        ('start = "choice"\n' + COLUMNS, "'pile.columns.build' must wrap where the player chooses the base"),
        ("redeals = 1\n[pile.columns]\ndeal = 52", "'redeals' must be 0 where piles are named"),
        ('family = "gaps"\n[pile.columns]\ndeal = 1', "'pile' does not apply to the gaps family"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(RulesError, match=message):
        game(text)


def test_random_games_survive_as_json_are_described_and_keep_their_positions_valid():
    for seed in range(80):
        rules = random_named_rules(seed, 5 + seed % 9)
        assert rules_from_dict(json.loads(json.dumps(rules_to_dict(rules)))) == rules
        assert all(re.fullmatch(r"\w[\w ]*: \S.*\S\.", line) and "  " not in line for line in describe_rules(rules))
        check_position(rules, after_random_play(rules, seed, seed))


def test_the_rules_text_tells_what_is_particular_to_each_game():
    text = {name: " ".join(describe_rules(Catalogue().find(name))) for name in ("terrace", "windmill", "chessboard")}
    assert "Your first move is to send any top card from the columns to a foundation" in text["terrace"]
    assert "its top card plays to a foundation." in text["terrace"]
    assert "A top card may move on to the centre." in text["windmill"]
    assert "Build up or down in suit. Ace and king are neighbours." in text["chessboard"]
