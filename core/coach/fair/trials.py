"""What some arrangements of one view are worth, on one sample after another."""

from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement, Sampler
from core.solver.engine.space import Space

# The worth of a win.
CERTAIN = 1000
# About what it costs to fill the blanks and lay the cards out.
_NODES_TO_BEGIN = 12


class Trials:
    def __init__(self, space: Space, style: int) -> None:
        self.space, self.style, self.certain = space, style, CERTAIN
        self.nodes = self.worth = 0

    def run(self, field: list[Arrangement], draws: list[int], sampler: Sampler, seeds: range) -> list[list[int]]:
        """By arrangement, and then by seed. A play-out stops short of a draw once it has made its number of `draws`."""
        worths: list[list[int]] = [[] for _ in field]
        size = len(field)
        for seed in seeds:
            sampler.shuffle(seed)
            self.seed, self.round, waiting = seed, 0, bits.bit(size) - 1
            while waiting:
                # A trial may gain from those before it, so the order changes.
                first = (bits.mix(seed + self.round) >> 32) % size
                for turn in range(size):
                    place = (first + turn) % size
                    if waiting >> place & 1:
                        cards = field[place]
                        cards.fill(sampler)
                        self.space.lay_out(cards, self.style)
                        self.nodes += _NODES_TO_BEGIN
                        if self.settles(draws[place]):
                            worths[place].append(self.worth)
                            waiting ^= bits.bit(place)
                self.round += 1
        return worths

    def settles(self, draws: int) -> bool:
        """Try what is laid out. Either set `worth`, or ask for another round."""
        raise NotImplementedError
