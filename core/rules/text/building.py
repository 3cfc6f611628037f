"""A building game in words."""

from collections import Counter
from collections.abc import Container, Sequence

from core.cards import RANK_LABELS, RANK_NAMES, SUIT_NAMES, format_card
from core.rules.model.card_tables import suit_words
from core.rules.model.patterns import Course
from core.rules.model.piles import USUAL_SOURCES, PileRule, PileRules
from core.rules.model.position import CELL, FOUNDATION, RESERVE, TABLEAU, Area
from core.rules.model.words import Direction, Redeal, Shows, Spaces, Start
from core.rules.spec.record import Rules, piles_of
from core.rules.text.dealing import (
    Topics,
    a_card,
    deal_in_words,
    faces_in_words,
    how_often,
    piles_in_words,
    stock_in_words,
)
from core.text.words import counted, listed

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
_TOPICS = {"tableau": "Piles", "reserves": "Reserve"}
_ONE_OF = {"tableau": "a pile", "cells": "a cell", "reserves": "a reserve", "foundations": "a foundation"}


def building(rules: Rules) -> Topics:
    piles = piles_of(rules)
    yield "Goal", "Complete every place of the gallery." if piles.kept else "Move every card to the foundations."
    yield "Deal", deal_in_words(rules)
    yield "Base", _choice_of_base(piles)
    sets = [[piles.at[place] for place in places] for places in piles.sets.values()]
    order = (FOUNDATION, TABLEAU, CELL, RESERVE)
    for members in sorted(
        (members for members in sets if members[0].area in order),
        key=lambda members: -1 if members[0].anchored else order.index(members[0].area),
    ):
        rule = members[0]
        topic = topic_of(rule)
        if rule.area is TABLEAU and not rule.anchored:
            yield from _tableau(piles, members, topic)
        else:
            describe = {TABLEAU: _gallery, FOUNDATION: _foundations, CELL: _cells, RESERVE: _reserves}[rule.area]
            yield topic, describe(piles, members)
    yield "Stock", stock_in_words(piles) + (_limited_routes(piles, piles.waste) if piles.waste.exists else "")
    if piles.redeal:
        gathering = f"{how_often(piles)}, and at any time, a draw gathers the piles; the foundations stay."
        yield "Redeal", f"{gathering} {_REDEALS[piles.redeal.method]}"


def topic_of(rule: PileRule) -> str:
    """The heading of the paragraph about this pile's set."""
    return _TOPICS.get(rule.name, _spaced(rule.name).capitalize())


def sets_in_words(piles: PileRules, names: Container[str]) -> str:
    """As in "a pile or a foundation" and "the columns or the waste"."""
    foundations = {rule.name for rule in piles.foundations}
    has_every_foundation = all(name in names for name in foundations)
    chosen = (
        "foundations" if has_every_foundation and name in foundations else name for name in piles.sets if name in names
    )
    return listed([_ONE_OF.get(name, f"the {_spaced(name)}") for name in dict.fromkeys(chosen)], "or")


def _spaced(name: str) -> str:
    return name.replace("_", " ").replace("-", " ")


def _takers(piles: PileRules) -> list[PileRule]:
    """One pile of each set that a card can be moved to."""
    firsts = (piles.at[places[0]] for places in piles.sets.values())
    return [rule for rule in firsts if (rule.takes.empty or any(rule.takes.on)) and not rule.collects]


def _targets(piles: PileRules, giver: PileRule) -> set[str]:
    """The sets that take this pile's cards. Who fills the spaces of a set that builds is told with that set."""
    return {
        rule.name
        for rule in _takers(piles)
        if giver.name in (rule.takes_from if any(rule.takes.on) else rule.space_takes_from)
    }


def _limited_routes(piles: PileRules, giver: PileRule) -> str:
    """Nothing if its cards go wherever such cards usually do."""
    usual, targets = (
        {rule.name for rule in _takers(piles) if giver.area in USUAL_SOURCES[rule.area]},
        _targets(piles, giver),
    )
    if targets == usual:
        return ""
    card = "The waste's top card" if giver.area is Area.WASTE else "From there, a top card"
    return f" {card} goes only to {sets_in_words(piles, targets)}." if targets else f" {card} cannot be built anywhere."


