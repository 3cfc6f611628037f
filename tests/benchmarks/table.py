"""What the table costs, measured from outside through a pseudo-terminal: first frame, key press, bytes and idling."""

import os
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from statistics import median, quantiles

from core.coach.steps import first_gesture
from core.dealing import Deal
from core.game import Game, parse_deal_id
from core.rules import DRAW, Catalogue, built_in
from core.solver import Budget, Verdict, solve
from tests.support.terminal import BOZO, Terminal
from tui.table.input.labels import pile_labels
from tui.table.input.rehearsal import keys_for

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("Empty")

Empty().run()
"""
STARTS = 15
PRESSES = 40
TURNS = 20
IDLE_SECONDS = 10
LARGE = (200, 60)
BLIND_DRAWS = 3
# Textual sends the cursor home after each frame. The clock and the solver's progress repaint no edge of a card.
FRAME_END, TABLE_ROW = b"\x1b[1;1H", "▏".encode()


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # An installed program has its bytecode cached, so both sides get that, whatever the environment says.
        cache = {"PYTHONPYCACHEPREFIX": f"{folder}/bytecode", "PYTHONDONTWRITEBYTECODE": ""}
        _first_frames(folder, cache)
        _key_presses({**cache, "BOZO_HOME": f"{folder}/keys"})
        _bytes_sent(folder, cache)
        _idling({**cache, "BOZO_HOME": f"{folder}/idle"})


def _first_frames(folder, cache):
    starts = {
        "empty Textual app": ((sys.executable, "-c", EMPTY_APP), "Empty"),
        "first screen": (BOZO, "Quit"),
        # The stock's key is drawn by the table, so a frame with only the buttons does not count.
        "Klondike": ((*BOZO, "play", "klondike"), "space", "Auto-solve"),
        "Spider": ((*BOZO, "play", "spider"), "space", "Auto-solve"),
    }
    seconds = {name: [] for name in starts}
    for _ in range(STARTS + 1):
        for name, (command, *signs) in starts.items():
            began = time.perf_counter()
            with Terminal(command, BOZO_HOME=f"{folder}/{name}", **cache) as terminal:
                for sign in signs:
                    terminal.wait_for(sign)
                seconds[name].append(time.perf_counter() - began)
    print(f"First frame at 80x24, from starting the process; median of {STARTS} (target: 1.4 times the empty app)")
    for name, times in seconds.items():
        # Each start is set against the empty app's of the same round, as a machine's speed drifts.
        ratios = [ours / empty for ours, empty in zip(times, seconds["empty Textual app"], strict=True)]
        print(f"  {name:<34}{median(times[1:]) * 1000:6.0f} ms  {median(ratios[1:]):5.2f} times")


def _hard_spider():
    """A deal that, after some blind draws, keeps the solver busy for as long as the keys are timed."""
    for number in count(1):
        game = Game.dealt(built_in("spider"), Deal(number))
        game.play([DRAW] * BLIND_DRAWS)
        if solve(game.rules, game.position, Budget(seconds=8), shorten=False).verdict is Verdict.UNKNOWN:
            return str(number)
    raise AssertionError("the deals have run out")


def _key_presses(environment):
    print("Key press to the last byte of its frame, Spider at 200x60; median and 95th percentile (target: 30 ms)")
    with Terminal((*BOZO, "play", "spider", "--deal", _hard_spider()), LARGE, **environment) as terminal:
        terminal.wait_for("Auto-solve")
        cursor = ("\x1b[C", "\x1b[D")
        # The cursor starts in the middle of the tableau, so that every press repaints a card.
        terminal.send(" " * BLIND_DRAWS + cursor[0] * 5)
        _settle(terminal, 0.5)
        _report("cursor", [_press(terminal, cursor[press % 2]) for press in range(PRESSES)])
        _report("pick up, let go", [_press(terminal, ("3", "\x1b[27u")[press % 2]) for press in range(PRESSES)])
        solving, busy = [], 0
        for press in range(PRESSES):
            if press % 10 == 0:
                terminal.send("w")
                terminal.wait_for("Thinking")
            solving.append(_press(terminal, cursor[press % 2]))
            busy += _solver_is_running(terminal)
        _report("cursor, while the solver runs", solving, f"solver busy at {busy} of {PRESSES} presses")
        _report("deal ten cards, undo", [_press(terminal, " u"[press % 2], b"Moves") for press in range(PRESSES)])


def _press(terminal, key, sign=TABLE_ROW):
    """The time until the frame that answers the key has been written. `sign` is what the frame must hold."""
    # Longer than the gap between an animation's frames, so that the last key's has ended.
    _settle(terminal, 0.12)
    began = time.perf_counter()
    terminal.send(key)
    while not terminal.new_bytes.partition(sign)[2].count(FRAME_END):
        terminal.read(1)
        assert time.perf_counter() < began + 5, f"nothing answered {key!r}"
    return time.perf_counter() - began


def _settle(terminal, quiet_seconds):
    while terminal.read(quiet_seconds):
        pass


def _report(name, seconds, note=""):
    print(f"  {name:<34}{median(seconds) * 1000:6.1f} ms  {quantiles(seconds, n=20)[-1] * 1000:5.1f} ms  {note}")


def _bytes_sent(folder, cache):
    print(f"kB sent in full colour, over {TURNS} turns played by keys (target for a move: 50, or 10 if still)")
    print(f"  {'':<34}{'deal':>7}{'median':>8}{'90%':>7}{'most':>7}{'most a card':>13}")
    for deal, size in (("freecell@ms:1", (120, 40)), ("klondike@7101", (120, 40)), ("spider-2@1", LARGE)):
        for animations in (True, False):
            home = Path(folder, f"{deal}-{animations}")
            home.mkdir()
            (home / "settings.toml").write_text(f"animations = {str(animations).lower()}\n")
            with Terminal((*BOZO, "play", deal), size, BOZO_HOME=str(home), **cache) as terminal:
                terminal.wait_for("Auto-solve")
                _settle(terminal, 0.5)
                dealt, turns = (
                    len(terminal.output),
                    list(_turns(terminal, Game.dealt(*parse_deal_id(deal, Catalogue())))),
                )
            sizes = [sent / 1000 for sent, _ in turns]
            most_a_card = max(sent / 1000 / moves for sent, moves in turns)
            name = f"{deal} {size[0]}x{size[1]}{'' if animations else ', still'}"
            figures = f"{median(sizes):8.1f}{quantiles(sizes, n=10)[-1]:7.1f}{max(sizes):7.1f}{most_a_card:13.1f}"
            print(f"  {name:<34}{dealt / 1000:7.0f}{figures}")


def _turns(terminal, game):
    """The bytes of each turn of a winning line, from picking the cards up to the last card that goes home by itself."""
    for _ in range(TURNS):
        step = first_gesture(game.referee, game.position, solve(game.rules, game.position, Budget()).moves)
        keys = " " if step[0] == DRAW else "".join(keys_for(game.referee, game.position, step, _labels(game)))
        if not keys:
            return
        before = len(terminal.output)
        for key in keys:
            terminal.send(key)
            _settle(terminal, 0.25)
        yield len(terminal.output) - before, len(game.play(step[:1] if keys == " " else step, auto_play=True).moves)


def _labels(game):
    return pile_labels(game.rules, game.position)


def _idling(environment):
    if not Path("/proc/self/schedstat").exists():
        print("Idle CPU is measured on Linux only.")
        return
    print(f"CPU over {IDLE_SECONDS} s with no input, Spider at 200x60, solver processes included (target: 1%)")
    with Terminal((*BOZO, "play", "spider"), LARGE, **environment) as terminal:
        terminal.wait_for("Auto-solve")
        for name, keys in (("before the first move", ""), ("with the clock running", " ")):
            terminal.send(keys)
            _watch(terminal, 3)
            before = _cpu_seconds(terminal.process.pid)
            _watch(terminal, IDLE_SECONDS)
            print(f"  {name:<34}{(_cpu_seconds(terminal.process.pid) - before) / IDLE_SECONDS:8.2%}")


def _watch(terminal, seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        terminal.read(0.1)


def _threads(pid):
    """The /proc folders of every thread of the process's session, which its solver processes share."""
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.getsid(int(process.name)) == pid:
                yield from (process / "task").iterdir()
        except OSError:
            continue


def _cpu_seconds(pid):
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in _threads(pid)) / 1e9


def _solver_is_running(terminal):
    pid = terminal.process.pid
    others = (thread for thread in _threads(pid) if thread.parents[1].name != str(pid))
    return any((thread / "stat").read_text().rpartition(") ")[2].startswith("R") for thread in others)
