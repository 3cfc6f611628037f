"""How the coach plays each game: the weights of its features, and how it tries out the lines that they favour.

`bozo learn` writes a file of these for a game. A game that has none borrows from the most similar games that have.
"""

import tomllib
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import assets
from core.coach.fair.features import FEATURES, FIRST_PILE_GROUP, GROUPS
from core.coach.fair.network import unpacked
from core.errors import BadInputError, quoted
from core.folders import own_weights_folder
from core.rules import Area, Rules, built_in, piles_of
from core.rules.catalogue.fingerprint import fingerprint
from core.rules.catalogue.game_files import built_in_ids, read_ahead
from core.rules.model.words import Lift
from core.text.reading import read_file

SHIPPED = Path(assets.__file__).with_name("coach")
# The weight of a feature of average importance, for a count of one unit.
USUAL_WEIGHT = 3000
_LIKE_GAMES = 3
# Looking further than this wins no more games. In games like Spider it does, and the limit is there to save memory.
_FEWEST_LOOK_NODES, _MOST_LOOK_NODES, _MOST_SPIDER_LOOK_NODES = 50, 25_000, 500_000
_HEAVIEST, _MOST_EFFORT, _LONGEST_FILE = 200_000, 10**9, 100_000

# For each feature, what a count of one costs at the start of a game and at its end.
Weights: TypeAlias = tuple[tuple[int, int], ...]
UNFITTED: Weights = tuple((round(start * USUAL_WEIGHT / unit),) * 2 for _, start, unit in FEATURES)


class Trial(StrEnum):
    """How the best few lines are tried on samples of the unseen cards."""

    # They are not: the line with the lowest cost is played.
    NONE = "none"
    # The coach plays each sample on, without peeking.
    PLAY_OUTS = "play-outs"
    # The solver searches each sample, with every card known.
    HINDSIGHT = "hindsight"


class Method(NamedTuple):
    trial: Trial = Trial.PLAY_OUTS
    # The positions that one decision may search.
    effort: int = 50_000
    weights: Weights = UNFITTED
    # As `network.packed` writes it; empty in a game that has none.
    network: bytes = b""


def suits_network(rules: Rules) -> bool:
    """The network's inputs describe games like Spider: runs are moved between piles, and a stock is dealt onto them."""
    piles = piles_of(rules)
    moves_runs = all(pile.lift in (Lift.RUN, Lift.SUIT_RUN) for pile in piles.tableau)
    is_dealt_to = piles.draw.deals_round and piles.stock.dealt > 0
    return piles.collects and moves_runs and is_dealt_to and len(piles.tableau) <= GROUPS - FIRST_PILE_GROUP


def quick_nodes(rules: Rules) -> int:
    """How far a play-out looks ahead. Gathering whole suits takes far longer lines than building does."""
    return 600 if piles_of(rules).collects else 100


