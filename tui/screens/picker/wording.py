"""The text for an entry of the picker: its row, and the description under the lists."""

from collections.abc import Iterable, Iterator
from datetime import date
from time import localtime, strftime, time

from rich.cells import set_cell_size
from textual.content import Content
from textual.widgets.option_list import Option

from core.coach.deals.challenges import Challenge
from core.errors import printable
from core.rules import Rules
from core.rules.catalogue.measured import luck_in
from core.rules.catalogue.variants import main_game, options_of
from core.store.saves.rows import SavedGame
from core.store.store import Store
from core.store.tables.challenges import streaks
from core.store.tables.statistics import Statistics, Totals
from core.text.words import clock_text, listed, numbered, sentence
from tui.daily import victory_text
from tui.odds.known import known_rate
from tui.screens.picker.entries import Entry, MenuLink, PickerEntries, Section, rules_of
from tui.screens.widgets.bar import shortened
from tui.statistics.columns import fitted

_KIND, _LUCK, _ODDS, _RECORD = 15, 15, 8, 9
_LINK_DESCRIPTIONS = {
    MenuLink.CALENDAR: "Your ticks and streak, and past days to catch up on. Each day has five deals that can be won.",
    MenuLink.PUZZLES: "Find the move that keeps the win, where your own games were lost and then in fresh deals.",
    MenuLink.ALL_GAMES: "Every game by its kind, with how much is luck and how you have done. Or type a name.",
    MenuLink.MORE_SAVES: "The rest of your games in progress are at the top of the list of all games.",
}


class EntryWording:
    def __init__(self, entries: PickerEntries, store: Store) -> None:
        self._entries, self._store = entries, store
        # The record is read after the first frame, by `read_figures`.
        self.has_figures = False
        self._record = Statistics(Totals(), {})
        self._puzzles_due = 0
        self._dealt = store.challenges.dealt()

    def read_figures(self) -> None:
        self.has_figures, self._record = True, self._store.statistics()
        self._puzzles_due = self._store.puzzles.counts(date.today()).due

    def rows(self, sections: Iterable[Section], width: int, in_full: bool) -> Iterator[tuple[Option, Entry | None]]:
        """`in_full` is for the one list that has the whole width."""
        for heading, entries, nests in sections:
            titles = _columns("Kind", "Luck", "Winnable", "You won") if in_full and entries else ""
            yield Option(Content.styled(_fitted(heading, titles, width), "bold $accent"), disabled=True), None
            for entry in entries:
                sign, name, beside = self._parts(entry)
                if in_full and (rules := rules_of(entry)):
                    beside = self._figures(rules, beside if isinstance(entry, SavedGame) else rules.listed_under)
                    name = f"  {name}" if nests and (main_game(rules) or rules).id != rules.id else name
                text = _fitted(f"{sign} {name}", beside, width)
                split = len(text) - len(beside)
                yield Option(Content.assemble((text[:split], "bold"), text[split:])), entry

    def _parts(self, entry: Entry) -> tuple[str, str, str]:
        """A sign, a name, and a few words to stand at the right."""
        entries = self._entries
        if isinstance(entry, Rules):
            is_won = self._record.totals_for(entry).won
            beside = f"{luck_in(entry) if self.has_figures else ''} {'✓' if is_won else ' '}"
            return "★" if entry.id in entries.favourites else " ", entry.name, beside
        if isinstance(entry, SavedGame):
            return "•", entry.name, numbered(entry.moves, "move")
        if isinstance(entry, Challenge):
            dealt = self._dealt.get(entry)
            if dealt and dealt.earliest_win:
                return "✓", entry.rules.name, clock_text(dealt.earliest_win.seconds)
            return "·", entry.rules.name, "begun" * any(dealt and save.deal == dealt.deal for save in entries.saves)
        streak = streaks(self._dealt, date.today())[0]
        return " ", *{
            MenuLink.CALENDAR: ("Calendar...", f"streak {numbered(streak, 'day')}" if streak else ""),
            MenuLink.PUZZLES: ("Puzzles...", f"{self._puzzles_due} to try again" if self._puzzles_due else ""),
            MenuLink.ALL_GAMES: (f"All {entries.count} games...", ""),
            MenuLink.MORE_SAVES: (f"All {len(entries.saves)} in progress...", ""),
        }[entry]

    def _figures(self, rules: Rules, kind: str) -> str:
        tally = self._record.totals_for(rules)
        record = f"{tally.won}/{tally.played}" if tally.played else ""
        return _columns(kind, luck_in(rules), known_rate(rules) or "-", record)

    def about(self, entry: Entry | None) -> list[str]:
        """Paragraphs, the least needed last."""
        if isinstance(entry, MenuLink):
            return [_LINK_DESCRIPTIONS[entry]]
        rules = rules_of(entry)
        paragraphs = [rules.description] if rules else []
        if isinstance(entry, SavedGame):
            # A damaged record may hold any number here.
            when = strftime("%Y-%m-%d %H:%M", localtime(min(max(entry.saved, 0), time())))
            deal = f", deal {entry.deal.id}" if entry.deal else ""
            effort = f"{numbered(entry.moves, 'move')}, {clock_text(entry.seconds)}"
            paragraphs.append(f"{effort}{deal}. Last played {when}.")
        elif isinstance(entry, Challenge):
            earliest_win = self._dealt[entry].earliest_win if entry in self._dealt else None
            proved = "Today's deal is the same for everyone, and can be won."
            paragraphs.append(sentence(victory_text(entry, earliest_win)) if earliest_win else proved)
        elif rules and self.has_figures:
            paragraphs += self._facts(rules)
        return paragraphs

    def _facts(self, rules: Rules) -> list[str]:
        tally, other = self._record.totals_for(rules), self._record.under_other_rules(rules)
        rate, main = known_rate(rules), main_game(rules)
        facts = [
            f"{'With every card known, ' * rules.has_choices}{rate} of deals can be won." * bool(rate),
            f"You have won {tally.won} of {tally.played}." * bool(tally.played),
            f"Under other rules you won {other.won} of {other.played}." * bool(other.played),
            "Your game is waiting." * any(save.is_game_of(rules) for save in self._entries.saves),
            f"Options: {listed(options_of(main))}." if main and options_of(main) else "",
            f"Also called {listed(rules.aliases, 'or')}." if rules.aliases else "",
        ]
        return [" ".join(filter(None, facts))]


def _columns(kind: str, luck: str, odds: str, record: str) -> str:
    return f"{kind:<{_KIND}}{luck:<{_LUCK}}{odds:>{_ODDS}}{record:>{_RECORD}}"


def _fitted(name: str, beside: str, width: int) -> str:
    room = max(width - len(beside), 4)
    cut = fitted if name.endswith(")") else shortened
    return set_cell_size(cut(printable(name), room - bool(beside)), room) + beside
