"""The keys printed beside the piles."""

from collections.abc import Collection
from string import ascii_lowercase, ascii_uppercase

from core.game.interaction import interaction_for
from core.rules import STOCK, WASTE, Area, Place, Position, Rules, referee_for

# The usual keys of the screen's commands. Labels avoid them even when they are free, so that labels stay put.
COMMAND_KEYS = frozenset("hwauns?qrRfgpbo,.:DICPVLHjJAO")
HOME_KEY, WASTE_KEY = "d", "e"
_DIGITS = "1234567890"
# The free letters, by rows of the keyboard; then keys that only games of the player's own get as far as.
_LETTERS = "zxcvmtyi"
_SPARE = "-=[];'/\\" + _LETTERS.upper() + ascii_uppercase + ascii_lowercase + '!@#$%^&*()_+{}|<>~`"'


def pile_labels(rules: Rules, position: Position, reserved: Collection[str] = COMMAND_KEYS) -> dict[Place, str]:
    """The label of each pile that is in play. All the foundations, or the discards, share one."""
    interaction = interaction_for(referee_for(rules))
    piles = interaction.piles
    if interaction.numbers_piles:
        return {place: f"{slot + 1:02}" for slot, place in enumerate(position.places(Area.TABLEAU))}
    taken = set(reserved)

    def take(wanted: str) -> str:
        # A pile that gets no key is still reached by the cursor and the mouse.
        key = next((key for key in wanted + _LETTERS + _SPARE if key not in taken), "")
        taken.add(key)
        return key

    labels = dict.fromkeys(interaction.homes(position), take(HOME_KEY))
    if not rules.has_choices:
        return labels
    if piles.waste.exists:
        labels[WASTE] = take(WASTE_KEY)
    peaked = piles.overlaps
    keys = [take(_DIGITS) for _ in range(rules.row_sizes[-1] if peaked else len(position.tableau))]
    for slot, place in enumerate(position.places(Area.TABLEAU)):
        if not peaked:
            labels[place] = keys[slot]
        elif position.tableau[slot] and not any(position.tableau[cover] for cover in piles.at[place].covered_by):
            labels[place] = keys[_foot(rules, slot)]
    if piles.stock.gives_to:
        labels[STOCK] = take("")
    return labels | {place: take("") for place in position.places(Area.CELL) + position.places(Area.RESERVE)}


def _foot(rules: Rules, slot: int) -> int:
    """The leftmost place of the bottom row under a card. No two uncovered cards share one, so it can name them."""
    while rules.covers[slot]:
        slot = rules.covers[slot][0]
    return slot - (len(rules.covers) - rules.row_sizes[-1])
