"""Paints Recipe Rummy's cards, each at whatever size it is given."""

from string import ascii_letters

from msgspec import Struct
from rich.cells import cell_len, set_cell_size
from rich.style import Style
from textual.geometry import Region

from kitchen_tui.present.rummy import Slot
from kitchen_tui.ui.terminal.board.canvas import Canvas, Piece
from kitchen_tui.ui.terminal.board.ingredient_art import measure_glyphs, measure_style
from kitchen_tui.ui.terminal.board.pieces import (
    PICTURE_ROWS,
    PICTURE_WIDTH,
    Food,
    card,
    flank,
    lower_edge,
    outline,
    picture,
)
from kitchen_tui.ui.terminal.theme import Theme
from kitchen_tui.ui.terminal.wrapping import wrap

TALL_CARD = PICTURE_ROWS + 3  # a picture, a measure, a name and a stamp
LINE_WIDTH = 28  # the least for a recipe's line on a row
COLUMN_WIDTH = 11  # the least for a recipe's line under its picture


class EmptyPile(Piece, frozen=True):
    def paint(self, canvas: Canvas) -> None:
        style = canvas.theme.style("cursor" if self.pointed else "line")
        outline(canvas, canvas.region, style, bold=self.pointed)


class IngredientCard(Piece, frozen=True):
    """A measure and a name: under a picture, or where there is no room, under a band of colour."""

    food: Food
    amount: str  # the measure as the deck has it
    measure: str
    label: str
    stamp: str
    tone: str  # the stamp's

    def paint(self, canvas: Canvas) -> None:
        if canvas.theme.solid and canvas.height >= TALL_CARD:
            self._under_picture(canvas)
        else:
            self._under_band(canvas)

    def _under_picture(self, canvas: Canvas) -> None:
        theme, width = canvas.theme, canvas.width
        top, words = canvas.region.shrink((0, 0, 1, 0)).split_horizontal(-2)
        style = theme.badge() if self.pointed else theme.style("ink", on="card", bold=True)
        drawn = measure_glyphs(self.amount, theme)
        lines: tuple[str, ...] = (f"{drawn} {self.measure}", self.label)
        beside_words = max(map(theme.width, lines)) <= width
        if not beside_words:
            lines = (self.measure, self.label)
        if max(map(theme.width, lines)) > width:
            lines = wrap(" ".join(lines), width, 2)
        canvas.fill(words, style)
        for y, line in enumerate(lines, words.y):
            canvas.put(0, y, line, style, width, "center")
        if beside_words:
            picture(canvas, top, self.food)
            canvas.put((width - theme.width(lines[0])) // 2, words.y, drawn, measure_style(theme))
        else:
            self._picture_with_measure(canvas, top, drawn)
        free_rows = [y for y, line in enumerate(lines, words.y) if theme.width(line) <= width - 2]
        if self.pointed and free_rows:
            flank(canvas, free_rows[0], canvas.glyphs.right + canvas.glyphs.left, style)
        if self.stamp:
            canvas.put(0, words.bottom, self.stamp, theme.badge(self.tone), width, "center")
        else:
            lower_edge(canvas, "cursor" if self.pointed else "card")

    def _picture_with_measure(self, canvas: Canvas, region: Region, drawn: str) -> None:
        """The drawn measure takes a row from the picture or, if that can spare none, its corner."""
        style = measure_style(canvas.theme)
        if region.height > PICTURE_ROWS:
            picture(canvas, region.shrink((0, 0, 1, 0)), self.food)
            canvas.put(0, region.bottom - 1, drawn, style, region.width, "center")
        else:
            picture(canvas, region, self.food)
            canvas.put(0, region.bottom - 1, drawn, style)

    def _under_band(self, canvas: Canvas) -> None:
        theme, icon = canvas.theme, canvas.theme.icon(self.food.icon)
        if cell_len(icon + self.measure) + (2 if theme.solid else 3) > canvas.width:
            icon = ""
        body = card(
            canvas, self.measure, icon, self.food.look.style, pointed=self.pointed, edge=canvas.height > 3
        )
        label = self.label if canvas.height < TALL_CARD else f"{self.measure} {self.label}"
        rows = body.height - 1 if self.stamp else body.height
        lines = wrap(theme.spell(label), body.width, rows)
        drawn = measure_glyphs(self.amount, theme)
        if drawn and len(lines) < rows:
            lines = (drawn, *lines)
        elif drawn and len(lines) == 1 and cell_len(f"{drawn} {lines[0]}") <= body.width:
            lines = (f"{drawn} {lines[0]}",)
        top = body.y + (rows - len(lines)) // 2
        style = theme.badge() if self.pointed else theme.style("ink", on="card", bold=True)
        canvas.fill(body, style)  # a band in the cursor's colour could be an ingredient's
        for y, line in enumerate(lines, top):
            canvas.put(body.x, y, line, style, body.width, "center")
        if self.stamp:
            canvas.put(body.x, body.bottom - 1, self.stamp, theme.badge(self.tone), body.width, "center")


class RecipeLine(Struct, frozen=True):
    text: str
    food: Food
    slots: tuple[Slot, ...]


class RecipeCard(Piece, frozen=True):
    """A recipe and what has been collected for it: in columns under pictures, or line by line.

    A finished one may be given less room than either needs, and then shows only its ingredients.
    """

    name: str
    lines: tuple[RecipeLine, ...]
    tone: str
    footer: str

    def paint(self, canvas: Canvas) -> None:
        theme, corner = canvas.theme, str(sum(len(line.slots) for line in self.lines))
        edge = canvas.height > len(self.lines) + 2 or canvas.height in (4, 7)
        body = card(canvas, self.name, corner, theme.badge(self.tone), pointed=self.pointed, edge=edge)
        body, foot = body.split_horizontal(-1)
        canvas.put(foot.x, foot.y, self.footer, theme.style("faint_ink", on="card"), foot.width, "center")
        pitch = (body.width + 1) // len(self.lines)
        under = self._text_rows(pitch - 1) + max(len(line.slots) for line in self.lines)
        if theme.solid and pitch > COLUMN_WIDTH and body.height - under >= PICTURE_ROWS:
            self._columns(canvas, body, pitch, under)
        elif theme.solid and PICTURE_ROWS <= body.height < 6 and pitch > PICTURE_WIDTH:
            self._ingredients(canvas, body, min(pitch, 3 * body.height))
        elif body.height >= len(self.lines) and body.width >= LINE_WIDTH:
            self._rows(canvas, body)
        else:
            self._ingredients(
                canvas, body._replace(y=body.y + (body.height - 1) // 2, height=1), min(pitch, 5)
            )

    def _ingredients(self, canvas: Canvas, body: Region, pitch: int) -> None:
        left = body.x + (body.width + 1 - pitch * len(self.lines)) // 2
        for index, line in enumerate(self.lines):
            box, food = Region(left + index * pitch, body.y, max(pitch - 1, 2), body.height), line.food
            if any(slot.held is None for slot in line.slots):
                continue  # still being laid
            picture(canvas, box, food)
            if box.height == 1 and not canvas.theme.icon(food.icon):
                canvas.put(
                    box.x,
                    box.y,
                    set_cell_size(canvas.theme.spell(food.name), box.width),
                    food.look.style,
                    box.width,
                )
            if any(slot.held == "wildcard" for slot in line.slots):
                canvas.put(box.x, box.y, canvas.glyphs.star, canvas.theme.badge("accent"))

    def _text_rows(self, width: int) -> int:
        return max(len(wrap(_bracketed(line), width, 3)) for line in self.lines)

    def _columns(self, canvas: Canvas, body: Region, pitch: int, under: int) -> None:
        body = body.shrink((int(body.height - under > 4), 0, int(body.height - under > 7), 0))
        rows = min(body.height - under, pitch // 2)
        rows = 12 if rows >= 12 and pitch > 32 else min(rows, 8)  # pictures come no larger in between
        text_rows, top = self._text_rows(pitch - 1), body.y + (body.height - rows - under) // 2
        longest = max(cell_len(_bracketed(line)) for line in self.lines)
        pitch = min(pitch, max(3 * rows + 3, longest + 3))
        left = body.x + (body.width + 1 - pitch * len(self.lines)) // 2
        for index, line in enumerate(self.lines):
            box = Region(left + index * pitch, top, pitch - 1, rows)
            picture(canvas, box, line.food)
            text = Region(box.x, box.bottom, box.width, text_rows)
            canvas.prose(text, _bracketed(line), _lettering(canvas, line), "center")
            for y, slot in enumerate(line.slots, text.bottom):
                mark, style = _mark(canvas, slot)
                style = canvas.theme.badge("good") if slot.held == "card" else style
                wordings = _wordings(slot, canvas.theme)
                words = next(words for words in wordings if cell_len(mark + words) <= box.width)
                canvas.put(box.x, y, mark + words, style, box.width, "center")

    def _rows(self, canvas: Canvas, body: Region) -> None:
        theme, lines = canvas.theme, self.lines
        pitch = 2 if body.height >= 2 * len(lines) + 1 else 1
        top = body.y + (body.height - (len(lines) - 1) * pitch - 1) // 2
        swatch = 0 if theme.depth == "none" and theme.ascii else 4 if body.width > 50 else 2
        room = body.width - swatch - len("  (1)")
        text_width = min(
            max(cell_len(it.text) for it in lines), room - 2 * max(len(it.slots) for it in lines)
        )
        text_width = max(text_width, 8)

        wordings = {slot: _wordings(slot, theme) for line in lines for slot in line.slots}

        def fits(wording: int) -> bool:
            widths = (sum(cell_len(wordings[slot][wording]) + 2 for slot in line.slots) for line in lines)
            return max(widths) <= room - text_width

        wording = next(filter(fits, range(len(wordings[lines[0].slots[0]]))), None)
        for row, line in enumerate(lines):
            y = top + row * pitch
            x = canvas.put(body.x, y, theme.icon(line.food.icon), line.food.look.style, swatch, "center")
            x = canvas.put(x + 1, y, line.text, _lettering(canvas, line), text_width)
            x = canvas.put(x, y, f" ({len(line.slots)})", theme.style("faint_ink", on="card"))
            for slot in line.slots:
                mark, style = _mark(canvas, slot)
                if wording is None:
                    x = canvas.put(x, y, mark, style)
                else:
                    x = canvas.put(x + 1, y, mark + wordings[slot][wording], style)


class Checklist(Piece, frozen=True):
    """A recipe where there is little width: each line, after a mark for each of its cards."""

    name: str
    lines: tuple[RecipeLine, ...]
    tone: str

    def paint(self, canvas: Canvas) -> None:
        theme, slots = canvas.theme, [slot for line in self.lines for slot in line.slots]
        corner = f"{sum(slot.held is not None for slot in slots)}/{len(slots)}"
        edge = canvas.height > len(self.lines) + 1
        body = card(canvas, self.name, corner, theme.badge(self.tone), pointed=False, edge=edge)
        marks = max(len(line.slots) for line in self.lines)
        for y, line in enumerate(self.lines, body.y):
            for x, slot in enumerate(line.slots, body.x):
                canvas.put(x, y, *_mark(canvas, slot))
            x = body.x + marks + 1
            if body.right - x > max(cell_len(it.text) for it in self.lines) + 2:
                x = canvas.put(x, y, theme.icon(line.food.icon), line.food.look.style, 2) + 1
            canvas.put(x, y, line.text, _lettering(canvas, line), body.right - x)


def _wordings(slot: Slot, theme: Theme) -> tuple[str, ...]:
    """What follows its mark, from the fullest. A measure with no unit says little: "2 Eggs", not "2"."""
    drawn = measure_glyphs(slot.amount, theme)
    short = slot.measure if slot.amount[-1].isalpha() else slot.name
    number = slot.amount.rstrip(ascii_letters).strip()
    if theme.ascii:  # its drawings are too crude to stand in for words
        return f" {drawn} {short}", f" {short}", number, ""
    return f" {drawn} {short}", f" {drawn} {number}", f" {drawn}", number, ""


def _bracketed(line: RecipeLine) -> str:
    return f"{line.text} ({len(line.slots)})"


def _lettering(canvas: Canvas, line: RecipeLine) -> Style:
    lacking = any(slot.held is None for slot in line.slots)
    return canvas.theme.style("ink" if lacking else "good_ink", on="card", bold=lacking)


def _mark(canvas: Canvas, slot: Slot) -> tuple[str, Style]:
    if slot.held is None:
        return canvas.glyphs.hollow, canvas.theme.style("faint_ink", on="card")
    if slot.held == "wildcard":
        return canvas.glyphs.star, canvas.theme.badge("accent")
    return canvas.glyphs.tick, canvas.theme.style("good_ink", on="card", bold=True)
