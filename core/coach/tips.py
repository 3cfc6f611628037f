"""Tips for a game, in a player's words. The coach's weights price each piece of advice, and the dearest is given."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from core.coach.fair import features
from core.coach.fair.methods import Weights, method_for, shipped_method
from core.errors import BadInputError
from core.rules import Area, PileRules, Rules, piles_of
from core.rules.model.words import Build, Direction, Family, Remove, Spaces

_MOST_TIPS = 4


class _Tip(NamedTuple):
    words: str
    # What one typical lapse from the advice adds to the count of each feature.
    lapse: Mapping[int, float]

    def cost(self, weights: Weights) -> float:
        return sum(count * sum(weights[feature]) for feature, count in self.lapse.items())


# These games have no weights. Their tips put the fixed measures of their searches into words.
_UNFITTED_TIPS = {
    Family.GAPS: (
        "Add to the cards in order at the left of each row: only those are kept.",
        "Avoid opening a gap after a king, where nothing can go.",
        "Pick the gap that you want, and work back along the moves that would open it.",
    ),
    Family.ROW: (
        "Keep as many moves open as you can, rather than taking the first that you see.",
        "Pick a rank that lies near the end of the row, and leave its cards uncovered until the last.",
        "Do not strand a card that has no match in suit or rank left near it.",
    ),
    Remove.FOUR: (
        "Gather cards of one rank whenever you can, so that they stay together in the next round.",
        "Look at the card that a move uncovers: it may move too.",
        "If a round changes nothing, make a different move in the next.",
    ),
    Family.MATCH: (
        "Before you take a pair, see which cards will be neighbours once the grid closes up.",
        "Where a card has two partners, leave the one that has another chance.",
        "Clear pairs before you close up, to bring in more of the stock.",
    ),
}


def tips_for(rules: Rules) -> list[str]:
    """Three or four, the most valuable first; none for a game without choices."""
    if not rules.has_choices:
        return []
    piles = piles_of(rules)
    if piles.family in (Family.GAPS, Family.ROW) or piles.matching is Remove.FOUR or piles.closes_on_draw:
        return list(_UNFITTED_TIPS[Remove.FOUR if piles.matching is Remove.FOUR else piles.family])
    try:
        weights = method_for(rules).weights
    except BadInputError:
        # The player's own weights are damaged, which the hints report. The rules should still open.
        weights = shipped_method(rules).weights
    offered = [*_of_any_piles(piles), *(_of_matching(piles) if piles.matching else _of_building(piles))]
    best = sorted(offered, key=lambda tip: -tip.cost(weights))[:_MOST_TIPS]
    return [tip.words for place, tip in enumerate(best) if place < _MOST_TIPS - 1 or tip.cost(weights) > 0]


def _of_any_piles(piles: PileRules) -> Iterator[_Tip]:
    if any(piles.face_down_counts) and not piles.overlaps:
        turning = {features.FACE_DOWN: 1, features.FACE_DOWN_SQUARED: 5, features.TURNED: -1}
        deepest = ", starting with the pile that hides the most" * (len(set(piles.face_down_counts)) > 2)
        yield _Tip(f"Turn up face-down cards whenever you can{deepest}.", turning)
    if any(rule.space_takes_from for rule in piles.cells):
        held = {features.CELL: 1, features.HELD_HEIGHT: 6}
        yield _Tip("Keep your cells free. Before you fill one, know how the card will get out again.", held)
    if any(rule.dealt > 1 for rule in piles.reserves):
        yield _Tip(
            "Play from the reserve before anything else that fits: its cards are the hardest to reach.",
            {features.RESERVE: 2},
        )
    elif piles.reserves:
        yield _Tip("The reserve's cards can be played at any time, so find each a good use.", {features.RESERVE: 1})
    if piles.draw.turns_to_waste and piles.draw.passes not in (1, None):
        yield _Tip("The passes through the stock are few. Get all that you can from each.", {features.PASS: 0.25})
    column = piles.tableau[-1] if piles.tableau else piles.stock
    if column.spaces is not Spaces.NONE and column.space_takes_from and not column.refilled_from:
        room = {features.SPACE: -1, features.FIRST_SPACE: -1, features.USABLE_SPACE: -1}
        if len(column.takes.empty) > 4:
            yield _Tip("Empty a pile as soon as you can, and fill the space only for a good reason.", room)
        else:
            yield _Tip("Empty a pile when you have a card ready that can fill the space.", room)


def _of_building(piles: PileRules) -> Iterator[_Tip]:
    column, draw = piles.tableau[-1] if piles.tableau else piles.stock, piles.draw
    is_placed = draw.waits_for_waste and column.direction is Direction.ANY_RANK
    if piles.gallery_size:
        yield _Tip(
            "Clear out the cards that lie in the wrong row, so that the right ones can start there.",
            {features.MISPLACED: 2},
        )
    if piles.collects:
        in_suit = {features.LINK: -1, features.LINKS_SQUARED: -5, features.LINK_HEIGHT: -6, features.TOP_LINKS: -1}
        if column.build is not Build.SUIT:
            yield _Tip("Build in suit where you can: only such a run moves as one.", in_suit)
        yield _Tip("Gather the cards of one suit where you can reach them, and finish it.", {features.SUIT_ON_TOP: -20})
        yield _Tip(
            "Build on the higher cards first, so that the lower ones still have somewhere to go.",
            {features.TOP_HEIGHT: -4, features.VARIETY: -1},
        )
    else:
        low = {
            features.OVER_EARLIER: 1,
            features.BREAK_OVER_LOWER: 1,
            features.BURIED_LOW: 12,
            features.STUCK: is_placed,
        }
        if is_placed:
            yield _Tip("Put a card only on one that goes home later. Best of all is the card that follows it.", low)
            yield _Tip(
                "Keep one pile for the cards that go home last.", {features.TOP_GOES_LATE: 8, features.WAITING: 8}
            )
        else:
            yield _Tip("Dig out the cards that the foundations need first, and avoid burying them deeper.", low)
        yield _Tip(
            "Keep the foundations level: a card that runs ahead may still be needed to build on.",
            {features.UNEVEN_HOMES: 8},
        )
        yield _Tip(
            "Send cards home when that uncovers something, or leaves nothing stranded.",
            {features.CARD: 1, features.HEIGHT: 3},
        )
    if column.build is not Build.NONE and not is_placed:
        tidy = {features.BREAK: 1, features.BREAK_HEIGHT: 6, features.BREAKS_SQUARED: 3, features.OVER_BREAK: 1}
        yield _Tip(f"Put as many cards in sequence as you can{' before each deal' * draw.deals_across}.", tidy)
        choices = {features.VARIETY: -2, features.FITS_NOW: -1, features.DEAD_TOP: 1}
        yield _Tip("Keep different ranks on top of your piles, so that more cards have a place to go.", choices)
    if draw.turns_to_waste and not draw.waits_for_waste:
        if draw.passes == 1:
            waste = {features.WASTE: 1, features.WASTE_LOW: 6, features.WASTE_OVER_EARLIER: 1}
            yield _Tip("The stock is seen only once. Play from the waste when you can, above all its low cards.", waste)
        elif draw.at_a_time > 1:
            order = {features.WASTE: 1, features.REACHABLE: -3}
            yield _Tip(
                "Each card that you take from the waste changes what the next pass shows, so plan the order.", order
            )
        else:
            yield _Tip(
                "The stock will come round again, so take a card when it helps the tableau.", {features.WASTE: 1}
            )
    if piles.redeal:
        yield _Tip("Send home all that you can before a redeal.", {features.CARD: 1, features.PASS: 0.25})
    if draw.deals_round and column.build is Build.NONE:
        yield _Tip(
            "Look at what each move uncovers before you deal, as a deal covers it again.", {features.WANTED_ON_TOP: -1}
        )


def _of_matching(piles: PileRules) -> Iterator[_Tip]:
    scarce = {features.SCARCE: 8, features.WITHOUT_PARTNER: 1}
    if piles.matching is Remove.LOWER:
        yield _Tip(
            "Move aces to spaces: one that lies on other cards buries them for good.",
            {features.NO_PARENT_DEPTH: 2, features.OVER_BREAK: 2},
        )
        yield _Tip("Fill a space from the pile where that lets you discard the most.", {features.CARD: 2})
        return
    if piles.matching is Remove.NEIGHBOUR:
        yield _Tip("Look for the longest run before you play its first card.", {features.CARD: 2, features.BREAK: 1})
        yield _Tip("Count the ranks that have gone, and save the few cards that can still take an awkward one.", scarce)
        if piles.draw.onto:
            yield _Tip("Draw only when nothing plays, unless waiting makes a longer run.", {features.SPARE_STOCK: -1})
    else:
        yield _Tip("Count the partners that are left. Never use up the last one that a buried card needs.", scarce)
        yield _Tip("Prefer the pair that takes more cards off the tableau.", {features.CARD: 1, features.COVERED: 1})
        if piles.stock.exists:
            yield _Tip(
                "Of two choices, keep the cards that have more partners still to come.", {features.UNSEEN_PARENTS: -8}
            )
        yield _Tip(
            "A card cannot pair with one that covers it, so find each of the two another partner first.",
            {features.UNDER_PARTNER: 1, features.OVER_EARLIER: 1},
        )
    if piles.overlaps:
        yield _Tip("Take the cards that uncover the most others.", {features.COVERED: 1, features.COVERS: 3})
    elif any(rule.dealt > 1 for _, rule in piles.of(Area.TABLEAU)):
        yield _Tip(
            "Take from the longest piles, so that more cards stay in play at the end.",
            {features.PILE_SQUARED: 6, features.OVER_BREAK: 3, features.BREAKS_SQUARED: 4},
        )
