"""The pot and the name, and the pixel drawing that the lobby's figures share."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.widget import Widget

from kitchen_tui.text import tr
from kitchen_tui.ui.terminal.themed_app import ThemedApp

PICTURE = """\
.....s..s..s..................................................
....s..s..s...................................................
.....s..s..s..................................................
..............................................................
.......ll..........aa..aa.aa.aaaaaa..aaaa.aa..aa.aaaaa.aa...aa
...llllllllll......aa.aa..aa...aa...aa....aa..aa.aa....aaa..aa
..llllllllllll.....aaaa...aa...aa...aa....aa..aa.aa....aaaa.aa
eeppppppppppppee...aaa....aa...aa...aa....aaaaaa.aaaa..aa.aaaa
..papppppppppp.....aaaa...aa...aa...aa....aa..aa.aa....aa..aaa
..papppppppppp.....aa.aa..aa...aa...aa....aa..aa.aa....aa...aa
..pppppppppppp.....pp..pp.pp...pp...pp....pp..pp.pp....pp...pp
...eeeeeeeeee......pp..pp.pp...pp....pppp.pp..pp.ppppp.pp...pp
""".splitlines()
LETTERING = r"""
    ) ) )
   ( ( (       #  #  ###  #####   ###  #   #  ####  #   #
  ___n___      # #    #     #    #     #   #  #     ##  #
o|=======|o    ##     #     #    #     #####  ###   # # #
 |       |     # #    #     #    #     #   #  #     #  ##
 \_______/     #  #  ###    #     ###  #   #  ####  #   #
""".strip("\n").splitlines()


class Logo(Widget):
    app: ThemedApp

    def render(self) -> Text:
        theme, (width, height) = self.app.ui_theme, self.size
        colors = theme.colors
        if theme.ascii:
            rows = [row.ljust(max(map(len, LETTERING))) for row in LETTERING]
            rows = rows if width > len(rows[0]) else [row[14:] for row in rows[1:]]
            art = Text("\n".join(rows), Style(color=colors.accent, bold=True))
        else:
            rows = PICTURE if width > len(PICTURE[0]) else [row[19:] for row in PICTURE[4:]]
            paints = {"s": colors.muted, "l": colors.text, "a": colors.accent, "p": colors.tile}
            scale = 2 if height > 12 and width >= 2 * len(rows[0]) else 1
            art = pixels(rows, paints | {"e": colors.tile_edge}, scale)
        tagline = theme.spell(tr("Cooking games for everyone on your network"))
        if cell_len(tagline) > width:
            tagline = ""  # half of it would say nothing
        room = min(max(len(art.plain.partition("\n")[0]), cell_len(tagline)), width)
        return Text.assemble(art, "\n", (theme.fit(tagline, room, "center"), colors.muted))


def pixels(art: Sequence[str], colors: Mapping[str, str], scale: int = 1) -> Text:
    """Two pixels to a cell. Each letter of `art` is a pixel in `colors`; any other lets the ground show."""
    rows = [[colors.get(pixel) for pixel in row for _ in range(scale)] for row in art for _ in range(scale)]
    pairs = zip(rows[::2], rows[1::2], strict=True)
    lines = (groupby(zip(upper, lower, strict=True)) for upper, lower in pairs)
    return Text("\n").join(Text.assemble(*(_run(*cell, len(list(run))) for cell, run in it)) for it in lines)


def _run(top: str | None, low: str | None, cells: int) -> tuple[str, Style]:
    if top == low:
        return ("█" if top else " ") * cells, Style(color=top)
    return ("▀" * cells, Style(color=top, bgcolor=low)) if top else ("▄" * cells, Style(color=low))
