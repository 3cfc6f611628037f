"""Layout alone: for any rules, window and pile, every card has a place and every playable one can be reached."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, groupby, pairwise

import pytest
from textual.geometry import Region

from core.cards import parse_cards
from core.dealing import Deal
from core.errors import RulesError
from core.rules import (
    DISCARD,
    WASTE,
    Area,
    Catalogue,
    Place,
    Rules,
    built_in,
    piles_of,
    referee_for,
    rules_from_dict,
    rules_to_dict,
)
from core.rules.catalogue.game_files import built_in_ids
from core.rules.model.layout import Spread
from core.rules.model.moves import parse_place
from tests.support.catalogue import EVERYTHING, representative_games
from tests.support.random_games import random_named_rules
from tests.support.table import GAME_IDS, SMALL
from tui.table.input.labels import COMMAND_KEYS, pile_labels
from tui.table.layout import Part, Size, lay_out, layout_for
from tui.table.layout.folding import FEWEST_SLOTS, Fold, Slot, fold_pile
from tui.table.layout.placer import plan_for

WINDOWS = [Size(*SMALL), Size(81, 22), Size(100, 27), Size(120, 37), Size(200, 57), Size(80, 57), Size(240, 21)]
FIRST_PILE = Place(Area.TABLEAU, 0)


def played_on(rules, moves, seed=0):
    chance, referee = random.Random(seed), referee_for(rules)
    position = referee.deal(Deal(seed))
    for _ in range(moves):
        if legal := referee.legal_moves(position):
            position = referee.perform(position, chance.choice(legal))
    return position


def check(rules, position, window, focus=None):
    scene = lay_out(rules, position, window, focus)
    assert scene, f"{rules} does not fit {window}"
    screen = Region(0, 0, *window)
    # A pile that another is stacked on is no longer shown.
    unseen = position.discard if DISCARD not in scene.boxes and not scene.layout.is_dial else ()
    assert Counter(spot.card for spot in scene.spots) + Counter(unseen) == Counter(position.cards())
    labels = pile_labels(rules, position)
    for spot in scene.spots:
        assert spot.rect.intersection(screen).area == spot.rect.area > 0, (rules, window, spot)
        if spot.depth == 1 and spot.place in labels and spot.place.area is not Area.FOUNDATION:
            corners = [(spot.rect.x, spot.rect.y), (spot.rect.x + spot.rect.width - 1, spot.rect.y + 1)]
            assert all(scene.spot_at(*corner) == spot for corner in corners), (rules, window, spot)
    for place in labels:
        box = scene.boxes[place]
        if box.label_row is not None:
            cell = (box.x + box.size.width // 2, box.y + box.label_row)
            assert screen.contains(*cell) and scene.spot_at(*cell) is None, (rules, window, place)
    return scene


def test_every_game_fits_the_smallest_terminal_in_the_layout_that_its_file_gives():
    for rules in map(built_in, GAME_IDS):
        scene = check(rules, played_on(rules, 0), Size(*SMALL))
        if rules.layout:
            plan = plan_for(replace(scene.layout, defaults=()), Size(*SMALL))
            assert plan and plan.boxes == tuple(scene.boxes.values()), rules.id


def unknown(rules, **changes):
    """The same game as a player's own file would give it."""
    return replace(rules, id="mine", **changes)


@pytest.mark.parametrize("game_id", [rules.id for rules in representative_games(0)])
def test_a_game_fits_all_sorts_of_window_from_the_deal_and_later(game_id):
    rules = built_in(game_id)
    for position in (played_on(rules, 0), played_on(rules, 25))[not EVERYTHING :]:
        for window in WINDOWS if EVERYTHING else WINDOWS[2::2]:
            check(rules, position, window)


def with_worst_pile(rules, length, face_down):
    """The first pile holds `length` cards in no order, so that no run can be folded."""
    position = referee_for(rules).deal(Deal(1))
    cards = random.Random(1).sample(rules.deck, length)
    return position._replace(
        tableau=(tuple(cards), *position.tableau[1:]), face_down=(face_down, *position.face_down[1:])
    )


