"""What the picker lists, and under which headings."""

from collections.abc import Sequence
from datetime import date
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from core.coach.deals.challenges import Challenge, challenges_of, level_of
from core.errors import BadInputError
from core.rules import CATEGORIES, Rules
from core.rules.catalogue.game_files import built_in_ids
from core.rules.catalogue.measured import LUCK_LABELS, usual_length
from core.rules.catalogue.traits import DECKS, LENGTHS, most_like, traits_of
from core.rules.catalogue.variants import main_game, split_options
from core.store.saves.rows import SavedGame
from core.store.tables.statistics import Statistics, Totals
from tui.screens.dialogs.search import closeness
from tui.screens.shell.profile import Profile

if TYPE_CHECKING:
    from tui.screens.picker.finding import GameFinder

FIRST_CHOICE = "klondike"
_STARTERS = ("bozo", FIRST_CHOICE, "freecell", "spider", "pyramid", "tripeaks", "golf")
_MOST_RECENT = 3
# More would push the challenges off a screen of 80x24.
_MOST_SAVES = 4
_MOST_ALIKE, _MOST_PLAYED = 12, 5
# Typed before a game's name, this lists the games that are like it.
LIKE = "like "
FILTERS = {
    "Kind": CATEGORIES,
    "Decks": DECKS,
    "Length": LENGTHS,
    "Luck": LUCK_LABELS,
    "Your record": ("Won", "Played", "Not yet won", "Never played", "Favourite"),
}
ORDERS = (*FILTERS, "Name")


class MenuLink(Enum):
    """A row that leads to another list or screen."""

    CALENDAR = auto()
    PUZZLES = auto()
    ALL_GAMES = auto()
    MORE_SAVES = auto()
    SURPRISE = auto()
    STATISTICS = auto()
    SETTINGS = auto()
    REAL_CARDS = auto()


class Filter(NamedTuple):
    """A row that lists the games which pass one of `FILTERS`."""

    name: str
    value: str


Entry: TypeAlias = Rules | SavedGame | Challenge | MenuLink | Filter


def rules_of(entry: Entry | None) -> Rules | None:
    if isinstance(entry, SavedGame | Challenge):
        return entry.rules
    return entry if isinstance(entry, Rules) else None


class Section(NamedTuple):
    heading: str
    entries: Sequence[Entry]
    # Whether a variant follows its game, and is indented under it.
    nests: bool = False
    # Whether a game has the player's recent results beside it, and not its luck.
    shows_form: bool = False


