"""Reads our position text, as people write it."""

import re

from core.errors import NotationError, did_you_mean, quoted
from core.notation.lines import NumberedLine
from core.notation.listing import AREAS, SETTINGS, Header, Line, Listing, read_entries

_KEYS = (*AREAS, *SETTINGS)
_PLURALS = {"foundations": "foundation", "reserves": "reserve", "discards": "discard", "cells": "cell"}
# A spreadsheet puts a tab or a comma where the colon goes. Piles may be numbered.
_KEY = re.compile(r"([a-z]++)(?: *+([0-9]{0,3}) *+[:=\t,;]|(?= )|$)", re.IGNORECASE)


def read_our_text(lines: list[NumberedLine]) -> Listing:
    listing = Listing()
    for number, line in lines:
        try:
            _read_line(listing, f"line {number}", line)
        except NotationError as error:
            raise NotationError(f"line {number}: {error}") from None
    return listing


def _read_line(listing: Listing, where: str, line: str) -> None:
    found = _KEY.match(line)
    key = _PLURALS.get(found[1].lower(), found[1].lower()) if found else ""
    if not found or key not in _KEYS:
        raise NotationError(_key_problem(line))
    value = line[found.end() :].strip(':,; \t"“”')
    if key in SETTINGS:
        if key in listing.settings:
            raise NotationError(f"`{key}` was already given on {listing.settings[key].where}")
        listing.settings[key] = Header(where, value)
        return
    lines = listing.lines[AREAS[key]]
    if found[2] and int(found[2]) != len(lines) + 1:
        raise NotationError(f"{key} {found[2]} is out of order: {key} {len(lines) + 1} is next")
    entries = read_entries(value)
    if found[1].lower() == "cells":
        lines.extend(Line(where, [entry]) for entry in entries)
    else:
        lines.append(Line(where, entries))


def _key_problem(line: str) -> str:
    key, colon, _ = line.partition(":")
    if not colon or not key:
        return f"{quoted(line)} needs a key and a colon, as in `tableau: (6S) 8C 7D`"
    advice = did_you_mean(key, _KEYS) or f"; the keys are {', '.join(_KEYS)}"
    return f"{quoted(key.strip())} is not a key{advice}"
