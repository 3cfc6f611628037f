"""What a line is for. A plan is a line that ends by showing a card, or the next stage of a longer one."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from core.cards import Card, format_card
from core.coach.reasons.trace import Play, empty_places, pile_name, play_of, plays_of
from core.coach.steps import foreseeable, gesture_for, shows_unseen
from core.game.interaction import interaction_for
from core.game.shorthand import MoveSequence
from core.rules import UNSEEN, Area, Position, Referee
from core.rules.model.words import Family
from core.text.words import counted, ordinal

# A line of more moves than this is too much to hold in mind, even if it has one aim.
_LONGEST_PLAN = 40
# A stage stops at its next gain once it has this many plays.
_LONG_STAGE = 8
# Any more spaces than this are not worth remarking on.
_FEW_SPACES = 2


class Plan(NamedTuple):
    # What it achieves, the most telling first, as in "turn a card in pile 7".
    aims: tuple[str, ...]
    # As in " before you deal", for a plan that ends so.
    ending: str
    referee: Referee
    plays: tuple[Play, ...]
    # The plays that the player has to make.
    steps: tuple[Play, ...]
    # How many such plays have been made already.
    made: int = 0

    @property
    def length(self) -> int:
        return self.made + len(self.steps)

    def gesture(self, number: int) -> MoveSequence:
        """What to point at for one of its plays."""
        return gesture_for(self.referee, self.plays[number].before, self.plays[number].moves)

    def continuing(self, first: "Plan") -> "Plan":
        """If this is the rest of a plan that was announced earlier, it keeps that one's aims and count."""
        for made in range(len(first.steps)):
            if _outline(first.steps[made:]) == _outline(steps := self.steps[: len(first.steps) - made]):
                plays = self.plays if steps == self.steps else self.plays[: self.plays.index(steps[-1]) + 1]
                return Plan(first.aims, first.ending, self.referee, plays, steps, made)
        return self

    def purposes(self) -> list[str]:
        """What it is for, from the longest wording to the shortest."""
        aims = [" and ".join(self.aims[:2]) + self.ending, self.aims[0] + self.ending, self.aims[0]]
        return [aim[0].upper() + aim[1:] for aim in dict.fromkeys(aims)]

    def counts(self) -> list[str]:
        """How long it is and how far it has got, likewise."""
        number = self.made + 1
        return [f"{self.length} moves, this is the {ordinal(number)}", f"move {number} of {self.length}"]


def _outline(plays: Sequence[Play]) -> list[tuple[tuple[Card, ...], Card | None]]:
    """Which cards go on which. Auto-play may change the rest of a position."""
    return [(play.cards, play.onto) for play in plays]


def first_stage(referee: Referee, position: Position, line: MoveSequence) -> list[Play]:
    """A line on a view, up to the card that it shows. One that shows none soon stops after its first run of gains."""
    line = foreseeable(referee, position, line)
    is_whole = len(line) <= _LONGEST_PLAN and shows_unseen(referee, referee.replay(position, line))
    stage: list[Play] = []
    for play in plays_of(referee, position, line):
        may_stop = not is_whole and stage and _is_gain(referee, stage[-1])
        if may_stop and (len(stage) >= _LONG_STAGE or not _is_gain(referee, play)):
            break
        stage.append(play)
    return stage


def _is_gain(referee: Referee, play: Play) -> bool:
    def spaces(position: Position) -> int:
        return len(empty_places(referee.piles, position, Area.TABLEAU))

    clears = referee.cards_left(play.after) < referee.cards_left(play.before)
    return not play.is_draw and (clears or play.turned > 0 or spaces(play.after) > spaces(play.before))


def plan_of(
    referee: Referee,
    position: Position,
    line: MoveSequence,
    names: Callable[[Card], str] = format_card,
    auto_play: bool = False,
) -> Plan:
    """`position` is that of a view. With `auto_play`, the cards that will go home by themselves are not counted."""
    plays = first_stage(referee, position, line)
    # A last draw is what comes after the plan.
    later = plays[1 : -1 if plays[-1].is_draw else None]
    own = [plays[0], *(play for play in later if not (auto_play and is_automatic(referee, play)))]
    last, aims, ending = plays[-1], tuple(_aims(referee, plays, names)), ""
    verb = interaction_for(referee).draw_verb(last.before)
    if last.is_draw and aims:
        ending = f" before you {verb}"
    elif not aims:
        aims = (f"get ready to {verb}" if last.is_draw else "rearrange the cards",)
    return Plan(aims, ending, referee, tuple(plays), tuple(own))


