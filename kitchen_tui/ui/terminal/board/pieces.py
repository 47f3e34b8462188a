"""The pieces that every board is made of, and the strokes that the games' own pieces share."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from kitchen_tui.present.names import CUT, shortened
from kitchen_tui.ui.terminal.board.canvas import Canvas, Piece
from kitchen_tui.ui.terminal.board.ingredient_art import IngredientLook
from kitchen_tui.ui.terminal.board.lettering import SMALL
from kitchen_tui.ui.terminal.theme import Align, Role, Theme
from kitchen_tui.ui.terminal.wrapping import wrap

PICTURE_WIDTH, PICTURE_ROWS = 8, 3  # the least room for an ingredient's picture
SMILEYS = {"bravo": "+1", "wow": ":O", "ha ha": ":D", "oh no": ":("}  # the reactions, in ASCII


class Food(Struct, frozen=True, cache_hash=True):
    """An ingredient as it is drawn."""

    name: str
    icon: str
    look: IngredientLook


class Lines(Piece, frozen=True):
    """Lines of text, each in the colour of a role."""

    lines: tuple[tuple[str, str], ...]
    on: str = "background"
    align: Align = "left"

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, canvas.theme.style(on=self.on))
        for y, (text, role) in enumerate(self.lines):
            if self.pointed:
                canvas.put(0, y, canvas.glyphs.pointer + text.lstrip(), canvas.theme.badge(), canvas.width)
            else:
                canvas.put(0, y, text, canvas.theme.style(role, self.on), canvas.width, self.align)


class Heading(Piece, frozen=True):
    """A panel's first line: its title, a rule, and a few words at the right if they fit."""

    title: str
    aside: str = ""

    def paint(self, canvas: Canvas) -> None:
        theme = canvas.theme
        title = f"{self.title} " if theme.width(self.title) < canvas.width else self.title
        canvas.fill(canvas.region, theme.style("line"), canvas.glyphs.box.across)
        end = canvas.put(0, 0, title, theme.style("accent", bold=True), min(theme.width(title), canvas.width))
        if self.aside and end + theme.width(self.aside) < canvas.width:
            canvas.put(canvas.width - theme.width(self.aside) - 1, 0, f" {self.aside}", theme.style("muted"))


class Flash(Piece, frozen=True):
    """News that takes a heading's place for a moment."""

    text: str
    tone: str

    def paint(self, canvas: Canvas) -> None:
        canvas.put(0, 0, self.text, canvas.theme.badge(self.tone), canvas.width, "center")


class Status(Piece, frozen=True):
    """Whose turn it is, in a badge, and then what to do. The first line leaves room for the badge."""

    badge: str
    tone: Role
    lines: tuple[str, ...]
    role: str
    bold: bool
    arrow: str = ""  # towards the rest of the words, if these are not all

    def paint(self, canvas: Canvas) -> None:
        theme = canvas.theme
        canvas.fill(canvas.region, theme.style(on="surface"))
        for y, line in enumerate(self.lines):
            canvas.put(1, y, line, theme.style(self.role, "surface", bold=self.bold), canvas.width - 1)
        canvas.put(0, 0, self.badge, theme.badge(self.tone))
        canvas.put(canvas.width - 1, canvas.height - 1, self.arrow, theme.badge("accent"))


class ButtonFace(Piece, frozen=True):
    """Any button: one row for a mouse, or three and more for a thumb."""

    label: str
    tone: str

    def paint(self, canvas: Canvas) -> None:
        theme, box, glyphs = canvas.theme, canvas.region, canvas.glyphs
        tone = "cursor" if self.pointed else self.tone
        style = theme.badge(tone)
        lines = wrap(theme.spell(self.label), label_room(box.width), box.height)
        if theme.depth == "none" and not self.pointed:
            style = theme.style(bold=True)
        canvas.fill(box, style)
        if len(lines) <= box.height - 2 and theme.solid:
            canvas.put(0, 0, glyphs.lower * box.width, theme.style(tone))
            canvas.put(0, box.height - 1, glyphs.upper * box.width, theme.style(tone))
        elif len(lines) <= box.height - 2 and theme.depth == "none":
            outline(canvas, box, style)
        top = (box.height - len(lines)) // 2
        for y, line in enumerate(lines, top):
            canvas.put(0, y, line, style, box.width, "center")
            if cell_len(line) <= box.width - 2 and self.pointed and y == top:
                flank(canvas, y, glyphs.right + glyphs.left, style)
            elif cell_len(line) <= box.width - 2 and theme.depth == "none":
                flank(canvas, y, glyphs.box.down * 2 if box.height > 1 else "[]", style)


