"""One tile of the pantry, in each of its states."""

from textual.geometry import Region

from kitchen_tui.games.cookoff.deck import Ingredient
from kitchen_tui.ui.play.frame import Frame
from kitchen_tui.ui.play.pieces import on_tile, outline


def face_down(frame: Frame, box: Region, at: str, *, pointed: bool) -> None:
    look, (x, y, width, height) = frame.look, box
    top, middle = Region(x, y, width, height - 1), y + (height - 2) // 2
    style = look.badge() if pointed else on_tile(look)
    frame.fill(top, style)
    frame.put(x, middle, at, style, width, "center")
    if not frame.solid and top.height < 3:
        frame.fill(Region(x, y, 1, top.height), style, "[")
        frame.fill(Region(box.right - 1, y, 1, top.height), style, "]")
    elif top.height >= 3 and not pointed:
        outline(frame, top, "tile_edge", "tile")
    if frame.solid:
        _edge(frame, box, "cursor" if pointed else "tile" if height == 2 else "tile_edge")


def face_up(frame: Frame, box: Region, at: str, ingredient: Ingredient, role: str, mark: str = "") -> None:
    """`role` is the tile's colour: "card" at rest, "surface" when merely revealed, or a bright one."""
    look, (x, y, width, height) = frame.look, box
    face = Region(x, y, width, max(height - 1, 2))
    if role == "surface":
        style = look.style("text", on="surface")
    else:
        style = look.style("ink", on="card", bold=frame.solid) if role == "card" else look.badge(role)
    if look.depth == "none" and role != "surface":
        style = look.badge()
    icon, middle = frame.icon(ingredient.icon), y + (face.height - 1) // 2
    frame.fill(face, style)
    frame.put(x, middle, icon or at, style, width, "center")
    frame.put(x, middle + 1, ingredient.name, style, width, "center")
    frame.put(x + (width > 7), y, mark, style)
    if frame.solid and height > 2:
        _edge(frame, box, role)


def hole(frame: Frame, box: Region, sparkle: int | None) -> None:
    y = box.y + (box.height - 2) // 2
    if sparkle is None:
        frame.put(box.x, y, frame.glyphs.dot, frame.look.style("line"), box.width, "center")
    else:
        stars = (" " * sparkle).join(frame.glyphs.star * 3)
        frame.put(box.x, y, stars, frame.look.style("cursor", bold=True), box.width, "center")


def brackets(frame: Frame, box: Region) -> None:
    """The cursor, as a shape, in the gaps on both sides of a tile."""
    style, y = frame.look.style("cursor", bold=True), box.y + (box.height - 2) // 2
    frame.put(box.x - 1, y, frame.glyphs.right, style)
    frame.put(box.right, y, frame.glyphs.left, style)


def _edge(frame: Frame, box: Region, role: str) -> None:
    frame.put(box.x, box.bottom - 1, frame.glyphs.upper * box.width, frame.look.style(role))
