import io
import random

import pytest

from core.errors import BadInputError
from core.text.reading import decode, stream_lines

WESTERN = ["", "é", "€", 'name = "Café"', "theme = “light”", "# Größe – Müller’s\nt1>f", "# coding: cp1252 à"]
WIDER = ["A♠ K♥", "♠♥♦♣", "♠️A ♥️K", "🂡🂮", "t1→f", "👨\u200d🔬", "# 設定", "\x1b[31m7♥\x1b[0m"]


class Trickle:
    """A pipe that is written one byte at a time."""

    def __init__(self, content):
        self.source = io.BytesIO(content)
        self.read = self.source.read

    def read1(self, size):
        return self.read(1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_texts_are_read_as_they_were_written(encoding):
    texts = WESTERN if encoding == "cp1252" else WESTERN + WIDER
    assert [decode(text.encode(encoding)) for text in texts] == texts


def test_valid_utf8_is_read_as_utf8_however_little_it_looks_like_prose():
    chooser = random.Random(1)
    for _ in range(300):
        text = "".join(chr(chooser.randrange(1, chooser.choice([0x80, 0x800, 0xD800]))) for _ in range(6))
        assert decode(text.encode()) == text


@pytest.mark.parametrize("content", [b"a\0b", b"\x81\x8d", "draw".encode("utf-16")[:-1], "draw".encode("utf-16-le")])
def test_other_bytes_are_refused_with_the_encodings_named(content):
    with pytest.raises(BadInputError, match="UTF-8, Windows-1252 or UTF-16 with a byte-order mark"):
        decode(content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_line_is_given_before_the_next_is_read(encoding):
    # In UTF-16, U+010A and U+0D0A hold the bytes of line ends.
    first = "\ufeff\u010a\u0d0a🂡\r"
    pipe = Trickle(f"{first}\n\nlast".encode(encoding))
    lines = map(decode, stream_lines(pipe, 100))
    assert (next(lines), pipe.source.tell()) == (first[1:-1], len(first.encode(encoding)))
    assert list(lines) == ["", "last"]


def test_a_long_line_is_not_kept_whole():
    long, short = stream_lines(io.BytesIO(b"x" * 200_000 + b"\nshort"), 10)
    assert (10 < len(long) < 50, short) == (True, b"short")
