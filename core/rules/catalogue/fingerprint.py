"""What tells one game from another in the player's record and weights, whatever it is called."""

import json

# This is hashlib.blake2b. Importing hashlib would load OpenSSL too, and delay the start.
from _blake2 import blake2b

from core.rules.spec.record import Rules


def fingerprint(rules: Rules) -> str:
    """A hash that is equal for rules that play alike.

    Labels such as the name and `layout` are left out. So are defaults, so that a new field changes no fingerprint.
    """
    return short_hash(json.dumps(rules.changed_fields(), sort_keys=True)).hex()


def short_hash(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=8).digest()
