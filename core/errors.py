"""The errors that a user can cause. Each message names the cause and is fit to show as it is."""

from collections.abc import Iterable, Mapping

_LONGEST_QUOTE = 60


class BadInputError(ValueError):
    """Something that a user typed or supplied cannot be used."""


class NotationError(BadInputError):
    """A card, move, deal or position is not written in a form that can be read."""


class AmbiguityError(NotationError):
    """A text that can be read in several ways. A line with the key `setting` and one of the `choices` settles it."""

    def __init__(self, message: str, setting: str = "", choices: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.setting = setting
        # Each value of the setting, with the words that describe it to the player.
        self.choices = choices or {}


class IllegalMoveError(BadInputError):
    """A well-formed move that the rules refuse; the message says why."""


class PositionError(BadInputError):
    """A position that cannot arise in its game."""


class RulesError(BadInputError):
    """A rules file or record that describes no playable game."""


def printable(text: object) -> str:
    """The text on one line, with control characters spelt out so that a terminal cannot obey them."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(text))


def quoted(value: object) -> str:
    """A user's value as a message shows it: in quotes, escaped and cut short."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return "a value that large"
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that a mistyped word most resembles, if any is close."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold()[:_LONGEST_QUOTE], by_folded, n=1, cutoff=0.65)
    return by_folded[close[0]] if close else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """The end of a message about a mistyped word; empty if nothing is close."""
    choice = nearest(word, choices)
    return f"; did you mean {quoted(choice)}?" if choice else ""
