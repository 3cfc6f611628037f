"""Rules as plain values: the fields of a TOML file, or of a saved game."""

import re
import tomllib
from contextlib import suppress
from dataclasses import asdict, replace
from dataclasses import fields as dataclass_fields
from pathlib import Path
from typing import Any

from core.errors import RulesError, printable, quoted
from core.rules.model.words import Family, Remove, RuleWord
from core.rules.spec.fields import FIELD_SPECS, PUBLISHED_KINDS, Published
from core.rules.spec.pile_sets import changed_by, read_sets
from core.rules.spec.record import Rules
from core.rules.spec.values import Shape, Stock, check_names
from core.text.reading import MOST_RULES_CHARACTERS, check_depth, check_nesting, read_file, split_lines

_ODD_SPACE = re.compile("[\u00a0\u2000-\u200b\u202f\u3000\ufeff]")
_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#.*""")
# Fields that count only where another has one of these values. Setting one elsewhere is a slip worth reporting.
_NEEDS: dict[str, tuple[str, tuple[RuleWord, ...]]] = {
    "draw": ("stock", (Stock.WASTE, Stock.ROW)),
    "passes": ("stock", (Stock.WASTE,)),
    "deal_to_spaces": ("stock", (Stock.ACROSS,)),
    "top_up": ("stock", (Stock.ROW,)),
    "goal": ("stock", (Stock.ROW,)),
    "recheck": ("stock", (Stock.ROW,)),
    "piles": ("shape", (Shape.PILES,)),
    "face_down": ("shape", (Shape.PILES, Shape.PEAKS)),
    "peaks": ("shape", (Shape.PEAKS,)),
    "rows": ("shape", (Shape.PEAKS,)),
    "slots": ("shape", (Shape.SLOTS, Shape.GRID)),
    "columns": ("shape", (Shape.GRID,)),
    "close_up": ("shape", (Shape.GRID,)),
    "total": ("remove", (Remove.TOTAL,)),
    "wrap": ("remove", (Remove.NEIGHBOUR,)),
    "king_stops": ("remove", (Remove.NEIGHBOUR,)),
}
_NAMES = dict.fromkeys([*FIELD_SPECS, "published", "pile"])
_INHERITED = [*(field.name for field in dataclass_fields(Rules) if field.compare), "scoring", "category"]
_NEEDS_SOME = {"redeal": "redeals", "open_reserves": "reserves"}


def rules_from_dict(values: dict[str, Any]) -> Rules:
    """The record for plain TOML or JSON values that name no parent."""
    check_names(values, _NAMES)
    fields: dict[str, Any] = {name: tuple(value) if type(value) is list else value for name, value in values.items()}
    if values.get("published") is not None:
        fields["published"] = _published(values["published"])
    return Rules(**fields)


def rules_to_dict(rules: Rules) -> dict[str, Any]:
    """Plain values that `rules_from_dict` turns back into the record, with no need of any file."""
    published = asdict(rules.published) if rules.published else None
    labels = {"id": rules.id, "name": rules.name, "aliases": rules.aliases, "description": rules.description}
    labels |= {name: getattr(rules, name) for name in ("category", "layout", "story") if getattr(rules, name)}
    return {**labels, "published": published, **rules.rule_fields(), "scoring": rules.scoring.value}


def _published(table: object) -> Published:
    if not isinstance(table, dict):
        raise RulesError("field 'published' must be a table with a rate and a source")
    check_names(table, PUBLISHED_KINDS, "published.")
    for name in ("rate", "source"):
        if name not in table:
            raise RulesError(f"field 'published.{name}' is missing")
    return Published(**table)


def read_fields(path: Path) -> dict[str, Any]:
    """The fields of a rules file. Their names are checked; their values are not."""
    # Text copied from a web page brings odd spaces and Markdown fences with it.
    lines = split_lines(_ODD_SPACE.sub(" ", read_file(path, MOST_RULES_CHARACTERS)))
    text = "\n".join("" if line.startswith("```") else line for line in lines)
    check_nesting(text)
    # Each dot of a key is a level too.
    check_depth(max(line.count(".") for line in _STRING_OR_COMMENT.sub("", text).split("\n")))
    try:
        fields = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise RulesError(_toml_problem(text, str(error))) from None
    except (ValueError, RecursionError):
        raise RulesError("it holds a value that is too long or nested too deeply") from None
    if "id" in fields:
        raise RulesError("field 'id' cannot be set: a game's id is the name of its file")
    check_names(fields, [*_NAMES, "parent"])
    return fields


def _toml_problem(text: str, problem: str) -> str:
    """The parser's complaint, with the line that it is about, which shows the field."""
    lines = text.rstrip().split("\n")
    number = problem.rpartition("(at line ")[2].partition(",")[0]
    line = lines[min(int(number), len(lines)) - 1] if number.isdecimal() else lines[-1]
    advice = '; text goes in straight quotes, as in parent = "klondike"' if problem.startswith("Invalid value") else ""
    return f"{quoted(line.strip())} is not valid TOML: {printable(problem[:200])}{advice}"


def _with_areas(tables: object, parent: Rules) -> object:
    """A table that changes one of the parent's sets need not repeat its area."""
    if not isinstance(tables, dict):
        return tuple(tables) if isinstance(tables, list) else tables
    areas = {pile_set.name: {"area": pile_set.area.name.lower()} for pile_set in parent.pile}
    return {name: areas.get(name, {}) | table if isinstance(table, dict) else table for name, table in tables.items()}


def derive(fields: dict[str, Any], parent: Rules | None) -> Rules:
    """The game that these fields describe, with the parent's rules wherever they are silent."""
    if parent and fields.get("family", parent.family) != parent.family:
        raise RulesError(f"field 'family' must be \"{parent.family}\", as in the parent, or be left out")
    inherited = {name: getattr(parent, name) for name in _INHERITED} if parent else {}
    if parent and parent.pile and "pile" in fields:
        sets = {pile_set.name: pile_set for pile_set in parent.pile}
        for changes in read_sets(_with_areas(fields["pile"], parent)):
            is_kept = changes.name in sets and sets[changes.name].area is changes.area
            sets[changes.name] = changed_by(sets[changes.name], changes) if is_kept else changes
        fields = fields | {"pile": tuple(sets.values())}
    rules = rules_from_dict(inherited | fields)
    if parent and parent.layout and "layout" not in fields:
        # The parent's layout is kept as long as it still has a place for every pile.
        with suppress(RulesError):
            rules = replace(rules, layout=parent.layout)
    for name, (other, values) in _NEEDS.items():
        if name in fields and getattr(rules, name) != getattr(Rules, name) and getattr(rules, other) not in values:
            wanted = values[-1 if rules.family is Family.ROW else 0]
            raise RulesError(f"field '{name}' has no effect unless {other} = \"{wanted}\"")
    for name, other in _NEEDS_SOME.items():
        if (
            name in fields
            and getattr(rules, name) != getattr(Rules, name)
            and not (getattr(rules, other) or rules.pile)
        ):
            raise RulesError(f"field '{name}' has no effect without '{other}'")
    return rules
