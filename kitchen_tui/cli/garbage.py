"""Tunes the garbage collector. Nearly all that a start makes is kept, so going through it is time lost."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

THRESHOLD = 50_000  # new objects between collections


def collect_seldom() -> None:
    gc.set_threshold(THRESHOLD)


def keep_all_so_far() -> None:
    """Later collections pass over it. Otherwise one of them would stall a key or a tap for 50 ms."""
    gc.freeze()


@contextmanager
def loading() -> Iterator[None]:
    """Collect nothing during a large import, and seldom after it."""
    gc.disable()
    try:
        yield
    finally:
        keep_all_so_far()
        collect_seldom()
        gc.enable()
