"""Fit the covered cards of a pile into a number of slots: rows in a column, strips in a fan."""

from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from core.cards import Pile, suit_of

# Any pile folds into this many: the face-down cards, a fold, the card in focus, and another fold.
FEWEST_SLOTS = 4
# A top card is cut down to this before the cards under it are folded.
SHORTEST_TOP, NARROWEST_TOP = 2, 4
SHORTEST_COLUMN = SHORTEST_TOP + FEWEST_SLOTS
SHORTEST_FAN = NARROWEST_TOP + 2 * FEWEST_SLOTS
_SHORTEST_RUN = 3


class Fold(Enum):
    NONE = auto()
    # Consecutive cards of one suit: the two ends tell all of it.
    RUN = auto()
    # Two cards side by side, both readable.
    PAIR = auto()
    # Any cards, face up or down, shown as a count.
    HEAP = auto()


class Slot(NamedTuple):
    """The cards from `start` up to `stop`, sharing one slot."""

    start: int
    stop: int
    fold: Fold = Fold.NONE


def fold_pile(covered: Pile, face_down: int, slots: int, focus: int | None = None) -> list[Slot]:
    """Fold no more than is needed, and first in the ways that hide the least. The card at `focus` stays readable."""
    faces = [Slot(index, index + 1) for index in range(face_down, len(covered))]
    back_slots = min(face_down, max(slots - len(faces), 1))
    heaped = face_down - back_slots + 1
    backs = [Slot(index, index + 1) for index in range(heaped, face_down)]
    if face_down:
        backs.insert(0, Slot(0, heaped, Fold.HEAP if heaped > 1 else Fold.NONE))
    room = slots - back_slots
    if len(faces) > room:
        faces = _heap(_pair(_fold_runs(faces, covered, room, focus), room), room, focus)
    return backs + faces


def _merged(faces: list[Slot], start: int, stop: int, fold: Fold) -> list[Slot]:
    """The slots, with those that hold the cards from `start` to `stop` made one."""
    return sorted([Slot(start, stop, fold), *(slot for slot in faces if not start <= slot.start < stop)])


def _fold_runs(faces: list[Slot], covered: Pile, room: int, focus: int | None) -> list[Slot]:
    def run_of(index: int) -> object:
        # Along a run the card falls by one as the index rises by one.
        return None if index == focus else (covered[index] + index, suit_of(covered[index]))

    runs = [list(run) for _, run in groupby((slot.start for slot in faces), run_of)]
    for run in sorted(runs, key=len, reverse=True):
        if len(faces) > room and len(run) >= _SHORTEST_RUN:
            length = min(max(len(faces) - room + 1, _SHORTEST_RUN), len(run))
            faces = _merged(faces, run[0], run[0] + length, Fold.RUN)
    return faces


def _pair(faces: list[Slot], room: int) -> list[Slot]:
    at = 0
    while len(faces) > room and at + 1 < len(faces):
        if faces[at].fold is faces[at + 1].fold is Fold.NONE:
            faces = _merged(faces, faces[at].start, faces[at + 1].stop, Fold.PAIR)
        at += 1
    return faces


def _heap(faces: list[Slot], room: int, focus: int | None) -> list[Slot]:
    kept = next((at for at, slot in enumerate(faces) if focus in range(slot.start, slot.stop)), len(faces))
    for side in (faces[:kept], faces[kept + 1 :]):
        heap = side[: max(len(faces) - room + 1, 0)]
        if len(heap) > 1:
            faces = _merged(faces, heap[0].start, heap[-1].stop, Fold.HEAP)
    return faces
