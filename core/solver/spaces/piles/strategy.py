"""The generic space and its extensions, for the registry."""

from core.solver.spaces.kind import SpaceKind
from core.solver.spaces.piles import shortcuts
from core.solver.spaces.piles.chosen_base import ChosenBaseSpace
from core.solver.spaces.piles.gallery import GallerySpace
from core.solver.spaces.piles.placing import PlacingSpace
from core.solver.spaces.piles.redeals import RedealSpace
from core.solver.spaces.piles.space import PileSpace
from core.solver.spaces.piles.tactics import generic_plan, placing_plan

GENERIC = SpaceKind(shortcuts.PLAYED, PileSpace, generic_plan)
REDEALT = SpaceKind((shortcuts.REDEALT,), RedealSpace, generic_plan)
PLACING = SpaceKind((shortcuts.PLACED,), PlacingSpace, placing_plan)
CHOSEN_BASE = SpaceKind((shortcuts.WITH_CHOSEN_BASE,), ChosenBaseSpace, generic_plan)
GALLERY = SpaceKind((shortcuts.WITH_GALLERY,), GallerySpace, generic_plan)
