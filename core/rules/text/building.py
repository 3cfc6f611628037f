"""A building game in words."""

from collections import Counter

from core.cards import RANK_LABELS, RANK_NAMES, format_card
from core.rules.model.card_tables import ANY_CARD
from core.rules.model.patterns import Course, course_of
from core.rules.model.piles import PileRule
from core.rules.model.position import Area
from core.rules.model.words import FoundationBuild, Redeal, Start
from core.rules.spec.compiler import piles_of
from core.rules.spec.record import Rules
from core.rules.text.dealing import Topics, a_card, deal_in_words, how_often, piles_in_words, stock_topics
from core.text.words import counted, listed

_SUIT_RULES = {
    FoundationBuild.SUIT: "in suit",
    FoundationBuild.ANY: "in any suit",
    FoundationBuild.ALTERNATE: "in alternate colours",
}
_REDEALS = {
    Redeal.COLUMNS: "Take them from the left, each from its bottom card up, and deal them in that order to the piles "
    "from the left, filling each to its first size before the next. Nothing is shuffled.",
    Redeal.ROWS: "Take them from the left, each from its bottom card up, and deal them in that order by rows, one "
    "card to each pile in turn. Nothing is shuffled.",
    Redeal.SWEEPS: "Take them from the left, each from its top card down. Deal along the piles to and fro, each sweep "
    "starting where the last ended and stopping one pile shorter; only its first card is face up. The rest go face up "
    "round all piles but the first. Nothing is shuffled.",
    Redeal.SHUFFLE: "They are shuffled, and dealt to the piles from the left, each to its first size while cards last.",
}


def building(rules: Rules) -> Topics:
    piles = piles_of(rules)
    yield "Goal", "Complete every place of the gallery." if rules.gallery else "Move every card to the foundations."
    yield "Deal", deal_in_words(rules)
    if rules.gallery:
        yield "Gallery", _gallery(rules)
    yield "Foundations", _foundations(rules, piles.foundations[0])
    if rules.piles:
        yield from _piles(rules, piles.tableau[-1])
    if piles.cells:
        dealt = sum(cell.dealt for cell in piles.cells)
        filled = f" The deal fills {dealt} of them." if dealt else ""
        yield "Cells", f"{counted(len(piles.cells), 'cell')}; a cell holds any one card until you play it.{filled}"
    if piles.reserves:
        yield "Reserve", _reserves(rules)
    yield from stock_topics(piles)
    if rules.redeals:
        gathering = f"{how_often(rules)}, and at any time, a draw gathers the piles; the foundations stay."
        yield "Redeal", f"{gathering} {_REDEALS[rules.redeal]}"


def _piles(rules: Rules, pile: PileRule) -> Topics:
    cap = f" A pile holds at most {counted(rules.cap, 'card')}." if rules.cap else ""
    if rules.must_place:
        yield "Piles", f"The turned card may go on any pile. From there, a top card goes only to a foundation.{cap}"
        return
    if pile.takes.words:
        yield "Piles", f"Build {pile.takes.words}. {pile.lifts.words}{cap}"
    else:
        yield "Piles", "The top card of each is in play. Nothing is built on them."
    yield "Spaces", _spaces(rules, pile)


def _reserves(rules: Rules) -> str:
    showing = (
        "every card of a reserve shows, and its top card"
        if rules.open_reserves
        else "the top card of a reserve shows, and"
    )
    sizes = piles_in_words(rules.reserves, "pile")
    if spare := len(piles_of(rules).draw.last_onto):
        sizes = f"{piles_in_words([1] * (len(rules.reserves) - spare), 'pile')}, and {spare} spare ones"
    onto = "a pile or a foundation" if rules.piles else "a foundation"
    return f"{sizes}; {showing} plays to {onto}. No card is moved onto a reserve."


