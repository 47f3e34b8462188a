"""Fixing a lesson's deal without adding or losing a piece."""

from collections.abc import Iterable


def remainder(pieces: Iterable[str], taken: Iterable[str]) -> list[str]:
    """The pieces that are left, in their order. Raises ValueError if one to take is not there."""
    left = list(pieces)
    for piece in taken:
        left.remove(piece)
    return left
