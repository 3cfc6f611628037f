"""The generic space and its extensions, for the registry."""

from core.solver.spaces.piles import shortcuts
from core.solver.spaces.piles.chosen_base import ChosenBaseSpace
from core.solver.spaces.piles.gallery import GallerySpace
from core.solver.spaces.piles.placing import PlacingSpace
from core.solver.spaces.piles.redeals import RedealSpace
from core.solver.spaces.piles.space import PileSpace
from core.solver.spaces.piles.tactics import generic_plan, placing_plan
from core.solver.spaces.strategy import Strategy

GENERIC = Strategy(shortcuts.PLAYED, PileSpace, generic_plan)
REDEALT = Strategy((shortcuts.REDEALT,), RedealSpace, generic_plan)
PLACING = Strategy((shortcuts.PLACED,), PlacingSpace, placing_plan)
CHOSEN_BASE = Strategy((shortcuts.WITH_CHOSEN_BASE,), ChosenBaseSpace, generic_plan)
GALLERY = Strategy((shortcuts.WITH_GALLERY,), GallerySpace, generic_plan)
