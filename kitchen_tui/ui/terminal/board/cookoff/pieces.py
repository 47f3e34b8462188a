"""Paints Cook-Off's tiles and cards, each at whatever size it is given."""

from itertools import cycle
from math import ceil

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cell_len, chop_cells, set_cell_size
from rich.style import Style
from textual.geometry import Region, Size

from kitchen_tui.games.cookoff.deck import BURN, EXTRA_FLIP, EXTRA_GOODIES, MAX_FLIPS, TO_THE_COUNTER
from kitchen_tui.text import mark, tr, trn
from kitchen_tui.ui.terminal.board.canvas import Canvas, Piece, paint
from kitchen_tui.ui.terminal.board.ingredient_art import looks
from kitchen_tui.ui.terminal.board.pieces import (
    PICTURE_ROWS,
    PICTURE_WIDTH,
    ButtonFace,
    Food,
    card,
    on_tile,
    outline,
    picture,
)
from kitchen_tui.ui.terminal.wrapping import longest_word, rows_needed, wrap

ICONS = {EXTRA_FLIP: "👀", TO_THE_COUNTER: "👉", EXTRA_GOODIES: "🎁", BURN: "🔥"}
HELP_WIDTH = 12
SHORT_HELP = {  # for two lines of 12 cells, or three of 8
    EXTRA_FLIP: mark("Flip a fifth tile."),
    TO_THE_COUNTER: mark("Rival gives a recipe."),
    EXTRA_GOODIES: mark("Counts as any food."),
    BURN: mark("Stops a dish."),
}


def _face(canvas: Canvas) -> Region:
    """A tile's region, less the gap on its right. The gap still takes taps."""
    return canvas.region.shrink((0, 1, 0, 0))


class TileBack(Piece, frozen=True):
    at: str
    aid: str = ""  # the memory aid's label, which takes the place of its lower edge

    def paint(self, canvas: Canvas) -> None:
        theme, glyphs, face = canvas.theme, canvas.glyphs, _face(canvas).shrink((0, 0, 1, 0))
        role = "cursor" if self.pointed else "tile"
        style = theme.badge() if self.pointed else on_tile(theme)
        if theme.depth == "none" and canvas.height == 3:  # only a frame can show it
            face = _face(canvas)
        elif theme.solid and canvas.height % 2:  # half a row above and below keeps the label in the middle
            face = face.shrink((1, 0, 0, 0))
            canvas.put(0, 0, glyphs.lower * face.width, theme.style(role))
            canvas.put(0, face.bottom, glyphs.lower * face.width, theme.style("tile_edge", on=role))
        elif theme.solid:
            edge = "tile_edge" if face.height > 1 else role
            canvas.put(0, face.bottom, glyphs.upper * face.width, theme.style(edge))
        y, ends = face.y + (face.height - 1) // 2, glyphs.right + glyphs.left if self.pointed else "  "
        canvas.fill(face, style)
        if face.height >= 3:
            outline(canvas, face, theme.style("tile_edge", on=role), bold=self.pointed)
        elif not theme.solid and not self.pointed:
            ends = "[]"
        label = ends[0] + self.at.center(min(face.width - 2, 4)) + ends[1]
        inset = int(face.height >= 3)
        if len(label) > face.width - 2 * inset:
            label = self.at
        canvas.put(inset, y, label, style, face.width - 2 * inset, "center")
        if self.aid:
            width = _face(canvas).width
            words = chop_cells(theme.spell(self.aid), width)[0]  # cut with no sign, to keep one more letter
            canvas.put(0, canvas.height - 1, words, theme.style("muted"), width, "center")


