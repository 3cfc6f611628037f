"""What the table says: prompts, moves in words, and its controls for the help screen."""

import re
from collections.abc import Callable, Mapping, Sequence

from core.cards import Card, parse_card
from core.game.interaction import interaction_for
from core.rules import DISCARD, DRAW, STOCK, Area, Move, Place, Position, Referee, Rules, referee_for
from core.store.settings import Settings
from core.text.offers import Offer
from core.text.words import listed
from tui.table.input.hand import Hand
from tui.table.input.labels import HOME_KEY
from tui.table.paint.look import Look

_CARD = re.compile(r"\b(?:10|[2-9AJQK])[SHCD]\b")
_EMPTY_NAMES = {Area.TABLEAU: "a space", Area.CELL: "a cell"}


def with_names(name_of: Callable[[Card], str], text: str) -> str:
    """A sentence of the rules, which write a card as 7H, with its cards named in another way."""
    return _CARD.sub(lambda found: name_of(parse_card(found[0])), text)


def describe(name_of: Callable[[Card], str], referee: Referee, position: Position, moves: Sequence[Move]) -> str:
    interaction = interaction_for(referee)
    if moves[0] == DRAW:
        return interaction.draw_verb(position) if not referee.piles.draw.onto or not position.stock else "draw"
    sources, target = interaction.sources_and_target(position, moves)
    cards = [name_of(position.pile(place)[-count]) for place, count in sources.items()]
    if target is None or target == DISCARD:
        return f"{interaction.verb_for_discarding} {listed(cards)}"
    (source, count), under = next(iter(sources.items())), position.pile(target)
    onto = name_of(under[-1]) if under else _EMPTY_NAMES.get(target.area, "the foundation")
    if interaction.awaited(position, target) is not None:
        slot = target.slot or 0
        row, column = divmod(slot, referee.piles.grid_width)
        return (
            f"{cards[0]} after {name_of(position.tableau[slot - 1][0])}" if column else f"{cards[0]} to row {row + 1}"
        )
    moved = cards[0] if count == 1 else f"{cards[0]}…{name_of(position.pile(source)[-1])}"
    is_home = target.area is Area.FOUNDATION and interaction.speaks_of_home
    return f"{moved} home" if is_home else f"{moved} to {onto}"


def holding_prompt(
    look: Look, hand: Hand, targets: Sequence[Place], labels: Mapping[Place, str], dragging: bool
) -> str:
    if hand.source is None:
        return ""
    pile = hand.position.pile(hand.source)
    held = "…".join(map(look.name, pile[-1:] if hand.lifted == 1 else (pile[-hand.lifted], pile[-1]))) or "Fill the gap"
    held = listed([held, *(look.name(hand.position.pile(place)[-1]) for place in hand.partners)])
    keys = list(dict.fromkeys(labels[place] for place in targets if place in labels))
    verb = hand.interaction.word_before_targets if pile else "with"
    parts = [f"{held} {verb} {' '.join(keys)}?" if keys else f"{held} has nowhere to go."]
    if dragging:
        return look.spell(parts[0])
    if len(hand.liftable()) > 1:
        parts.append("↑/↓ more or fewer cards.")
    if hand.source == STOCK:
        parts.append("Again to draw.")
    return look.spell("  ".join([*parts, f"{Offer.LET_GO.on('Esc')}."]))


def controls(rules: Rules, settings: Settings) -> list[tuple[str, str]]:
    """The table's keys and mouse gestures in this game, each with what it does."""
    lines = interaction_for(referee_for(rules)).controls(HOME_KEY)
    if not rules.has_choices:
        return lines
    arrows = "arrows, hjkl" if settings.key_set == "vi" else "arrows"
    return [
        *lines,
        (f"{arrows}, Enter", "move the cursor; pick up and put down"),
        ("Esc", "let go"),
        ("click, drag", "pick up and put down"),
        ("double/right click", "make the obvious move"),
    ]
