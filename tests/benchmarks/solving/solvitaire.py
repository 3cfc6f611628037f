"""Runs Solvitaire on one of our deals, with our rules written in its terms."""

import json
import subprocess
import tempfile
from pathlib import Path

from core.cards import format_card
from core.errors import BadInputError
from core.rules import piles_of
from core.rules.play.supported_rules import BUILDING, FROM_RESERVE, FROM_WASTE, NEIGHBOURS, NO_REFILL
from tests.benchmarks.solving.measuring import Answer

BUILDS = {"alternate": "red-black", "suit": "same-suit", "any": "any-suit"}
# By what refills a space, and what a player may put there.
SPACES = {
    (NO_REFILL, "any"): "any",
    (NO_REFILL, "king"): "kings",
    (NO_REFILL, "none"): "no-build",
    (FROM_RESERVE, "any"): "auto-reserve-then-any",
    (FROM_RESERVE, "waste"): "auto-reserve-then-waste",
    (FROM_WASTE, "none"): "auto-waste-then-stock",
}
LIFTS = {"one": "no", "run": "yes", "pile": "whole-pile"}
STARTS = {"none": "none", "aces": "all", "card": "one"}
VERDICTS = {"solved": "winnable", "unsolvable": "unwinnable"}
# A line of --classify is a name, two passes of this many fields, and the verdict.
PASS_FIELDS = 11
# Its Spider-type games are unreliable, and its deal reader rejects filled cells.
BUILDING_GAMES = BUILDING.but(
    decks=(1, 2),
    suits=(4,),
    cell_dealt=(0,),
    deal_plays_home=(False,),
    deal_start=tuple(STARTS),
    draw_passes=(1, None),
    tableau_build=tuple(BUILDS),
    tableau_lift=tuple(LIFTS),
)
HOLE_GAMES = NEIGHBOURS.but(row_sizes=((),), foundation_stops_at_king=(False,), deal_start=("card", "ace-of-spades"))


def rules_for(rules):
    """Solvitaire's rules file for a game, or None if it cannot play it."""
    piles = piles_of(rules)
    if rules in BUILDING_GAMES:
        return _building(rules, piles)
    if rules in HOLE_GAMES:
        return _hole(piles)
    if len(piles.pile_sizes) == len(rules.deck) and piles.row.suit_match == piles.row.rank_match == "stack":
        moves = [f"L{distance}" for distance in piles.row.distances]
        return {
            "max rank": rules.ranks,
            "tableau piles": {"count": 0},
            "foundations": {"present": False},
            "accordion": {"size": len(rules.deck), "moves": moves, "build policies": ["same-suit", "same-rank"]},
        }
    return None


def _hole(piles):
    first_card = "random" if piles.deal.start == "card" else "AS"
    return {
        "max rank": piles.ranks,
        "tableau piles": {"count": len(piles.tableau), "build policy": "no-build"},
        "foundations": {"present": False},
        "hole": {"present": True, "base card": first_card, "build loops": piles.foundations[0].wraps},
        "cells": {"count": len(piles.cells)},
        "stock": {"size": piles.stock.dealt, "deal type": "hole" if piles.stock.dealt else "waste"},
    }


def _building(rules, piles):
    column, reserves = piles.tableau[0], [rule.dealt for rule in piles.reserves]
    filled_by = column.spaces if column.space_takes_from == column.takes_from else "waste"
    spaces = SPACES.get((tuple(place.area for place in column.refilled_from), filled_by))
    if not spaces or (len(reserves) > 1 and set(reserves) != {1}):
        return None
    lift = LIFTS[column.lift]
    if lift == "yes" and column.build == "alternate" and piles.draw.turns_to_waste and rules.decks == 1:
        # The pruning that its own Klondike and Canfield presets ask for.
        lift = "partial-if-card-above-buildable"
    return {
        "max rank": rules.ranks,
        "two decks": rules.decks == 2,
        "tableau piles": {
            "count": len(piles.tableau),
            "build policy": BUILDS[column.build],
            "spaces policy": spaces,
            "move built group": lift,
            "face up cards": "top" if any(piles.face_down_counts) else "all",
        },
        "foundations": {
            "initial cards": STARTS[piles.deal.start],
            "base card": "random" if piles.deal.start == "card" else "A",
            "removable": piles.gives_back,
        },
        "cells": {"count": len(piles.cells)},
        "reserve": {"size": sum(reserves), "stacked": len(reserves) == 1},
        "stock": {
            "size": piles.stock.dealt,
            "deal type": "tableau piles" if piles.draw.deals_across else "waste",
            "deal count": piles.draw.at_a_time,
            "redeal": piles.draw.passes is None,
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
