"""Steps through a game that has been played, with the move that lost it marked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from core.coach.analysis import Analysis
from core.coach.limits import Limits, grown
from core.coach.tasks import OneTask
from core.coach.turning_point import TurningPoint
from core.coach.wording import fit, peeking, rounded, what_lost_it, winnable_until
from core.game import Game, format_deal_id
from core.rules import Move
from core.solver import Verdict
from core.solver.worker import Worker
from core.store.settings import Settings
from core.text.offers import Offer
from core.text.words import sentence
from tui.screens.bar import Bar, Piece, link, shortened, width_of, with_offers
from tui.table import TableView

_STRETCHES = {Verdict.WINNABLE: ("━", "good"), Verdict.UNKNOWN: ("░", "quiet"), Verdict.UNWINNABLE: ("─", "bad")}
_STATES = {Verdict.WINNABLE: "Winnable.", Verdict.UNKNOWN: "Verdict unknown.", Verdict.UNWINNABLE: "Lost."}
_LONGEST_TIMELINE = 80
_LOOK_HARDER = f"{Offer.LOOK_HARDER.on('w')}."


def _linked(text: str) -> list[Piece]:
    """The one command that a message here names is this screen's own."""
    pieces = with_offers(Piece(text), lambda _: "w")
    return [piece._replace(command=piece.command and "look_harder") for piece in pieces]


@dataclass
class _Verdicts:
    verdicts: dict[int, Verdict] = field(default_factory=dict)

    def keep_verdict(self, cursor: int, verdict: Verdict) -> None:
        self.verdicts[cursor] = verdict


