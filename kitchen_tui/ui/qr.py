"""A QR code as rows of text, two modules to a cell."""

import re
from functools import lru_cache
from typing import Any

# Black on white whatever the theme: not every camera reads an inverted code.
DARK, LIGHT = "#000000", "#ffffff"
BORDER = 2  # half of what the standard asks for, so that the code fits beside the lobby at 80x24


@lru_cache(4)
def qr_rows(link: str) -> tuple[str, ...]:
    """The light modules are the ones drawn, so the rows also scan as they are on a dark terminal."""
    import segno

    # Digits and punctuation pack tighter as a segment of their own. Any IPv4 link then fits 15 rows.
    segments: Any = [part for part in re.split(r"(://[\d.:]+/)", link) if part]
    dark = [list(row) for row in segno.make_qr(segments, error="L").matrix_iter(border=BORDER)]
    dark.append([0] * len(dark))  # there is an odd number of rows
    return tuple(
        "".join("█▀▄ "[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(dark[::2], dark[1::2], strict=True)
    )
