"""Measures the fair player, and rewrites its lines of assets/fair-odds.toml.

usage: python -m tests.record_fair_odds DEALS [GAME ...]
"""

import sys
import tomllib
from pathlib import Path

import assets
from core.coach.deals.casual import casual_wins
from core.dealing import Deal
from core.lab.experiment import Experiment, Sample
from core.lab.pools import local_pool
from core.lab.runner import run
from core.rules import Catalogue, built_in, referee_for
from core.solver import Budget

RECORD = Path(assets.__file__).with_name("fair-odds.toml")
HEADING = """\
# The fair player's wins on the first deals of each game with choices, as by `bozo odds GAME --fair --deals DEALS`, and
# the casual player's on the same deals. `python -m tests.record_fair_odds DEALS [GAME ...]` writes this file.
"""


def measure(rules, deals, pool):
    sample = Sample(Experiment(rules, budget=Budget(), fair=True), deals)
    for _ in run([sample], pool):
        pass
    starts = {number: referee_for(rules).deal(Deal(number)) for number in range(1, deals + 1)}
    casual = sum(casual_wins(rules, start, range(number, number + 1)) for number, start in starts.items())
    print(f"{rules.id}: {sample.tally.won} of {deals}, {sample.tally.cpu_seconds / deals:.2f} s a deal", flush=True)
    return {"deals": deals, "won": sample.tally.won, "casual": casual}


def record(game, counts):
    table = tomllib.loads(RECORD.read_text(encoding="utf-8")) | {game: counts}
    lines = (
        f"{name} = {{ {', '.join(f'{key} = {count}' for key, count in table[name].items())} }}\n"
        for name in sorted(table)
    )
    RECORD.write_text(HEADING + "".join(lines), encoding="utf-8")


def main(deals, *games):
    with local_pool() as pool:
        for rules in map(built_in, games) if games else Catalogue().games():
            if rules.has_choices:
                record(rules.id, measure(rules, int(deals), pool))


if __name__ == "__main__":
    main(*sys.argv[1:])
