"""bozo stats"""

import argparse
import sys

from core.errors import BadInputError, printable
from core.store import export
from core.store.store import Store
from core.store.tables.results import DealFilter, Selection
from core.text.words import listed, numbered
from tui.cli.inputs import add_game, catalogue, find_game
from tui.cli.output import NOT_DONE, complain
from tui.cli.record import agrees, open_record, require_terminal

_SCORED_AT_A_TIME = 200


def add_stats_arguments(parser: argparse.ArgumentParser) -> None:
    add_game(parser, optional=True)
    forms = parser.add_mutually_exclusive_group()
    forms.add_argument("--json", dest="form", action="store_const", const="json", help="print JSON")
    forms.add_argument("--csv", dest="form", action="store_const", const="csv", help="print CSV")
    parser.add_argument("--history", action="store_true", help="list the finished games, not the totals")
    parser.add_argument(
        "--deals",
        choices=("all", "ordinary", "winnable-only"),
        default="all",
        help="which deals to count; ordinary is all but the winnable-only",
    )
    parser.add_argument("--reset", action="store_true", help="delete the results of GAME, or of all games")
    parser.add_argument("--yes", action="store_true", help="reset without asking")
    parser.epilog = """\
examples:
  bozo stats                               every game that you have played
  bozo stats klondike --deals ordinary     leave out winnable-only deals
  bozo stats --history --csv > games.csv   one row for each finished game
  bozo stats spider --reset                start again; asks, and keeps a backup"""


def run_stats(args: argparse.Namespace) -> int:
    if args.reset and (args.form or args.history or args.deals != "all"):
        raise BadInputError("--reset goes with GAME and --yes only")
    if args.yes and not args.reset:
        raise BadInputError("--yes goes with --reset only")
    with open_record("nothing was deleted" if args.reset else "") as store:
        store.require_record()
        name, keys = ("all games", None) if args.game is None else _find(store, args.game, args.reset)
        selection = Selection(keys, DealFilter(args.deals))
        if args.reset:
            return _reset(store, selection, name, args.yes)
        _score_earlier_games(store)
        if args.form:
            write = export.write_history if args.history else export.write_statistics
            write(store, selection, args.form, sys.stdout)
        else:
            # Only text for people needs Rich, which is slow to import.
            from tui.statistics import printing

            (printing.print_history if args.history else printing.print_statistics)(store, selection, name)
        # Another program may have locked the record meanwhile, and so cut the output short.
        store.require_record()
    return 0


def _score_earlier_games(store: Store) -> None:
    rounds = 0
    while store.score_earlier_games(_SCORED_AT_A_TIME):
        rounds += 1
        if rounds == 2:
            complain("working out the scores of earlier games, once; Ctrl+C keeps those that are done")


def _find(store: Store, wanted: str, to_reset: bool) -> tuple[str, tuple[int, ...]]:
    """A game's name, and the keys of its records: one for each set of rules that it has had."""
    played = store.played_games()
    try:
        rules = find_game(wanted)
        if to_reset and catalogue().with_id(rules.id) != rules:
            # A file in another folder may have the same name, and so the same id.
            played = [game for game in played if game.is_record_of(rules)]
    except BadInputError:
        # The record outlives a rules file that has been removed or broken.
        known = (game.rules for game in played if game.rules)
        named = [old for old in known if wanted.strip().casefold() in (old.id.casefold(), old.name.casefold())]
        if not named:
            raise
        rules = named[0]
    records = [game for game in played if game.id == rules.id]
    return listed([game.name for game in records] or [printable(rules.name)]), tuple(game.key for game in records)


def _reset(store: Store, selection: Selection, name: str, confirmed: bool) -> int:
    count = len(store.statistics(selection).overall.result_kinds)
    if not count:
        print(f"Nothing to reset: the record of {name} is empty.")
        return 0
    if not confirmed:
        require_terminal("--reset")
        if not agrees(f"Delete the record of {name} ({numbered(count, 'game', commas=True)})? A backup is kept."):
            print("Nothing was deleted.")
            return NOT_DONE
    deleted, backup = store.reset(selection)
    print(f"Deleted {numbered(deleted, 'game', commas=True)}. The backup is {printable(backup)}")
    return 0
