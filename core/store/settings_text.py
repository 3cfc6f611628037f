"""The settings file as lines, so that a mistake costs one setting and a change leaves the player's comments alone."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from core.errors import quoted
from core.text.reading import split_lines, tidy

# No setting needs a longer line, and a short one cannot nest deeply enough to exhaust the TOML reader.
LONGEST_LINE = 300

# What TextEdit and word processors make of typed quotes.
_CURLY_QUOTES = str.maketrans("“”„‘’", '"""\'\'')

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


def _leaves(name: Name, value: object) -> Iterator[tuple[Name, object]]:
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from _leaves((*name, key), inner)
    else:
        yield name, value


def _written(name: Name, value: object) -> str:
    parts = (part if re.fullmatch(r"[A-Za-z0-9_-]+", part) else json.dumps(part, ensure_ascii=False) for part in name)
    return f"{'.'.join(parts)} = {json.dumps(value, ensure_ascii=False)}"


def _comment_of(line: str) -> str:
    found = re.fullmatch(r"""(?:[^"'#]|"(?:[^"\\]|\\.)*"|'[^']*')*?(\s*#.*)""", line)
    return found[1] if found else ""


class SettingsText:
    """TOML with one setting to a line."""

    def __init__(self, text: str) -> None:
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._lines = split_lines(text.rstrip("\r\n")) if text else []
        self._read()

    def __str__(self) -> str:
        return "".join(line + self._newline for line in self._lines)

    def _read(self) -> None:
        self.entries: list[Assignment] = []
        self.problems: list[Problem] = []
        self._headers: dict[Name, int] = {}
        table: Name = ()
        for number, raw in enumerate(self._lines, 1):
            line = raw.strip()
            if not tidy(line) or tidy(line).startswith("#"):
                continue
            if len(line) > LONGEST_LINE:
                self.problems.append(Problem(number, f"the line is longer than {LONGEST_LINE} characters"))
                continue
            values = _parsed(line) or _parsed(tidy(line).translate(_CURLY_QUOTES))
            if not values:
                example = 'write name = true, name = false or name = "text"'
                self.problems.append(Problem(number, f"{quoted(line)} is not TOML; {example}"))
                continue
            if line.startswith("["):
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
        above = [(line, table) for table, line in self._headers.items() if line < changed.line]
        depth = len(max(above)[1]) if above else 0
        # An inline table puts several settings on one line; each gets a line of its own.
        on_line = {entry.name: entry.value for entry in self.entries if entry.line == changed.line}
        on_line[changed.name] = value
        lines = [_written(name[depth:], kept) for name, kept in on_line.items() if isinstance(kept, str | bool)]
        comment = _comment_of(self._lines[changed.line - 1])
        if comment:
            lines[-1:] = ["".join(lines[-1:]) + comment]
        self._lines[changed.line - 1 : changed.line] = lines
        self._read()

    def _add(self, name: Name, value: object) -> None:
        table = name[:-1]
        if any((entry.name, entry.value) == (table, {}) for entry in self.entries):
            self.set(table, None)
        if table in self._headers:
            self._lines.insert(self._headers[table], _written(name[-1:], value))
        elif table and not any(entry.name[:-1] == table for entry in self.entries):
            self._lines += ["", f"[{'.'.join(table)}]", _written(name[-1:], value)]
        else:
            end = min(self._headers.values(), default=len(self._lines) + 1) - 1
            while end and not self._lines[end - 1].strip():
                end -= 1
            self._lines.insert(end, _written(name, value))
        self._read()
