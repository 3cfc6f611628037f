"""The table in sentences: what lies in each pile, and what a move has changed. Cards are written as 7H."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise

from core.cards import RANK_NAMES, SUIT_NAMES, UNSEEN, Card, Pile, format_card, rank_of, suit_of
from core.coach.steps import split_step
from core.game.looking import place_name
from core.game.shorthand import MoveSequence
from core.rules import DISCARD, DRAW, STOCK, WASTE, Area, Move, Place, Position
from core.rules.model.words import Direction
from core.rules.play.view import face_down_in
from core.text.words import counted, listed, numbered, sentence, with_article
from tui.table.wording import describe, with_names
from tui.text.typed_moves import PileKeys

# A move that changes more piles than this has the whole table read out.
_MOST_PILES_TOLD = 13
_WASTE_CARDS_TOLD = 3


def card_name(card: Card) -> str:
    return f"{RANK_NAMES[rank_of(card)]} of {SUIT_NAMES[suit_of(card)]}"


def spoken(text: str) -> str:
    """With cards and signs in words, which a screen reader says better."""
    words = with_names(card_name, text).replace("??", "unnamed card").replace("…", " through ")
    words = words.replace(" - ", "; ").replace(" ×", " ").replace("★ ", "")
    return words[:1].upper() + words[1:]


class Narrator:
    """Speaks of one position."""

    def __init__(self, keys: PileKeys) -> None:
        self.keys, self.position, self.interaction = keys, keys.position, keys.interaction
        self.referee, self.piles = keys.referee, keys.referee.piles

    def name(self, place: Place) -> str:
        name = place_name(self.piles, place, self.keys.keys)
        return name.replace("place", "gap") if self._is_gap(place) else name

    def _is_gap(self, place: Place) -> bool:
        return not self.position.pile(place) and self.interaction.awaited(self.position, place) is not None

    def table(self, only_tops: bool = False) -> list[str]:
        piles, position = self.piles, self.position
        lines = [self.pile(place, only_tops) for place, _ in piles.of(Area.STOCK, Area.WASTE)]
        lines += self.foundations()
        lines += [self.pile(place, only_tops) for place, _ in piles.of(Area.CELL, Area.RESERVE)]
        if piles.row.is_drawn:
            row = ", ".join(format_card(pile[0]) for pile in reversed(position.tableau))
            lines.append(f"Row of {len(position.tableau)}, from the newest card: {row}." if row else "Row: empty.")
        elif piles.row_sizes and not (only_tops and piles.overlaps):
            lines += map(self.row, range(len(piles.row_sizes)))
        else:
            places = (place for place in position.places(Area.TABLEAU) if place in self.keys.keys)
            lines += [self.pile(place, only_tops) for place in places]
        return [*lines, *self.what_is_due()]

    def foundations(self) -> list[str]:
        piles, places = self.piles, self.position.places(Area.FOUNDATION)
        if piles.collects:
            return [f"Suits finished: {sum(map(bool, self.position.foundations))} of {len(places)}."]
        if len(places) < 2 or not piles.has_plain_foundations:
            return [self.pile(place) for place in places]
        tops = [format_card(pile[-1]) for pile in self.position.foundations if pile]
        empty = [f"{len(places) - len(tops)} empty{self._what_starts(places[-1])}"] * (len(tops) < len(places))
        return [f"Foundations, key {self.keys.keys[places[0]]}: {', '.join(tops + empty)}."]

    def row(self, number: int) -> str:
        start, stop = list(pairwise(accumulate(self.piles.row_sizes, initial=0)))[number]
        places = self.position.places(Area.TABLEAU)[start:stop]
        return f"Row {number + 1}: {'; '.join(map(self._in_row, places))}."

    def _in_row(self, place: Place) -> str:
        pile = self.position.pile(place)
        if self._is_gap(place):
            return self.name(place)
        if not pile or face_down_in(self.piles, self.position, place):
            return "face down" if pile else "gone"
        return format_card(pile[-1]) + f" at {self.name(place)}" * (place in self.keys.keys)

    def pile(self, place: Place, only_top: bool = False, whole: bool = False) -> str:
        """From the top card down. With `whole`, a waste that may be looked through is read to its end."""
        name = self.name(place).removeprefix("the ")
        if place in (WASTE, STOCK) and place in self.keys.keys:
            name += f", key {self.keys.keys[place]}"
        return sentence(f"{name}: {self._contents(place, only_top, whole)}")

    def _contents(self, place: Place, only_top: bool, whole: bool) -> str:
        pile, rule = self.position.pile(place), self.piles.at[place]
        if place == STOCK:
            return self._stock()
        if self._is_gap(place):
            cards = self.interaction.awaited(self.position, place) or ()
            return f"takes the {listed(map(format_card, cards), 'or')}" if cards else "takes nothing"
        if not pile:
            return "empty" + self._what_starts(place)
        hidden = face_down_in(self.piles, self.position, place)
        readable = rule.fanned or len(pile)
        if place == WASTE and self.piles.waste_is_open:
            readable = len(pile) if whole else _WASTE_CARDS_TOLD
        if only_top or (place.area in (Area.FOUNDATION, Area.DISCARD) and rule.direction is not Direction.ANY_RANK):
            readable = 1
        showing = pile[hidden:][-readable:][::-1]
        parts, others = list(map(format_card, showing)), len(pile) - hidden - len(showing)
        if others and not only_top:
            parts.append(numbered(others, "more card"))
        if hidden and not (only_top and parts):
            parts.append(numbered(hidden, "face-down card"))
        return ", on ".join(parts) + self._what_follows(place)

    def _stock(self) -> str:
        stock, passes = self.position.stock, self.piles.draw.passes
        parts = [counted(len(stock), "card")]
        if stock and face_down_in(self.piles, self.position, STOCK) < len(stock):
            parts.append(f"the {format_card(stock[0])} on top")
        if passes not in (1, None):
            parts.append(f"{'round' if self.piles.redeal else 'pass'} {self.position.pass_number} of {passes}")
        return ", ".join(parts)

    def _what_starts(self, place: Place) -> str:
        if self.piles.awaits_base(self.position) or (UNSEEN,) in self.position.foundations:
            return ""
        rank, suit = self.piles.starting_rank(place, self.position.base), self.piles.at[place].suit
        if not rank:
            return ""
        return f", for {with_article(RANK_NAMES[rank])}" + ("" if suit is None else f" of {SUIT_NAMES[suit]}")

    def _what_follows(self, place: Place) -> str:
        """The next rank of a foundation that does not simply go up by one."""
        course, count = self.piles.at[place].course, len(self.position.pile(place))
        if place.area is not Area.FOUNDATION or course is None:
            return ""
        lap = course.lap(self.piles.ranks)
        return (
            "; complete"
            if count == len(lap) * course.laps
            else f"; next {with_article(RANK_NAMES[lap[count % len(lap)]])}"
        )

    def what_is_due(self) -> list[str]:
        """What the gaps take, or which cards a game without choices looks at next."""
        if gaps := list(filter(self._is_gap, self.position.places(Area.TABLEAU))):
            return [" ".join(map(self.pile, gaps))]
        legal = [] if self.referee.rules.has_choices else self.referee.legal_moves(self.position)
        watched = self.interaction.watched(self.position) if legal else ()
        if len(watched) < 2:
            return [f"The next card comes from {self.name(place)}." for place in watched]
        first, last = (format_card(self.position.pile(place)[-1]) for place in watched)
        return [f"The {first} and the {last} {'do not match' if legal == [DRAW] else 'match: type discard'}."]


def report(moves: Sequence[Move], start: Position, narrator_for: Callable[[Position], Narrator]) -> list[str]:
    """A line for each step of a turn, with what it turned up."""
    before, rest, lines = narrator_for(start), tuple(moves), []
    while rest:
        step = rest[:1] if rest[0] == DRAW else split_step(before.referee, before.position, rest).step
        after, rest = narrator_for(before.referee.replay(before.position, step)), rest[len(step) :]
        target = before.interaction.sources_and_target(before.position, step)[1]
        lines.append(" ".join([_action(before, after, step), *changes(before, after, target, step == (DRAW,))]))
        before = after
    return [*lines, *before.what_is_due()]


def _action(before: Narrator, after: Narrator, step: MoveSequence) -> str:
    position, piles = before.position, before.piles
    if step != (DRAW,):
        words = describe(format_card, before.referee, position, step)
        sources, target = before.interaction.sources_and_target(position, step)
        if target is None or target == DISCARD:
            verb, _, cards = words.partition(" ")
            return sentence(f"{verb.removesuffix('e')}ed the {cards}")
        if piles.row_sizes:
            return f"Moved {words}."
        onto = f" to {before.name(target)}" * (target.area is not Area.FOUNDATION)
        return sentence(f"moved {words}, from {before.name(next(iter(sources)))}{onto}")
    if drawn := [pile[0] for pile in after.position.tableau[len(position.tableau) :]]:
        return (
            f"Drew the {listed(map(format_card, drawn))}. The row has {numbered(len(after.position.tableau), 'card')}."
        )
    if turned := after.position.discard[len(position.discard) :] if not piles.has_draw else ():
        return f"Turned the {format_card(turned[0])}."
    if piles.draw.turns_to_waste and not position.stock:
        return "Turned the waste over."
    verb = before.interaction.draw_verb(position)
    return {"draw": "Drew.", "deal": "Dealt.", "redeal": "Redealt.", "close up": "Closed up."}[verb]


def changes(before: Narrator, after: Narrator, target: Place | None = None, is_draw: bool = False) -> Iterator[str]:
    """What now shows in each pile that has changed, other than the one that a move has just been said to reach."""
    piles, position = after.piles, after.position
    if piles.row.distances:
        yield from [] if is_draw else [f"The row has {numbered(len(position.tableau), 'card')}."]
        return
    areas = (Area.TABLEAU, Area.CELL, Area.RESERVE, Area.WASTE, Area.FOUNDATION)
    places = [place for place, _ in piles.of(*areas) if _has_news(before, after, place) and place != target]
    is_rearranged = is_draw and (piles.closes_on_draw or (piles.redeal and not before.position.stock))
    if is_rearranged or len(places) > _MOST_PILES_TOLD:
        yield from after.table()[: -len(after.what_is_due()) or None]
        return
    for place in places:
        yield from _news_of(before, after, place)
    if before.position.stock != position.stock:
        yield after.pile(STOCK)


def _has_news(before: Narrator, after: Narrator, place: Place) -> bool:
    is_freed = after.piles.overlaps and place in after.keys.keys and place not in before.keys.keys
    return is_freed or before.position.pile(place) != after.position.pile(place)


def _news_of(before: Narrator, after: Narrator, place: Place) -> Iterator[str]:
    piles, pile, name = after.piles, after.position.pile(place), after.name(place)
    hidden = face_down_in(piles, after.position, place)
    if not pile:
        yield from [] if piles.row_sizes and place.area is Area.TABLEAU else [sentence(f"{name} is empty")]
    elif place.area is Area.FOUNDATION and piles.collects:
        yield f"A whole suit of {SUIT_NAMES[suit_of(pile[0])]} goes home."
    elif hidden < len(pile):
        card, old = format_card(pile[-1]), before.position.pile(place)
        is_turned = len(pile) <= face_down_in(piles, before.position, place) and pile == old[: len(pile)]
        if is_turned:
            yield f"The {card} is turned up in {name}."
        elif piles.overlaps and place.area is Area.TABLEAU:
            yield f"The {card} is free, at {name}."
        else:
            yield f"The {card} is on top of {name}{_also_drawn(pile, old, piles.at[place].fanned or 1)}."


def _also_drawn(pile: Pile, old: Pile, fanned: int) -> str:
    under = pile[len(old) : -1][1 - fanned :] if fanned > 1 else ()
    return f", over the {listed(map(format_card, reversed(under)))}" if under else ""
