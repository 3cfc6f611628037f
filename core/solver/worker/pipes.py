"""A child process's ends of the pipes to its parent."""

import os
from typing import IO


def take_over_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Standard input and output, moved to where no library and no further child finds them.

    On Windows, a thread that waits on standard input blocks whatever else touches that pipe, as a starting Python does
    (python/cpython issue 78961). And the parent sees the output close only if no grandchild has inherited it.
    """
    # Never closed: on Windows that too would wait for the reading thread.
    incoming, outgoing = os.fdopen(os.dup(0), "rb", closefd=False), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1):
        os.dup2(nowhere, standard)
    os.close(nowhere)
    return incoming, outgoing
