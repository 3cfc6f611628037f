"""What is wrong with a move, next to a better line. Each fault is read off what the two really do to the cards."""

from collections.abc import Callable, Iterator
from itertools import chain, islice, takewhile
from typing import NamedTuple

from core.cards import Card, format_card, suit_of
from core.coach.reasons.plans import first_stage, is_automatic
from core.coach.reasons.trace import (
    HORIZON,
    Play,
    cards_home_before,
    empty_places,
    pile_name,
    play_of,
    plays_of,
    waste_cards_in_reach,
)
from core.coach.scorecard import MistakeKind
from core.coach.steps import foreseeable, shows_unseen
from core.game.interaction import interaction_for
from core.game.shorthand import MoveSequence
from core.rules import DRAW, UNSEEN, WASTE, Area, PileRules, Position, Referee
from core.rules.model.words import Build, Family
from core.rules.play.safety import is_safe
from core.text.words import counted

# A card is low if a foundation will take it after this many others, or fewer.
_LOW_WAIT = 2


class Fault(NamedTuple):
    kind: MistakeKind
    # They follow "that", as in "buries the A♣".
    words: str


def faults_of(
    referee: Referee,
    position: Position,
    moves: MoveSequence,
    better: MoveSequence,
    names: Callable[[Card], str] = format_card,
) -> list[Fault]:
    """At least one, the most telling first. `position` is that of a view."""
    choice = _Choice(referee, position, moves, better, names)
    if choice.play.is_draw:
        checks = [_draws_past]
    elif referee.piles.family is Family.BUILD:
        checks = [_takes_back, _goes_home_too_soon, _uses_room, _buries, _leaves_suit, _blocks]
        checks += [_upsets_stock, _misses_turning]
    else:
        checks = [_uses_room, _misses_turning, _takes_wrong_card]
    return [fault for check in checks for fault in check(choice)] or [
        Fault(MistakeKind.OTHER, next(_passes_up(choice)))
    ]


def faults_in_words(faults: list[Fault]) -> str:
    """As in "buries the A♣, and uses your last cell"."""
    first, *others = faults
    # A fault that has a clause of its own reads badly with another after it.
    second = next((fault for fault in others if fault.kind is not first.kind and "," not in first.words), None)
    return f"{first.words}, and {second.words}" if second else first.words


def kinds_in(piles: PileRules) -> list[MistakeKind]:
    """The kinds of mistake that a move can be in a game."""
    builds = piles.family is Family.BUILD
    sends_home = builds and not piles.collects
    has_room = any(rule.takes.empty and rule.space_takes_from for _, rule in piles.of(Area.TABLEAU, Area.CELL))
    possible = {
        MistakeKind.BURIED: sends_home,
        MistakeKind.BLOCKED: builds,
        MistakeKind.WASTED_ROOM: has_room,
        MistakeKind.HOME_TOO_SOON: sends_home and any(rule.build is not Build.NONE for rule in piles.tableau),
        MistakeKind.WASTE_TOO_SOON: builds and piles.draw.turns_to_waste and piles.draw.passes != 1,
        MistakeKind.TAKEN_BACK: piles.gives_back,
        MistakeKind.DREW_PAST: piles.has_draw,
        MistakeKind.MISSED_TURNING: any(piles.face_down_counts),
        MistakeKind.OUT_OF_SUIT: piles.collects,
        MistakeKind.WRONG_CARD: not builds,
    }
    return [kind for kind, is_possible in possible.items() if is_possible]


class _Choice:
    """The player's play, and the better line as far as it can be foreseen."""

    def __init__(
        self,
        referee: Referee,
        position: Position,
        moves: MoveSequence,
        better: MoveSequence,
        names: Callable[[Card], str],
    ) -> None:
        self.referee, self.piles, self._names = referee, referee.piles, names
        self.play = play_of(referee, position, foreseeable(referee, position, moves))
        self.stage = first_stage(referee, position, better)
        line = foreseeable(referee, position, better)
        self.better = list(islice(plays_of(referee, position, line), max(HORIZON, len(self.stage))))

    def the(self, card: Card) -> str:
        return f"the {self._names(card)}"

    def could(self, play: Play) -> str:
        """What a play of the better line does, as in "go on the 6♠"."""
        if play.target is None or play.lands_in(Area.DISCARD):
            return f"pair with {self.the(play.cards[1])}" if len(play.cards) == 2 else "be cleared"
        if play.lands_in(Area.FOUNDATION) and self.piles.family is Family.BUILD:
            return "go home"
        if play.onto is not None:
            return f"go on {self.the(play.onto)}"
        return (
            f"go to a {'cell' if play.lands_in(Area.CELL) else 'gap' if self.piles.family is Family.GAPS else 'space'}"
        )


