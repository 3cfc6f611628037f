import gc

import pytest

from tests.support.priority import solver_at_full_priority  # noqa: F401


@pytest.fixture(autouse=True, scope="session")
def _frozen_imports():
    """As `bozo play` does: otherwise every full collection walks all of Textual, pytest and the tests."""
    gc.collect()
    gc.freeze()
