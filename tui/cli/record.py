"""What the commands that use the player's record share."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from core.errors import BadInputError
from tui.cli.output import complain, show_progress

if TYPE_CHECKING:
    from core.store import Store

NOT_DONE = 1


def with_store(work: Callable[["Store"], int], if_it_fails: str = "") -> int:
    """Open the record, do the work and return its exit status. `if_it_fails` begins the message of a StorageError."""
    from core.store import Store
    from core.store.transactions import StorageError

    store = Store(on_progress=show_progress)
    try:
        with store:
            # A recovery is told at once, since it may change the answer to a question.
            _print_warnings(store)
            return work(store)
    except StorageError as error:
        _print_warnings(store)
        complain(f"{if_it_fails}: {error}" if if_it_fails else error)
        return NOT_DONE
    finally:
        _print_warnings(store)


def _print_warnings(store: "Store") -> None:
    for warning in store.take_warnings():
        complain(warning)


def require_terminal(asker: str) -> None:
    if sys.stdin is None or not sys.stdin.isatty():
        raise BadInputError(f"{asker} asks first, and there is no terminal to ask on; add --yes to go ahead")


def agrees(*question: str) -> bool:
    """Ask a question of one or more lines. Any answer but yes is no."""
    print("\n".join(question), "[y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
