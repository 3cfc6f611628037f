"""A small picture of a game's layout, two dots to a cell, scaled down from the table's own."""

from functools import lru_cache
from itertools import pairwise

from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from core.dealing import Deal
from core.rules import Rules, referee_for
from core.rules.model.layout import Layout
from tui.table.layout import Part, Scene, Size, lay_out, layout_for
from tui.themes import Palette

_WINDOWS = (Size(80, 21), Size(160, 48))
# The dots from one pile to the next, the clearest first.
_PITCHES = (6, 4, 3, 2)


def miniature(rules: Rules, room: Size, colours: Palette) -> Text | None:
    """None if the piles could not be told apart in this room."""
    return _miniature(rules, layout_for(rules), room, colours)


@lru_cache(maxsize=32)
def _miniature(rules: Rules, layout: Layout, room: Size, colours: Palette) -> Text | None:
    """`layout` is only a key for the cache, since rules that differ in nothing else are equal."""
    start = referee_for(rules).deal(Deal(1))
    scene = next(filter(None, (lay_out(rules, start, window) for window in _WINDOWS)), None)
    dots = _dots(scene, Size(room.width - 2, 2 * room.height - 2), colours) if scene else None
    if not dots:
        return None
    width, height = (max(sides) + 1 for sides in zip(*dots, strict=True))
    left, top = (room.width - width) // 2, room.height - height // 2 - height % 2
    picture = Text(no_wrap=True)
    for row in range(room.height):
        for x in range(room.width):
            upper, lower = (dots.get((x - left, 2 * row + half - top), colours.felt) for half in (0, 1))
            picture.append("▀", Style(color=upper, bgcolor=lower))
        picture.append("\n" * (row < room.height - 1))
    return picture


def _dots(scene: Scene, room: Size, colours: Palette) -> dict[tuple[int, int], str] | None:
    shapes = _shapes(scene, colours)
    left, top, width, height = Region.from_union([rect for rect, _ in shapes])
    apart = _nearest_piles(scene)
    # The widest pitch at which the picture needs little squashing, or else the narrowest. A cell is two dots tall.
    fitting = [pitch for pitch in _PITCHES if width * pitch <= room.width * apart]
    pitch = next((pitch for pitch in fitting if height * pitch <= 0.8 * room.height * apart), _PITCHES[-1])
    if not fitting:
        return None
    across = pitch / apart
    down = min(2 * across, room.height / height)
    dots = {}
    for rect, colour in shapes:
        x, y = int((rect.x - left) * across + 0.25), int((rect.y - top) * down + 0.25)
        for dy in range(max(int(rect.height * down), 1)):
            dots.update({(x + dx, y + dy): colour for dx in range(pitch - 1)})
    return dots


def _shapes(scene: Scene, colours: Palette) -> list[tuple[Region, str]]:
    """In the order of painting. Cards that overlap take turns at two shades."""
    shapes = [(Region(box.x, box.y, *box.size), colours.outline) for box in (*scene.boxes.values(), *scene.awaited)]
    rows = sorted({box.y for box in scene.boxes.values()}, reverse=True)
    for spot in scene.spots:
        if spot.part is not Part.NOTHING:
            box = scene.boxes[spot.place]
            lies_under = any(box.y < y < box.y + box.size.height for y in rows)
            is_shaded = (rows.index(box.y) if lies_under else spot.depth - 1) % 2
            faces = (colours.face, colours.edge) if spot.face_up else (colours.back, colours.deep_back)
            shapes.append((spot.whole, faces[is_shaded]))
    return shapes


def _nearest_piles(scene: Scene) -> int:
    """The cells from one pile to the next in its row, where that is least."""
    boxes = sorted((*scene.boxes.values(), *scene.awaited), key=lambda box: (box.y, box.x))
    steps = [after.x - box.x for box, after in pairwise(boxes) if after.y == box.y and after.x > box.x]
    return min([*steps, 3 * max(box.size.width for box in boxes) // 2])
