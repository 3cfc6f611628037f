"""What `make bench` runs. docs/odds.md has the method."""

import argparse
import importlib
import os
import pkgutil
import platform
import sys
from pathlib import Path

from core.errors import BadInputError
from core.rules import Catalogue
from core.solver import COMPILED, Budget
from tests.benchmarks.solving import sections
from tests.benchmarks.solving.report import Report, read_saved

SOLVER_SECTIONS = {
    "deals": sections.from_the_deal,
    "midgame": sections.from_mid_game,
    "freecell": sections.microsoft_range,
    "memory": sections.hardest_deals,
}


def other_sections():
    """Every other module here has a `run()` that prints its own table."""
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    return [module.name for module in modules if not module.ispkg and not module.name.startswith("_")]


def above_zero(kind):
    def number(text):
        if not kind(text) > 0:
            raise ValueError
        return kind(text)

    return number


def parse_arguments(arguments):
    names = [*SOLVER_SECTIONS, *other_sections()]
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    add, whole = parser.add_argument, above_zero(int)
    add("sections", nargs="*", metavar="SECTION", help=f"any of: {', '.join(names)} (default: all)")
    add("--games", nargs="+", metavar="GAME", help="default: every built-in game")
    add("--part", metavar="K/N", default="1/1", help="take every Nth game, from the Kth, to share a run between cores")
    add("--count", type=whole, help=f"deals a game (default: {sections.USUAL_COUNT}, or the whole of a batch file)")
    add("--deals", type=Path, metavar="FOLDER", help="use FOLDER/GAME.jsonl, where there is one, for a game's deals")
    add("--time-limit", type=above_zero(float), metavar="SECONDS", help="default: 2, but 5 or 10 for Spider")
    add("--memory", type=whole, default=Budget().memory_mb, metavar="MB")
    add("--memory-seconds", type=above_zero(float), default=15, metavar="SECONDS", help="for each hardest deal")
    add("--last-ms", type=whole, default=32000, metavar="N", help="the freecell section solves ms:1 to ms:N")
    add("--solvitaire", type=Path, metavar="BINARY", help="run Solvitaire on the same deals")
    add("--save", type=Path, metavar="FILE", help="write the solver's rows to a file, each as it comes")
    add("--merge", type=Path, nargs="+", metavar="FILE", help="measure nothing: print the tables of saved runs")
    options = parser.parse_args(arguments)
    for name in set(options.sections) - set(names):
        parser.error(f"there is no section {name!r}; choose from {', '.join(names)}")
    options.sections = [name for name in names if name in options.sections or not options.sections]
    part, _, parts = options.part.partition("/")
    if not (part.isdecimal() and parts.isdecimal() and 1 <= int(part) <= int(parts)):
        parser.error(f"--part must be like 1/2 or 2/2, not {options.part!r}")
    if options.deals and not options.deals.is_dir():
        parser.error(f"--deals: {options.deals} is not a folder")
    if options.solvitaire and not (options.solvitaire.is_file() and os.access(options.solvitaire, os.X_OK)):
        parser.error(f"--solvitaire: {options.solvitaire} is not a program")
    catalogue = Catalogue()
    games = [catalogue.find(name) for name in options.games] if options.games else list(catalogue.games())
    options.games = games[int(part) - 1 :: int(parts)]
    return options


def run(options):
    report = Report(options.save)
    if options.merge:
        report.merge(read_saved(options.merge))
    else:
        mode = "compiled" if COMPILED else "interpreted"
        print(f"Python {platform.python_version()}, {mode}; {platform.platform()}; {os.cpu_count()} cores", flush=True)
        for name in options.sections:
            if name in SOLVER_SECTIONS:
                SOLVER_SECTIONS[name](options, report)
            else:
                print(f"\n## {name}\n", flush=True)
                importlib.import_module(f"tests.benchmarks.{name}").run()
            report.end_table()
    return 1 if report.faults else 0


def main(arguments=None):
    try:
        return run(parse_arguments(arguments))
    except (BadInputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
