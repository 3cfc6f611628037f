"""What the picker lists, and under which headings."""

from collections.abc import Sequence
from datetime import date
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple, TypeAlias

from core.coach.deals.challenges import Challenge, challenges_of, level_of
from core.errors import BadInputError
from core.rules import CATEGORIES, Rules
from core.rules.catalogue.game_files import built_in_ids
from core.rules.catalogue.variants import main_game, split_options
from core.store.saves.rows import SavedGame
from tui.screens.dialogs.search import closeness
from tui.screens.shell.profile import Profile

FIRST_CHOICE = "klondike"
_STARTERS = ("bozo", FIRST_CHOICE, "freecell", "spider", "pyramid", "tripeaks", "golf")
_MOST_RECENT = 3
# More would push the challenges off a screen of 80x24.
_MOST_SAVES = 4


class MenuLink(Enum):
    """A row that leads to another list or screen."""

    CALENDAR = auto()
    PUZZLES = auto()
    ALL_GAMES = auto()
    MORE_SAVES = auto()


Entry: TypeAlias = Rules | SavedGame | Challenge | MenuLink


def rules_of(entry: Entry | None) -> Rules | None:
    if isinstance(entry, SavedGame | Challenge):
        return entry.rules
    return entry if isinstance(entry, Rules) else None


class Section(NamedTuple):
    heading: str
    entries: Sequence[Entry]
    # Whether a variant follows its game, and is indented under it.
    nests: bool = False


class PickerEntries:
    """The lists of the picker. To keep its start quick, only `everything` and `found` read every game's file."""

    def __init__(self, profile: Profile) -> None:
        self.catalogue, self._store = profile.catalogue(), profile.store
        self.saves = self._store.saved_games()
        self.favourites = self._store.favourites.ids()
        self._own = self.catalogue.own_games()
        self.count = len({*built_in_ids(), *(rules.id for rules in self._own)})

    def switch_favourite(self, rules: Rules) -> None:
        is_new = rules.id not in self.favourites
        self._store.favourites.choose(rules.id, is_new)
        self.favourites = [other for other in self.favourites if other != rules.id] + [rules.id] * is_new

    def _with_ids(self, ids: Sequence[str]) -> list[Rules]:
        return [rules for rules in map(self.catalogue.with_id, ids) if rules]

    def for_today(self) -> list[Section]:
        saves: Sequence[Entry] = self.saves
        if len(saves) > _MOST_SAVES:
            saves = [*saves[: _MOST_SAVES - 1], MenuLink.MORE_SAVES]
        today = date.today()
        challenges: list[Entry] = [*challenges_of(today), MenuLink.CALENDAR, MenuLink.PUZZLES]
        return _not_empty(Section("In progress", saves), Section(f"Daily challenges: {level_of(today)}", challenges))

    def starting_games(self) -> list[Section]:
        listed = {*_STARTERS, *self.favourites, *(save.game_id for save in self.saves)}
        recent = [game for game in self._store.recent_games() if game not in listed][:_MOST_RECENT]
        return _not_empty(
            Section("Start with", [*self._with_ids(_STARTERS), MenuLink.ALL_GAMES]),
            Section("Favourites", self._with_ids([game for game in self.favourites if game not in _STARTERS])),
            Section("Recent", self._with_ids(recent)),
        )

    @cached_property
    def _games(self) -> list[Rules]:
        return self.catalogue.games()

    def everything(self) -> list[Section]:
        own_ids = {rules.id for rules in self._own}
        categories: dict[str, list[Rules]] = {category: [] for category in CATEGORIES}
        for rules in sorted(self._games, key=_place_in_list):
            if rules.id not in own_ids:
                categories[(main_game(rules) or rules).listed_under].append(rules)
        sections = (Section(category, games, nests=True) for category, games in categories.items())
        return _not_empty(Section("In progress", self.saves), Section("Your own games", self._own), *sections)

    def found(self, query: str) -> list[Section]:
        ranked = []
        for rules in self._games:
            # A match of the name or an alias comes before a match of the category, and then the closer one first.
            fits = [closeness(query, names) for names in ((rules.name, rules.id), rules.aliases)]
            fits.append(0 if rules.listed_under.casefold().startswith(query.casefold()) else None)
            if ranks := [(place == 2, fit, place) for place, fit in enumerate(fits) if fit is not None]:
                ranked.append((min(ranks), rules.name.casefold(), rules))
        games = [rules for *_, rules in sorted(ranked, key=lambda entry: entry[:2])]
        refusal = ""
        try:
            games = games or self._variants(query)
        except BadInputError as error:
            refusal = str(error)
        ids = {rules.id for rules in games}
        saves = [save for save in self.saves if save.game_id in ids or closeness(query, [save.name]) is not None]
        nothing = Section(refusal or "No game has that name.", [])
        return _not_empty(Section("Found", games), Section("In progress", saves)) or [nothing]

    def _variants(self, query: str) -> list[Rules]:
        """As in "klondike, draw 1". While an option is half typed, those before it stand. Raises BadInputError."""
        for text in (query, query.rpartition(",")[0]):
            name, options = split_options(text)
            for game in self._games:
                if closeness(name, [game.name, game.id, *game.aliases]) == 0:
                    return [self.catalogue.with_options(game, options) if options else game]
        return []


def _not_empty(*sections: Section) -> list[Section]:
    return [section for section in sections if section.entries]


def _place_in_list(rules: Rules) -> tuple[bool, str, bool, str]:
    """The best known game of a category leads it, and a game leads its variants."""
    main = main_game(rules) or rules
    return main.id not in _STARTERS, main.name.casefold(), main.id != rules.id, rules.name.casefold()
