"""Spares the start work that Textual would do for nothing."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textual.events import ScreenResume
    from textual.screen import Screen

_PALETTE = "textual.command"


class _LoadedWhenUsed(type):
    """Stands for one of the palette's classes. Should a release of Textual use it after all, the real one answers."""

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(_real(cls), name)

    def __call__(cls, *arguments: Any, **options: Any) -> Any:
        return _real(cls)(*arguments, **options)

    def __instancecheck__(cls, instance: object) -> bool:
        return _PALETTE in sys.modules and isinstance(instance, _real(cls))


def _real(stand_in: type) -> Any:
    return getattr(import_module(_PALETTE), stand_in.__name__)


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> type:
        if name.startswith("_"):
            raise AttributeError(name)
        return _LoadedWhenUsed(name, (), {})


def import_textual() -> None:
    """Without its command palette and without TLS. We use neither, and they are a tenth of the start."""
    if _PALETTE not in sys.modules:
        # asyncio does without ssl if that cannot be imported, which None here means.
        left_out: dict[str, Any] = {_PALETTE: _StandIn(_PALETTE)} | ({} if "ssl" in sys.modules else {"ssl": None})
        sys.modules.update(left_out)
        try:
            import_module("textual.app")
        finally:
            for name in left_out:
                del sys.modules[name]


def skip_first_restyle(screen: "Screen[Any]", event: "ScreenResume") -> None:
    """Textual restyles a screen whenever it comes to the top. The first time, it has only just been styled."""
    event.refresh_styles &= screen.stack_updates > 0
