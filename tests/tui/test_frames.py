"""What is sent to the terminal, read back by a terminal emulator."""

import random
import signal
import time

import pyte
import pytest
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.geometry import Region
from textual.strip import Strip

from tests.support.app import remember
from tests.support.terminal import BOZO, Terminal
from tui.frames import TerminalPicture

WIDTH, HEIGHT = 24, 3
STYLES = [None, *map(Style.parse, ("red", "on #123456", "bold #ff0000 on #123456", "reverse blue", "underline on red"))]
CONSOLE = Console(color_system="truecolor")


def cells(output, size=(WIDTH, HEIGHT)):
    """What shows in each cell. Of a plain blank, that is only its paper."""
    screen = pyte.Screen(*size)
    pyte.Stream(screen).feed(output)
    shown = (screen.buffer[y][x] for y in range(size[1]) for x in range(size[0]))
    return [cell.bg if cell.data == " " and not (cell.reverse or cell.underscore) else cell for cell in shown]


def random_strip(chance, width):
    texts = chance.choices(["  ", "     ", "ab", "♠", "a b"], k=width)
    return Strip([Segment(text, chance.choice(STYLES)) for text in texts]).crop(0, width)


@pytest.mark.parametrize("seed", range(5))
def test_the_changes_add_up_to_what_textual_would_have_shown_even_if_frames_are_dropped(seed):
    chance, picture, ours, textuals = random.Random(seed), TerminalPicture(), "", ""
    for frame in range(25):
        if frame % 10 == 0:
            update = LayoutUpdate([[random_strip(chance, WIDTH)] for _ in range(HEIGHT)], Region(0, 0, WIDTH, HEIGHT))
        else:
            cut, y = chance.randrange(1, WIDTH), chance.randrange(HEIGHT)
            chops = {0: random_strip(chance, cut), cut: random_strip(chance, WIDTH - cut)}
            span = chance.choice([(y, 0, cut), (y, cut, WIDTH), (y, 0, WIDTH)])
            update = ChopsUpdate([chops] * HEIGHT, [span], [[cut, WIDTH]] * HEIGHT)
        picture.take(update)
        textuals += update.render_segments(CONSOLE)
        if chance.random() < 0.6:
            ours += picture.render_segments(CONSOLE)
            assert cells(ours) == cells(textuals)


def test_nothing_is_sent_twice_until_the_terminal_may_have_lost_it():
    picture = TerminalPicture()

    def sent(*texts):
        row = Strip(Segment(text, style) for text, style in zip(texts, STYLES, strict=False))
        picture.take(LayoutUpdate([[row]], Region(0, 0, row.cell_length, 1)))
        return picture.render_segments(CONSOLE)

    assert "接龙" in sent("接龙", "Moves 1") and sent("接龙", "Moves 1") == ""
    assert sent("接龙", "Moves 2") == "\x1b[1;5H\x1b[31mMoves 2\x1b[0m"
    picture.forget_terminal()
    assert "接龙" in picture.render_segments(CONSOLE)


def test_a_frame_names_each_colour_once():
    picture, rows = TerminalPicture(), [[Strip([Segment("ab", STYLES[2]), Segment("cd", STYLES[1])])]] * HEIGHT
    picture.take(LayoutUpdate(rows, Region(0, 0, 4, HEIGHT)))
    assert picture.render_segments(CONSOLE).count("48;2;18;52;86") == 1


def settle(terminal):
    while terminal.read(0.7):
        pass


@pytest.mark.slow
@pytest.mark.parametrize(("animations", "most"), [(True, 50_000), (False, 10_000)])
def test_a_move_sends_little_and_leaves_the_terminal_as_a_fresh_picture_would(animations, most):
    remember(animations=animations)
    with Terminal((*BOZO, "play", "freecell@ms:1"), (120, 40)) as terminal:
        terminal.wait_for("Auto-solve")
        settle(terminal)
        terminal.send("6z")
        terminal.wait_for("Moves 1")
        settle(terminal)
        assert len(terminal.new_bytes) < most
        terminal.send("6x?")
        terminal.wait_for("Next page")
        settle(terminal)
        shown = cells(terminal.output.decode(), (120, 40))
        terminal.send("")
        terminal.process.send_signal(signal.SIGWINCH)
        terminal.wait_for("Next page")
        settle(terminal)
        assert cells(terminal.new_bytes.decode(), (120, 40)) == shown


@pytest.mark.slow
def test_frames_are_dropped_while_the_terminal_takes_nothing(bozo_home):
    with Terminal((*BOZO, "play", "spider@1"), (200, 60)) as terminal:
        terminal.wait_for("Auto-solve")
        settle(terminal)
        start = len(terminal.output)
        for key in " u" * 20 + "  ":
            terminal.send(key)
            time.sleep(0.1)
        terminal.wait_for("Moves 2")
        settle(terminal)
        # Each of those 42 turns would send 30 kB or more to a terminal that kept up.
        assert len(terminal.output) - start < 200_000
