"""Sends the terminal only what has changed, and nothing while it is still busy with earlier frames.

Textual sends the whole width of a widget for each row that it repaints, with every colour spelled out afresh, and it
queues every frame however slow the link is. It has no public hook for this, so `App._display` is overridden.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.app import App
from textual.screen import Screen
from textual.strip import Strip
from textual.timer import Timer

_RETRY_SECONDS = 0.01
_ATTRIBUTE_CODES = {
    "bold": "1",
    "dim": "2",
    "italic": "3",
    "underline": "4",
    "blink": "5",
    "reverse": "7",
    "strike": "9",
}
# With any of these, a blank shows the colour of the ink.
_SHOWING_ON_BLANKS = frozenset("479")


class Pen(NamedTuple):
    """A style as the parameters of the terminal's SGR sequence."""

    attributes: str = ""
    ink: str = "39"
    paper: str = "49"


class Run(NamedTuple):
    """Text in one style, from the cell `start` up to `stop`."""

    start: int
    stop: int
    text: str
    pen: Pen

    @property
    def is_blank(self) -> bool:
        return self.text.isspace() and _SHOWING_ON_BLANKS.isdisjoint(self.pen.attributes)


@lru_cache(maxsize=4096)
def _pen_for(style: Style | None, colours: ColorSystem) -> Pen:
    if style is None:
        return Pen()
    attributes = ";".join(code for name, code in _ATTRIBUTE_CODES.items() if getattr(style, name))
    ink = ";".join(style.color.downgrade(colours).get_ansi_codes()) if style.color else "39"
    paper = ";".join(style.bgcolor.downgrade(colours).get_ansi_codes(foreground=False)) if style.bgcolor else "49"
    return Pen(attributes, ink, paper)


def _runs_of(row: Iterable[Segment], colours: ColorSystem) -> list[Run]:
    runs, start = list[Run](), 0
    for segment in row:
        if length := segment.cell_length:
            runs.append(Run(start, start + length, segment.text, _pen_for(segment.style, colours)))
            start += length
    return runs


def _changed_runs(old: list[Run], new: list[Run]) -> Iterator[Run]:
    """Text is sent in whole runs, which keeps wide characters intact. Blanks that show already are trimmed off."""
    unchanged = set(old)
    blanks = [run for run in old if run.is_blank]
    for run in new:
        if run in unchanged:
            continue
        if run.is_blank:
            start, stop = run.start, run.stop
            for blank in blanks:
                if blank.pen.paper == run.pen.paper:
                    start = blank.stop if blank.start <= start < blank.stop else start
                    stop = blank.start if blank.start < stop <= blank.stop else stop
            if start < stop:
                yield Run(start, stop, " " * (stop - start), run.pen)
        else:
            yield run


def _pen_change(old: Pen, new: Pen) -> str:
    codes = []
    if new.attributes != old.attributes:
        codes, old = ["0", new.attributes] if new.attributes else ["0"], Pen()
    codes += [code for code, before in ((new.ink, old.ink), (new.paper, old.paper)) if code != before]
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def _order_of_sending(change: tuple[int, Run]) -> tuple[str, str, str, int, int]:
    """Runs of one colour go together, because a change of colour takes several times the bytes of a cursor move."""
    y, run = change
    return run.pen.paper, *(("", "") if run.is_blank else (run.pen.attributes, run.pen.ink)), y, run.start


class TerminalPicture(CompositorUpdate):
    """What the screen should show and what the terminal does show. Rendering it gives the difference."""

    def __init__(self) -> None:
        self._wanted: dict[int, Strip] = {}
        self._shown: dict[int, list[Run]] = {}
        self._repainted: set[int] = set()
        self.bytes_sent = 0

    def forget_terminal(self) -> None:
        """Something else has changed the terminal, so every row must be sent again."""
        self._shown, self._repainted = {}, set(self._wanted)

    def take(self, update: LayoutUpdate | ChopsUpdate) -> None:
        if isinstance(update, LayoutUpdate):
            self._wanted = {y: Strip.join(strips) for y, strips in enumerate(update.strips)}
            self._repainted = set(self._wanted)
            return
        for y, start, stop in update.spans:
            for (x, strip), end in zip(update.chops[y].items(), update.chop_ends[y], strict=False):
                if strip is not None and x < stop and end > start:
                    row = self._wanted.get(y) or Strip.blank(x)
                    self._wanted[y] = Strip.join([row.crop(0, x), strip, row.crop(end)])
            self._repainted.add(y)

    def render_segments(self, console: Console) -> str:
        colours = COLOR_SYSTEMS[console.color_system or "truecolor"]
        changes = []
        for y in self._repainted & self._wanted.keys():
            old, self._shown[y] = self._shown.get(y, []), _runs_of(self._wanted[y], colours)
            changes += [(y, run) for run in _changed_runs(old, self._shown[y])]
        output, pen, cursor = [], Pen(), (-1, -1)
        for y, run in sorted(changes, key=_order_of_sending):
            wanted = run.pen
            if run.is_blank and _SHOWING_ON_BLANKS.isdisjoint(pen.attributes):
                wanted = Pen(pen.attributes, pen.ink, wanted.paper)
            move = "" if cursor == (y, run.start) else f"\x1b[{y + 1};{run.start + 1}H"
            output += [move, _pen_change(pen, wanted), run.text]
            pen, cursor = wanted, (y, run.stop)
        self._repainted = set()
        text = "".join(output) + "\x1b[0m" * bool(output)
        self.bytes_sent += len(text.encode(errors="replace"))
        return text


class ChangesOnlyApp(App[None]):
    def __init__(self, **options: Any) -> None:
        self.picture = TerminalPicture()
        self._retry: Timer | None = None
        super().__init__(**options)

    def redraw(self) -> None:
        """Send everything again, for a terminal that may have lost it."""
        self.picture.forget_terminal()
        self.refresh(layout=True)

    async def on_event(self, event: events.Event) -> None:
        # A terminal may cut or re-wrap its rows when it is resized.
        if isinstance(event, events.Resize):
            self.picture.forget_terminal()
        await super().on_event(event)

    @property
    def terminal_is_behind(self) -> bool:
        """Whether output is queued for Textual's writing thread, as it is while the terminal takes no more."""
        queue = getattr(getattr(self._driver, "_writer_thread", None), "_queue", None)
        return queue is not None and not queue.empty()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if self.is_headless or not isinstance(renderable, LayoutUpdate | ChopsUpdate):
            super()._display(screen, renderable)
            return
        self.picture.take(renderable)
        self._send_changes()

    def _send_changes(self) -> None:
        if self._retry is not None:
            self._retry.stop()
            self._retry = None
        if self.terminal_is_behind:
            self._retry = self.set_timer(_RETRY_SECONDS, self._send_changes)
        elif self.screen_stack:
            super()._display(self.screen, self.picture)  # type: ignore[arg-type]