def _draws_past(choice: _Choice) -> Iterator[Fault]:
    plays = list(takewhile(lambda play: not play.is_draw, choice.better))
    if plays:
        # A draw covers the waste's top card, and takes nothing from a card that is safe to go home.
        covered = (play for play in plays if play.cards[:1] == choice.play.before.waste[-1:])
        first = next(chain(covered, (play for play in plays if not is_automatic(choice.referee, play))), plays[0])
        verb = interaction_for(choice.referee).draw_verb(choice.play.before)
        opening = (
            f"draws past {choice.the(first.cards[0])}, which"
            if verb == "draw"
            else f"comes too soon: {choice.the(first.cards[0])}"
        )
        passed = Fault(MistakeKind.DREW_PAST, f"{opening} could {choice.could(first)}")
        turning = list(_misses_turning(choice))
        yield from [*turning, passed] if first.turned and first.source.area is Area.TABLEAU else [passed, *turning]


def _misses_turning(choice: _Choice) -> Iterator[Fault]:
    before_drawing = takewhile(lambda play: not play.is_draw, choice.stage)
    if not choice.play.turned > 0 and (turning := next((play for play in before_drawing if play.turned), None)):
        where = "" if choice.piles.overlaps else f" in {pile_name(turning.source)}"
        yield Fault(MistakeKind.MISSED_TURNING, f"leaves a card unturned{where}")


def _takes_back(choice: _Choice) -> Iterator[Fault]:
    play = choice.play
    if play.source.area is Area.FOUNDATION and not play.lands_in(Area.FOUNDATION):
        yield Fault(MistakeKind.TAKEN_BACK, f"takes {choice.the(play.cards[0])} back off its foundation")


def _goes_home_too_soon(choice: _Choice) -> Iterator[Fault]:
    play, piles = choice.play, choice.piles
    if not play.lands_in(Area.FOUNDATION) or is_safe(choice.referee.rules, play.before, play.source):
        return
    card, names = play.cards[0], piles.names[play.before.base]
    for later in choice.better:
        if later.lands_in(Area.FOUNDATION) and later.cards == play.cards:
            return
        if later.lands_in(Area.TABLEAU) and later.onto == card:
            words = f"sends home {choice.the(card)}, which {choice.the(later.cards[0])} needs"
            yield Fault(MistakeKind.HOME_TOO_SOON, words)
            return
    # Only a card that is in sight is named.
    fitting = frozenset[Card]().union(*(rule.takes.on[names[card]] for rule in set(piles.tableau)))
    for pile in (*play.after.cells, play.after.waste, play.after.stock, *play.after.tableau):
        for under, other in zip((UNSEEN, *pile), pile, strict=False):
            is_built = under != UNSEEN and other != UNSEEN and names[other] in piles.tableau[0].takes.on[names[under]]
            if other != UNSEEN and names[other] in fitting and not is_built:
                words = f"sends home {choice.the(card)}, which could have held {choice.the(other)}"
                yield Fault(MistakeKind.HOME_TOO_SOON, words)
                return


def _uses_room(choice: _Choice) -> Iterator[Fault]:
    """A cell or a space, where the better line leaves more of them free or wants it for another card."""
    play = choice.play
    if play.target is None or play.target.area not in (Area.CELL, Area.TABLEAU) or choice.piles.family is Family.GAPS:
        return
    area = play.target.area
    ready = choice.stage[-1].before if choice.stage[-1].is_draw else choice.stage[-1].after
    before, after, after_better, after_first = (
        len(empty_places(choice.piles, position, area))
        for position in (play.before, play.after, ready, choice.better[0].after)
    )
    if after >= before:
        return
    name = "cell" if area is Area.CELL else "space"
    room = f"{'uses' if area is Area.CELL else 'fills'} {f'a {name}' if after else f'your last {name}'}"
    fillers = (later for later in choice.stage if later.lands_in(area) and later.onto is None and not later.is_draw)
    wanted_for = next((later.cards[0] for later in fillers if later.cards[0] != play.cards[0]), None)
    if not after and wanted_for is not None:
        yield Fault(MistakeKind.WASTED_ROOM, f"{room}, which {choice.the(wanted_for)} needs")
    elif max(after_better, after_first) > after:
        yield Fault(MistakeKind.WASTED_ROOM, room)
    elif wanted_for is not None:
        yield Fault(MistakeKind.WASTED_ROOM, f"{room} for the wrong card")


def _buries(choice: _Choice) -> Iterator[Fault]:
    play, piles = choice.play, choice.piles
    if not play.target or not play.lands_in(Area.TABLEAU) or piles.collects or choice.better[0].target == play.target:
        return
    own_wait = cards_home_before(piles, play.before, play.cards[0]) or 0
    waits = (
        (cards_home_before(piles, play.before, card), card) for card in play.before.pile(play.target) if card != UNSEEN
    )
    if low := [(wait, card) for wait, card in waits if wait is not None and wait <= min(_LOW_WAIT, own_wait - 1)]:
        yield Fault(MistakeKind.BURIED, f"buries {choice.the(min(low)[1])}")


