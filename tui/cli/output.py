"""Plain text for people. Nothing here is markup, so a name from a file stays a name."""

import sys
from collections.abc import Sequence

from core.errors import printable

_WIDEST = 100
_PROGRESS_WIDTH = 64


def complain(message: object) -> None:
    print(f"bozo: {printable(message)}", file=sys.stderr)


def show_progress(text: str) -> None:
    """Keep one line of the terminal up to date. Empty text clears it."""
    if sys.stderr is not None and sys.stderr.isatty():
        print(f"\r{text:{_PROGRESS_WIDTH}}\r", end="", file=sys.stderr, flush=True)


def wrapped(text: str, first: str = "", rest: str = "") -> str:
    """The text broken to the width of the terminal, with these prefixes on its first and later lines."""
    import shutil
    import textwrap

    width = max(min(shutil.get_terminal_size().columns, _WIDEST) - 1, len(rest) + 20)
    return textwrap.fill(text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)


def assumed(assumptions: Sequence[str]) -> dict[str, list[str]]:
    """The part of a JSON answer that tells how its position was read."""
    return {"assumed": list(assumptions)} if assumptions else {}
