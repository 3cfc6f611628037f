"""What the coach counts in a position. A position's cost is the sum of the counts, each times its weight.

Each feature is a number here, and has a name in the files of weights.
"""

# For each feature: its name; its weight before any fitting; and how large a count is as telling as one card.
FEATURES: list[tuple[str, float, float]] = []


def _feature(name: str, start: float = 0, unit: float = 1) -> int:
    FEATURES.append((name, start, unit))
    return len(FEATURES) - 1


# Of each move of a line, and of a draw that shows a card.
MOVE = _feature("move", 0.1)
DRAW = _feature("draw")
# This one only orders the search. See `LookAhead.cost_of_repeating`.
REPEAT = _feature("repeated_move")
# Of the tableau. A *break* is a card that is not built on the one beneath. A *link* is a card that can go home directly
# before the one beneath, as the 5♥ on the 6♥ can. A card's *height* is the number of cards that go home under it.
CARD = _feature("card", 1)
HEIGHT = _feature("card_height", unit=12)
PILE_SQUARED = _feature("pile_length_squared", unit=20)
FACE_DOWN = _feature("face_down_card", 2)
FACE_DOWN_SQUARED = _feature("face_down_cards_squared", unit=8)
FACE_DOWN_PILE = _feature("pile_with_face_down_card")
TURNED = _feature("card_just_turned", -1)
BREAK = _feature("break", 1)
BREAK_HEIGHT = _feature("break_height", unit=12)
BREAKS_SQUARED = _feature("breaks_squared", unit=8)
BREAK_OVER_FACE_DOWN = _feature("break_over_face_down_card", unit=2)
STEP_UP = _feature("ranks_above_card_beneath", unit=8)
STEP_DOWN = _feature("ranks_below_card_beneath", unit=8)
LINK = _feature("link", -0.5)
LINK_HEIGHT = _feature("link_height", unit=12)
LINKS_SQUARED = _feature("links_in_a_row_squared", unit=16)
TOP_LINKS = _feature("link_at_top_of_pile", unit=4)
BREAK_OVER_LOWER = _feature("break_over_lower_card")
BUILT_OVER_LOWER = _feature("built_over_lower_card", unit=2)
OVER_EARLIER = _feature("card_over_one_that_it_waits_for", 1)
OVER_PARENT = _feature("break_over_its_parent")
OVER_DOUBLE = _feature("card_over_its_double")
OVER_BREAK = _feature("card_over_break", unit=3)
BURIED_LOW = _feature("depth_of_low_cards", unit=48)
NO_PARENT = _feature("card_without_parent_on_another")
NO_PARENT_DEPTH = _feature("card_under_one_without_parent", unit=4)
BOTTOM_HEIGHT = _feature("height_of_bottom_card", unit=8)
TOP_HEIGHT = _feature("height_of_top_card", unit=12)
DEAD_TOP = _feature("pile_that_takes_nothing")
IN_ORDER = _feature("pile_in_order")
IN_ORDER_HEIGHT = _feature("height_of_pile_in_order", unit=8)
ONE_BREAK = _feature("pile_with_one_break")
LIFTS_WHOLE = _feature("pile_that_lifts_whole")
RUN_FROM_TURNING = _feature("run_on_face_down_card")
LIFT_FROM_TURNING = _feature("face_down_card_one_move_away")
NEARLY_EMPTY = _feature("nearness_of_pile_to_empty", unit=24)
NEARLY_FREE = _feature("nearness_to_empty_with_a_parent_for_each_card", unit=24)
NEARLY_TURNED = _feature("nearness_of_face_down_card", unit=24)
MISPLACED = _feature("card_out_of_place", 2)
# Of the cells and reserves, the waste and the stock.
CELL = _feature("card_in_cell", 2)
RESERVE = _feature("card_in_reserve", 2)
HELD_HEIGHT = _feature("height_of_card_in_cell_or_reserve", unit=12)
WASTE = _feature("card_in_waste", 1.5)
WASTE_LOW = _feature("low_cards_in_waste", unit=8)
WASTE_OVER_EARLIER = _feature("waste_card_over_one_that_it_waits_for")
STOCK = _feature("card_in_stock", 2)
SPARE_STOCK = _feature("card_in_stock_that_need_not_be_played", -1)
PASS = _feature("pass_used", 10, unit=0.25)
REACHABLE = _feature("stock_card_in_reach", unit=3)
# Of the whole table. A card is *wanted* if a foundation takes it, and *fits* if a tableau pile does.
SPACE = _feature("space", -1)
FIRST_SPACE = _feature("first_space", -1)
SECOND_SPACE = _feature("second_space")
USABLE_SPACE = _feature("space_that_a_card_can_fill")
UNEVEN_HOMES = _feature("foundation_length_squared", unit=16)
WANTED_ON_TOP = _feature("wanted_card_on_top")
WANTED_NEAR_TOP = _feature("wanted_card_under_one_or_none", unit=2)
WANTED_IN_REACH = _feature("wanted_card_under_three_or_fewer", unit=2)
WANTED_IN_SIGHT = _feature("wanted_card_in_sight", unit=2)
VARIETY = _feature("different_cards_that_fit", unit=4)
FITS_NOW = _feature("move_between_piles", unit=2)
FITS_LATER = _feature("covered_break_that_fits", unit=3)
WASTE_FITS = _feature("waste_card_near_top_that_fits", unit=2)
UNSEEN_FITS = _feature("share_of_unseen_cards_that_fit", unit=16)
UNSEEN_WANTED = _feature("share_of_unseen_cards_wanted", unit=16)
UNSEEN_PARENTS = _feature("share_of_unseen_cards_that_let_one_move", unit=16)
TURNED_FITS = _feature("chance_that_turned_card_fits", unit=16)
TURNED_PARENT = _feature("chance_that_turned_card_lets_one_move", unit=16)
TURNED_SPACE = _feature("space_for_turned_card")
SUIT_ON_TOP = _feature("ranks_of_best_suit_on_top_squared", unit=24)
# Of cards that overlap, and of games in which cards leave by their ranks.
COVERED = _feature("covered_card", 1.5)
UNDER_PARTNER = _feature("card_under_its_partner")
COVERS = _feature("card_over_another", unit=8)
SCARCE = _feature("cards_with_few_partners_left", unit=16)
WITHOUT_PARTNER = _feature("card_with_no_partner_left", 2)
# Of games in which a card that has been placed can only go home. `PlacingSpace.rehearse` counts these.
STUCK = _feature("card_that_can_never_go_home", 4)
WAITING = _feature("stock_card_to_wait_for", unit=32)
TOP_GOES_LATE = _feature("card_home_before_top_of_pile", unit=16)
COUNT = len(FEATURES)

# What has been counted of a pile is kept in a row of the cache: its key and cost, and then sets of faces. Those are the
# cards within 1, 2 and 4 of the top and all that are known; the cards that the pile takes; the top run's lowest card
# and its parents; the covered breaks; and the links on top.
KEY, COST, TOP, TOP_TWO, TOP_FOUR, KNOWN, TAKES, HEAD, HEAD_PARENTS, COVERED_HEADS, LINKED, ROW = range(12)

# The network's inputs belong to groups: the table, each rank, each suit and each pile. A group's number is kept in the
# bits above its input's. Each group, and the hidden layer, has WIDTH units.
TABLE_GROUP, FIRST_RANK_GROUP, FIRST_SUIT_GROUP, FIRST_PILE_GROUP, GROUPS = 0, 1, 14, 18, 64
INPUT_BITS, WIDTH = 10, 32
# The network adds this to a cost each time that it divides the odds of winning by e.
COST_OF_ODDS = 250_000
