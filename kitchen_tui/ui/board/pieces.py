"""What both games are drawn with: cards, their backs, and headings."""

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from kitchen_tui.ui.board.canvas import Canvas
from kitchen_tui.ui.board.frame import Frame
from kitchen_tui.ui.theme import Theme


def on_tile(theme: Theme) -> Style:
    """Writing on the back of a tile or card, which is a pale colour only in the light theme."""
    return theme.style("card" if theme.dark or theme.depth == "16" else "ink", on="tile")


def heading(frame: Frame, region: Region, title: str, aside: str = "") -> None:
    """A panel's first line: its title, a rule, and a few words at the right."""
    theme, (x, y, width, _) = frame.theme, region
    frame.put(x, y, frame.glyphs.box.across * width, theme.style("line"))
    end = frame.put(x, y, f"{title} ", theme.style("accent", bold=True), min(cell_len(title) + 1, width))
    if aside and end + cell_len(aside) < region.right:
        frame.put(region.right - cell_len(aside) - 1, y, f" {aside}", theme.style("muted"))


def card(
    frame: Canvas,
    region: Region,
    title: str,
    corner: str = "",
    *,
    tone: str = "accent",
    pointed: bool = False,
    foot: bool = False,
    centred: bool = False,
) -> Region:
    """A face-up card with its title in a band of `tone`. Returns the part left to write on.

    With `foot`, the last row is the card's lower edge.
    """
    theme, (x, y, width, height) = frame.theme, region
    body = Region(x + 1, y + 1, width - 2, height - 1 - foot)
    band = theme.badge("cursor" if pointed else tone)
    frame.fill(Region(x, body.y, width, body.height), theme.style("ink", on="card"))
    if frame.solid:
        frame.put(x, y, frame.glyphs.pointer if pointed else "", band, width)
        if pointed:
            frame.fill(Region(x, body.y, 1, body.height), theme.style("cursor", on="card"), "▌")
            frame.fill(Region(body.right, body.y, 1, body.height), theme.style("cursor", on="card"), "▐")
        if foot:
            frame.put(
                x, body.bottom, frame.glyphs.upper * width, theme.style("cursor" if pointed else "card")
            )
    else:
        outline(frame, region, "cursor" if pointed else tone, bold=pointed, foot=foot)
        band = band if pointed else theme.style(tone, bold=True)
    room = body.width - (cell_len(corner) + 1 if corner else 0)
    if not frame.solid and cell_len(title) + 2 <= room:
        title = f" {title} "
    cells = min(cell_len(title), room)
    frame.put(body.x + centred * (room - cells) // 2, y, title, band, cells)
    frame.put(body.right - cell_len(corner), y, corner, band)
    return body


def card_back(frame: Frame, region: Region, label: str = "", *, pointed: bool = False) -> None:
    theme, (x, y, width, height) = frame.theme, region
    role = "cursor" if pointed else "tile"
    style = theme.badge() if pointed else on_tile(theme)
    if frame.solid:
        back = Region(x, y, width, height - 1)
        frame.fill(back, theme.style("tile_edge", on=role))
        frame.fill(back.shrink((1, 2, 1, 2)), theme.style("tile_edge", on=role), "╱")
        outline(frame, back, "tile_edge", role, bold=pointed)
        frame.put(x, back.bottom, frame.glyphs.upper * width, theme.style(role))
    else:
        frame.fill(region, theme.style("tile"), frame.glyphs.shade)
        outline(frame, region, role, bold=pointed)
    if label:
        words = f" {label} "
        frame.put(x + max(width - cell_len(words), 0) // 2, y + (height - 2) // 2, words, style)


def outline(
    frame: Canvas, region: Region, role: str, on: str = "background", *, bold: bool = False, foot: bool = True
) -> None:
    box, style = frame.glyphs.bold_box if bold else frame.glyphs.box, frame.theme.style(role, on=on)
    x, y, width, height = region
    frame.fill(Region(x, y, 1, height), style, box.down)
    frame.fill(Region(x + width - 1, y, 1, height), style, box.down)
    frame.put(x, y, box.top_left + box.across * (width - 2) + box.top_right, style)
    if foot:
        frame.put(x, y + height - 1, box.bottom_left + box.across * (width - 2) + box.bottom_right, style)


def pointers(frame: Frame, box: Region) -> None:
    """The cursor as a shape, in the gaps on both sides of a tile or a line."""
    style, y = frame.theme.style("cursor", bold=True), box.y + max(box.height - 2, 0) // 2
    frame.put(box.x - 1, y, frame.glyphs.right, style)
    frame.put(box.right, y, frame.glyphs.left, style)


def line(frame: Frame, box: Region, words: str, role: str, *, pointed: bool) -> None:
    """A line of a list, which the cursor can rest on."""
    frame.put(box.x, box.y, words, frame.theme.badge() if pointed else frame.theme.style(role), box.width)
    if pointed:
        pointers(frame, box)


def vacancy(frame: Frame, region: Region, text: str) -> None:
    """Say what would be in an empty panel."""
    frame.prose(region, text, frame.theme.style("muted"))
