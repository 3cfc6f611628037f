"""Make literal moves on the table as a player does, with real key and mouse events, and read the screen.

Events go in at the app, as a terminal's do, and each is waited for: Pilot's own pauses would cost far more.
"""

import asyncio
from itertools import count

from textual import events
from textual.keys import _character_to_key

from core.game import cards_moved
from core.rules import ANY_FOUNDATION, DISCARD, DRAW, STOCK, WASTE, Area, Removal, Transfer
from tui.screens.shell.input_order import OrderedInputApp
from tui.table import TableView
from tui.table.layout import Part

PATIENCE_SECONDS = 60
# Presses carry made-up times, so that only a double click is ever taken for one.
_seconds = count(1)


def table_of(pilot):
    return pilot.app.screen.query_one(TableView)


def screen_lines(app):
    return [strip.text for strip in app.screen._compositor.render_strips()]


def screen_text(app):
    return "\n".join(screen_lines(app))


def is_at_rest(app):
    """No message, layout or repaint is waiting, so the screen is not half of one frame and half of the next."""
    screen = app.screen
    if not screen.is_mounted or screen.size != app.size or screen._dirty_widgets or screen._callbacks:
        return False
    widgets = screen.walk_children(with_self=True)
    if any(node.message_queue_size or node._next_callbacks for node in (app, *widgets)):
        return False
    return not any(widget._layout_required or widget._repaint_required for widget in widgets)


async def until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        for turn in count():
            if condition():
                return
            await asyncio.sleep(0 if turn < 20 else 0.005)


async def send(pilot, event):
    """Post an event, and wait until the table and everything above it have dealt with it."""
    app, table = pilot.app, table_of(pilot)
    event.set_sender(app)
    app.post_message(event)
    # What the table posts in answer queues up behind the first wait, so it is waited for twice.
    # The real application sees a key through by itself.
    seen_through = isinstance(app, OrderedInputApp) and isinstance(event, events.Key) and event.key != "space"
    nodes = [] if seen_through else [table, table, *table.ancestors]
    # The draw key is the screen's, which hands it back to the table.
    for node in (app, *nodes * (2 if getattr(event, "key", "") == "space" else 1)):
        done = asyncio.Event()
        if node.call_later(done.set):
            await until(lambda node=node, done=done: done.is_set() or not node.is_running)


async def press(pilot, *keys):
    for key in keys:
        character = key if len(key) == 1 else " " if key == "space" else None
        await send(pilot, events.Key(_character_to_key(key) if len(key) == 1 else key, character))


async def mouse(pilot, kind, cell, button=1, time=None):
    """Send one mouse event to a cell of the table."""
    x, y = table_of(pilot).region.offset + cell
    event = kind(None, x, y, 0, 0, button, False, False, False)
    event.time = next(_seconds) if time is None else time
    await send(pilot, event)


async def click(pilot, cell, button=1, times=1):
    time = next(_seconds)
    for _ in range(times):
        await mouse(pilot, events.MouseDown, cell, button, time)
        await mouse(pilot, events.MouseUp, cell, button, time)


async def drag_to(pilot, start, end):
    await mouse(pilot, events.MouseDown, start)
    await mouse(pilot, events.MouseMove, (start[0] + 2, start[1]))
    await mouse(pilot, events.MouseMove, end)
    await mouse(pilot, events.MouseUp, end)


def cell_of(table, place, depth=1):
    """A cell where a card shows, or the fold that holds it, or the outline of an empty pile."""
    for spot in table.scene.spots:
        if spot.place == place and spot.part is not Part.NOTHING and spot.depth - spot.folded < depth <= spot.depth:
            return spot.rect.x + spot.rect.width // 2, spot.rect.y
    box = table.scene.boxes[place]
    return box.x + 1, box.y + 1


async def play_by_keys(pilot, move, arrows=False):
    """Make a legal move by pile labels, or with the arrows and Enter, and wait for the table to show the result."""
    table = table_of(pilot)
    hand = table.hand

    async def point(place):
        await _walk_to(pilot, place) if arrows else await press(pilot, *table.labels[place])

    if move == DRAW:
        await press(pilot, "space")
    elif not hand.referee.rules.has_choices:
        await point(DISCARD)
    else:
        first, *others = _places(hand, move)
        if first not in table.labels:
            # In Gaps it is the gap that has a key.
            first, others = others[0], []
        await point(first)
        while first.area is Area.FOUNDATION and hand.source != first:
            await point(first)
        if hand.source and isinstance(move, Transfer):
            await _choose_count(pilot, move)
        for place in others:
            if table.hand is hand and hand.source:
                # One key serves all the foundations, so only the cursor can choose among the empty ones.
                is_chosen = (
                    place.area is Area.FOUNDATION
                    and move.target != ANY_FOUNDATION
                    and not hand.referee.piles.needs_choice_of_foundation
                )
                await (_walk_to(pilot, place) if is_chosen else point(place))
    await until(lambda: table.hand is not hand)


async def play_by_mouse(pilot, move, drag=False):
    """Make a legal move by clicks, or by dragging, and wait for the table to show the result."""
    table = table_of(pilot)
    hand = table.hand
    first, *others = _places(hand, move)
    depth = move.count if isinstance(move, Transfer) else 1
    if move == DRAW and not hand.referee.refusal(hand.position, Transfer(STOCK, DISCARD)):
        # A click would remove this card, as it leaves alone.
        await drag_to(pilot, cell_of(table, STOCK), cell_of(table, WASTE))
    elif move == DRAW:
        await click(pilot, cell_of(table, first))
        if hand.source == STOCK:
            await click(pilot, cell_of(table, first))
    elif not hand.referee.rules.has_choices:
        await click(pilot, cell_of(table, first))
    else:
        # Each click on a fold opens it further.
        while table.scene.spot_at(*cell_of(table, first, depth)).depth != depth:
            await click(pilot, cell_of(table, first, depth))
        if drag:
            await drag_to(pilot, cell_of(table, first, depth), cell_of(table, others.pop(0)))
        else:
            await click(pilot, cell_of(table, first, depth))
        for place in others:
            if table.hand is hand and hand.source:
                await click(pilot, cell_of(table, place))
    await until(lambda: table.hand is not hand)


def _places(hand, move):
    sources, target = hand.interaction.sources_and_target(hand.position, (move,))
    return [*sources] if isinstance(move, Removal) or target is None else [*sources, target]


async def _choose_count(pilot, move):
    hand = table_of(pilot).hand
    if hand.interaction.numbers_piles or move.target.area is not Area.TABLEAU:
        return
    if cards_moved(hand.interaction.move_sequences(hand.position, move.source, move.target)[0]) == move.count:
        return
    while hand.count != move.count:
        await press(pilot, "down" if hand.lifted > move.count else "up")


async def _walk_to(pilot, place):
    keyboard = table_of(pilot).keyboard
    for _ in range(len(table_of(pilot).scene.boxes) + 2):
        if keyboard.cursor_shows and keyboard.cursor == place:
            return await press(pilot, "enter")
        await press(pilot, "right")
    raise AssertionError(f"the cursor never reaches {place}")
