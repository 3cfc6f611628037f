"""The grid of cells on which one card is drawn."""

from typing import NamedTuple

from rich.style import Style

from tui.table.layout import Part
from tui.table.paint.look import Highlight, Look, Shade, Sprite


class Picture(NamedTuple):
    width: int
    height: int
    part: Part = Part.WHOLE
    highlight: Highlight = Highlight.NONE
    # The cursor can rest on a card that has another highlight.
    cursor: bool = False
    shade: Shade = Shade.BRIGHT
    # It lies where it has to end. That makes it darker too, but it keeps its pips.
    is_in_place: bool = False

    @property
    def signs(self) -> str:
        return self.highlight.value + Highlight.CURSOR.value * self.cursor

    @property
    def strongest(self) -> Highlight:
        return Highlight.CURSOR if self.cursor and self.highlight is not Highlight.HELD else self.highlight


class Sheet:
    """A framed picture being drawn. Of a partly covered card, only the edges that show are framed."""

    def __init__(self, look: Look, picture: Picture, frame: tuple[str, str, str], style: Style) -> None:
        self.look, self.picture = look, picture
        width, height, part = picture[:3]
        bottom = None if part is Part.TOP else height - 1
        self.cells = []
        for y in range(height):
            left, filling, right = tuple(look.spell(frame[0 if y == 0 else 2 if y == bottom else 1]))
            row = [filling] * width
            if part is not Part.LEFT:
                row[-1] = right
            if part is not Part.RIGHT:
                row[0] = left
            self.cells.append([(character, style) for character in row])

    def write(self, x: int, y: int, text: str, style: Style) -> None:
        for column, character in enumerate(self.look.spell(text), x):
            if 0 <= column < self.picture.width and 0 <= y < self.picture.height:
                self.cells[y][column] = (character, style)

    def centre(self, y: int, text: str, style: Style) -> None:
        self.write((self.picture.width - len(text) + 1) // 2, y, text, style)

    def sign(self, style: Style, taken: int = 0) -> None:
        """Put the highlights' signs in the top right corner, after `taken` cells. In a strip they go lower."""
        width, height, part = self.picture[:3]
        signs = self.picture.signs
        if part in (Part.LEFT, Part.RIGHT):
            self.write(width // 2, min(2, height), signs[-1:], style)
        elif width > taken:
            signs = signs[taken - width :]
            self.write(max(width - len(signs) - 1, taken), 0, signs, style)

    def paste(self, x: int, y: int, pixels: list[str], paints: dict[str, str]) -> None:
        """`y` counts pixels, two to a cell. The picture is trimmed to stay inside the frame."""
        blank = "." * len(pixels[0])
        rows = [blank] * y + pixels + [blank]
        for row, (uppers, lowers) in enumerate(zip(rows[::2], rows[1::2], strict=False)):
            for column, (upper, lower) in enumerate(zip(uppers, lowers, strict=True), x):
                if 0 < column < self.picture.width - 1 and upper + lower != "..":
                    style = self.look.style(paints[lower], paints[upper])
                    self.write(column, row, " " if upper == lower else "▄", style)

    def sprite(self) -> Sprite:
        return tuple(map(tuple, self.cells))
