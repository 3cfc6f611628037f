"""Measures how long a won game is, and rewrites its line of assets/game-lengths.toml.

usage: python -m tests.record_lengths [GAME ...]
"""

import sys
import tomllib
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import median_low

import assets
from core.rules import Catalogue, built_in
from tests.support.winnable import winnable_deals

RECORD = Path(assets.__file__).with_name("game-lengths.toml")
WINS = 7
HEADING = f"""\
# The median number of moves in the solver's first {WINS} quick wins of each game, or in fewer where wins are rare.
# `python -m tests.record_lengths [GAME ...]` writes this file.
"""


def measure(rules):
    lengths = []
    with suppress(AssertionError):
        for _, moves in islice(winnable_deals(rules), WINS):
            lengths.append(len(moves))
    return median_low(lengths)


def main(*games):
    table = tomllib.loads(RECORD.read_text(encoding="utf-8"))
    for rules in map(built_in, games) if games else Catalogue().games():
        table[rules.id] = measure(rules)
        RECORD.write_text(HEADING + "".join(f"{game} = {table[game]}\n" for game in sorted(table)), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
