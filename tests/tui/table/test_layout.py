"""Layout alone: for any rules, window and pile, every card has a place and every playable one can be reached."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import pytest

from core.cards import parse_cards
from core.dealing import Deal
from core.errors import RulesError
from core.rules import DISCARD, Area, Place, Rules, built_in, referee_for
from tests.support.catalogue import representative_games
from tests.support.table import GAME_IDS, SMALL
from tui.table.input.labels import COMMAND_KEYS, pile_labels
from tui.table.layout import Part, Rect, Size, lay_out
from tui.table.layout.folding import FEWEST_SLOTS, Fold, Slot, fold_pile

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
    screen = Rect(0, 0, *window)
    # A pile that another is stacked on is no longer shown.
    unseen = position.discard if DISCARD not in scene.seats and rules.family != "clock" else ()
    assert Counter(spot.card for spot in scene.spots) + Counter(unseen) == Counter(position.cards())
    labels = pile_labels(rules, position)
    for spot in scene.spots:
        assert spot.rect.overlap(screen) == spot.rect.width * spot.rect.height > 0, (rules, window, spot)
        if spot.depth == 1 and spot.place in labels and spot.place.area is not Area.FOUNDATION:
            corners = [(spot.rect.x, spot.rect.y), (spot.rect.x + spot.rect.width - 1, spot.rect.y + 1)]
            assert all(scene.spot_at(*corner) == spot for corner in corners), (rules, window, spot)
    for place in labels:
        seat = scene.seats[place]
        if seat.label_row is not None:
            cell = (seat.x + seat.size.width // 2, seat.y + seat.label_row)
            assert screen.contains(*cell) and scene.spot_at(*cell) is None, (rules, window, place)
    return scene


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_every_game_fits_every_window_from_the_deal_and_later(game_id):
    rules = built_in(game_id)
    for position in (played_on(rules, 0), played_on(rules, 25)):
        for window in WINDOWS:
            check(rules, position, window)


def with_worst_pile(rules, length, face_down):
    """The first pile holds `length` cards in no order, so that no run can be folded."""
    position = referee_for(rules).deal(Deal(1))
    cards = random.Random(1).sample(rules.deck, length)
    return position._replace(
        tableau=(tuple(cards), *position.tableau[1:]), face_down=(face_down, *position.face_down[1:])
    )


def check_reach(rules, length, face_down):
    position = with_worst_pile(rules, length, face_down)
    for depth in range(1, length - face_down + 1):
        scene = check(rules, position, Size(*SMALL), (FIRST_PILE, depth))
        spot = next(spot for spot in scene.spots if spot[:2] == (FIRST_PILE, depth))
        assert spot.part is not Part.NOTHING and spot.folded == 1 and scene.spot_at(*spot.rect[:2]) == spot


def has_growing_piles(rules):
    return (
        rules.family == "build"
        and not rules.gallery
        and (rules.build != "none" or rules.must_place or rules.stock == "across")
    )


@pytest.mark.parametrize("game_id", [rules.id for rules in representative_games(-1) if has_growing_piles(rules)])
def test_every_card_of_the_longest_pile_can_be_brought_into_view(game_id):
    rules = built_in(game_id)
    check_reach(rules, rules.cap or min(40, len(rules.deck)), 0 if rules.cap else 5)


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
    sizes = [lay_out(rules, played_on(rules, 0), window).seats[FIRST_PILE].size for window in windows]
    assert sizes == [(7, 5), (11, 7), (15, 11), (21, 16)]


@pytest.mark.parametrize(("game_id", "rows"), [("klondike", 12), ("freecell", 12), ("spider", 1), ("yukon", 1)])
def test_in_a_large_window_the_columns_get_most_of_the_height(game_id, rows):
    rules = built_in(game_id)
    seat = lay_out(rules, played_on(rules, 0), Size(200, 57)).seats[FIRST_PILE]
    assert (seat.y, seat.room) == (rows, 57 - rows)


@pytest.mark.parametrize(("length", "heights"), [(5, [1, 3, 3, 3, 16]), (26, [1] * 23 + [3, 3, 16])])
def test_spare_rows_show_the_large_index_of_the_nearest_covered_cards(length, heights):
    rules = built_in("klondike")
    scene = lay_out(rules, with_worst_pile(rules, length, 1), Size(200, 57))
    assert [spot.rect.height for spot in scene.spots if spot.place == FIRST_PILE] == heights


@pytest.mark.parametrize("game_id", ["klondike", "freecell", "pyramid", "golf", "accordion", "beleaguered-castle"])
def test_the_table_is_centred(game_id):
    rules = built_in(game_id)
    zones = [seat.zone for seat in lay_out(rules, played_on(rules, 0), Size(200, 57)).seats.values()]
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
    seats = lay_out(rules, played_on(rules, 0), Size(*SMALL)).seats
    for slot, covers in enumerate(rules.covers):
        if covers:
            card, left, right = (seats[Place(Area.TABLEAU, each)] for each in (slot, *covers))
            assert card.x - left.x == right.x - card.x and card.y < left.y == right.y
            assert card.zone.overlap(left.zone) > 0


def test_the_clock_has_its_hours_in_their_places():
    rules = built_in("clock")
    seats = list(lay_out(rules, played_on(rules, 0), Size(*SMALL)).seats.values())
    three, six, nine, twelve, kings = (seats[hour - 1] for hour in (3, 6, 9, 12, 13))
    assert twelve.x == kings.x == six.x and twelve.y < kings.y < six.y
    assert nine.y == kings.y == three.y and nine.x < kings.x < three.x


def own_games():
    """The largest that each field allows, then random mixtures."""
    crowded = Rules(decks=2, piles=(2,) * 20, cells=10, reserves=(3,) * 10, stock="waste", draw=3, lift="any")
    yield from (crowded, replace(crowded, piles=(4,) * 13), replace(crowded, piles=(52,)))
    yield from (replace(crowded, decks=3, piles=(3,) * piles, reserves=(1,) * 16) for piles in (6, 13, 24))
    yield from (replace(built_in("clock"), ranks=ranks) for ranks in range(2, 14))
    yield from (replace(built_in("bozo"), distances=(distance,)) for distance in range(2, 9))
    yield from (replace(built_in("elevens"), slots=slots) for slots in range(2, 41))
    chance = random.Random(5)
    for _ in range(400):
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
    assert len(games) > 200
    for rules in games:
        position = played_on(rules, 3)
        for window in (Size(*SMALL), Size(132, 40)):
            check(rules, position, window)
        labels = pile_labels(rules, position)
        keys = [key for place, key in labels.items() if place.area is not Area.FOUNDATION]
        assert len(set(keys)) == len(keys) and not COMMAND_KEYS & set(labels.values())
    check_reach(games[0], 60, 3)


@pytest.mark.parametrize("window", [(0, 0), (1, 1), (20, 5), (200, 2), (3, 60)])
def test_a_tiny_window_has_no_layout(window):
    assert [rules.id for rules in representative_games(0) if lay_out(rules, played_on(rules, 0), Size(*window))] == []


def test_folding_hides_as_little_as_it_can():
    pile = parse_cards("2C 3C 4C KS QS JS 10S 9S 4H 8D")
    folds = {
        slots: [slot for slot in fold_pile(pile, 3, slots) if slot.fold is not Fold.NONE] for slots in (10, 8, 6, 3)
    }
    backs = Slot(0, 3, Fold.BACKS)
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
