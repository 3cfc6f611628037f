"""The manual's pages on playing and statistics say what the program does."""

import csv
import io
import re
from dataclasses import fields
from pathlib import Path

import pytest

from core.store.export import write_history, write_statistics
from core.store.settings import Settings, settings_path
from core.store.store import Store
from core.store.tables.results import Selection
from tui.keys import COMMANDS
from tui.screens.shell.profile import Profile

DOCS = Path(__file__).parents[3] / "docs"
PLAYING, STATISTICS = ((DOCS / f"{page}.md").read_text(encoding="utf-8") for page in ("playing", "statistics"))


def test_the_example_settings_load_without_a_warning():
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(re.search(r"```toml\n(.*?)```", PLAYING, re.DOTALL)[1])
    profile = Profile()
    with profile.store:
        assert profile.take_warnings() == []
    assert (profile.settings.theme, profile.keymap.command_for("backspace")) == ("midnight", "undo")


def test_every_command_and_setting_is_named():
    names = [*COMMANDS, *(setting.name for setting in fields(Settings) if setting.name != "keys")]
    assert [name for name in names if f"`{name}`" not in PLAYING] == []


@pytest.mark.parametrize(("table", "write"), [("statistics", write_statistics), ("history", write_history)])
def test_the_exported_fields_are_those_listed(table, write):
    exported = io.StringIO()
    with Store() as store:
        write(store, Selection(), "csv", exported)
    row = next(line for line in STATISTICS.splitlines() if line.startswith(f"| {table}"))
    assert re.findall(r"`(\w+)`", row) == next(csv.reader(exported.getvalue().splitlines()))
