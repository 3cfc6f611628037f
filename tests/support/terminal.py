"""A program running in a real pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
BOZO = (sys.executable, "-c", "import sys; from tui.cli import main; sys.exit(main())")
PATIENCE_SECONDS = 120
_CURSOR_MOVES = re.compile(r"\x1b\[[0-9;]*H")
_ESCAPES = re.compile(r"\x1b\[[0-9;?<>=$ ]*[a-zA-Z]|\x1b\][^\a]*\a")


class Terminal:
    def __init__(self, command, size=(80, 24), **environment):
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES", "NO_COLOR")}
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=ROOT,
            env={**inherited, "TERM": "xterm-256color", "COLORTERM": "truecolor", **environment},
            start_new_session=True,
            # As its controlling terminal, closing it sends SIGHUP.
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)
        self.output = bytearray()
        self._seen = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def send(self, keys):
        """Only what is written from now on counts for `wait_for`."""
        self._seen = len(self.output)
        os.write(self._master, keys.encode())

    def read(self, seconds):
        """Take what arrives within this time, and say whether anything did."""
        if not select.select([self._master], [], [], seconds)[0]:
            return False
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:
            return False
        self.output += data
        return bool(data)

    @property
    def new_bytes(self):
        return self.output[self._seen :]

    @property
    def new_text(self):
        """In the order of sending, which goes by colour. Only a phrase in one style is sure to be whole."""
        return _ESCAPES.sub("", _CURSOR_MOVES.sub(" ", self.new_bytes.decode(errors="replace")))

    def wait_for(self, text):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while text not in self.new_text:
            alive = self.read(0.1) or self.process.poll() is None
            assert alive and time.monotonic() < deadline, f"{text!r} never came after: {self.new_text[-2000:]}"

    def wait_for_exit(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._master is not None and (self.read(0.02) or self.process.poll() is None):
            assert time.monotonic() < deadline, "the program did not end"
        return self.process.wait(PATIENCE_SECONDS)
