"""Paints a player's place on the television."""

from typing import NamedTuple

from rich.style import Style
from textual.geometry import Region, Size

from kitchen_tui.present.reactions import Reaction
from kitchen_tui.present.television import Progress
from kitchen_tui.text import series, tr
from kitchen_tui.ui.terminal.board.canvas import Canvas, Piece, paint
from kitchen_tui.ui.terminal.board.layout import cut
from kitchen_tui.ui.terminal.board.lettering import SMALL, Font
from kitchen_tui.ui.terminal.board.pieces import PICTURE_WIDTH, SMILEYS, outline
from kitchen_tui.ui.terminal.board.television.pieces import PLATE_ROWS, Plate, centred, large_letters
from kitchen_tui.ui.terminal.wrapping import wrap

ROOMY = 11  # rows under the title that hold large words, and dishes with pictures
LARGE_TICK = ("    ▄█▀", "▀█▄█▀  ", "  ▀    ")


class Title(NamedTuple):
    name: str
    score: str
    font: Font | None  # the name's; with none, it is in ordinary letters
    is_stacked: bool  # the score is under the name, and not beside it


class _Styles(NamedTuple):
    strong: Style
    plain: Style
    faint: Style


class Place(Piece, frozen=True):
    """A name and a score, how close they are, and their dishes. It is lit in their colour on their turn."""

    seat: int
    title: Title
    is_lit: bool
    marks: tuple[str, ...]
    progress: Progress | None
    rank: str
    remark: str
    plates: tuple[Plate, ...]
    reaction: Reaction | None

    def paint(self, canvas: Canvas) -> None:
        theme = canvas.theme
        if self.is_lit:
            badge = theme.badge(self.seat)
            styles = _Styles(badge, badge, badge)
        else:
            styles = _Styles(
                strong=theme.style(self.seat, "surface", bold=True),
                plain=theme.style("text", "surface", bold=True),
                faint=theme.style("muted", "surface", bold=False),
            )
        canvas.fill(canvas.region, styles.plain)
        margin = int(canvas.height > ROOMY + 5)
        inside = canvas.region.shrink((margin, 1 + margin, margin, 1 + margin))
        rest, notes = self._title(canvas, inside, styles)
        if rest.height >= ROOMY:
            self._roomy(canvas, notes, rest, styles)
        else:
            self._compact(canvas, notes, rest, styles)

    def _roomy(self, canvas: Canvas, notes: Region, region: Region, styles: _Styles) -> None:
        self._notes(canvas, notes, styles, self.remark if self.progress else "")
        region, plates = cut(region, region.height - (PLATE_ROWS if self.plates else 1))
        self._plates(canvas, plates, styles)
        if self.progress:
            meter, words = cut(region, region.height - 4)
            _meter(canvas, meter, self.progress, styles)
            large_letters(canvas, cut(words, 3)[0], self.progress.words, styles.plain)
        else:
            rank, remark = cut(region, region.height - 3)
            large_letters(canvas, rank, self.rank, styles.strong)
            centred(canvas, remark, wrap(canvas.theme.spell(self.remark), *remark.size), styles.plain)

    def _compact(self, canvas: Canvas, notes: Region, region: Region, styles: _Styles) -> None:
        self._notes(canvas, notes, styles, self.progress.words if self.progress else self.rank)
        if self.progress or region.height > 2:  # otherwise the ending's remark names their best dish
            region, plates = cut(region, region.height - 1)
            self._plates(canvas, plates, styles)
        if self.progress:
            meter, region = cut(region, region.height - 1 if region.height > 2 else region.height)
            _meter(canvas, meter, self.progress, styles)
        canvas.prose(region, self.remark, styles.plain)

    def _title(self, canvas: Canvas, region: Region, styles: _Styles) -> tuple[Region, Region]:
        """Returns what is left under it, and the room for the notes."""
        name, score, font, is_stacked = self.title
        rows = font.draw(name, canvas.theme) if font else ("", name, "")
        figures = (font or SMALL).draw(score, canvas.theme)
        top, rest = cut(region, len(rows))
        centred(canvas, top, rows, styles.strong, "left")
        if is_stacked:
            top, rest = cut(rest, len(figures))
            box, notes = top.split_vertical(len(figures[0]) + 1)
            centred(canvas, box, figures, styles.plain, "left")
            return rest, notes.shrink((1, 0, 0, 0))
        centred(canvas, top.split_vertical(-len(figures[0]))[1], figures, styles.plain)
        notes, rest = cut(rest, 1)
        return rest, notes

    def _notes(self, canvas: Canvas, region: Region, styles: _Styles, standing: str) -> None:
        """The marks or a reaction, and then `standing`: on one row, or on two."""
        theme, words, style = canvas.theme, series(self.marks), styles.faint
        if self.pointed:
            words, style = f"{canvas.glyphs.pointer} {words}", theme.badge()
        if self.reaction:
            face = theme.icon(self.reaction.emoji) or SMILEYS[self.reaction.name]
            words, style = f" {face} {self.reaction.words} ", theme.style("ink", on="card", bold=True)
        cells = min(theme.width(words), region.width)
        taken = cells + 1 if region.height == 1 else 0
        canvas.put(
            region.x + taken, region.bottom - 1, standing, styles.plain, max(region.width - taken, 0), "right"
        )
        canvas.put(region.x if region.height == 1 else region.right - cells, region.y, words, style, cells)

    def _plates(self, canvas: Canvas, region: Region, styles: _Styles) -> None:
        """The newest that fit, and a count of the rest."""
        x, theme = region.x, canvas.theme
        if not self.plates:
            canvas.put(x, region.y, tr("No dishes yet"), styles.faint, region.width)
        for index, plate in enumerate(self.plates):
            room = region.right - x - (0 if plate is self.plates[-1] else 3)
            width = theme.width(plate.name) + 2
            if region.height > 1:
                width = max(width, PICTURE_WIDTH * len(plate.foods))
            if index and width > room:
                canvas.put(
                    x, region.bottom - 1, f"+{len(self.plates) - index}", styles.plain, region.right - x
                )
                break
            size = Size(min(width, room), region.height)
            canvas.paste(x, region.y, paint(plate, size, theme))
            x += size.width + 1


