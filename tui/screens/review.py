"""The review of a game: the player's chance as a chart, the table, and what the coach says of each turn."""

from collections.abc import Mapping, Sequence
from textwrap import wrap

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from core.coach.limits import Limits
from core.coach.records import ReviewStore
from core.coach.review.game_review import GameReview
from core.coach.review.wording import chance_forms, no_mistake, no_turning_point, remarks, summary
from core.coach.wording import rounded
from core.game import Game, format_deal_id
from core.game.scoring import ScoreSheet, score_text
from core.rules import Move, Place
from core.solver import Verdict
from core.store.settings import Settings
from tui.screens.dialogs.panels import ClosableScreen, priority_bindings
from tui.screens.widgets.bar import Bar, Span, link, links_that_fit, shortened, two_way_link, width_of, with_offers
from tui.screens.widgets.chance_chart import ChanceChart, ChartPoint
from tui.table import TableView
from tui.table.layout import Size, lay_out
from tui.table.layout.geometry import LARGEST_CARDS
from tui.table.view import ROWS_AROUND_PLAY

# From this height the summary has a row of its own. Below it, it gives way to the second row of remarks.
_ROOMY = 28
_TALLEST_CHART = 10
_ROWS_OF_TEXT = 4
# Two of the rows of text are for remarks. Longer remarks take rows from the chart, so that the table keeps its size.
_ROWS_OF_REMARKS = 2


def _wrapped(remarks: Sequence[str], width: int) -> list[str]:
    """Each remark starts a row, unless running them together saves one."""
    apart = [row for remark in remarks for row in wrap(remark, width)]
    return min(apart, wrap(" ".join(remarks), width), key=lambda rows: max(len(rows), _ROWS_OF_REMARKS))


def _linked(text: str, look: str = "plain") -> list[Span]:
    """The only command that a message here can name is to look harder."""
    spans = with_offers(Span(text, look), lambda _: "w")
    return [span._replace(command=span.command and "look_harder") for span in spans]


