"""One picture of a board before it is painted: which piece goes where, and what can be chosen."""

from collections.abc import Sequence
from math import ceil, inf
from typing import Any, Generic

from msgspec.structs import replace
from textual.geometry import Region, Size

from kitchen_tui.games.game import Wording
from kitchen_tui.games.scene import D, Scene, V
from kitchen_tui.ui.terminal.board.actions import PAGERS, BoardItem, TargetId, TurnPage
from kitchen_tui.ui.terminal.board.canvas import Piece
from kitchen_tui.ui.terminal.board.pieces import ButtonFace
from kitchen_tui.ui.terminal.board.state import BoardState
from kitchen_tui.ui.terminal.theme import Theme

PORTRAIT, LANDSCAPE = Size(44, 33), Size(80, 22)  # the smallest board of each shape
THUMB = Size(6, 3)  # the smallest target in portrait


def fits(size: Size) -> bool:
    return any(size.width >= least.width and size.height >= least.height for least in (PORTRAIT, LANDSCAPE))


class Layout(Generic[D, V]):
    """What a game's `lay_out` reads (the scene, the state, the size and the time) and what it fills in.

    `pieces` never overlap. `targets` are all that a tap or the cursor can choose. `stale_in` is the number
    of seconds after which an animation or a countdown needs another layout.
    """

    def __init__(
        self, scene: Scene[D, V], wording: Wording, state: BoardState, size: Size, theme: Theme, now: float
    ) -> None:
        self.scene, self.wording, self.state = scene, wording, state
        self.size, self.theme, self.now = size, theme, now
        self.portrait = size.width < LANDSCAPE.width
        self.touch = theme.touch or self.portrait
        width = min(size.width, max(120, 4 * size.height))  # a low, wide window gets margins
        self.area = Region((size.width - width) // 2, 0, width, size.height)

        self.pieces: dict[Region, Piece] = {}
        self.targets: dict[TargetId, BoardItem] = {}
        self.stale_in = inf

    def add(self, region: Region, piece: Piece) -> None:
        if region.width > 0 and region.height > 0:
            self.pieces[region] = piece

    def add_item(self, panel: str, region: Region, item: BoardItem, *, hidden: bool = False) -> None:
        name, selection = (panel, item.name), self.state.selection
        self.targets[name] = replace(item, region=region, hidden=hidden)
        if not hidden:
            pointed = self.state.pointing_at == name or (selection and selection.target == name)
            self.add(region, replace(item.piece, pointed=True) if pointed else item.piece)

    def add_grid(
        self, panel: str, region: Region, items: Sequence[BoardItem], columns: int, height: int
    ) -> None:
        """Items in rows, a page at a time. If there is more than one page, a button turns them."""
        rows, pager = region.height // height, None
        if not (rows and items):
            return
        if len(items) > rows * columns:
            if not self.portrait and rows > 1 and (height == 1 or region.height % height):
                region, pager = region.split_horizontal(-1)
                rows = region.height // height
            else:
                region, pager = region._replace(height=rows * height).split_vertical(-THUMB.width)
                region = region.shrink((0, 1, 0, 0))
        pitch, per_page = (region.width + 1) // columns, rows * columns
        left_at = self.state.cursor.left_at.get(panel)
        shown = next((n for n, item in enumerate(items) if (panel, item.name) == left_at), 0) // per_page
        for index, item in enumerate(items):
            offset = index - shown * per_page
            row, column = (0, offset) if rows == 1 else divmod(offset, columns)
            box = Region(region.x + column * pitch, region.y + row * height, pitch - 1, height)
            self.add_item(panel, box, item, hidden=index // per_page != shown)
        if pager:
            pages = ceil(len(items) / per_page)
            face = ButtonFace(f"More {shown + 1}/{pages}", "muted")
            following = items[(shown + 1) % pages * per_page]
            self.add_item(PAGERS, pager, BoardItem(panel, face, TurnPage((panel, following.name))))

    def redraw_after(self, seconds: float) -> None:
        self.stale_in = min(self.stale_in, seconds)

    def beat(self, animation: str, beats: int = 1, *, moves: bool = True) -> int | None:
        """The beat that an animation has reached. None once it is over, or if it moves and motion is off."""
        running = self.state.animations.get(animation)
        if not running or self.now >= running.start + running.seconds or (moves and not self.theme.motion):
            return None
        length = running.seconds / beats
        beat, into = divmod(self.now - running.start, length)
        self.redraw_after(length - into)
        return int(beat)

    def subjects(self, animation: str) -> tuple[str, ...]:
        running = self.state.animations.get(animation)
        return running.subjects if running else ()


AnyLayout = Layout[Any, Any]


def cut(region: Region, rows: int, gap: int = 0) -> tuple[Region, Region]:
    """The top rows of a region, and what is left under them and a gap."""
    rows = max(0, min(rows, region.height))
    return region._replace(height=rows), region.shrink((min(rows + gap, region.height), 0, 0, 0))


def numbered(faces: Sequence[str]) -> list[str]:
    """A name for each card that tells twins apart, and that stays put when other cards come and go."""
    return [f"{face} #{faces[:index].count(face)}" for index, face in enumerate(faces)]
