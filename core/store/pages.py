"""Reads rows straight from the pages of an SQLite file, for when the pages that lead to them are damaged.

The layout is that of sqlite.org/fileformat.html.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeAlias

from core.store.connections import lenient_text

Value: TypeAlias = int | float | str | bytes | None

_USUAL_PAGE_SIZE = 4096
_TABLE_LEAF = 13
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT, _FIRST_STRING = 7, 12


def pages_in_use(data: bytes) -> dict[int, bytes]:
    """By number. Those of deleted rows are left out."""
    size = int.from_bytes(data[16:18])
    if size < 512 or size & (size - 1):
        size = _USUAL_PAGE_SIZE
    starts = range(0, len(data) - size + 1, size)
    pages = {number: data[start : start + size] for number, start in enumerate(starts, 1)}
    for number in _free_pages(pages, int.from_bytes(data[32:36])):
        pages.pop(number, None)
    return pages


def count_of_rows(pages: dict[int, bytes]) -> int:
    return sum(len(_row_pointers(page)) for page in pages.values())


def stray_rows(pages: dict[int, bytes]) -> Iterator[tuple[int, list[Value]]]:
    """The row id and the values of each row that can be read, of whatever table."""
    for page in pages.values():
        for pointer in _row_pointers(page):
            with suppress(ValueError, LookupError, struct.error):
                yield _cell(pages, page, int.from_bytes(page[pointer : pointer + 2]))


def _row_pointers(page: bytes) -> range:
    """Where a page says at which of its bytes each row starts."""
    rows = int.from_bytes(page[3:5]) if page[0] == _TABLE_LEAF else 0
    return range(8, min(8 + 2 * rows, len(page)), 2)


def _free_pages(pages: dict[int, bytes], trunk: int) -> set[int]:
    free: set[int] = set()
    while trunk in pages and trunk not in free:
        page = pages[trunk]
        listed = page[8 : 8 + 4 * int.from_bytes(page[4:8])]
        free |= {trunk, *(int.from_bytes(listed[at : at + 4]) for at in range(0, len(listed), 4))}
        trunk = int.from_bytes(page[:4])
    return free


def _cell(pages: dict[int, bytes], page: bytes, at: int) -> tuple[int, list[Value]]:
    length, at = _varint(page, at)
    row_id, at = _varint(page, at)
    if length > len(pages) * len(page) or row_id >= 2**62:
        raise ValueError
    here = _length_on_page(length, len(page))
    record, following = page[at : at + here], page[at + here : at + here + 4]
    while len(record) < length:
        overflow = pages[int.from_bytes(following)]
        record, following = record + overflow[4:], overflow[:4]
    return row_id, _values(record[:length])


def _length_on_page(length: int, size: int) -> int:
    most, least = size - 35, (size - 12) * 32 // 255 - 23
    if length <= most:
        return length
    fitting = least + (length - least) % (size - 4)
    return fitting if fitting <= most else least


def _values(record: bytes) -> list[Value]:
    header_end, at = _varint(record, 0)
    values: list[Value] = []
    start = header_end
    while at < header_end:
        kind, at = _varint(record, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        size = (kind - _FIRST_STRING) // 2 if kind >= _FIRST_STRING else 8 if kind == _FLOAT else _INTEGER_SIZES[kind]
        raw, start = record[start : start + size], start + size
        if kind >= _FIRST_STRING:
            values.append(lenient_text(raw) if kind % 2 else raw)
        else:
            values.append(struct.unpack(">d", raw)[0] if kind == _FLOAT else int.from_bytes(raw, signed=True))
    if start != len(record):
        raise ValueError
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number of up to nine bytes, and where it ends."""
    number = 0
    for index in range(at, at + 8):
        number = number << 7 | data[index] & 127
        if data[index] < 128:
            return number, index + 1
    return number << 8 | data[at + 8], at + 9
