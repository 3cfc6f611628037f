"""The rules of each family, on positions small enough to check by eye."""

from itertools import permutations

import pytest

from core.cards import format_cards, parse_cards
from core.dealing import Deal, parse_deal
from core.errors import BadInputError, IllegalMoveError
from core.rules import (
    ANY_FOUNDATION,
    DISCARD,
    DRAW,
    Area,
    Catalogue,
    Position,
    Rules,
    Transfer,
    built_in,
    check_position,
    parse_move,
    piles_of,
    referee_for,
)
from tests.support.exhaustive import after_random_play

ORDERED = parse_deal("1", "none")


class Table:
    """Only the cards that matter. A pile is written "face down | face up", and piles are parted by commas."""

    def __init__(self, game, tableau, foundations="", cells="", reserves="", stock="", waste="", **counters):
        self.rules = built_in(game)
        self.referee = referee_for(self.rules)
        self.position = Position(
            piles(tableau),
            tuple(len(pile.rpartition("|")[0].split()) for pile in tableau.split(",")),
            (piles(foundations) + ((),) * 8)[: len(piles_of(self.rules).foundations)],
            (piles(cells) + ((),) * 8)[: self.rules.cells],
            piles(reserves) if reserves else (),
            parse_cards(stock),
            parse_cards(waste),
            **counters,
        )

    @classmethod
    def ordered(cls, game):
        table = cls(game, "")
        table.position = table.referee.deal(ORDERED)
        return table

    def moves(self):
        return {str(move) for move in self.referee.legal_moves(self.position)}

    def play(self, moves):
        self.position = self.referee.replay(self.position, map(parse_move, moves.split()))
        return self

    def refusal(self, move):
        return self.referee.refusal(self.position, parse_move(move))

    def shows(self, area="tableau"):
        value = getattr(self.position, area)
        return format_cards(value) if area in ("stock", "waste", "discard") else ", ".join(map(format_cards, value))

    @property
    def is_won(self):
        return self.referee.is_won(self.position)


def piles(text):
    return tuple(parse_cards(pile.replace("|", "")) for pile in text.split(","))


