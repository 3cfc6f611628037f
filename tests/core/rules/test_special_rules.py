"""The literal rules of redeals, courses, galleries, grids and gaps, on examples worked out from their sources."""

from dataclasses import replace

import pytest

from core.cards import format_cards, parse_cards, rank_of
from core.dealing import Deal
from core.errors import BadInputError, RulesError
from core.game import Game
from core.notation import format_position, parse_moves, parse_position
from core.rules import (
    DRAW,
    UNSEEN,
    Catalogue,
    Position,
    Transfer,
    built_in,
    observe,
    parse_move,
    piles_of,
    referee_for,
    sample,
)
from core.rules.catalogue.game_files import all_fields
from core.rules.play.blanks import blank_deal
from core.rules.play.view import hides_cards


def piles(text, count=0):
    listed = tuple(map(parse_cards, text.split("|")))
    return listed + ((),) * (count - len(listed))


def laid(game, tableau="", foundations="", **others):
    """A position with only the cards that matter."""
    rules = built_in(game)
    tableau = piles(tableau, len(piles_of(rules).pile_sizes))[: len(piles_of(rules).pile_sizes)]
    homes = piles(foundations, len(piles_of(rules).foundations))[: len(piles_of(rules).foundations)]
    return referee_for(rules), Position(tableau, (0,) * len(tableau), homes, **others)


def written(some_piles):
    return "|".join(map(format_cards, some_piles)).rstrip("|")


def dealt(game, number=1):
    return referee_for(built_in(game)).deal(Deal(number))


@pytest.mark.parametrize(
    ("game", "before", "after"),
    [
        ("cruel", "2H 6H|QH 3H 2S 6D QC||3S 9C", "2H 6H QH 3H|2S 6D QC 3S|9C"),
        # Jan Wolter's example.
        ("indefatigable", "2H 6H QH 3H|2S 6D QC 3S", "2H|6H|QH|3H|2S|6D|QC|3S"),
        ("grandfather", "9S 8S 7S 6S 5S|4S 3S 2S AS", "5S|6S|7S|8S|9S|AS 4S|2S 3S"),
    ],
)
def test_a_redeal_keeps_its_order(game, before, after):
    referee, position = laid(game, before)
    assert written(referee.apply(position, DRAW).tableau) == after


def test_grandfather_redeals_in_the_pattern_of_its_deal():
    position = dealt("grandfather")
    again = referee_for(built_in("grandfather")).apply(position, DRAW)
    assert (list(map(len, again.tableau)), again.face_down) == ([1, 7, 9, 11, 10, 8, 6], (0, 2, 4, 6, 5, 3, 1))


def test_a_shuffle_depends_only_on_its_seed_its_number_and_the_cards():
    referee, position = referee_for(built_in("la-belle-lucie")), dealt("la-belle-lucie")
    first = referee.apply(position, DRAW)
    assert referee.apply(position._replace(tableau=position.tableau[::-1]), DRAW) == first
    assert referee.apply(position._replace(seed=position.seed + 1), DRAW).tableau != first.tableau
    second = referee.apply(first, DRAW)
    assert second.tableau != first.tableau
    assert referee.refusal(second, DRAW) == "there is no redeal left"


@pytest.mark.parametrize(
    ("game", "first_cards"), [("la-belle-lucie", "5H QH 7H 9D 10C 2H 3C 4S"), ("gaps", "9C 10C 3C 10H 7D 6H 4D 8D")]
)
def test_a_seed_gives_the_same_shuffle_in_every_release(game, first_cards):
    after = referee_for(built_in(game)).apply(dealt(game), DRAW)
    assert format_cards(sum(after.tableau, ())[:8]) == first_cards


@pytest.mark.parametrize("game", ["gaps", "la-belle-lucie"])
def test_the_seed_is_written_and_is_hidden_until_no_shuffle_is_left(game):
    played = Game.dealt(built_in(game), Deal(4))
    text = format_position(played.rules, played.position)
    assert f"seed: {played.position.seed}\n" in text
    assert parse_position(text)[1] == played.position
    for _ in range(2):
        view = observe(played)
        assert (view.position.seed, view.is_open, hides_cards(played.rules, played.position)) == (UNSEEN, False, True)
        assert len({played.referee.apply(sample(view, seed), DRAW).tableau for seed in range(5)}) == 5
        played.play([DRAW])
    assert observe(played).is_open
    assert observe(played).position == played.position


@pytest.mark.parametrize("seed", ["-1", "x", "1" * 19, "1.5"])
def test_a_bad_seed_is_named(seed):
    text = format_position(built_in("gaps"), dealt("gaps")).rpartition("seed")[0]
    with pytest.raises(BadInputError, match="line 6: the seed is a whole number"):
        parse_position(f"{text}seed: {seed}")