def is_automatic(referee: Referee, play: Play) -> bool:
    """Whether auto-play would make this play, now or after some others."""
    position, interaction = play.before, interaction_for(referee)
    while not shows_unseen(referee, position) and (move := interaction.automatic_move(position, ())):
        automatic = play_of(referee, position, (move,))
        if automatic.cards == play.cards and not play.lands_in(Area.TABLEAU):
            return True
        position = automatic.after
    return False


def _aims(referee: Referee, plays: Sequence[Play], names: Callable[[Card], str]) -> Iterator[str]:
    before, after, piles = plays[0].before, plays[-1].after, referee.piles
    if referee.is_won(after):
        yield "win the game"
        return
    if turning := [play for play in plays if play.turned > 0 and not play.is_draw]:
        yield "turn a card" if piles.overlaps else f"turn a card in {pile_name(turning[-1].source)}"
    cleared = referee.cards_left(before) - referee.cards_left(after)
    if piles.family is Family.BUILD:
        yield from _building_aims(referee, plays, names)
    elif cleared > 0:
        verbs = {Family.GAPS: "put {} in order", Family.ROW: "shorten the row by {}"}
        yield verbs.get(piles.family, "clear {}").format(counted(cleared, "card"))


def _building_aims(referee: Referee, plays: Sequence[Play], names: Callable[[Card], str]) -> Iterator[str]:
    before, after, piles = plays[0].before, plays[-1].after, referee.piles
    # A last deal covers the spaces, so those are counted before it.
    ready = plays[-1].before if plays[-1].is_draw else after
    sent = [
        play.cards[0] for play in plays if play.lands_in(Area.FOUNDATION) and play.source.area is not Area.FOUNDATION
    ]
    gained = sum(map(len, ready.foundations)) - sum(map(len, before.foundations))
    if piles.collects and gained > 0:
        yield "complete a suit"
    spaces, later_spaces = (empty_places(piles, position, Area.TABLEAU) for position in (before, ready))
    emptied = [place for place in later_spaces if place not in spaces]
    if len(later_spaces) > len(spaces) or (emptied and plays[-1].empties_pile):
        yield f"empty {pile_name(emptied[-1])}"
    if sent and gained > 0:
        yield f"get the {names(sent[-1])} home" if len(sent) == 1 else f"get {counted(gained, 'card')} home"
    if (freed := sum(map(len, before.cells)) - sum(map(len, ready.cells))) > 0:
        yield f"free {counted(freed, 'cell') if freed > 1 else 'a cell'}"
    for area, name in ((Area.RESERVE, "the reserve"), (Area.WASTE, "the waste")):
        cards = [play.cards[0] for play in plays if not play.is_draw and play.source.area is area]
        cards = [card for card in cards if card not in sent]
        if cards:
            yield f"play {f'the {names(cards[0])}' if len(cards) == 1 else counted(len(cards), 'card')} from {name}"
    if _links(referee, ready) > _links(referee, before) and not piles.waste.exists:
        yield "build in suit" if piles.collects else "lengthen your runs"
    has_other_aim = any(play.turned or play.lands_in(Area.FOUNDATION) for play in plays if not play.is_draw)
    if 0 < len(spaces) == len(later_spaces) <= _FEW_SPACES and has_other_aim:
        yield f"keep your space{'s' * (len(spaces) > 1)}"


def _links(referee: Referee, position: Position) -> int:
    """How many face-up cards of the tableau are built on the one beneath; where suits are collected, in suit."""
    names, count = referee.piles.names[position.base], 0
    for rule, pile, face_down in zip(referee.piles.tableau, position.tableau, position.face_down, strict=True):
        for under, card in pairwise(pile[face_down:]):
            is_built = UNSEEN not in (under, card) and names[card] in rule.takes.on[names[under]]
            count += is_built and (card == under - 1 or not referee.piles.collects)
    return count
