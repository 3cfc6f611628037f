"""What the screens share: the player's settings, keys, games and record."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any

from core.rules import Catalogue
from core.store import Store
from core.store.folders import own_games_folder
from core.store.settings import load_settings, save_settings
from tui.keys import COMMANDS, Keymap
from tui.themes import THEME_NAMES

# Long enough for a refusal to be told at once, and too short to be felt on a slow disk.
_SAVE_PATIENCE_SECONDS = 0.03


class Profile:
    def __init__(self, on_progress: Callable[[str], None] | None = None, **for_this_run: Any) -> None:
        """`on_progress` is the store's. `for_this_run` overrides settings without being remembered."""
        self._remembered, self._warnings = load_settings(
            THEME_NAMES, COMMANDS, lambda settings: Keymap(settings.key_set, settings.keys).problems
        )
        self.settings = replace(self._remembered, **for_this_run)
        self.keymap = Keymap(self.settings.key_set, self.settings.keys)
        # The table reads its own keys from the settings, and needs them spelt as the keymap does.
        self.settings = replace(self.settings, keys=self.keymap.changes)
        self.store = Store(in_background=True, on_progress=on_progress)
        self._settings_writer = ThreadPoolExecutor(1, "settings")
        self._saves: deque[Future[str | None]] = deque()
        self._warned_of_saving = False

    def close(self) -> None:
        self.store.close()
        wait(self._saves)

    def catalogue(self) -> Catalogue:
        """Read afresh, so that a rules file can be written while the program runs."""
        return Catalogue(own_games_folder())

    def change(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.keymap = Keymap(self.settings.key_set, self.settings.keys)
        before, self._remembered = self._remembered, replace(self._remembered, **changes)
        self._saves.append(self._settings_writer.submit(save_settings, self._remembered, before))
        wait(self._saves, _SAVE_PATIENCE_SECONDS)

    def take_warnings(self) -> list[str]:
        """What the player has not yet been told about their files, their record first."""
        while self._saves and self._saves[0].done():
            if (warning := self._saves.popleft().result()) and not self._warned_of_saving:
                self._warned_of_saving = True
                self._warnings.append(warning)
        warnings, self._warnings = self._warnings, []
        return self.store.take_warnings() + warnings
