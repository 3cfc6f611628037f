"""Jobs for a worker, which finds them by name."""

import itertools


def echo(value):
    yield 0
    return value


def endless(*ignored):
    yield from itertools.count()


def exhaust_memory():
    yield 0
    return bytearray(2**62)
