"""Paints the television's headline, signs and dishes."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from kitchen_tui.ui.qr import inverted, qr_cells, qr_rows
from kitchen_tui.ui.terminal.board.canvas import Canvas, Piece
from kitchen_tui.ui.terminal.board.layout import cut
from kitchen_tui.ui.terminal.board.lettering import BOLD, SMALL
from kitchen_tui.ui.terminal.board.pieces import CardBack, Food, outline, picture
from kitchen_tui.ui.terminal.theme import Align, Role
from kitchen_tui.ui.terminal.wrapping import wrap

SIZES = ((BOLD, 2), (SMALL, 3), (BOLD, 1), (SMALL, 1))  # a font and its scale, from the largest
PLATE_ROWS = 5  # for a dish with pictures
WORDS_WIDTH = 31  # the least, for the sentence beside a headline


class Marquee(Piece, frozen=True):
    """Large letters right across the window, with a sentence and any countdown at their right."""

    large: str
    tone: Role
    words: str
    clock: str
    is_bright: bool

    def paint(self, canvas: Canvas) -> None:
        theme = canvas.theme
        letters, small = theme.style(self.tone, "surface", bold=True), theme.style(on="surface", bold=True)
        if self.is_bright:
            letters = small = theme.badge(self.tone)
        canvas.fill(canvas.region, small)
        left, right = canvas.region.shrink((0, 1, 0, 2)).split_vertical(-max(WORDS_WIDTH, canvas.width // 5))
        large_letters(canvas, left.shrink((0, 2, 0, 0)), self.large, letters, "left")
        lines = [*wrap(theme.spell(self.words), right.width, right.height - 1), *filter(None, [self.clock])]
        centred(canvas, right, lines, small, "right")


class Poster(Piece, frozen=True):
    """A picture over a few words, for a panel that has nothing else to show."""

    food: Food
    words: str

    def paint(self, canvas: Canvas) -> None:
        style, inside = canvas.theme.style(on="surface"), canvas.region.shrink((1, 2, 1, 2))
        canvas.fill(canvas.region, style)
        lines = wrap(canvas.theme.spell(self.words), inside.width, 4)
        top, bottom = inside.split_horizontal(-len(lines))
        width = min(top.width, max(3 * top.height + 2, 24))
        if top.height > 7:
            top = top.shrink((0, 0, 1, 0))
        picture(canvas, top._replace(x=(canvas.width - width) // 2, width=width), self.food)
        centred(canvas, bottom, lines, style)


class LargeLabel(Piece, frozen=True):
    """The back of a tile, with its place in letters that the room can read."""

    label: str

    def paint(self, canvas: Canvas) -> None:
        theme, face = canvas.theme, canvas.region.shrink((0, 1, 1, 0))
        style = theme.style("card", on="tile")
        canvas.fill(face, style)
        centred(canvas, face, SMALL.draw(self.label, theme), style)
        canvas.put(0, face.bottom, canvas.glyphs.upper * face.width, theme.style("tile_edge"))


class Deck(Piece, frozen=True):
    cards: int

    def paint(self, canvas: Canvas) -> None:
        theme = canvas.theme
        CardBack().paint(canvas)
        _, middle = cut(canvas.region.shrink((0, 2, 0, 2)), (canvas.height - 7) // 2)
        style = theme.style("card", on="tile") if theme.solid else theme.style()
        canvas.fill(cut(middle, 6)[0], style)
        large_letters(canvas, cut(middle, 6)[0], str(self.cards), style)


class Outline(Piece, frozen=True):
    """Where something is still to come."""

    label: str

    def paint(self, canvas: Canvas) -> None:
        style = canvas.theme.style("line")
        outline(canvas, canvas.region, style)
        large_letters(canvas, canvas.region.shrink((1, 1, 1, 1)), self.label, style)


class QrCode(Piece, frozen=True):
    link: str

    def paint(self, canvas: Canvas) -> None:
        theme, rows = canvas.theme, qr_rows(self.link)
        left = (canvas.width - len(rows[0])) // 2
        if theme.depth == "none":
            for y, row in enumerate(rows):
                canvas.put(left, y, row if theme.dark else inverted(row), theme.style())
            return
        for y, cells in enumerate(qr_cells(self.link)):
            for x, cell in enumerate(cells, left):
                canvas.put(x, y, cell.glyph, Style(color=cell.ink, bgcolor=cell.paper))


class Bubble(Piece, frozen=True):
    """A reaction, and who sent it."""

    face: Food
    name: str
    words: str
    tone: Role

    def paint(self, canvas: Canvas) -> None:
        theme = canvas.theme
        left, right = canvas.region.split_vertical(12)
        picture(canvas, left, self.face)
        canvas.fill(right, theme.badge(self.tone))
        centred(canvas, right.shrink((0, 1, 0, 1)), [self.name, "", self.words], theme.badge(self.tone))


class Plate(Piece, frozen=True):
    """A dish: its name, under its ingredients if there is room."""

    name: str
    foods: tuple[Food, ...]

    def paint(self, canvas: Canvas) -> None:
        theme, count = canvas.theme, len(self.foods)
        paper = theme.badge() if theme.depth == "none" else theme.style("ink", on="card", bold=True)
        canvas.put(0, canvas.height - 1, self.name, paper, canvas.width, "center")
        for index, food in enumerate(self.foods):
            left, right = (canvas.width * edge // count for edge in (index, index + 1))
            box = Region(left, 0, right - left, canvas.height - 1)
            picture(canvas, box, food)
            if theme.ascii and box.height:
                centred(canvas, box, [food.name], food.look.style)


def large_letters(canvas: Canvas, region: Region, text: str, style: Style, align: Align = "center") -> None:
    """As large as they fit, which may be only as large as any others."""
    for font, scale in SIZES:
        is_padded = (font, scale) == (BOLD, 1)  # its row for accents also keeps it clear of the edges
        accents = font.height(scale, accents=True) <= region.height and (is_padded or not text.isascii())
        rows = font.draw(text, canvas.theme, scale, accents=accents)
        if len(rows) <= region.height and cell_len(rows[0]) <= region.width:
            centred(canvas, region, rows, style, align)
            return
    centred(canvas, region, [text], style, align)


def centred(
    canvas: Canvas, region: Region, lines: Sequence[str], style: Style, align: Align = "center"
) -> None:
    """Half way down the region."""
    for y, line in enumerate(lines, region.y + (region.height - len(lines)) // 2):
        canvas.put(region.x, y, line, style, region.width, align)
