"""The table's keys: those that work the cursor, and those printed beside the piles."""

from collections.abc import Collection, Iterable
from math import ceil
from string import ascii_lowercase, ascii_uppercase

from core.game.interaction import interaction_for
from core.rules import STOCK, WASTE, Area, PileRules, Place, Position, Rules, referee_for
from core.rules.model.layout import Layout
from core.store.settings import Settings
from tui.key_names import with_legacy_names, written_key
from tui.table.layout import layout_for

# The usual keys of the screen's commands. Labels avoid them even when they are free, so that labels stay put.
COMMAND_KEYS = frozenset("hwauns?qrRfgpbo,.:DICPVLHjJAOEN/")
HOME_KEY, WASTE_KEY = "d", "e"
_DIGITS = "1234567890"
# The free letters, by rows of the keyboard. Only a player's own very large games need the spare keys.
_LETTERS = "zxcvmtyi"
_SPARE = "-=[];'/\\" + _LETTERS.upper() + ascii_uppercase + ascii_lowercase + '!@#$%^&*()_+{}|<>~`"'
# More tableau piles than this are labelled by row and column, as in 23. Other piles that outnumber the free letters
# get a letter and a digit, as in z3.
_MOST_SINGLE_KEYS = len(_DIGITS + _LETTERS)
_MOST_IN_A_LINE = 9
_ACTIONS = {"left": "left", "right": "right", "up": "up", "down": "down", "enter": "select", "escape": "cancel"}
_VI_ACTIONS = {"h": "left", "j": "down", "k": "up", "l": "right"}


def pile_labels(rules: Rules, position: Position, reserved: Collection[str] = COMMAND_KEYS) -> dict[Place, str]:
    """The label of each pile that is in play. The foundations share one, unless it matters which takes a card."""
    interaction = interaction_for(referee_for(rules))
    piles, layout = interaction.piles, layout_for(rules)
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
    gallery, numbered = numbered[: piles.gallery_size], numbered[piles.gallery_size :]
    if piles.overlaps:
        keys = [take(_DIGITS) for _ in range(piles.row_sizes[-1])]
        for slot, place in enumerate(numbered):
            if position.tableau[slot] and not any(position.tableau[cover] for cover in piles.at[place].covered_by):
                labels[place] = keys[_bottom_place_under(piles, slot)]
    elif len(numbered) > _MOST_SINGLE_KEYS or (piles.grid_width and len(numbered) == len(piles.tableau)):
        for row, line in enumerate(_numbered_lines(layout, numbered), 1):
            labels |= {place: f"{row}{column}" for column, place in enumerate(line, 1)}
        taken.update(_DIGITS)
    else:
        labels |= {place: take(_DIGITS) for place in numbered}
    if piles.stock.gives_to:
        labels[STOCK] = take("")
    if not gallery and len(lettered) <= sum(letter not in taken for letter in _LETTERS):
        return labels | {place: take("") for place in lettered}
    for line in (*_in_lines(gallery, piles.gallery_width), *_lettered_lines(layout, lettered)):
        for part in _in_lines(line, ceil(len(line) / ceil(len(line) / _MOST_IN_A_LINE))):
            key = take("")
            labels |= {place: f"{key}{number}" for number, place in enumerate(part, 1) if key}
    return labels


def _in_lines(places: list[Place], length: int) -> list[list[Place]]:
    return [places[first : first + length] for first in range(0, len(places), length or 1)]


def _numbered_lines(layout: Layout, places: list[Place]) -> list[list[Place]]:
    """The rows of the layout, if a digit can name each row and each place in it."""
    lines = layout.lines(places)
    if max(len(lines), *map(len, lines)) <= _MOST_IN_A_LINE:
        return lines
    return _in_lines(places, 5 if len(places) <= 25 else _MOST_IN_A_LINE)


def _lettered_lines(layout: Layout, places: list[Place]) -> list[list[Place]]:
    """A set that lies in a block has a letter for each row. The other piles follow in one line."""
    blocks: list[list[Place]] = []
    for members in layout.piles.sets.values():
        lines = layout.lines(set(members).intersection(places))
        if len(lines) > 1 and len(set(map(len, lines))) == 1 and len(lines[0]) > 2:
            blocks += lines
    others = [place for place in places if not any(place in line for line in blocks)]
    return blocks + [others] * bool(others)


def _bottom_place_under(piles: PileRules, slot: int) -> int:
    """The leftmost place of the bottom row under a card. No two uncovered cards share one, so it can name them."""
    while piles.tableau[slot].covered_by:
        slot = piles.tableau[slot].covered_by[0]
    return slot - (len(piles.tableau) - piles.row_sizes[-1])


class TableKeys:
    def __init__(self, settings: Settings, reserved: Iterable[str] = (), draw_key: str = "space") -> None:
        self.reserved, self.draw_key = frozenset(map(written_key, reserved)), written_key(draw_key)
        # The arrows, Enter and Escape always work; the vi set and the player's own keys come on top.
        actions = _ACTIONS | (_VI_ACTIONS if settings.key_set == "vi" else {})
        actions |= {written_key(key): action for action, key in settings.keys.items() if action in _ACTIONS.values()}
        self.actions = {key: action for key, action in with_legacy_names(actions).items() if key not in self.reserved}

    def labels(self, rules: Rules, position: Position) -> dict[Place, str]:
        return pile_labels(rules, position, COMMAND_KEYS | self.reserved | set(self.actions))
