"""A stand-in for the play screen that records what the coach tells it."""

import asyncio
import re
from dataclasses import replace

from core.cards import format_card
from core.coach.limits import DealSearchLimits, Limits
from core.coach.live.coach import Coach
from core.coach.wording import WIDTH
from core.dealing import parse_deal
from core.game import Game
from core.notation import parse_position
from core.rules import built_in
from core.solver import Budget
from core.store.saves.attempt import GameAttempt, Progress
from core.store.settings import Settings
from core.store.tables.counting import Origin
from tui.keys import COMMANDS

AMPLE = Budget(nodes=5_000_000)
UNHURRIED = DealSearchLimits(3600, 3600)
SLIGHT = Budget(nodes=2000)
# The room for the rest of a message beside the buttons.
RUN_ON = 36
PLAN = re.compile(r"[^:.]+: (move \d+ of \d+|\d+ moves, this is the \w+)\. ")
# No limit is a time, so a loaded machine gives the same answers.
PATIENT = replace(
    Limits(AMPLE, AMPLE, AMPLE, 3600, UNHURRIED, UNHURRIED, background_delay=3600, pace=0),
    advice=SLIGHT,
    outlook=Budget(nodes=20_000),
    outlook_samples=20,
    furthest=SLIGHT,
    fallback_hint=Budget(nodes=200),
    grading=SLIGHT,
    grading_seconds=0,
)

# Playing the 3 first loses; playing the ace first wins.
GOLF_FORK = """
game: golf
foundation: {rest} 2S
tableau: 5C 4C 3C
tableau: 2H AH
tableau: -
tableau: -
tableau: -
tableau: -
tableau: -
"""


def dealt(game, deal):
    return Game.dealt(built_in(game), parse_deal(str(deal)))


def golf_fork():
    used = {"2S", "5C", "4C", "3C", "2H", "AH"}
    cards = (rank + suit for suit in "SHCD" for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split())  # noqa: SIM905
    return Game(*parse_position(GOLF_FORK.format(rest=" ".join(card for card in cards if card not in used))))


async def until_done(slot):
    """Wait until a `OneTask` has no task left, raising what any of them raised."""
    awaited = None
    while (task := slot.current) and task is not awaited:
        awaited = task
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()


class Table:
    def __init__(self, game, store=None, limits=None, **settings):
        self.store, self.settings = store, replace(Settings(), **settings)
        self.attempt = self._attempt(game)
        self.messages, self.badges, self.questions = [""], [""], []
        self.pointed = self.on_yes = self.previewed = None
        self.is_guided = False
        # The plans that messages began with, which `messages` leaves out.
        self.plans = []
        self.coach = Coach(self, replace(PATIENT, **limits or {}))
        self.coach.game_changed()

    def _attempt(self, game):
        return (
            self.store.start(game) if self.store else GameAttempt(game, Progress(Origin.RANDOM), lambda attempt: None)
        )

    @property
    def game(self):
        return self.attempt.game

    def open(self, game):
        self.attempt, self.pointed = self._attempt(game), None
        self.coach.game_changed()

    async def press(self, command):
        """Give a command, and return the message that it ends with."""
        getattr(self.coach, command)()
        return await self.settled()

    async def settled(self):
        await until_done(self.coach.conversation.task)
        return self.messages[-1]

    async def until_thinking(self):
        while not self.badges[-1].startswith("Thinking"):
            assert self.coach.conversation.task.is_running
            await asyncio.sleep(0.01)

    def play(self, moves):
        self.game.play(moves, self.settings.auto_play)
        self._changed(by_player=True)

    def undo(self):
        self.game.undo()
        self._changed(by_player=True)

    async def follow_hints(self, most=2000):
        """Play the first hint until there is none, and return the hints' messages."""
        messages = []
        while not self.game.is_won and len(messages) < most:
            message = await self.press("hint")
            if not self.pointed:
                break
            messages.append(message)
            self.play(self.pointed)
        return messages

    def _changed(self, by_player):
        self.pointed = None
        self.attempt.save()
        self.coach.position_changed(by_player)

    # The coach's front end

    def say(self, text):
        may_run_on = any(words in text for words in (" - ", "could lie", "? That", "is paused"))
        assert len(text) <= WIDTH + RUN_ON * may_run_on, text
        plan = PLAN.match(text)
        self.plans += [plan[0]] if plan else []
        self.messages.append(text[plan.end() :] if plan else text)

    def show_verdict(self, text, verdict):
        self.badges.append(text)

    def point_at(self, moves):
        self.pointed = moves

    def has_room_for(self, text):
        return len(text) <= WIDTH + RUN_ON

    def preview(self, view, plan):
        self.previewed = plan

    def describe(self, moves, position=None):
        self.game.referee.replay(position or self.game.position, moves)
        return str(moves[0])

    def name_of(self, card):
        return format_card(card)

    def key_for(self, action):
        return COMMANDS[action].key

    def play_for_player(self, moves):
        self.game.play(moves)
        self._changed(by_player=False)

    def play_hint(self, moves, message):
        self.say(message)
        self.play(moves)

    def go_to(self, cursor):
        self.game.go_to(cursor)
        self._changed(by_player=False)

    def ask(self, question, on_yes):
        self.questions.append(question)
        self.on_yes = on_yes

    def auto_state_changed(self):
        pass