def _meter(canvas: Canvas, region: Region, progress: Progress, styles: _Styles) -> None:
    """A card for each step or, where there is no room for cards, a dot."""
    theme, glyphs, have, goal = canvas.theme, canvas.glyphs, progress.have, max(progress.goal, 1)
    pitch = min((region.width + 1) // goal, 2 * region.height + 3)
    if region.height < 2 or pitch < 3:
        dots = min(goal, region.width)
        row = (glyphs.bullet * (dots * have // goal)).ljust(dots, glyphs.hollow)
        canvas.put(region.x, region.y, " ".join(row) if pitch > 1 else row, styles.strong)
        return
    if region.height == 2:  # a bar
        pitch = (region.width + 1) // goal
    left = region.x + ((region.width + 1 - pitch * goal) // 2 if region.height > 4 else 0)
    for step in range(goal):
        card = Region(left + step * pitch, region.y, pitch - 1, region.height)
        if step >= have:
            outline(canvas, card, styles.faint)
        elif region.height == 2 or not theme.solid:
            canvas.fill(card, styles.strong, "#" if theme.ascii else "█")
            canvas.put(card.x, card.y, glyphs.lower * card.width, styles.strong)
            canvas.put(card.x, card.bottom - 1, glyphs.upper * card.width, styles.strong)
        else:
            paper = theme.style("good_ink", on="card", bold=True)
            canvas.fill(card, paper)
            edge = styles.plain + Style(color=theme.colors.card)
            canvas.put(card.x, card.y, glyphs.lower * card.width, edge)
            is_large = card.height >= 4 and card.width >= 9
            centred(canvas, cut(card, 1)[1], LARGE_TICK if is_large else [glyphs.tick], paper)