def test_kings_sink_by_swapping_or_by_sliding():
    deck = [*parse_cards("2S 3S KS KH")]
    deck += [card for card in range(52) if card not in deck]
    assert format_cards(referee_for(built_in("bakers-dozen")).lay_out(deck).tableau[0]) == "KS KH 2S 3S"
    assert format_cards(referee_for(built_in("bristol")).lay_out(deck).tableau[0]) == "KS 2S 3S"
    assert (
        format_cards(
            referee_for(built_in("bakers-dozen")).lay_out([deck[0], *deck[2:0:-1], *deck[4:], deck[3]]).tableau[0]
        )
        == "KS 2S 3S AS"
    )


def test_in_citadel_a_card_that_goes_home_costs_its_pile_a_turn():
    deck = [*parse_cards("9S 2H 9H 3H 9C 9D 8S 8H 8C 8D")]
    position = referee_for(built_in("citadel")).lay_out(deck + [card for card in range(52) if card not in deck])
    assert format_cards(position.foundations[1][:3]) == "AH 2H 3H"
    assert [format_cards(pile[:1]) for pile in position.tableau[:3]] == ["9S", "8D", "9H"]


def test_penguins_beak_stays_and_its_fellows_start():
    position = dealt("penguin")
    assert (format_cards(position.tableau[0][:1]), written(position.foundations), position.base) == (
        "9D",
        "9S|9H|9C",
        9,
    )


@pytest.mark.parametrize(
    ("game", "tableau", "foundations", "others", "move", "reason"),
    [
        ("calculation", "6H", "AC|2C 4D|3C|4C", {}, "t1>f3", None),
        (
            "calculation",
            "6H",
            "AC|2C 4D|3C|4C",
            {},
            "t1>f4",
            "that foundation builds up by 4 in any suit, and needs an eight",
        ),
        ("calculation", "6H|7S", "AC|2C|3C|4C", {}, "t1>t2", "plays only to a foundation"),
        ("sir-tommy", "", "", {"waste": (5,), "stock": (6,)}, "draw", "place the turned card first"),
        ("zebra", "2S", "AC", {}, "t1>f", "foundations build up in alternate colours"),
        ("grandfathers-clock", "2S", "10S JS QS KS AS", {}, "t1>f1", "that foundation is complete"),
        ("napoleons-tomb", "", "||||6S 5H 4S 3S 2S AS", {"waste": parse_cards("6D")}, "w>f", None),
        ("osmosis", "", "9D 4D|9S", {"waste": parse_cards("4S"), "base": 9}, "w>f", None),
        (
            "osmosis",
            "",
            "9D 4D|9S",
            {"waste": parse_cards("5S"), "base": 9},
            "w>f",
            "takes only ranks that the one before",
        ),
        (
            "osmosis",
            "",
            "9D 4D|9S",
            {"waste": parse_cards("9H"), "base": 9},
            "w>f4",
            "takes only ranks that the one before",
        ),
        ("shamrocks", "2S 9S 5H|6C", "", {}, "t2>t1", "t1 holds at most 3 cards"),
        ("mod3", "2S|5S|8S", "", {}, "t2>t1", None),
        ("mod3", "2S|5S|8S", "", {}, "t3>t2", "nothing goes on 5S: that row starts with a two"),
        ("mod3", "|3S", "", {}, "t2>t1", "only a two may fill that space"),
        ("monte-carlo", "5S||||||5H", "", {}, "t1+t7", None),
        ("monte-carlo", "||||5S|5H", "", {}, "t5+t6", "5S and 5H do not touch"),
        ("suit-elevens", "5S|6H", "", {}, "t1+t2", "all of one suit"),
        ("nines", "10S|JH|QS|KD", "", {}, "t1+t2+t3+t4", None),
        ("block-ten", "10S|10H", "", {}, "t1+t2", "is not a match"),
        ("perpetual-motion", "5S|5H|5C|9D", "", {}, "t3>t2", "a card goes onto the leftmost card of its rank"),
        ("gaps", "KS||5H", "", {}, "t3>t2", "nothing goes into a gap after a king"),
        ("gaps", "4S||5H", "", {}, "t3>t2", "that gap takes only 5S"),
        ("gaps", "2S", "", {}, "t1>t14", "2S leads its row, so it stays"),
        ("gaps-one-deal", "2S", "", {}, "t1>t14", None),
        ("gaps-basic", "|2S", "", {}, "t2>t1", "that gap takes only 2C"),
    ],
)
def test_a_move_is_legal_or_its_reason_is_given(game, tableau, foundations, others, move, reason):
    referee, position = laid(game, tableau, foundations, **others)
    refusal = referee.refusal(position, parse_move(move))
    assert refusal is None if reason is None else reason in refusal


def test_a_grid_closes_up_in_reading_order():
    referee, position = laid("monte-carlo", "2S|5S|5H|3S|4S|6S", stock=parse_cards("7S"))
    assert written(referee.replay(position, parse_moves("t2+t3")).tableau) == "2S|||3S|4S|6S"
    assert written(referee.replay(position, parse_moves("t2+t3 draw")).tableau) == "2S|3S|4S|6S|7S"


def test_a_shuffle_of_gaps_leaves_each_gap_after_the_cards_in_order():
    played = Game.dealt(built_in("gaps"), Deal(1))
    played.play(parse_moves("draw"))
    gaps = [slot for slot, pile in enumerate(played.position.tableau) if not pile]
    assert (gaps, format_cards(played.position.tableau[26])) == ([0, 13, 27, 39], "2S")


