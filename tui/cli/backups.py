"""bozo backup, merge and restore. Each checks its FILE before it opens the record, which may create or upgrade it."""

import argparse
import shlex
import sys

from core.errors import BadInputError, printable
from core.folders import data_folder
from core.store.db.backups import check_backup_path, listed, read_backup
from core.store.db.database import FILE_NAME
from tui.cli.output import NOT_DONE
from tui.cli.record import agrees, open_record, require_terminal
from tui.paths import path_from
from tui.statistics import backups


def add_backup_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="the file to write, or a folder to write it in")
    parser.epilog = """\
examples:
  bozo backup laptop.sqlite3   to merge on another computer
  bozo backup ~/Documents      a dated file in that folder
  bozo backup                  a dated file in the backups folder

An existing FILE is replaced only if it is a backup, and no fuller one."""


def run_backup(args: argparse.Namespace) -> None:
    path = None if args.file is None else path_from(args.file)
    if path:
        check_backup_path(path, data_folder() / FILE_NAME)
    with open_record(backups.NO_BACKUP) as store:
        print(*backups.back_up(store, path), sep="\n")


def add_merge_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a backup, or another records.sqlite3")
    parser.epilog = """\
example, for two computers:
  bozo backup laptop.sqlite3   on the laptop; then copy the file across
  bozo merge laptop.sqlite3    on the desktop

Nothing counts twice, however often you merge. FILE is not changed."""


def run_merge(args: argparse.Namespace) -> None:
    with read_backup(path_from(args.file)) as backup, open_record(backups.NOT_MERGED) as store:
        print(*backups.merge(store, backup), sep="\n")


def add_restore_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="a backup, or another records.sqlite3")
    parser.add_argument("--yes", action="store_true", help="restore without asking")
    parser.epilog = """\
examples:
  bozo restore                       list the backups that have been kept
  bozo restore laptop.sqlite3        say what it holds, and ask
  bozo restore laptop.sqlite3 --yes

To keep the games that you have played since the backup, use `bozo merge`."""


def run_restore(args: argparse.Namespace) -> int:
    if args.file is None:
        if args.yes:
            raise BadInputError("name the FILE to restore; `bozo restore` alone lists the backups")
        _list_backups()
        return 0
    with read_backup(path_from(args.file)) as backup:
        if not args.yes:
            require_terminal("restore")
        with open_record(backups.NOT_RESTORED) as store:
            if not args.yes and not agrees(*backups.restore_question(store, backup)):
                print("Nothing was restored.")
                return NOT_DONE
            print(*backups.restore(store, backup), sep="\n")
    return 0


def _list_backups() -> None:
    """The record is not opened, so this works whatever state it is in."""
    paths = listed(data_folder())
    if not paths:
        print(f"No backups have been kept in {printable(data_folder())}. For one elsewhere, run `bozo restore FILE`.")
        return
    print("Your backups, newest first:\n")
    for path in paths:
        ready_to_paste = f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
        print(f"  {backups.list_row(path)}  {printable(ready_to_paste)}")
    print("\n`bozo restore FILE` says what one holds, and asks before it replaces your record.")
    print("`bozo merge FILE` adds what your record lacks, and keeps your later games.")
