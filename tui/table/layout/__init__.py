"""From a position and a window size to the place of every card. Nothing here knows a colour or a key."""

from textual.geometry import Size

from tui.table.layout.geometry import PileBox
from tui.table.layout.placer import layout_for
from tui.table.layout.scene import CardSpot, Part, Scene, lay_out

__all__ = ["CardSpot", "Part", "PileBox", "Scene", "Size", "lay_out", "layout_for"]
