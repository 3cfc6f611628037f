"""Everything that is kept between runs. docs/storage.md describes the files, docs/statistics.md the counting."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.coach.marks import Mark
    from core.store.attempt import Attempt
    from core.store.counting import Origin, Outcome
    from core.store.statistics import Tally
    from core.store.store import Store

__all__ = ["Attempt", "Mark", "Origin", "Outcome", "Store", "Tally"]


def __getattr__(name: str) -> object:
    # Commands that need only `folders` or `settings` do not pay for loading SQLite.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = {"Attempt": "attempt", "Store": "store", "Tally": "statistics"}.get(name, "counting")
    return getattr(import_module(f"{__name__}.{module}"), name)
