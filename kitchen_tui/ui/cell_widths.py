"""Make Rich, and so Textual, count cells as terminals do.

Rich gives no width to a spacing mark, such as the vowel sign in the Hindi दो. tmux, and every terminal that
asks the C library, gives it a cell. Text laid out by Rich's count would run over whatever stands beside it.
"""

import unicodedata
from functools import cache
from itertools import groupby

from rich import cells
from rich._unicode_data import load


def count_spacing_marks() -> None:
    """From now on, in the whole process."""
    cells.load_cell_table = _table  # type: ignore[attr-defined]
    cells.get_character_cell_size.cache_clear()
    cells.cached_cell_len.cache_clear()


@cache
def _table(unicode_version: str = "auto") -> cells.CellTable:
    """Rich's ranges of the characters that are not one cell wide, less the spacing marks."""
    table = load(unicode_version)
    widths = []
    for first, last, width in table.widths:
        if width:
            widths.append((first, last, width))
            continue
        for spacing, run in groupby(range(first, last + 1), _is_spacing_mark):
            if not spacing:
                codes = list(run)
                widths.append((codes[0], codes[-1], 0))
    return table._replace(widths=widths)


def _is_spacing_mark(code: int) -> bool:
    return unicodedata.category(chr(code)) == "Mc"
