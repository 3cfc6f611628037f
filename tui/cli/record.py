"""What the commands that use the player's record share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from core.errors import BadInputError
from core.store.db.connections import StorageError
from core.store.store import Store
from tui.cli.output import NotDoneError, complain, show_progress


@contextmanager
def open_record(if_it_fails: str = "") -> Iterator[Store]:
    """The player's record, with its warnings printed. `if_it_fails` begins the message of a StorageError."""
    store = Store(on_progress=show_progress)
    try:
        with store:
            # A recovery is reported at once, since it may change how the player answers a question.
            _print_warnings(store)
            yield store
    except StorageError as error:
        raise NotDoneError(f"{if_it_fails}: {error}" if if_it_fails else error) from None
    finally:
        _print_warnings(store)


def _print_warnings(store: Store) -> None:
    for warning in store.take_warnings():
        complain(warning)


def require_terminal(asker: str) -> None:
    if sys.stdin is None or not sys.stdin.isatty():
        raise BadInputError(f"{asker} asks first, and there is no terminal to ask on; add --yes to go ahead")


def agrees(*question: str) -> bool:
    """Ask a question of one or more lines. Any answer but yes is no."""
    print("\n".join(question), "[y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
