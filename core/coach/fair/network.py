"""A small neural network, which estimates the chance of winning from a position.

Each input has a vector of weights. Those of one pile, rank or suit are added up and cut off at zero, so that the
network can tell that a short pile *and* a free parent make a space. The results are added up over all piles, over all
ranks and over all suits, so their order does not matter. One hidden layer turns these sums into the output.
"""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from math import exp, isfinite
from random import Random
from struct import Struct

from core.coach.fair import features
from core.coach.fair.network_inputs import INPUTS

# The groups are of four kinds: the table, ranks, suits and piles.
_SUMS = 4 * features.WIDTH
# Where each layer's weights begin. The last row of the hidden layer's, and the last of the output's, are their biases.
_HIDDEN = INPUTS * features.WIDTH
_OUTPUT = _HIDDEN + (_SUMS + 1) * features.WIDTH
_BIAS = _OUTPUT + features.WIDTH
_MOST_LOG_ODDS = 12
# A network is stored as this many 16-bit floats.
_STORED = Struct(f"<{_BIAS + 1}e")
# How much of its momentum, and of its largest gradient, each weight keeps from one step of training to the next.
_MOMENTUM, _MEMORY = 0.9, 0.998


def _floats(size: int) -> "array[float]":
    return array("f", [0]) * size


def untrained_network() -> bytes:
    """Its weights are random, but for the output's. Those are zero, so at first it leaves every choice to the costs."""
    random = Random(0)
    return packed([random.gauss(0, 0.06) if index < _OUTPUT else 0 for index in range(_BIAS + 1)])


def packed(weights: Iterable[float]) -> bytes:
    return _STORED.pack(*weights)


@lru_cache(maxsize=4)
def unpacked(network: bytes) -> "array[float]":
    if len(network) != _STORED.size or not isfinite(sum(weights := _STORED.unpack(network))):
        raise ValueError(f"it is not a network of {_BIAS + 1:,} numbers")
    return array("f", weights)


def chance_at(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


class Network:
    def __init__(self, weights: "array[float]") -> None:
        self.weights = weights
        self.groups = _floats(features.GROUPS * features.WIDTH)
        self.sums, self.hidden = _floats(_SUMS + 1), _floats(features.WIDTH)

    def kind_of(self, group: int) -> int:
        return (
            (group > features.TABLE_GROUP) + (group >= features.FIRST_SUIT_GROUP) + (group >= features.FIRST_PILE_GROUP)
        )

    def log_odds(self, items: "array[int]", count: int) -> float:
        """Of winning from the position that has these inputs."""
        weights, groups, sums, hidden = self.weights, self.groups, self.sums, self.hidden
        last_group = 0
        for index in range(count):
            last_group = max(last_group, items[index] >> features.INPUT_BITS)
        self.group_count = last_group + 1
        for unit in range(self.group_count * features.WIDTH):
            groups[unit] = 0
        for index in range(count):
            start = (items[index] >> features.INPUT_BITS) * features.WIDTH
            row = (items[index] & (1 << features.INPUT_BITS) - 1) * features.WIDTH
            for unit in range(features.WIDTH):
                groups[start + unit] += weights[row + unit]
        for unit in range(_SUMS):
            sums[unit] = 0
        sums[_SUMS] = 1
        for group in range(self.group_count):
            start, row = self.kind_of(group) * features.WIDTH, group * features.WIDTH
            for unit in range(features.WIDTH):
                sums[start + unit] += max(groups[row + unit], 0)
        for unit in range(features.WIDTH):
            hidden[unit] = 0
        for index in range(_SUMS + 1):
            row, size = _HIDDEN + index * features.WIDTH, sums[index]
            for unit in range(features.WIDTH):
                hidden[unit] += size * weights[row + unit]
        output = weights[_BIAS]
        for unit in range(features.WIDTH):
            output += max(hidden[unit], 0) * weights[_OUTPUT + unit]
        return min(max(output, -_MOST_LOG_ODDS), _MOST_LOG_ODDS)


class Trainer(Network):
    """Gradient descent on the cross-entropy, by the Adamax method.

    Each step leaves noise in the weights, so the result is their running average.
    """

    def __init__(self, network: bytes) -> None:
        super().__init__(unpacked(network)[:])
        self.averaged = unpacked(network)[:]
        self.gradient, self.momentum, self.largest = (_floats(_BIAS + 1) for _ in range(3))
        self.hidden_errors, self.sum_errors = _floats(features.WIDTH), _floats(_SUMS + 1)

    def show(self, items: "array[int]", chance: float) -> float:
        """Add to the gradient, for a position that should have this chance. Returns by how much it was overrated."""
        weights, gradient, groups = self.weights, self.gradient, self.groups
        hidden_errors, sum_errors = self.hidden_errors, self.sum_errors
        error = chance_at(self.log_odds(items, len(items))) - chance
        gradient[_BIAS] += error
        for unit in range(features.WIDTH):
            gradient[_OUTPUT + unit] += error * max(self.hidden[unit], 0)
            hidden_errors[unit] = error * weights[_OUTPUT + unit] if self.hidden[unit] > 0 else 0
        for index in range(_SUMS + 1):
            row, size, total = _HIDDEN + index * features.WIDTH, self.sums[index], 0.0
            for unit in range(features.WIDTH):
                gradient[row + unit] += size * hidden_errors[unit]
            for unit in range(features.WIDTH):
                total += weights[row + unit] * hidden_errors[unit]
            sum_errors[index] = total
        # From here on, `groups` holds the errors of their units.
        for group in range(self.group_count):
            start, row = self.kind_of(group) * features.WIDTH, group * features.WIDTH
            for unit in range(features.WIDTH):
                size = sum_errors[start + unit]
                groups[row + unit] = size if groups[row + unit] > 0 else 0
        for index in range(len(items)):
            start = (items[index] >> features.INPUT_BITS) * features.WIDTH
            row = (items[index] & (1 << features.INPUT_BITS) - 1) * features.WIDTH
            for unit in range(features.WIDTH):
                gradient[row + unit] += groups[start + unit]
        return error

    def step(self, rate: float, share: float) -> None:
        """Move the weights against the gradient, and give them this share of the average."""
        weights, gradient, momentum, largest = self.weights, self.gradient, self.momentum, self.largest
        averaged = self.averaged
        kept, memory, least = _MOMENTUM, _MEMORY, 1e-6
        for index in range(len(weights)):
            # The momentum of an idle weight must not dwindle to a subnormal number, which is very slow.
            slope = gradient[index] + least * least
            momentum[index] = kept * momentum[index] + (1 - kept) * slope
            largest[index] = max(memory * largest[index], abs(slope), least)
            weights[index] -= rate * momentum[index] / largest[index]
            averaged[index] += share * (weights[index] - averaged[index])
            gradient[index] = 0

    def result(self) -> bytes:
        return packed(self.averaged)
