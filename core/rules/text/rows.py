"""The games that are not of piles in words: a row, the clock, and gaps."""

from core.cards import RANK_NAMES
from core.rules.model.words import Effect, Stock, TopUp
from core.rules.spec.record import Rules
from core.rules.text.dealing import Topics, a_card, deck_in_words, how_often, piles_in_words
from core.text.words import counted, listed


def row(rules: Rules) -> Topics:
    effects = (("suit", rules.suit_match), ("rank", rules.rank_match))
    if rules.stock is Stock.NONE:
        shared = [kind for kind, effect in effects if effect is Effect.STACK]
        yield "Goal", "End with a single pile."
        laid = (
            f"{rules.row_cards} of them face up in a row; the rest are not used"
            if rules.row_cards
            else "them all face up in a row"
        )
        yield "Deal", f"{deck_in_words(rules)} Lay {laid}."
        move = f"Move a pile onto the one {listed(rules.distances, 'or')} places to its left"
        yield "Play", f"{move} if their top cards share a {' or a '.join(shared)}. The row closes the gap."
        return
    distance = rules.distances[0]
    yield "Goal", "Discard every card. Your score is the number left when the deck runs out; there are no choices."
    yield "Deal", f"{deck_in_words(rules)} Hold the deck face down."
    more = f"as many as make {distance + 1}" if rules.top_up is TopUp.ALWAYS else f"{distance + 1} into an empty row"
    more = f", or {more}" if rules.draw <= distance else ""
    yield "Draw", f"Add {counted(rules.draw, 'card')} to the face-up row{more}."
    leaving = {
        Effect.BETWEEN: f"the {counted(distance - 1, 'card')} between them",
        Effect.ALL: f"all {distance + 1} cards",
    }
    outcomes = [f"If they share a {kind}, discard {leaving[effect]}." for kind, effect in effects if effect in leaving]
    yield "Compare", f"Look at the newest card and the one {counted(distance, 'place')} before it. {' '.join(outcomes)}"
    yield "After a discard", "Compare again at once." if rules.recheck else "Draw before comparing again."


def clock(rules: Rules) -> Topics:
    top = RANK_NAMES[rules.ranks]
    yield "Goal", f"Turn every card before the fourth {top} stops the clock. There are no choices."
    yield (
        "Deal",
        f"{deck_in_words(rules)} Deal {piles_in_words(rules.pile_sizes, 'pile')}, face down, one pile for each rank.",
    )
    yield "Play", f"Turn the top card of the {top} pile. Put it under the pile of its rank, and turn that pile's next."


def gaps(rules: Rules) -> Topics:
    suits = f" From the top, the rows are for {listed(rules.row_suits)}." if rules.row_suits else ""
    yield "Goal", f"Make each row run from two to {RANK_NAMES[rules.ranks]} in one suit.{suits}"
    yield (
        "Deal",
        f"{deck_in_words(rules)} Deal 4 rows of {rules.ranks}, face up. Take out the aces, to leave four gaps.",
    )
    yield (
        "Play",
        "A gap takes the next higher card in suit of the card on its left, from anywhere. "
        f"Nothing goes after {a_card(rules.ranks)} or another gap.",
    )
    first = f"The first place of a row takes {'the two of its suit' if rules.row_suits else 'any two'}"
    moves_on = rules.twos_move and not rules.row_suits
    yield "Twos", f"{first}, which {'may move on to the first place of another row' if moves_on else 'then stays'}."
    if rules.redeals:
        yield (
            "Redeal",
            f"{how_often(rules)}, and at any time, a draw shuffles the cards that are not yet in order from a leading "
            "two. They are dealt again by rows, leaving one gap just after the part of each row that is in order.",
        )
