"""One picture of a board before it is painted: which piece goes where, and what can be chosen."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil, inf
from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from textual.geometry import Region, Size

from kitchen_tui.present.board import items as faces
from kitchen_tui.present.board.actions import TargetId
from kitchen_tui.text import tr
from kitchen_tui.ui.terminal.board.canvas import Piece
from kitchen_tui.ui.terminal.board.cursor import Cursor
from kitchen_tui.ui.terminal.board.ingredient_art import looks
from kitchen_tui.ui.terminal.board.pieces import ButtonFace, CardBack, Food, Lines
from kitchen_tui.ui.terminal.board.target import PAGERS, Target, TurnPage
from kitchen_tui.ui.terminal.theme import Theme

ItemsT = TypeVar("ItemsT", bound=faces.Items[Any, Any])

PORTRAIT, LANDSCAPE = Size(44, 33), Size(80, 22)  # the smallest board of each shape
THUMB = Size(6, 3)  # the smallest target in portrait


def fits(size: Size) -> bool:
    return any(size.width >= least.width and size.height >= least.height for least in (PORTRAIT, LANDSCAPE))


class Layout(Generic[ItemsT]):
    """What a game's `lay_out` reads (the items, the cursor, the size and the time) and what it fills in.

    `pieces` never overlap. `targets` are all that a tap or the cursor can choose. `stale_in` is the number
    of seconds after which an animation or a countdown needs another layout.
    """

    def __init__(
        self, items: ItemsT, cursor: Cursor, size: Size, theme: Theme, now: float, *, has_keys: bool
    ) -> None:
        self.items, self.scene, self.state = items, items.scene, items.state
        self.cursor, self.has_keys = cursor, has_keys
        self.size, self.theme, self.now = size, theme, now
        self.portrait = size.width < LANDSCAPE.width
        self.touch = theme.touch or self.portrait
        width = min(size.width, max(120, 4 * size.height))  # a low, wide window gets margins
        self.area = Region((size.width - width) // 2, 0, width, size.height)

        self.pieces: dict[Region, Piece] = {}
        self.targets: dict[TargetId, Target] = {}
        self.stale_in = inf

    @property
    def pointing_at(self) -> TargetId | None:
        """Where the cursor shows. It does not while Enter would go to another widget."""
        return self.cursor.at if self.cursor.visible and self.has_keys else None

    @cached_property
    def _foods(self) -> dict[str, Food]:
        foods = self.items.foods().values()
        look = looks(tuple((food.id, food.picture) for food in foods), self.theme)
        return {food.id: Food(food.name, food.icon, look[food.id]) for food in foods}

    def food(self, food: faces.Food) -> Food:
        return self._foods[food.id]

    def common_piece(self, face: faces.Face) -> Piece:
        """The piece for a face that any game may have."""
        match face:
            case faces.Back(label):
                return CardBack(self.theme.spell(label))
            case faces.Line(text, role):
                return Lines(((text, role),))
        return Lines((("", "text"),))

    def add(self, region: Region, piece: Piece) -> None:
        if region.width > 0 and region.height > 0:
            self.pieces[region] = piece

    def clear(self, region: Region) -> None:
        """Take away all that reaches into the region."""
        self.pieces = {box: piece for box, piece in self.pieces.items() if not box.overlaps(region)}
        self.targets = {name: it for name, it in self.targets.items() if not it.region.overlaps(region)}

    def add_item(self, panel: str, region: Region, item: Target, *, hidden: bool = False) -> None:
        name, selection = (panel, item.name), self.state.selection
        self.targets[name] = replace(item, region=region, hidden=hidden)
        if not hidden:
            pointed = self.pointing_at == name or (selection and selection.target == name)
            self.add(region, replace(item.piece, pointed=True) if pointed else item.piece)

    def add_grid(
        self, panel: str, region: Region, items: Sequence[Target], columns: int, height: int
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
        left_at = self.cursor.left_at.get(panel)
        shown = next((n for n, item in enumerate(items) if (panel, item.name) == left_at), 0) // per_page
        for index, item in enumerate(items):
            offset = index - shown * per_page
            row, column = (0, offset) if rows == 1 else divmod(offset, columns)
            box = Region(region.x + column * pitch, region.y + row * height, pitch - 1, height)
            self.add_item(panel, box, item, hidden=index // per_page != shown)
        if pager:
            pages = ceil(len(items) / per_page)
            face = ButtonFace(tr("More {page}/{pages}", page=shown + 1, pages=pages), "muted")
            following = items[(shown + 1) % pages * per_page]
            self.add_item(PAGERS, pager, Target(panel, face, TurnPage((panel, following.name))))

    def redraw_after(self, seconds: float) -> None:
        self.stale_in = min(self.stale_in, seconds)

    def beat(self, animation: str, beats: int = 1, *, moves: bool = True) -> int | None:
        """The beat that an animation has reached. None once it is over, or if it moves and motion is off."""
        running = self.state.moments.get(animation)
        if not running or self.now >= running.start + running.seconds or (moves and not self.theme.motion):
            return None
        length = running.seconds / beats
        beat, into = divmod(self.now - running.start, length)
        self.redraw_after(length - into)
        return int(beat)


AnyLayout = Layout[Any]


def cut(region: Region, rows: int, gap: int = 0) -> tuple[Region, Region]:
    """The top rows of a region, and what is left under them and a gap."""
    rows = max(0, min(rows, region.height))
    return region._replace(height=rows), region.shrink((min(rows + gap, region.height), 0, 0, 0))