def _refill(piles: PileRules, rule: PileRule) -> str:
    names = dict.fromkeys(piles.at[place].name for place in rule.refilled_from)
    source = ", or else ".join("the reserve" if name == "reserves" else f"the {_spaced(name)}" for name in names)
    return f"An empty {'cell' if rule.area is CELL else 'pile'} is refilled at once from {source}."


def _choice_of_base(piles: PileRules) -> str:
    rest = "Its rank is the base: every foundation must start with it."
    if piles.deal.start is Start.OPENING_CHOICE:
        refills = " No pile is refilled until then." * bool(piles.refilled)
        dealt = sets_in_words(piles, {rule.name for rule in piles.tableau})
        return f"Your first move is to send any top card from {dealt} to a foundation. {rest}{refills}"
    return f"The first card that you send to a foundation may be any. {rest}" * piles.deal.player_chooses_base


def _tableau(piles: PileRules, members: Sequence[PileRule], topic: str) -> Topics:
    rule, dealt = members[0], ""
    if rule.name != "tableau":
        dealt = f"{piles_in_words([member.dealt for member in members], 'pile')}, {faces_in_words(members)}. "
    cap = f" A pile holds at most {counted(rule.capacity, 'card')}." if rule.capacity else ""
    if piles.draw.waits_for_waste and rule.takes_from == {"waste"} and rule.direction is Direction.ANY_RANK:
        play = "The turned card may go on any pile."
    elif rule.takes.words:
        corner = f" Ace and {RANK_NAMES[piles.ranks]} are neighbours." * rule.wraps
        play = f"Build {rule.takes.words}.{corner} {rule.lifts.words}"
    else:
        play = "The top card of each is in play. Nothing is built on them."
    text = f"{dealt}{play}{_limited_routes(piles, rule)}{cap}"
    if rule.name == "tableau":
        yield topic, text
        yield "Spaces", "" if "turned card" in play and rule.spaces is Spaces.ANY else _spaces(piles, rule)
    else:
        yield topic, f"{text} {_spaces(piles, rule)}"


def _spaces(piles: PileRules, rule: PileRule) -> str:
    start, card = piles.deal.start, "any card"
    if rule.spaces is Spaces.KING:
        card = "only an ace" if start is Start.TWOS else f"only {a_card(piles.ranks)}"
        card = "only a card of the rank just under the starting one" if start in (Start.CARD, Start.FELLOWS) else card
    elif rule.spaces is Spaces.ACE:
        card = "only a card of the starting rank" if piles.deal.starts_foundations else "only an ace"
    # Where every source is the usual one, none is named.
    in_play = {name for name, places in piles.sets.items() if places[0].area in USUAL_SOURCES[TABLEAU]}
    # A pile is filled by hand only when those that would refill it are empty.
    sources = rule.space_takes_from - {piles.at[place].name for place in rule.refilled_from}
    if rule.space_takes_from == {"waste"} and rule.spaces is Spaces.ANY:
        card = "only the waste's top card"
    elif rule.space_takes_from != rule.takes_from or not in_play <= rule.space_takes_from:
        card += f" from {sets_in_words(piles, sources)}" if sources else ""
    can_fill = rule.takes.empty and rule.space_takes_from
    by_hand = f"{card} may fill an empty pile." if can_fill else "an empty pile stays empty."
    if not rule.refilled_from:
        return by_hand[0].upper() + by_hand[1:]
    return _refill(piles, rule) + (f" With no card left for that, {by_hand}" if can_fill and sources else "")


def _cells(piles: PileRules, members: Sequence[PileRule]) -> str:
    rule, dealt = members[0], sum(cell.dealt for cell in members)
    filled = f" The deal fills {dealt} of them." if dealt else ""
    refill = f" {_refill(piles, rule)}" if rule.refilled_from else ""
    holding = f"{counted(len(members), 'cell')}; a cell holds any one card until you play it."
    return f"{holding}{filled}{refill}{_limited_routes(piles, rule)}"


