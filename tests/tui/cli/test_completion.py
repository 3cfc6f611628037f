import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from argcomplete import CompletionFinder

from core.folders import own_games_folder
from tui.cli.completion import Values, parser_for

unix_only = pytest.mark.skipif(os.name != "posix" or not shutil.which("bash"), reason="needs a Unix shell")
START_UP = {
    "bash": 'eval "$(bozo completion bash)"',
    "zsh": 'autoload compinit; compinit -u -D; eval "$(bozo completion zsh)"',
    "fish": "bozo completion fish | source",
}
WITHOUT_CONFIGURATION = {"bash": "--norc", "zsh": "--no-rcs", "fish": "--no-config"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    own_games_folder().mkdir(parents=True)
    (own_games_folder() / "zz-mine.toml").write_text('parent = "golf"')
    (tmp_path / "xyz.toml").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


class Finder(CompletionFinder):
    def _init_debug_stream(self):
        """The usual one opens file descriptor 9, which is pytest's."""


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("so", "solve"),
        ("--v", "--version"),
        ("res", "restore"),
        ("play klo", "klondike klondike-1"),
        ("rules zz", "zz-mine"),
        ("solve golf --ti", "--time-limit"),
        ("advise --no", "--nodes"),
        ("deal golf --start ", "ordered reversed"),
        ("odds --start g", "gathered"),
        ("odds --sweep ", "overhand: riffle:"),
        ("play --difficulty ", "easy hard medium"),
        ("play --difficulty=easy yuk", "yukon"),
        ("deal golf --deal py", "pysol:"),
        ("deal --shuffle riffle:3 yuk", "yukon"),
        ("deal --shuffle riffle:", ""),
        ("solve golf --nodes ", ""),
        ("completion f", "fish"),
        *(pytest.param(f"{start} xy", "xyz.toml", marks=unix_only) for start in ("backup", "merge", "restore")),
        *(pytest.param(f"{start} xy", "xyz.toml", marks=unix_only) for start in ("rules", "solve --position")),
    ],
)
def test_the_words_on_offer(monkeypatch, line, offered):
    line = f"bozo {line}"
    for name, value in {"_ARGCOMPLETE": "1", "COMP_LINE": line, "COMP_POINT": str(len(line))}.items():
        monkeypatch.setenv(name, value)
    words = io.StringIO()
    Finder()(parser_for(line), False, lambda status: None, words, default_completer=Values())
    assert sorted(words.getvalue().replace("\\", "").split()) == offered.split()


def after_tab(shell, lines):
    """What each line becomes when it is typed into an interactive shell and Tab is pressed."""
    terminal, far_end = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), far_end)
    environment = {**os.environ, "TERM": "dumb"}
    command = [shell, WITHOUT_CONFIGURATION[shell], "-i"]
    completed = []
    with subprocess.Popen(command, env=environment, preexec_fn=lambda: os.login_tty(0), **streams) as process:
        try:
            os.close(far_end)
            # Ctrl+A goes to the start of the line, so that the line is printed instead of run.
            typed = [f"bozo {line}\t%\x01echo @'' " for line in lines]
            for keys in [f"bindkey -e; {START_UP[shell]}; echo @'' bozo ready%", *typed]:
                os.write(terminal, f"{keys}\n".encode())
                shown = b""
                while not (found := re.search(rb"@ bozo (.*)%\r", shown)):
                    shown += os.read(terminal, 4096)
                completed.append(found[1].decode())
        finally:
            process.kill()
            os.close(terminal)
    return completed[1:]


@unix_only
@pytest.mark.parametrize("shell", ["bash", *(pytest.param(name, marks=pytest.mark.slow) for name in ("zsh", "fish"))])
def test_tab_in_a_real_shell(shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    lines = {"so": "solve ", "play zz": "play zz-mine ", "deal --shuffle=ri": "deal --shuffle=riffle:"}
    assert after_tab(shell, lines) == list(lines.values())