def _ranks(rules: Rules, course: Course) -> str:
    lap = course.lap(rules.ranks)
    if len(lap) == 1:
        if course.starter is not None and course.laps == 1:
            return f"only {format_card(course.starter)}"
        return f"only {a_card(course.first)}" if course.laps == 1 else f"{course.laps} {RANK_NAMES[course.first]}s"
    if abs(course.step) > 1:
        text = " ".join(RANK_LABELS[rank] for rank in lap)
        text = text if course.starter is None else f"{format_card(course.starter)} {text.partition(' ')[2]}"
    else:
        first = RANK_NAMES[course.first] if course.starter is None else format_card(course.starter)
        text = f"{first} {'up' if course.step > 0 else 'down'} to {RANK_NAMES[course.last]}"
    return text + (f", {course.laps} times over" if course.laps > 1 else "")


def _gallery(rules: Rules) -> str:
    courses = list(map(course_of, rules.gallery))
    rows = listed("-".join(RANK_LABELS[rank] for rank in course.lap(rules.ranks)) for course in courses)
    return (
        f"{counted(len(courses), 'row')} of {4 * rules.decks} places, each dealt one card. The rows build {rows} "
        f"{_SUIT_RULES[rules.foundation_build]}. An empty place takes only the first rank of its row, and a place "
        "grows only if that rank is at its bottom. Any top card may move again."
    )


def _listed_foundations(rules: Rules) -> str:
    courses = Counter(rules.courses)
    each = [f"{f'{count} take ' if count > 1 else ''}{_ranks(rules, course)}" for course, count in courses.items()]
    laps = [(course.lap(rules.ranks), course.step) for course in courses]
    wraps = any(abs(step) == 1 and (lap[-1] - lap[0]) * step < 0 for lap, step in laps)
    corner = f" Ace and {RANK_NAMES[rules.ranks]} are neighbours there." if wraps else ""
    suits = f", built {_SUIT_RULES[rules.foundation_build]}" if any(lap[1:] for lap, _ in laps) else ""
    started = " The deal puts the named cards in place." * any(course.suit is not None for course in courses)
    return f"{counted(len(rules.courses), 'foundation')}{suits}: {'; '.join(each)}.{started}{corner}"


def _foundations(rules: Rules, foundation: PileRule) -> str:
    top = RANK_NAMES[rules.ranks]
    if foundation.collects:
        return f"A run in one suit from {top} down to ace leaves its pile by itself. Single cards never go."
    back = "A top card may come back to the piles." if foundation.gives_to else "Cards do not come back."
    if rules.foundation_build is FoundationBuild.OSMOSIS:
        return (
            "Each holds one suit, in any order. The first takes any card of its suit. Each later one starts with the "
            f"rank of that first card, and takes only ranks that the foundation before it already holds. {back}"
        )
    if rules.foundations:
        return f"{_listed_foundations(rules)} {back}"
    if rules.start not in (Start.CARD, Start.TWOS, Start.FELLOWS):
        return f"Build {foundation.takes.words} from ace to {top}. {back}"
    base = "the twos" if rules.start is Start.TWOS else "the rank of that first card"
    return (
        f"Build {foundation.takes.words} from {base}, with ace after {top}. The piles follow the same order, "
        f"so the starting rank is the lowest of all. {back}"
    )


def _spaces(rules: Rules, pile: PileRule) -> str:
    if not pile.takes.empty:
        by_hand = "an empty pile stays empty."
    elif pile.space_takes_from == {Area.WASTE}:
        by_hand = "only the waste's top card may fill an empty pile."
    elif pile.takes.empty == ANY_CARD:
        by_hand = "any card may fill an empty pile."
    else:
        highest = "an ace" if rules.start is Start.TWOS else a_card(rules.ranks)
        if rules.start in (Start.CARD, Start.FELLOWS):
            highest = "a card of the rank just under the starting one"
        by_hand = f"only {highest} may fill an empty pile."
    if not pile.refilled_from:
        return by_hand.capitalize()
    source = ", or else ".join(f"the {place.area.name.lower()}" for place in pile.refilled_from)
    return f"An empty pile is refilled at once from {source}. With no card left for that, {by_hand}"
