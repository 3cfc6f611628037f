"""The keys printed beside the piles."""

from collections.abc import Collection
from math import ceil
from string import ascii_lowercase, ascii_uppercase

from core.game.interaction import interaction_for
from core.rules import STOCK, WASTE, Area, Place, Position, Rules, referee_for
from core.rules.model.words import Shape
from tui.table.layout.shapes import places_across

# The usual keys of the screen's commands. Labels avoid them even when they are free, so that labels stay put.
COMMAND_KEYS = frozenset("hwauns?qrRfgpbo,.:DICPVLHjJAO")
HOME_KEY, WASTE_KEY = "d", "e"
_DIGITS = "1234567890"
# The free letters, by rows of the keyboard; then keys that only games of the player's own get as far as.
_LETTERS = "zxcvmtyi"
_SPARE = "-=[];'/\\" + _LETTERS.upper() + ascii_uppercase + ascii_lowercase + '!@#$%^&*()_+{}|<>~`"'
# More piles than this go by row and column. Other places that outnumber the letters go by a letter and a digit.
_MOST_SINGLE_KEYS = len(_DIGITS + _LETTERS)
_MOST_IN_A_LINE = 9


def pile_labels(rules: Rules, position: Position, reserved: Collection[str] = COMMAND_KEYS) -> dict[Place, str]:
    """The label of each pile that is in play. The foundations share one, unless it matters which takes a card."""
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

    homes, home_key = interaction.homes(position), take(HOME_KEY)
    labels = {} if piles.needs_choice_of_foundation else dict.fromkeys(homes, home_key)
    if not rules.has_choices:
        return labels
    if piles.waste.exists:
        labels[WASTE] = take(WASTE_KEY)
    numbered, lettered = interaction.keyed_piles(position)
    if piles.needs_choice_of_foundation:
        lettered += [home for home in homes if piles.at[home].capacity != 1 or len(piles.at[home].takes.empty) > 1]
    gallery, numbered = numbered[: rules.gallery_size], numbered[rules.gallery_size :]
    if piles.overlaps:
        keys = [take(_DIGITS) for _ in range(rules.row_sizes[-1])]
        for slot, place in enumerate(numbered):
            if position.tableau[slot] and not any(position.tableau[cover] for cover in piles.at[place].covered_by):
                labels[place] = keys[_foot(rules, slot)]
    elif len(numbered) > _MOST_SINGLE_KEYS or rules.shape is Shape.GRID:
        across = places_across(rules)
        labels |= {place: f"{slot // across + 1}{slot % across + 1}" for slot, place in enumerate(numbered)}
        taken.update(_DIGITS)
    else:
        labels |= {place: take(_DIGITS) for place in numbered}
    if piles.stock.gives_to:
        labels[STOCK] = take("")
    if not gallery and len(lettered) <= sum(letter not in taken for letter in _LETTERS):
        return labels | {place: take("") for place in lettered}
    for group, line in ((gallery, 4 * rules.decks), (lettered, len(lettered) or 1)):
        across = ceil(line / ceil(line / _MOST_IN_A_LINE))
        for first in range(0, len(group), across):
            key = take("")
            labels |= {place: f"{key}{number}" for number, place in enumerate(group[first : first + across], 1) if key}
    return labels


def _foot(rules: Rules, slot: int) -> int:
    """The leftmost place of the bottom row under a card. No two uncovered cards share one, so it can name them."""
    while rules.covers[slot]:
        slot = rules.covers[slot][0]
    return slot - (len(rules.covers) - rules.row_sizes[-1])
