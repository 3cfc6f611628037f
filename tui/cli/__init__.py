"""The `bozo` program: runs a command, and turns errors and signals into an exit status. `parser` lists the commands."""

import atexit
import errno
import os
import signal
import sys
from collections.abc import Sequence
from io import TextIOWrapper

from core.errors import BadInputError
from tui.cli.output import NOT_DONE, NotDoneError, complain
from tui.cli.parser import parse_arguments

BAD_INPUT = 2
# What a shell reports for a program ended by SIGPIPE.
PIPE_CLOSED = 141
# For a program that a signal ended, a shell reports this plus the signal's number.
_SIGNALLED = 128

_stopped_by: list[int] = []


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. With no arguments, run the process's own command line."""
    if "_ARGCOMPLETE" in os.environ:
        from tui.cli.completion import complete_and_exit

        complete_and_exit()
    # Exit handlers run in reverse order, so all others clean up before this one. Windows has no death by a signal.
    if arguments is None and os.name == "posix":
        atexit.register(_die_if_stopped)
    _prepare_streams()
    try:
        try:
            args = parse_arguments(sys.argv[1:] if arguments is None else arguments)
            return int(args.run(args) or 0)
        except KeyboardInterrupt:
            return stopped_by(signal.SIGINT)
        finally:
            sys.stdout.flush()
    except BadInputError as error:
        complain(error)
        return BAD_INPUT
    except NotDoneError as error:
        complain(error)
        return NOT_DONE
    except KeyboardInterrupt:
        # Ctrl+C came during the flush, which was waiting for a slow reader.
        _drop_output()
        return stopped_by(signal.SIGINT)
    except OSError as error:
        _drop_output()
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        complain(error)
        return NOT_DONE


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a closed pipe as EINVAL. So it does a bad file name, but that error carries the name."""
    is_invalid_write = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return is_invalid_write or isinstance(error, BrokenPipeError)


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, TextIOWrapper):
            # Printing a game's name must not fail in a locale that lacks its letters.
            stream.reconfigure(errors="backslashreplace")


def _drop_output() -> None:
    """Keep Python from failing again when it flushes standard output on the way out."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def stopped_by(number: int) -> int:
    """Note the signal, and return the exit status that stands for it."""
    _stopped_by.append(number)
    return _SIGNALLED + number


def _die_if_stopped() -> None:
    """End by the signal itself, because a shell stops a loop or a script only if its command died that way."""
    if _stopped_by:
        signal.signal(_stopped_by[0], signal.SIG_DFL)
        signal.raise_signal(_stopped_by[0])
