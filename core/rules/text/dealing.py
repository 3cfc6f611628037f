"""The deck, the deal and the stock in words."""

from collections.abc import Iterator, Sequence

from core.cards import RANK_NAMES, SUIT_NAMES
from core.rules.model.piles import PileRule, PileRules
from core.rules.model.position import Area
from core.rules.model.words import Family, Remove, SinkKings, Start
from core.rules.spec.pile_sets import STANDARD_AREAS
from core.rules.spec.record import Rules, piles_of
from core.text.words import counted, listed, with_article

Topics = Iterator[tuple[str, str]]


def a_card(rank: int) -> str:
    return with_article(RANK_NAMES[rank])


def piles_in_words(sizes: Sequence[int], noun: str) -> str:
    if not any(sizes):
        return counted(len(sizes), f"empty {noun}")
    if len(set(sizes)) == 1:
        return f"{counted(len(sizes), noun)} of {counted(sizes[0], 'card')}"
    dealt = [size for size in sizes if size]
    if len(set(dealt)) == 1 and all(sizes[: len(dealt)]) and len(dealt) > 1:
        return f"{counted(len(sizes), noun)}, the first {len(dealt)} with {counted(dealt[0], 'card')} each"
    return f"{counted(len(sizes), noun)} of {listed(sizes)} cards"


def deck_in_words(rules: Rules) -> str:
    text = f"{('One deck', 'Two decks', 'Three decks')[rules.decks - 1]}, {len(rules.deck)} cards"
    if rules.ranks < 13:
        text += f", ace to {RANK_NAMES[rules.ranks]}"
    if rules.suits == 3:
        return f"{text}, with spades in place of the diamonds."
    return text + (f", all {listed(SUIT_NAMES[: rules.suits], 'or')}." if rules.suits < 4 else ".")


def faces_in_words(piles: Sequence[PileRule]) -> str:
    counts = [rule.dealt_face_down for rule in piles]
    if not any(counts):
        return "all face up"
    if any(rule.covered_by for rule in piles) or counts == [max(rule.dealt - 1, 0) for rule in piles]:
        return "face down until uncovered"
    return f"with {listed(counts)} of them face down until uncovered"


def _tableau_in_words(piles: PileRules) -> str:
    """The set called "tableau". One with another name tells of its own deal."""
    tableau, rows = [rule for rule in piles.tableau if rule.name == "tableau"], piles.row_sizes
    layout = piles_in_words([rule.dealt for rule in tableau], "pile")
    if not any(rule.dealt for rule in tableau):
        return f" There {'are' if tableau[1:] else 'is'} {layout}." if tableau else ""
    if piles.overlaps:
        layout = f"{counted(rows[0], 'peak')} in overlapping {piles_in_words(rows, 'row').partition(' ')[2]}"
    elif rows:
        layout = piles_in_words(rows, "row") if piles.grid_width else f"{rows[0]} cards side by side"
    return f" Deal {layout}, {faces_in_words(tableau)}."


def deal_in_words(rules: Rules) -> str:
    piles = piles_of(rules)
    deal, king = piles.deal, with_article(RANK_NAMES[rules.ranks]).capitalize()
    start = {
        Start.ACES: " The aces start the foundations.",
        Start.TWOS: " The twos start the foundations.",
        Start.CARD: f" The first card starts {'a' if piles.family is Family.BUILD else 'the'} foundation.",
        Start.ACE_OF_SPADES: " The ace of spades starts the foundation.",
        Start.FELLOWS: " The others of the same rank as the first card dealt start the foundations.",
    }.get(deal.start, "")
    playing = " The deal goes by rows; a card that fits a foundation goes there, and its pile stays a card short."
    sinking = {
        SinkKings.SWAP: f" {king} changes places with the lowest other card of its pile.",
        SinkKings.SLIDE: f" {king} goes to the bottom of its pile.",
    }.get(deal.sink_kings, "")
    # A stock that the piles are gathered into has room for every card, but starts with only those left over.
    left = piles.stock.dealt - (sum(piles.pile_sizes) if piles.matching is Remove.FOUR else 0)
    stock = f" The stock gets the other {counted(left, 'card')}." if left else ""
    if {rule.name for _, rule in piles.of(Area.TABLEAU, Area.CELL, Area.RESERVE)} - {*STANDARD_AREAS, "gallery"}:
        stock = f" The piles are dealt as below.{stock}"
    return f"{deck_in_words(rules)}{_tableau_in_words(piles)}{start}{playing * deal.plays_home}{sinking}{stock}"


def how_often(piles: PileRules) -> str:
    """How often the cards may be redealt, as the start of a sentence."""
    if piles.draw.passes is None:
        return "As often as you like"
    return {2: "Once", 3: "Twice"}.get(piles.draw.passes, f"Up to {piles.draw.passes - 1} times")


def _passes(passes: int | None) -> str:
    if passes is None:
        return "Turn the waste over to go through it again, as often as you like."
    if passes == 1:
        return "You go through the stock only once."
    return f"Turn the waste over to go through it again, for {passes} passes in all."


def stock_in_words(piles: PileRules) -> str:
    draw = piles.draw
    if draw.turns_to_waste:
        in_play = "The top cards of both are in play" if piles.stock.gives_to else "Its top card is in play"
        turning = f"A draw turns {counted(draw.at_a_time, 'card')} onto the waste. {in_play}. {_passes(draw.passes)}"
        if draw.waits_for_waste:
            turning = "A draw turns one card. It must be played before the next is turned, and there is one pass."
        turning += " You may look through the waste." * piles.waste_is_open
        return turning + " Whenever the waste is empty, a draw is made for you." * bool(piles.waste.refilled_from)
    if draw.deals_round:
        names = list(dict.fromkeys(piles.at[place].name for place in draw.onto))
        which = {"tableau": "pile", "reserves": "reserve"}.get(listed(names), f"pile of the {listed(names)}")
        spaces = "empty ones too" if draw.onto_spaces else "and is allowed only when no pile is empty"
        if draw.last_onto:
            last = f"The last {counted(len(draw.last_onto), 'card')} go to the spare reserves, one each."
            return f"A draw deals one card onto each of the first {len(draw.onto)} reserves, {spaces}. {last}"
        return f"A draw deals one card onto each {which} from the left, {spaces}."
    if draw.onto:
        return "At any time, a draw puts the next card of the stock on the foundation."
    fills_gaps = piles.refilled and piles.stock.dealt
    return "It fills each gap at once, from left to right, while it lasts." if fills_gaps else ""