class Player(Piece, frozen=True):
    """A name and its figures. Two rows add the details, and three a score to read across a room."""

    seat: int
    names: tuple[str, ...]  # everyone's, so that two which must be cut stay apart
    marks: tuple[str, ...]  # "away", "bot": the same thing, from the fullest wording to the shortest
    figures: str
    details: str
    unit: str
    score: int
    active: bool
    news: tuple[str, ...] = ()  # likewise, on the second row or else after the mark
    place: str = ""  # at the end of the game
    reacting: bool = False  # the marks are a reaction

    def paint(self, canvas: Canvas) -> None:
        theme, width = canvas.theme, canvas.width
        name, faint, plain = theme.style(self.seat, bold=True), theme.style("muted"), theme.style()
        if self.pointed:
            name = faint = plain = theme.badge()
        elif self.active:
            name = faint = plain = theme.badge(self.seat)
        canvas.fill(canvas.region, plain)
        if canvas.height >= 3 and not theme.ascii:
            rows = SMALL.draw(str(self.score), theme)
            width -= max(len(self.unit + rows[0]) + 2, 8 if self.unit else 6)
            unlit = theme.style(self.seat, bold=True)  # dark figures would run into the ground below
            for y, row in enumerate(rows):
                unit = self.unit if y == 1 else ""
                canvas.put(width, y, f"{unit}{row} ", unlit, canvas.width - width, "right")
        room = width - cell_len(self.figures) - 2
        inline = self.news if canvas.height == 1 else ()
        marks = self.marks[-1:] if inline else self.marks
        place = f"{self.place} " if self.place else ""
        fitting = (mark for mark in marks if cell_len(f"{self.names[self.seat]} {mark}") <= room)
        shortest = marks[-1] if marks else ""
        leaves_a_name = room > max(9, theme.width(shortest) + 5) or len(shortest) == 1 or self.reacting
        mark = next(fitting, shortest if leaves_a_name else "")
        canvas.put(0, 0, self.figures, plain, width, "right")
        if self.pointed or self.active:
            canvas.put(0, 0, canvas.glyphs.bullet if self.pointed else canvas.glyphs.pointer, name)
        mark = f" {mark}" if mark else ""
        words = place + short_name(theme, self.names, self.seat, room - cell_len(place + mark))
        end = canvas.put(1, 0, words, name, min(theme.width(words), room - cell_len(mark)))
        end = canvas.put(end, 0, mark, plain if self.reacting else faint) + 1
        x, y, cells = (end, 0, room + 1 - end) if inline else (1, 1, width - 1)
        news = next((it for it in self.news if cell_len(theme.spell(it)) <= cells), "")
        canvas.put(x, y, news, plain)
        top = 1 + bool(news)
        canvas.prose(Region(1, top, width - 1, max(canvas.height - top, 0)), self.details, faint)


