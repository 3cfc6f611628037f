"""Edits the settings file line by line, so that a mistake costs one setting and a change leaves the rest alone."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from core.errors import quoted
from core.text.reading import tidy

# Not counting a comment. No setting needs more, and a short line cannot nest deeply enough to exhaust the TOML reader.
LONGEST_LINE = 300

# What TextEdit and word processors make of typed quotes.
_CURLY_QUOTES = str.maketrans("“”„‘’", '"""\'\'')

# The second is the full-width # of Japanese and Chinese keyboards.
_COMMENT_SIGN = re.compile("[#\uff03]")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_NAME_AND_VALUE = re.compile(r"""((?:[^="']|"[^"]*"|'[^']*')*=\s*)(.*)""")

Name = tuple[str, ...]


class Assignment(NamedTuple):
    """One `name = value`. The name starts with its table's, and lines count from 1."""

    line: int
    name: Name
    value: object


class Problem(NamedTuple):
    line: int
    text: str


def _parsed(line: str) -> dict[str, object] | None:
    try:
        return tomllib.loads(line)
    except tomllib.TOMLDecodeError:
        return None


def _statement_of(line: str) -> tuple[str, dict[str, object]] | None:
    """The line up to its comment, and its values. A # may be inside a string, so each is tried in turn."""
    for end in (*(found.start() for found in _COMMENT_SIGN.finditer(line, 0, LONGEST_LINE)), len(line)):
        statement = line[:end].rstrip()
        text = statement.strip()
        if len(text) <= LONGEST_LINE and (values := _parsed(text) or _parsed(tidy(text).translate(_CURLY_QUOTES))):
            return statement, values
    return None


def _leaves(name: Name, value: object) -> Iterator[tuple[Name, object]]:
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from _leaves((*name, key), inner)
    else:
        yield name, value


def _written(name: Name, value: object) -> str:
    parts = (part if re.fullmatch(r"[A-Za-z0-9_-]+", part) else json.dumps(part, ensure_ascii=False) for part in name)
    return f"{'.'.join(parts)} = {json.dumps(value, ensure_ascii=False)}"


def _fault_of(line: str) -> str:
    if len(line) > LONGEST_LINE:
        return f"the line is longer than {LONGEST_LINE} characters"
    return f'{quoted(line)} is not TOML; write name = true, name = false or name = "text"'


def _ending_of(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]


class SettingsText:
    """TOML with one setting to a line."""

    def __init__(self, text: str) -> None:
        # Each with its own line ending.
        self._lines: list[str] = _LINE.findall(text)
        self._newline = _ending_of(self._lines[0] if self._lines else "") or "\n"
        self._read()

    def __str__(self) -> str:
        return "".join(self._lines)

    def _read(self) -> None:
        self.entries: list[Assignment] = []
        self.problems: list[Problem] = []
        self._headers: dict[Name, int] = {}
        # The lines that were understood, without their comments.
        self._statements: dict[int, str] = {}
        table: Name = ()
        for number, line in enumerate(self._lines, 1):
            plain = tidy(line)
            if not plain or plain.startswith("#"):
                continue
            if not (understood := _statement_of(line)):
                self.problems.append(Problem(number, _fault_of(line.strip())))
                continue
            self._statements[number], values = understood
            if plain.startswith("["):
                table = next(_leaves((), values))[0]
                self._headers.setdefault(table, number)
            else:
                self.entries += [Assignment(number, name, value) for name, value in _leaves(table, values)]

    def set(self, name: Name, value: object) -> None:
        """Give a setting a value, on its own line if it has one. None removes it."""
        while repeats := [entry for entry in self.entries if entry.name == name][1:]:
            self._rewrite(repeats[0], None)
        if found := [entry for entry in self.entries if entry.name == name]:
            self._rewrite(found[0], value)
        elif value is not None:
            self._add(name, value)

    def _rewrite(self, changed: Assignment, value: object) -> None:
        statement, line = self._statements[changed.line], self._lines[changed.line - 1]
        parts = _NAME_AND_VALUE.fullmatch(statement)
        if parts and value is not None and not tidy(parts[2]).startswith("{"):
            written = parts[1] + json.dumps(value, ensure_ascii=False)
        else:
            written = self._newline.join(self._one_to_a_line(changed, value))
        line = written + line.removeprefix(statement)
        self._lines[changed.line - 1 : changed.line] = _LINE.findall(line) if line.strip() else []
        self._read()

    def _one_to_a_line(self, changed: Assignment, value: object) -> list[str]:
        """The settings of the changed line, which are several if it is an inline table."""
        above = [(line, table) for table, line in self._headers.items() if line < changed.line]
        depth = len(max(above)[1]) if above else 0
        on_line = {entry.name: entry.value for entry in self.entries if entry.line == changed.line}
        on_line[changed.name] = value
        return [_written(name[depth:], kept) for name, kept in on_line.items() if isinstance(kept, str | bool)]

    def _add(self, name: Name, value: object) -> None:
        table = name[:-1]
        if any((entry.name, entry.value) == (table, {}) for entry in self.entries):
            self.set(table, None)
        if table in self._headers:
            self._insert(self._headers[table], _written(name[-1:], value))
        elif table and not any(entry.name[:-1] == table for entry in self.entries):
            self._insert(len(self._lines), "", f"[{'.'.join(table)}]", _written(name[-1:], value))
        else:
            end = min(self._headers.values(), default=len(self._lines) + 1) - 1
            while end and not self._lines[end - 1].strip():
                end -= 1
            self._insert(end, _written(name, value))

    def _insert(self, index: int, *lines: str) -> None:
        if index and not _ending_of(self._lines[index - 1]):
            self._lines[index - 1] += self._newline
        self._lines[index:index] = [line + self._newline for line in lines]
        self._read()