def check_reach(rules, length, face_down, every=1):
    position = with_worst_pile(rules, length, face_down)
    for depth in range(length - face_down, 0, -every):
        scene = check(rules, position, Size(*SMALL), (FIRST_PILE, depth))
        spot = next(spot for spot in scene.spots if spot[:2] == (FIRST_PILE, depth))
        assert spot.part is not Part.NOTHING and spot.folded == 1 and scene.spot_at(*spot.rect[:2]) == spot


def has_growing_piles(rules):
    piles = piles_of(rules)
    grows = piles.tableau and (any(piles.tableau[0].takes.on) or piles.draw.deals_across)
    return piles.foundations and not piles.matching and not piles.gallery_size and grows


@pytest.mark.parametrize("game_id", [rules.id for rules in representative_games(-1) if has_growing_piles(rules)])
def test_every_card_of_the_longest_pile_can_be_brought_into_view(game_id):
    rules = built_in(game_id)
    capacity = piles_of(rules).tableau[0].capacity
    check_reach(rules, capacity or min(40, len(rules.deck)), 0 if capacity else 5, every=1 if EVERYTHING else 3)


@pytest.mark.parametrize(("game_id", "length", "face_down"), [("klondike", 19, 6), ("spider", 40, 5), ("yukon", 40, 6)])
def test_the_worst_column_shows_every_face_up_card_at_once(game_id, length, face_down):
    rules = built_in(game_id)
    scene = check(rules, with_worst_pile(rules, length, face_down), Size(*SMALL))
    readable = [spot for spot in scene.spots if spot.place == FIRST_PILE and spot.face_up and spot.folded == 1]
    assert [scene.spot_at(*spot.rect[:2]) for spot in readable] == readable
    assert len(readable) == length - face_down


def test_cards_grow_with_the_window():
    rules = built_in("klondike")
    windows = [Size(*SMALL), Size(100, 32), Size(120, 37), Size(200, 57)]
    sizes = [lay_out(rules, played_on(rules, 0), window).boxes[FIRST_PILE].size for window in windows]
    assert sizes == [(7, 5), (11, 7), (15, 11), (21, 16)]


@pytest.mark.parametrize(("game_id", "rows"), [("klondike", 12), ("freecell", 12), ("spider", 1), ("yukon", 1)])
def test_in_a_large_window_the_columns_get_most_of_the_height(game_id, rows):
    rules = built_in(game_id)
    box = lay_out(rules, played_on(rules, 0), Size(200, 57)).boxes[FIRST_PILE]
    assert (box.y, box.room) == (rows, 57 - rows)


@pytest.mark.parametrize(("length", "heights"), [(5, [1, 2, 2, 2, 16]), (26, [1] * 21 + [2] * 4 + [16])])
def test_spare_rows_set_the_nearest_covered_cards_further_apart(length, heights):
    rules = built_in("klondike")
    scene = lay_out(rules, with_worst_pile(rules, length, 1), Size(200, 57))
    assert [spot.rect.height for spot in scene.spots if spot.place == FIRST_PILE] == heights


@pytest.mark.parametrize("game_id", ["klondike", "freecell", "pyramid", "golf", "accordion", "beleaguered-castle"])
def test_the_table_is_centred(game_id):
    rules = built_in(game_id)
    zones = [box.zone for box in lay_out(rules, played_on(rules, 0), Size(200, 57)).boxes.values()]
    assert abs(min(zone.x for zone in zones) - (200 - max(zone.x + zone.width for zone in zones))) <= 1


