"""What a long record costs: the real program in a pseudo-terminal, and the store by itself."""

import os
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from core.rules import Catalogue, built_in
from core.store.db.database import FILE_NAME
from core.store.store import Store
from tests.support.records import deal, fill, move

SIZES = (100, 100_000)
RUNS = 7


def _in_terminal(folder, game, size=(80, 24)):
    from tests.support.terminal import BOZO, Terminal

    started = time.perf_counter()
    with Terminal([*BOZO, "play", game], size, BOZO_HOME=str(folder)) as terminal:
        terminal.wait_for("Moves")
        first_frame = time.perf_counter() - started
        while terminal.read(0.6):
            pass
        started = time.perf_counter()
        terminal.send("s")
        terminal.wait_for("Counted apart")
        return first_frame, time.perf_counter() - started


def _saves(folder):
    """The time of each save in a game of 1,000 moves, in order of size."""
    times = []
    with Store(folder) as store:
        attempt = move(deal(store, 2, built_in("klondike")))
        for _ in range(1000):
            attempt.game.play(attempt.game.turns[0].moves)
            started = time.perf_counter()
            attempt.save()
            times.append(time.perf_counter() - started)
        attempt.abandon()
    return sorted(times)


def _merge(folder, size):
    """The time of `bozo merge`, of this record into another of the same length."""
    from tests.support.terminal import BOZO

    other = folder.with_name(f"other {size}")
    fill(other, size + 1)
    started = time.perf_counter()
    command = [*BOZO, "merge", str(folder / FILE_NAME)]
    subprocess.run(command, env=os.environ | {"BOZO_HOME": str(other)}, check=True, capture_output=True)
    return time.perf_counter() - started


def run():
    others = [rules.id for rules in Catalogue().games() if rules.family == "build" and rules.stock == "waste"]
    measures = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as home:
        folders = {size: Path(home, str(size)) for size in SIZES}
        for size, folder in folders.items():
            fill(folder, size, [*(game for game in others if game != "klondike"), "bozo", "klondike"])
        # The sizes take turns, so that a change in the machine's load falls on both.
        for _ in range(RUNS):
            for size, folder in folders.items():
                first_frame, statistics = _in_terminal(folder, "klondike")
                measures["Start to first frame"][size].append(first_frame)
                measures["Key to statistics, Klondike"][size].append(statistics)
                measures["Key to statistics, Bozo"][size].append(_in_terminal(folder, "bozo")[1])
                every_game = _in_terminal(folder, "klondike", (140, 45))[1]
                measures["Key to statistics, with the table of all games"][size].append(every_game)
        megabytes = [f"{(folder / FILE_NAME).stat().st_size / 1e6:.1f} MB" for folder in folders.values()]
        for size, folder in folders.items():
            times = _saves(folder)
            measures["Saving a move"][size] = times
            measures["Saving a move, slowest of 1,000"][size] = times[-1:]
            measures["Merging into as many other games, once"][size] = [_merge(folder, size)]
    print(f"| Median of {RUNS} runs | " + " | ".join(f"{size:,} games" for size in SIZES) + " |\n|---|---|---|")
    for name, by_size in measures.items():
        print(f"| {name} | " + " | ".join(f"{median(by_size[size]) * 1000:.1f} ms" for size in SIZES) + " |")
    print(f"| Database | {' | '.join(megabytes)} |")
