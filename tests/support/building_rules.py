"""Random building games on small decks."""

import random
from dataclasses import replace

from core.errors import RulesError
from core.rules import Rules, built_in

CHOICES = {
    "decks": [1, 1, 1, 1, 1, 1, 1, 2, 2, 3],
    "suits": [4, 4, 4, 4, 2, 1],
    "start": ["none", "none", "none", "aces", "twos", "card"],
    "cells": [0, 0, 0, 1, 2],
    "filled_cells": [0, 0, 1],
    "stock": ["none", "waste", "waste", "across"],
    "draw": [1, 1, 2, 3],
    "passes": [1, 2, "unlimited", "unlimited"],
    "build": ["alternate", "alternate", "suit", "any", "colour", "other-suit"],
    "direction": ["down", "down", "down", "up-or-down"],
    "lift": ["one", "one", "run", "run", "suit-run", "pile", "top-or-pile", "any"],
    "spaces": ["any", "any", "king", "king", "waste", "none"],
    "refill": ["none", "none", "none", "reserve", "reserve", "waste"],
    "reserves": [(), (), (), (3,), (5,), (1, 1), (2, 1)],
    "take_back": [False, True],
    "suits_leave": [False, False, False, False, True],
    "deal_to_spaces": [True, True, False],
    "face_down": ["none", "covered"],
}
FOR_TWINS = {
    "build": ("alternate", "alternate", "suit", "any"),
    "lift": "run",
    "direction": "down",
    "decks": 1,
    "suits": 4,
    "cells": 0,
    "filled_cells": 0,
    "suits_leave": False,
}
LIKE_KLONDIKE = FOR_TWINS | {"build": "alternate", "reserves": (), "spaces": ("king", "king", "none"), "stock": "waste"}
FOR_WHOLE_PILES = FOR_TWINS | {
    "build": "alternate",
    "lift": "pile",
    "spaces": "waste",
    "stock": "waste",
    "face_down": "none",
    "take_back": False,
    "reserves": ((), (3,), (5,), (7,)),
    "refill": ("none", "reserve", "reserve"),
}
FOR_CELLS = FOR_TWINS | {
    "lift": "one",
    "stock": "none",
    "reserves": (),
    "refill": "none",
    "cells": (0, 0, 1, 2),
    "spaces": ("any", "any", "king", "none"),
}


def random_rules(seed, ranks, **fixed):
    """A field that is fixed to a tuple takes one of its values."""
    chooser = random.Random(seed)
    while True:
        values = {name: chooser.choice(choices) for name, choices in CHOICES.items()} | fixed
        values |= {name: chooser.choice(value) for name, value in fixed.items() if value and isinstance(value, tuple)}
        size = max(ranks // values["decks"], 2)
        cards = 4 * size * values["decks"] - sum(values["reserves"]) - values["filled_cells"]
        cards -= {"none": 0, "card": 1}.get(values["start"], 4 * values["decks"])
        if values["stock"] != "none":
            cards = round(cards * chooser.uniform(0.3, 0.8))
        piles = [0] * chooser.randint(2, max(ranks - 1, 3) + (values["stock"] == "none"))
        for _ in range(cards):
            piles[chooser.randrange(len(piles))] += 1
        try:
            return Rules(ranks=size, piles=tuple(piles), **values)
        except RulesError:
            continue


def shrunk(game, ranks, **changes):
    """A built-in game on a smaller deck."""
    return replace(built_in(game), ranks=ranks, layout=(), **changes)
