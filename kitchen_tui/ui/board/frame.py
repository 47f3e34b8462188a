"""One picture of the play area, with what can be pointed at in it and when it goes stale."""

from collections.abc import Iterator, Sequence
from math import ceil, inf
from time import monotonic

from textual.geometry import Region, Size

from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.ui.board.canvas import Canvas
from kitchen_tui.ui.board.cursor import Action, Cursor, Place, Spot
from kitchen_tui.ui.theme import Theme


class Moment:
    """A short stretch of time that a board draws differently."""

    def __init__(self, seconds: float = 0) -> None:
        self.seconds, self.start = seconds, monotonic()


class Frame(Canvas):
    def __init__(
        self, size: Size, theme: Theme, cursor: Cursor, people: Sequence[Person], *, focused: bool
    ) -> None:
        super().__init__(size.width, size.height, theme)
        self.people = {person.seat: person for person in people}
        self.pointed = cursor.place if cursor.awake and focused else None
        self.spots: dict[Place, Spot] = {}
        self.signs: dict[Region, Place] = {}  # "there is more", and where a click on it leads
        self.now = monotonic()
        self.stale_in = inf
        self._cursor = cursor

    def icon(self, icon: str) -> str:
        return "" if self.theme.ascii else icon

    def spot(self, place: Place, region: Region, action: Action = None, tip: str = "") -> bool:
        """Let the cursor and the mouse reach a region. Returns whether the cursor is on it."""
        self.spots[place] = Spot(region, action, tip)
        return place == self.pointed

    def expire(self, seconds: float) -> None:
        self.stale_in = min(self.stale_in, seconds)

    def during(self, moment: Moment) -> bool:
        left = moment.start + moment.seconds - self.now
        if left > 0:
            self.expire(left)
        return left > 0

    def beat(self, moment: Moment, beats: int = 1) -> int | None:
        """Which of its beats an animation has reached. None once it is over, or with motion off."""
        if not (self.theme.motion and self.during(moment)):
            return None
        length = moment.seconds / beats
        beat, into = divmod(self.now - moment.start, length)
        self.expire(length - into)
        return int(beat)

    def shelf(
        self, panel: str, names: Sequence[str], region: Region, size: Size, *, down: bool = False
    ) -> Iterator[tuple[int, Region]]:
        """Lay items out in a column, or in as many rows as fit, to scroll with the cursor.

        Yields those in sight. A row's signs stand outside `region`. A column gives up its last line for them.
        """
        if down:
            lanes, pitch = 1, size.height
            fits = max(1, (region.height - (len(names) * pitch > region.height)) // pitch)
        else:
            lanes, pitch = max(1, (region.height + 1) // (size.height + 1)), size.width + 1
            fits = max(1, (region.width + 1) // pitch)
        start = self._first_in_sight(panel, names, fits, lanes)
        first, end = start * lanes, (start + fits) * lanes
        for index, name in enumerate(names):
            along, across = (index // lanes - start) * pitch, index % lanes * (size.height + 1)
            x, y = (across, along) if down else (along, across)
            box = Region(region.x + x, region.y + y, *size)
            self.spots[panel, name] = Spot(box, None, "", hidden=True)
            if first <= index < end:
                yield index, box
        if first:
            self._sign(region, first, (panel, names[max(2 * first - end, 0)]), down=down, ahead=False)
        if end < len(names):
            self._sign(region, len(names) - end, (panel, names[: 2 * end - first][-1]), down=down, ahead=True)

    def _first_in_sight(self, panel: str, names: Sequence[str], fits: int, lanes: int) -> int:
        first = self._cursor.scrolled.get(panel, 0)
        if self._cursor.place[0] == panel and self._cursor.place[1] in names:
            step = names.index(self._cursor.place[1]) // lanes
            first = min(max(first, step - fits + 1), step)
        first = self._cursor.scrolled[panel] = max(0, min(first, ceil(len(names) / lanes) - fits))
        return first

    def _sign(self, region: Region, count: int, place: Place, *, down: bool, ahead: bool) -> None:
        style = self.theme.style("accent", bold=True)
        if down:
            half = region.width // 2
            box = Region(region.x + half * ahead, region.bottom - 1, half, 1)
            text = f"{self.glyphs.down if ahead else self.glyphs.up} {count} more"
            self.put(box.x, box.y, text, style, half, "right" if ahead else "left")
        else:
            box = Region(region.right if ahead else region.x - 1, region.y, 1, region.height)
            if not ahead and self.is_blank(box.x - 2, box.y + 1, 2):
                box = box.translate((-1, 0))  # clear of the first card
            digit = str(count) * (count < 10)  # two digits, one above the other, do not read as a number
            for row, glyph in enumerate((self.glyphs.right if ahead else self.glyphs.left) + digit):
                self.put(box.x, box.y + 1 + row, glyph, style)
        self.signs[box] = place


def numbered(faces: Sequence[str]) -> list[str]:
    """A name for each card that tells twins apart, and that stays put when other cards come and go."""
    return [f"{face} #{faces[:index].count(face)}" for index, face in enumerate(faces)]