class CardBack(Piece, frozen=True):
    label: str = ""

    def paint(self, canvas: Canvas) -> None:
        theme, box = canvas.theme, canvas.region
        role = "cursor" if self.pointed else "tile"
        if theme.solid:
            box = box.shrink((0, 0, 1, 0))
            style = theme.style("tile_edge", on=role)
            canvas.fill(box, style)
            canvas.fill(box.shrink((1, 2, 1, 2)), style, "╱")
            lower_edge(canvas, role)
        else:
            style = theme.style(role)
            canvas.fill(box, style, canvas.glyphs.shade)
        outline(canvas, box, style, bold=self.pointed)
        if self.label:
            words, style = f" {self.label} ", theme.badge() if self.pointed else on_tile(theme)
            canvas.put((box.width - theme.width(words)) // 2, (box.height - 1) // 2, words, style)


class Banner(Piece, frozen=True):
    """Who won, under falling confetti."""

    words: str
    festive: bool
    fallen: int

    def paint(self, canvas: Canvas) -> None:
        theme, glyphs, (_, _, width, height) = canvas.theme, canvas.glyphs, canvas.region
        tone, words = "muted", self.words
        if self.festive:
            cup = theme.icon("🏆") or glyphs.star
            tone, words, dice = "accent", f"{cup}  {words}  {cup}", Random(0)
            flakes = glyphs.star + glyphs.dot * 2 + glyphs.bullet
            for _ in range(width * height // 12):
                x, y = dice.randrange(width), (dice.randrange(height) + self.fallen) % height
                canvas.put(x, y, dice.choice(flakes), theme.style(dice.randrange(6)))
        cells = min(cell_len(words) + 6, width)
        x, y = (width - cells) // 2, (height - 1) // 2
        if theme.solid and height >= 3:
            canvas.put(x, y - 1, glyphs.lower * cells, theme.style(tone))
            canvas.put(x, y + 1, glyphs.upper * cells, theme.style(tone))
        canvas.put(x, y, words, theme.badge(tone), cells, "center")


def short_name(theme: Theme, names: Sequence[str], seat: int, cells: int) -> str:
    return shortened(tuple(map(theme.spell, names)), cells)[seat].replace(CUT, theme.glyphs.more)


def label_room(width: int) -> int:
    """The cells that a button of this width has for its label."""
    return width - 2 if width > 8 else width


def card(canvas: Canvas, title: str, corner: str, band: Style, *, pointed: bool, edge: bool) -> Region:
    """Fill the canvas with a face-up card under a title band. Returns the part left to write on.

    With `edge`, the last row is the card's lower edge.
    """
    theme, (_, _, width, height) = canvas.theme, canvas.region
    margin = int(width >= 24 or not theme.solid)
    body = Region(margin, 1, width - 2 * margin, height - 1 - edge)
    paper = theme.style("ink", on="card")
    band = theme.badge() if pointed else band
    canvas.fill(canvas.region, paper)
    if theme.solid:
        canvas.put(0, 0, canvas.glyphs.pointer if pointed else "", band, width)
        if pointed and margin:
            for y in body.line_range:
                flank(canvas, y, "▌▐", theme.style("cursor", on="card"))
        if edge:
            lower_edge(canvas, "cursor" if pointed else "card")
    else:
        outline(canvas, canvas.region, paper, bold=pointed, foot=edge)
        if theme.depth == "none" and not pointed:
            band = theme.style(bold=True)
    end = width - margin - cell_len(corner)
    start = 0 if theme.width(title) == width and not (margin or corner or pointed) else 1
    canvas.put(start, 0, title, band, min(theme.width(title), end - start - bool(corner)))
    canvas.put(end, 0, corner, band)
    return body


def picture(canvas: Canvas, region: Region, food: Food) -> None:
    """An ingredient's picture on its colour or, where there is none that fits, its icon."""
    if rows := food.look.picture(*region.size):
        canvas.paste(region.x, region.y, rows)
    elif region.height > 0:
        canvas.fill(region, food.look.style)
        y = region.y + region.height // 2
        canvas.put(region.x, y, canvas.theme.icon(food.icon), food.look.style, region.width, "center")


def outline(canvas: Canvas, region: Region, style: Style, *, bold: bool = False, foot: bool = True) -> None:
    box = canvas.glyphs.bold_box if bold else canvas.glyphs.box
    x, y, width, height = region
    canvas.fill(Region(x, y, 1, height), style, box.down)
    canvas.fill(Region(x + width - 1, y, 1, height), style, box.down)
    canvas.put(x, y, box.top_left + box.across * (width - 2) + box.top_right, style)
    if foot:
        canvas.put(x, y + height - 1, box.bottom_left + box.across * (width - 2) + box.bottom_right, style)


def lower_edge(canvas: Canvas, role: str) -> None:
    """Half a row of colour, which leaves half a row's gap above the next piece."""
    canvas.put(0, canvas.height - 1, canvas.glyphs.upper * canvas.width, canvas.theme.style(role))


def flank(canvas: Canvas, y: int, pair: str, style: Style) -> None:
    """A character at each end of a row."""
    canvas.put(0, y, pair[0], style)
    canvas.put(canvas.width - 1, y, pair[1], style)


def on_tile(theme: Theme) -> Style:
    """Writing on the back of a tile or card, which is a pale colour only in the light theme."""
    return theme.style("card" if theme.dark or theme.depth == "16" else "ink", on="tile")
