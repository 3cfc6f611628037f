"""A game: the checked fields of its rules file, and the description of its piles that they compile to."""

from functools import cached_property, lru_cache
from zlib import crc32

from core.errors import RulesError
from core.rules.model.piles import PileRules
from core.rules.model.words import Family
from core.rules.spec.compiler import compile_piles
from core.rules.spec.consistency import check_consistency
from core.rules.spec.fields import FIELD_SPECS, RuleFields
from core.rules.spec.layout_field import check_layout
from core.rules.spec.pile_sets import read_sets
from core.rules.spec.shorthand import usual_category
from core.rules.spec.values import checked


class Rules(RuleFields):
    """One that exists is valid, so the solver can trust it. Two are equal when they play alike, whatever their names.

    docs/rules-files.md explains the fields. A word may be given as plain text.
    """

    def __post_init__(self) -> None:
        checked("family", FIELD_SPECS["family"].kind, self.family)
        for name, spec in FIELD_SPECS.items():
            # Most fields of most games are as they come, and every game is read for the picker.
            if getattr(self, name) is getattr(RuleFields, name):
                continue
            value = checked(name, spec.kind, getattr(self, name))
            if self.family not in spec.families and value != getattr(RuleFields, name):
                raise RulesError(f"field '{name}' does not apply to the {self.family} family")
            object.__setattr__(self, name, value)
        object.__setattr__(self, "pile", read_sets(self.pile))
        if self.pile and self.family is not Family.BUILD:
            raise RulesError(f"field 'pile' does not apply to the {self.family} family")
        check_consistency(self)
        if self.layout:
            check_layout(self)

    @property
    def listed_under(self) -> str:
        """One of `CATEGORIES`."""
        return self.category or usual_category(self)

    def describe_piles(self) -> PileRules:
        """Compile the description afresh. `piles_of` remembers it."""
        return compile_piles(self)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Much is cached by the record. This is the same in every process, so it may be pickled with the rest."""
        return crc32(repr(self.rule_fields()).encode())


@lru_cache(maxsize=256)
def piles_of(rules: Rules) -> PileRules:
    return rules.describe_piles()
