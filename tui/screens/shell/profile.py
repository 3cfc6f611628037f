"""What the screens share: the player's settings, keys, games and record, and what they can choose to play."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from core.folders import own_games_folder
from core.game import Game
from core.rules import Catalogue, Rules
from core.store.saves.rows import SavedGame
from core.store.settings import Settings, load_settings, save_settings
from core.store.store import Store
from tui.keys import COMMANDS, Keymap
from tui.themes import THEME_NAMES

# How long a change waits for its save: enough to report a failure at once, too little to be felt on a slow disk.
_SAVE_WAIT_SECONDS = 0.03


class Profile:
    def __init__(self, on_progress: Callable[[str], None] | None = None, **for_this_run: Any) -> None:
        """`on_progress` is the store's. `for_this_run` overrides settings without being remembered."""
        self._remembered, self._warnings = load_settings(
            THEME_NAMES, COMMANDS, lambda settings: Keymap(settings.key_set, settings.keys).problems
        )
        self._use(replace(self._remembered, **for_this_run))
        self.store = Store(in_background=True, on_progress=on_progress)
        self._settings_writer = ThreadPoolExecutor(1, "settings")
        self._saves: deque[Future[str | None]] = deque()
        self._warned_of_saving = False

    def _use(self, settings: Settings) -> None:
        self.keymap = keymap = Keymap(settings.key_set, settings.keys)
        # The table reads the cursor's keys from the settings, so those get every key that is not a default.
        self.settings = replace(settings, keys={name: keymap.keys[name] for name in (*keymap.choices, *keymap.notes)})

    def close(self) -> None:
        self.store.close()
        wait(self._saves)

    def catalogue(self) -> Catalogue:
        """Read afresh, so that a rules file can be written while the program runs."""
        return Catalogue(own_games_folder())

    def change(self, **changes: Any) -> None:
        self._use(replace(self.settings, **{"keys": self.keymap.choices, **changes}))
        before, self._remembered = self._remembered, replace(self._remembered, **changes)
        self._saves.append(self._settings_writer.submit(save_settings, self._remembered, before))
        wait(self._saves, _SAVE_WAIT_SECONDS)

    def take_warnings(self) -> list[str]:
        """What the player has not yet been told about their files, their record first."""
        while self._saves and self._saves[0].done():
            if (warning := self._saves.popleft().result()) and not self._warned_of_saving:
                self._warned_of_saving = True
                self._warnings.append(warning)
        warnings, self._warnings = self._warnings, []
        return self.store.take_warnings() + warnings


class GuidedGame(NamedTuple):
    rules: Rules


# A game to play, a saved one, a given deal, or a game to be taught.
GameChoice: TypeAlias = Rules | SavedGame | Game | GuidedGame
