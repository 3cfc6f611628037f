import gc
from itertools import count

import pytest
from textual.css import stylesheet

from core.dealing import Deal
from tests.support.priority import solver_at_full_priority  # noqa: F401


@pytest.fixture(autouse=True, scope="session")
def _frozen_imports():
    """As `bozo play` does: otherwise every full collection walks all of Textual, pytest and the tests."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def _stylesheets_parsed_once():
    """Textual keeps parsed stylesheets for one application, and each test starts its own."""
    parse, parsed = stylesheet.parse, {}

    def parse_once(*source, variable_tokens, **options):
        variables = tuple(token.value for tokens in variable_tokens.values() for token in tokens)
        key = (*source, *options.values(), variables)
        if key not in parsed:
            parsed[key] = list(parse(*source, variable_tokens=variable_tokens, **options))
        return parsed[key]

    with pytest.MonkeyPatch.context() as patches:
        patches.setattr(stylesheet, "parse", parse_once)
        yield


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    """Frames are drawn at once. A test posts its keys together, so the repeat of a held key is not waited for."""
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 0.001)
    monkeypatch.setattr("tui.screens.shell.input_order.monotonic", count().__next__)


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch):
    """A random deal now and then has no useful move, and says so in place of the message that a test expects."""
    numbers = count(500_000_001)
    monkeypatch.setattr("tui.screens.play.next_game.random_deal", lambda: Deal(next(numbers)))
