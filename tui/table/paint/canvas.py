"""Sprites laid over felt, kept as one strip a row. A row is rebuilt only when what lies on it changes."""

from collections.abc import Iterable
from itertools import compress, count, pairwise
from operator import is_not
from typing import NamedTuple

from rich.segment import Segment
from textual.geometry import Size
from textual.strip import Strip

from tui.table.paint.look import Line, Look, Sprite


class Stamp(NamedTuple):
    x: int
    y: int
    sprite: Sprite


def centred(x: int, y: int, sprite: Sprite) -> Stamp:
    return Stamp(max(x - len(sprite[0]) // 2, 0), y, sprite)


class Canvas:
    def __init__(self, size: Size, look: Look) -> None:
        self.size = size
        self._felt = (" ", look.caption_style)
        self._layers: list[list[tuple[int, Line]]] = [[] for _ in range(size.height)]
        self._strips: dict[int, Strip] = {}

    def repaint(self, stamps: Iterable[Stamp]) -> list[int]:
        """Replace the picture, and say which rows changed."""
        height = self.size.height
        layers: list[list[tuple[int, Line]]] = [[] for _ in range(height)]
        for x, top, sprite in stamps:
            for y, line in enumerate(sprite, top):
                if 0 <= y < height:
                    layers[y].append((x, line))
        changed = [y for y in range(height) if layers[y] != self._layers[y]]
        self._layers = layers
        for y in changed:
            self._strips.pop(y, None)
        return changed

    def strip(self, y: int) -> Strip:
        if y not in self._strips:
            self._strips[y] = self._flatten(self._layers[y] if y < self.size.height else [])
        return self._strips[y]

    def _flatten(self, layers: list[tuple[int, Line]]) -> Strip:
        width = self.size.width
        cells = [self._felt] * width
        for x, line in layers:
            showing = line[max(-x, 0) : max(width - x, 0)]
            cells[max(x, 0) : max(x, 0) + len(showing)] = showing
        # A wide row is rebuilt for every frame of an animation, so no Python loop goes over its cells.
        characters, styles = zip(*cells, strict=True) if cells else ((), ())
        text = "".join(characters)
        edges = (0, *compress(count(1), map(is_not, styles, styles[1:])), width) if cells else ()
        return Strip([Segment(text[start:stop], styles[start]) for start, stop in pairwise(edges)], width)
