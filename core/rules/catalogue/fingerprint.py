"""What tells one game from another in the player's record and weights, whatever it is called."""

import json
from hashlib import blake2b

from core.rules.spec.record import Rules


def fingerprint(rules: Rules) -> str:
    """A hash that is equal for rules that play alike.

    Labels such as the name and `layout` are left out. So are defaults, so that a new field changes no fingerprint.
    """
    return blake2b(json.dumps(rules.changed_fields(), sort_keys=True).encode(), digest_size=8).hexdigest()
