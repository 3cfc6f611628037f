"""Where the player's files live. Nothing here creates a folder."""

import os
import sys
from pathlib import Path

_APPLICATION = "bozo-solitaire"


def _chosen_home() -> Path | None:
    home = os.environ.get("BOZO_HOME")
    # Unlike Path.expanduser, this leaves an unknown ~name alone and does not raise.
    return Path(os.path.expanduser(home)).absolute() if home else None  # noqa: PTH111


def _folder_in_use(usual: Path, *names: str) -> Path:
    """The usual folder, unless none of these names is in it and one is where an earlier release kept it on a Mac.

    On a Mac, platformdirs ignored the XDG_ variables before 4.6, and kept the settings with the data up to 4.9.4.
    """
    from platformdirs import user_data_path

    if sys.platform != "darwin":
        return usual
    library = Path.home() / "Library" / "Application Support" / _APPLICATION
    folders = (usual, user_data_path(_APPLICATION, appauthor=False), library)
    return next((folder for folder in folders for name in names if os.path.lexists(folder / name)), usual)


def data_folder() -> Path:
    """Saved games and results."""
    from platformdirs import user_data_path

    return _chosen_home() or _folder_in_use(user_data_path(_APPLICATION, appauthor=False), "records.sqlite3", "backups")


def config_folder() -> Path:
    """The files that a player may edit."""
    from platformdirs import user_config_path

    return _chosen_home() or _folder_in_use(user_config_path(_APPLICATION, appauthor=False), "settings.toml", "games")


def own_games_folder() -> Path:
    """The player's own rules files."""
    return config_folder() / "games"
