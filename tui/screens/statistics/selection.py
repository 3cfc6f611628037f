"""The game and the kind of deal that the statistics screen shows, with their figures, which are read when needed."""

from core.rules import Rules
from core.store.store import Store
from core.store.tables.games import PlayedGame
from core.store.tables.results import DealFilter, HistoryLine, Selection
from core.store.tables.statistics import Totals
from tui.statistics.columns import GameRow

_PAGE = 200


class SelectedStatistics:
    def __init__(self, store: Store, rules: Rules | None) -> None:
        self.store = store
        self.deals = DealFilter.ALL
        self.index = 0
        # While another thread replaces the record, nothing more is read from it.
        self.is_paused = False
        # None stands for all games together.
        self.games: list[PlayedGame | None] = [None]
        self._tallies: dict[PlayedGame | None, Totals] = {}
        self._pages: dict[int, list[HistoryLine]] = {}
        self._analyses_seen = 0
        self._revision: tuple[int, ...] | None = None
        self._open_on(rules)

    def _open_on(self, rules: Rules | None) -> None:
        self.games, self.index = [None], 0
        self.reload()
        self._find(self.store.selection_for(rules).games if rules else None)

    def start_afresh(self) -> None:
        """After a restore a key may stand for another game, so the one on show is found again by its rules."""
        game = self.games[self.index]
        self._open_on(game.rules if game else None)

    @property
    def row(self) -> GameRow:
        """One game's figures need only its own results, which keeps a long record quick to open."""
        game = self.games[self.index]
        if game and game not in self._tallies:
            self._tallies[game] = self.store.statistics(self.selection).overall
        return GameRow(game, self._tallies[game]) if game else self.rows[0]

    @property
    def rows(self) -> list[GameRow]:
        if None not in self._tallies:
            overall, by_game = self.store.statistics(Selection(None, self.deals))
            self._tallies = {None: overall} | {game: by_game.get(game, Totals()) for game in self.games if game}
        return [GameRow(game, self._tallies[game]) for game in self.games]

    @property
    def selection(self) -> Selection:
        game = self.games[self.index]
        return Selection((game.key,) if game else None, self.deals)

    @property
    def results(self) -> int:
        return len(self.row.tally.result_kinds)

    @property
    def is_stale(self) -> bool:
        return self._analyses_seen != self._analyses or self.store.revision() not in (None, self._revision)

    @property
    def _analyses(self) -> int:
        return self.store.verdicts_recorded + self.store.games_graded

    def reload(self) -> None:
        self._analyses_seen, self._revision = self._analyses, self.store.revision()
        game = self.games[self.index]
        self.games, self._tallies = [None, *self.store.games_with_results(self.deals)], {}
        if game not in self.games and self.deals is not DealFilter.ALL:
            # A filter that leaves this game with nothing should say so, not jump to another game.
            self.games.append(game)
        self._find((game.key,) if game else None)

    def _find(self, keys: tuple[int, ...] | None) -> None:
        self.choose(next((index for index, game in enumerate(self.games) if game and (game.key,) == keys), 0))

    def choose(self, index: int) -> None:
        self.index = index % len(self.games)
        self._pages.clear()

    def next_filter(self) -> None:
        kinds = list(DealFilter)
        self.deals = kinds[(kinds.index(self.deals) + 1) % len(kinds)]
        self.reload()

    def entry_at(self, index: int) -> HistoryLine | None:
        """A line of the history, the latest first."""
        number, place = divmod(index, _PAGE)
        if number not in self._pages and not self.is_paused:
            self._pages[number] = self.store.history(self.selection, _PAGE, number * _PAGE)
        page = self._pages.get(number, [])
        return page[place] if place < len(page) else None
