"""bozo backup"""

import argparse
from typing import TYPE_CHECKING

from core.store.folders import data_folder
from tui.cli.record import with_store
from tui.paths import path_from

if TYPE_CHECKING:
    from core.store import Store

_EXAMPLES = """\
examples:
  bozo backup laptop.sqlite3   to merge on another computer
  bozo backup ~/Documents      a dated file in that folder
  bozo backup                  a dated file in the backups folder

An existing FILE is replaced only if it is a backup, and no fuller one."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="the file to write, or a folder to write it in")
    parser.epilog = _EXAMPLES


def run(args: argparse.Namespace) -> int:
    from core.store.backups import check_backup_path
    from core.store.database import FILE_NAME
    from tui.statistics import backups

    path = None if args.file is None else path_from(args.file)
    # Bad input is found first, because opening the record may create or upgrade it.
    if path:
        check_backup_path(path, data_folder() / FILE_NAME)

    def back_up(store: "Store") -> int:
        print(*backups.back_up(store, path), sep="\n")
        return 0

    return with_store(back_up, backups.NO_BACKUP)
