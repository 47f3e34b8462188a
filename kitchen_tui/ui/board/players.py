"""Who is playing, and how they are doing."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from kitchen_tui.games.scene import Scene
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.ui.board.board import PLAYERS, Board
from kitchen_tui.ui.board.cursor import Action
from kitchen_tui.ui.board.frame import Frame
from kitchen_tui.ui.board.pieces import pointers


class Row(NamedTuple):
    figures: str
    action: Action
    tip: str


def browse_row(board: Board[Any, Any], seat: int, figures: str, recipes: Sequence[str]) -> Row:
    """A player whose row opens their finished recipes."""
    whose = board.scene.whose(seat)
    if not recipes:
        return Row(figures, None, f"{whose[0].upper()}{whose[1:]} first dish is still to come")
    return Row(figures, partial(board.browse, recipes[-1]), f"Enter: see {whose} dishes")


def players(frame: Frame, region: Region, scene: Scene[Any, Any], rows: Sequence[Row]) -> None:
    theme = frame.theme
    for seat, row in enumerate(rows):
        x, y, width = region.x, region.y + seat, region.width
        pointed = frame.spot((PLAYERS, str(seat)), Region(x, y, width, 1), row.action, row.tip)
        playing = seat == scene.view.turn
        on = "surface" if playing else "background"
        styles = theme.seat(seat, on, bold=playing), theme.style("muted", on), theme.style("text", on)
        name_style, mark_style, style = (theme.badge(),) * 3 if pointed else styles

        name, room = scene.who(seat), width - cell_len(row.figures) - 2
        short, long = _marks(frame.people.get(seat))
        mark = long if cell_len(name) + len(long) < room else short
        frame.put(x, y, row.figures, style, width, "right")
        frame.put(x, y, frame.glyphs.pointer if playing else " ", name_style)
        end = frame.put(x + 1, y, name, name_style, min(cell_len(name), room - len(mark) - bool(mark)))
        frame.put(end + 1, y, mark, mark_style)
        if pointed:
            pointers(frame, Region(x, y, width, 1))


def _marks(person: Person | None) -> tuple[str, str]:
    """What the table should know about a player, in one word and in full."""
    if person is None:
        return "", ""
    if person.stand_in:
        return "auto", "bot stands in"
    if person.away:
        return "away", "away"
    if person.bot:
        return "bot", f"{person.bot} bot"
    return ("plain", "plain mode") if person.plain else ("", "")
