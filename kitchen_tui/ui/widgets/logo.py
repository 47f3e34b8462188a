"""The pot and the name."""

from kitchen_tui.ui.widgets.canvas import Canvas, Sheet
from kitchen_tui.ui.widgets.pixels import paint

TAGLINE = "Cooking games for everyone on your network"

PICTURE = """\
.....s..s..s....................................................
....s..s..s.....................................................
.....s..s..s....................................................
................................................................
.......ll..........aa..aa.aa.aaaaaa..aaaaa.aa..aa.aaaaaa.aa...aa
...llllllllll......aa.aa..aa...aa...aa.....aa..aa.aa.....aaa..aa
..llllllllllll.....aaaa...aa...aa...aa.....aa..aa.aa.....aaaa.aa
eeppppppppppppee...aaa....aa...aa...aa.....aaaaaa.aaaaa..aa.aaaa
..papppppppppp.....aaaa...aa...aa...aa.....aa..aa.aa.....aa..aaa
..papppppppppp.....aa.aa..aa...aa...aa.....aa..aa.aa.....aa...aa
..pppppppppppp.....pp..pp.pp...pp...pp.....pp..pp.pp.....pp...pp
...eeeeeeeeee......pp..pp.pp...pp....ppppp.pp..pp.pppppp.pp...pp
""".splitlines()
LETTERING = r"""
    ) ) )
   ( ( (       #  #  ###  #####   ###  #   #  ####  #   #
  ___n___      # #    #     #    #     #   #  #     ##  #
o|=======|o    ##     #     #    #     #####  ###   # # #
 |       |     # #    #     #    #     #   #  #     #  ##
 \_______/     #  #  ###    #     ###  #   #  ####  #   #
""".strip("\n").splitlines()


class Logo(Canvas):
    def draw(self, sheet: Sheet) -> None:
        theme, colors = sheet.theme, sheet.theme.colors
        scale = 2 if not theme.ascii and sheet.height > 12 and sheet.width >= 2 * len(PICTURE[0]) else 1
        top = max(0, (sheet.height - 6 * scale - 1) // 2)
        if theme.ascii:
            x = max(0, (sheet.width - max(map(len, LETTERING))) // 2)
            for y, line in enumerate(LETTERING, top):
                sheet.put(x, y, line, sheet.ink("accent", bold=True))
        else:
            paints = {"s": colors.muted, "l": colors.text, "a": colors.accent, "p": colors.tile}
            x = max(0, (sheet.width - len(PICTURE[0]) * scale) // 2)
            paint(sheet, x, top, PICTURE, paints | {"e": colors.tile_edge}, scale)
        sheet.put(0, top + 6 * scale, theme.fit(TAGLINE, sheet.width, "center"), sheet.ink("muted"))
