from itertools import product

import pytest

from core.dealing import Deal
from core.errors import BadInputError
from core.game import format_deal_id, parse_deal_id
from core.notation import format_position, parse_position
from core.rules import CATEGORIES, Catalogue, built_in, referee_for
from core.rules.catalogue.measured import fair_counts, luck_in, measured_counts
from core.rules.catalogue.variants import after_choosing, chosen_options, main_game, options_of
from tests.support.catalogue import ALL_GAMES


@pytest.mark.parametrize(
    ("typed", "game_id"),
    [
        ("Klondike, draw 1, one pass", "klondike+draw=1+passes=1"),
        ("KLONDIKE 1 pass draw one", "klondike+draw=1+passes=1"),
        ("klondike+passes=1+draw=1", "klondike+draw=1+passes=1"),
        ("klondike-1 (2 passes)", "klondike+draw=1+passes=2"),
        ("klondike, timed", "klondike+scoring=timed"),
        ("klondike, draw 3", "klondike"),
        ("klondike, 3 passes, vegas scoring", "vegas"),
        ("vegas, draw 1, one pass", "vegas-1"),
        ("spider, two suits", "spider-2"),
        ("freecell, no cells", "freecell-0"),
        ("freecell+cells=6", "freecell+cells=6"),
    ],
)
def test_options_need_no_file(typed, game_id):
    assert Catalogue().find(typed).id == game_id


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("spider, draw 1", "no option 'draw'; it has suits"),
        ("klondike, draw 1, draw 2", "given twice"),
        ("klondike+draw=0", "draw"),
        ("klondike+passes=lots", "passes"),
        ("klondike+scoring=golf", "scoring"),
        ("nonesuch, draw 1", "no game called"),
    ],
)
def test_a_wrong_option_is_named(typed, cause):
    with pytest.raises(BadInputError, match=cause):
        Catalogue().find(typed)


@pytest.mark.parametrize("main", ["klondike", "spider", "freecell", "pyramid"])
def test_every_choice_on_offer_comes_back_from_its_name_its_deal_id_and_its_text(main):
    catalogue, offered = Catalogue(), options_of(built_in(main))
    for values in product(*offered.values()):
        wanted = dict(zip(offered, values, strict=True))
        rules = catalogue.with_options(built_in(main), wanted)
        assert (chosen_options(rules).items() >= wanted.items(), main_game(rules).id) == (True, main)
        start = referee_for(rules).deal(Deal(5))
        again = [catalogue.find(rules.name), catalogue.with_id(rules.id)]
        again.append(parse_deal_id(format_deal_id(rules, Deal(5)), catalogue)[0])
        again.append(parse_position(format_position(rules, start))[0])
        assert {(other, other.id, other.scored_by) for other in again} == {(rules, rules.id, rules.scored_by)}


def test_choosing_vegas_brings_its_passes():
    options = after_choosing(chosen_options(built_in("klondike")), "scoring", "vegas")
    games = [options, after_choosing(options, "draw", 1)]
    assert [(chosen["draw"], chosen["passes"]) for chosen in games] == [(3, 3), (1, 1)]


def test_a_players_file_keeps_its_name_and_takes_no_options(tmp_path):
    (tmp_path / "klondike draw 2.toml").write_text('parent = "klondike"\ndraw = 4')
    (tmp_path / "vegas.toml").write_text('parent = "golf"')
    catalogue = Catalogue(tmp_path)
    assert (catalogue.find("klondike draw 2").draw, catalogue.find("klondike+draw=2").draw) == (4, 2)
    assert catalogue.find("vegas") == built_in("golf")
    assert catalogue.find("klondike, 3 passes, vegas").id == "klondike+passes=3+scoring=vegas"
    with pytest.raises(BadInputError, match="only built-in games take options"):
        catalogue.find("vegas, 2 passes")


def test_every_game_has_a_kind_and_a_share_of_luck():
    assert {rules.listed_under for rules in ALL_GAMES} == set(CATEGORIES)
    assert {built_in(game).listed_under for game in ("forty-thieves", "josephine", "rank-and-file")} == {"Packing"}
    assert all(map(luck_in, ALL_GAMES))
    assert [luck_in(built_in(game)) for game in ("bozo", "auld-lang-syne", "klondike", "freecell")] == [
        *("All luck", "Mostly luck", "Skill and luck", "Skill")
    ]


def test_a_variant_has_the_odds_of_the_game_with_its_moves():
    find = Catalogue().find
    assert measured_counts(find("klondike, draw 1, one pass")) == measured_counts(find("vegas-1")) is not None
    assert fair_counts(find("klondike, timed")) == fair_counts(find("klondike")) is not None
    assert fair_counts(find("klondike, draw 2")) is None