def _leaves_suit(choice: _Choice) -> Iterator[Fault]:
    play = choice.play
    if not choice.piles.collects or play.target is None or play.onto == play.cards[0] + 1:
        return
    card, left = play.cards[0], play.after.pile(play.source)[-1:]
    if left == (card + 1,) and not play.turned and suit_of(card) == suit_of(card + 1):
        yield Fault(MistakeKind.OUT_OF_SUIT, f"splits {choice.the(card)} from {choice.the(card + 1)}")
    elif play.onto is not None and any(later.cards[:1] == (card,) and later.onto == card + 1 for later in choice.stage):
        yield Fault(MistakeKind.OUT_OF_SUIT, f"goes out of suit, when it could join {choice.the(card + 1)}")
    elif play.onto is not None and any(play.onto in later.cards for later in choice.stage):
        yield Fault(MistakeKind.OUT_OF_SUIT, f"pins {choice.the(play.onto)} under another suit")


def _blocks(choice: _Choice) -> Iterator[Fault]:
    """The better line has a use for the card that is covered."""
    play = choice.play
    if play.target is None or play.onto is None or not play.lands_in(Area.TABLEAU):
        return
    later = next((later for later in choice.better if later.touches(play.target) and not later.is_draw), None)
    covers = f"covers {choice.the(play.onto)}"
    if later and later.target == play.target and later.cards[0] != play.cards[0]:
        yield Fault(MistakeKind.BLOCKED, f"{covers}, which {choice.the(later.cards[0])} needs")
    elif later and later.source == play.target and later.cards == (play.onto,):
        yield Fault(MistakeKind.BLOCKED, f"{covers}, which could {choice.could(later)}")


def _upsets_stock(choice: _Choice) -> Iterator[Fault]:
    """A card leaves a waste that will come round again, though the better line leaves it there."""
    play, referee, draw = choice.play, choice.referee, choice.piles.draw
    if play.source != WASTE or draw.passes == 1 or any(play.cards == later.cards for later in choice.stage):
        return
    wanted = next((later.cards[0] for later in choice.stage if not later.is_draw and later.source == WASTE), None)
    if wanted is not None and wanted not in waste_cards_in_reach(referee, play.after):
        yield Fault(MistakeKind.WASTE_TOO_SOON, f"regroups the stock, and puts {choice.the(wanted)} out of reach")
    elif not play.lands_in(Area.FOUNDATION):
        yield Fault(MistakeKind.WASTE_TOO_SOON, f"takes {choice.the(play.cards[0])} from the waste before it is needed")


def _takes_wrong_card(choice: _Choice) -> Iterator[Fault]:
    """In a game where cards are matched, and not built."""
    play, referee, wrong = choice.play, choice.referee, MistakeKind.WRONG_CARD
    run = list(takewhile(lambda later: not later.is_draw, choice.better))
    can_go_on = shows_unseen(referee, play.after) or set(referee.legal_moves(play.after)) - {DRAW}
    if len(run) > 1 and not can_go_on:
        yield Fault(wrong, f"leaves nothing to play, where {counted(len(run), 'move')} could be made in a row")
    for later, following in zip(choice.better, [*choice.better[1:], None], strict=True):
        shared = [card for card in later.cards if card in play.cards]
        others = [card for card in later.cards if card not in play.cards]
        if later.target is None and len(shared) == len(others) == 1:
            yield Fault(wrong, f"uses up {choice.the(shared[0])}, which {choice.the(others[0])} needs")
        elif shared and later.lands_in(Area.FOUNDATION) and following and following.lands_in(Area.FOUNDATION):
            yield Fault(
                wrong, f"uses up {choice.the(shared[0])}, which could lead on to {choice.the(following.cards[0])}"
            )
    if (first := choice.better[0]).is_draw:
        yield Fault(wrong, f"uses up {choice.the(play.cards[0])}, which is worth more later")
    elif left := [card for card in first.cards if card not in play.cards]:
        yield Fault(wrong, f"leaves {choice.the(left[0])} in the way")


def _passes_up(choice: _Choice) -> Iterator[str]:
    """With no fault of its own to name: what the better line does instead."""
    play, first = choice.play, choice.better[0]
    if first.is_draw:
        yield "is better left until more cards show" if not play.is_draw else "draws too far"
    if first.cards == play.cards:
        yield f"misplaces {choice.the(first.cards[0])}, which could {choice.could(first)}"
    turning = next((later for later in choice.stage if later.turned > 0 and not later.is_draw), None)
    if play.turned > 0 and turning and turning.source != play.source:
        yield f"turns a card in {pile_name(play.source)}, where {pile_name(turning.source)} matters more"
    yield f"passes over {choice.the(first.cards[0])}, which could {choice.could(first)}"
