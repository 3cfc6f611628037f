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
from core.rules.catalogue.measured import luck_in, usual_length
from core.rules.catalogue.traits import traits_of
from core.rules.catalogue.variants import main_game, options_of
from core.store.saves.rows import SavedGame
from core.store.store import Store
from core.store.tables.challenges import challenge_among, streaks
from core.store.tables.statistics import Totals
from core.text.words import clock_text, day_text, listed, numbered, sentence
from tui.daily import victory_text
from tui.odds.known import known_rate
from tui.screens.picker.entries import Entry, Filter, MenuLink, PickerEntries, Section, rules_of
from tui.screens.widgets.bar import shortened
from tui.statistics.columns import fitted

_KIND, _LUCK, _ODDS, _RECORD = 15, 15, 8, 9
_FORM_GAMES = 10
_FILTER_TITLES = {"Short": "Short games", "Skill": "Games of skill", "Never played": "Games new to you"}
_LINK_DESCRIPTIONS = {
    MenuLink.SURPRISE: "Picks a game that you have not played. Then Enter deals it, ! teaches it, and # picks another.",
    MenuLink.STATISTICS: "Your wins, streaks and times, and every game. The marks are your last ten results.",
    MenuLink.SETTINGS: "Themes, the size and colours of the cards, help in play, and keys.",
    MenuLink.REAL_CARDS: "Get hints for a game that you have dealt on a real table. You name each card as it turns up.",
    MenuLink.CALENDAR: "Your ticks and streak, and past days to catch up on. Each day has five deals that can be won.",
    MenuLink.PUZZLES: "Find the move that keeps the win, where your own games were lost and then in fresh deals.",
    MenuLink.ALL_GAMES: "Every game by its kind, with how much is luck. Or type a name, or words such as two decks.",
    MenuLink.MORE_SAVES: "The rest of your games in progress are at the top of the list of all games.",
}


class EntryWording:
    def __init__(self, entries: PickerEntries, store: Store) -> None:
        self._entries, self._store = entries, store
        # The record is read after the first frame, by `read_figures`.
        self.has_figures = False
        self._puzzles_due = 0
        self._dealt = store.challenges.dealt()

    def read_figures(self) -> None:
        self.has_figures = True
        self._entries.read_record()
        self._puzzles_due = self._store.puzzles.counts(date.today()).due

    def rows(self, sections: Iterable[Section], width: int, in_full: bool) -> Iterator[tuple[Option, Entry | None]]:
        """`in_full` is for the one list that has the whole width."""
        for heading, entries, nests, shows_form in sections:
            titles = _columns("Kind", "Luck", "Winnable", "You won") if in_full and entries else ""
            yield Option(Content.styled(_fitted(heading, titles, width), "bold $accent"), disabled=True), None
            for entry in entries:
                sign, name, beside = self._parts(entry)
                if shows_form and isinstance(entry, Rules):
                    beside = _form(self._entries.record.totals_for(entry))
                if in_full and (rules := rules_of(entry)):
                    beside = self._figures(
                        rules, numbered(entry.moves, "move") if isinstance(entry, SavedGame) else rules.listed_under
                    )
                    name = f"  {name}" if nests and (main_game(rules) or rules).id != rules.id else name
                text = _fitted(f"{sign} {name}", beside, width)
                split = len(text) - len(beside)
                yield Option(Content.assemble((text[:split], "bold"), text[split:])), entry

    def _parts(self, entry: Entry) -> tuple[str, str, str]:
        """A sign, a name, and a few words to stand at the right."""
        entries = self._entries
        if isinstance(entry, Rules):
            is_won = self._entries.record.totals_for(entry).won
            beside = f"{luck_in(entry) if self.has_figures else ''} {'✓' if is_won else ' '}"
            return "★" if entry.id in entries.favourites else " ", entry.name, beside
        if isinstance(entry, SavedGame):
            challenge = self._challenge_of(entry)
            name = f"Challenge: {entry.name}" if challenge else entry.name
            return "•", name, numbered(entry.moves, "move")
        if isinstance(entry, Filter):
            return " ", f"{_FILTER_TITLES.get(entry.value, entry.value)}...", ""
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
            MenuLink.SURPRISE: ("Surprise me", ""),
            MenuLink.STATISTICS: ("Statistics...", _form(entries.record.overall)),
            MenuLink.SETTINGS: ("Settings...", ""),
            MenuLink.REAL_CARDS: ("Real cards...", ""),
        }[entry]

    def _challenge_of(self, save: SavedGame) -> Challenge | None:
        return challenge_among(self._dealt, save.rules, save.deal)

    def _figures(self, rules: Rules, kind: str) -> str:
        tally = self._entries.record.totals_for(rules)
        record = f"{tally.won}/{tally.played}" if tally.played else ""
        return _columns(kind, luck_in(rules), known_rate(rules) or "-", record)

    def about(self, entry: Entry | None) -> list[str]:
        """Paragraphs, the least needed last."""
        if isinstance(entry, MenuLink):
            return [_LINK_DESCRIPTIONS[entry]]
        if isinstance(entry, Filter):
            return ["Lists these games. There, / filters further and sorts."]
        rules = rules_of(entry)
        paragraphs = [rules.description] if rules else []
        if isinstance(entry, SavedGame):
            # A damaged record may hold any number here.
            when = strftime("%Y-%m-%d %H:%M", localtime(min(max(entry.saved, 0), time())))
            deal = f", deal {entry.deal.id}" if entry.deal else ""
            if challenge := self._challenge_of(entry):
                deal = f", the challenge of {day_text(challenge.day)}"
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
        tally, other = self._entries.record.totals_for(rules), self._entries.record.under_other_rules(rules)
        rate, main = known_rate(rules), main_game(rules)
        plain_saves = (save for save in self._entries.saves if not self._challenge_of(save))
        traits, moves = traits_of(rules), usual_length(rules)
        facts = [
            f"{'With every card known, ' * rules.has_choices}{rate} of deals can be won." * bool(rate),
            f"You have won {tally.won} of {tally.played}." * bool(tally.played),
            f"Under other rules you won {other.won} of {other.played}." * bool(other.played),
            "Your game is waiting." * any(save.is_game_of(rules) for save in plain_saves),
            f"{traits.decks}; {traits.length.lower()}, about {round(moves or 0, -1)} moves." * bool(moves),
            f"Options: {listed(options_of(main))}." if main and options_of(main) else "",
            f"Also called {listed(rules.aliases, 'or')}." if rules.aliases else "",
        ]
        return [" ".join(filter(None, facts))]


def _form(tally: Totals) -> str:
    """The winning streak, and the last results with the latest at the right."""
    marks = "".join("✓" if is_won else "✗" for is_won in tally.recent_form(_FORM_GAMES))
    return f"streak {tally.streak}  {marks}" if marks else ""


def _columns(kind: str, luck: str, odds: str, record: str) -> str:
    return f"{kind:<{_KIND}}{luck:<{_LUCK}}{odds:>{_ODDS}}{record:>{_RECORD}}"


def _fitted(name: str, beside: str, width: int) -> str:
    room = max(width - len(beside), 4)
    cut = fitted if name.endswith(")") else shortened
    return set_cell_size(cut(printable(name), room - bool(beside)), room) + beside
