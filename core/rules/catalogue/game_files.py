"""The files of the built-in games. Parsing them all would hold up the list of games, so that is cached as a .pyc is."""

import marshal
import os
import sys
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import assets
from core.errors import BadInputError, quoted
from core.rules.spec.files import derive
from core.rules.spec.record import Rules

BUILT_IN_FOLDER = Path(assets.__file__).with_name("games")


@cache
def built_in_ids() -> list[str]:
    return sorted(path.stem for path in BUILT_IN_FOLDER.iterdir() if path.suffix == ".toml")


@cache
def reserved_ids() -> frozenset[str]:
    """Those of the first release. A later game gives way to a file of the player's, which may have been there first."""
    return frozenset(_parsed(BUILT_IN_FOLDER.with_name("reserved-ids.toml"))["ids"])


def _parsed(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


_read_ahead: dict[str, dict[str, Any]] = {}


def fields_of(game_id: str) -> dict[str, Any]:
    return dict(_read_ahead.get(game_id) or _parsed(BUILT_IN_FOLDER / f"{game_id}.toml"))


@cache
def built_in(game_id: str) -> Rules:
    """The built-in game with exactly this id."""
    if game_id not in built_in_ids():
        raise BadInputError(f"there is no built-in game with the id {quoted(game_id)}")
    fields = fields_of(game_id)
    parent = built_in(fields.pop("parent")) if "parent" in fields else None
    return derive({**fields, "id": game_id}, parent)


@cache
def read_ahead() -> None:
    """For a caller who is about to want them all."""
    _read_ahead.update(all_fields(BUILT_IN_FOLDER))


def all_fields(folder: Path) -> dict[str, dict[str, Any]]:
    """By id. The cache holds while no file has changed; without a folder to write in there is none."""
    files = sorted((file.name, file.stat()) for file in os.scandir(folder) if file.name.endswith(".toml"))
    stamp = [(name, found.st_mtime_ns, found.st_size) for name, found in files]
    cached = folder.with_name("__pycache__") / f"{folder.name}.{sys.implementation.cache_tag}.marshal"
    with suppress(OSError, EOFError, ValueError, TypeError):
        old_stamp, fields = marshal.loads(cached.read_bytes())
        if old_stamp == stamp:
            return dict(fields)
    fields = {name.removesuffix(".toml"): _parsed(folder / name) for name, _ in files}
    with suppress(OSError):
        cached.parent.mkdir(exist_ok=True)
        unfinished = cached.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(marshal.dumps((stamp, fields)))
        unfinished.replace(cached)
    return dict(fields)
