"""The games that are not of piles in words: a row, the clock, and gaps."""

from core.cards import RANK_NAMES, SUIT_NAMES
from core.rules.model.words import Effect, TopUp
from core.rules.spec.record import Rules, piles_of
from core.rules.text.dealing import Topics, a_card, deck_in_words, how_often, piles_in_words
from core.text.words import counted, listed


def row(rules: Rules) -> Topics:
    piles = piles_of(rules)
    rule, drawn = piles.row, piles.draw.at_a_time
    effects = (("suit", rule.suit_match), ("rank", rule.rank_match))
    if not rule.is_drawn:
        shared = [kind for kind, effect in effects if effect is Effect.STACK]
        yield "Goal", "End with a single pile."
        laid = (
            f"{len(piles.pile_sizes)} of them face up in a row; the rest are not used"
            if piles.deal.unused
            else "them all face up in a row"
        )
        yield "Deal", f"{deck_in_words(rules)} Lay {laid}."
        move = f"Move a pile onto the one {listed(rule.distances, 'or')} places to its left"
        yield "Play", f"{move} if their top cards share a {' or a '.join(shared)}. The row closes the gap."
        return
    distance = rule.distances[0]
    goal = "Keep every card: draw the whole deck with no match." if rule.keeps_cards else "Discard every card."
    score = "Your score is the number left when the deck runs out" + ", and more is better" * rule.keeps_cards
    yield "Goal", f"{goal} {score}; there are no choices."
    yield "Deal", f"{deck_in_words(rules)} Hold the deck face down."
    more = f"as many as make {distance + 1}" if rule.top_up is TopUp.ALWAYS else f"{distance + 1} into an empty row"
    more = f", or {more}" if drawn <= distance else ""
    yield "Draw", f"Add {counted(drawn, 'card')} to the face-up row{more}."
    leaving = {
        Effect.BETWEEN: f"the {counted(distance - 1, 'card')} between them",
        Effect.ALL: f"all {distance + 1} cards",
    }
    outcomes = [f"If they share a {kind}, discard {leaving[effect]}." for kind, effect in effects if effect in leaving]
    yield "Compare", f"Look at the newest card and the one {counted(distance, 'place')} before it. {' '.join(outcomes)}"
    yield "After a discard", "Compare again at once." if rule.recheck else "Draw before comparing again."


def clock(rules: Rules) -> Topics:
    top = RANK_NAMES[rules.ranks]
    yield "Goal", f"Turn every card before the fourth {top} stops the clock. There are no choices."
    piles = piles_in_words(piles_of(rules).pile_sizes, "pile")
    yield "Deal", f"{deck_in_words(rules)} Deal {piles}, face down, one pile for each rank."
    yield "Play", f"Turn the top card of the {top} pile. Put it under the pile of its rank, and turn that pile's next."


def gaps(rules: Rules) -> Topics:
    piles = piles_of(rules)
    row_suits = [SUIT_NAMES[suit] for suit in piles.gaps.row_suits]
    suits = f" From the top, the rows are for {listed(row_suits)}." if row_suits else ""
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
    first = f"The first place of a row takes {'the two of its suit' if row_suits else 'any two'}"
    moves_on = piles.gaps.twos_move and not row_suits
    yield "Twos", f"{first}, which {'may move on to the first place of another row' if moves_on else 'then stays'}."
    if piles.redeal:
        yield (
            "Redeal",
            f"{how_often(piles)}, and at any time, a draw shuffles the cards that are not yet in order from a leading "
            "two. They are dealt again by rows, leaving one gap just after the part of each row that is in order.",
        )