class ReviewScreen(Screen[Game | None]):
    """Dismisses with a fresh game of the same deal if the player asks to replay it. The given game is not changed."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys, action, priority=True, show=False)
        for keys, action in {
            "left,h,u,backspace": "step(-1)",
            "right,l,space,enter,full_stop": "step(1)",
            "up,k,pageup": "step(-10)",
            "down,j,pagedown": "step(10)",
            "home": "go_to(0)",
            "end": "go_to_end",
            "t,b": "turning_point",
            "w": "look_harder",
            "r,R": "replay",
            "escape,q": "close",
        }.items()
    ]

    def __init__(
        self,
        game: Game,
        settings: Settings,
        limits: Limits = Limits(),  # noqa: B008
        known: Mapping[int, Verdict] | None = None,
    ) -> None:
        super().__init__()
        self.game = Game(game.rules, game.start, game.deal)
        # The move that lost it is past the cursor once the player has gone back.
        self.game.turns = list(game.turns)
        self.table = TableView(read_only=True)
        self.judging = OneTask()
        self._settings, self._limits = settings, limits
        self._worker = Worker()
        self._analysis = Analysis(self.game, _Verdicts(dict(known or {})), self._worker, self._show_progress)
        self._point: TurningPoint | None = None
        self._summary = ""
        self._tries = 0
        self._top, self._message, self._keys = Bar(), Bar(), Bar()

    def compose(self) -> ComposeResult:
        yield from (self._top, self.table, self._message, self._keys)

    def on_mount(self) -> None:
        self.table.set_look(self._settings)
        self._show()
        self.action_look_harder()

    def on_unmount(self) -> None:
        self.judging.cancel()
        self._worker.close()

    def on_resize(self) -> None:
        self._show_rows()

    async def on_bar_pressed(self, event: Bar.Pressed) -> None:
        event.stop()
        await self.run_action(event.command)

    def action_step(self, turns: int) -> None:
        self.action_go_to(min(max(self.game.cursor + turns, 0), len(self.game.turns)))

    def action_go_to_end(self) -> None:
        self.action_go_to(len(self.game.turns))

    def action_go_to(self, cursor: int) -> None:
        forward = cursor == self.game.cursor + 1
        if self.game.go_to(cursor):
            self._show(self.game.turns[cursor - 1].moves if forward else ())

    def action_turning_point(self) -> None:
        if self._point and self._point.last_winnable is not None:
            self.action_go_to(self._point.last_winnable)
        else:
            self._message.show(_linked(self._summary or "Still looking for the turning point..."))

    def action_look_harder(self) -> None:
        if not self.judging.is_running:
            self.judging.start(self._judge())

    def action_replay(self) -> None:
        self.dismiss(Game(self.game.rules, self.game.start, self.game.deal))

    def action_close(self) -> None:
        self.dismiss(None)

    async def _judge(self) -> None:
        game, analysis, end = self.game, self._analysis, len(self.game.turns)
        budget = grown(self._limits.quick, self._tries)
        self._tries += 1
        verdict = (await analysis.verdict(end, budget)).verdict
        if verdict is Verdict.UNKNOWN:
            # The deal may yet turn out to be lost, which settles the end too.
            await analysis.verdict(0, budget)
            verdict = analysis.known_verdict(end)
        if verdict is Verdict.UNWINNABLE:
            point = await analysis.turning_point(budget)
            if point.last_winnable is not None:
                await analysis.line(point.last_winnable, budget)
            self._point = point
            self._summary = fit(sentence(winnable_until(game, point)), "" if point.is_exact else _LOOK_HARDER)
        elif verdict is Verdict.UNKNOWN:
            self._summary = f"Whether the last position can be won is unknown. {_LOOK_HARDER}"
        elif game.referee.is_won(game.position_at(end)):
            self._summary = f"Won in {game.moves_before(end)} moves."
        else:
            self._summary = "No move lost it: the last position can still be won."
        self._show()

    def _show(self, moves: Sequence[Move] = ()) -> None:
        game = self.game
        self.table.show(game.rules, game.position, moves)
        text, pointed = self._commentary()
        self.table.point_at(pointed or None)
        self._message.show(_linked(text))
        self._show_rows()

    def _commentary(self) -> tuple[str, Sequence[Move]]:
        """What to say about the position on show, and the move to point at."""
        game, point = self.game, self._point
        if game.cursor == len(game.turns):
            ending = "" if game.is_won else f"The end. Cards left: {game.referee.cards_left(game.position)}."
            return fit(ending or self._summary, self._summary if ending else ""), ()
        played = game.turns[game.cursor].gesture
        words = self.table.describe(played)
        if point and point.is_exact and point.last_winnable == game.cursor:
            line = self._analysis.lines.line_at(game.cursor)
            winning = self._analysis.lines.first_step(game.position, line) if line else ()
            return what_lost_it(game.move_count + 1, words, self.table.describe(winning) if line else None), winning
        if game.cursor == 0:
            return fit(self._summary or "Judging the game...", peeking(game), f"Next: {words}."), played
        return fit(_STATES[self._analysis.known_verdict(game.cursor)], f"Next: {words}."), played

    def _show_rows(self) -> None:
        game = self.game
        title = format_deal_id(game.rules, game.deal) if game.deal else game.rules.name
        left = [Piece("Review", "strong"), Piece(f"  {shortened(title, 26)}  ", "quiet")]
        total = str(game.moves_before(len(game.turns)))
        right = [Piece(f"  Move {game.move_count:>{len(total)}} of {total} ")]
        self._top.show([*left, *self._timeline(self.app.size.width - 1 - width_of([*left, *right]))], right)
        turning = self._point is not None and self._point.last_winnable is not None
        self._keys.show(
            [
                *link("←", "Back", "step(-1)"),
                *link("→", "Next", "step(1)"),
                *link("home", "Start", "go_to(0)"),
                *link("end", "End", "go_to_end"),
                *(link("t", "Turning point", "turning_point") if turning else ()),
                *link("r", "Replay", "replay"),
                *link("q", "Close", "close"),
            ]
        )

    def _timeline(self, room: int) -> list[Piece]:
        """The game from left to right: heavy while it could be won, a cross where it was lost, and a dot for here."""
        end, point = len(self.game.turns), self._point
        width = min(room, _LONGEST_TIMELINE)
        if width < 2 or not end:
            return []
        cursors = [round(cell * end / (width - 1)) for cell in range(width)]
        pieces = [Piece(*_STRETCHES[self._analysis.known_verdict(cursor)], f"go_to({cursor})") for cursor in cursors]
        if point and point.last_winnable is not None:
            cell = next(cell for cell, cursor in enumerate(cursors) if cursor >= point.first_lost)
            pieces[cell] = Piece("✗", "bad", "turning_point")
        pieces[self.game.cursor * (width - 1) // end] = Piece("●", "key")
        return pieces

    def _show_progress(self, nodes: int) -> None:
        self._message.show([Piece(self._commentary()[0])], [Piece(f" Thinking {rounded(nodes)} ", "quiet")])