@pytest.mark.parametrize(
    ("table", "moves"),
    [
        (Table("klondike", "2S | 9H 8S 7D, 10C, 9D, 8C"), "t1>t2:3 t1>t3:2 t1>t4 t3>t2 t4>t3"),
        (Table("klondike", "9H | 8S, 10C"), ""),
        (Table("klondike", "2S | KH QS, , 5D"), "t1>t2:2"),
        (Table("klondike", "3H, AD", foundations="AS 2S"), "f1>t1 t2>f"),
        (Table("trigon", "3S, 3H, 4H", foundations="AS 2S"), "t1>f t2>t3"),
        (Table("thirty-six", "9S 8H, 10S, 9D"), "t1>t2:2 t1>t3 t3>t2"),
        (Table("yukon", "2S | 9H 4C KD, 10S, "), "t1>t2:3 t1>t3"),
        (Table("russian", "9H 4C, 10S, 10H"), "t1>t3:2"),
        (Table("freecell-2", "9H 8S, 10C", cells="9D"), "t1>c2 t2>c2 c1>c2 c1>t2"),
        (Table("freecell-2", "3H, ", foundations="AS 2S", cells="KD, KS"), "t1>t2 c1>t2 c2>t2"),
        (Table("seahaven-towers", "5H, , 6H", cells="KD, 2S, 2C, 2D"), "t1>t3 c1>t2"),
        (Table("fortress", "5H, 6H, 7S, KH"), "t1>t2 t2>t1"),
        (Table("fortress", "KH, AH"), "t2>f"),
        (Table("ali-baba", "9H 8H, 10H"), "t1>t2:2"),
        (Table("forty-thieves", "9H 8H, 10H, AS", foundations="AS"), "t3>f"),
        (Table("king-albert", "9H, 5C", reserves="8S, AD, 6H"), "r1>t1 r2>f"),
        (Table("canfield", "AH, KS, 5D, 4S", foundations="5C", base=5), "t2>t1 t3>f"),
        (Table("canfield", "AH, 2S", foundations="QS KS", reserves="3H AS", base=12), "t1>t2 r1>f"),
        (Table("canfield", "9H 8S, 9D, 10C", foundations="2C", base=2), "t1>t2 t1>t3:2 t2>t3"),
        (Table("canfield-strict", "9H 8S, 9D, 10C", foundations="2C", base=2), "t1>t3:2 t2>t3"),
        (Table("canfield-strict", "9H, ", foundations="2C", waste="4D", base=2), "w>t2 draw"),
        (Table("storehouse", "AS, KS, 3S, 2H", foundations="2S", base=2), "t2>t1 t3>f t4>f"),
        (Table("spider", "9H 8S 7S, 10C, 9D, AS"), "t1>t3:2 t3>t2"),
        (Table("spider", "9H, ", stock="2S 3S"), "t1>t2"),
        (Table("spiderette", "9H, ", stock="2S 3S"), "t1>t2"),
        (Table("will-o-the-wisp", "9H, ", stock="2S 3S"), "t1>t2"),
        (Table("relaxed-spiderette", "9H, ", stock="2S 3S"), "t1>t2 draw"),
        (Table("open-will-o-the-wisp", "9H, ", stock="2S 3S"), "t1>t2 draw"),
        (Table("american-toad", "9H 8H 7H, 10H, 9H, 8H", foundations="AC"), "t1>t2:3 t1>t4 t3>t2 t4>t3"),
        (Table("gay-gordons", "QS, KS, KC, 5D, 6D, JS, JH"), "t1+t3 t4+t5 t6+t7"),
        (Table("scorpion", "9H 2C KD, 10H, 10S, "), "t1>t2:3 t1>t4"),
        (Table("golf", "QS, AS, KH", foundations="KD", stock="5C"), "t1>f draw"),
        (Table("golf-strict", "QS, AS", foundations="KD", stock="5C"), "draw"),
        (Table("putt-putt", "QS, AS, 2S", foundations="KD"), "t1>f t2>f"),
        (Table("black-hole", "2H 5S, KC, 2D", foundations="AS"), "t2>f t3>f"),
        (Table("worm-hole", "5S, 2D", foundations="AS"), "t1>c1 t2>c1 t2>f"),
        (Table("worm-hole", "5S, ", foundations="AS", cells="KD"), "c1>f"),
        (Table("all-in-a-row", "5S, 9D"), "t1>f t2>f"),
        (Table("aces-up", "AS, KS, 2H, 3H"), "t2>d t3>d"),
        (Table("aces-up", "2S 5D, KS, , 3H", stock="4C"), "t1>t3 t2>t3 t4>t3 draw"),
        (Table("simple-pairs", "5S, 6S, 5H, 5D"), "t1+t3 t1+t4 t3+t4"),
        (Table("elevens", "AS, 10H, JS, QH, KD, 2C"), "t1+t2 t3+t4+t5"),
        (Table("thirteens", "AS, QH, KD, 6C, 6D"), "t1+t2 t3>d"),
        (Table("accordion", "5S, 6S, 9H, 5D, 9S"), "t2>t1 t4>t1 t5>t2"),
        (Table("bozo", "5S, 6H, 9H, 2S", stock="KD"), "t2+t3"),
        (Table("bozo", "KC, 5S, 6H, 9H, 5D", stock="KD"), "t2+t3+t4+t5"),
        (Table("bozo", "5S, 6H, 9H, 2D", stock="KD"), "draw"),
    ],
    ids=lambda value: value.rules.id if isinstance(value, Table) else "",
)
def test_exactly_these_moves_are_legal(table, moves):
    assert table.moves() == set(moves.split())


