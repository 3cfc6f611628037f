"""The manual stays short, its links lead somewhere, and its examples work."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from tui.cli.parser import parse_arguments

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def examples(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in MANUAL
        for number, block in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL), 1
        )
    ]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), (path, anchor)


def test_the_manual_is_under_20000_words():
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in MANUAL) < 20_000


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in MANUAL if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("program", examples("python"))
def test_a_python_example_runs_and_checks_its_result(program, tmp_path, monkeypatch):
    assert re.search(r"^ *assert ", program, re.MULTILINE)
    monkeypatch.chdir(tmp_path)
    exec(program, {"__name__": "__main__"})


def test_the_command_line_accepts_every_example_command():
    text = "".join(page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *MANUAL])
    scripts = "".join(re.findall(r"```(?:sh|console)\n(.*?)```", text, re.DOTALL))
    commands = re.findall(r"(?:^|[$|] )bozo ([^|>#\n]+)", scripts, re.MULTILINE)
    assert commands
    for command in commands:
        # A command or flag that does not exist raises.
        parse_arguments(shlex.split(command))


def test_the_script_that_records_the_readme_picture_still_imports(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs")
    assert runpy.run_path(str(ROOT / "docs" / "recording.py"))["TITLE"] in (ROOT / "README.md").read_text(
        encoding="utf-8"
    )
