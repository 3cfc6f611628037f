import pytest

from tests.support.coaching import Table
from tests.support.priority import solver_at_full_priority  # noqa: F401


@pytest.fixture
async def table():
    """Opens tables, and closes their workers afterwards."""
    opened = []

    def open_table(*arguments, **settings):
        opened.append(Table(*arguments, **settings))
        return opened[-1]

    yield open_table
    for one in opened:
        one.coach.close()
