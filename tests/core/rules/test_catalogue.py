import re
from pathlib import Path

import pytest

from core.errors import BadInputError, RulesError
from core.rules import Catalogue, built_in, describe_rules, piles_of, rules_from_dict, rules_to_dict
from core.rules.spec.fields import FIELD_SPECS
from core.rules.spec.pile_sets import PileSet
from tests.support.random_games import random_rules

MANUAL = Path(__file__).parents[3] / "docs" / "rules-files.md"
STAIRS = (1, 2, 3, 4, 5, 6, 7)
FREECELL = (7, 7, 7, 7, 6, 6, 6, 6)
YUKON = (1, 6, 7, 8, 9, 10, 11)
SPIDER = (6,) * 4 + (5,) * 6

# Piles, cards face down, "build lift spaces", "stock size x draw x passes", other fields, published rate.
BUILDING = {
    "klondike": (STAIRS, 21, "alternate run king", "waste 24 3 unlimited", {"take_back": True}, 81.945),
    "klondike-1": (STAIRS, 21, "alternate run king", "waste 24 1 unlimited", {"take_back": True}, 90.48),
    "whitehead": (STAIRS, 0, "colour suit-run any", "waste 24 1 1", {"take_back": True}, None),
    "thumb-and-pouch": (STAIRS, 21, "other-suit run any", "waste 24 1 3", {"take_back": True}, None),
    "trigon": (STAIRS, 21, "suit run king", "waste 24 1 unlimited", {}, 16.0076),
    "easthaven": ((3,) * 7, 14, "alternate run any", "across 31", {"take_back": True}, 82.844),
    "thirty-six": ((6,) * 6, 0, "any run any", "waste 16 1 1", {}, 94.674),
    "yukon": (YUKON, 21, "alternate any king", "none 0", {"take_back": True}, None),
    "russian": (YUKON, 21, "suit any king", "none 0", {}, None),
    "freecell": (FREECELL, 0, "alternate one any", "none 0", {"cells": 4}, 99.9989),
    "freecell-2": (FREECELL, 0, "alternate one any", "none 0", {"cells": 2}, 79.544),
    "bakers-game": (FREECELL, 0, "suit one any", "none 0", {"cells": 4}, 75.053),
    "eight-off": ((6,) * 8, 0, "suit one king", "none 0", {"cells": 8, "filled_cells": 4}, 99.881),
    "seahaven-towers": ((5,) * 10, 0, "suit one king", "none 0", {"cells": 4, "filled_cells": 2}, 89.332),
    "canfield": ((1,) * 4, 0, "alternate run any", "waste 34 3 unlimited", {"start": "card"}, 71.245),
    "canfield-strict": ((1,) * 4, 0, "alternate pile waste", "waste 34 3 unlimited", {"start": "card"}, 67.562),
    "storehouse": ((1,) * 4, 0, "suit run any", "waste 31 1 3", {"start": "twos"}, 43.8117),
    "acme": ((1,) * 4, 0, "suit one any", "waste 31 1 2", {"start": "aces"}, None),
    "ali-baba": ((4,) * 10, 0, "suit run any", "waste 12 1 1", {}, 39.6809),
    "forty-thieves": ((4,) * 10, 0, "suit one any", "waste 64 1 1", {"decks": 2}, None),
    "fortunes-favor": ((1,) * 12, 0, "suit one none", "waste 36 1 1", {"start": "aces", "refill": "waste"}, 99.99999),
    "beleaguered-castle": ((6,) * 8, 0, "any one any", "none 0", {"start": "aces"}, 68.17),
    "siegecraft": ((6,) * 8, 0, "any one any", "none 0", {"start": "aces", "cells": 1}, 99.136),
    "streets-and-alleys": (FREECELL, 0, "any one any", "none 0", {}, 51.187),
    "stronghold": (FREECELL, 0, "any one any", "none 0", {"cells": 1}, 97.379),
    "fortress": ((6, 6) + (5,) * 8, 0, "suit one any", "none 0", {"direction": "up-or-down"}, 20.2396),
    "fan": ((3,) * 16 + (2, 2), 0, "suit one king", "none 0", {"take_back": True}, 48.776),
    "somerset": ((*STAIRS, 8, 8, 8), 0, "alternate one any", "none 0", {"take_back": True}, 53.725),
    "king-albert": (
        (*STAIRS, 8, 9),
        0,
        "alternate one any",
        "none 0",
        {"take_back": True, "reserves": (1,) * 7},
        68.542,
    ),
    "spider": (SPIDER, 44, "any suit-run any", "across 50", {"decks": 2, "deal_to_spaces": False}, 98.487),
    "spider-2": (SPIDER, 44, "any suit-run any", "across 50", {"decks": 2, "deal_to_spaces": False, "suits": 2}, None),
    "spider-1": (SPIDER, 44, "any suit-run any", "across 50", {"decks": 2, "deal_to_spaces": False, "suits": 1}, None),
    "spiderette": (STAIRS, 21, "any suit-run any", "across 24", {"deal_to_spaces": False}, None),
    "will-o-the-wisp": ((3,) * 7, 14, "any suit-run any", "across 31", {"deal_to_spaces": False}, None),
    "relaxed-spiderette": (STAIRS, 21, "any suit-run any", "across 24", {}, 99.62),
    "open-will-o-the-wisp": ((3,) * 7, 0, "any suit-run any", "across 31", {}, 99.924),
    "simple-simon": ((8, 8, 8, *STAIRS[::-1]), 0, "any suit-run any", "none 0", {}, 97.45),
    "scorpion": ((7,) * 7, 12, "suit any king", "across 3", {"suits_leave": True}, None),
}
# Piles or card places, stock size, published rate.
OTHERS = {
    "golf": ((5,) * 7, 16, 45.109),
    "golf-strict": ((5,) * 7, 16, 26),
    "putt-putt": ((5,) * 7, 16, 93),
    "black-hole": ((3,) * 17, 0, 86.944),
    "worm-hole": ((3,) * 17, 0, 99.889),
    "all-in-a-row": ((4,) * 13, 0, 67.1),
    "tripeaks": ((1,) * 28, 23, 100 * 1457 / 1500),
    "pyramid": ((1,) * 28, 24, 100 * 998 / 1500),
    "aces-up": ((1,) * 4, 48, None),
    "simple-pairs": ((1,) * 9, 43, 24.3),
    "elevens": ((1,) * 9, 43, 10.7),
    "thirteens": ((1,) * 10, 42, 62.8),
    "bozo": ((), 52, None),
    "one-handed": ((), 52, None),
    "accordion": ((1,) * 52, 0, 99.999),
    "clock": ((4,) * 13, 0, 100 / 13),
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games"


def write(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    return Catalogue(folder)


def test_the_games_are_each_different_and_described():
    games = Catalogue().games()
    assert {rules.id for rules in games} >= {*BUILDING, *OTHERS}
    assert len(games) >= 150
    assert len(set(games)) == len({rules.description for rules in games}) == len(games)


@pytest.mark.parametrize("game", BUILDING)
def test_building_games(game):
    piles, hidden, building, stock, others, rate = BUILDING[game]
    build, lift, spaces = building.split()
    kind, size, draw, passes = (*stock.split(), "1", "1")[:4]
    canfield = {"reserves": (13,), "refill": "reserve"} if piles == (1,) * 4 else {}
    rules = built_in(game)
    expected = {
        **{
            "piles": piles,
            "build": build,
            "lift": lift,
            "spaces": spaces,
            "suits_leave": (build, lift) == ("any", "suit-run"),
        },
        **{"stock": kind, "draw": int(draw), "passes": int(passes) if passes.isdigit() else passes},
    }
    assert rules == rules_from_dict({**expected, **canfield, **others, "face_down": rules.face_down})
    assert (sum(piles_of(rules).face_down_counts), piles_of(rules).stock.dealt) == (hidden, int(size))
    assert (rules.published and rules.published.rate) == pytest.approx(rate, abs=1e-5)


@pytest.mark.parametrize("game", OTHERS)
def test_other_games(game):
    rules = built_in(game)
    assert (piles_of(rules).pile_sizes, piles_of(rules).stock.dealt) == OTHERS[game][:2]
    assert (rules.published and rules.published.rate) == pytest.approx(OTHERS[game][2], abs=0.001)


def test_every_name_finds_its_own_game_in_any_case():
    catalogue = Catalogue()
    for rules in catalogue.games():
        for name in (rules.id, rules.name, *rules.aliases):
            assert catalogue.find(name.upper()).id == rules.id
    assert catalogue.find(" baker’s_game ").id == "bakers-game"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("klondyke", "did you mean 'klondike'"),
        ("Demmon", "did you mean 'canfield'"),
        ("zzz", "`bozo games` lists them"),
        ("", "no game called ''"),
        ("nowhere/x.toml", "no rules file nowhere/x.toml"),
        ("x" * 9999, "no game called"),
        ("a\0b.toml", "no rules file"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_an_unknown_game(name, message):
    with pytest.raises(BadInputError, match=message):
        Catalogue().find(name)


def test_the_manuals_examples_load(folder):
    examples = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    catalogue = write(folder, **{f"example{number}": text for number, text in enumerate(examples)})
    assert (catalogue.problems(), len(catalogue.own_games())) == ([], len(examples))
    assert len(examples) > 5
    draw_two = catalogue.find("klondike (draw 2)")
    assert draw_two.rule_fields() == {**built_in("klondike").rule_fields(), "draw": 2}
    assert (draw_two.published, draw_two.aliases) == (None, ())


def test_the_manual_has_every_field():
    manual = MANUAL.read_text(encoding="utf-8")
    assert [name for name in FIELD_SPECS if f"| `{name}`" not in manual] == ["id"]
    assert [key for key in PileSet._fields if f"`{key}`" not in manual] == ["number"]


def test_parents_are_found_by_name_by_id_and_by_path(folder, tmp_path):
    catalogue = write(folder, base='parent = "Free Cell"\ncells = 3', middle='parent = "base"\nbuild = "suit"')
    write(tmp_path, far='parent = "middle"', farther='parent = "far.toml"\nspaces = "king"')
    rules = catalogue.find(str(tmp_path / "farther.toml"))
    assert (rules.id, rules.cells, rules.build, rules.spaces) == ("farther", 3, "suit", "king")


def test_an_own_game_never_takes_a_built_in_id(folder):
    catalogue = write(folder, Klondike='parent = "klondike"\ndraw = 2')
    assert catalogue.find("klondike").draw == 3
    assert catalogue.find("my-klondike").draw == 2
    assert catalogue.find(str(folder / "Klondike.toml")).id == "my-klondike"


def test_two_files_cannot_share_an_id(folder):
    catalogue = write(folder, **{"my game": 'parent = "golf"', "my_game": 'parent = "fan"'})
    assert [rules.id for rules in catalogue.own_games()] == ["my-game"]
    assert "my game.toml has the same id" in catalogue.problems()[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('parent = "klondike"\ndarw = 2', "no field 'darw'; did you mean 'draw'"),
        ('parent = "klondike"\ndraw = 0', "field 'draw' must be a whole number from 1 to 13, not 0"),
        ('parent = "klondike"\ndraw = "2"', "field 'draw' must be a whole number"),
        ('parent = "klondike"\ndraw = true', "field 'draw' .* not true"),
        ('parent = "klondike"\ndraw = 0x' + "f" * 5000, "field 'draw'"),
        ('parent = "klondike"\ndraw = ' + "9" * 5000, "too long"),
        ('parent = "klondike"\nspaces = "kings"', """field 'spaces' must be "any", "king\""""),
        ('parent = "klondike"\nwrap = true', "field 'wrap' does not apply to the build family"),
        ('parent = "klondike"\nfamily = "row"', "field 'family' must be \"build\""),
        ('parent = "klondike"\npiles = [30, 30]', "field 'piles' does not add up: the deal needs 60"),
        ('parent = "freecell"\npiles = [7, 7]', "field 'piles' does not add up: the deal leaves 38"),
        ('parent = "klondike"\npiles = [' + "1," * 61 + "]", "field 'piles' must be a list of at most 60"),
        ('parent = "yukon"\nface_down = [1, 1, 1, 1, 1, 1, 1]', "field 'face_down' must leave the top card of pile 1"),
        ('parent = "freecell"\ncells = 11', "field 'cells' must be a whole number from 0 to 10"),
        ('parent = "freecell"\ndraw = 2', "field 'draw' has no effect unless stock = \"waste\""),
        ('parent = "klondyke"', "field 'parent': .*did you mean 'klondike'"),
        ("parent = 3", "field 'parent' must be"),
        ('parent = "bad"', "field 'parent' makes a cycle: bad.toml -> bad.toml"),
        ("parent = klondike", "'parent = klondike' is not valid TOML: .*line 1.*quotes"),
        ('parent = "gay-gordons"\ngroups = ["Q K of other suits"]', "field 'groups' .*Q K of different suits"),
        ('parent = "suit-elevens"\ngroups = ["Q K of different suits"]', "field 'same_suit' cannot be true"),
        ('parent = "golf"\nid = "golf"', "field 'id'"),
        ('parent = "golf"\nname = "\\u001b[2J"', "field 'name' must be one line of printable text"),
        ('parent = "golf"\nname = " "', "field 'name' must not be blank"),
        ('parent = "golf"\npublished = 5', "field 'published' must be a table"),
        ('parent = "golf"\n[published]\nrate = nan\nsource = "x"', "field 'published.rate'"),
        ('parent = "golf"\n[published]\nrate = 5', "field 'published.source' is missing"),
        ("", "it is empty"),
        ("piles = " + "[" * 5000, "the limit is 20 levels"),
        ("piles" + ".a" * 3000 + " = 1", "the limit is 20 levels"),
        ("#" * 16_001, "the limit is 16,000 characters"),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_a_broken_file_is_named_with_its_field_and_stops_no_other(folder, text, message):
    catalogue = write(folder, bad=text, good='parent = "golf"')
    [problem] = catalogue.problems()
    assert re.match(f"{re.escape(str(folder / 'bad.toml'))}: .*{message}", problem)
    assert problem.isprintable()
    assert [rules.id for rules in catalogue.own_games()] == ["good"]
    with pytest.raises(RulesError, match=message):
        catalogue.find("bad")


def test_a_cycle_and_a_long_chain_of_parents(folder):
    chain = {f"link{number}": f'parent = "link{number + 1}"' for number in range(11)}
    catalogue = write(folder, one='parent = "two"', two='parent = "one.toml"', link11='parent = "golf"', **chain)
    with pytest.raises(RulesError, match=r"cycle: one.toml -> two.toml -> one.toml"):
        catalogue.find("one")
    with pytest.raises(RulesError, match="the limit is 10 parent files"):
        catalogue.find("link0")
    assert catalogue.find("link1") == built_in("golf")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it_from_a_web_page(folder, encoding):
    (folder / "Mine.TOML").write_bytes('```toml\r\nname =\xa0"Café"\r\nparent = "golf"\r\n```'.encode(encoding))
    assert Catalogue(folder).find("café").id == "mine"


def test_a_name_may_hold_joined_emoji(folder):
    assert write(folder, mine='parent = "golf"\nname = "👨\u200d🔬"').find("mine").name == "👨\u200d🔬"


def test_a_record_survives_as_plain_values():
    rules = rules_from_dict(rules_to_dict(built_in("klondike")))
    assert (rules, rules.name, rules.published) == (built_in("klondike"), "Klondike", built_in("klondike").published)


@pytest.mark.parametrize(
    ("game", "phrases"),
    [
        ("klondike", ["7 piles of 1, 2, 3, 4, 5, 6 and 7 cards", "Only a king", "turns 3 cards", "may come back"]),
        ("storehouse", ["from the twos, with ace after king", "refilled at once from the reserve", "3 passes"]),
        ("spider-2", ["104 cards, all spades or hearts", "only when no pile is empty", "all in one suit"]),
        ("elevens", ["total 11, or a jack, a queen and a king together"]),
        ("gay-gordons", ["total 11, two jacks, or a queen and a king of different suits"]),
        ("american-toad", ["the top card alone, or the whole pile", "2 passes"]),
        ("pyramid", ["total 13, or a king alone", "a queen 12"]),
        ("golf-strict", ["are not neighbours", "Nothing can be played on a king"]),
        ("bozo", ["Add 2 cards", "4 into an empty row", "Draw before comparing again"]),
        ("accordion", ["1 or 3 places to its left"]),
    ],
)
def test_the_description_states_the_rules(game, phrases):
    text = " ".join(describe_rules(built_in(game)))
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_no_two_games_get_the_same_description():
    assert len({tuple(describe_rules(rules)) for rules in Catalogue().games()}) == len(Catalogue().games())
    assert all(line.endswith(".") for seed in range(100) for line in describe_rules(random_rules(seed)))