@pytest.mark.parametrize("window", [Size(*SMALL), Size(120, 37)])
def test_a_row_of_up_to_52_cards_is_one_unbroken_line_in_which_each_shows(window):
    rules = built_in("bozo")
    for length in range(53):
        row = tuple((card,) for card in rules.deck[:length])
        position = played_on(rules, 0)._replace(tableau=row, face_down=(0,) * length, stock=rules.deck[length:])
        scene = check(rules, position, window)
        spots = [spot for spot in scene.spots if spot.place.area is Area.TABLEAU]
        assert all(scene.spot_at(*spot.rect[:2]) == spot for spot in spots)
        for left, right in pairwise(spot.rect for spot in spots):
            assert (left.y, left.height) == (right.y, right.height) and right.x - left.x - left.width in (0, 1)
        assert length > 46 or all(spot.part is Part.WHOLE for spot in spots[-4:])


@pytest.mark.parametrize("game_id", ["pyramid", "tripeaks"])
def test_a_card_of_a_peak_lies_between_the_two_that_cover_it(game_id):
    rules = built_in(game_id)
    boxes = lay_out(rules, played_on(rules, 0), Size(*SMALL)).boxes
    for slot, rule in enumerate(piles_of(rules).tableau):
        if covers := rule.covered_by:
            card, left, right = (boxes[Place(Area.TABLEAU, each)] for each in (slot, *covers))
            assert card.x - left.x == right.x - card.x and card.y < left.y == right.y
            assert card.zone.overlaps(left.zone)


def test_the_clock_has_its_hours_in_their_places():
    rules = built_in("clock")
    boxes = list(lay_out(rules, played_on(rules, 0), Size(*SMALL)).boxes.values())
    three, six, nine, twelve, kings = (boxes[hour - 1] for hour in (3, 6, 9, 12, 13))
    assert twelve.x == kings.x == six.x and twelve.y < kings.y < six.y
    assert nine.y == kings.y == three.y and nine.x < kings.x < three.x


def own_games():
    """The largest that each field allows, then random mixtures."""
    crowded = Rules(decks=2, piles=(2,) * 20, cells=10, reserves=(3,) * 10, stock="waste", draw=3, lift="any")
    yield from (crowded, replace(crowded, piles=(4,) * 13), replace(crowded, piles=(52,)))
    yield from (replace(crowded, decks=3, piles=(3,) * piles, reserves=(1,) * 16) for piles in (6, 13, 24))
    yield from (replace(built_in("clock"), ranks=ranks) for ranks in range(2, 14))
    yield from (replace(built_in("bozo"), distances=(distance,)) for distance in range(2, 9))
    yield from (replace(built_in("elevens"), slots=slots) for slots in range(2, 41, 1 if EVERYTHING else 7))
    chance = random.Random(5)
    for _ in range(400 if EVERYTHING else 40):
        piles = tuple(chance.choices(range(chance.choice([2, 4, 7, 30])), k=chance.randint(1, 20)))
        with suppress(RulesError):
            yield chance.choice(
                [
                    lambda piles=piles: Rules(
                        decks=chance.randint(1, 3),
                        piles=piles,
                        cells=chance.choice([0, 1, 4, 10]),
                        reserves=(2,) * chance.choice([0, 0, 1, 16]),
                        stock=chance.choice(["waste", "across"]),
                        draw=chance.choice([1, 3]),
                        suits_leave=chance.random() < 0.3,
                    ),
                    lambda piles=piles: replace(built_in("golf"), piles=piles, cells=chance.randint(0, 2)),
                    lambda piles=piles: replace(built_in("aces-up"), piles=piles),
                    lambda piles=piles: replace(built_in("pyramid"), shape="piles", piles=piles),
                    lambda: replace(
                        built_in(chance.choice(["pyramid", "tripeaks"])),
                        peaks=chance.randint(1, 4),
                        rows=chance.randint(2, 9),
                    ),
                ]
            )()


