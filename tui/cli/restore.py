"""bozo restore"""

import argparse
import shlex
import sys
from typing import TYPE_CHECKING

from core.errors import BadInputError, printable
from core.store.folders import data_folder
from tui.cli.record import NOT_DONE, agrees, require_terminal, with_store
from tui.paths import path_from

if TYPE_CHECKING:
    from core.store import Store

_EXAMPLES = """\
examples:
  bozo restore                       list the backups that have been kept
  bozo restore laptop.sqlite3        say what it holds, and ask
  bozo restore laptop.sqlite3 --yes

To keep the games that you have played since the backup, use `bozo merge`."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="a backup, or another records.sqlite3")
    parser.add_argument("--yes", action="store_true", help="restore without asking")
    parser.epilog = _EXAMPLES


def run(args: argparse.Namespace) -> int:
    from core.store.backups import read_backup
    from tui.statistics import backups

    def restore(store: "Store") -> int:
        if not args.yes and not agrees(*backups.restore_question(store, backup)):
            print("Nothing was restored.")
            return NOT_DONE
        print(*backups.restore(store, backup), sep="\n")
        return 0

    if args.file is None:
        if args.yes:
            raise BadInputError("name the FILE to restore; `bozo restore` alone lists the backups")
        return _list_backups()
    # Bad input is found first, because opening the record may create or upgrade it.
    with read_backup(path_from(args.file)) as backup:
        if not args.yes:
            require_terminal("restore")
        return with_store(restore, backups.NOT_RESTORED)


def _list_backups() -> int:
    """The record is not opened, so this works whatever state it is in."""
    from core.store.backup_folder import listed
    from tui.statistics.backups import list_row

    paths = listed(data_folder())
    if not paths:
        print(f"No backups have been kept in {printable(data_folder())}. For one elsewhere, run `bozo restore FILE`.")
        return 0
    print("Your backups, newest first:\n")
    for path in paths:
        ready_to_paste = f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
        print(f"  {list_row(path)}  {printable(ready_to_paste)}")
    print("\n`bozo restore FILE` says what one holds, and asks before it replaces your record.")
    print("`bozo merge FILE` adds what your record lacks, and keeps your later games.")
    return 0
