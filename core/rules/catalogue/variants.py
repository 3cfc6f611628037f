"""A built-in game with other options, which needs no file. Its id spells them, as in klondike+draw=1+passes=1."""

import re
from collections.abc import Container, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, TypeAlias

from core.errors import RulesError
from core.rules.catalogue.game_files import built_in, built_in_ids, fields_of, read_ahead
from core.rules.model.words import Family, Goal, Scoring
from core.rules.spec.files import derive
from core.rules.spec.record import Rules
from core.rules.spec.values import Passes, Stock
from core.text.words import counted, listed

OptionValue: TypeAlias = int | str
OPTIONS = ("draw", "passes", "suits", "cells", "scoring", "goal")

_LABELS = ("name", "aliases", "description", "published", "parent", "story")
_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_AMOUNT = rf"[0-9]{{1,3}}|{'|'.join(_NUMBER_WORDS)}|unlimited"
_LAST_OPTION = rf"""[ ,+(]+(?:
    (?P<name>{"|".join(OPTIONS)}) \s*=\s* (?P<value>\w{{1,20}})
    | draw \s* (?P<draw>{_AMOUNT})
    | (?P<amount>{_AMOUNT}) \s* (?P<noun>pass|suit|cell)(?:es|s)?
    | (?P<scoring>timed|standard|vegas) (?:\s+scoring)?
    | (?P<goal>keep|discard) (?:\s+(?:them\s+)?all)?
)[ )]*$"""


@cache
def _main_id(game_id: str) -> str:
    fields = fields_of(game_id)
    if "parent" not in fields:
        return game_id
    main_id = _main_id(fields["parent"])
    is_variant = fields.keys() <= {*options_of(built_in(main_id)), *_LABELS}
    return main_id if is_variant else game_id


def main_game(rules: Rules) -> Rules | None:
    """The built-in game that this one is, but for its options. None for a game from a file."""
    game_id, is_variant, _ = rules.id.partition("+")
    if game_id not in built_in_ids() or not (is_variant or built_in(game_id) == rules):
        return None
    return built_in(_main_id(game_id))


def story_of(rules: Rules) -> str:
    """A variant shares the story of its game."""
    return rules.story or (main_game(rules) or rules).story


def named_variants(main: Rules) -> list[Rules]:
    """The other built-in games that differ from this one only in their options."""
    read_ahead()
    return [built_in(game_id) for game_id in built_in_ids() if game_id != main.id == _main_id(game_id)]


def options_of(main: Rules) -> dict[str, tuple[OptionValue, ...]]:
    """The values on offer. Others that a rules file could give can still be spelled in an id."""
    builds, turns_cards = main.family is Family.BUILD, main.stock is Stock.WASTE and not main.must_place
    offered: dict[str, tuple[OptionValue, ...]] = {
        "draw": (1, 2, 3) if builds and turns_cards else (),
        "passes": (1, 2, 3, 4, Passes.UNLIMITED) if turns_cards else (),
        "suits": (1, 2, 3, 4) if main.suits_leave else (),
        "cells": tuple(range(main.filled_cells, max(main.cells, 6) + 3)) if builds and main.cells else (),
        "scoring": main.scorings[:-1] if main.scored_by is Scoring.STANDARD else (),
        "goal": tuple(Goal) if main.stock is Stock.ROW else (),
    }
    return {name: values for name, values in offered.items() if values}


def chosen_options(rules: Rules) -> dict[str, OptionValue]:
    return {name: rules.scored_by if name == "scoring" else getattr(rules, name) for name in OPTIONS}


def after_choosing(options: Mapping[str, OptionValue], name: str, value: OptionValue) -> dict[str, OptionValue]:
    """One option changed in a menu. Vegas scoring brings its limit on passes along."""
    chosen = {**options, name: value}
    if chosen["scoring"] == Scoring.VEGAS and name in ("scoring", "draw"):
        chosen["passes"] = 1 if chosen["draw"] == 1 else 3
    return chosen


def with_options(rules: Rules, options: Mapping[str, OptionValue], offered_ids: Container[str]) -> Rules:
    """The built-in game with these options, if one is on offer, and otherwise a variant. Raises RulesError."""
    main = main_game(rules)
    if main is None:
        raise RulesError(f"only built-in games take options; set them in the file of {rules.name}")
    usual, wanted = chosen_options(main), chosen_options(rules) | dict(options)
    changes: dict[str, Any] = {name: value for name, value in wanted.items() if value != usual[name]}
    for name in {*options, *changes} - options_of(main).keys():
        others = f"; it has {listed(options_of(main))}" if options_of(main) else ""
        raise RulesError(f"{main.name} has no option '{name}'{others}")
    variant = derive(changes, main)
    alike = [other for other in (main, *named_variants(main)) if other == variant]
    for other in alike:
        if other.scored_by is variant.scored_by and other.id in offered_ids:
            return other
    words = [option_words(name, value) for name, value in changes.items()]
    return replace(
        variant,
        id="+".join([main.id, *(f"{name}={value}" for name, value in changes.items())]),
        name=", ".join([main.name, *words])[:60],
        description=f"{main.name} with other options: {listed(words)}." if words else main.description,
        published=alike[0].published if alike else None,
    )


def option_words(name: str, value: OptionValue) -> str:
    """As `split_options` reads them."""
    if name == "scoring":
        return {Scoring.VEGAS: "Vegas scoring", Scoring.TIMED: "timed"}.get(Scoring(str(value)), f"{value} scoring")
    if name == "goal":
        return f"{value} them all"
    if name == "passes":
        return "one pass" if value == 1 else f"{value} passes"
    return f"draw {value}" if name == "draw" else counted(int(value), name[:-1])


def split_options(text: str) -> tuple[str, dict[str, OptionValue]]:
    """A game's name, and the options that follow it, from an id or from words such as "Klondike, draw 1, one pass"."""
    options: dict[str, OptionValue] = {}
    while found := re.search(_LAST_OPTION, text, re.IGNORECASE | re.VERBOSE):
        noun = {"pass": "passes", "suit": "suits", "cell": "cells"}.get((found["noun"] or "").lower())
        name = (found["name"] or noun or next(filter(found.group, ("draw", "scoring", "goal")))).lower()
        word = (found["value"] or found["draw"] or found["amount"] or found["scoring"] or found["goal"]).lower()
        if name in options:
            raise RulesError(f"the option '{name}' is given twice")
        options[name] = _NUMBER_WORDS.index(word) if word in _NUMBER_WORDS else int(word) if word.isdecimal() else word
        text = text[: found.start()]
    return text, options
