"""Pictures of a terminal as one looping SVG, moved by CSS alone.

Each picture is a layer of the cells that changed, on show until later ones have covered it. Fonts differ in their
blocks, lines and suits, so those are drawn as shapes, as terminals do, and only letters come from the reader's font.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from textual.strip import Strip

WIDTH, HEIGHT = 8, 16

# Straight bars, which join up from cell to cell: the middle of each within its cell, and its thickness.
# Thin ones keep clear of the edge, or when scaled down they would show beside the layer that covers them.
ACROSS = {"█": (8, 16), "▀": (4, 8), "▄": (12, 8), "▔": (1, 1), "─": (8.5, 1), "━": (8, 2)}
DOWN = {"▏": (1, 1), "▕": (7, 1), "│": (4.5, 1), "┃": (4, 2)}
LINES = {
    "╭": "M4.5 16V12Q4.5 8.5 8 8.5",
    "╮": "M4.5 16V12Q4.5 8.5 0 8.5",
    "╰": "M4.5 0V5Q4.5 8.5 8 8.5",
    "╯": "M4.5 0V5Q4.5 8.5 0 8.5",
    "┏": "M4 16V8H8",
    "┓": "M4 16V8H0",
    "┗": "M4 0V8H8",
    "┛": "M4 0V8H0",
}
SHAPES = {
    "♠": "M4 3C2 6 0 7 0 9.3S3 12 3.6 10.2L2.6 13H5.4L4.4 10.2C5 12 8 11.6 8 9.3S6 6 4 3Z",
    "♥": "M4 13C2 10 0 8.5 0 6.2S3.3 3 4 5.8C4.7 3 8 3.9 8 6.2S6 10 4 13Z",
    "♦": "M4 3L7.7 8L4 13L.3 8Z",
    "♣": "M3 7.3A2.1 2.1 0 1 1 5 7.3A2 2 0 1 1 4.4 10L5.4 13H2.6L3.6 10A2 2 0 1 1 3 7.3Z",
    "★": "M4 4L5 7H8L5.6 9L6.5 12L4 10.2L1.5 12L2.4 9L0 7H3Z",
    "▼": "M0 5H8L4 12Z",
    "●": "M1 8a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
}
PATTERNS = {"░": "".join(f"M{(row % 2) * 2 + column} {row * 2}h1v1h-1Z" for row in range(8) for column in (0.5, 4.5))}
_NARROWED = 'transform="matrix(.85 0 0 .9 .6 .8)"'

_IDS = {character: chr(ord("a") + number) for number, character in enumerate(LINES | SHAPES | PATTERNS)}


class Glyph(NamedTuple):
    character: str
    ink: str
    paper: str
    bold: bool


# By column and row.
Cells: TypeAlias = dict[tuple[int, int], Glyph]


class Shot(NamedTuple):
    cells: Cells
    seconds: float


def cells_of(strips: Sequence[Strip]) -> Cells:
    return {(x, y): glyph for y, strip in enumerate(strips) for x, glyph in enumerate(_glyphs(strip))}


def _glyphs(strip: Strip) -> Iterator[Glyph]:
    for text, style, _ in strip:
        assert style and style.bgcolor
        ink, paper = (colour.get_truecolor().hex for colour in (style.color or style.bgcolor, style.bgcolor))
        if style.reverse:
            ink, paper = paper, ink
        for character in text:
            yield (
                Glyph(" ", paper, paper, False) if character == " " else Glyph(character, ink, paper, bool(style.bold))
            )


def as_svg(title: str, shots: Sequence[Shot], still: Cells) -> str:
    """`still` is for a reader who has asked for less motion, or whose viewer has none."""
    columns, rows = max(still)
    width, height = (columns + 1) * WIDTH, (rows + 1) * HEIGHT
    times = list(accumulate((shot.seconds for shot in shots), initial=0.0))
    marks = [f"{100 * time / times[-1]:.2f}%" for time in times]
    layers = list(_layers(shots))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"',
        ' font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="13" text-anchor="middle">',
        f"<title>{escape(title)}</title>",
        "<style>g>path{shape-rendering:crispEdges}.shot{visibility:hidden}",
        "@media(prefers-reduced-motion:no-preference){#still{display:none}",
        f".shot{{animation:{times[-1]:.2f}s step-end infinite}}",
        *(
            f"#s{start}{{animation-name:s{start}}}"
            f"@keyframes s{start}{{{marks[start]}{{visibility:visible}}{marks[stop]}{{visibility:hidden}}}}"
            for start, stop, _ in layers
        ),
        "}</style><defs>",
        *(f'<path id="{_IDS[name]}" d="{path}" fill="none" stroke="currentColor"/>' for name, path in LINES.items()),
        *(f'<path id="{_IDS[name]}" d="{path}" fill="currentColor" {_NARROWED}/>' for name, path in SHAPES.items()),
        *(f'<path id="{_IDS[name]}" d="{path}" fill="currentColor"/>' for name, path in PATTERNS.items()),
        f'</defs><g id="still">{_drawing(still)}</g>',
        *(f'<g class="shot" id="s{start}">{_drawing(cells)}</g>' for start, _, cells in layers),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _layers(shots: Sequence[Shot]) -> Iterator[tuple[int, int, Cells]]:
    """The shot at which each layer appears, the one by which it is covered, and its cells."""
    before: Cells = {}
    changes = []
    for shot in shots:
        changes.append({cell: glyph for cell, glyph in shot.cells.items() if before.get(cell) != glyph})
        before = shot.cells
    for start, cells in enumerate(changes):
        showing, stop = set(cells), start + 1
        while stop < len(shots) and (showing := showing - changes[stop].keys()):
            stop += 1
        if cells:
            yield start, stop, cells


def _drawing(cells: Cells) -> str:
    papers, across, down = (defaultdict[tuple[str, float, int], set[tuple[int, int]]](set) for _ in range(3))
    shapes, letters = defaultdict[str, str](str), defaultdict[tuple[str, bool, int], dict[int, str]](dict)
    for (x, y), (character, ink, paper, bold) in cells.items():
        papers[paper, *ACROSS["█"]].add((y, x))
        if character in ACROSS:
            across[ink, *ACROSS[character]].add((y, x))
        elif character in DOWN:
            down[ink, *DOWN[character]].add((x, y))
        elif character in _IDS:
            shapes[ink] += f'<use href="#{_IDS[character]}" x="{x * WIDTH}" y="{y * HEIGHT}"/>'
        elif character != " ":
            letters[ink, bold, y][x * WIDTH + WIDTH // 2] = character
    parts = [_bars(*look, where, is_across=True) for look, where in (*papers.items(), *across.items())]
    parts += [_bars(*look, where, is_across=False) for look, where in down.items()]
    parts += [f'<g color="{ink}">{uses}</g>' for ink, uses in shapes.items()]
    for (ink, bold, y), row in letters.items():
        look = f'y="{y * HEIGHT + 12}" fill="{ink}"' + ' font-weight="bold"' * bold
        parts.append(f'<text x="{" ".join(map(str, row))}" {look}>{escape("".join(row.values()))}</text>')
    return "".join(parts)


def _bars(colour: str, middle: float, thickness: int, cells: set[tuple[int, int]], is_across: bool) -> str:
    """A cell is its line and its place along that. Relative moves make the file smaller."""
    length, breadth = (WIDTH, HEIGHT) if is_across else (HEIGHT, WIDTH)
    path, last_along, last_aside = "", 0, 0.0
    for line, start in sorted(cells):
        if (line, start - 1) not in cells:
            stop = start + 1
            while (line, stop) in cells:
                stop += 1
            along, aside = start * length - last_along, line * breadth + middle - last_aside
            path += f"m{along} {aside:g}h" if is_across else f"m{aside:g} {along}v"
            path += str((stop - start) * length)
            last_along, last_aside = stop * length, line * breadth + middle
    return f'<path stroke="{colour}" stroke-width="{thickness}" d="{path.replace(" -", "-")}"/>'