def test_the_last_two_cards_of_agnes_bernauer_cover_nothing():
    position = referee_for(built_in("agnes-bernauer")).replay(dealt("agnes-bernauer"), [DRAW] * 3)
    assert list(map(len, position.reserves)) == [3] * 7 + [1, 1]


def test_a_suit_more_of_spades_makes_three_suits():
    assert [built_in("spider-3").deck.count(ace) for ace in (0, 13, 26, 39)] == [4, 2, 2, 0]


def test_block_ten_is_won_with_its_tens_left():
    referee, position = laid("block-ten", "10S|10H|10C|10D|5S|5H")
    assert not referee.is_won(position)
    assert referee.is_won(referee.replay(position, parse_moves("t5+t6")))


def test_perpetual_motion_gathers_its_piles_from_the_left():
    referee, position = laid("perpetual-motion", "2S 3S|4S||5S")
    assert format_cards(referee.apply(position, DRAW).stock) == "2S 3S 4S 5S"
    assert isinstance(referee.legal_moves(laid("perpetual-motion", "2S|3S|2H")[1])[0], Transfer)


def test_aces_written_in_the_rows_of_gaps_are_its_gaps():
    text = format_position(built_in("gaps"), dealt("gaps"))
    for suit in "SHCD":
        text = text.replace(" -", f" A{suit}", 1)
    assert parse_position(text)[1] == dealt("gaps")
    assert {rank_of(card) for card in dealt("gaps").discard} == {1}


@pytest.mark.parametrize("game", ["gaps", "citadel", "late-binding"])
def test_a_deal_that_its_cards_shape_cannot_be_blank(game):
    with pytest.raises(BadInputError, match="paste the position"):
        blank_deal(built_in(game))


@pytest.mark.parametrize(
    ("game", "change", "message"),
    [
        ("sir-tommy", {"foundations": ("A to K",)}, "room for 1 of the 4 cards of rank ace"),
        ("sir-tommy", {"foundations": ("A till K",)}, "lists 'A till K', which is not a course"),
        ("sir-tommy", {"foundations": ("AS to K",) * 4}, "starts with AS more often than the deck has it"),
        ("sir-tommy", {"ranks": 12, "foundations": ("A to Q by 2",)}, "never comes to its last rank"),
        ("sir-tommy", {"build": "any"}, "'build' must be \"none\" where the turned card must be placed"),
        ("shamrocks", {"cap": 2}, "less than the largest pile"),
        ("la-belle-lucie", {"redeals": "unlimited"}, "must be a number where the cards are shuffled"),
        ("klondike", {"redeals": 1}, "'stock' must be \"none\" where the piles are redealt"),
        ("klondike", {"reserves": (0,)}, "can list an empty one only"),
        ("osmosis", {"start": "aces"}, "'start' must be \"card\""),
        ("nines", {"groups": ("A 8", "8 8")}, "a rank that is in an earlier group"),
        ("nines", {"groups": ("A 2 3 4 5",)}, "not a group of one to four ranks"),
        ("monte-carlo", {"slots": 24}, "whole rows of 5 columns"),
        ("gaps", {"row_suits": ("clubs",) * 4}, "each of the four suits once"),
        ("mod3", {"gallery": ("2 to J by 3",)}, "with the gallery has room for 0 of the 8"),
    ],
)
def test_fields_that_do_not_go_together_are_refused(game, change, message):
    with pytest.raises(RulesError, match=message):
        replace(built_in(game), **change)


def test_a_later_game_gives_way_to_a_players_file(tmp_path):
    (tmp_path / "cruel.toml").write_text('parent = "freecell"\naliases = ["Gypsy"]\ncells = 5\n')
    (tmp_path / "crueller.toml").write_text('parent = "cruel"\ncells = 6\n')
    (tmp_path / "penguin.toml").write_text('parent = "penguin"\ncells = 6\n')
    catalogue = Catalogue(tmp_path)
    assert catalogue.problems() == []
    assert {catalogue.find(name) for name in ("cruel", "Cruel", "gypsy")} == {replace(built_in("freecell"), cells=5)}
    assert catalogue.find("crueller") == replace(built_in("freecell"), cells=6)
    assert catalogue.find("penguin") == replace(built_in("penguin"), cells=6)
    assert [rules.id for rules in catalogue.games()].count("cruel") == 1


def test_the_cache_of_game_files_follows_edits_and_survives_damage(tmp_path):
    folder = tmp_path / "games"
    folder.mkdir()
    (folder / "one.toml").write_text("cells = 1")
    assert all_fields(folder) == all_fields(folder) == {"one": {"cells": 1}}
    (folder / "one.toml").write_text("cells = 10")
    assert all_fields(folder) == {"one": {"cells": 10}}
    [cached] = (tmp_path / "__pycache__").iterdir()
    cached.write_bytes(cached.read_bytes()[:9])
    assert all_fields(folder) == {"one": {"cells": 10}}
