"""One row of text and buttons. A single widget for a whole row keeps start-up and repainting cheap."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from core.errors import printable
from core.text.offers import offers_in
from tui.clicks import ClickTarget

LOOKS = ("plain", "strong", "quiet", "key", "button", "button-key", "chosen", "good", "bad")


class Span(NamedTuple):
    """A stretch of a bar. Its `look` is one of LOOKS, which play.tcss styles."""

    text: str
    look: str = "plain"
    # What a click on the text asks for.
    command: str | None = None
    # Each of several quick clicks counts, as on Undo. Otherwise a double click counts once.
    repeats: bool = False


def shortened(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(set_cell_size(text, max(width - 3, 0)).rstrip(" ,.:") + "...", width)


def width_of(spans: Sequence[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def button(key: str, label: str, command: str, repeats: bool = False, is_chosen: bool = False) -> list[Span]:
    if is_chosen:
        return [Span(f" {key} {label} ", "chosen", command, repeats), Span(" ")]
    return [Span(f" {key}", "button-key", command, repeats), Span(f" {label} ", "button", command, repeats), Span(" ")]


def link(key: str, label: str, command: str, repeats: bool = False) -> list[Span]:
    return [Span(key, "key", command, repeats), Span(f" {label}", "quiet", command, repeats), Span("  ")]


def two_way_link(keys: str, label: str, back: str, on: str, repeats: bool = True) -> list[Span]:
    """A label for two keys that go opposite ways, such as ← and →. Each can be clicked."""
    return [Span(f"{keys[0]} ", "key", back, repeats), *link(keys[1], label, on, repeats)]


def links_that_fit(links: Mapping[int, list[Span]], room: int) -> list[Span]:
    """The links that fit, in their order. Each is keyed by its priority: the highest numbers are dropped first."""
    kept = dict(links)
    while kept and sum(map(width_of, kept.values())) > room:
        del kept[max(kept)]
    return [span for spans in kept.values() for span in spans]


def with_offers(message: Span, key_for: Callable[[str], str]) -> list[Span]:
    """A message in which each command that it names can be clicked."""
    text, spans, done = message.text, [], 0
    for start, offer in offers_in(text, key_for):
        key = key_for(offer.command)
        spans += [message._replace(text=text[done:start]), Span(key, "key", offer.command)]
        spans.append(Span(f" {offer.words}", message.look, offer.command))
        done = start + len(offer.on(key))
    return [*spans, message._replace(text=text[done:])]


class Bar(Widget):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"bar--{look}" for look in LOOKS}

    @dataclass(eq=False, repr=False)
    class Pressed(Message):
        """A click on a span that has a command."""

        command: str

    def __init__(self, left: Sequence[Span] = (), id: str | None = None) -> None:
        super().__init__(id=id)
        self._sides: tuple[Sequence[Span], Sequence[Span]] = (left, ())

    def show(self, left: Sequence[Span], right: Sequence[Span] = ()) -> None:
        if (left, right) != self._sides:
            self._sides = (left, right)
            self.refresh()

    def _spans(self) -> list[Span]:
        """The whole row. Where the sides would overlap, the left one is cut."""
        left, right = self._sides
        room = self.size.width - width_of(right)
        spans = []
        for span in (Span(" "), *left):
            if room > 0:
                spans.append(span._replace(text=shortened(printable(span.text), room)))
                room -= cell_len(spans[-1].text)
        before = room // 2 if self.styles.text_align == "center" else 0
        return [Span(" " * before), *spans, Span(" " * (room - before)), *right]

    def render_line(self, y: int) -> Strip:
        return Strip(Segment(span.text, self.get_component_rich_style(f"bar--{span.look}")) for span in self._spans())

    def on_click(self, event: events.Click) -> None:
        if command := self.span_at(event.x).command:
            self.post_message(self.Pressed(command))

    def click_target(self, x: int, y: int) -> ClickTarget:
        span = self.span_at(x)
        # One command can go by several labels in turn, as Clear, Back and Quit do.
        label = "".join(other.text for other in self._spans() if other.command == span.command)
        return ClickTarget((span.command, label), span.repeats)

    def span_at(self, x: int) -> Span:
        for span in self._spans():
            x -= cell_len(span.text)
            if x < 0:
                return span
        return Span("")
