"""What only a real process shows: pipes, signals and imports."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.positions import EXAMPLE

BOZO = shutil.which("bozo", path=Path(sys.executable).parent)
LINE = json.dumps({"id": "x", "position": EXAMPLE}) + "\n"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
unix_only = pytest.mark.skipif(os.name != "posix", reason="needs Unix signals and pipes")


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def hear_interrupts():
    # A test run that was started in the background ignores them, and so would its children.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_headless_commands_never_load_textual_and_solving_stays_light():
    script = """
import sys
from tui.cli import main
for line in ["--version", "games", "deal golf", "solve golf@1 --nodes 9", "verify golf@1 --moves -"]:
    assert "charset_normalizer" not in sys.modules, line
    assert main(line.split()) in (0, 1), line
assert main(["rules", "golf"]) == 0
assert not {"textual", "rich", "sqlite3", "argcomplete"} & set(sys.modules)
for line in ["odds bozo --deals 10 --jobs 1", "stats"]:
    assert main(line.split()) == 0, line
assert "textual" not in sys.modules
"""
    done = run(sys.executable, "-c", script, input="draw")
    assert done.returncode == 0, done.stderr


@unix_only
def test_a_batch_answers_each_line_before_the_next_comes_and_ctrl_c_is_quiet():
    command = [BOZO, "solve", "--batch", "-", "--json", "--nodes", "50"]
    with subprocess.Popen(command, preexec_fn=hear_interrupts, **PIPES) as process:
        for _ in range(2):
            process.stdin.write(LINE)
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["id"] == "x"
        process.send_signal(signal.SIGINT)
        assert (process.wait(300), process.stderr.read()) == (-signal.SIGINT, "")


@unix_only
@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("command", ["solve", "advise"])
def test_ctrl_c_stops_a_shell_loop(command):
    loop = f'for turn in 1 2; do "$0" {command} --batch - --json --nodes 50; echo carried on; done'
    options = {"preexec_fn": hear_interrupts, "start_new_session": True, **PIPES}
    with subprocess.Popen(["bash", "-c", loop, BOZO], **options) as shell:
        shell.stdin.write(LINE)
        shell.stdin.flush()
        assert json.loads(shell.stdout.readline())["id"] == "x"
        os.killpg(shell.pid, signal.SIGINT)
        assert (shell.communicate(timeout=300), shell.returncode) == (("", ""), -signal.SIGINT)


@pytest.mark.parametrize("arguments", ["games", "--help", "solve --batch - --json --nodes 9"])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([BOZO, *arguments.split()], input=LINE, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode in (0, 141), done.stderr) == (True, "")


def test_csv_has_one_line_end_to_a_row():
    for arguments, lines in {"odds clock --deals 50 --jobs 1 --csv": 2, "stats --csv": 2}.items():
        done = subprocess.run([BOZO, *arguments.split()], capture_output=True, timeout=300)
        assert (done.returncode, done.stderr, len(done.stdout.splitlines())) == (0, b"", lines), done


def test_a_name_that_the_locale_cannot_spell_is_no_error(tmp_path):
    (tmp_path / "mine.toml").write_text('parent = "golf"\nname = "Гольф"', encoding="utf-8")
    done = run(BOZO, "rules", str(tmp_path / "mine.toml"), env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stdout[:6]) == (0, r"\u0413")
