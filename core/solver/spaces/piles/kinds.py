"""The generic space and its extensions, for the registry."""

from core.solver.spaces.kind import SpaceKind
from core.solver.spaces.piles import claims
from core.solver.spaces.piles.chosen_base import ChosenBaseSpace
from core.solver.spaces.piles.gallery import GallerySpace
from core.solver.spaces.piles.placing import PlacingSpace
from core.solver.spaces.piles.redeals import RedealSpace
from core.solver.spaces.piles.space import PileSpace
from core.solver.spaces.piles.tactics import generic_plan, placing_plan

GENERIC = SpaceKind(claims.PLAYED, PileSpace, generic_plan)
REDEALT = SpaceKind((claims.REDEALT,), RedealSpace, generic_plan)
PLACING = SpaceKind((claims.PLACED,), PlacingSpace, placing_plan)
CHOSEN_BASE = SpaceKind((claims.WITH_CHOSEN_BASE,), ChosenBaseSpace, generic_plan)
GALLERY = SpaceKind((claims.WITH_GALLERY,), GallerySpace, generic_plan)
