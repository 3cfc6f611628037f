"""Uses an installed Bozo as a new user would. Arguments: `compiled` or `interpreted`, then the command to run."""

import json
import os
import pty
import re
import select
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

PATIENCE_SECONDS = 180
_ESCAPE = re.compile(r"\x1b\[[0-9;?<>=$ ]*[A-Za-z]")


def expect(holds: object, problem: object) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {problem}")


def output_of(command: list[str], *arguments: str, given: str = "") -> str:
    done = subprocess.run([*command, *arguments], input=given, capture_output=True, text=True, timeout=900)
    expect(done.returncode == 0 and "Warning" not in done.stderr, done)
    return done.stdout


def solve(command: list[str], build: str) -> None:
    version = output_of(command, "--version")
    expect(build in version, f"wanted a {build} build, got {version}")
    expect(len(json.loads(output_of(command, "games", "--json"))) >= 150, "games are missing")
    answer = output_of(command, "solve", "freecell@ms:1", "--json", "--nodes", "1000000")
    expect(json.loads(answer)["verdict"] == "winnable", answer)
    output_of(command, "verify", "freecell@ms:1", "--moves", "-", given=answer)
    expect(json.loads(output_of(command, "odds", "bozo", "--deals", "200", "--json"))["deals"] == 200, "no odds")


def wait_for(terminal: int, pattern: str) -> None:
    written, deadline = b"", time.monotonic() + PATIENCE_SECONDS
    while not re.search(pattern, shown := _ESCAPE.sub("", written.decode(errors="replace")), re.IGNORECASE):
        expect(time.monotonic() < deadline, f"the screen never showed {pattern!r}:\n{shown[-3000:]}")
        if select.select([terminal], [], [], 1)[0]:
            try:
                written += os.read(terminal, 1 << 16)
            except OSError:
                expect(False, f"the game ended before it showed {pattern!r}:\n{shown[-3000:]}")


def play(command: list[str]) -> None:
    """Draw a card, ask whether the deal can be won, quit, and find that the game has resumed."""
    moved = r"moves +[1-9]"
    steps = {
        ("play", "klondike-1", "--shuffle", "none"): [("moves +0", b" "), (moved, b"w"), ("can be won", b"q")],
        (): [(moved, b"q")],
    }
    for arguments, exchanges in steps.items():
        child, terminal = pty.fork()
        if child == 0:
            termios.tcsetwinsize(0, (24, 80))
            os.execvp(command[0], [*command, *arguments])
        for pattern, keys in exchanges:
            wait_for(terminal, pattern)
            os.write(terminal, keys)
        wait_for_exit(child, terminal)


def wait_for_exit(child: int, terminal: int) -> None:
    try:
        while select.select([terminal], [], [], PATIENCE_SECONDS)[0] and os.read(terminal, 1 << 16):
            pass
    except OSError:
        pass
    os.close(terminal)
    expect(os.waitpid(child, 0)[1] == 0, "the game did not quit cleanly")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(BOZO_HOME=str(Path(home, "bozo")), TERM="xterm-256color")
        solve(sys.argv[2:], sys.argv[1])
        play(sys.argv[2:])
    print(f"Solved and played with the {sys.argv[1]} build.")
