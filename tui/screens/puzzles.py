"""Puzzles, one after another: find the move that keeps the win, or that starts a short combination."""

import asyncio
from collections.abc import Coroutine
from datetime import date
from textwrap import wrap
from typing import Any

from textual import events
from textual.app import ComposeResult

from core.coach.puzzles import wording
from core.coach.puzzles.choice import PuzzleChoice
from core.coach.puzzles.combinations import line_after_try
from core.coach.puzzles.finding import next_puzzle
from core.coach.puzzles.puzzle import Puzzle, judge_try, unshown_cards
from core.coach.reasons.trace import plays_of
from core.coach.records import SavedPuzzle
from core.coach.tasks import run_job
from core.game.shorthand import MoveSequence
from core.rules import DRAW, UNSEEN, Position
from core.solver import Verdict
from core.solver.worker import Worker, WorkerLostError
from core.text.words import sentence
from tui.screens.dialogs.panels import ClosableScreen
from tui.screens.dialogs.puzzle_choice import PuzzleChoicePanel
from tui.screens.shell.profile import Profile
from tui.screens.widgets.bar import Bar, Span, link, links_that_fit
from tui.table import TableView

_MOST_ROWS_OF_TEXT = 3
_SECONDS_A_STEP = 0.9


class PuzzleScreen(ClosableScreen[None], inherit_bindings=False):
    ALLOW_SELECT = False

    def __init__(self, profile: Profile, choice: PuzzleChoice = PuzzleChoice()) -> None:  # noqa: B008
        super().__init__()
        self._choice = choice
        # The free draws that have been made since the puzzle was asked.
        self._draws: MoveSequence = ()
        self._profile, self._book, self._worker = profile, profile.store.puzzles, Worker()
        self.table = TableView(read_only=True, lies_as_in_play=True)
        self._top, self._keys = Bar(), Bar()
        self._rows = [Bar() for _ in range(_MOST_ROWS_OF_TEXT)]
        self._kept: SavedPuzzle | None = None
        self.puzzle: Puzzle | None = None
        self._source = ""
        self._position: Position | None = None
        self._message = Span("")
        self._seen: set[str] = set()
        # Only the first try counts: after it the puzzle is solved, or comes back another day.
        self._has_tried = self._is_solved = False

    def compose(self) -> ComposeResult:
        yield from (self._top, self.table, *self._rows, self._keys)

    def on_mount(self) -> None:
        keymap = self._profile.keymap
        self.table.set_look(self._profile.settings)
        self.table.reserve_keys(keymap.screen_keys, keymap.keys["draw"])
        self._start(self._fetch_next())

    def on_unmount(self) -> None:
        self._worker.close()

    def on_resize(self) -> None:
        self._show_rows()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        command = self._profile.keymap.command_for(event.key) or ""
        self.action_command("new" if command == "select" and self._is_solved else command)

    def action_command(self, command: str) -> None:
        if command in ("quit", "cancel", "puzzles"):
            self.close(None)
        elif command == "games":
            self.app.push_screen(PuzzleChoicePanel(self._profile, self._choice), self._choose)
        elif self.puzzle is None:
            return
        elif command == "new":
            self._start(self._fetch_next())
        elif command in ("undo", "restart"):
            self._ask(self.puzzle)
        elif command == "hint":
            self._give_answer(self.puzzle)
        elif command == "draw":
            self.table.draw()
        elif command == "help":
            from tui.screens.help import Help

            self.app.push_screen(Help(self.puzzle.game.rules, self._profile, "rules"))

    def _choose(self, choice: PuzzleChoice | None) -> None:
        if choice is not None:
            self._choice = choice
            self._start(self._fetch_next())

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self.table.read_only = True
        self.run_worker(work, exclusive=True)

    async def _fetch_next(self) -> None:
        self.puzzle, self._has_tried, self._is_solved = None, False, False
        self._say("Looking for a puzzle.", "quiet")
        try:
            found = await next_puzzle(
                self._book, self._worker, date.today(), self._seen, lambda text: self._say(text, "quiet"), self._choice
            )
        except WorkerLostError as error:
            self._say(f"No puzzle was found: the solver gave up, as {error}.", "bad")
            return
        if found is None:
            self._say(wording.NONE_FOUND, "bad")
            return
        self._kept, self.puzzle = found
        self._source = wording.source(self._kept, self.puzzle, self._choice)
        self._seen.add(self._kept.id)
        self._ask(self.puzzle)

    def _ask(self, puzzle: Puzzle, draws: MoveSequence = ()) -> None:
        self.workers.cancel_node(self)
        self._is_solved = self.table.read_only = False
        self._draws = draws
        self._show(puzzle, puzzle.game.referee.replay(puzzle.game.position, draws))
        self.table.point_at(None)
        self._say("")

    def _show(self, puzzle: Puzzle, position: Position, moves: MoveSequence = ()) -> None:
        self._position = position
        self.table.show(puzzle.game.rules, position, moves)

    def _record_try(self, is_solved: bool) -> bool:
        """Record the result if this was the first try, and return whether it was."""
        is_first, self._has_tried = not self._has_tried, True
        if is_first and self._kept and is_solved:
            self._book.note_solved(self._kept.id)
        elif is_first and self._kept:
            self._book.note_missed(self._kept.id, date.today())
        return is_first

    def _give_answer(self, puzzle: Puzzle) -> None:
        answer = puzzle.right[0]
        draws = answer[: wording.free_draws(answer)]
        self._ask(puzzle, draws)
        moves = answer[len(draws) :]
        self.table.point_at(moves)
        self._say(
            wording.answer(puzzle, self.table.describe(moves), self.table.name_of, self._record_try(is_solved=False))
        )

    def on_table_view_played(self, event: TableView.Played) -> None:
        puzzle, before = self.puzzle, self._position
        if puzzle is None or before is None or self.table.read_only:
            return
        self.table.point_at(None)
        move, after = self.table.describe(event.moves), puzzle.game.referee.replay(before, event.moves)
        if not puzzle.is_unchanged_by(after):
            self._show(puzzle, after, event.moves)
            self._start(self._judge(puzzle, move, self._draws + event.moves, after))
        elif event.moves == (DRAW,):
            self._draws += event.moves
            self._show(puzzle, after, event.moves)
            self._say("")
        else:
            self.table.let_go(quietly=True)
            self._say("That changes nothing, so it is no try. Find a move that does.")

    async def _judge(self, puzzle: Puzzle, move: str, moves: MoveSequence, position: Position) -> None:
        self._say(f"{sentence(move)} Checking...", "quiet")
        is_right, line = await self._outcome(puzzle, moves, position)
        if is_right is None:
            self._say(f"{sentence(move)} The solver cannot tell whether that keeps the win, so it does not count.")
            return
        self._is_solved, words = is_right, wording.success if is_right else wording.refutation
        text = words(puzzle, move, moves, line, self.table.name_of, self._record_try(is_right))
        self._say(text, "good" if is_right else "bad")
        # A whole win is too long to watch.
        for play in plays_of(puzzle.game.referee, position, () if is_right and not puzzle.moves_to_goal else line):
            await asyncio.sleep(_SECONDS_A_STEP)
            self._show(puzzle, play.after, play.moves)

    async def _outcome(
        self, puzzle: Puzzle, moves: MoveSequence, position: Position
    ) -> tuple[bool | None, MoveSequence]:
        """Whether a try is right, if that can be told, and the best line after it."""
        if puzzle.moves_to_goal:
            onward = line_after_try(puzzle, moves)
            return onward is not None, onward or ()
        try:
            verdict, line = await run_job(self._worker, judge_try, puzzle.game.rules, position)
        except WorkerLostError:
            return None, ()
        return None if verdict is Verdict.UNKNOWN else verdict is Verdict.WINNABLE, line

    def on_table_view_refused(self, event: TableView.Refused) -> None:
        self._say(sentence(event.reason), "bad")

    def on_table_view_prompt(self, event: TableView.Prompt) -> None:
        if not self.table.read_only:
            self._say(event.text)

    def _say(self, text: str, look: str = "plain") -> None:
        self._message = Span(text, look)
        self._show_rows()

    def _card_lists(self, puzzle: Puzzle) -> str:
        """The cards that the table does not show. If all are known, the lists follow the player's draws."""
        view = puzzle.view
        if self._position and not self.table.read_only and UNSEEN not in view.position.stock + view.position.waste:
            view = view._replace(position=self._position)
        lists = unshown_cards(puzzle.game.rules, view).items()
        return "   ".join(f"{heading}: {' '.join(map(self.table.name_of, cards))}" for heading, cards in lists)

    def _show_rows(self) -> None:
        puzzle, message, width = self.puzzle, self._message, max(self.app.size.width - 2, 1)
        if puzzle and not message.text:
            message = Span(wording.question(puzzle), "strong")
        lines = [message._replace(text=line) for line in wrap(message.text, width)]
        if puzzle and not self.table.read_only:
            lines += [Span(line) for line in wrap(self._card_lists(puzzle), width)]
        for index, row in enumerate(self._rows):
            row.show(lines[index : index + 1])
        title = [Span("Puzzle", "strong")]
        if puzzle and self._kept:
            title += [Span(f"  {puzzle.game.rules.name}"), Span(f"  {self._source}", "quiet")]
        self._top.show(title, [Span(f"Solved {self._book.counts(date.today()).solved} ")])
        keys = self._profile.keymap.keys
        # In the order in which they are shown, keyed by priority.
        links = {
            1: link(keys["new"], "Next puzzle", "command('new')") if puzzle else [],
            3: link(keys["undo"], "Try again", "command('undo')") if puzzle else [],
            2: link(keys["hint"], "Show the answer", "command('hint')") if puzzle else [],
            4: link(keys["games"], "Choose", "command('games')"),
            5: link(keys["help"], "Rules", "command('help')") if puzzle else [],
            0: link(keys["quit"], "Close", "close"),
        }
        self._keys.show(links_that_fit(links, width + 3)[:-1])
