"""The path of a file, as a player gives it."""

import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from core.errors import BadInputError, printable, quoted

# A quote in the middle of a name, as in "Ann's laptop", is part of the name.
_SHELL_QUOTING = re.compile(r"""(^|/)['"]|\\""")


def path_from(text: str) -> Path:
    """An absolute path, with ~ for the home folder."""
    if text in ("", "-") or "\0" in text:
        raise BadInputError(f"{quoted(text)} is not the name of a file")
    # Unlike Path.expanduser, this leaves an unknown ~name alone and does not raise.
    path = Path(os.path.expanduser(text)).absolute()  # noqa: PTH111
    # Path drops a final slash, so a backup meant for a drive that is not plugged in would become a file of that name.
    if text.endswith(("/", os.sep)) and not os.path.isdir(path):  # noqa: PTH112
        raise BadInputError(f"there is no folder {printable(path)}")
    return path


def unquoted(text: str) -> str:
    """A path without the quotes, escapes, spaces or file:// that a terminal adds when a file is dropped on it."""
    text = text.strip()
    if text.startswith("file://"):
        from urllib.request import url2pathname

        return url2pathname(text.removeprefix("file://").removeprefix("localhost"))
    if sys.platform == "win32":
        return text.strip("\"'")
    if _SHELL_QUOTING.search(text) and not os.path.lexists(text):
        with suppress(ValueError):
            return " ".join(shlex.split(text))
    return text
