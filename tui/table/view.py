"""The table widget: it shows positions and turns gestures into moves, and never changes a game itself."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from textwrap import wrap
from time import monotonic

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from core.cards import Card
from core.errors import IllegalMoveError
from core.game.shorthand import MoveSequence
from core.rules import DISCARD, DRAW, STOCK, Move, Place, Position, Rules, referee_for
from core.store.settings import Settings
from tui.clicks import ClickFilteringApp, ClickTarget
from tui.frames import ChangesOnlyApp
from tui.key_names import written_key
from tui.table import motion, wording
from tui.table.input.hand import Hand
from tui.table.input.keyboard import Keyboard
from tui.table.input.labels import HOME_KEY, TableKeys
from tui.table.input.pointer import Pointer
from tui.table.input.rehearsal import keys_for, keys_make_move
from tui.table.layout import Scene, lay_out
from tui.table.layout.geometry import LARGEST_CARDS
from tui.table.paint.canvas import Canvas, Stamp
from tui.table.paint.look import Highlight, Look
from tui.table.paint.painter import Frame, Highlighted, Painter, highlights_for, notice
from tui.themes import DEFAULT_THEME, SIXTEEN_COLOURS, palette, usable_palette, usable_theme

FRAME_SECONDS = 1 / 40
TOO_SMALL = "The window is too small for this game. Make it {}: your game is safe."
# The status line, the message and the buttons.
ROWS_AROUND_PLAY = 3
# What an 80x24 terminal leaves for the table. Only the largest games of a player's own need more.
_USUAL_ROOM = Size(80, 21)
_LEFT_BUTTON, _RIGHT_BUTTON = 1, 3
# A key that repeats within this time is being held down.
_HELD_SECONDS = 0.4


class TableView(Widget, can_focus=True):
    """Give it positions with `show`, and answer its `Played` message by showing the next."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "TableView { width: 1fr; height: 1fr; }"
    # A table that only shows has no labels and takes no input.
    read_only = var(False, init=False)

    @dataclass(eq=False, repr=False)
    class Played(Message):
        """The literal moves of one turn, all legal in the position on show."""

        moves: tuple[Move, ...]

    @dataclass(eq=False, repr=False)
    class Refused(Message):
        """Why the rules do not allow what the player tried."""

        reason: str

    @dataclass(eq=False, repr=False)
    class Prompt(Message):
        """What the player can do with the cards that they hold; empty once they let go of them themselves."""

        text: str

    def __init__(
        self, *, read_only: bool = False, lies_as_in_play: bool = False, on_reach: Callable[[], None] = lambda: None
    ) -> None:
        """`on_reach` is called just before a gesture is handled. A posted message could arrive after another move."""
        super().__init__()
        self._on_reach, self._lies_as_in_play = on_reach, lies_as_in_play
        self.set_reactive(TableView.read_only, read_only)
        self.scene: Scene | None = None
        self.hand: Hand | None = None
        self.keyboard, self.pointer = Keyboard(), Pointer()
        self._settings, self._game_id = Settings(), ""
        self._look = Look(palette(DEFAULT_THEME))
        self._canvas = Canvas(Size(0, 0), self._look)
        self._needs_filters = True
        self._keys = TableKeys(self._settings)
        self._pointed: tuple[Move, ...] = ()
        # The pile and the depth of a card that waits to be named.
        self._asked: tuple[Place, int] | None = None
        self.marked: frozenset[Card] = frozenset()
        self._prompted = ""
        self._clips = motion.ClipQueue()
        self._frame_timer: Timer | None = None
        self._deal_waits = False
        # Cards that were dragged to their pile do not fly there again.
        self._dropped: MoveSequence = ()
        self._last_key: events.Key | None = None

    def show(self, rules: Rules, position: Position, moves: Sequence[Move] = (), *, deal: bool = False) -> None:
        """`moves` led here from the position on show, and are animated one by one. `deal` animates a new deal."""
        self._game_id = rules.id
        if self._has_four_colours != self._look.four_colour:
            self.set_look(self._settings)
        hand, before = self.hand, self.scene
        same_game = hand is not None and (hand.referee.rules, hand.referee.rules.layout) == (rules, rules.layout)
        if hand and same_game and hand.position == position and not deal:
            return
        if not same_game:
            self.keyboard = Keyboard()
        self.hand, self._pointed, self.keyboard.typed = Hand(referee_for(rules), position), (), ""
        self._deal_waits, self._prompted = deal, ""
        dropped, self._dropped = self._dropped, ()
        self.pointer.forget()
        self._clips.clear()
        self._lay_out()
        if before and self.scene and same_game and not deal and self._settings.animations:
            clips = motion.turn_clips(before, self.scene, moves)
            self._clips.add(clips[len(dropped) :], monotonic() - FRAME_SECONDS)
            self._clips.ration(motion.TURN_BYTES, self._bytes_sent)
        self._paint()

    def set_look(self, settings: Settings) -> None:
        self._settings = settings
        self._keys = TableKeys(settings, self._keys.reserved, self._keys.draw_key)
        if self.is_attached:
            colours = usable_palette(self.app, settings.theme)
            self._needs_filters = usable_theme(self.app, settings.theme) == SIXTEEN_COLOURS or settings.ascii_only
            has_colour = not self.app.no_color
            self._look = Look(colours, has_colour, self._has_four_colours, settings.suit_letters, settings.ascii_only)
            self._start_afresh()

    @property
    def _has_four_colours(self) -> bool:
        return self._settings.has_four_colours(self._game_id)

    def reserve_keys(self, keys: Iterable[str], draw_key: str = "space") -> None:
        """Name the keys that the screen uses, so that no pile takes one as its label."""
        self._keys = TableKeys(self._settings, keys, draw_key)
        self._paint()

    def point_at(self, moves: Sequence[Move] | None) -> None:
        """Mark the cards of a move until the position changes."""
        pointed, self._pointed = self._pointed, tuple(moves or ())
        if self.hand:
            self.hand.suggested = self._pointed
        # Pointing at the same move again must not interrupt a player who has begun to make it.
        if self._pointed not in ((), pointed):
            self.let_go(quietly=True)
        elif pointed:
            self._lay_out()
            self._paint()

    def ask_about(self, place: Place | None, depth: int = 1) -> None:
        """Mark one card, until this is called with None."""
        self._asked = (place, depth) if place else None
        self._lay_out()
        self._paint()

    def mark(self, cards: frozenset[Card]) -> None:
        """Mark these cards wherever they show, until others are marked."""
        self.marked = cards
        self._paint()

    def name_of(self, card: Card) -> str:
        """A card as it is spelled on the table."""
        return self._look.name(card)

    def let_go(self, quietly: bool = False) -> None:
        """Put down the held cards. With `quietly` no empty prompt is posted, so the caller's own message stays."""
        if self.hand:
            self.hand.put_down()
        if quietly:
            self._prompted = ""
        self.keyboard.typed = ""
        self.pointer.forget()
        self._lay_out()
        self._paint()

    def cancel(self) -> None:
        """Put down the held cards, or with none clear the marks."""
        if self.is_mid_move:
            self.let_go()
        elif self.marked:
            self.mark(frozenset())
            self.post_message(self.Prompt(""))

    def celebrate(self) -> None:
        if self.scene and self._settings.animations:
            self._clips.add([motion.win_clip(self.scene)], monotonic())
            self._paint()

    def draw(self) -> None:
        """Draw from the stock, as a click on it does."""
        self._on_reach()
        self._gesture(lambda hand, _: hand.draw())

    def discard(self) -> None:
        """Discard for the match of a drawn row, as a click on it does."""
        self._on_reach()
        self._gesture(lambda hand, _: hand.touch(DISCARD))

    @property
    def discard_key(self) -> str:
        return self._pile_labels().get(DISCARD, HOME_KEY) if self.hand else HOME_KEY

    def held_move(self) -> MoveSequence:
        """What the held cards would do: go to the cursor if they can, or else make their obvious move.

        Empty if none are held. Raises IllegalMoveError if they have nowhere to go.
        """
        hand = self.hand
        if hand is None or hand.source is None:
            return ()
        if self.keyboard.cursor_shows and self.keyboard.cursor in hand.targets() and self.keyboard.cursor:
            return hand.interaction.move_sequences(hand.position, hand.source, self.keyboard.cursor, hand.count)[0]
        return hand.interaction.play_obvious(hand.position, hand.source, hand.count)

    def describe(self, moves: Sequence[Move], position: Position | None = None) -> str:
        """A move in words. If it is the one that is pointed at on this table, the keys that make it follow."""
        hand, moves = self.hand, tuple(moves)
        if hand is None or not moves:
            return ""
        words = self._look.spell(wording.describe(self.name_of, hand.referee, position or hand.position, moves))
        if position or self.read_only or moves != self._pointed:
            return words
        if moves == (DRAW,):
            return f"{words} ({self._keys.draw_key})"
        keys = keys_for(hand.referee, hand.position, moves, self._pile_labels())
        return f"{words} ({' '.join(keys)})" if keys else words

    def keys_make_move(self, keys: str) -> bool:
        """Whether these keys would make one move from an empty hand. Raises IllegalMoveError if it would be refused."""
        if self.hand is None or self.read_only:
            return False
        try:
            return keys_make_move(self.hand.referee, self.hand.position, keys, self._pile_labels())
        except IllegalMoveError as refusal:
            raise IllegalMoveError(wording.with_names(self.name_of, str(refusal))) from None

    @property
    def is_mid_move(self) -> bool:
        """Cards are held, or the first key of a pile's two has been pressed."""
        return bool(self.keyboard.typed or (self.hand and self.hand.source))

    @property
    def prompt(self) -> str:
        """What the player can do in the position on show, in one line."""
        if self.hand is None:
            return ""
        return self.hand.interaction.prompt(self._keys.draw_key, self.discard_key, self.hand.position)

    @property
    def labels(self) -> dict[Place, str]:
        """The keys of the piles, as they stand now."""
        return self.keyboard.labels(self.hand, self._pile_labels()) if self.hand else {}

    @property
    def is_animating(self) -> bool:
        return self._frame_timer is not None

    def render_line(self, y: int) -> Strip:
        return self._canvas.strip(y)

    def render_lines(self, crop: Region) -> list[Strip]:
        """In full colour the rows need none of Textual's filters, which would take half the time of a frame."""
        # Textual tells a widget of its new size only after it has drawn it, which would cost a whole frame.
        self.on_resize()
        if self._needs_filters:
            return super().render_lines(crop)
        return [self._canvas.strip(y).crop(crop.x, crop.right) for y in crop.line_range]

    def watch_read_only(self) -> None:
        self._paint()

    def on_mount(self) -> None:
        self.set_look(self._settings)

    def on_resize(self) -> None:
        if self.size != self._canvas.size:
            self._start_afresh()

    def on_key(self, event: events.Key) -> None:
        hand, key = self.hand, written_key(event.key)
        last, self._last_key = self._last_key, event
        is_held = last is not None and last.key == event.key and event.time - last.time < _HELD_SECONDS
        # A key ends any animation, unless it is the winning key repeating because it is still held down. The table is
        # repainted by the key's gesture, or else by the animation's next tick.
        if not (is_held and self.read_only):
            self._clips.clear()
        if hand is None or self.read_only or self.scene is None:
            return
        action, pile_keys = self._keys.actions.get(key), self._pile_labels()
        if action == "cancel" and not self.is_mid_move:
            self.cancel()
            return
        if action or self.keyboard.takes(key, hand, pile_keys):
            event.stop().prevent_default()
            self.pointer.forget()
            if action in (None, "select"):
                self._on_reach()
            if action:
                self._gesture(lambda hand, scene: self.keyboard.act(action, hand, scene, pile_keys))
            else:
                self._gesture(lambda hand, _: self.keyboard.press(key, hand, pile_keys))

    def click_target(self, x: int, y: int) -> ClickTarget:
        return self.pointer.click_target(x, y, self.hand, self.scene) if self.hand and self.scene else ClickTarget()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.keyboard.cursor_shows, self.keyboard.typed = False, ""
        if self.scene and self.scene.place_at(event.x, event.y):
            self._on_reach()
        if event.button == _RIGHT_BUTTON:
            self._gesture(lambda hand, scene: self.pointer.right_click(event.x, event.y, hand, scene))
        elif event.button == _LEFT_BUTTON and self.scene and not self.read_only:
            is_second_click = isinstance(self.app, ClickFilteringApp) and self.app.is_repeated_click
            self.pointer.down(event.x, event.y, self.scene, is_second_click)
            self.capture_mouse()
        self._clips.clear()
        self._paint()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.pointer.press is not None:
            self._gesture(lambda hand, _: self.pointer.move(event.x, event.y, hand))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        if self.pointer.press is not None:
            was_drag = self.pointer.dragged_to is not None
            moves = self._gesture(lambda hand, scene: self.pointer.up(event.x, event.y, hand, scene))
            self._dropped = moves if was_drag else ()

    def on_mouse_release(self) -> None:
        """Another screen has taken the mouse, so the button will never be seen to come up."""
        if self.pointer.press is not None and self.app.mouse_captured is not self:
            self._gesture(lambda hand, _: hand.put_down())
            self.pointer.forget()

    def on_mouse_scroll_up(self) -> None:
        self._gesture(lambda hand, _: self.pointer.wheel(1, hand))

    def on_mouse_scroll_down(self) -> None:
        self._gesture(lambda hand, _: self.pointer.wheel(-1, hand))

    def _gesture(self, gesture: Callable[[Hand, Scene], MoveSequence | None]) -> MoveSequence:
        if self.hand is None or self.scene is None or self.read_only:
            return ()
        moves: MoveSequence = ()
        reason = ""
        try:
            moves = gesture(self.hand, self.scene) or ()
        except IllegalMoveError as refusal:
            reason = wording.with_names(self.name_of, str(refusal))
            self._pointed = self.hand.interaction.missed(self.hand.position) or self._pointed
        if self.hand.source is None and self.pointer.dragged_to:
            self.pointer.forget()
        self._clips.clear()
        if moves:
            # The next position is about to be shown, so this one is not painted again.
            self.post_message(self.Played(moves))
            return moves
        if self.pointer.dragged_to is None:
            self._lay_out()
        self._paint()
        if reason:
            self.post_message(self.Refused(reason))
        return ()

    def _pile_labels(self) -> dict[Place, str]:
        assert self.hand is not None
        return self._keys.labels(self.hand.referee.rules, self.hand.position)

    def _start_afresh(self) -> None:
        """Drop the painted rows and any animation, after a change of size or look."""
        self._canvas = Canvas(self.size, self._look)
        self._clips.clear()
        self.pointer.forget()
        self._lay_out()
        self._paint()
        self.refresh()

    def _lay_out(self) -> None:
        hand = self.hand
        if hand is None:
            return
        highlights = highlights_for(hand.referee, hand.position, self._pointed)
        hinted = ((place, count) for place, (highlight, count, _) in highlights.items() if highlight is Highlight.HINT)
        focus = (hand.source, hand.depth) if hand.source and hand.depth else hand.looked_at or next(hinted, self._asked)
        arranged_as = None
        if self._lies_as_in_play and self.is_attached and self.app.size.height > ROWS_AROUND_PLAY:
            arranged_as = Size(self.app.size.width, self.app.size.height - ROWS_AROUND_PLAY)
        largest = LARGEST_CARDS[self._settings.card_size]
        self.scene = lay_out(hand.referee.rules, hand.position, self._canvas.size, focus, arranged_as, largest)
        if self.scene and self._deal_waits:
            self._deal_waits = False
            if self._settings.animations:
                self._clips.add([motion.deal_clip(self.scene)], monotonic())
                self._clips.ration(motion.DEAL_BYTES, self._bytes_sent)

    @property
    def _bytes_sent(self) -> int:
        return self.app.picture.bytes_sent if self.is_attached and isinstance(self.app, ChangesOnlyApp) else 0

    def _next_frame(self) -> None:
        if not self._clips.is_over_ration(monotonic(), self._bytes_sent):
            self._paint()

    def _paint(self) -> None:
        if self.hand is None or not self.is_attached:
            return
        moving = self._clips.frame(monotonic())
        if moving and self._frame_timer is None:
            self._frame_timer = self.set_interval(FRAME_SECONDS, self._next_frame)
        elif not moving and self._frame_timer is not None:
            self._frame_timer.stop()
            self._frame_timer = None
        if changed := self._canvas.repaint(self._stamps(self.hand, moving)):
            self.refresh(*(Region(0, y, self._canvas.size.width, 1) for y in changed))

    def _stamps(self, hand: Hand, moving: Frame | None) -> Iterable[Stamp]:
        if self.scene is None:
            width, height = window = self._canvas.size
            wanted = "at least 80x24" if width < _USUAL_ROOM.width or height < _USUAL_ROOM.height else "larger"
            return notice(self._look, window, wrap(TOO_SMALL.format(wanted), max(min(width, 44), 1)))
        labels, targets = self.labels, hand.targets()
        prompt = wording.holding_prompt(self._look, hand, targets, labels, self.pointer.dragged_to is not None)
        if prompt != self._prompted:
            self._prompted = prompt
            self.post_message(self.Prompt(prompt))
        if hand.referee.piles.has_draw or not hand.referee.rules.has_choices:
            labels.setdefault(STOCK, self._keys.draw_key)
        frame = moving or self._still_frame(hand, self.scene, targets)
        labels = {} if self.read_only else labels
        frame = frame._replace(labels=labels, marks_comparison=not self._settings.spot_matches, found=self.marked)
        return Painter(self._look, frame).stamps()

    def _still_frame(self, hand: Hand, scene: Scene, targets: list[Place]) -> Frame:
        highlights = highlights_for(hand.referee, hand.position, self._pointed)
        if hand.source:
            highlights = dict.fromkeys(targets, Highlighted(Highlight.TARGET))
            highlights |= {place: Highlighted(Highlight.HELD, hand.lifted) for place in (hand.source, *hand.partners)}
        if self._asked:
            place, depth = self._asked
            highlights = {place: Highlighted(Highlight.HINT, depth, spared=depth - 1)}
        carried = self.pointer.carried(scene)
        cursor = self.keyboard.settle(scene, self._pile_labels()) if self.keyboard.cursor_shows else None
        absent = {card.spot for card in carried}
        return Frame(scene, highlights=highlights, cursor=cursor, absent=absent, flying=carried)
