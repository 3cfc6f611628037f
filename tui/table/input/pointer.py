"""Clicks and drags, built from the button going down, moving and coming up."""

from typing import NamedTuple

from textual.geometry import Region

from core.game.shorthand import MoveSequence
from core.rules import DRAW, STOCK, Area, Place
from tui.clicks import ClickTarget
from tui.table.input.hand import Hand
from tui.table.layout import CardSpot, Scene
from tui.table.paint.look import Highlight
from tui.table.paint.painter import Flying


class Press(NamedTuple):
    x: int
    y: int
    place: Place | None
    spot: CardSpot | None

    def is_near(self, x: int, y: int) -> bool:
        """A pointer that drifts by one cell has not begun to drag."""
        return abs(x - self.x) <= 1 and abs(y - self.y) <= 1


class Pointer:
    def __init__(self) -> None:
        self.press: Press | None = None
        # Where the pointer is during a drag.
        self.dragged_to: tuple[int, int] | None = None
        # The last click, if it played nothing, so that a second may make a double click of it.
        self._first_click: Press | None = None
        # The last click was a move in itself, so a quick second one would play whatever lies there now.
        self._click_played = False

    def forget(self) -> None:
        self.press = self.dragged_to = None

    def click_target(self, x: int, y: int, hand: Hand, scene: Scene) -> ClickTarget:
        place = scene.place_at(x, y)
        if place and (hand.draws_when_touched(place) or (place == STOCK and STOCK not in hand.targets())):
            return ClickTarget(STOCK, repeats=not self._click_played and _is_routine_draw(hand))
        return ClickTarget(repeats=not self._click_played)

    def down(self, x: int, y: int, scene: Scene, is_second_click: bool) -> None:
        self.press, self.dragged_to = Press(x, y, scene.place_at(x, y), scene.spot_at(x, y)), None
        if not is_second_click:
            self._first_click = None

    def move(self, x: int, y: int, hand: Hand) -> None:
        press = self.press
        if press is None or press.spot is None:
            return
        if self.dragged_to is None:
            place, depth = press.spot.place, press.spot.depth
            if press.is_near(x, y) or hand.draws_when_touched(place) or not hand.referee.rules.has_choices:
                return
            self.forget()
            hand.reach_for(place, depth, press.spot.face_up)
            hand.pick_up(place, depth)
            self.press = press
        self.dragged_to = (x, y)

    def carried(self, scene: Scene) -> list[Flying]:
        """The dragged cards, hanging from the pointer by the point where they were taken."""
        if self.press is None or self.press.spot is None or self.dragged_to is None:
            return []
        taken = self.press.spot
        x = taken.whole.x + self.dragged_to[0] - self.press.x
        y = taken.whole.y + self.dragged_to[1] - self.press.y
        spots = [spot for spot in scene.spots if spot.place == taken.place and spot.depth <= taken.depth]
        return [Flying(spot, x, y + row, Highlight.HELD) for row, spot in enumerate(spots)]

    def up(self, x: int, y: int, hand: Hand, scene: Scene) -> MoveSequence:
        self.move(x, y, hand)
        press, carried = self.press, self.carried(scene)
        self.forget()
        if press is None:
            return ()
        first_click, self._first_click, self._click_played = self._first_click, None, False
        if carried:
            return _drop(carried[0], x, y, hand, scene)
        if not press.is_near(x, y) and scene.place_at(x, y) != press.place and hand.referee.rules.has_choices:
            return hand.draw() if press.place == STOCK else ()
        if first_click:
            return _second_click(first_click, hand)
        # Set before the click is played, because a refused click raises and may still begin a double click.
        self._first_click = press
        return self._note_click(_click(press, hand), hand)

    def _note_click(self, moves: MoveSequence, hand: Hand) -> MoveSequence:
        if moves:
            self._first_click, self._click_played = None, moves != (DRAW,) or not _is_routine_draw(hand)
        return moves

    def wheel(self, change: int, hand: Hand) -> None:
        if self.dragged_to is None:
            hand.step(change)

    def right_click(self, x: int, y: int, hand: Hand, scene: Scene) -> MoveSequence:
        self.forget()
        hand.put_down()
        place = scene.place_at(x, y)
        if place is None:
            return ()
        return self._note_click(hand.play_obvious(place, _reach(place, scene.spot_at(x, y), hand)), hand)


def _is_routine_draw(hand: Hand) -> bool:
    """Whether a double click on the stock should draw twice. It must not deal twice, or use up a limited pass."""
    draw = hand.referee.piles.draw
    is_pass_spent = not hand.position.stock and draw.passes is not None
    return not hand.referee.rules.has_choices or (draw.goes_to_one_pile and not is_pass_spent)


def _reach(place: Place, spot: CardSpot | None, hand: Hand) -> int | None:
    """How many cards the player means to lift, if they pointed at one. Where there is no choice, any card will do."""
    if spot is None or place == STOCK or not hand.referee.rules.has_choices:
        return None
    hand.reach_for(place, spot.depth, spot.face_up)
    return spot.depth


def _second_click(first: Press, hand: Hand) -> MoveSequence:
    """The card of the first click is played, whatever was held before that."""
    place = first.place
    if place is None or hand.partners:
        return ()
    # A foundation or a space that refused the held card was meant to take one, and not to give.
    was_target = place != hand.source and (place.area is Area.FOUNDATION or not hand.position.pile(place))
    return () if was_target else hand.play_obvious(place, _reach(place, first.spot, hand))


def _click(press: Press, hand: Hand) -> MoveSequence:
    place = press.place
    if place is None:
        hand.put_down()
        return ()
    depth = _reach(place, press.spot, hand) if hand.source in (None, place) else None
    if place == hand.source and place != STOCK:
        # Another card of the held pile changes how many are held; the same card lets go.
        if place.area is Area.TABLEAU and depth not in (None, hand.depth):
            hand.depth = depth
        else:
            hand.put_down()
        return ()
    moves = hand.touch(place, depth)
    # A stock whose face-up card has no partner can only be meant to turn.
    return hand.draw() if hand.source == STOCK and not hand.targets() else moves


def _drop(first: Flying, x: int, y: int, hand: Hand, scene: Scene) -> MoveSequence:
    """Play the cards onto the pile under the pointer, or over bare felt onto the nearest pile that they touch."""
    card = Region(first.x, first.y, *first.spot.size)

    def remoteness(place: Place) -> tuple[int, int]:
        """The distance from the pointer, in cell widths. A tie goes to the pile that the card overlaps more."""
        zone = scene.boxes[place].zone
        across, down = max(zone.x - x, x - (zone.right - 1), 0), max(zone.y - y, y - (zone.bottom - 1), 0)
        return across + 2 * down, -zone.intersection(card).area

    touched = (place for place, box in scene.boxes.items() if box.zone.overlaps(card))
    target = scene.place_at(x, y) or min(touched, key=remoteness, default=None)
    if target is None or target == hand.source:
        hand.put_down()
        return ()
    return hand.play_onto(target)
