"""One picture of the play area, with what can be pointed at in it and when it goes stale."""

from collections.abc import Iterator, Sequence
from math import inf
from time import monotonic

from textual.geometry import Region, Size

from kitchen_tui.table.messages import Person
from kitchen_tui.ui.look import Look
from kitchen_tui.ui.play.canvas import Canvas
from kitchen_tui.ui.play.cursor import Action, Cursor, Place, Spot


class Moment:
    """A short stretch of time that a board draws differently."""

    def __init__(self, seconds: float = 0) -> None:
        self.seconds, self.start = seconds, monotonic()


class Frame(Canvas):
    def __init__(
        self, size: Size, look: Look, cursor: Cursor, people: Sequence[Person], *, focused: bool
    ) -> None:
        super().__init__(size.width, size.height, look)
        self.people = {person.seat: person for person in people}
        self.pointed = cursor.place if cursor.awake and focused else None
        self.spots: dict[Place, Spot] = {}
        self.signs: dict[Region, Place] = {}  # "there is more", and where a click on it leads
        self.now = monotonic()
        self.stale_in = inf
        self._cursor = cursor

    def icon(self, icon: str) -> str:
        return "" if self.look.ascii else icon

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
        if not (self.look.motion and self.during(moment)):
            return None
        length = moment.seconds / beats
        beat, into = divmod(self.now - moment.start, length)
        self.expire(length - into)
        return int(beat)

    def shelf(
        self, panel: str, names: Sequence[str], region: Region, size: Size, *, gap: int, down: bool = False
    ) -> Iterator[tuple[int, Region]]:
        """Lay items out in a row or a column that scrolls with the cursor. Yields those in sight.

        A row's signs stand just outside `region`. A column gives up its last line for them.
        """
        pitch = gap + (size.height if down else size.width)
        room = gap + (region.height if down else region.width)
        fits = max(1, (room - (down and len(names) * pitch > room)) // pitch)
        first = self._first_in_sight(panel, names, fits)
        for index, name in enumerate(names):
            shift = (index - first) * pitch
            box = Region(region.x + shift * (not down), region.y + shift * down, *size)
            self.spots[panel, name] = Spot(box, None, "", hidden=True)
            if first <= index < first + fits:
                yield index, box
        if first:
            self._sign(region, first, (panel, names[max(first - fits, 0)]), down=down, ahead=False)
        if (more := len(names) - first - fits) > 0:
            self._sign(region, more, (panel, names[: first + 2 * fits][-1]), down=down, ahead=True)

    def _first_in_sight(self, panel: str, names: Sequence[str], fits: int) -> int:
        first = self._cursor.scrolled.get(panel, 0)
        if self._cursor.place[0] == panel and self._cursor.place[1] in names:
            index = names.index(self._cursor.place[1])
            first = min(max(first, index - fits + 1), index)
        first = self._cursor.scrolled[panel] = max(0, min(first, len(names) - fits))
        return first

    def _sign(self, region: Region, count: int, place: Place, *, down: bool, ahead: bool) -> None:
        style = self.look.style("accent", bold=True)
        if down:
            half = region.width // 2
            box = Region(region.x + half * ahead, region.bottom - 1, half, 1)
            text = f"{self.glyphs.down if ahead else self.glyphs.up} {count} more"
            self.put(box.x, box.y, text, style, half, "right" if ahead else "left")
        else:
            box = Region(region.right if ahead else region.x - 1, region.y, 1, region.height)
            for row, glyph in enumerate((self.glyphs.right if ahead else self.glyphs.left) + str(count)):
                self.put(box.x, box.y + 1 + row, glyph, style)
        self.signs[box] = place


def numbered(faces: Sequence[str]) -> list[str]:
    """A name for each card that tells twins apart, and that stays put when other cards come and go."""
    return [f"{face} #{faces[:index].count(face)}" for index, face in enumerate(faces)]
