"""The games that can be played, found by id, name, alias or path."""

import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from core.errors import BadInputError, RulesError, nearest, printable, quoted
from core.rules.catalogue.game_files import built_in, built_in_ids, read_ahead, reserved_ids
from core.rules.spec.files import derive, read_fields
from core.rules.spec.record import Rules

MOST_ANCESTORS = 10
_LONGEST_ID = 50
_LONGEST_NAME = 300


def _spelling(name: str) -> str:
    """What is left of a name without its letter case, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name[:_LONGEST_NAME]).casefold()))


def _names(rules: Rules) -> tuple[str, ...]:
    return (rules.id, rules.name, *rules.aliases)


def _named(name: str, games: Iterable[Rules]) -> Rules | None:
    wanted = _spelling(name)
    return next((rules for rules in games if wanted and wanted in map(_spelling, _names(rules))), None)


def _built_in_named(name: str, ids: Collection[str]) -> Rules | None:
    """A name that spells an id spares reading the other files."""
    spelled = next((game_id for game_id in ids if _spelling(game_id) == _spelling(name)), None)
    return built_in(spelled) if spelled else _named(name, map(built_in, sorted(ids)))


def _own_id(path: Path) -> str:
    """The id of a player's file. Statistics go by id, so it never changes."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", path.stem).lower())
    game_id = "-".join(words)[:_LONGEST_ID] or "game"
    return f"my-{game_id}" if game_id in reserved_ids() else game_id


def _looks_like_path(name: str) -> bool:
    return name.lower().endswith(".toml") or "/" in name or os.sep in name


def _is_file(path: Path) -> bool:
    # Unlike Path.is_file, this is False for a name that is too long or a folder that may not be entered.
    return os.path.isfile(path)  # noqa: PTH113


def _rules_files(folder: Path | None) -> list[Path]:
    try:
        paths = sorted(folder.iterdir()) if folder else []
    except OSError:
        return []
    return [path for path in paths if path.suffix.lower() == ".toml" and path.name[0] != "." and _is_file(path)]


def _no_such_game(name: str, games: Iterable[Rules]) -> str:
    ids = {known: rules.id for rules in games for known in _names(rules)}
    close = nearest(name, ids)
    advice = f"did you mean {quoted(ids[close])}?" if close else "`bozo games` lists them"
    return f"there is no game called {quoted(name)}; {advice}"