def test_a_players_own_games_of_up_to_24_piles_fit_80x24_with_distinct_keys():
    games = list(own_games())
    assert len(games) > (200 if EVERYTHING else 45)
    for rules in games:
        position = played_on(rules, 3)
        for window in (Size(*SMALL), Size(132, 40)):
            check(rules, position, window)
        labels = pile_labels(rules, position)
        keys = [key for place, key in labels.items() if place.area is not Area.FOUNDATION]
        assert len(set(keys)) == len(keys) and not COMMAND_KEYS & set(labels.values())
    check_reach(games[0], 60, 3)


@pytest.mark.parametrize(("turn", "window"), list(enumerate([(0, 0), (1, 1), (20, 5), (200, 2), (3, 60)])))
def test_a_tiny_window_has_no_layout(turn, window):
    games = representative_games(0, slice(turn, None, 5))
    assert [rules.id for rules in games if lay_out(rules, played_on(rules, 0), Size(*window))] == []


def test_any_file_of_named_piles_has_a_default_layout():
    games = [random_named_rules(seed, 13) for seed in range(50 if EVERYTHING else 15)]
    games += [unknown(rules, layout=()) for rules in map(built_in, GAME_IDS) if rules.layout]
    for rules in games:
        check(rules, played_on(rules, 3), Size(*SMALL))


def random_layout(rules, chance):
    """Each set whole or in two parts, spread any way, among dots, in up to three panels of up to four rows."""
    words = ["."] * chance.randrange(3)
    for name, places in piles_of(rules).sets.items():
        cut = chance.randrange(len(places))
        for word in (f"{name}[{cut}-1]", name) if cut else (name,):
            words.append(word + chance.choice(["", "", ":down", ":left", ":right", ":squared"]) * (name != "stock"))
    rows = [[""] * panels for panels in [chance.randint(1, 3)] * chance.randint(1, 4)]
    for word in chance.sample(words, len(words)):
        chance.choice(rows)[chance.randrange(len(rows[0]))] += f" {word}"
    return tuple("|".join(row) or " " for row in rows)


def test_in_any_layout_that_a_player_writes_no_pile_covers_another():
    games = ["klondike", "freecell", "spider", "golf", "elevens", "osmosis", "bristol", "terrace", "windmill", "mod3"]
    for seed in range(80 if EVERYTHING else 30):
        chance, rules = random.Random(seed), built_in(games[seed % len(games)])
        rules = replace(rules, layout=random_layout(rules, chance))
        scene = check(rules, played_on(rules, 10, seed), chance.choice(WINDOWS))
        # Finished suits at the side of the table do overlap, and have no labels.
        zones = [box.zone for box in scene.boxes.values() if box.label_row is not None]
        assert not any(one.intersection(other).area for one, other in combinations(zones, 2)), rules.layout


def picture(rules, window=SMALL):
    """The piles by the lines in which they lie, each from the left."""
    boxes = sorted(lay_out(rules, played_on(rules, 0), Size(*window)).boxes.values(), key=lambda box: (box.y, box.x))
    return [" ".join(str(box.place) for box in line) for _, line in groupby(boxes, lambda box: box.y)]


@pytest.mark.parametrize("window", [SMALL, (120, 37)])
@pytest.mark.parametrize(
    ("game_id", "lines"),
    [
        ("terrace", ["s r1", "f1 f2 f3 f4 f5 f6 f7 f8", "t1 t2 t3 t4 t5 t6 t7 t8 t9"]),
        ("windmill", ["s t1", "f2 t2 f3", "t3 t4 f1 t5 t6", "f4 t7 f5", "t8"]),
        ("chessboard", ["t1 t6", "f1", "t2 t7", "f2", "t3 t8", "f3", "t4 t9", "f4", "t5 t10"]),
        ("napoleons-tomb", ["s f1 c1 f2", "c2 f5 c3", "f3 c4 f4"]),
    ],
)
def test_a_game_lies_as_its_file_says(game_id, lines, window):
    # A waste that is fanned downwards keeps to no line.
    without_waste = (
        " ".join(pile for pile in line.split() if pile != "w") for line in picture(built_in(game_id), window)
    )
    assert list(filter(None, without_waste)) == lines


