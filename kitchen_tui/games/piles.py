"""Shuffling a pile, and taking pieces out of one."""

from collections.abc import Iterable
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


def shuffled(items: Iterable[T], seed: str, purpose: str) -> list[T]:
    """Sort on a hash, which is the same on every Python and tells nothing of the seed."""
    pile = list(items)
    order = sorted(range(len(pile)), key=lambda i: sha256(f"{seed}:{purpose}:{i}".encode()).digest())
    return [pile[i] for i in order]


def remainder(pieces: Iterable[str], taken: Iterable[str]) -> list[str]:
    """The pieces, in their order, less one for each of `taken` that is among them."""
    left = list(pieces)
    for piece in taken:
        if piece in left:
            left.remove(piece)
    return left
