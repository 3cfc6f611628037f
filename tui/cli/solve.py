"""bozo solve"""

import argparse
import json

from core.notation.reading import MOVES_HEADING, fully_known
from core.notation.writing import format_position, format_table
from core.rules import Position, Rules, piles_of
from core.rules.play.view import awaits_shuffle, hides_cards
from core.solver import Budget, Result, Verdict, solve
from core.solver.result import DEFAULT_MEMORY_MB
from core.text.words import counted
from tui.cli import inputs
from tui.cli.batch import BatchItem, add_position_arguments, answer_batch, assumed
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


def run_solve(args: argparse.Namespace) -> int:
    seconds = args.time_limit or (None if args.nodes else DEFAULT_SECONDS)
    budget = Budget(seconds, args.nodes, args.memory)
    if args.batch is not None:
        return _run_batch(args, budget)
    rules, position, deal, assumptions = inputs.chosen_start(args)
    if args.show and not args.json:
        print(format_table(rules, position), flush=True)
    result = solve(rules, position, budget)
    if args.json:
        print(_as_json(deal.id if deal else args.position, rules, position, result, assumptions, args.show))
        return 0
    print(f"{rules.name}{f', deal {deal.id}' if deal else ''}: {_summary(result)}")
    if result.obstacle:
        print(f"The solver gave up, as {result.obstacle}.")
    elif result.verdict is Verdict.UNKNOWN:
        print("The search reached a limit. More --time-limit, --nodes or --memory may decide it.")
    if warning := _peeking_warning(rules, position):
        print(warning)
    if result.moves:
        print(f"{MOVES_HEADING}\n{wrapped(' '.join(map(str, result.moves)), '  ', '  ')}")
    return 0


def _run_batch(args: argparse.Namespace, budget: Budget) -> int:
    warnings: set[str] = set()

    def answer(item: BatchItem, start: tuple[Rules, Position]) -> str:
        warnings.add(_peeking_warning(*start))
        result = solve(*start, budget)
        if args.json:
            return _as_json(item.id, *start, result, item.assumptions, args.show)
        return f"{format_table(*start) if args.show else ''}{item.label}: {_summary(result)}"

    answer_batch(args, fully_known, answer)
    for warning in [] if args.json else sorted(filter(None, warnings)):
        complain(warning)
    return 0


def _peeking_warning(rules: Rules, position: Position) -> str:
    if awaits_shuffle(piles_of(rules), position):
        return _FORESEES
    return _SEES_ALL if hides_cards(rules, position) else ""


def _summary(result: Result) -> str:
    length = f" in {counted(len(result.moves), 'move')}" if result.moves else ""
    time = f"{result.seconds * 1000:.1f} ms" if result.seconds < 1 else f"{result.seconds:.1f} s"
    return f"{result.verdict}{length} ({result.effort.nodes:,} nodes, {time})"


def _as_json(
    name: object, rules: Rules, position: Position, result: Result, assumptions: tuple[str, ...], show: bool
) -> str:
    return json.dumps(
        {
            "id": name,
            "game": rules.id,
            "verdict": result.verdict,
            "moves": [str(move) for move in result.moves],
            **result.effort._asdict(),
            "seconds": round(result.seconds, 7),
            **assumed(assumptions),
            **({"position": format_position(rules, position)} if show else {}),
        }
    )
