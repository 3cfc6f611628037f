"""The characters behind Textual's names for keys."""

import unicodedata
from string import punctuation

# Any other sign has its Unicode name.
_SHORT_NAMES = {"slash": "/", "backslash": "\\", "at": "@", "minus": "-", "plus": "+", "underscore": "_"}
_SIGNS = {unicodedata.name(sign).lower().replace(" ", "_").replace("-", "_"): sign for sign in punctuation}


def character_of(key: str) -> str | None:
    """None for a key that types nothing, such as f1 or ctrl+a."""
    if len(key) == 1:
        return key
    try:
        return _SHORT_NAMES.get(key) or _SIGNS.get(key) or unicodedata.lookup(key.replace("_", " "))
    except KeyError:
        return None