def test_every_waste_that_may_be_looked_through_has_room_for_a_fan():
    for rules in map(built_in, built_in_ids()):
        if piles_of(rules).waste_is_open:
            box = lay_out(rules, played_on(rules, 0), Size(120, 37)).boxes[WASTE]
            assert box.room > (box.size.height if box.spread is Spread.DOWN else box.size.width), rules.id


def test_a_cross_and_a_block_are_straight():
    def columns(game_id, *groups):
        boxes = lay_out(built_in(game_id), played_on(built_in(game_id), 0), Size(*SMALL)).boxes
        return [len({boxes[parse_place(place)].x for place in group.split()}) for group in groups]

    assert columns("royal-east", "t1 t3 t5", "f1 t2 f3", "f2 t4 f4") == [1, 1, 1]
    assert columns("royal-cotillion", "f1 f2 f3 f4", "f5 f6 f7 f8", "r1 r5 r9 r13", "r4 r8 r12 r16") == [1, 1, 1, 1]


def test_all_of_the_terrace_can_be_read():
    rules = built_in("terrace")
    spots = [spot for spot in check(rules, played_on(rules, 0), Size(*SMALL)).spots if spot.place.area is Area.RESERVE]
    assert len(spots) == 11 and all(spot.face_up and spot.folded == 1 and spot.rect.width >= 3 for spot in spots)


def test_games_that_differ_only_in_layout_are_not_taken_for_each_other():
    usual = built_in("klondike")
    mirrored = replace(usual, layout=("foundations waste stock", "tableau[7-1]"))
    assert picture(usual) == ["s w f1 f2 f3 f4", "t1 t2 t3 t4 t5 t6 t7"]
    assert picture(mirrored) == ["f1 f2 f3 f4 w s", "t7 t6 t5 t4 t3 t2 t1"]


def test_a_layout_that_does_not_fit_gives_way_to_the_default():
    usual = built_in("klondike")
    tall = replace(usual, layout=("stock waste foundations", *["tableau:right"] * 7))
    assert picture(tall, (80, 20)) == picture(usual, (80, 20)) and picture(tall, (120, 37))[-1] == "t7"


@pytest.mark.parametrize("game_id", ["fortress", "osmosis+passes=2"])
def test_a_game_saved_without_a_layout_takes_that_of_the_built_in_game(game_id):
    rules = Catalogue().find(game_id)
    saved = rules_from_dict({name: value for name, value in rules_to_dict(rules).items() if name != "layout"})
    assert rules.layout and not saved.layout and picture(saved) == picture(rules)


def test_other_rules_under_the_id_of_a_built_in_game_do_not():
    assert not layout_for(replace(built_in("fortress"), layout=(), build="any")).written


def test_folding_hides_as_little_as_it_can():
    pile = parse_cards("2C 3C 4C KS QS JS 10S 9S 4H 8D")
    folds = {
        slots: [slot for slot in fold_pile(pile, 3, slots) if slot.fold is not Fold.NONE] for slots in (10, 8, 6, 3)
    }
    backs = Slot(0, 3, Fold.HEAP)
    assert folds == {
        10: [],
        8: [backs],
        6: [backs, Slot(3, 6, Fold.RUN)],
        3: [backs, Slot(3, 8, Fold.RUN), Slot(8, 10, Fold.PAIR)],
    }


def test_any_pile_folds_into_any_room_with_each_card_once():
    chance = random.Random(3)
    for _ in range(500):
        pile = tuple(card for _ in range(chance.randint(1, 20)) for card in range(40, 40 - chance.randint(1, 5), -1))
        face_down, room = chance.randrange(len(pile)), chance.randint(FEWEST_SLOTS, 20)
        slots = fold_pile(pile, face_down, room, chance.randrange(face_down, len(pile)))
        assert len(slots) <= room
        assert [index for start, stop, _ in slots for index in range(start, stop)] == list(range(len(pile)))
