"""How commands print. Nothing here reads markup, so a name from a file is printed as it is written."""

import sys

from core.errors import printable

NOT_DONE = 1
_WIDEST = 100
_PROGRESS_WIDTH = 64


class NotDoneError(Exception):
    """The input was good, but the command could not do its work."""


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
