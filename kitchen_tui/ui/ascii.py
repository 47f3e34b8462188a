"""Spelling text for a terminal that has only ASCII."""

import unicodedata

from rich.cells import cell_len

_PUNCTUATION = str.maketrans("·–—‘’“”×•▌─━│⁄", "---''\"\"x*|--|/")


def to_ascii(text: str, *, keep_width: bool = False) -> str:
    """Letters lose their accents, and what has no plain form becomes question marks."""
    return "".join(
        unicodedata.normalize("NFKD", char).translate(_PUNCTUATION).encode("ascii", "ignore").decode()
        or "?" * (cell_len(char) if keep_width else 1)
        for char in text
    )
