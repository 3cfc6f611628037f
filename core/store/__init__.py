"""Everything that is kept between runs. docs/storage.md describes the files, docs/statistics.md the counting."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.coach.marks import Mark
    from core.store.saves.attempt import Attempt
    from core.store.store import Store
    from core.store.tables.counting import Origin, Outcome
    from core.store.tables.statistics import Tally

__all__ = ["Attempt", "Mark", "Origin", "Outcome", "Store", "Tally"]


def __getattr__(name: str) -> object:
    # Commands that need only `folders` or `settings` do not pay for loading SQLite.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    modules = ("tables.counting", "saves.attempt", "store")
    return next(getattr(module, name) for module in map(_load, modules) if hasattr(module, name))


def _load(module: str) -> object:
    return import_module(f"{__name__}.{module}")
