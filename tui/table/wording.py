"""What the table says: prompts, moves in words, and its controls for the help screen."""

import re
from collections.abc import Mapping, Sequence

from core.cards import RANK_NAMES, parse_card
from core.rules import DISCARD, DRAW, STOCK, Area, Move, Place, Position, Referee, Rules, referee_for
from core.rules.families.match import NeighbourReferee, PairingReferee
from core.rules.record import BUILD, CLOCK
from core.store.settings import Settings
from tui.offers import Offer
from tui.table.input.hand import Hand
from tui.table.input.labels import HOME_KEY, numbers_piles
from tui.table.paint.look import Look
from tui.table.pointing import ends_of

_CARD = re.compile(r"\b(?:10|[2-9AJQK])[SHCD]\b")
_EMPTY_NAMES = {Area.TABLEAU: "a space", Area.CELL: "a cell"}


def with_suits(look: Look, reason: str) -> str:
    """A reason from the rules, with its cards spelled as they are on the table."""
    return _CARD.sub(lambda found: look.name(parse_card(found[0])), reason)


def describe(look: Look, referee: Referee, position: Position, way: Sequence[Move]) -> str:
    if way[0] == DRAW:
        return "draw"
    sources, target = ends_of(referee, position, way)
    cards = [look.name(position.pile(place)[-count]) for place, count in sources.items()]
    if target is None or target == DISCARD:
        return f"{'remove' if isinstance(referee, PairingReferee) else 'discard'} {_listed(cards)}"
    (source, count), under = next(iter(sources.items())), position.pile(target)
    onto = look.name(under[-1]) if under else _EMPTY_NAMES.get(target.area, "the foundation")
    moved = cards[0] if count == 1 else look.spell(f"{cards[0]}…{look.name(position.pile(source)[-1])}")
    is_home = target.area is Area.FOUNDATION and referee.rules.family == BUILD
    return f"{moved} home" if is_home else f"{moved} to {onto}"


def _listed(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"


def holding_prompt(
    look: Look, hand: Hand, targets: Sequence[Place], labels: Mapping[Place, str], dragging: bool
) -> str:
    if hand.source is None:
        return ""
    pile = hand.position.pile(hand.source)
    held = look.name(pile[-1]) if hand.lifted == 1 else f"{look.name(pile[-hand.lifted])}…{look.name(pile[-1])}"
    if hand.partner:
        held += f" and {look.name(hand.position.pile(hand.partner)[-1])}"
    keys = list(dict.fromkeys(labels[place] for place in targets if place in labels))
    verb = "with" if isinstance(hand.referee, PairingReferee) else "to"
    parts = [f"{held} {verb} {' '.join(keys)}?" if keys else f"{held} has nowhere to go."]
    if dragging:
        return look.spell(parts[0])
    if len(hand.liftable(hand.source)) > 1:
        parts.append("↑/↓ more or fewer cards.")
    if hand.source == STOCK:
        parts.append("Again to draw.")
    return look.spell("  ".join([*parts, f"{Offer.LET_GO.on('Esc')}."]))


def resting_prompt(rules: Rules, draw_key: str, home_key: str) -> str:
    """How to play, in one line."""
    referee = referee_for(rules)
    if rules.family == CLOCK:
        return f"Press {draw_key} or click to turn the next card."
    if not rules.has_choices:
        return f"Press {Offer.DRAW.on(draw_key)}. When the two marked cards match, press {home_key} to discard."
    if numbers_piles(rules):
        return "Type a pile's two digits to move it left, or click it and its target."
    if isinstance(referee, NeighbourReferee) and not rules.cells:
        return "Press a card's key, or click it, to play it one rank up or down."
    if isinstance(referee, PairingReferee):
        wanted = "two of a rank" if rules.remove == "pair" else f"two cards that total {rules.total}"
        if high := [RANK_NAMES[rank] for rank in referee.high_set]:
            wanted += f", or a {_listed(high)}"
        drawing = f" Press {Offer.DRAW.on(draw_key)}." if rules.stock == "waste" else ""
        return f"Press or click {wanted}.{drawing}"
    return "Press one pile's key and then another's, or one twice. Or click, or drag."


def controls(rules: Rules, settings: Settings) -> list[tuple[str, str]]:
    """The table's keys and mouse gestures in this game, each with what it does."""
    referee = referee_for(rules)
    if rules.family == CLOCK:
        return [("Enter, click", "turn the next card")]
    if not rules.has_choices:
        return [(f"{HOME_KEY}, Enter", "discard for the match"), ("click", "the deck to draw, the row to discard")]
    if numbers_piles(rules):
        distances = " or ".join(map(str, rules.distances))
        lines = [
            ("two digits", "move the pile with that number"),
            (distances, "choose how far, when it can go both ways"),
        ]
    elif isinstance(referee, NeighbourReferee) and not rules.cells:
        lines = [("a card's key", "play it")]
    elif isinstance(referee, PairingReferee):
        lines = [
            ("two cards' keys", "remove them together"),
            ("a key twice", "remove the card with its likeliest match"),
        ]
    else:
        lines = [("two piles' keys", "move from one to the other"), ("a key twice", "make the obvious move")]
        if not rules.suits_leave:
            lines.append((f"a key, then {HOME_KEY}", "send the card home" if rules.foundation_count else "discard it"))
    if rules.take_back:
        lines.append((f"{HOME_KEY}, then a key", f"take a card back; {HOME_KEY} again picks another foundation"))
    if rules.family == BUILD:
        lines.append(("Up, Down, wheel", "while holding a run: take more cards or fewer"))
    arrows = "arrows, hjkl" if settings.key_set == "vi" else "arrows"
    return [
        *lines,
        (f"{arrows}, Enter", "move the cursor; pick up and put down"),
        ("Esc", "let go"),
        ("click, drag", "pick up and put down"),
        ("double/right click", "make the obvious move"),
    ]
