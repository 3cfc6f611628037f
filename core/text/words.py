"""Small pieces of English."""

from collections.abc import Iterable
from datetime import date


def plural(count: int, noun: str) -> str:
    return noun if count == 1 else f"{noun}s"


def counted(count: int, noun: str) -> str:
    """As in "no cells" and "2 cells"."""
    return f"{count or 'no'} {plural(count, noun)}"


def numbered(count: int, noun: str) -> str:
    """As in "0 moves" and "2 moves"."""
    return f"{count} {plural(count, noun)}"


def listed(items: Iterable[object], last_word: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {last_word} {last}" if others else last


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'ae' else 'a'} {noun}"


def sentence(text: str) -> str:
    """A reason, which the rules give in lower case and without a full stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def day_text(day: date) -> str:
    """As in "9 Feb"."""
    return f"{day.day} {day:%b}"


def clock_text(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
