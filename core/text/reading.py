"""Reads the text that people supply, whatever their editor saved it as, within stated limits."""

import codecs
import json
import re
import unicodedata
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any

from core.errors import BadInputError, NotationError, printable

MOST_POSITION_CHARACTERS = 64_000
MOST_RULES_CHARACTERS = 16_000
MOST_MOVE_CHARACTERS = 4_000_000
DEEPEST_NESTING = 20

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NOT_TEXT = "it is not a text file in UTF-8, Windows-1252 or UTF-16 with a byte-order mark"
_CHUNK_BYTES = 1 << 16
# Emoji selectors, zero-width and direction marks, soft hyphens, byte-order marks, the DOS end of file, and colours.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\u00ad\ufeff\x1a]|\x1b\\[[0-9;]*m")
_CHARACTER = re.compile(f"{_INVISIBLE.pattern}|.", re.DOTALL)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[][{}]')


def encoding_of(content: bytes) -> str | None:
    """The codec that reads these bytes: "utf_8", "utf_16" or "cp1252". None if none of them does."""
    # Imported here, so that a command that reads no file does not wait for it.
    from charset_normalizer import from_bytes

    # An empty sample turns off the scoring of how much the text looks like prose, which suit signs and emoji fail.
    # What is left is exact: a byte-order mark decides, then valid UTF-8, then Windows-1252.
    match = from_bytes(content, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False).best()
    return match.encoding if match else None


def decode(content: bytes) -> str:
    """The text in these bytes, without its byte-order mark."""
    encoding = encoding_of(content)
    if encoding is None or "\0" in (text := content.decode(encoding)):
        raise NotationError(_NOT_TEXT)
    return text.removeprefix("\ufeff")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise NotationError(f"it is too long: the limit is {limit:,} characters")


def read_stream(stream: IO[bytes], limit: int) -> str:
    """Text of at most `limit` characters. An endless stream is refused as soon as it has passed the limit."""
    text = decode(_read_bytes(stream, limit))
    check_size(len(text), limit)
    return text


def _most_bytes(characters: int) -> int:
    """A character, or a byte-order mark, takes up to four bytes."""
    return 4 * (characters + 1)


def _read_bytes(stream: IO[bytes], limit: int) -> bytes:
    try:
        content = stream.read(_most_bytes(limit) + 1)
    except OSError as error:
        raise unreadable(error) from None
    if len(content) > _most_bytes(limit):
        check_size(len(content), limit)
    return content


def open_file(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except (OSError, ValueError) as error:
        raise unreadable(error) from None


def unreadable(error: Exception) -> BadInputError:
    reason = getattr(error, "strerror", None) or str(error)
    return BadInputError(f"it cannot be read: {printable(reason.lower())}")


def read_file(path: Path, limit: int) -> str:
    with open_file(path) as stream:
        return read_stream(stream, limit)


def read_file_bytes(path: Path, limit: int) -> bytes:
    """The bytes of a file, unless there are too many of them for a text of `limit` characters."""
    with open_file(path) as stream:
        return _read_bytes(stream, limit)


def stream_lines(stream: IO[bytes], limit: int) -> Iterator[bytes]:
    """Each line as soon as it has been written, ready for `decode`. One far past `limit` characters is cut short."""
    read = getattr(stream, "read1", stream.read)
    start = stream.read(len(codecs.BOM_UTF16))
    chunks: Iterator[bytes] = chain([start], iter(lambda: read(_CHUNK_BYTES), b""))
    if encoding_of(start) == "utf_16":
        # In UTF-16 the byte of a line end may be half of another character, so lines are cut from a UTF-8 copy.
        chunks = codecs.iterencode(codecs.iterdecode(chunks, "utf_16", "replace"), "utf_8")
    unfinished, after_return = b"", False
    for chunk in chunks:
        if b"\0" in chunk:
            raise NotationError(_NOT_TEXT)
        first, *others = re.split(rb"\r\n|[\r\n]", chunk.removeprefix(b"\n") if after_return else chunk)
        after_return = chunk.endswith(b"\r")
        *finished, unfinished = [(unfinished + first)[: _most_bytes(limit) + 1], *others]
        yield from finished
    yield unfinished


def split_lines(text: str) -> list[str]:
    """The lines as an editor counts them."""
    return re.split(r"\r\n|[\r\n]", text)


def tidy(line: str) -> str:
    return as_typed(line).strip()


def as_typed(line: str) -> str:
    """The line without invisible characters, and with typographic dashes and full-width letters made plain."""
    # Letter by letter, because normalising a long run of accents takes quadratic time.
    plain = _NOT_ASCII.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _INVISIBLE.sub("", line))
    return _DASHES.sub("-", plain)


def characters(line: str) -> list[str]:
    """The pieces that `as_typed` converts one by one: single characters, and whole colour codes."""
    return _CHARACTER.findall(line)


def check_nesting(text: str) -> None:
    if text.count("[") + text.count("{") <= DEEPEST_NESTING:
        return
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        depth = max(depth + (token in "[{") - (token in "]}"), 0)
        check_depth(depth)


def check_depth(depth: int) -> None:
    if depth > DEEPEST_NESTING:
        raise NotationError(f"it is nested too deeply: the limit is {DEEPEST_NESTING} levels")


def parse_json(text: str) -> Any:
    check_nesting(text)
    try:
        return json.loads(text.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}" if "\n" in text.strip() else f"column {error.colno}"
        raise NotationError(f"it is not valid JSON: {error.msg.removesuffix(' at')} at {where}") from None
    except ValueError:
        raise NotationError("it holds a number that is too long") from None