def _reserves(piles: PileRules, members: Sequence[PileRule]) -> str:
    rule, sizes = members[0], piles_in_words([member.dealt for member in members], "pile")
    if spare := len(piles.draw.last_onto):
        sizes = f"{piles_in_words([1] * (len(members) - spare), 'pile')}, and {spare} spare ones"
    is_open = rule.shows is Shows.ALL and not rule.fanned
    showing = "every card of a reserve shows, and its top card" if is_open else "the top card of a reserve shows, and"
    showing = "each card" if rule.capacity == 1 == len(set(members)) else showing
    targets = _targets(piles, rule)
    plays = f"plays to {sets_in_words(piles, targets)}" if targets else "cannot be built anywhere"
    refill = f" {_refill(piles, rule)}" if rule.refilled_from else ""
    return f"{sizes}; {showing} {plays}. No card is moved onto a reserve.{refill}"


def _ranks(piles: PileRules, course: Course) -> str:
    lap = course.lap(piles.ranks)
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


def _gallery(piles: PileRules, members: Sequence[PileRule]) -> str:
    width = piles.gallery_width
    courses = [member.sequence for member in members[::width]]
    rows = listed("-".join(RANK_LABELS[rank] for rank in course.lap(piles.ranks)) for course in courses)
    return (
        f"{counted(len(courses), 'row')} of {width} places, each dealt one card. The rows build {rows} "
        f"{suit_words(members[0].build)}. An empty place takes only the first rank of its row, and a place "
        "grows only if that rank is at its bottom. Any top card may move again."
    )


def _listed_foundations(piles: PileRules, members: Sequence[PileRule]) -> str:
    courses = Counter(member.sequence for member in members)
    each = [f"{f'{count} take ' if count > 1 else ''}{_ranks(piles, course)}" for course, count in courses.items()]
    if len(courses) == 1 < len(members):
        each = [f"each takes {_ranks(piles, members[0].sequence)}"]
    laps = [(course.lap(piles.ranks), course.step) for course in courses]
    wraps = any(abs(step) == 1 and (lap[-1] - lap[0]) * step < 0 for lap, step in laps)
    corner = f" Ace and {RANK_NAMES[piles.ranks]} are neighbours there." if wraps else ""
    suits = f", built {suit_words(members[0].build)}" if any(lap[1:] for lap, _ in laps) else ""
    started = " The deal puts the named cards in place." * any(course.suit is not None for course in courses)
    return f"{counted(len(members), 'foundation')}{suits}: {'; '.join(each)}.{started}{_suits(members)}{corner}"


def _suits(members: Sequence[PileRule]) -> str:
    suits = [SUIT_NAMES[member.suit] for member in members if member.suit is not None]
    if sorted(suits) == sorted(SUIT_NAMES):
        return " One starts in each suit."
    return f" They start in {listed(suits)}." if suits else ""


def _foundations(piles: PileRules, members: Sequence[PileRule]) -> str:
    rule, top, start = members[0], RANK_NAMES[piles.ranks], piles.deal.start
    if rule.collects:
        return f"A run in one suit from {top} down to ace leaves its pile by itself. Single cards never go."
    targets = {other.name for other in _takers(piles) if rule.name in other.takes_from | other.space_takes_from}
    back = f"A top card may move on to {sets_in_words(piles, targets)}." if targets else "Cards do not come back."
    back = "A top card may come back to the piles." if targets == {"tableau"} else back
    if rule.direction is Direction.ANY_RANK:
        return (
            "Each holds one suit, in any order. The first takes any card of its suit. Each later one starts with the "
            f"rank of that first card, and takes only ranks that the foundation before it already holds. {back}"
        )
    if rule.course:
        return f"{_listed_foundations(piles, members)} {back}"
    count = "" if len(members) == len(piles.foundations) else f"{counted(len(members), 'foundation')}. "
    if start in (Start.NONE, Start.ACES):
        return f"{count}Build {rule.takes.words} from ace to {top}. {back}"
    base = "the base" if piles.deal.player_chooses_base else "the rank of that first card"
    order = " The piles follow the same order, so the starting rank is the lowest of all."
    has_ends = not piles.deal.player_chooses_base and not any(pile.wraps for pile in piles.tableau)
    building = f"Build {rule.takes.words} from {'the twos' if start is Start.TWOS else base}, with ace after {top}."
    return f"{count}{building}{order * has_ends} {back}"