class Catalogue:
    """The built-in games, and the player's own from `own_folder`, which is read once, when first needed."""

    def __init__(self, own_folder: Path | None = None) -> None:
        self.own_folder = own_folder

    def games(self) -> list[Rules]:
        """The built-in games by id, and then the player's own."""
        read_ahead()
        return [*map(built_in, self._offered_ids), *self.own_games()]

    def own_games(self) -> list[Rules]:
        return [outcome for outcome in self._own.values() if isinstance(outcome, Rules)]

    def problems(self) -> list[str]:
        """One message for each of the player's files that could not be loaded."""
        return [outcome for outcome in self._own.values() if isinstance(outcome, str)]

    def find(self, game: str) -> Rules:
        """The game with this id, name or alias in any letter case, or in the rules file at this path."""
        name = game.strip()
        if name in reserved_ids():
            return built_in(name)
        path = Path(os.path.expanduser(name.replace("\0", " ")))  # noqa: PTH111
        if _looks_like_path(name) and _is_file(path):
            return self._load(path)
        for own_path, outcome in self._own.items():
            if name.lower() in (_own_id(own_path), own_path.name.lower()):
                if isinstance(outcome, str):
                    raise RulesError(outcome)
                return outcome
        if name in self._offered_ids:
            return _named(name, self.own_games()) or built_in(name)
        # Without its signs, a variant's id could spell the name of a file.
        if rules := ("=" in name and "+" in name and self._variant_named(name)) or self._game_named(name):
            return rules
        if _looks_like_path(name):
            raise BadInputError(f"there is no rules file {printable(name[:_LONGEST_NAME])}")
        if _is_file(path):
            return self._load(path)
        if rules := self._variant_named(name):
            return rules
        raise BadInputError(_no_such_game(name, self.games()))

    def with_id(self, game_id: str) -> Rules | None:
        """The game or variant that has exactly this id. No path is followed."""
        rules = next((own for own in self.own_games() if own.id == game_id), None)
        if rules is None and game_id in self._offered_ids:
            return built_in(game_id)
        with suppress(BadInputError):
            rules = rules or ("+" in game_id and self._variant_named(game_id)) or None
        return rules if rules and rules.id == game_id else None

    def with_options(self, rules: Rules, options: Mapping[str, int | str]) -> Rules:
        """A built-in game with other options: draw, passes, suits, cells or scoring. Raises RulesError."""
        from core.rules.catalogue.variants import with_options

        return with_options(rules, options, self._offered_ids)

    def _game_named(self, name: str) -> Rules | None:
        return (
            _built_in_named(name, reserved_ids())
            or _named(name, self.own_games())
            or _built_in_named(name, self._offered_ids)
        )

    def _variant_named(self, text: str) -> Rules | None:
        from core.rules.catalogue.variants import split_options

        name, options = split_options(text[:_LONGEST_NAME])
        rules = self._game_named(name) if options else None
        return self.with_options(rules, options) if rules else None

    @cached_property
    def _offered_ids(self) -> list[str]:
        taken = {rules.id for rules in self.own_games()}
        return [game_id for game_id in built_in_ids() if game_id not in taken]

    @cached_property
    def _own(self) -> dict[Path, Rules | str]:
        """For each of the player's files, its game or what is wrong with it."""
        outcomes: dict[Path, Rules | str] = {}
        first_with_id: dict[str, Path] = {}
        for path in _rules_files(self.own_folder):
            first = first_with_id.setdefault(_own_id(path), path)
            if first != path:
                outcomes[path] = printable(f"{path}: {first.name} has the same id, '{_own_id(path)}'; rename one")
                continue
            try:
                outcomes[path] = self._load(path)
            except BadInputError as error:
                outcomes[path] = str(error)
        return outcomes

    def _load(self, path: Path, children: tuple[Path, ...] = ()) -> Rules:
        try:
            fields = read_fields(path)
            if not fields:
                raise RulesError('it is empty; start with a line such as parent = "klondike"')
            parent = self._parent(fields.pop("parent"), (*children, path)) if "parent" in fields else None
            game_id = _own_id(path)
            name = game_id.replace("-", " ").title()[:_LONGEST_ID]
            description = f"Your own variant of {parent.name}." if parent else "A game of your own."
            rules = derive({"name": name, "description": description, **fields, "id": game_id}, parent)
            if not rules.name.strip():
                raise RulesError("field 'name' must not be blank")
        except BadInputError as error:
            raise RulesError(f"{printable(path)}: {error}") from None
        return rules

    def _parent(self, name: object, lineage: tuple[Path, ...]) -> Rules:
        """The parent that the last file of the lineage names."""
        if not isinstance(name, str):
            raise RulesError(f"field 'parent' must be the id of a game in quotes, not {quoted(name)}")
        if not _looks_like_path(name) and (rules := _built_in_named(name, reserved_ids())):
            return rules
        path = self._parent_file(name, lineage[-1].parent)
        is_no_other_file = not _looks_like_path(name) and (path is None or path.samefile(lineage[-1]))
        if is_no_other_file and (rules := _built_in_named(name, built_in_ids())):
            return rules
        if path is None:
            raise RulesError(f"field 'parent': {_no_such_game(name, map(built_in, built_in_ids()))}")
        if any(path.samefile(child) for child in lineage):
            cycle = " -> ".join(printable(file.name) for file in (*lineage, path))
            raise RulesError(f"field 'parent' makes a cycle: {cycle}")
        if len(lineage) > MOST_ANCESTORS:
            raise RulesError(f"field 'parent' makes too long a chain: the limit is {MOST_ANCESTORS} parent files")
        try:
            return self._load(path, lineage)
        except RulesError as error:
            raise RulesError(f"field 'parent': {error}") from None

    def _parent_file(self, name: str, folder: Path) -> Path | None:
        if _looks_like_path(name):
            if not _is_file(folder / name):
                raise RulesError(f"field 'parent': there is no rules file {quoted(name)}")
            return folder / name
        for path in (*_rules_files(folder), *_rules_files(self.own_folder)):
            if _spelling(name) == _spelling(_own_id(path)):
                return path
        return None
