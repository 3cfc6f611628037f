"""Where a Mac keeps the record and the settings, with platformdirs' own class for macOS."""

import sys
from types import SimpleNamespace

import platformdirs
import pytest
from platformdirs.macos import MacOS

from core import folders
from core.folders import config_folder, data_folder
from core.store.settings import Settings, load_settings, save_settings
from core.store.store import Store
from tests.support.records import win

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the paths of a Mac are not absolute there")

LIBRARY, DATA, CONFIG = (f"{base}/bozo-solitaire" for base in ("Library/Application Support", "data", "config"))


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "PlatformDirs", MacOS)
    monkeypatch.setattr(folders, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.delenv("BOZO_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return tmp_path


def put(folder, name):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).touch()


@pytest.mark.parametrize(
    ("unset", "data", "config"),
    [
        ([], DATA, CONFIG),
        (["XDG_DATA_HOME"], LIBRARY, CONFIG),
        (["XDG_CONFIG_HOME"], DATA, LIBRARY),
        (["XDG_DATA_HOME", "XDG_CONFIG_HOME"], LIBRARY, LIBRARY),
    ],
)
def test_each_variable_moves_its_own_folder(home, monkeypatch, unset, data, config):
    for name in unset:
        monkeypatch.delenv(name)
    assert (data_folder(), config_folder()) == (home / data, home / config)
    put(data_folder(), "records.sqlite3")
    put(config_folder(), "settings.toml")
    assert (data_folder(), config_folder()) == (home / data, home / config)


def test_a_relative_path_is_ignored(home, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", "data")
    assert data_folder() == home / LIBRARY


def test_a_record_and_settings_from_before_the_variables_were_obeyed_stay_in_use(home):
    with Store(home / LIBRARY) as store:
        win(store, 1)
    (home / LIBRARY / "settings.toml").write_text("scores = false\n")
    with Store() as store:
        assert store.recent_games() == ["small"]
    assert save_settings(Settings(scores=False, animations=False), Settings(scores=False)) is None
    assert load_settings() == (Settings(scores=False, animations=False), [])
    assert [path.name for path in home.iterdir()] == ["Library"]


def test_settings_that_were_kept_with_the_data_stay_in_use(home, monkeypatch):
    monkeypatch.delenv("XDG_CONFIG_HOME")
    put(home / DATA / "games", "mine.toml")
    assert config_folder() == home / DATA


def test_files_in_the_usual_folders_come_first(home):
    for folder, name in ((DATA, "records.sqlite3"), (CONFIG, "settings.toml")):
        put(home / folder, name)
        put(home / LIBRARY, name)
    assert (data_folder(), config_folder()) == (home / DATA, home / CONFIG)
