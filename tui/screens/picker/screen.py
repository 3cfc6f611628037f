"""The picker's keys and layout."""

import random
from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import OptionList, Static

from core.coach.deals.challenges import Challenge
from core.errors import BadInputError
from core.rules import Rules, built_in
from core.rules.catalogue.variants import main_game, options_of
from core.text.words import numbered, sentence
from tui.quick_start import skip_first_restyle
from tui.screens.dialogs.panels import FRAME_STYLES, framed, plain_text, priority_bindings
from tui.screens.dialogs.search import ListPanel, TextBox
from tui.screens.picker.entries import FIRST_CHOICE, LIKE, Entry, Filter, MenuLink, PickerEntries, rules_of
from tui.screens.picker.wording import EntryWording
from tui.screens.record_watch import show_warnings
from tui.screens.shell.profile import GameChoice, GuidedGame, Profile
from tui.screens.widgets.bar import Bar, link, links_that_fit
from tui.screens.widgets.lists import ChoiceList
from tui.themes import SIXTEEN_COLOURS, usable_palette, usable_theme

# The frame and its padding, and a list's scroll bar and the gap after it.
_MARGINS, _BESIDE_LIST = 4, 2
_WIDEST = 110
# From this height the first screen has room for more than the usual lists.
_TALL = 36
_ROWS_OF_DETAILS, _ROWS_BESIDES_DETAILS = range(3, 13), 18
_HELP = (
    ("a name", "finds a game; klondike, draw 1, one pass finds that variant"),
    (
        "other words",
        "find games by what they are like: short, long, skill, luck, easy, hard, open, two decks, no stock, "
        "draw one, one pass, cells, pairs, won, never played",
    ),
    ("/", "filters and sorts by kind, decks, length, luck and your record"),
    ("~", "lists the games that are most like this one"),
    ("#", "picks one of the listed games at random"),
    ("arrows, click", "move between the rows and the two lists"),
    ("enter, click again", "plays the game, or takes up the one that you left"),
    ("!", "teaches the game: its rules as they come up, and a reason for each move"),
    ("+", "gives its options: draw, passes, suits, cells or scoring"),
    ("*", "makes it a favourite, which the first screen lists"),
    ("tab", "goes between all the games and today's"),
    ("f1", "gives its rules"),
    ("Daily challenges", "five deals a day that can be won, easy on Monday and hard by Sunday"),
    ("Luck", "is high where good play, without peeking, wins few deals"),
    ("Winnable", "is the share of deals that can be won with every card known"),
    ("✓", "marks a game or a challenge that you have won"),
)


