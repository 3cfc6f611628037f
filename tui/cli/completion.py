"""bozo completion. The shell's script, which argcomplete writes, runs `bozo` again to ask for the words to offer."""

import argparse
import os
from typing import Any

import argcomplete
from argcomplete.completers import BaseCompleter, FilesCompleter

from tui.cli.parser import COMMANDS, add_command, main_parser


def add_completion_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=["bash", "zsh", "fish"])
    parser.epilog = """\
examples, each for the shell's start-up file:
  eval "$(bozo completion bash)"
  eval "$(bozo completion zsh)"         after compinit
  bozo completion fish | source"""


def run_completion(args: argparse.Namespace) -> None:
    print(argcomplete.shellcode(["bozo"], shell=args.shell))


def complete_and_exit() -> None:
    argcomplete.autocomplete(
        parser_for(os.environ["COMP_LINE"]), always_complete_options=False, default_completer=Values()
    )


def parser_for(line: str) -> argparse.ArgumentParser:
    """A parser of every command. Only those that the line names get their arguments, since each costs imports."""
    parser = main_parser()
    commands = parser.add_subparsers(prog="bozo")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if name in line.split():
            add_command(command, name)
    return parser


class Values(BaseCompleter):
    """The values of an argument that has no fixed `choices`."""

    def __call__(self, *, prefix: str, action: argparse.Action, parser: argparse.ArgumentParser, **_: Any) -> list[str]:
        from core.dealing.deal import HAND_SHUFFLES, NUMBERS, START_DECKS
        from tui.cli.inputs import catalogue

        if action.metavar == "GAME":
            games = [rules.id for rules in catalogue().games() if rules.id.startswith(prefix)]
            return games or FilesCompleter()(prefix)
        if action.metavar == "FILE":
            return FilesCompleter()(prefix)
        if prefix.endswith(":"):
            # Only a number can follow. Offering the prefix itself would make fish add a space.
            return []
        schemes = [f"{scheme}:" for scheme in NUMBERS if scheme]
        by_hand = [f"{kind}:" for kind in HAND_SHUFFLES]
        return {
            "deal": schemes,
            "first": schemes,
            "shuffle": ["random", "none", *by_hand],
            "sweep": by_hand,
            "start": [*START_DECKS, "gathered"] if parser.prog == "bozo odds" else [*START_DECKS],
        }.get(action.dest, [])
