"""bozo advise"""

import argparse
import json
from time import monotonic
from typing import NamedTuple

from core.coach.fair import Outlook, advise, finish, outlook
from core.coach.reasons import reason_for
from core.notation.reading import MOVES_HEADING
from core.rules import Move, Rules, View, referee_for
from core.solver import Budget
from core.text.words import counted, sentence
from tui.cli import inputs
from tui.cli.batch import add_position_arguments, batch_starts
from tui.cli.output import wrapped

_SAMPLES = 64
# The outlook is the chance of a win, from sampled arrangements of the unseen cards. Its samples together may search
# this many times the nodes that the suggested moves may.
_SEARCHES_IN_AN_OUTLOOK = 12
# The fractions of a time limit by which the moves, and then the outlook, should be ready.
_LINE_TIME, _OUTLOOK_TIME = 0.55, 0.9
_LEAST_SECONDS = 0.001
_WON = Outlook(won=1, lost=0, undecided=0, is_exact=True)


class SuggestedLine(NamedTuple):
    moves: tuple[Move, ...]
    reason: str
    outlook: Outlook
    seconds: float


def add_advise_arguments(parser: argparse.ArgumentParser) -> None:
    add_position_arguments(parser, "answer")
    add = parser.add_argument_group("limits for each position").add_argument
    add("--time-limit", metavar="SECONDS", type=inputs.seconds, help="cut the whole answer short")
    nodes = "positions to search for the line, and 12 times as many for the share; the same answer on every machine"
    add("--nodes", metavar="N", type=inputs.whole_number(1, 10**15), help=nodes)
    parser.epilog = """\
Write ?? for a card that you have not seen, as in `tableau: (??) (??) 8C` and
`stock: 5H ??x23`. A card in brackets is unseen even if it is named, and with
--deal so is the stock. The moves run up to the first that shows such a card.

examples:
  bozo advise --position table.txt
  bozo advise klondike --deal 1 --json
  bozo advise --batch - --json          for a program that plays through a pipe"""


def run_advise(args: argparse.Namespace) -> None:
    for start in [inputs.chosen_start(args)] if args.batch is None else batch_starts(args):
        suggestion = _suggest(start.rules, start.reading.seen, args)
        if args.json:
            print(_as_json(start, suggestion), flush=True)
        elif args.batch is None:
            _print_in_full(start, suggestion)
        else:
            line = f"{_moves_text(suggestion.moves)}: " if suggestion.moves else ""
            print(f"{start.label}: {line}{suggestion.reason}; {_outlook_text(suggestion.outlook)}", flush=True)


def _print_in_full(start: inputs.ChosenStart, suggestion: SuggestedLine) -> None:
    rules, _, view = start.reading
    unseen = f"{counted(len(view.unseen), 'card')} unseen" + (", and a shuffle to come" * view.awaits_shuffle)
    print(wrapped(f"{start.label}: {unseen}"))
    if not referee_for(rules).is_won(view.position):
        print(wrapped(sentence(f"it {_outlook_text(suggestion.outlook)}")))
    if suggestion.moves:
        print(wrapped(f"Reason for the moves: {suggestion.reason}."))
        print(f"{MOVES_HEADING}\n{wrapped(_moves_text(suggestion.moves), '  ', '  ')}")
    else:
        print(sentence(suggestion.reason))


def _suggest(rules: Rules, view: View, args: argparse.Namespace) -> SuggestedLine:
    started = monotonic()

    def budget(part: float, searches: int) -> Budget:
        seconds = args.time_limit and max(started + part * args.time_limit - monotonic(), _LEAST_SECONDS)
        return Budget(seconds, args.nodes and args.nodes * searches)

    referee = referee_for(rules)
    if referee.is_won(view.position):
        return SuggestedLine((), "the game is won", _WON, monotonic() - started)
    moves = finish(advise(rules, view, budget(_LINE_TIME, 1))).moves
    if view.is_open and referee.is_won(referee.replay(view.position, moves)):
        chances = _WON
    else:
        chances = finish(outlook(rules, view, budget(_OUTLOOK_TIME, _SEARCHES_IN_AN_OUTLOOK), _SAMPLES))
    return SuggestedLine(moves, reason_for(rules, view, moves), chances, monotonic() - started)


def _moves_text(moves: tuple[Move, ...]) -> str:
    return " ".join(map(str, moves))


def _outlook_text(chances: Outlook) -> str:
    if chances.undecided == chances.samples:
        return "is undecided: more --nodes or --time-limit may tell whether it can be won"
    if chances.is_exact:
        return "can be won" if chances.won else "cannot be won"
    undecided = f", {chances.undecided} undecided" if chances.undecided else ""
    return (
        f"can be won in {'at least ' * bool(undecided)}{chances.share:.0%} of the ways that the hidden cards could lie "
        f"({counted(chances.samples, 'sample')}{undecided}: {chances.low:.0%} to {chances.high:.0%})"
    )


def _as_json(start: inputs.ChosenStart, suggestion: SuggestedLine) -> str:
    answer = start.json_answer(
        moves=[str(move) for move in suggestion.moves],
        reason=suggestion.reason,
        **{key: round(getattr(suggestion.outlook, key), 4) for key in ("share", "low", "high")},
        samples=suggestion.outlook.samples,
        seconds=round(suggestion.seconds, 4),
    )
    return json.dumps(answer)
