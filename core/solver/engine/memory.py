"""Flat arrays, and the allowance that keeps all of one solver's arrays within its memory limit."""

import mmap
from array import array
from contextlib import suppress
from typing import Any, TypeVar, cast

_Items = TypeVar("_Items", "array[int]", bytearray)
_INT, _WORD = array("i", [0]), array("Q", [0])
_LARGE_PAGE = 2**21


def ints(size: int) -> "array[int]":
    """Zeroed C ints: `int[::1]` in a .pxd."""
    return _INT * size


def words(size: int) -> "array[int]":
    """Zeroed 64-bit words: `u64[::1]` in a .pxd."""
    return _WORD * size


def scattered_words(size: int) -> "array[int]":
    """Zeroed words for a hash table. Random reads are far quicker on huge pages, so it asks the system for those."""
    if size * _WORD.itemsize < _LARGE_PAGE or not hasattr(mmap, "MADV_HUGEPAGE"):
        return words(size)
    try:
        pages = mmap.mmap(-1, size * _WORD.itemsize, mmap.MAP_PRIVATE)
    except OSError as error:
        raise MemoryError from error
    with suppress(OSError):
        pages.madvise(mmap.MADV_HUGEPAGE)
    return cast("array[int]", memoryview(pages).cast("Q"))


class OutOfRoomError(Exception):
    """A search would pass the memory limit. It proves nothing."""


class Allowance:
    """The bytes that one solver's searches may hold between them."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.left = limit


class Account:
    """What one search has taken from the allowance, so that it can all be given back."""

    def __init__(self, allowance: Allowance) -> None:
        self.allowance = allowance
        self.held = 0

    def take(self, size: int) -> None:
        if size > self.allowance.left:
            raise OutOfRoomError
        self.allowance.left -= size
        self.held += size

    def give_back(self, size: int) -> None:
        self.allowance.left += size
        self.held -= size

    def close(self) -> None:
        self.give_back(self.held)

    def grown(self, old: _Items, size: int) -> _Items:
        """A copy of an array with room for `size` items. Both exist for a moment, so both must fit."""
        items = memoryview(old)
        self.take(size * items.itemsize)
        new: Any = array(items.format, [0]) * size
        memoryview(new)[: len(items)] = items
        self.give_back(min(items.nbytes, self.held))
        return cast("_Items", new)