def look_nodes(rules: Rules, effort: int) -> int:
    """How far a decision looks ahead for its lines. Only games like Spider gain more from that than from trials."""
    if suits_network(rules):
        return min(max(effort, _FEWEST_LOOK_NODES), _MOST_SPIDER_LOOK_NODES)
    return min(max(effort // (4 if piles_of(rules).collects else 20), _FEWEST_LOOK_NODES), _MOST_LOOK_NODES)


def file_name(rules: Rules) -> str:
    is_built_in = rules.id in built_in_ids() and built_in(rules.id) == rules
    return f"{rules.id if is_built_in else fingerprint(rules)}.toml"


def method_for(rules: Rules) -> Method:
    return own_method(rules) or shipped_method(rules)


def own_method(rules: Rules) -> Method | None:
    return read_method(own_weights_folder(), rules)


@lru_cache(maxsize=64)
def shipped_method(rules: Rules) -> Method:
    if method := read_method(SHIPPED, rules):
        return method
    read_ahead()
    fitted = (built_in(path.stem) for path in sorted(SHIPPED.glob("*.toml")))
    nearest = sorted(fitted, key=lambda other: _unlikeness(rules, other))[:_LIKE_GAMES]
    methods = [shipped_method(other) for other in nearest]
    networks = (method.network for method in methods if method.network and suits_network(rules))
    methods[0] = methods[0]._replace(network=next(networks, b""))
    if _traits(rules) == _traits(nearest[0]):
        return methods[0]
    # Weights that suit one game can be useless in a like one, so several are mixed, and the unfitted ones with them.
    # Those are about half the size of fitted ones, so they count twice.
    by_feature = zip(UNFITTED, UNFITTED, *(method.weights for method in methods), strict=True)
    totals = (map(sum, zip(*pairs, strict=True)) for pairs in by_feature)
    parts = len(methods) + 1
    return methods[0]._replace(weights=tuple((early // parts, late // parts) for early, late in totals))


def _unlikeness(rules: Rules, other: Rules) -> tuple[bool, bool, int, int]:
    """Games are alike if both hide cards or neither does; then by their family, their traits and their sizes."""
    (family, traits, sizes), (other_family, other_traits, other_sizes) = _traits(rules), _traits(other)
    differing = sum(one != another for one, another in zip(traits, other_traits, strict=True))
    distance = sum(abs(size - other_size) for size, other_size in zip(sizes, other_sizes, strict=True))
    return ever_hides_cards(rules) != ever_hides_cards(other), family != other_family, differing, distance


def ever_hides_cards(rules: Rules) -> bool:
    piles = piles_of(rules)
    return piles.shuffles or any(piles.at[place].dealt for place in piles.concealing)


def _traits(rules: Rules) -> tuple[tuple[object, ...], tuple[object, ...], tuple[int, ...]]:
    piles = piles_of(rules)
    draw, hides = piles.draw, any(piles.face_down_counts)
    family = piles.family, piles.matching, piles.collects, draw.waits_for_waste, bool(piles.gallery_size)
    pile = piles.tableau[-1] if piles.tableau else piles.stock
    building = pile.build, pile.direction, pile.lift, pile.spaces, bool(pile.refilled_from), piles.overlaps, hides
    drawing = draw.turns_to_waste, draw.deals_round, draw.at_a_time, draw.passes, draw.passes is None, piles.shuffles
    homes = {(home.build, home.direction, home.wraps, home.stops_at_king) for home in piles.foundations}
    others = homes, rules.decks, rules.suits, bool(piles.cells), bool(piles.reserves)
    return family, building + drawing + others, tuple(len(piles.by_area[area]) for area in Area)


def read_method(folder: Path, rules: Rules) -> Method | None:
    """A feature that the game's file does not name has its unfitted weight. Any network is in a file beside it."""
    if not (path := folder / file_name(rules)).exists():
        return None
    try:
        method = _method_from(read_file(path, _LONGEST_FILE))
        if suits_network(rules) and (path := network_path(path)).exists():
            unpacked(network := path.read_bytes())
            return method._replace(network=network)
    except (ValueError, TypeError, KeyError, RecursionError, OSError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise BadInputError(f"Delete or mend {path}: {cause}") from None
    return method


def network_path(path: Path) -> Path:
    return path.with_suffix(".network")


@lru_cache(maxsize=64)
def _method_from(text: str) -> Method:
    fields = tomllib.loads(text)
    named = dict(fields["weights"])
    pairs = (named.pop(name, unfitted) for (name, _, _), unfitted in zip(FEATURES, UNFITTED, strict=True))
    weights = tuple((_number(early, -_HEAVIEST), _number(late, -_HEAVIEST)) for early, late in pairs)
    if named:
        raise ValueError(f"{quoted(min(named))} is not a feature")
    return Method(Trial(fields["trial"]), _number(fields["effort"], 1, _MOST_EFFORT), weights)


def _number(value: object, least: int, most: int = _HEAVIEST) -> int:
    if not isinstance(value, int) or not least <= value <= most:
        raise ValueError(f"{quoted(str(value))} is not a whole number from {least} to {most}")
    return value


def method_text(method: Method) -> str:
    lines = ["# Written by `bozo learn`.", f'trial = "{method.trial}"', f"effort = {method.effort}", "", "[weights]"]
    for (name, _, _), (early, late), unfitted in zip(FEATURES, method.weights, UNFITTED, strict=True):
        if (early, late) != unfitted:
            lines.append(f"{name} = [{early}, {late}]")
    return "\n".join(lines) + "\n"
