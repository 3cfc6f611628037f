"""Animations, each a function from the time since it began to a frame. The game never waits for one."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from math import sqrt
from random import Random
from typing import NamedTuple

from core.cards import Card, rank_of
from core.errors import IllegalMoveError
from core.rules import DISCARD, DRAW, STOCK, Area, Move, referee_for
from tui.table.layout import CardSpot, Part, Scene, Size, lay_out
from tui.table.paint.painter import Flying, Frame, highlights_for

MOVE_SECONDS = 0.15
# However many moves a turn holds, they share this long.
TURN_SECONDS = 1.5
# How long a match that is discarded for the player stays on show.
MATCH_SECONDS = 0.55
DEAL_SECONDS = 0.6
WIN_SECONDS = 8.0
# What an animation may send to the terminal. One that would send more gets fewer frames.
TURN_BYTES, DEAL_BYTES = 24_000, 80_000
# A bouncing card moves in steps, and leaves its picture at the last few. With more decks than one, trails are shorter.
_STEPS_A_SECOND, _LONGEST_FLIGHT, _TRAIL_STEPS = 30, 54, 14


class Clip(NamedTuple):
    """`frame` takes the part of the clip that has passed, from 0 to 1."""

    seconds: float
    frame: Callable[[float], Frame]


def turn_clips(before: Scene, after: Scene, moves: Sequence[Move]) -> list[Clip]:
    """One clip for each move, if the moves lead from one scene to the other; otherwise, as for an undo, one for all."""
    referee, positions = referee_for(after.rules), [before.position]
    with suppress(IllegalMoveError):
        for move in moves:
            positions.append(referee.apply(positions[-1], move))
    if positions[-1] != after.position or len(positions) == 1:
        positions, moves = [before.position, after.position], ()

    @cache
    def scene(step: int) -> Scene:
        return lay_out(after.rules, positions[step], after.window, None, after.arranged_as, after.largest_card) or after

    @cache
    def journeys(step: int) -> list[tuple[CardSpot, CardSpot]]:
        return list(_journeys(scene(step), scene(step + 1)))

    def glide(step: int, passed: float) -> Frame:
        flying = [_between(old.whole.offset, new, passed) for old, new in journeys(step)]
        return Frame(scene(step + 1), absent={card.spot for card in flying}, flying=flying)

    def pause(step: int) -> Clip:
        highlights = highlights_for(referee, positions[step], moves[step : step + 1])
        return Clip(MATCH_SECONDS, lambda _: Frame(scene(step), highlights=highlights))

    seconds = min(MOVE_SECONDS, TURN_SECONDS / (len(positions) - 1))
    clips = []
    for step in range(len(positions) - 1):
        if step and referee.piles.row.is_drawn and moves[step] != DRAW:
            clips.append(pause(step))
        clips.append(Clip(seconds, partial(glide, step)))
    return clips


def _journeys(before: Scene, after: Scene) -> Iterator[tuple[CardSpot, CardSpot]]:
    """Where each card that changed piles was, and is. A row renumbers its piles, so there the cells are compared."""

    def whereabouts(scene: Scene, spot: CardSpot) -> object:
        if scene.layout.closes_up and spot.place.area is Area.TABLEAU:
            return spot.card, spot.rect if spot.part is Part.WHOLE else None
        return spot.card, spot.place, len(scene.position.pile(spot.place)) - spot.depth

    old = {whereabouts(before, spot): spot for spot in before.spots}
    new = {whereabouts(after, spot): spot for spot in after.spots}
    departed: dict[Card, list[CardSpot]] = defaultdict(list)
    for key, spot in old.items():
        if key not in new:
            departed[spot.card].append(spot)
    for key, spot in new.items():
        if key not in old and departed[spot.card]:
            yield departed[spot.card].pop(0), spot


def _between(start: tuple[int, int], spot: CardSpot, passed: float) -> Flying:
    eased, end = 1 - (1 - passed) ** 2, spot.whole
    return Flying(spot, round(start[0] + (end.x - start[0]) * eased), round(start[1] + (end.y - start[1]) * eased))


def deal_clip(scene: Scene) -> Clip:
    """The cards fly out from the stock, or from the near edge of the table, bottom cards first."""
    stock = scene.boxes.get(STOCK)
    origin = (stock.x, stock.y) if stock else (scene.window.width // 2, scene.window.height)
    dealt = [spot for spot in scene.spots if spot.place != STOCK]
    dealt.sort(key=lambda spot: len(scene.position.pile(spot.place)) - spot.depth)
    flight = MOVE_SECONDS / DEAL_SECONDS

    def frame(passed: float) -> Frame:
        flown = {spot: (passed - (1 - flight) * turn / len(dealt)) / flight for turn, spot in enumerate(dealt)}
        flying = [_between(origin, spot, part) for spot, part in flown.items() if 0 < part < 1]
        return Frame(scene, absent={spot for spot, part in flown.items() if part < 1}, flying=flying)

    return Clip(DEAL_SECONDS if dealt else 0, frame)


def win_clip(scene: Scene) -> Clip:
    """Every card leaps off in turn and bounces away. Its trail fades behind it, so a late frame costs no more."""
    leapers = _leapers(scene)
    trail = max(_TRAIL_STEPS * 52 // max(len(leapers), 52), 1)
    steps = round(WIN_SECONDS * _STEPS_A_SECOND)
    last_leap = steps - _LONGEST_FLIGHT - trail
    leaps = [turn * last_leap // max(len(leapers) - 1, 1) for turn in range(len(leapers))]

    @cache
    def path(turn: int) -> list[Flying]:
        return list(_bounce(leapers[turn]._replace(face_up=True), turn, scene.window))

    def frame(passed: float) -> Frame:
        step = int(passed * steps)
        gone, left = bisect(leaps, step - _LONGEST_FLIGHT - trail), bisect(leaps, step)
        flying, trails = list[Flying](), list[Flying]()
        for turn in range(gone, left):
            flown = step - leaps[turn]
            trails += path(turn)[max(flown - trail, 0) : flown]
            flying += path(turn)[flown : flown + 1]
        return Frame(scene, absent=set(leapers[:left]), flying=flying, trails=trails)

    return Clip(WIN_SECONDS if leapers else 0, frame)


def _leapers(scene: Scene) -> list[CardSpot]:
    """The piles give their top cards in turn, the highest first. The hours of a clock go one by one, from the kings."""
    spots = list(scene.spots)
    if scene.layout.is_dial:
        return sorted(spots, key=lambda spot: (-rank_of(spot.card), spot.depth))
    spots.sort(key=lambda spot: (spot.depth, -rank_of(spot.card)))
    if DISCARD in scene.boxes or not spots:
        return spots
    # Discards that have no pile of their own lie under a lone card that is left, or else follow the last of many.
    cards = sorted(scene.position.discard, key=rank_of, reverse=True)
    unseen = [spots[-1]._replace(card=card, place=DISCARD) for card in cards]
    return spots + unseen if spots[1:] else unseen + spots


def _bounce(spot: CardSpot, turn: int, window: Size) -> Iterator[Flying]:
    """The card is off the table within the longest flight."""
    chance = Random(turn)
    (x, top, width, _), floor = spot.whole, window.height - spot.size.height
    # Most cards head for the far side of the table, each at its own pace.
    is_leftward = (2 * x + width > window.width) == (chance.random() < 0.8)
    distance = -x - width if is_leftward else window.width - x
    steps = round(_LONGEST_FLIGHT * chance.uniform(0.65, 1) * sqrt(abs(distance) / (window.width + width)))
    gravity = window.height / 130
    # It leaps at least halfway to the top of the table.
    y, fall = float(top), -sqrt(2 * gravity * top * chance.uniform(0.5, 1))
    for step in range(steps):
        yield Flying(spot, x + distance * step // steps, round(y))
        fall += gravity
        y += fall
        if y > floor:
            y, fall = floor, -0.8 * fall


class _Ration(NamedTuple):
    start: float
    end: float
    allowed: int
    sent_before: int


class ClipQueue:
    """Clips played one after another, by the clock: a slow terminal drops frames and takes no longer."""

    def __init__(self) -> None:
        # Each with the times at which it starts and ends.
        self._clips: list[tuple[float, float, Clip]] = []
        self._ration: _Ration | None = None

    def add(self, clips: Sequence[Clip], now: float) -> None:
        start = max(now, self._clips[-1][1]) if self._clips else now
        for clip in clips:
            self._clips.append((start, start + clip.seconds, clip))
            start += clip.seconds

    def clear(self) -> None:
        self._clips, self._ration = [], None

    def ration(self, allowed: int, sent_before: int) -> None:
        """Spread this many bytes evenly over the clips that are queued now."""
        if self._clips:
            self._ration = _Ration(self._clips[0][0], self._clips[-1][1], allowed, sent_before)

    def is_over_ration(self, now: float, sent: int) -> bool:
        if self._ration is None:
            return False
        start, end, allowed, sent_before = self._ration
        return now < end and (sent - sent_before) * (end - start) > allowed * (now - start)

    def frame(self, now: float) -> Frame | None:
        """None once everything has been played."""
        self._clips = [timed for timed in self._clips if now < timed[1]]
        if not self._clips:
            return None
        start, end, clip = self._clips[0]
        return clip.frame(max(now - start, 0) / (end - start))
