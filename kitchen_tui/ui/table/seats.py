"""The six places at the lobby's table, with a little cook in each that is taken."""

from dataclasses import replace

from textual.geometry import Region

from kitchen_tui.games.game import SEATS
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.ui.table.people import add_bot, person_item
from kitchen_tui.ui.table.room import Room
from kitchen_tui.ui.widgets.canvas import Sheet
from kitchen_tui.ui.widgets.chooser import Chooser, Item
from kitchen_tui.ui.widgets.pixels import paint

# Each figure in pixels (hat, seat colour, line), and in ASCII.
COOK = (["hhhhhhh", "hhhhhhh", ".hhhhh.", ".sssss.", ".s.s.s.", ".sssss."], [" (~~~) ", " |___| ", " (o_o) "])
BOT = (["...h...", "...l...", ".sssss.", "ls.s.sl", ".sssss.", ".slsls."], ["   o   ", " __|__ ", " [o_o] "])
CHAIR = (
    [".......", ".l.....", ".l.....", ".lllll.", ".l...l.", ".l...l."],
    [" |     ", " |___  ", " |   | "],
)
FIGURE_WIDTH = 7


class Seats(Chooser):
    ACROSS = True

    def __init__(self, room: Room) -> None:
        super().__init__(self._items)
        self._room = room

    def _items(self) -> list[Item]:
        bot = add_bot(self._room)
        people = [person_item(self._room, person) for person in self._room.seated[: SEATS[-1]]]
        return [*people, replace(bot, label="+ add a bot")] if bot else people

    def draw(self, sheet: Sheet) -> None:
        theme, items, seated = sheet.theme, self.items(), self._room.seated
        scale = 2 if sheet.height >= 8 and not theme.ascii else 1
        width, top = sheet.width // SEATS[-1], (sheet.height - 3 * scale - 2) // 2
        for place in range(SEATS[-1]):
            x, y = sheet.width % SEATS[-1] // 2 + place * width, top + 3 * scale
            person = seated[place] if place < len(seated) else None
            item = items[place] if place < len(items) else None
            left = x + (width - FIGURE_WIDTH * scale) // 2
            self._figure(sheet, left, top, place, person, scale)
            style = theme.seat(place, bold=True) if person else sheet.ink("accent" if item else "muted")
            if item and item.identity == self.lit:
                style = theme.badge()
            sheet.put(x + 1, y, theme.fit(item.label if item else "free", width - 2, "center"), style)
            if item:
                sheet.spots.append((Region(x, 0, width, sheet.height), self.clicker(item)))
            if person:
                tags = theme.fit(", ".join(self._room.tags(person)), width - 1, "center")
                sheet.put(x, y + 1, f" {tags}", sheet.ink("alarm" if person.away else "muted"))
            if person and person.wins:
                wins = f"{theme.glyphs.star}{person.wins}"
                sheet.put(left + FIGURE_WIDTH * scale, y - 1, wins, sheet.ink("cursor", bold=True))

    def _figure(self, sheet: Sheet, x: int, y: int, place: int, person: Person | None, scale: int) -> None:
        theme, colors = sheet.theme, sheet.theme.colors
        pixels, letters = CHAIR if person is None else BOT if person.bot else COOK
        present = person is not None and not person.away
        if theme.ascii:
            for line, text in enumerate(letters, y):
                sheet.put(x, line, text, theme.seat(place) if present else sheet.ink("line"))
        else:
            hat, skin = colors.card if theme.dark else colors.line, colors.seats[place]
            paint(
                sheet,
                x,
                y,
                pixels,
                {"h": hat, "s": skin if present else colors.line, "l": colors.line},
                scale,
            )
