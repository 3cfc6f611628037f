"""Where the player's files live. Nothing here creates a folder."""

import os
import sys
from pathlib import Path

_APPLICATION = "bozo-solitaire"


def _folder(contents: list[str], is_for_settings: bool) -> Path:
    """The usual folder, unless none of these contents is in it and one is where an earlier release kept it on a Mac.

    On a Mac, platformdirs ignored the XDG_ variables before 4.6, and kept the settings with the data up to 4.9.4.
    """
    if home := os.environ.get("BOZO_HOME"):
        # Unlike Path.expanduser, this leaves an unknown ~name alone and does not raise.
        return Path(os.path.expanduser(home)).absolute()  # noqa: PTH111
    from platformdirs import PlatformDirs

    system = PlatformDirs(_APPLICATION, appauthor=False)
    usual = system.user_config_path if is_for_settings else system.user_data_path
    if sys.platform != "darwin":
        return usual
    folders = (usual, system.user_data_path, Path.home() / "Library" / "Application Support" / _APPLICATION)
    return next((folder for folder in folders for name in contents if os.path.lexists(folder / name)), usual)


def data_folder() -> Path:
    """Saved games and results."""
    return _folder(["records.sqlite3", "backups"], is_for_settings=False)


def config_folder() -> Path:
    """The files that a player may edit."""
    return _folder(["settings.toml", "games"], is_for_settings=True)


def own_games_folder() -> Path:
    """The player's own rules files."""
    return config_folder() / "games"


def own_weights_folder() -> Path:
    """What `bozo learn` has fitted."""
    return data_folder() / "coach"
