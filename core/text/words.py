"""Small pieces of English."""

from collections.abc import Iterable
from datetime import date


def plural(count: int, noun: str) -> str:
    return noun if count == 1 else f"{noun}s"


def numbered(count: int, noun: str, commas: bool = False) -> str:
    """As in "0 moves" and "2000 moves", or with `commas`, "2,000 moves"."""
    return f"{count:{',' if commas else ''}} {plural(count, noun)}"


def counted(count: int, noun: str, commas: bool = False) -> str:
    """The same as `numbered`, but with "no cells" for "0 cells"."""
    return numbered(count, noun, commas) if count else f"no {plural(count, noun)}"


def ordinal(number: int) -> str:
    """As in "3rd" and "11th"."""
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def listed(items: Iterable[object], last_word: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {last_word} {last}" if others else last


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'ae' else 'a'} {noun}"


def sentence(text: str) -> str:
    """The text with a capital and a full stop. The rules give their reasons without either."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def day_text(day: date) -> str:
    """As in "9 Feb"."""
    return f"{day.day} {day:%b}"


def clock_text(seconds: float) -> str:
    """As in "4:05" and "1:04:05"."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
