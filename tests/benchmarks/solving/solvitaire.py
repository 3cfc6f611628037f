"""Runs Solvitaire on one of our deals, with our rules record written in its terms."""

import json
import subprocess
import tempfile
from pathlib import Path

from core.cards import format_card
from core.errors import BadInputError
from core.rules.play.supported_rules import BUILDING
from tests.benchmarks.solving.measuring import Answer

BUILDS = {"alternate": "red-black", "suit": "same-suit", "any": "any-suit"}
SPACES = {
    ("none", "any"): "any",
    ("none", "king"): "kings",
    ("none", "none"): "no-build",
    ("reserve", "any"): "auto-reserve-then-any",
    ("reserve", "waste"): "auto-reserve-then-waste",
    ("waste", "none"): "auto-waste-then-stock",
}
LIFTS = {"one": "no", "run": "yes", "pile": "whole-pile"}
STARTS = {"none": "none", "aces": "all", "card": "one"}
VERDICTS = {"solved": "winnable", "unsolvable": "unwinnable"}
# A line of --classify is a name, two passes of this many fields, and the verdict.
PASS_FIELDS = 11


def rules_for(rules):
    """Solvitaire's rules file for a game, or None if it cannot play it."""
    if rules.family == "build":
        return _building(rules) if rules in BUILDING.but(build=tuple(BUILDS)) else None
    if rules.family == "match" and (rules.remove, rules.shape) == ("neighbour", "piles"):
        return None if rules.king_stops or rules.start == "none" else _hole(rules)
    if rules.family == "row" and not rules.row_cards and rules.suit_match == rules.rank_match == "stack":
        moves = [f"L{distance}" for distance in rules.distances]
        return {
            "max rank": rules.ranks,
            "tableau piles": {"count": 0},
            "foundations": {"present": False},
            "accordion": {"size": len(rules.deck), "moves": moves, "build policies": ["same-suit", "same-rank"]},
        }
    return None


def _hole(rules):
    return {
        "max rank": rules.ranks,
        "tableau piles": {"count": len(rules.piles), "build policy": "no-build"},
        "foundations": {"present": False},
        "hole": {"present": True, "base card": "random" if rules.start == "card" else "AS", "build loops": rules.wrap},
        "cells": {"count": rules.cells},
        "stock": {"size": rules.stock_size, "deal type": "hole" if rules.stock_size else "waste"},
    }


def _building(rules):
    spaces = SPACES.get((rules.refill, rules.spaces))
    # Its Spider-type games are unreliable, and its deal reader rejects filled cells.
    if rules.filled_cells or rules.suits != 4 or rules.play_on_deal:
        return None
    if not (spaces and rules.lift in LIFTS and rules.start in STARTS and rules.passes in (1, "unlimited")):
        return None
    if len(rules.reserves) > 1 and set(rules.reserves) != {1}:
        return None
    lift = LIFTS[rules.lift]
    if lift == "yes" and rules.build == "alternate" and rules.stock == "waste" and rules.decks == 1:
        # The pruning that its own Klondike and Canfield presets ask for.
        lift = "partial-if-card-above-buildable"
    return {
        "max rank": rules.ranks,
        "two decks": rules.decks == 2,
        "tableau piles": {
            "count": len(rules.piles),
            "build policy": BUILDS[rules.build],
            "spaces policy": spaces,
            "move built group": lift,
            "face up cards": "top" if any(rules.face_down_counts) else "all",
        },
        "foundations": {
            "initial cards": STARTS[rules.start],
            "base card": "random" if rules.start == "card" else "A",
            "removable": rules.take_back,
        },
        "cells": {"count": rules.cells},
        "reserve": {"size": sum(rules.reserves), "stacked": len(rules.reserves) == 1},
        "stock": {
            "size": rules.stock_size,
            "deal type": "tableau piles" if rules.stock == "across" else "waste",
            "deal count": rules.draw,
            "redeal": rules.passes == "unlimited",
        },
    }


def _names(piles):
    return [format_card(card) for pile in piles for card in pile]


def deal_for(rules, position):
    """A position that has just been dealt, in its deal format. A face-down card is written in lower case."""
    if rules.family == "row":
        return {"accordion": _names(position.tableau)}
    piles = [
        [name.lower() if height < hidden else name for height, name in enumerate(_names([pile]))]
        for pile, hidden in zip(position.tableau, position.face_down, strict=True)
    ]
    deal = {"tableau piles": piles, "stock": _names([position.stock[::-1]]), "reserve": _names(position.reserves)}
    if rules.family == "match":
        return deal | {"hole": format_card(position.foundations[0][-1])}
    return deal | {"foundations": _names(position.foundations)}


def read_answer(output):
    fields = [field.strip() for field in output.strip().splitlines()[-1].split(",")]
    milliseconds = int(fields[2]) + int(fields[2 + PASS_FIELDS] or 0)
    return Answer(VERDICTS.get(fields[-1], "unknown"), milliseconds / 1000)


def solve(binary, rules, position, seconds):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rules.json").write_text(json.dumps(rules_for(rules)))
        Path(folder, "deal.json").write_text(json.dumps(deal_for(rules, position)))
        command = [binary.resolve(), "--custom-rules", "rules.json", "--classify", "deal.json"]
        command += ["--streamliners", "smart-solvability", "--timeout", str(round(seconds * 1000))]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    try:
        return read_answer(done.stdout)
    except (IndexError, ValueError):
        said = (done.stderr or done.stdout).strip()[-200:]
        raise BadInputError(f"Solvitaire gave no verdict in {rules.id} (exit {done.returncode}): {said}") from None
