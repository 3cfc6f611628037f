"""Which game goes on the table: a given one, a saved one or a new deal."""

from datetime import date
from random import SystemRandom
from typing import NamedTuple

from core.coach.records import HelpKind
from core.dealing import parse_shuffle
from core.game import Game, random_deal
from core.rules import Rules
from core.store.codec import is_same_game
from core.store.saves.attempt import GameAttempt
from core.store.tables.challenges import wins_by_day
from core.store.tables.counting import Origin
from core.text.offers import Offer
from core.text.words import numbered
from tui.screens.shell.profile import GameChoice, GuidedGame, Profile

_AS_LEFT = "Your game is as you left it."


class NextGame(NamedTuple):
    """A game that is about to go on the table, and what to tell the player about it."""

    attempt: GameAttempt
    message: str = ""
    # The deal is random, and is to be replaced once the solver has found a winnable one.
    wants_winnable: bool = False

    def with_note(self, note: str) -> "NextGame":
        return self._replace(message=f"{self.message} {note}".strip())


def first_game(profile: Profile, choice: GameChoice | None) -> NextGame | None:
    """None for a player who has named no game and has none in progress."""
    if choice is not None:
        return chosen_game(profile, choice)
    saves = profile.store.saved_games()
    next_game = chosen_game(profile, saves[0]) if saves else None
    if not next_game or next_game.message != _AS_LEFT or date.today() in wins_by_day(profile.store.challenges.dealt()):
        return next_game
    return next_game._replace(message=f"{_AS_LEFT} {profile.keymap.offer(Offer.CHALLENGES)}")


def given_game(profile: Profile, game: Game) -> NextGame:
    """A saved game of the same deal is taken up again. Any other stays saved."""
    challenge, saved = profile.store.challenges.recognise(game), profile.store.resume_deal(game)
    if saved and (saved.begun or not challenge):
        return _resumed(profile, saved, is_given=True)
    if challenge:
        attempt = saved or profile.store.start(game, Origin.WINNABLE_ONLY)
        again = " Only its first try counted in your statistics." if attempt.practice else ""
        return NextGame(attempt, f"This challenge is {challenge.level}, and can be won.{again}")
    attempt = profile.store.start(game)
    if game.has_blanks:
        return NextGame(attempt, "Real cards: you name each one as it turns up. This game is practice.")
    message = f"This game is practice and will not count: {attempt.practice}." if attempt.practice else ""
    return NextGame(attempt, message)


def practice_game(profile: Profile, game: Game) -> NextGame:
    """Play on from a game's cursor, in a copy that does not count."""
    attempt = profile.store.start(game)
    attempt.progress.replay = True
    attempt.mark(HelpKind.VERDICT)
    return NextGame(attempt, f"Practice from move {game.move_count}.")


def chosen_game(profile: Profile, choice: GameChoice, last: Game | None = None) -> NextGame | None:
    """None for a saved game that can no longer be had."""
    if isinstance(choice, Rules):
        return saved_or_new(profile, choice, last)
    if isinstance(choice, Game):
        return practice_game(profile, choice) if choice.turns else given_game(profile, choice)
    if isinstance(choice, GuidedGame):
        guided = profile.store.start(Game.dealt(choice.rules, random_deal()))
        guided.mark(HelpKind.GUIDE)
        return NextGame(guided, wants_winnable=choice.rules.has_choices)
    attempt = profile.store.resume_saved(choice)
    return _resumed(profile, attempt) if attempt else None


def saved_or_new(profile: Profile, rules: Rules, last: Game | None = None) -> NextGame:
    """A save that has the same id but other rules is another game, and stays saved."""
    attempt = profile.store.resume(rules)
    next_game = _resumed(profile, attempt) if attempt else new_deal(profile, rules, last)
    saves = [] if next_game.attempt.begun else profile.store.saved_games()
    if any(save.game_id == rules.id and not save.is_game_of(rules) for save in saves):
        offer = profile.keymap.offer(Offer.SAVED_GAMES)
        return next_game.with_note(f"Your game with other rules is still saved. {offer}")
    if any(save.is_game_of(rules) and profile.store.challenge_of(save) for save in saves):
        return next_game.with_note(f"Your challenge is still saved. {profile.keymap.offer(Offer.SAVED_GAMES)}")
    return next_game


def note_if_unlisted(profile: Profile, attempt: GameAttempt, last: GameAttempt | None = None) -> None:
    """Note in the save if its rules came from a file outside the catalogue. `last` is the game before it."""
    rules = attempt.game.rules
    if last and is_same_game(rules, last.game.rules):
        is_unlisted = last.progress.unlisted
    else:
        is_unlisted = not (attempt.begun or is_same_game(rules, profile.catalogue().with_id(rules.id)))
    if is_unlisted and not attempt.progress.unlisted:
        attempt.progress.unlisted = True
        attempt.save()


def next_rules(profile: Profile, attempt: GameAttempt) -> Rules:
    """The rules for the deal after this one: the catalogue's as they are now, unless the game is not from there."""
    rules = attempt.game.rules
    return rules if attempt.progress.unlisted else profile.catalogue().with_id(rules.id) or rules


def new_deal(profile: Profile, rules: Rules, last: Game | None = None, winnable: bool = False) -> NextGame:
    settings = profile.settings
    winnable = winnable or settings.winnable_only
    if settings.hand_shuffle == "off" or winnable or last is None or last.rules.deck != rules.deck:
        return NextGame(profile.store.start(Game.dealt(rules, random_deal())), wants_winnable=winnable)
    from core.lab.gathering import hand_shuffled_start

    shuffle = parse_shuffle(settings.hand_shuffle)
    game = Game(rules, hand_shuffled_start(rules, last.position, shuffle, SystemRandom().getrandbits(63)))
    shuffles = numbered(shuffle.times, f"{shuffle.kind} shuffle")
    attempt = profile.store.start(game, Origin.HAND_SHUFFLED)
    return NextGame(attempt, f"Your last game, gathered up and given {shuffles}.")


def _resumed(profile: Profile, attempt: GameAttempt, is_given: bool = False) -> NextGame:
    """A deal that the player gave, as by its ID, is never swapped for a winnable one."""
    winnable_only = profile.settings.winnable_only and not is_given
    unchecked = winnable_only and attempt.progress.origin is not Origin.WINNABLE_ONLY and not attempt.game.has_blanks
    if not attempt.is_worth_keeping:
        return NextGame(attempt, wants_winnable=unchecked)
    if not is_same_game(attempt.game.rules, next_rules(profile, attempt)):
        return NextGame(attempt, f"{_AS_LEFT} It keeps its old rules; the next deal follows the new ones.")
    return NextGame(attempt, _AS_LEFT + " Winnable deals start with the next." * unchecked)
