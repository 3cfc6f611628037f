"""What a player can ask to have put on the table."""

from typing import NamedTuple, TypeAlias

from core.game import Game
from core.rules import Rules
from core.store.saves import SavedGame


class GuidedGame(NamedTuple):
    rules: Rules


# A game to play, a saved one, a given deal, or a game to be taught.
GameChoice: TypeAlias = Rules | SavedGame | Game | GuidedGame
