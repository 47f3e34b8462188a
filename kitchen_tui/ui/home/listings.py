"""The live list of tables on the network."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kitchen_tui.ui.widgets.canvas import Sheet
from kitchen_tui.ui.widgets.chooser import Item
from kitchen_tui.ui.widgets.menu import Menu

if TYPE_CHECKING:
    from kitchen_tui.games.game import Game
    from net.advert import Listing

ADVICE = (
    "A table shows here a moment after someone on your network hosts one.",
    "Press h to be the host. If a table is open but not listed, press j and type the address in its lobby.",
)
DOCTOR = "The command 'kitchen doctor' looks for the cause."


class Listings(Menu):
    ROWS = 2

    def __init__(self, join: Callable[["Listing"], None]) -> None:
        super().__init__(self._items, "tables", "Tables on your network")
        self._join = join
        self.listings: list[Listing] = []
        self.games: dict[str, Game] = {}
        self.problem: str | None = None

    def _items(self) -> list[Item]:
        return [self._item(listing) for listing in self.listings]

    def _item(self, listing: "Listing") -> Item:
        advert = listing.advert
        game = self.games[advert.game].title if advert.game in self.games else advert.game
        playing = advert.phase == "playing"
        facts = [game, f"{advert.seats}/{advert.capacity} seats", "playing" if playing else "waiting"]
        verb = "watch" if playing or advert.seats >= advert.capacity else "join"
        return Item(
            advert.title,
            partial(self._join, listing),
            value=f" {self.app.ui_theme.glyphs.dot} ".join(facts + ["private"] * advert.private),
            hint=f"Press Enter to {verb} this table, at {listing.address}.",
            role="muted" if playing else "good",
            name=f"{advert.table} {listing.port}",
        )

    def draw(self, sheet: Sheet) -> None:
        if self.listings:
            super().draw(sheet)
            return
        sheet.put(2, 0, "No tables yet", sheet.ink(bold=True))
        text = "\n\n".join([self.problem or ADVICE[0], ADVICE[1] + ("" if self.problem else f" {DOCTOR}")])
        for y, line in enumerate(self.wrap(text, sheet.width - 4), 2):
            sheet.put(2, y, line, sheet.ink("muted"))

    def draw_item(self, sheet: Sheet, y: int, item: Item, *, lit: bool) -> None:
        theme, click = sheet.theme, self.clicker(item)
        title = theme.fit(f"{theme.glyphs.pointer if lit else ' '} {item.label}", sheet.width)
        sheet.put(0, y, title, theme.badge() if lit else sheet.ink(bold=True), click)
        sheet.put(0, y + 1, theme.fit(f"  {item.value}", sheet.width), sheet.ink(item.role), click)
