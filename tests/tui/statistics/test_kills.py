"""The real program in a pseudo-terminal, killed in the middle of play. BOZO_TEST_KILLS says how often."""

import os
import random
import re
import sys
import time
from pathlib import Path

import pytest

if sys.platform != "linux":
    pytest.skip("needs a pseudo-terminal and /proc", allow_module_level=True)

from core.store.store import Store
from tests.support.app import remember
from tests.support.catalogue import EVERYTHING
from tests.support.players import wait_until_gone
from tests.support.terminal import BOZO, PATIENCE_SECONDS, Terminal

KILLS = int(os.environ.get("BOZO_TEST_KILLS", "3" if EVERYTHING else "1"))
PLAY = (*BOZO, "play", "klondike", "--deal", "1")


def children_of(parent):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            if int(path.read_text().rpartition(")")[2].split()[1]) == parent:
                found.append(int(path.parent.name))
        except OSError:
            continue
    return found


def saved_moves():
    with Store() as store:
        attempts = [*iter(store.resume, None)]
        assert (store.history(), store.take_warnings()) == ([], [])
        return sorted(attempt.game.move_count for attempt in attempts)


def test_a_kill_loses_no_move_that_was_shown_and_leaves_no_solver():
    dice = random.Random(KILLS)
    remember(auto_play=False, animations=True)
    moves = 0
    for _ in range(KILLS):
        with Terminal(PLAY) as terminal:
            terminal.wait_for(f"Moves {moves} ")
            terminal.send("h")
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not (solvers := children_of(terminal.process.pid)):
                terminal.read(0.05)
                assert time.monotonic() < deadline, "no solver started"
            presses = dice.randint(2, 12)
            terminal.send(" " * presses)
            terminal.wait_for("Moves")
            for _ in range(dice.randint(0, 12)):
                terminal.read(dice.random() / 50)
            terminal.process.kill()
            terminal.wait_for_exit()
            shown = max(map(int, re.findall(r"Moves (\d+) ", terminal.new_text)), default=moves)
        wait_until_gone(solvers)
        (saved,) = saved_moves()
        assert shown <= saved <= moves + presses
        moves = saved


@pytest.mark.slow
def test_two_copies_keep_a_game_each():
    remember(auto_play=False)
    with Terminal((*BOZO, "play", "klondike")) as first:
        first.wait_for("Moves 0")
        first.send("  ")
        first.wait_for("Moves 2")
        with Terminal(BOZO) as second:
            second.wait_for("Start with")
            second.send("\r")
            second.wait_for("Moves 0")
            second.send(" ")
            second.wait_for("Moves 1")
            first.send(" ")
            first.wait_for("Moves 3")
            for terminal in (first, second):
                terminal.send("q")
                assert terminal.wait_for_exit() == 0
    assert saved_moves() == [1, 3]
