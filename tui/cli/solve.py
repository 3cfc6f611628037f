"""bozo solve"""

import argparse
import json

from core.notation.reading import MOVES_HEADING
from core.notation.writing import format_position, format_table
from core.rules import piles_of
from core.rules.play.view import awaits_shuffle, hides_cards
from core.solver import Budget, Result, Verdict, solve
from core.solver.result import DEFAULT_MEMORY_MB
from core.text.words import counted
from tui.cli import inputs
from tui.cli.batch import add_position_arguments, batch_starts
from tui.cli.output import complain, wrapped

DEFAULT_SECONDS = 10.0
_SEES_ALL = "The solver sees every card, face-down ones included."
_FORESEES = "The solver foresees the shuffles, which the position's `seed` fixes."


def add_solve_arguments(parser: argparse.ArgumentParser) -> None:
    add_position_arguments(parser, "solve")
    parser.add_argument("--show", action="store_true", help="print the table that is solved, to check how it was read")
    add = parser.add_argument_group("limits for each position").add_argument
    seconds = f"default {DEFAULT_SECONDS:g}, or none with --nodes"
    add("--time-limit", metavar="SECONDS", type=inputs.seconds, help=seconds)
    nodes = "positions to search; gives the same answer on every machine"
    add("--nodes", metavar="N", type=inputs.whole_number(1, 10**18), help=nodes)
    memory = "for the search; default %(default)s"
    add("--memory", metavar="MB", type=inputs.megabytes, default=DEFAULT_MEMORY_MB, help=memory)
    parser.epilog = """\
examples:
  bozo solve klondike --deal 1
  bozo solve freecell --deal ms:11982 --json
  bozo solve --position table.txt --show --time-limit 60
  bozo solve --batch deals.jsonl --nodes 1000000 --json"""


def run_solve(args: argparse.Namespace) -> None:
    seconds = args.time_limit or (None if args.nodes else DEFAULT_SECONDS)
    budget = Budget(seconds, args.nodes, args.memory)
    starts = [inputs.chosen_start(args, all_known=True)] if args.batch is None else batch_starts(args, all_known=True)
    batch_warnings = set()
    for start in starts:
        if args.show and not args.json:
            print(format_table(start.rules, start.position), end="\n" if args.batch is None else "", flush=True)
        result = solve(start.rules, start.position, budget)
        if args.json:
            print(_as_json(start, result, args.show), flush=True)
            continue
        print(f"{start.label}: {_summary(result)}", flush=True)
        if args.batch is None:
            _print_details(start, result)
        elif warning := _peeking_warning(start):
            batch_warnings.add(warning)
    for warning in sorted(batch_warnings):
        complain(warning)


def _print_details(start: inputs.ChosenStart, result: Result) -> None:
    if result.obstacle:
        print(f"The solver gave up, as {result.obstacle}.")
    elif result.verdict is Verdict.UNKNOWN:
        print("The search reached a limit. More --time-limit, --nodes or --memory may decide it.")
    if warning := _peeking_warning(start):
        print(warning)
    if result.moves:
        print(f"{MOVES_HEADING}\n{wrapped(' '.join(map(str, result.moves)), '  ', '  ')}")


def _peeking_warning(start: inputs.ChosenStart) -> str:
    if awaits_shuffle(piles_of(start.rules), start.position):
        return _FORESEES
    return _SEES_ALL if hides_cards(start.rules, start.position) else ""


def _summary(result: Result) -> str:
    length = f" in {counted(len(result.moves), 'move')}" if result.moves else ""
    time = f"{result.seconds * 1000:.1f} ms" if result.seconds < 1 else f"{result.seconds:.1f} s"
    return f"{result.verdict}{length} ({result.effort.nodes:,} nodes, {time})"


def _as_json(start: inputs.ChosenStart, result: Result, show: bool) -> str:
    moves, seconds = [str(move) for move in result.moves], round(result.seconds, 7)
    answer = start.json_answer(verdict=result.verdict, moves=moves, **result.effort._asdict(), seconds=seconds)
    if show:
        answer["position"] = format_position(start.rules, start.position)
    return json.dumps(answer)