@pytest.mark.parametrize(
    ("table", "move", "reason"),
    [
        (Table("klondike", "8S, 9C"), "t1>t2", "8S does not go on 9C: piles build down in alternate colours"),
        (Table("klondike", "8S, "), "t1>t2", "only a king may fill a space"),
        (Table("klondike", "9H | 8S, 10C"), "t1>t2:2", "face-down"),
        (Table("klondike", "2S"), "t1>f", "from an ace"),
        (Table("klondike", "2S"), "t1>c1", "there is no pile c1"),
        (Table("klondike", "2H", stock="AS"), "s>t1", "only by drawing"),
        (Table("freecell", "9H 8S, 10C"), "t1>t2:2", "one at a time"),
        (Table("spider", "AS"), "t1>f", "whole suit"),
        (Table("bozo", "5S, 6H, 9H, 2S", stock="KD"), "draw", "5S and 2S match in suit"),
        (Table("elevens", "5S, 7S"), "t1+t2", "total 11"),
        (Table("simple-pairs", "5S"), "t1+t1", "itself"),
        (Table("gay-gordons", "QS, KS"), "t1+t2", "Q.K of different suits"),
        (Table("american-toad", "9H 8H 7H, 9H", foundations="AC"), "t1>t2:2", "only the top card or a whole pile"),
    ],
)
def test_a_refusal_says_why(table, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        table.play(move)


def test_an_uncovered_card_turns_up():
    assert Table("klondike", "2S 3S | 8S, 9H").play("t1>t2").position.face_down == (1, 0)


def test_a_draw_takes_what_is_left_and_turning_over_keeps_the_order():
    table = Table("klondike", "KS", stock="2S 3S 4S 5S")
    start = table.position
    assert table.play("draw").shows("waste") == "2S 3S 4S"
    assert table.play("draw").shows("waste") == "2S 3S 4S 5S"
    assert table.play("draw").position == start


@pytest.mark.parametrize(
    ("game", "passes"), [("ali-baba", 1), ("acme", 2), ("american-toad", 2), ("storehouse", 3), ("pyramid", 3)]
)
def test_passes_run_out(game, passes):
    table = Table.ordered(game)
    table.play("draw " * (passes * (len(table.position.stock) + 1) - 1))
    assert "draw" not in table.moves()
    assert table.position.pass_number == passes


def test_dealing_across_reaches_empty_piles_and_stops_with_the_stock():
    assert Table("easthaven", "KS, , QS", stock="2H 3H").play("draw").shows() == "KS 2H, 3H, QS"


def test_the_reserve_refills_a_space_at_once():
    table = Table("canfield", "8S, 9H", foundations="2C", reserves="3D KD", base=2).play("t1>t2")
    assert (table.shows(), table.shows("reserves")) == ("KD, 9H 8S", "3D")


def test_fortunes_favor_refills_from_the_waste_and_then_the_stock():
    table = Table("fortunes-favor", "2S, 3S", foundations="AS", waste="9D", stock="KD QD").play("t1>f t2>f")
    assert (table.shows(), table.shows("stock")) == ("9D, KD", "QD")


def test_a_whole_suit_leaves_by_itself():
    table = Table("spiderette", "4D | KS QS JS 10S 9S 8S 7S 6S 5S 4S 3S 2S, AS").play("t2>t1")
    assert (table.shows(), table.position.face_down) == ("4D, ", (0, 0))
    assert table.shows("foundations").startswith("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS,")


def test_golf_is_won_with_cards_left_in_the_stock_and_worm_hole_not_with_one_in_the_cell():
    assert Table("golf", "QS", foundations="KD", stock="5C").play("t1>f").is_won
    assert not Table("worm-hole", "5S", foundations="AS").play("t1>c1").is_won


def test_tripeaks_covers():
    first = [(3 + 2 * card, 4 + 2 * card) for card in range(3)]
    second = [(9 + card + card // 2, 10 + card + card // 2) for card in range(6)]
    third = [(18 + card, 19 + card) for card in range(9)]
    assert tuple(rule.covered_by for rule in piles_of(built_in("tripeaks")).tableau) == (
        *first,
        *second,
        *third,
        *[()] * 10,
    )


def test_a_peak_card_turns_up_when_both_its_covers_are_gone():
    table = Table.ordered("tripeaks")
    table.position = table.position._replace(foundations=(parse_cards("6D"),))
    assert table.play("t19>f").position.face_down[9] == 1
    assert table.play("t20>f").position.face_down[9:11] == (0, 1)


def test_pyramid_pairs_uncovered_cards_and_the_tops_of_stock_and_waste():
    table = Table.ordered("pyramid")
    assert table.shows().endswith("9H, 10H, JH, QH, KH, AC, 2C")
    assert table.moves() == {"t23+s", "t24+t28", "t25+t27", "t26>d", "draw"}
    assert "s+w" in table.play("draw draw draw draw").moves()
    assert table.play("t24+t28 t25+t27 t26>d").refusal("t17+t23") == "that card is covered"


def test_gaps_refill_from_the_left_while_the_stock_lasts():
    assert Table("simple-pairs", "5S, 6S, 5H", stock="KD").play("t3+t1").shows() == "KD, 6S, "


def test_aces_up_is_won_with_only_aces_left():
    table = Table("aces-up", "AS, AH, AC, AD", stock="2S")
    assert not table.is_won
    assert table.play("draw").moves() == set()
    assert Table("aces-up", "AS, AH 2S, AC, AD").play("t2>d").is_won


def test_accordion_closes_the_gap():
    assert Table("accordion", "5S, 6C, 9H, 5D, 9S").play("t4>t1").shows() == "5D, 6C, 9H, 9S"
    assert Table("accordion", "5S, 6S").play("t2>t1").is_won


def test_bozo_draws_two_or_four_and_must_draw_after_a_discard():
    table = Table.ordered("bozo")
    assert table.play("draw").shows() == "AS, 2S, 3S, 4S"
    assert table.play("t2+t3 draw").shows() == "AS, 4S, 5S, 6S"
    assert Table("bozo", "5H, 6H, 2S, 9C, 3D, 5S", stock="KD QD").play("t4+t5").moves() == {"draw"}


def test_one_handed_compares_again_and_tops_up_to_four():
    assert Table("one-handed", "5H, 6H, 2S, 9C, 3D, 5S", stock="KD").play("t4+t5").moves() == {"t1+t2+t3+t4"}
    assert Table("one-handed", "5H, 6H", stock="KD QD JD").play("draw").shows() == "5H, 6H, KD, QD"
    assert Table("one-handed", "5H, 6H, 2S, 9C", stock="KD QD").play("draw").shows("stock") == "QD"


def test_clock_wins_one_deal_in_as_many_as_it_has_ranks():
    referee = referee_for(Rules(family="clock", ranks=2))
    orders = set(permutations([0] * 4 + [1] * 4))
    wins = 0
    for order in orders:
        position = referee.lay_out(order)
        while referee.legal_moves(position):
            position = referee.apply(position, DRAW)
        wins += referee.is_won(position)
    assert 2 * wins == len(orders)


def test_clock_starts_at_the_kings_and_follows_the_turned_card():
    assert Table.ordered("clock").play("draw " * 6).shows("discard") == "KD QD 9D 10C AD 4S"


def test_the_order_of_dealing():
    assert Table.ordered("ali-baba").shows("stock").startswith("2D 3D 4D")
    canfield = Table.ordered("canfield")
    assert (canfield.shows("foundations"), canfield.shows()) == ("AS, , , ", "2H, 3H, 4H, 5H")
    assert canfield.shows("reserves").endswith("KS AH")
    assert Table.ordered("storehouse").shows("foundations") == "2S, 2H, 2C, 2D"
    assert Table.ordered("eight-off").shows("cells") == "10D, JD, QD, KD, , , , "
    assert Table.ordered("black-hole").shows().startswith("2S 3S 4S, 5S")


def test_microsoft_deals_need_freecells_layout():
    position = referee_for(built_in("bakers-game")).deal(parse_deal("ms:1"))
    assert format_cards(position.tableau[0]) == "JD KD 2S 4C 3S 6D 6S"
    with pytest.raises(BadInputError, match="FreeCell"):
        referee_for(built_in("klondike")).deal(Deal(1, "ms"))


@pytest.mark.parametrize("rules", Catalogue().games(), ids=lambda rules: rules.id)
def test_the_list_of_moves_misses_no_transfer_that_the_rules_allow(rules):
    referee, position = referee_for(rules), after_random_play(rules, 5, 14)
    check_position(rules, position)
    places = [place for area in Area for place in position.places(area)]
    targets = {ANY_FOUNDATION, DISCARD, *(place for place in places if place.area is not Area.FOUNDATION)}
    tried = (
        Transfer(source, target, count)
        for source in places
        for target in targets
        for count in range(1, min(len(position.pile(source)), 20) + 1)
    )
    allowed = {move for move in tried if referee.refusal(position, move) is None}
    listed = {move for move in referee.legal_moves(position) if isinstance(move, Transfer)}
    assert allowed == {move for move in listed if move.target in targets}
