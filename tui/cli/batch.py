"""Reads a batch of positions one line at a time, so that a pipe is answered as it is written and memory stays flat."""

import argparse
import json
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import IO, NamedTuple

from core.errors import BadInputError, printable
from core.notation.reading import fully_known, interpret_position
from core.text.reading import check_size, decode, parse_json, stream_lines
from core.text.words import counted
from tui.cli import inputs
from tui.cli.output import complain

MOST_LINE_CHARACTERS = 1_000_000


class BatchItem(NamedTuple):
    line: int
    id: object = None
    position: str = ""
    # Why the line cannot be used, if it cannot.
    problem: str = ""

    @property
    def label(self) -> str:
        return f"line {self.line}" if self.id is None else printable(self.id)


def add_position_arguments(parser: argparse.ArgumentParser, verb: str) -> None:
    """The arguments of a command that answers one position or a batch of them."""
    inputs.add_game(parser, optional=True)
    inputs.add_deal(parser)
    parser.add_argument("--batch", metavar="FILE", help=f"{verb} JSON Lines with id and position; - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each position")


def batch_starts(args: argparse.Namespace, all_known: bool = False) -> Iterator[inputs.ChosenStart]:
    """The position on each good line. `all_known` makes a line bad if it has unseen cards (??).

    Bad lines are reported as they come, and raise one error at the end.
    """
    if flags := inputs.deal_flags(args):
        raise BadInputError(f"--batch brings its own positions, so it cannot go with {flags[0]}")
    game, catalogue = inputs.optional_game(args), inputs.catalogue()
    bad_lines, item = 0, None
    with inputs.opened(args.batch) as stream:
        for item in read_items(stream):
            problem = item.problem
            if not problem:
                try:
                    reading, assumptions = interpret_position(item.position, game, catalogue)
                    if all_known:
                        fully_known(reading)
                except BadInputError as error:
                    problem = f"in the position, {error}"
                else:
                    for assumption in () if args.json else assumptions:
                        complain(f"{item.label}: {assumption}")
                    yield inputs.ChosenStart(item.id, item.label, reading, assumptions)
                    continue
            bad_lines += 1
            message = f"batch line {item.line}: {problem}"
            if args.json:
                print(json.dumps({"id": item.id, "error": message}), flush=True)
            else:
                complain(message)
    if item is None:
        complain("the batch is empty")
    if bad_lines:
        raise BadInputError(f"{counted(bad_lines, 'line')} of the batch could not be used")


def read_items(stream: IO[bytes]) -> Iterator[BatchItem]:
    for number, raw in enumerate(stream_lines(stream, MOST_LINE_CHARACTERS), 1):
        if number == 1 and raw.removeprefix(BOM_UTF8).strip() == b"[":
            raise BadInputError("it is a JSON list; a batch has one whole object on each line")
        try:
            # Ctrl+Z ends a file that was written under DOS.
            line = decode(raw).strip().strip("\x1a")
            if line and not line.startswith(("#", "//", "```")):
                check_size(len(line), MOST_LINE_CHARACTERS)
                yield _item(number, parse_json(line))
        except BadInputError as error:
            yield BatchItem(number, problem=str(error))


def _item(number: int, content: object) -> BatchItem:
    if not isinstance(content, dict):
        return BatchItem(number, problem='it is not an object with "id" and "position"')
    name, position = content.get("id"), content.get("position")
    try:
        json.dumps(name, allow_nan=False)
    except ValueError:
        return BatchItem(number, problem='its "id" is not a finite number')
    if not isinstance(position, str):
        return BatchItem(number, name, problem='it has no "position" text')
    return BatchItem(number, name, position)
