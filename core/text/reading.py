"""Reads the text that people supply, whatever their editor saved it as, within stated limits."""

import codecs
import json
import re
import unicodedata
from pathlib import Path
from typing import IO, Any

from core.errors import BadInputError, NotationError, printable

MOST_POSITION_CHARACTERS = 64_000
MOST_RULES_CHARACTERS = 16_000
MOST_MOVE_CHARACTERS = 4_000_000
DEEPEST_NESTING = 20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Emoji selectors, zero-width and direction marks, soft hyphens, byte-order marks, the DOS end of file, and colours.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\u00ad\ufeff\x1a]|\x1b\\[[0-9;]*m")
_CHARACTER = re.compile(f"{_INVISIBLE.pattern}|.", re.DOTALL)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[][{}]')


def encoding_of(start: bytes) -> str:
    """The encoding of text that starts with these bytes."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if start[:2].count(0) == 1:
        return "utf-16-le" if start[0] else "utf-16-be"
    return "utf-8-sig"


def exact_encoding_of(start: bytes) -> str:
    """The same, but keeping the byte-order mark as a character, so that the text is encoded again as it was."""
    encoding = encoding_of(start)
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-le" if start.startswith(codecs.BOM_UTF16_LE) else "-be")
    return encoding.removesuffix("-sig")


def decode(content: bytes) -> str:
    encoding = encoding_of(content)
    try:
        text = decode_narrow(content) if encoding == "utf-8-sig" else content.decode(encoding)
    except UnicodeDecodeError:
        raise NotationError(f"it starts as {encoding.upper()} text but is damaged or cut short") from None
    if "\0" in text:
        raise NotationError("it is not a text file")
    return text


def decode_narrow(content: bytes) -> str:
    """Text that is not UTF-16 or UTF-32."""
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        # What older Windows editors call ANSI.
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise NotationError(f"it is too long: the limit is {limit:,} characters")


def read_stream(stream: IO[bytes], limit: int) -> str:
    """Text of at most `limit` characters. An endless stream is refused as soon as it has passed the limit."""
    return decode(_checked_content(stream, limit))


def _checked_content(stream: IO[bytes], limit: int) -> bytes:
    most_bytes = 4 * limit + 4
    content = stream.read(most_bytes + 1)
    check_size(limit + (len(content) > most_bytes), limit)
    check_size(len(decode(content)), limit)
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
    return decode(read_file_bytes(path, limit))


def read_file_bytes(path: Path, limit: int) -> bytes:
    """The bytes of a file that holds text of at most `limit` characters."""
    with open_file(path) as stream:
        try:
            return _checked_content(stream, limit)
        except OSError as error:
            raise unreadable(error) from None


def split_lines(text: str) -> list[str]:
    """The lines as an editor counts them."""
    return re.split(r"\r\n|[\r\n]", text)


def tidy(line: str) -> str:
    return as_typed(line).strip()


def as_typed(line: str) -> str:
    """A line without what word processors, chat programs and wide keyboards add to typed text."""
    # Letter by letter, because normalising a long run of accents takes quadratic time.
    plain = _NOT_ASCII.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _INVISIBLE.sub("", line))
    return _DASHES.sub("-", plain)


def characters(line: str) -> list[str]:
    """The pieces that `as_typed` converts one by one: single characters, and whole colour codes."""
    return _CHARACTER.findall(line)


def check_nesting(text: str) -> None:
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
