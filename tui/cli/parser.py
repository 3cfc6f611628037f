"""The table of commands, and the parser for a command line."""

import argparse
import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

from core import __version__
from core.errors import BadInputError, did_you_mean, quoted
from core.text.words import sentence

# A command NAME is two functions, `add_NAME_arguments` and `run_NAME`. Their module is imported only when needed.
COMMANDS = {
    "play": "open the table, for a game or a deal if you name one",
    "games": "list the games, your own among them",
    "daily": "list the day's five challenges, each with its deal ID",
    "rules": "explain a game in plain words",
    "deal": "print a deal as position text",
    "solve": "say whether a deal can be won, and how",
    "advise": "suggest moves from the cards that have been seen, and say why",
    "verify": "check that a list of moves is legal and wins",
    "review": "grade the moves of a game, and explain its mistakes",
    "odds": "estimate how often a game can be won",
    "learn": "fit the coach to a game, such as one of your own",
    "stats": "show, export or reset your record",
    "backup": "write your whole record to one file",
    "merge": "add a backup, such as another computer's, to your record",
    "restore": "put a backup in place of your record, or list your backups",
    "completion": "print a script that completes commands in your shell",
}
# The commands whose module has another name.
_MODULES = {"rules": "games", "deal": "games", "backup": "backups", "merge": "backups", "restore": "backups"}

_EXAMPLES = """\
examples:
  bozo                                  resume your game, or pick one
  bozo play klondike --winnable         play a deal that can be won
  bozo daily                            list today's challenges
  bozo solve freecell --deal ms:11982   ask about a Microsoft FreeCell deal
  bozo solve --position table.txt       ask about cards that you typed in
  bozo advise --position table.txt      get a move, with ?? for unseen cards
  bozo odds golf --deals 1000           measure how often Golf can be won

`bozo COMMAND --help` has more. BOZO_HOME, when set, is the folder for your
record, settings and own games."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would stop working when a flag is added.
        super().__init__(**options, allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter)

    def error(self, message: str) -> NoReturn:
        raise BadInputError(f"{message} (see `{self.prog} --help`)")


@contextmanager
def importing() -> Iterator[None]:
    """Imports leave no garbage, so collect none during them, and keep what they made out of later collections."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def add_command(parser: argparse.ArgumentParser, name: str) -> argparse.ArgumentParser:
    """Give the parser the arguments of a command."""
    with importing():
        module = import_module(f"tui.cli.{_MODULES.get(name, name)}")
    getattr(module, f"add_{name}_arguments")(parser)
    parser.set_defaults(run=getattr(module, f"run_{name}"))
    return parser


def parse_arguments(arguments: Sequence[str]) -> argparse.Namespace:
    """The parsed command line. Its `run` takes it and returns the exit status, or None for success."""
    name, *rest = arguments or ["play"]
    if name == "help":
        return parse_arguments([*rest[:1], "--help"])
    if name in COMMANDS:
        parser = add_command(_Parser(prog=f"bozo {name}", description=sentence(COMMANDS[name])), name)
    elif name.startswith("-"):
        parser, rest = main_parser(), [name, *rest]
    else:
        raise BadInputError(f"{quoted(name)} is not a command{_advice(name)}")
    args, unknown = parser.parse_known_args(rest)
    if unknown:
        flags = [flag for action in parser._actions for flag in action.option_strings]
        advice = did_you_mean(unknown[0].partition("=")[0], flags) if unknown[0].startswith("-") else ""
        parser.error(f"unexpected argument {quoted(unknown[0])}{advice}")
    return args


def _advice(word: str) -> str:
    from tui.cli.inputs import find_game

    try:
        return f"; to play it, run `bozo play {find_game(word).id}`"
    except BadInputError:
        return did_you_mean(word, COMMANDS) or f"; the commands are {', '.join(COMMANDS)}"


def main_parser() -> argparse.ArgumentParser:
    commands = "".join(f"\n  {name:12}{summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        prog="bozo",
        usage="bozo [COMMAND] [--help] [--version]",
        description=f"Terminal solitaire, with a solver that says whether a deal can be won.\n\ncommands:{commands}",
        epilog=_EXAMPLES,
    )
    parser.add_argument("--version", action="store_true", help="show the version and kind of build")
    parser.set_defaults(run=_print_version)
    return parser


def _print_version(args: argparse.Namespace) -> None:
    if not args.version:
        raise BadInputError("name a command (see `bozo --help`)")
    from core.solver import COMPILED

    print(f"bozo {__version__} ({'compiled' if COMPILED else 'interpreted'})")
