"""Which game goes on the table: a given one, a saved one or a new deal."""

import secrets
from datetime import date
from typing import NamedTuple

from core.dealing import parse_shuffle
from core.game import Game, random_deal
from core.rules import Rules
from core.store import Attempt, Mark, Origin
from core.store.calendar import wins_by_day
from core.store.codec import is_same_game
from core.text.offers import Offer
from tui.screens.game_choice import GameChoice, GuidedGame
from tui.screens.profile import Profile

_AS_LEFT = "Your game is as you left it."


class Opening(NamedTuple):
    attempt: Attempt
    message: str = ""
    # The deal is a stand-in, until the solver has found a winnable one.
    wants_winnable: bool = False

    def with_note(self, note: str) -> "Opening":
        return self._replace(message=f"{self.message} {note}".strip())


def first_opening(profile: Profile, choice: GameChoice | None) -> Opening | None:
    """None for a player who has named no game and has none in progress."""
    if choice is not None:
        return picked(profile, choice)
    attempt = profile.store.resume_saved(saves[0]) if (saves := profile.store.saved_games()) else None
    if attempt is None:
        return None
    opening, today = _resumed(profile, attempt, profile.settings.winnable_only), date.today()
    if opening.message != _AS_LEFT or today in wins_by_day(profile.store.calendar.dealt()):
        return opening
    return opening._replace(message=f"{_AS_LEFT} {Offer.CHALLENGES.on(profile.keymap.keys['daily'])}.")


def given_game(profile: Profile, game: Game) -> Opening:
    """A saved game of the same deal is taken up again. Any other stays saved."""
    challenge, saved = profile.store.calendar.recognise(game), profile.store.resume_deal(game)
    if saved and (saved.begun or not challenge):
        return _resumed(profile, saved)
    if challenge:
        attempt = saved or profile.store.start(game, Origin.WINNABLE_ONLY)
        again = " Only its first try counted in your statistics." if attempt.practice else ""
        return Opening(attempt, f"This challenge is {challenge.level}, and can be won.{again}")
    attempt = profile.store.start(game)
    if game.has_blanks:
        return Opening(attempt, "Real cards: you name each one as it turns up. This game is practice.")
    return Opening(
        attempt, f"This game is practice and will not count: {attempt.practice}." if attempt.practice else ""
    )


def picked(profile: Profile, choice: GameChoice, last: Game | None = None) -> Opening | None:
    """None for a saved game that can no longer be had."""
    if isinstance(choice, Rules):
        return saved_or_new(profile, choice, last)
    if isinstance(choice, Game):
        return given_game(profile, choice)
    if isinstance(choice, GuidedGame):
        guided = profile.store.start(Game.dealt(choice.rules, random_deal()))
        guided.mark(Mark.GUIDE)
        return Opening(guided, wants_winnable=choice.rules.has_choices)
    attempt = profile.store.resume_saved(choice)
    return _resumed(profile, attempt, profile.settings.winnable_only) if attempt else None


def saved_or_new(profile: Profile, rules: Rules, last: Game | None = None) -> Opening:
    """A save that has the same id but other rules is another game, and stays saved."""
    attempt = profile.store.resume(rules)
    opening = _resumed(profile, attempt, profile.settings.winnable_only) if attempt else new_deal(profile, rules, last)
    saves = [] if opening.attempt.begun else profile.store.saved_games()
    if any(save.game_id == rules.id and not save.is_game_of(rules) for save in saves):
        return opening.with_note(f"Your game with other rules is still saved. {saved_games_offer(profile)}")
    return opening


def saved_games_offer(profile: Profile) -> str:
    return f"{Offer.SAVED_GAMES.on(profile.keymap.keys['games'])}."


def note_if_unlisted(profile: Profile, attempt: Attempt, last: Attempt | None = None) -> None:
    """Keep with the save whether its rules came from outside the catalogue. `last` was on the table before it."""
    rules = attempt.game.rules
    if last and is_same_game(rules, last.game.rules):
        is_unlisted = last.progress.unlisted
    else:
        is_unlisted = not (attempt.begun or is_same_game(rules, profile.catalogue().with_id(rules.id)))
    if is_unlisted and not attempt.progress.unlisted:
        attempt.progress.unlisted = True
        attempt.save()


def next_rules(profile: Profile, attempt: Attempt) -> Rules:
    """The rules for the deal after this one: the catalogue's as they are now, unless the game is not from there."""
    rules = attempt.game.rules
    return rules if attempt.progress.unlisted else profile.catalogue().with_id(rules.id) or rules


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


def _resumed(profile: Profile, attempt: Attempt, winnable_only: bool = False) -> Opening:
    unchecked = winnable_only and attempt.progress.origin is not Origin.WINNABLE_ONLY and not attempt.game.has_blanks
    if not attempt.is_worth_keeping:
        return Opening(attempt, wants_winnable=unchecked)
    if not is_same_game(attempt.game.rules, next_rules(profile, attempt)):
        return Opening(attempt, f"{_AS_LEFT} It keeps its old rules; the next deal follows the new ones.")
    return Opening(attempt, _AS_LEFT + " Winnable deals start with the next." * unchecked)
