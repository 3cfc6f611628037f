"""Lists what `core` exports, with parameters. `python -m tests.support.exports` prints it, for pinning new names."""

import inspect
import json
import pkgutil
from enum import Enum
from importlib import import_module

import core


def _parameters(thing):
    """Each parameter as a caller sees it: its name, a * if it cannot go by position, and any plain default."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        {parameter.KEYWORD_ONLY: "*", parameter.VAR_POSITIONAL: "**"}.get(parameter.kind, "")
        + parameter.name
        + ("" if parameter.default is parameter.empty else f"={json.dumps(parameter.default, default=lambda _: '')}")
        for parameter in parameters
        if parameter.name not in ("self", "cls")
    ]


def _members(name, thing):
    if inspect.isclass(thing) and issubclass(thing, Enum):
        yield name, []
        yield from ((f"{name}.{member.name}", [str(member.value)]) for member in thing)
        return
    yield name, _parameters(thing) if inspect.isfunction(thing) or inspect.isclass(thing) else []
    for owner in reversed(thing.__mro__) if inspect.isclass(thing) else ():
        for member in vars(owner) if owner.__module__.startswith("core.") else ():
            if not member.startswith("_"):
                value = getattr(thing, member)
                yield f"{name}.{member}", _parameters(value) if inspect.isroutine(value) else []


def exports():
    found = {}
    for _, package, is_package in pkgutil.walk_packages(core.__path__, "core."):
        module = import_module(package) if is_package else None
        for name in getattr(module, "__all__", ()):
            found.update(_members(f"{package}.{name}", getattr(module, name)))
    return found


if __name__ == "__main__":
    lines = (f"  {json.dumps(name)}: {json.dumps(parameters)}" for name, parameters in sorted(exports().items()))
    print("{\n" + ",\n".join(lines) + "\n}")
