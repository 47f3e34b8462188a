"""Paints what takes the television's stage: a dish, a Burn! or a win."""

from collections.abc import Sequence
from math import ceil, sin
from random import Random

from textual.geometry import Region, Size

from kitchen_tui.ui.terminal.board.canvas import Canvas, Piece, paint
from kitchen_tui.ui.terminal.board.layout import cut
from kitchen_tui.ui.terminal.board.pieces import PICTURE_WIDTH, Food, picture
from kitchen_tui.ui.terminal.board.television import art
from kitchen_tui.ui.terminal.board.television.pieces import PLATE_ROWS, Plate

# A picture with a margin and its name, from the largest.
TILES = (Size(52, 21), Size(35, 14), Size(23, 10), Size(19, 9), Size(17, 7), Size(13, 6), Size(9, 4))


class Spotlight(Piece, frozen=True):
    kind: str
    plates: tuple[Plate, ...]
    frame: int | None  # None while it stands still

    def paint(self, canvas: Canvas) -> None:
        theme, inside = canvas.theme, canvas.region.shrink((1, 2, 1, 2))
        canvas.fill(canvas.region, theme.style(on="surface"))
        if self.kind == "served":
            self._confetti(canvas, rising=True)
            self._serve(canvas, inside, self.plates[0].foods)
        elif self.kind == "burned":
            top, flames = cut(canvas.region, canvas.height * 2 // 3)
            pan, dish = cut(top.shrink((1, 2, 0, 2)), top.height - PLATE_ROWS - 2, gap=1)
            picture(canvas, pan, art.burning_pan(theme))
            self._flames(canvas, flames)
            _stack(canvas, dish, self.plates)
        elif self.kind == "won":
            self._win(canvas, inside)
        else:
            picture(canvas, inside, art.pot(theme))

    def _serve(self, canvas: Canvas, region: Region, foods: Sequence[Food]) -> None:
        """The ingredients land on a platter, one to a frame."""
        region = region.shrink((0, 0, 1, 0))

        def rows_of(tile: Size) -> int:
            return ceil(len(foods) / max((region.width + 1) // (tile.width + 1), 1))

        fitting = (
            it for it in TILES if it.width <= region.width and rows_of(it) * it.height <= region.height
        )
        tile = next(fitting, TILES[-1])
        columns = ceil(len(foods) / rows_of(tile))
        top = region.y + (region.height - rows_of(tile) * tile.height) // 2
        for index, food in enumerate(foods if self.frame is None else foods[: self.frame + 1]):
            row, column = divmod(index, columns)
            width = min(columns, len(foods) - row * columns) * (tile.width + 1) - 1
            x = (canvas.width - width) // 2 + column * (tile.width + 1)
            canvas.paste(x, top + row * tile.height, paint(Plate(food.name, (food,)), tile, canvas.theme))
        width, y = min(columns * (tile.width + 1) + 5, canvas.width), top + rows_of(tile) * tile.height
        rim = "=" * width if canvas.theme.ascii else f"▀▀{'█' * (width - 4)}▀▀"
        canvas.put((canvas.width - width) // 2, y, rim, canvas.theme.style("muted", "surface"))

    def _win(self, canvas: Canvas, region: Region) -> None:
        """The cup, with the dishes that won it at its sides or under it."""
        if region.width > 4 * region.height:
            margin = (region.width - min(3 * region.height, region.width // 3)) // 2
            cup = region.shrink((0, margin, 0, margin))
            shelves = [region._replace(width=margin - 1), region.shrink((0, 0, 0, region.width - margin + 1))]
        else:
            cup, below = cut(region, max(region.height - 3 * PLATE_ROWS, region.height // 2), gap=1)
            shelves = [below]
        picture(canvas, cup, art.trophy(canvas.theme))
        self._confetti(canvas, rising=False)
        for index, shelf in enumerate(shelves):
            _stack(canvas, shelf, self.plates[index :: len(shelves)])

    def _confetti(self, canvas: Canvas, *, rising: bool) -> None:
        """Only on the bare ground, so that it passes behind what is drawn there."""
        theme, dice, moved = canvas.theme, Random(0), (self.frame or 0) * (-1 if rising else 1)
        flakes = "*+o" if theme.ascii else "▀▄▀▄★●"
        for _ in range(canvas.width * canvas.height // 11):
            x, y = dice.randrange(canvas.width), dice.randrange(canvas.height) + moved * dice.randint(1, 2)
            flake, style = dice.choice(flakes), theme.style(dice.randrange(6), "surface")
            if canvas.is_bare(x, y % canvas.height, "surface"):
                canvas.put(x, y % canvas.height, flake, style)

    def _flames(self, canvas: Canvas, region: Region) -> None:
        theme, time = canvas.theme, self.frame or 0
        tips = [
            0.62 + 0.26 * sin(x * 0.7 + time * 1.9) + 0.14 * sin(x * 0.23 - time) for x in range(region.width)
        ]
        rows = []
        for y in range(2 * region.height):
            level = 1 - y / (2 * region.height)
            paints = (".RNY"[sum(level < tip * share for share in (1, 0.7, 0.4))] for tip in tips)
            rows.append("".join(paints))
        if theme.solid:
            picture(canvas, region, art.on_surface("\n".join(rows), "", theme))
            return
        for y, row in enumerate(rows[1::2], region.y):
            canvas.put(0, y, row.translate(str.maketrans(".RNY", " ^%#")), theme.style("alarm", "surface"))


def _stack(canvas: Canvas, region: Region, plates: Sequence[Plate]) -> None:
    """One over another, with pictures if they all fit so, and otherwise as many as fit."""
    fitting = [rows for rows in (PLATE_ROWS + 1, PLATE_ROWS, 3) if rows * len(plates) <= region.height + 1]
    pitch = max(fitting, default=2)
    plates = plates[: (region.height + 1) // pitch]
    top = region.y + (region.height + 1 - pitch * len(plates)) // 2
    for index, plate in enumerate(plates):
        width = max((PICTURE_WIDTH + 2) * len(plate.foods), 20) if pitch >= PLATE_ROWS else 28
        size = Size(min(width, region.width), pitch - 1)
        x = region.x + (region.width - size.width) // 2
        canvas.paste(x, top + index * pitch, paint(plate, size, canvas.theme))
