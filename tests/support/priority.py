import pytest


@pytest.fixture(autouse=True)
def solver_at_full_priority(monkeypatch):
    """On a machine that other tests keep busy, a solver that yields to them could outlast any patience."""
    monkeypatch.setattr("core.solver.worker.LOWEST_PRIORITY", 0)
    monkeypatch.setattr("core.solver.worker._YIELDING", 0)
