"""The real command in a real pseudo-terminal."""

import os
import signal

import pytest

from core.store.store import Store
from tests.support.app import parametrize_for_ci
from tests.support.catalogue import ALL_GAMES

pytest.importorskip("pty", reason="this system has no pseudo-terminals")

from tests.support.terminal import BOZO, Terminal

LEAVES_THE_FULL_SCREEN = b"\x1b[?1049l"


def test_a_game_is_picked_played_asked_about_and_quit():
    with Terminal(BOZO) as terminal:
        terminal.wait_for(f"{len(ALL_GAMES)} games")
        terminal.send("golf\r\x1b[200~golf@4\x1b[201~\r")
        terminal.wait_for("Deal 4 ")
        # A click on the Winnable? button.
        terminal.send("\x1b[<0;58;24M\x1b[<0;58;24m")
        terminal.wait_for("it can be won")
        terminal.send("  u")
        terminal.wait_for("Moves 1")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert LEAVES_THE_FULL_SCREEN in terminal.output
    with Store() as store:
        game = store.resume().game
        assert (game.deal.number, game.cursor, len(game.turns)) == (4, 1, 2)


@parametrize_for_ci("ending", ["closed", "terminated"])
@pytest.mark.slow
def test_a_game_and_its_clock_are_saved_when_the_program_is_ended_from_outside(ending):
    with Terminal((*BOZO, "play", "klondike", "--deal", "1")) as terminal:
        terminal.wait_for("Auto-solve")
        terminal.send(" ")
        terminal.wait_for("Moves 1")
        terminal.send("")
        while "0:" not in terminal.new_text.replace("0:00", ""):
            terminal.wait_for("0:")
            terminal.read(0.1)
        if ending == "closed":
            terminal.hang_up()
            assert terminal.wait_for_exit() == 128 + signal.SIGHUP
        else:
            terminal.process.terminate()
            assert terminal.wait_for_exit() == 0
            assert LEAVES_THE_FULL_SCREEN in terminal.output
    with Store() as store:
        attempt = store.resume()
        assert attempt.game.cursor == 1
        assert attempt.progress.seconds >= 1


@pytest.mark.slow
def test_the_screen_is_drawn_again_after_a_stop_from_outside():
    with Terminal((*BOZO, "play", "klondike", "--deal", "1")) as terminal:
        terminal.wait_for("Auto-solve")
        terminal.send("?")
        terminal.wait_for("Next page")
        terminal.process.send_signal(signal.SIGTSTP)
        while not os.waitpid(terminal.process.pid, os.WUNTRACED | os.WNOHANG)[0]:
            terminal.read(0.05)
        while terminal.read(0.05):
            pass
        terminal.send("")
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_for("Next page")
