"""The parts of docs/architecture.md that import-linter cannot hold."""

import ast
from pathlib import Path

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
