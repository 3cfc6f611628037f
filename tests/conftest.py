import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    """`make test` leaves out the tests that are marked as slow. CI sets BOZO_ALL_GAMES, and runs them too."""
    if not os.environ.get("BOZO_ALL_GAMES"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(autouse=True)
def bozo_home(tmp_path, monkeypatch):
    """No test touches the real player's statistics or settings."""
    home = tmp_path / "bozo-home"
    monkeypatch.setenv("BOZO_HOME", str(home))
    return home