class ReviewScreen(ClosableScreen[Game]):
    """Dismisses with a game if the player asks for one: the deal unplayed, or a copy to play on from its cursor."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "ReviewScreen > #remarks { padding-left: 1; text-wrap: nowrap; }"
    BINDINGS = priority_bindings(
        ("left,h,u,backspace", "step(-1)"),
        ("right,l,space,enter,full_stop", "step(1)"),
        ("up,k,pageup", "step(-10)"),
        ("down,j,pagedown", "step(10)"),
        ("home", "go_to(0)"),
        ("end", "go_to_end"),
        ("n,tab", "mistake(1)"),
        ("p,shift+tab", "mistake(-1)"),
        ("t,b", "turning_point"),
        ("s", "stop_or_resume"),
        ("w", "look_harder"),
        ("r,R", "replay"),
        ("o", "play_on"),
        ("escape,q", "close"),
    )

    def __init__(
        self,
        game: Game,
        settings: Settings,
        keeper: ReviewStore | None = None,
        seconds: float = 0.0,
        known: Mapping[int, Verdict] | None = None,
        limits: Limits = Limits(),  # noqa: B008
        was_given_up: bool = False,
    ) -> None:
        """`seconds` is the game's clock, for a timed score. `known` has the verdicts so far, by cursor."""
        super().__init__()
        self.review = GameReview(game, limits, self._show, known, keeper, was_given_up)
        self.game = self.review.game
        self.table = TableView(read_only=True, lies_as_in_play=True)
        self._settings, self._seconds, self._sheet = settings, seconds, ScoreSheet(self.game)
        # Why a key had nowhere to go. It is shown until the next step.
        self._refusal = ""
        self._chart, self._chart_rows = ChanceChart(), 1
        self._remarks = Static(id="remarks")
        self._top, self._summary, self._under_remarks, self._keys = Bar(), Bar(), Bar(), Bar()

    def compose(self) -> ComposeResult:
        yield from (self._top, self._summary, self._chart, self.table, self._remarks, self._under_remarks, self._keys)

    def on_mount(self) -> None:
        self.table.set_look(self._settings)
        self.review.resume()
        self.on_resize()

    def on_unmount(self) -> None:
        self.review.stop()

    def on_resize(self) -> None:
        width, height = self.app.size
        self._summary.display = height >= _ROOMY
        room = height - _ROWS_OF_TEXT - self._summary.display
        # An odd number of rows of bars has 50% in its middle. The table takes what it needs to lie as it does in play.
        wanted = min(max(4 + (height - 24) // 6 * 2, 2), _TALLEST_CHART)
        full = Size(width, max(height - ROWS_AROUND_PLAY, 0))
        windows = {rows: Size(width, max(room - rows, 0)) for rows in range(wanted, 1, -1)}
        arrangements = {rows: self._arrangement(window, full) for rows, window in windows.items()}
        in_play = self._arrangement(full, None)
        heights = [rows for rows, arrangement in arrangements.items() if arrangement]
        self._chart_rows = next(
            (rows for rows in heights if arrangements[rows] == in_play), heights[0] if heights else 1
        )
        self._show()

    def _arrangement(self, window: Size, arranged_as: Size | None) -> list[tuple[Place, tuple[int, int]]] | None:
        """Which row each pile lies in. None if the game does not fit."""
        largest = LARGEST_CARDS[self._settings.card_size]
        scene = lay_out(self.game.rules, self.game.shown_at(0), window, None, arranged_as, largest)
        return [(place, box.order) for place, box in scene.boxes.items()] if scene else None

    def on_chance_chart_picked(self, event: ChanceChart.Picked) -> None:
        self.action_go_to(event.cursor)

    def action_step(self, turns: int) -> None:
        self.action_go_to(min(max(self.game.cursor + turns, 0), self.review.end))

    def action_go_to_end(self) -> None:
        self.action_go_to(self.review.end)

    def action_go_to(self, cursor: int) -> None:
        forward = cursor == self.game.cursor + 1
        self.game.go_to(cursor)
        self._refusal = ""
        self._show(self.game.turns[cursor - 1].moves if forward else ())

    def action_mistake(self, step: int) -> None:
        self._go_if_there(self.review.mistake_beside(self.game.cursor, step), no_mistake(self.review))

    def action_turning_point(self) -> None:
        point = self.review.point
        self._go_if_there(point.last_winnable if point else None, no_turning_point(self.review))

    def _go_if_there(self, cursor: int | None, refusal: str) -> None:
        if cursor is None:
            self._refusal = refusal
            self._show()
        else:
            self.action_go_to(cursor)

    def action_stop_or_resume(self) -> None:
        if self.review.is_working:
            self.review.stop()
        else:
            self.review.resume()
        self._show()

    def action_look_harder(self) -> None:
        self.review.look_harder()
        self._show()

    def action_replay(self) -> None:
        self.close(self.game.unplayed_copy())

    def action_play_on(self) -> None:
        if self._can_play_on:
            self.close(self.game.copy())

    @property
    def _can_play_on(self) -> bool:
        return self.game.rules.has_choices and not self.game.is_won

    def _show(self, moves: Sequence[Move] = ()) -> None:
        game, review = self.game, self.review
        self.table.show(game.rules, game.shown, moves)
        said = remarks(review, self.table.describe, self.table.name_of)
        self.table.point_at(said.pointed or None)
        overview = _linked(summary(review), "strong")
        thinking = [Span(f" Thinking {rounded(review.nodes)} ", "quiet")] if review.nodes else []
        self._summary.show(overview)
        self._under_remarks.show([] if self._summary.display else overview, thinking)
        self._show_remarks([self._refusal] if self._refusal else [said.first, said.second])
        mistakes = set(review.results.mistakes)
        points = [
            ChartPoint(review.chance_at(cursor), verdict, cursor in mistakes, cursor == review.losing_turn)
            for cursor, verdict in enumerate(review.verdicts())
        ]
        self._chart.show(points, game.cursor)
        self._show_top()
        self._show_keys()

    def _show_remarks(self, remarks: Sequence[str]) -> None:
        rows = _wrapped(remarks, max(self.app.size.width - 1, 1))
        if (text := Content("\n".join(rows))) != self._remarks.content:
            self._remarks.update(text)
        self._under_remarks.display = len(rows) < _ROWS_OF_REMARKS
        self._chart.styles.height = max(self._chart_rows - max(len(rows) - _ROWS_OF_REMARKS, 0), 0)

    def _show_top(self) -> None:
        game, review = self.game, self.review
        title = format_deal_id(game.rules, game.deal) if game.deal else game.rules.name
        left = [Span("Review", "strong"), Span(f"  {shortened(title, 24)}  ", "quiet")]
        total = str(game.moves_before(review.end))
        right = [Span(f"  Move {game.move_count:>{len(total)}} of {total} ")]
        if self._settings.scores and (score := self._sheet.at(self._seconds)):
            right.insert(0, Span(f"  Score {score_text(game.rules.scored_by, score.points)}"))
        if review.progress < 1:
            state = "Grading" if review.is_grading else "Stopped at"
            right.insert(0, Span(f" {state} {int(review.progress * 100)}%", "key", "stop_or_resume"))
        elif (accuracy := review.results.accuracy()) is not None:
            right.insert(0, Span(f" Accuracy {accuracy:.0f}", "strong"))
        room = self.app.size.width - 1 - width_of([*left, *right])
        self._top.show([*left, Span(next((form for form in chance_forms(review) if len(form) <= room), ""))], right)

    def _show_keys(self) -> None:
        review = self.review
        has_turning_point = review.point is not None and review.point.last_winnable is not None
        stop = "Stop" if review.is_working else "" if review.is_finished else "Resume"
        # In the order in which they are shown, keyed by priority.
        links = {
            1: [*link("←", "Back", "step(-1)", repeats=True), *link("→", "Next", "step(1)", repeats=True)],
            7: [*link("home", "Start", "go_to(0)"), *link("end", "End", "go_to_end")],
            3: two_way_link("pn", "Mistakes", "mistake(-1)", "mistake(1)") if review.results.mistakes else [],
            5: link("t", "Turning point", "turning_point") if has_turning_point else [],
            2: link("s", stop, "stop_or_resume") if stop else [],
            4: link("o", "Play on", "play_on") if self._can_play_on else [],
            6: link("r", "Replay", "replay"),
            0: link("q", "Close", "close"),
        }
        self._keys.show(links_that_fit(links, self.app.size.width + 1)[:-1])