class Tile(Piece, frozen=True):
    """A face-up tile: its ingredient's colour and picture, over a name in `tone`."""

    at: str
    food: Food
    tone: str  # "card" at rest, "surface" when merely revealed, or a bright one
    mark: str = ""

    def paint(self, canvas: Canvas) -> None:
        theme, food = canvas.theme, self.food
        face = _face(canvas) if canvas.width > 6 else canvas.region  # the narrowest need the gap for a name
        top, ground = face.shrink((0, 0, 1, 0)), food.look.style
        if self.pointed and self.tone in ("card", "surface"):
            band = theme.badge()
        elif self.tone not in ("card", "surface"):
            band = theme.badge(self.tone)
        elif face.height == 2 or face == canvas.region:  # with no gap, a band would join the next tile's
            band = ground
        else:
            band = theme.style("ink" if self.tone == "card" else "text", on=self.tone, bold=theme.solid)
        if theme.depth == "none" and self.tone != "surface":
            band = ground = theme.badge()
        pointer = canvas.glyphs.pointer if self.pointed else ""
        label = pointer + self.mark + self.at
        if face.height == 2 and label == self.at:
            label = f" {label}"
        if food.look.picture(*top.size):
            picture(canvas, top, food)
            name = f"{label} {food.name}"
            if cell_len(name) > face.width:
                name = label.removesuffix(self.at) + food.name
        else:
            name, icon = food.name, theme.icon(food.icon)
            canvas.fill(top, ground)
            if top.height == 1:
                canvas.put(0, 0, f"{label} {icon}", ground, top.width)
            else:
                canvas.put(0, top.height // 2 - 1, label, ground, top.width, "center")
                canvas.put(0, top.height // 2, icon, ground, top.width, "center")
        canvas.put(0, top.bottom, name, band, face.width, "center")


class Hole(Piece, frozen=True):
    sparkle: int | None  # the beat, just after its tile has gone into a dish

    def paint(self, canvas: Canvas) -> None:
        glyphs, text, role = canvas.glyphs, canvas.glyphs.dot, "line"
        if self.sparkle is not None:
            text, role = (" " * (self.sparkle % 2)).join(glyphs.star * 3), "cursor"
        elif self.pointed:
            text, role = glyphs.right + text + glyphs.left, "cursor"
        canvas.put(0, (canvas.height - 1) // 2, text, canvas.theme.style(role), canvas.width - 1, "center")


class Need(Struct, frozen=True):
    """One ingredient of a recipe."""

    food: Food
    showing: bool
    stood_in: bool  # by Extra Goodies


class RecipeCard(Piece, frozen=True):
    """A recipe: on one line, or as a card that lists its ingredients or has their pictures."""

    name: str
    price: int
    needs: tuple[Need, ...]
    tone: str
    stamp: str = ""
    by: str = ""  # who served it

    def paint(self, canvas: Canvas) -> None:
        if canvas.height == 1:
            return self._line(canvas)
        title, corner = self.name, f"${self.price}"
        if self.by:
            title = f"{canvas.theme.fit(self.by, canvas.width // 3).rstrip()}: {title}"
        if self.stamp and cell_len(f"{title}{self.stamp}{corner}") + 5 <= canvas.width:
            corner = f"{self.stamp} {corner}"
        elif self.stamp:
            signs = {"good": canvas.glyphs.tick, "alarm": canvas.glyphs.cross}
            corner = signs.get(self.tone, canvas.glyphs.star) + corner
        band = canvas.theme.badge(self.tone)
        body = card(canvas, title, corner, band, pointed=self.pointed, edge=_has_edge(canvas))
        if canvas.theme.solid and body.height > PICTURE_ROWS and canvas.width >= MAX_FLIPS * PICTURE_WIDTH:
            return self._pictures(canvas, body)
        return self._list(canvas, body)

    def _line(self, canvas: Canvas) -> None:
        theme = canvas.theme
        style = theme.style(on="surface") if self.tone in ("accent", "muted") else theme.badge(self.tone)
        style = theme.badge() if self.pointed else style
        end = self.by or self.stamp
        cells = min(cell_len(end), canvas.width // 3 if self.by else canvas.width // 2) or 2 * len(self.needs)
        name = f"{canvas.glyphs.pointer if self.pointed else ' '}{self.name}"
        canvas.put(0, 0, f"${self.price}", style, canvas.width, "right")
        x = canvas.put(0, 0, name, style, canvas.width - cells - 4) + 1
        if end:
            canvas.put(x, 0, end, style, cells)
        for need in () if end else self.needs:
            sign = (
                _mark(canvas, need)
                or theme.icon(need.food.icon)
                or set_cell_size(theme.spell(need.food.name), 2)
            )
            x = canvas.put(x, 0, sign, need.food.look.style, 2)

    def _pictures(self, canvas: Canvas, body: Region) -> None:
        room = body.width if body.width >= len(self.needs) * PICTURE_WIDTH else canvas.width
        pitch = min((room + 1) // len(self.needs), 2 * body.height + 5)
        width = max(pitch - 1, PICTURE_WIDTH)
        left = (canvas.width - pitch * (len(self.needs) - 1) - width) // 2
        for index, need in enumerate(self.needs):
            box = Region(left + index * pitch, body.y, width, body.height - 1)
            picture(canvas, box, need.food)
            words = _mark(canvas, need) + need.food.name
            style = canvas.theme.badge("good") if need.showing else _lettering(canvas, need)
            canvas.put(box.x, box.bottom, words, style, width, "center")

    def _list(self, canvas: Canvas, body: Region) -> None:
        theme, columns = canvas.theme, ceil(len(self.needs) / body.height)
        width = body.width // columns
        if width < 10:
            self._squeezed(canvas, body)
            return
        top = body.y + (body.height > len(self.needs) + 1)
        for index, need in enumerate(self.needs):
            row, column = divmod(index, columns)
            x, y, food, sign = body.x + column * width, top + row, need.food, _mark(canvas, need)
            icon = theme.icon(food.icon)
            swatch = 4 if width >= 14 else 2
            if theme.depth == "none" and not icon:
                swatch = 0
            x = canvas.put(x, y, icon, food.look.style, swatch, "center")
            words = f" {sign or ' '} {food.name}" if width >= 20 else (sign or " ") + food.name
            canvas.put(x, y, words, _lettering(canvas, need), width - swatch)

    def _squeezed(self, canvas: Canvas, body: Region) -> None:
        """Long names share a row with short ones, and an icon gives way to a mark or to more letters."""
        theme, needs = canvas.theme, sorted(self.needs, key=lambda need: -canvas.theme.width(need.food.name))
        order = [*range(body.height), *range(body.height)[::-1]]
        rows = [[it for it, at in zip(needs, cycle(order)) if at == y] for y in range(body.height)]
        for y, row in enumerate(rows, body.y):
            x, cells = body.x, [theme.width(need.food.name) for need in row]
            swatch = 2 if theme.solid and sum(cells) + 2 * len(row) <= body.width else 1
            while sum(cells) + len(row) > body.width:
                cells[cells.index(max(cells))] -= 1
            for need, room in zip(row, cells, strict=True):
                sign = _mark(canvas, need) or (theme.icon(need.food.icon) if swatch == 2 else "")
                x = canvas.put(x, y, sign, need.food.look.style, swatch)
                x = canvas.put(
                    x, y, set_cell_size(theme.spell(need.food.name), room), _lettering(canvas, need), room
                )


class RecipeList(Piece, frozen=True):
    """As many recipes as fit, on a line each, in two columns."""

    recipes: tuple[Piece, ...]

    def paint(self, canvas: Canvas) -> None:
        size, places = Size((canvas.width - 1) // 2, 1), 2 * canvas.height
        lines = [replace(self.recipes[0], pointed=self.pointed), *self.recipes[1:]]
        if len(lines) > places:
            lines[places - 1 :] = [
                ButtonFace(trn("{count} more", "{count} more", len(lines) - places + 1), "muted")
            ]
        for index, line in enumerate(lines):
            column, y = divmod(index, min(canvas.height, ceil(len(lines) / 2)))
            canvas.paste(column * (size.width + 1), y, paint(line, size, canvas.theme))


class ActionCard(Piece, frozen=True):
    face: str  # its id
    name: str
    help: str
    stamp: str
    tone: str

    def paint(self, canvas: Canvas) -> None:
        theme, icon = canvas.theme, canvas.theme.icon(ICONS.get(self.face, ""))
        tight = cell_len(self.name) + 5 > canvas.width
        band, paper, edge = theme.badge(self.tone), theme.style("ink", on="card"), _has_edge(canvas)
        body = card(canvas, self.name, "" if tight else icon, band, pointed=self.pointed, edge=edge)
        if drawing := self._room_for_picture(canvas, body):
            look = looks(((self.face, self.face),), theme)[self.face]
            picture(canvas, drawing, Food(self.name, icon, look))
            words = body.shrink((0, 0, 0, drawing.width + 1))
        elif tight and icon and body.width >= HELP_WIDTH + 2:
            canvas.put(body.right - 2, body.y, icon, paper)
            words = body.shrink((0, 2, 0, 0))
        else:
            words = body.shrink((0, 0, 0, 1 if theme.solid and body.width > 15 else 0))
        text = self.help if self._fits(self.help, words.size) else tr(SHORT_HELP[self.face])
        lines = wrap(theme.spell(text), *words.size)
        if self.stamp and len(lines) == words.height and cell_len(lines[-1] + self.stamp) >= words.width:
            lines = (*wrap(theme.spell(text), words.width, words.height - 1), "")  # a row for the stamp
        roomy = not drawing and words.height > len(lines) + 2
        lines = (icon, "", *lines) if roomy else lines
        for y, line in enumerate(lines, words.y + (words.height - len(lines)) // 2):
            canvas.put(words.x, y, line, paper, words.width, "center" if roomy else "left")
        if self.stamp:
            stamp = f" {self.stamp} " if body.height > len(lines) else self.stamp
            canvas.put(body.right - cell_len(stamp), body.bottom - 1, stamp, band)

    def _room_for_picture(self, canvas: Canvas, body: Region) -> Region | None:
        """The left of the card, if the short help still fits beside it."""
        if not canvas.theme.solid or body.height < PICTURE_ROWS:
            return None
        width = max(min(3 * body.height, body.width - 1 - HELP_WIDTH), PICTURE_WIDTH)
        if self._fits(tr(SHORT_HELP[self.face]), Size(body.width - width - 1, body.height)):
            return body._replace(width=width)
        return None

    def _fits(self, text: str, room: Size) -> bool:
        """With no word broken, and a row left for the stamp."""
        rows = room.height - 1 if self.stamp else room.height
        return longest_word(text) <= room.width and rows_needed(text, room.width) <= rows


def _has_edge(canvas: Canvas) -> bool:
    """Cards of three and five rows need their last row for a second and a fourth ingredient."""
    return canvas.height == 4 or canvas.height > 5


def _mark(canvas: Canvas, need: Need) -> str:
    return canvas.glyphs.star if need.stood_in else canvas.glyphs.tick if need.showing else ""


def _lettering(canvas: Canvas, need: Need) -> Style:
    if need.stood_in:
        return canvas.theme.badge("accent")
    return canvas.theme.style("good_ink" if need.showing else "ink", on="card", bold=need.showing)