class PickerEntries:
    """The lists of the picker. To keep its start quick, the first screen reads few games' files."""

    def __init__(self, profile: Profile) -> None:
        self.catalogue, self._store = profile.catalogue(), profile.store
        self.saves = self._store.saved_games()
        self.favourites = self._store.favourites.ids()
        self._own = self.catalogue.own_games()
        self.count = len({*built_in_ids(), *(rules.id for rules in self._own)})
        # It is read after the first frame.
        self.record = Statistics(Totals(), {})
        self.clear_filters()

    def clear_filters(self) -> None:
        self.filters: dict[str, str] = {}
        self.order = ORDERS[0]

    def read_record(self) -> None:
        self.record = self._store.statistics()

    def switch_favourite(self, rules: Rules) -> None:
        is_new = rules.id not in self.favourites
        self._store.favourites.choose(rules.id, is_new)
        self.favourites = [other for other in self.favourites if other != rules.id] + [rules.id] * is_new

    def _with_ids(self, ids: Sequence[str]) -> list[Rules]:
        return [rules for rules in map(self.catalogue.with_id, ids) if rules]

    def for_today(self, is_tall: bool) -> list[Section]:
        """A tall window has room for more sections."""
        saves: Sequence[Entry] = self.saves
        if len(saves) > _MOST_SAVES:
            saves = [*saves[: _MOST_SAVES - 1], MenuLink.MORE_SAVES]
        today = date.today()
        challenges: list[Entry] = [*challenges_of(today), MenuLink.CALENDAR, MenuLink.PUZZLES]
        played = [game.id for game, tally in self.record.by_game.items() if tally.played] if is_tall else []
        suggestions = (("Length", "Short"), ("Luck", "Skill"), ("Decks", "Two decks"), ("Your record", "Never played"))
        return _not_empty(
            Section("In progress", saves),
            Section(f"Daily challenges: {level_of(today)}", challenges),
            Section("You", [MenuLink.STATISTICS, MenuLink.SETTINGS, MenuLink.REAL_CARDS]),
            Section("Recent form", self._with_ids(list(dict.fromkeys(played))[:_MOST_PLAYED]), shows_form=True),
            Section("Find a game", [Filter(*suggestion) for suggestion in suggestions] * is_tall),
        )

    def starting_games(self, is_tall: bool) -> list[Section]:
        listed = {*_STARTERS, *self.favourites, *(save.game_id for save in self.saves)}
        recent = [game for game in self._store.recent_games() if game not in listed][:_MOST_RECENT]
        return _not_empty(
            Section("Start with", [*self._with_ids(_STARTERS), MenuLink.ALL_GAMES, MenuLink.SURPRISE]),
            Section("Favourites", self._with_ids([game for game in self.favourites if game not in _STARTERS])),
            Section("Recent", self._with_ids(recent)),
            Section("By kind", [Filter("Kind", kind) for kind in CATEGORIES] * is_tall),
        )

    @cached_property
    def _games(self) -> list[Rules]:
        return self.catalogue.games()

    @cached_property
    def _finder(self) -> "GameFinder":
        from tui.screens.picker.finding import GameFinder

        return GameFinder(self._games, self._record_words)

    def _record_words(self, rules: Rules) -> list[str]:
        """Those of its filter's values that fit, the one to sort it under first."""
        tally = self.record.totals_for(rules)
        words = ["Won", "Played"] if tally.won else ["Not yet won", "Played"] if tally.played else ["Never played"]
        return words + ["Favourite"] * (rules.id in self.favourites)

    def _values(self, rules: Rules, name: str) -> list[str]:
        """What a game is, for the filter of this name."""
        if name == "Kind":
            return [(main_game(rules) or rules).listed_under]
        return self._record_words(rules) if name == "Your record" else [getattr(traits_of(rules), name.lower())]

    def _filtered(self, games: Sequence[Rules]) -> list[Rules]:
        return [
            rules for rules in games if all(value in self._values(rules, name) for name, value in self.filters.items())
        ]

    def everything(self) -> list[Section]:
        games = self._filtered(self._games)
        if not games:
            return [Section("No game passes these filters.", [])]
        if self.order == "Name":
            return [Section("By name", sorted(games, key=lambda rules: rules.name.casefold()))]
        is_by_kind, own_ids = self.order == "Kind", {rules.id for rules in self._own}
        groups: dict[str, list[Rules]] = {
            value: [] for value in ("Your own games", *FILTERS[self.order], "Not measured")
        }
        for rules in sorted(games, key=_place_in_list if is_by_kind else self._place_in_group):
            value = "Your own games" if is_by_kind and rules.id in own_ids else self._values(rules, self.order)[0]
            groups[value or "Not measured"].append(rules)
        saves = Section("In progress", self.saves if is_by_kind and not self.filters else [])
        return _not_empty(
            saves, *(Section(value, group, nests=is_by_kind and not self.filters) for value, group in groups.items())
        )

    def _place_in_group(self, rules: Rules) -> tuple[float, str]:
        tally = self.record.totals_for(rules)
        figures = {"Length": usual_length(rules) or 0, "Your record": -(tally.win_rate or 0) - tally.played / 1e9}
        return figures.get(self.order, 0), rules.name.casefold()

    def found(self, query: str) -> list[Section]:
        finder, heading, refusal = self._finder, "Found", ""
        if query.casefold().startswith(LIKE) and (models := finder.by_name(query[len(LIKE) :])):
            return [Section(f"Like {models[0].name}", self._filtered(most_like(models[0], self._games))[:_MOST_ALIKE])]
        games = finder.by_name(query)
        try:
            variants = [] if games else self._variants(query)
        except BadInputError as error:
            variants, refusal = [], str(error)
        games += variants or finder.by_words(query)
        for guess in () if games or refusal else finder.corrections(query):
            if not games:
                heading, games = "Did you mean", finder.by_name(guess) + finder.by_words(guess)
        # Games that play alike are equal, so repeats go by id.
        games = self._filtered(list({rules.id: rules for rules in games}.values()))
        ids = {rules.id for rules in games}
        saves = [save for save in self.saves if save.game_id in ids or closeness(query, [save.name]) is not None]
        nothing = Section(refusal or f"No game fits that{' and the filters' * bool(self.filters)}.", [])
        return _not_empty(Section(heading, games), Section("In progress", saves)) or [nothing]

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
