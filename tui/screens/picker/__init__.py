"""The first screen: what to play today, and every game a key or a search away."""

from tui.screens.picker.screen import Picker

__all__ = ["Picker"]
