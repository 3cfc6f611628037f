"""A position as people type it up."""

from itertools import zip_longest

from core.cards import format_card
from core.dealing import Deal
from core.notation import format_position, interpret_position
from core.rules import built_in, referee_for


def dealt(game, number=2):
    return referee_for(built_in(game)).deal(Deal(number))


def read_position(text, rules=None):
    return interpret_position(text, rules).reading


def piles_of(position, brackets=True):
    return [
        [
            f"({format_card(card)})" if brackets and depth < hidden else format_card(card)
            for depth, card in enumerate(pile)
        ]
        for pile, hidden in zip(position.tableau, position.face_down, strict=True)
    ]


def rows_of(position, brackets=True):
    """With an empty word for each gap."""
    return [list(row) for row in zip_longest(*piles_of(position, brackets), fillvalue="")]


def beside_tableau(rules, position):
    """The keyed lines, but for the game's and the tableau's."""
    return [line for line in format_position(rules, position).splitlines()[1:] if not line.startswith("tableau")]


def bare(lines):
    return "".join(" ".join(filter(None, words)) + "\n" for words in lines)


def spreadsheet(lines):
    return "".join("\t".join(words) + "\n" for words in lines)
