"""One tile of the pantry, in each of its states."""

from functools import lru_cache
from itertools import product

from textual.geometry import Offset, Region, Size

from kitchen_tui.games.cookoff.deck import COLUMNS, POSITIONS, ROWS, Ingredient
from kitchen_tui.ui.board.canvas import Canvas
from kitchen_tui.ui.board.frame import Frame
from kitchen_tui.ui.board.pieces import on_tile, outline
from kitchen_tui.ui.theme import Theme


@lru_cache(4)
def all_face_down(pitch: Size, theme: Theme) -> Canvas:
    """Drawn once, since most of every frame is the backs of tiles."""
    pantry = Canvas(pitch.width * len(COLUMNS), pitch.height * len(ROWS), theme)
    for at, box in boxes(Offset(), pitch).items():
        face_down(pantry, box, at, pointed=False)
    return pantry


@lru_cache(8)
def boxes(corner: Offset, pitch: Size) -> dict[str, Region]:
    width = pitch.width - 1 - (pitch.width > 10)
    return {
        letter + digit: Region(
            corner.x + column * pitch.width, corner.y + row * pitch.height, width, pitch.height
        )
        for (row, letter), (column, digit) in product(enumerate(ROWS), enumerate(COLUMNS))
    }


def face_down(frame: Canvas, box: Region, at: str, *, pointed: bool) -> None:
    frame.paste(box.x, box.y, _back(box.size, frame.theme, at, pointed=pointed))


@lru_cache(2 * len(POSITIONS))
def _back(size: Size, theme: Theme, at: str, *, pointed: bool) -> Canvas:
    tile, top = Canvas(*size, theme), Region(0, 0, size.width, size.height - 1)
    style = theme.badge() if pointed else on_tile(theme)
    tile.fill(top, style)
    tile.put(0, (top.height - 1) // 2, at, style, top.width, "center")
    if not tile.solid and top.height < 3:
        tile.fill(Region(0, 0, 1, top.height), style, "[")
        tile.fill(Region(top.width - 1, 0, 1, top.height), style, "]")
    elif top.height >= 3 and not pointed:
        outline(tile, top, "tile_edge", "tile")
    if tile.solid:
        _edge(tile, size.region, "tile_edge" if top.height > 1 else "cursor" if pointed else "tile")
    return tile


def face_up(frame: Frame, box: Region, at: str, ingredient: Ingredient, role: str, mark: str = "") -> None:
    """`role` is the tile's colour: "card" at rest, "surface" when merely revealed, or a bright one."""
    theme, (x, y, width, height) = frame.theme, box
    face = Region(x, y, width, height - 1)
    if role == "surface":
        style = theme.style("text", on="surface")
    else:
        style = theme.style("ink", on="card", bold=frame.solid) if role == "card" else theme.badge(role)
    if theme.depth == "none" and role != "surface":
        style = theme.badge()
    middle = y + (face.height - 1) // 2
    # The lowest tile has its name in the gap beneath it, or it would run into the next one.
    lettering = (
        style if height > 2 else theme.style("muted" if role == "surface" else "text", bold=role != "surface")
    )
    frame.fill(box, theme.style())
    frame.fill(face, style)
    frame.put(x, middle, f"{at} {frame.icon(ingredient.icon)}".rstrip(), style, width, "center")
    for row, words in enumerate(frame.wrap(ingredient.name, width, max(face.bottom - middle - 1, 1))):
        frame.put(x, middle + 1 + row, words, lettering, width, "center")
    frame.put(x + (width > 7), y, mark, style)
    if frame.solid and height > 2:
        _edge(frame, box, role)


def hole(frame: Frame, box: Region, sparkle: int | None) -> None:
    y = box.y + (box.height - 2) // 2
    frame.fill(box, frame.theme.style())
    if sparkle is None:
        frame.put(box.x, y, frame.glyphs.dot, frame.theme.style("line"), box.width, "center")
    else:
        stars = (" " * sparkle).join(frame.glyphs.star * 3)
        frame.put(box.x, y, stars, frame.theme.style("cursor", bold=True), box.width, "center")


def _edge(frame: Canvas, box: Region, role: str) -> None:
    frame.put(box.x, box.bottom - 1, frame.glyphs.upper * box.width, frame.theme.style(role))
