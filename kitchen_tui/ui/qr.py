"""A QR code as rows of text, two modules to a cell."""

from functools import lru_cache

# Black on white whatever the theme: not every camera reads an inverted code.
DARK, LIGHT = "#000000", "#ffffff"
BORDER = 2  # half of what the standard asks for, so that a link with a secret fits 17 rows


@lru_cache(4)
def qr_rows(link: str) -> tuple[str, ...]:
    """The light modules are the ones drawn, so the rows also scan as they are on a dark terminal."""
    import segno

    dark = [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=BORDER)]
    dark.append([0] * len(dark))  # there is an odd number of rows
    return tuple(
        "".join("█▀▄ "[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(dark[::2], dark[1::2], strict=True)
    )
