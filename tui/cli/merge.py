"""bozo merge"""

import argparse
from typing import TYPE_CHECKING

from tui.cli.record import with_store
from tui.paths import path_from

if TYPE_CHECKING:
    from core.store import Store

_EXAMPLES = """\
example, for two computers:
  bozo backup laptop.sqlite3   on the laptop; then copy the file across
  bozo merge laptop.sqlite3    on the desktop

Nothing counts twice, however often you merge. FILE is not changed."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a backup, or another records.sqlite3")
    parser.epilog = _EXAMPLES


def run(args: argparse.Namespace) -> int:
    from core.store.backups import read_backup
    from tui.statistics import backups

    def merge(store: "Store") -> int:
        print(*backups.merge(store, backup), sep="\n")
        return 0

    # The file is read first, because opening the record may create or upgrade it.
    with read_backup(path_from(args.file)) as backup:
        return with_store(merge, backups.NOT_MERGED)
