"""The deck, the deal and the stock in words."""

from collections.abc import Iterator, Sequence

from core.cards import RANK_NAMES, SUIT_NAMES
from core.rules.model.piles import PileRules
from core.rules.model.position import Area
from core.rules.model.words import Family, Passes, Shape, SinkKings, Start
from core.rules.spec.record import Rules
from core.text.words import counted, listed, with_article

Topics = Iterator[tuple[str, str]]


def a_card(rank: int) -> str:
    return with_article(RANK_NAMES[rank])


def piles_in_words(sizes: Sequence[int], noun: str) -> str:
    if not any(sizes):
        return counted(len(sizes), f"empty {noun}")
    if len(set(sizes)) == 1:
        return f"{counted(len(sizes), noun)} of {counted(sizes[0], 'card')}"
    return f"{counted(len(sizes), noun)} of {listed(sizes)} cards"


def deck_in_words(rules: Rules) -> str:
    text = f"{('One deck', 'Two decks', 'Three decks')[rules.decks - 1]}, {len(rules.deck)} cards"
    if rules.ranks < 13:
        text += f", ace to {RANK_NAMES[rules.ranks]}"
    if rules.suits == 3:
        return f"{text}, with spades in place of the diamonds."
    return text + (f", all {listed(SUIT_NAMES[: rules.suits], 'or')}." if rules.suits < 4 else ".")


def _faces(rules: Rules) -> str:
    if not any(rules.face_down_counts):
        return "all face up"
    if isinstance(rules.face_down, tuple):
        return f"with {listed(rules.face_down)} of them face down until uncovered"
    return "face down until uncovered"


def deal_in_words(rules: Rules) -> str:
    rows = piles_in_words(rules.row_sizes, "row").partition(" ")[2]
    layout = {
        Shape.PILES: piles_in_words(rules.piles, "pile"),
        Shape.PEAKS: f"{counted(rules.peaks, 'peak')} in overlapping {rows}",
        Shape.SLOTS: f"{rules.slots} cards side by side",
        Shape.GRID: f"{counted(rules.slots // rules.columns, 'row')} of {rules.columns} cards",
    }[rules.shape]
    start = {
        Start.NONE: "",
        Start.ACES: " The aces start the foundations.",
        Start.TWOS: " The twos start the foundations.",
        Start.CARD: f" The first card starts {'a' if rules.family is Family.BUILD else 'the'} foundation.",
        Start.ACE_OF_SPADES: " The ace of spades starts the foundation.",
        Start.FELLOWS: " The others of the same rank as the first card dealt start the foundations.",
    }[rules.start]
    stock = f" The stock gets the other {counted(rules.stock_size, 'card')}." if rules.stock_size else ""
    tableau = f" Deal {layout}, {_faces(rules)}." if any(rules.pile_sizes) else ""
    if rules.piles and not any(rules.piles):
        tableau = f" There {'are' if rules.piles[1:] else 'is'} {layout}."
    return f"{deck_in_words(rules)}{tableau}{start}{_adjustments(rules)}{stock}"


def _adjustments(rules: Rules) -> str:
    king = with_article(RANK_NAMES[rules.ranks]).capitalize()
    sinking = {
        SinkKings.NO: "",
        SinkKings.SWAP: f" {king} changes places with the lowest other card of its pile.",
        SinkKings.SLIDE: f" {king} goes to the bottom of its pile.",
    }[rules.sink_kings]
    playing = " The deal goes by rows; a card that fits a foundation goes there, and its pile stays a card short."
    return playing * rules.play_on_deal + sinking


def how_often(rules: Rules) -> str:
    """May the cards be redealt."""
    if rules.redeals is Passes.UNLIMITED:
        return "As often as you like"
    return {1: "Once", 2: "Twice"}.get(rules.redeals, f"Up to {rules.redeals} times")


def _passes(passes: int | None) -> str:
    if passes is None:
        return "Turn the waste over to go through it again, as often as you like."
    if passes == 1:
        return "You go through the stock only once."
    return f"Turn the waste over to go through it again, for {passes} passes in all."


def stock_topics(piles: PileRules) -> Topics:
    draw = piles.draw
    if draw.waits_for_waste:
        yield "Stock", "A draw turns one card. It must be played before the next is turned, and there is one pass."
    elif draw.turns_to_waste:
        in_play = "The top cards of both are in play" if piles.stock.gives_to else "Its top card is in play"
        yield (
            "Stock",
            f"A draw turns {counted(draw.at_a_time, 'card')} onto the waste. {in_play}. {_passes(draw.passes)}",
        )
    elif draw.deals_across:
        spaces = "empty ones too" if draw.onto_spaces else "and is allowed only when no pile is empty"
        yield "Stock", f"A draw deals one card onto each pile from the left, {spaces}."
    elif draw.onto and draw.onto[0].area is Area.RESERVE:
        last = f" The last {counted(len(draw.last_onto), 'card')} go to the spare reserves, one each."
        which = f"each of the first {len(draw.onto)} reserves" if draw.last_onto else "each reserve from the left"
        yield "Stock", f"A draw deals one card onto {which}, empty ones too.{last if draw.last_onto else ''}"
    elif draw.onto:
        yield "Stock", "At any time, a draw puts the next card of the stock on the foundation."
    elif piles.refills and piles.stock.dealt:
        yield "Stock", "It fills each gap at once, from left to right, while it lasts."
