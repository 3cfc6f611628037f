"""The positions that a benchmark solves."""

import json
from itertools import islice
from typing import NamedTuple

from core.dealing import Deal
from core.errors import BadInputError
from core.notation import parse_position
from core.rules import Position, referee_for


class Case(NamedTuple):
    name: str
    position: Position
    expected: str = "unknown"


def numbered(rules, count):
    return [Case(str(number), referee_for(rules).deal(Deal(number))) for number in range(1, count + 1)]


def from_batch(rules, path, count):
    cases = []
    with path.open(encoding="utf-8") as lines:
        for line in islice(filter(str.strip, lines), count):
            try:
                entry = json.loads(line)
                position = parse_position(entry["position"], rules)[1]
                cases.append(Case(str(entry["id"]), position, entry.get("expected", "unknown")))
            except (ValueError, KeyError, TypeError, BadInputError) as error:
                raise BadInputError(f"{path}: entry {len(cases) + 1} is not a deal: {error}") from None
    if not cases:
        raise BadInputError(f"{path} holds no deal")
    return cases
