import os
import signal
from pathlib import Path

import pytest

from core.dealing import Deal, Shuffle
from core.lab.experiment import Experiment
from core.lab.playing import play_range
from core.rules import built_in
from tests.support.app import playing
from tests.support.gestures import until
from tests.support.lab import children_of, is_running
from tui.screens import odds


def use_deals(monkeypatch, deals):
    monkeypatch.setattr(odds, "usual_deals", lambda rules: deals)


@pytest.mark.slow
async def test_bozo_fits_the_smallest_screen_and_can_be_given_more_deals(monkeypatch):
    use_deals(monkeypatch, 500)
    async with playing("bozo/1") as player:
        await player.press("o")
        await player.sees("Bozo: 500 deals", "Done", "1 deal in 5,386", "The blog", "With its slips", "esc Back")
        await player.click("Ten times the deals")
        await player.sees("Bozo: 5,000 deals", "Done", "under 1 in 1,300")
        await player.press("pagedown")
        await player.sees("comes from a blog", "20.261%")
        await player.press("escape")
        await player.sees(but_not="Shuffle sweep")


@pytest.mark.slow
async def test_the_shuffle_and_deck_are_chosen_by_keys_and_swept(monkeypatch):
    use_deals(monkeypatch, 400)
    expected = play_range(Experiment(built_in("clock"), Deal(1, shuffle=Shuffle("riffle", 2)), True), 0, 400)
    async with playing("clock/1") as player:
        await player.press("o")
        await player.sees("Shuffle: random")
        await player.press("s", "-", "d", "d")
        await player.sees(
            "400 deals from 1, 2 riffles of the gathered deck", f"Won {expected.won}, lost {expected.lost}"
        )
        await player.press("tab")
        await player.sees("the win rate after riffles of the gathered deck", "Done", "0.334", "\n random")


@pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="finds processes through /proc")
@pytest.mark.slow
async def test_a_killed_run_can_be_retried_and_leaving_stops_every_process(monkeypatch):
    use_deals(monkeypatch, 10**9)

    async def running_processes():
        def found():
            servers = children_of(os.getpid(), "core.solver.worker")
            return [pid for server in servers if (pool := children_of(server, "spawn_main")) for pid in (server, *pool)]

        await until(lambda: len(found()) > 1)
        return found()

    async with playing("elevens/1") as player:
        await player.press("o")
        await player.sees("Winnable:", "Published: 10.7%", "by deals played")
        first = await running_processes()
        # On Windows a worker that inherited the pipe would hang as it starts.
        assert {str(Path(f"/proc/{pid}/fd/{standard}").readlink()) for pid in first for standard in (0, 1)} == {
            os.devnull
        }
        os.kill(first[0], signal.SIGKILL)
        await player.sees("the workers stopped", "Retry")
        await player.press("m")
        second = await running_processes()
        await player.press("q")
        await until(lambda: not any(map(is_running, first + second)))
        assert "Shuffle sweep" not in player.text