class Picker(ListPanel[GameChoice]):
    CSS_PATH = FRAME_STYLES
    closes_on_outside_click = False
    BINDINGS = priority_bindings(
        ("left,right", "other_list"),
        ("tab,shift+tab", "switch_view"),
        ("question_mark", "help('choosing')"),
        ("f1", "help('rules')"),
        ("f2", "problems"),
        ("plus", "options"),
        ("exclamation_mark", "guide"),
        ("asterisk", "favourite"),
        ("slash", "filter"),
        ("tilde", "similar"),
        ("number_sign", "surprise"),
    )

    def __init__(self, profile: Profile, on_close: Callable[[GameChoice | None], None] | None = None) -> None:
        """As the application's first screen it cannot be dismissed, and tells `on_close` instead."""
        super().__init__()
        self._profile, self._on_close = profile, on_close
        self._entries = PickerEntries(profile)
        self._wording = EntryWording(self._entries, profile.store)
        self._problems = self._entries.catalogue.problems()
        self._box = TextBox("Type to search: a name, or words such as short, skill or two decks", spared_keys="?+!*/~#")
        self._today, self._games = ChoiceList[Entry](2), ChoiceList[Entry](2)
        self._text, self._picture, self._keys = Static(id="about"), Static(id="picture"), Bar()
        self._details = Horizontal(self._text, self._picture, id="details")
        self._shows_all = False
        # The game that is picked next is one that the player has dealt with real cards.
        self._wants_real_cards = False

    def compose(self) -> ComposeResult:
        lists = Horizontal(self._today, self._games, id="lists")
        self._frame = frame = framed("", self._box, lists, self._details, self._keys)
        if self._problems:
            files = numbered(len(self._problems), "file")
            frame.border_subtitle = f"[@click=screen.problems]{files} of yours cannot be loaded (f2)[/]"
        yield frame

    def on_mount(self) -> None:
        self._fill()
        self.call_after_refresh(self._after_first_frame)
        self.call_on_new_day(self._refresh_rows)

    def _after_first_frame(self) -> None:
        self._refresh_rows()
        show_warnings(self.app, self._profile)

    def on_record_replaced(self) -> None:
        self._entries = PickerEntries(self._profile)
        self._wording = EntryWording(self._entries, self._profile.store)
        self._refresh_rows()

    def _refresh_rows(self) -> None:
        self._wording.read_figures()
        self._fill(keep_place=True)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        skip_first_restyle(self, event)

    def on_resize(self) -> None:
        self._fill(keep_place=True)

    def on_input_changed(self) -> None:
        self._fill()

    @property
    def _shows_today(self) -> bool:
        return not (self._shows_all or self._box.value.strip())

    @property
    def list_in_use(self) -> ChoiceList[Entry]:
        return self._games if self._today.highlighted is None else self._today

    @property
    def highlighted(self) -> Entry | None:
        return self.list_in_use.result

    @property
    def _rules(self) -> Rules | None:
        return rules_of(self.highlighted)

    @property
    def _can_star(self) -> bool:
        """A saved game may be of a rules file that is not in the catalogue."""
        return self._rules is not None and self._entries.catalogue.with_id(self._rules.id) is not None

    @property
    def _width(self) -> int:
        return min(self.app.size.width, _WIDEST) - _MARGINS

    def _fill(self, keep_place: bool = False) -> None:
        entries, query, in_use = self._entries, self._box.value.strip(), self.list_in_use
        place, rows = in_use.highlighted, self._wording.rows
        self._today.display = self._shows_today
        if self._shows_today:
            width, is_tall = self._width // 2 - _BESIDE_LIST, self.app.size.height >= _TALL
            self._today.show(rows(entries.for_today(is_tall), width, in_full=False))
            self._games.show(rows(entries.starting_games(is_tall), width, in_full=False))
        else:
            self._today.show([])
            sections = entries.found(query) if query else entries.everything()
            self._games.show(rows(sections, self._width - _BESIDE_LIST, in_full=True))
        self._frame.border_title = plain_text(self._title)
        self._today.highlighted = self._games.highlighted = None
        if keep_place and place is not None:
            self._go_near(in_use, place)
        elif self._shows_today and entries.saves:
            self._today.go_to_top()
        else:
            self._games.go_to_top()
            if self._shows_today and (first := entries.catalogue.with_id(FIRST_CHOICE)):
                self._games.highlighted = self._games.results.index(first)
        self._show_details()

    @property
    def _title(self) -> str:
        if self._wants_real_cards:
            return "Real cards: which game have you dealt?"
        entries = self._entries
        if not entries.filters:
            return f"Bozo Solitaire: {entries.count} games"
        return f"{', '.join(entries.filters.values())}: {len(self._listed_games)} of {entries.count} games"

    @property
    def _listed_games(self) -> list[Rules]:
        return [entry for entry in self._games.results if isinstance(entry, Rules)]

    def _go_near(self, entries: ChoiceList[Entry], row: int) -> None:
        rows = (at for at, entry in enumerate(entries.results) if entry is not None)
        entries.highlighted = min(rows, key=lambda at: abs(at - row), default=None)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list.highlighted is not None:
            (self._games if event.option_list is self._today else self._today).highlighted = None
        self._show_details()

    def _show_details(self) -> None:
        spare = self.app.size.height - _ROWS_BESIDES_DETAILS
        rows = min(max(spare if spare <= 6 else 3 + spare // 2, _ROWS_OF_DETAILS[0]), _ROWS_OF_DETAILS[-1])
        self._details.styles.height = rows + 1
        self._text.update(plain_text(*self._wording.about(self.highlighted)))
        self._show_picture(min(4 * rows + 6, self._width - 44), rows)
        self._show_keys()

    def _show_picture(self, width: int, height: int) -> None:
        settings, rules, picture = self._profile.settings, self._rules, None
        theme = usable_theme(self.app, settings.theme)
        is_paintable = not (settings.ascii_only or self.app.no_color or theme == SIXTEEN_COLOURS)
        if rules and is_paintable and self._wording.has_figures and width > height > 4:
            from tui.table.layout import Size
            from tui.table.miniature import miniature

            picture = miniature(rules, Size(width, height), usable_palette(self.app, theme))
        self._picture.display = picture is not None
        self._picture.styles.width = width
        self._picture.update(picture or "")

    def _show_keys(self) -> None:
        rules = self._rules
        leave = "Clear" if self._box.value else "Back" if self._shows_all or not self._on_close else "Quit"
        # In the order in which they are shown, keyed by priority.
        links = {
            0: link("enter", "Open" if isinstance(self.highlighted, MenuLink | Filter) else "Play", "pick"),
            4: link("!", "Learn", "guide") if rules else [],
            3: link("+", "Options", "options") if rules and _main_with_options(rules) else [],
            7: link("*", "Star", "favourite") if self._can_star else [],
            8: link("~", "Similar", "similar") if rules else [],
            9: link("f1", "Rules", "help('rules')") if rules else [],
            6: link("/", "Filter", "filter"),
            10: link("#", "Any", "surprise"),
            5: link("tab", "All" if self._shows_today else "Today", "switch_view"),
            2: link("?", "Help", "help('choosing')"),
            1: link("esc", leave, "close"),
        }
        self._keys.show(links_that_fit(links, self._width + 1)[:-1])

    def close(self, result: GameChoice | None) -> None:
        if self._on_close is None:
            super().close(result)
        elif self.is_active:
            self._on_close(result)

    def _close_with(self, choice: GameChoice | None) -> None:
        """Take the result of a panel that was opened over this one."""
        self.call_later(self._refresh_rows if choice is None else lambda: self.close(choice))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """In a search, left and right move the cursor of the text box."""
        return self._shows_today if action == "other_list" else True

    def action_other_list(self) -> None:
        here = self.list_in_use
        row, here.highlighted = here.highlighted, None
        self._go_near(self._today if here is self._games else self._games, row or 0)

    def action_switch_view(self) -> None:
        self._shows_all, self._wants_real_cards = self._shows_today, False
        self._entries.clear_filters()
        with self.prevent(TextBox.Changed):
            self._box.value = ""
        self._fill()

    def action_close(self) -> None:
        if self._box.value:
            self._box.value = ""
        elif self._shows_all:
            self.action_switch_view()
        else:
            self.close(None)

    def action_pick(self) -> None:
        entry = self.highlighted
        if self._wants_real_cards and isinstance(entry, Rules):
            self._play_real_cards(entry)
        elif isinstance(entry, Challenge):
            self.close(self._profile.store.challenges.game_of(entry))
        elif isinstance(entry, Filter):
            self._shows_all, self._entries.filters = True, {entry.name: entry.value}
            self._fill()
        elif isinstance(entry, MenuLink):
            self._follow(entry)
        elif entry is not None:
            self.close(entry)

    def _follow(self, entry: MenuLink) -> None:
        profile, saves = self._profile, self._entries.saves
        latest = next(filter(None, (save.rules for save in saves)), built_in(FIRST_CHOICE))
        if entry is MenuLink.CALENDAR:
            from tui.screens.daily import CalendarPanel

            self.app.push_screen(CalendarPanel(profile), self._close_with)
        elif entry is MenuLink.PUZZLES:
            from tui.screens.puzzles import PuzzleScreen

            self.app.push_screen(PuzzleScreen(profile), self._close_with)
        elif entry is MenuLink.STATISTICS:
            from tui.screens.statistics.screen import StatisticsScreen

            self.app.push_screen(StatisticsScreen(profile, None), self._close_with)
        elif entry is MenuLink.SETTINGS:
            from tui.screens.settings import SettingsPanel

            self.app.push_screen(SettingsPanel(profile, latest, self._show_details), self._close_with)
        elif entry is MenuLink.SURPRISE:
            self.action_surprise()
        else:
            self._shows_all, self._wants_real_cards = True, entry is MenuLink.REAL_CARDS
            self._fill()

    def _play_real_cards(self, rules: Rules) -> None:
        from core.game.real_cards import game_from_view
        from core.rules.play.blanks import blank_deal

        try:
            self.close(game_from_view(rules, blank_deal(rules)))
        except BadInputError as error:
            self._tell(rules.name, sentence(str(error)))

    def action_filter(self) -> None:
        from tui.screens.picker.filters import FilterPanel

        self._shows_all = True
        self._fill()
        self.app.push_screen(FilterPanel(self._profile, self._entries, self._fill))

    def action_similar(self) -> None:
        if rules := self._rules:
            self._box.value = f"{LIKE}{(main_game(rules) or rules).name if '+' in rules.id else rules.name}"
            self._box.action_end()

    def action_surprise(self) -> None:
        """Go to a random game of the list, a new one if there is any. The player reads about it before dealing."""
        if self._shows_today:
            self.action_switch_view()
        rows = {row: entry for row, entry in enumerate(self._games.results) if isinstance(entry, Rules)}
        rows.pop(self._games.highlighted or 0, None)
        unplayed = [row for row, rules in rows.items() if not self._entries.record.totals_for(rules).played]
        if rows:
            self._games.highlighted = random.choice(unplayed or list(rows))

    def action_guide(self) -> None:
        if rules := self._rules:
            self.close(GuidedGame(rules))

    def action_favourite(self) -> None:
        if (rules := self._rules) and self._can_star:
            self._entries.switch_favourite(rules)
            self._fill(keep_place=True)

    def action_options(self) -> None:
        from tui.screens.picker.options import OptionsPanel

        if (rules := self._rules) and (main := _main_with_options(rules)):
            self.app.push_screen(OptionsPanel(rules, main, self._entries, self._profile), self._close_with)
        elif rules:
            own_file = "A rules file of your own can change any rule: see docs/rules-files.md."
            self._tell(rules.name, "This game has no options.", own_file)

    def action_help(self, page: str) -> None:
        from tui.screens.help import Help

        self.app.push_screen(Help(self._rules or built_in(FIRST_CHOICE), self._profile, page, choosing=_HELP))

    def action_problems(self) -> None:
        from tui.screens.dialogs.messages import problem_notice

        if self._problems:
            self.app.push_screen(problem_notice("Your rules files", self._problems))

    def _tell(self, title: str, *lines: str) -> None:
        from tui.screens.dialogs.messages import Notice

        self.app.push_screen(Notice(title, lines))


def _main_with_options(rules: Rules) -> Rules | None:
    main = main_game(rules)
    return main if main and options_of(main) else None
