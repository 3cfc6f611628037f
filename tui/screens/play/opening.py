"""Which game goes on the table: a given one, a saved one or a new deal."""

import secrets
from typing import NamedTuple

from core.dealing import parse_shuffle
from core.game import Game, random_deal
from core.rules import Rules
from core.store import Attempt, Origin
from core.store.saves import SavedGame
from tui.screens.profile import Profile


class Opening(NamedTuple):
    attempt: Attempt
    message: str = ""
    # The deal is a stand-in, until the solver has found a winnable one.
    wants_winnable: bool = False


def first_opening(profile: Profile, game: Game | None, rules: Rules | None) -> Opening | None:
    """None for a player who has no last game, and has yet to pick one."""
    if game is not None:
        return given_game(profile, game)
    if rules is None and (attempt := profile.store.resume()):
        return _resumed(attempt, profile.settings.winnable_only)
    rules = rules or profile.store.last_rules()
    return saved_or_new(profile, rules) if rules else None


def given_game(profile: Profile, game: Game) -> Opening:
    """A saved game of the same deal is taken up again. Any other stays saved."""
    if saved := profile.store.resume_deal(game):
        return _resumed(saved)
    attempt = profile.store.start(game)
    if game.has_blanks:
        return Opening(attempt, "Real cards: you name each one as it turns up. This game is practice.")
    return Opening(
        attempt, f"This game is practice and will not count: {attempt.practice}." if attempt.practice else ""
    )


def picked(profile: Profile, choice: Rules | SavedGame, last: Game | None = None) -> Opening | None:
    """None for a saved game that can no longer be had."""
    if isinstance(choice, Rules):
        return saved_or_new(profile, choice, last)
    attempt = profile.store.resume_saved(choice)
    return _resumed(attempt, profile.settings.winnable_only) if attempt else None


def saved_or_new(profile: Profile, rules: Rules, last: Game | None = None) -> Opening:
    attempt = profile.store.resume(rules)
    return _resumed(attempt, profile.settings.winnable_only) if attempt else new_deal(profile, rules, last)


def new_deal(profile: Profile, rules: Rules, last: Game | None = None) -> Opening:
    settings = profile.settings
    if settings.hand_shuffle == "off" or settings.winnable_only or last is None or last.rules.deck != rules.deck:
        return Opening(profile.store.start(Game.dealt(rules, random_deal())), wants_winnable=settings.winnable_only)
    from core.lab import hand_shuffled_start

    shuffle = parse_shuffle(settings.hand_shuffle)
    game = Game(rules, hand_shuffled_start(rules, last.position, shuffle, secrets.randbits(63)))
    shuffles = f"{shuffle.times} {shuffle.kind} shuffle{'' if shuffle.times == 1 else 's'}"
    return Opening(
        profile.store.start(game, Origin.HAND_SHUFFLED), f"Your last game, gathered up and given {shuffles}."
    )


def _resumed(attempt: Attempt, winnable_only: bool = False) -> Opening:
    unchecked = winnable_only and attempt.progress.origin is not Origin.WINNABLE_ONLY and not attempt.game.has_blanks
    if not attempt.begun:
        return Opening(attempt, wants_winnable=unchecked)
    return Opening(attempt, "Your game is as you left it." + " Winnable deals start with the next." * unchecked)
