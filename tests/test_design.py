"""The parts of docs/architecture.md that import-linter cannot hold."""

import ast
from collections import Counter
from pathlib import Path

from core.rules.spec.fields import FIELD_SPECS

ROOT = Path(__file__).parents[1]
SOURCES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for package in ("core", "tui")
    for path in (ROOT / package).rglob("*.py")
}


def test_nothing_tests_the_class_of_a_referee_or_an_interaction():
    tests = [
        (path, ast.unparse(node))
        for path, tree in SOURCES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("isinstance", "issubclass", "type")
    ]
    assert tests
    assert [test for test in tests if "referee" in test[1].lower() or "interaction" in test[1].lower()] == []


def test_only_the_compiler_reads_the_short_fields():
    labels = {"id", "name", "aliases", "description", "scoring", "layout", "story"}
    short = {*FIELD_SPECS, "pile"} - labels - {"ranks", "decks", "suits"}
    reads = [
        (path, ast.unparse(node))
        for path, tree in SOURCES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and node.attr in short and ast.unparse(node.value).endswith("rules")
    ]
    assert len(reads) > 100
    outside = [(path, read) for path, read in reads if not path.startswith("core/rules/spec/")]
    # The family chooses a referee, an interaction and so on. The front end is not told of it.
    assert [(path, read) for path, read in outside if path.startswith("tui") or not read.endswith(".family")] == []


def test_no_folder_has_more_than_18_modules():
    sizes = Counter(path.rpartition("/")[0] for path in SOURCES)
    assert {folder: size for folder, size in sizes.items() if size > 18} == {}
