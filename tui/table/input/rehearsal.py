"""Finds out what keys would do by pressing them on a spare keyboard, so that a hint's keys are always right."""

from contextlib import suppress

from core.errors import IllegalMoveError
from core.game.canonical import canonical_position
from core.game.shorthand import MoveSequence
from core.rules import DISCARD, Place, Position, Referee
from tui.table.input.hand import Hand
from tui.table.input.keyboard import Keyboard


def keys_make_move(referee: Referee, position: Position, keys: str, pile_keys: dict[Place, str]) -> bool:
    """Whether all of the keys, and no fewer, make a move. Raises IllegalMoveError if the last one is refused."""
    hand, keyboard = Hand(referee, position), Keyboard()
    try:
        for key in keys[:-1]:
            if not keyboard.takes(key, hand, pile_keys) or keyboard.press(key, hand, pile_keys):
                return False
    except IllegalMoveError:
        return False
    return keyboard.takes(keys[-1], hand, pile_keys) and bool(keyboard.press(keys[-1], hand, pile_keys))


def keys_for(referee: Referee, position: Position, moves: MoveSequence, pile_keys: dict[Place, str]) -> list[str]:
    """The labels that make this move while it is pointed out; none if they would make another."""
    hand, keyboard = Hand(referee, position), Keyboard()
    hand.suggested = moves
    sources, target = hand.interaction.sources_and_target(position, moves)
    pressed = []
    with suppress(IllegalMoveError):
        for place in (*sources, target or DISCARD):
            made: MoveSequence = ()
            if label := keyboard.labels(hand, pile_keys).get(place):
                pressed.append(label)
                for key in label:
                    made = keyboard.press(key, hand, pile_keys)
            if made:
                # The hint may end with cards that go home by themselves, which the keys do not play.
                both = (made, moves[: len(made)])
                outcomes = {canonical_position(referee.rules, referee.replay(position, line)) for line in both}
                return pressed if len(outcomes) == 1 else []
    return []
