"""The first screen: the tables on the network, and every other way to start."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from itertools import starmap
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget

from kitchen_tui import games
from kitchen_tui.table.client.services import Browsing, Services
from kitchen_tui.ui import keys
from kitchen_tui.ui.home.listings import Listings
from kitchen_tui.ui.opening import Replaying
from kitchen_tui.ui.widgets.chooser import GAP, Item, legend
from kitchen_tui.ui.widgets.dialogs import Tell
from kitchen_tui.ui.widgets.logo import Logo
from kitchen_tui.ui.widgets.menu import Menu
from kitchen_tui.ui.widgets.page import Page
from net.errors import Refusal

if TYPE_CHECKING:
    from kitchen_tui.games.game import Game
    from kitchen_tui.ui.flows import Flows
    from net.advert import Listing

Visit = Callable[["Flows"], Coroutine[Any, Any, str | None]]
KEYS = [
    ("arrows, tab", "Move the cursor"),
    ("enter", "Choose; on a table, join it. A click does the same"),
    ("a row's key", "Choose that row at once"),
    ("q, ctrl+c", "Quit"),
]


class Home(Page):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._games: dict[str, Game] = {}
        self._browsing: Browsing | None = None
        self._switching = asyncio.Lock()
        self._menu = Menu(self._items, "start", "Play")
        self._tables = Listings(lambda listing: self._go(lambda visits: visits.join_listed(listing)))
        self._untouched = True
        self._busy = False

    def body(self) -> ComposeResult:
        yield Logo()
        yield Horizontal(self._menu, self._tables, id="doors")
        yield self.hint_line()

    def on_mount(self) -> None:
        self.set_focus(self._menu)
        self.call_after_refresh(lambda: self.run_worker(self._wake()))

    async def _wake(self) -> None:
        """All that the first paint did not wait for."""
        self._games = self._tables.games = {name: games.load(name) for name in games.NAMES}
        self.redraw()
        if isinstance(self.app.opening, Replaying):
            self._go(lambda visits: visits.pick_replay())
        await self._browse(on=self.is_active)

    async def _browse(self, *, on: bool) -> None:
        """Only while home is showing: a player at a table has no use for probes of the others."""
        async with self._switching:
            if on and not self._browsing:
                self._browsing = await self._services.browse(self._listed)
                self._listed(self._tables.listings)
            elif not on and (browsing := self._browsing):
                self._browsing = None
                await browsing.close()
                self._listed([])

    def on_screen_suspend(self) -> None:
        self.run_worker(self._browse(on=False))

    def on_screen_resume(self) -> None:
        if self._games:
            self.run_worker(self._browse(on=True))

    async def abandon(self) -> None:
        browsing, self._browsing = self._browsing, None
        if browsing:
            await browsing.close()

    def _listed(self, listings: "list[Listing]") -> None:
        self._tables.listings = listings
        self._tables.problem = self._browsing.problem if self._browsing else None
        if listings and self._untouched:
            self.set_focus(self._tables)  # so that one Enter joins
        elif not listings and self.focused is self._tables:
            self.set_focus(self._menu)
        self.redraw()

    def on_chooser_moved(self) -> None:
        self._untouched = False

    def watch_focused(self, focused: Widget | None) -> None:
        self._untouched &= focused is self._menu or (focused is None and not self.dialog)
        super().watch_focused(focused)

    def _items(self) -> list[Item]:
        def row(label: str, key: keys.Key, visit: Visit, hint: str) -> Item:
            return Item(label, partial(self._go, visit), key, hint=hint, name=key.shown)

        def game_rows(place: int, name: str) -> tuple[Item, Item]:
            play, learn = keys.DIGITS[place], keys.DIGITS[len(games.NAMES) + place]
            game = self._games.get(name)  # its keys work before it has loaded
            title, blurb = (game.title, game.blurb) if game else ("...", "")
            return (
                row(f"{title} with bots", play, lambda v: v.play_bots(name), f"{blurb} Deals at once."),
                row(f"Learn {title}", learn, lambda v: v.learn(name), f"{blurb} A two-minute lesson."),
            )

        against_bots, lessons = zip(*starmap(game_rows, enumerate(games.NAMES)), strict=True)
        name = self.app.preferences.name
        return [
            row("Host a table", keys.HOST, lambda v: v.host_new(), "Open a table that others can join."),
            row("Join by address", keys.JOIN, lambda v: v.join_typed(), "For a table that is not listed."),
            GAP,
            *against_bots,
            *lessons,
            GAP,
            row("Resume a game", keys.RESUME, lambda v: v.pick_resume(), "Carry on a game that you hosted."),
            row("Replays", keys.REPLAYS, lambda v: v.pick_replay(), "Step through a finished game."),
            row(
                f"Name: {name}" if name else "Your name",
                keys.NAME,
                lambda v: v.rename(),
                "What others call you.",
            ),
            Item("Settings", self.open_settings, keys.SETTINGS, hint="Theme, ASCII, motion and the bell."),
        ]

    def commands(self) -> Sequence[Item]:
        return [
            legend("arrows", "move"),
            legend("enter", "choose"),
            Item("help and rules", self.open_help, keys.HELP),
            *super().commands(),
        ]

    def shortcuts(self) -> Sequence[Item]:
        return [*self.commands(), *self._items()]

    def help_topics(self) -> tuple[Sequence[str], Sequence[tuple[str, str]]]:
        return games.NAMES, KEYS

    def _go(self, visit: Visit) -> None:
        if not self._busy:
            self._busy, self._untouched = True, False
            self.run_worker(self._visit(visit))

    async def _visit(self, visit: Visit) -> None:
        try:
            self.say(await visit(_visits(self)) or "", "accent")
        except Refusal as failure:
            self.open(Tell("That did not work", str(failure)))
        finally:
            self._busy = False


def _visits(page: Page) -> "Flows":
    from kitchen_tui.ui.flows import Flows

    return Flows(page)


class Doorstep(Page):
    """Stands in for home while the command line's opening gets under way."""

    def body(self) -> ComposeResult:
        yield Logo()
        yield self.hint_line()

    def on_mount(self) -> None:
        self.call_after_refresh(lambda: self.run_worker(self.app.finish_with(_visits(self).opening())))
