"""Handles the keys of the piles, and the cursor that the arrows move."""

from string import digits

from core.errors import IllegalMoveError
from core.game.shorthand import MoveSequence
from core.rules import ANY_FOUNDATION, STOCK, Area, Place
from tui.table.input.hand import Hand
from tui.table.layout import PileBox, Scene


class Keyboard:
    def __init__(self) -> None:
        self.cursor: Place | None = None
        # Where the cursor last lay.
        self._box: PileBox | None = None
        # The cursor stays out of sight until the arrows are used.
        self.cursor_shows = False
        # The first key of a label of two.
        self.typed = ""

    def labels(self, hand: Hand, pile_keys: dict[Place, str]) -> dict[Place, str]:
        """The labels to show now. While a pile of a numbered row is held, its targets are labelled by distance."""
        if hand.source is None or not hand.interaction.numbers_piles:
            return {place: label for place, label in pile_keys.items() if label.startswith(self.typed)}
        return {place: str((hand.source.slot or 0) - (place.slot or 0)) for place in hand.targets()}

    def takes(self, key: str, hand: Hand, pile_keys: dict[Place, str]) -> bool:
        """Whether the key is for the piles."""
        if key in tuple(digits) and (self.typed or hand.interaction.numbers_piles):
            return True
        return any(label[:1] == key for label in pile_keys.values())

    def press(self, key: str, hand: Hand, pile_keys: dict[Place, str]) -> MoveSequence:
        self.cursor_shows = False
        if hand.interaction.numbers_piles:
            return self._press_digit(key, hand, self.labels(hand, pile_keys))
        # Only a digit can be the second key of a label.
        typed, self.typed = (self.typed if key.isdecimal() else "") + key, ""
        place = next((place for place, label in pile_keys.items() if label == typed), None)
        if place is None:
            if len(typed) > 1:
                raise IllegalMoveError(f"no pile has the keys {typed}")
            self.typed = typed
            return ()
        if place.area is Area.FOUNDATION and not hand.referee.piles.needs_choice_of_foundation:
            if hand.source is not None and hand.source.area is not Area.FOUNDATION:
                return hand.play_onto(ANY_FOUNDATION)
            if hand.referee.piles.gives_back:
                hand.pick_up_next_foundation()
                return ()
        only_takes = place.area in (Area.FOUNDATION, Area.DISCARD) and not hand.referee.piles.at[place].gives_to
        if only_takes and hand.source is None and hand.referee.rules.has_choices:
            raise IllegalMoveError(f"press a card's key first, then {typed}")
        return hand.touch(place)

    def _press_digit(self, digit: str, hand: Hand, labels: dict[Place, str]) -> MoveSequence:
        typed, self.typed = self.typed + digit, ""
        place = next((place for place, label in labels.items() if label == typed), None)
        if hand.source is not None:
            if place is None:
                raise IllegalMoveError(f"press {' or '.join(sorted(labels.values()))}, for how far the pile goes")
            return hand.play_onto(place)
        if place is None:
            if not any(label.startswith(typed) for label in labels.values()):
                raise IllegalMoveError(f"no pile's number starts with {typed}: type two digits, as in 07")
            self.typed = typed
            return ()
        hand.pick_up(place)
        return () if len(hand.targets()) > 1 else hand.play_obvious(place)

    def act(self, action: str, hand: Hand, scene: Scene, pile_keys: dict[Place, str]) -> MoveSequence:
        self.typed = ""
        if action == "cancel":
            hand.put_down()
            return ()
        if hand.source and not self.cursor_shows:
            self.cursor = hand.source
        cursor = self.settle(scene, pile_keys)
        if cursor is None:
            return hand.draw() if action == "select" and not scene.rules.has_choices else ()
        if action in ("up", "down") and cursor == hand.source and hand.step(1 if action == "up" else -1):
            return ()
        if action == "select" and (self.cursor_shows or hand.source or not scene.rules.has_choices):
            return hand.touch(cursor)
        if self.cursor_shows or hand.source:
            self.cursor = _neighbour(scene, _stops(scene, pile_keys), cursor, action)
        self.cursor_shows = True
        return ()

    def settle(self, scene: Scene, pile_keys: dict[Place, str]) -> Place | None:
        """The cursor's pile. If that has left play, the cursor first moves to the nearest one that has not."""
        stops = _stops(scene, pile_keys)
        if not stops:
            return None
        if self.cursor not in stops:
            piles = [place for place in stops if place.area is Area.TABLEAU] or stops[-1:]
            self.cursor = min(piles, key=lambda place: _distance(scene.boxes[place], self._box) if self._box else 0)
        self._box = scene.boxes[self.cursor]
        return self.cursor


def _distance(box: PileBox, other: PileBox) -> int:
    return abs(box.x - other.x) + 2 * abs(box.y - other.y)


def _stops(scene: Scene, pile_keys: dict[Place, str]) -> list[Place]:
    """The piles that the cursor visits, in reading order."""
    boxes = [box for place, box in scene.boxes.items() if place in pile_keys or place == STOCK]
    boxes.sort(key=lambda box: (box.order, box.x, box.y))
    return [box.place for box in boxes]


def _neighbour(scene: Scene, stops: list[Place], cursor: Place, direction: str) -> Place:
    if direction in ("left", "right"):
        return stops[(stops.index(cursor) + (1 if direction == "right" else -1)) % len(stops)]
    here, sign = scene.boxes[cursor], 1 if direction == "down" else -1
    ahead = [box for box in map(scene.boxes.__getitem__, stops) if (box.y - here.y) * sign > 0]
    return min(ahead, key=lambda box: _distance(box, here), default=here).place
