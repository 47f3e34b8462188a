"""The first screen: the tables on the network, and every other way to start.

What the first paint does not need is imported later.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from textual import work
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from kitchen_tui import games
from kitchen_tui.present.no_tables import why_no_tables
from kitchen_tui.present.opening import Replaying
from kitchen_tui.table.client.services import Services
from kitchen_tui.table.storage.preferences import login_name
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.settings import opponents_dialog, report_unread_settings
from kitchen_tui.ui.terminal.widgets.buttons import Pager
from kitchen_tui.ui.terminal.widgets.dialogs import MenuDialog, message_dialog
from kitchen_tui.ui.terminal.widgets.logo import Logo
from kitchen_tui.ui.terminal.widgets.menu import Item, Menu, action_item
from kitchen_tui.ui.terminal.widgets.page import Page, Prose
from net.errors import Refusal

if TYPE_CHECKING:
    from kitchen_tui.games.game import Game
    from kitchen_tui.table.storage.stats import Stats
    from kitchen_tui.ui.terminal.home.flows import ScreenFlows
    from net.advert import Listing
    from net.discovery import Browser

ADVICE = (
    "Press h to be the host. If a table is open but not listed, press j and type the address in its lobby."
)


class HomeScreen(Page[None]):
    """A menu beside the live list of tables. Each choice starts a flow, and only one runs at a time."""

    BINDINGS = [*keys.HOME]
    FIRST_FOCUS = "#start"

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._games: dict[str, Game] = {}
        self._listings: list[Listing] = []
        self._browsing: Browser | None = None
        self._switching = asyncio.Lock()
        self._menu = Menu("start", "Play")
        self._tables = Menu("tables", stacked=True)
        self._yours = Menu()
        self._stats: list[Stats] = []  # yours first, if you have finished a game
        self._record_title = ""
        self._untouched = True  # so a table that appears may take the cursor, and one Enter joins it
        self._busy = False

    def body(self) -> ComposeResult:
        yield Logo()
        with Container(id="panels"):
            with Vertical(id="network", classes="panel") as network:
                network.border_title = "Tables on your network"
                yield self._tables
                yield Prose(id="no-tables")
                yield Pager(self._tables)
            with Vertical(id="play"):
                yield self._menu
                yield Pager(self._menu)
        yield Prose(id="hint")

    def update_widgets(self) -> None:
        self._menu.show(self._menu_items())
        if self._yours.is_mounted:
            self._yours.show(self._your_items())
        self._tables.show([self._table_item(index) for index in range(len(self._listings))])
        self.set_class(bool(self._listings), "listed")
        problem = self._browsing.problem if self._browsing else None
        words = problem or why_no_tables()
        if not self.app.ui_theme.touch:
            words = f"\n{words}\n\n{ADVICE}"
        self.query_one("#no-tables", Prose).show("No tables yet", (words, "muted"))

    def _menu_items(self) -> list[Item]:
        quick, lessons = [], []
        for place, name in enumerate(games.NAMES):
            game = self._games.get(name)  # its keys work before it has loaded
            title, blurb = (game.title, game.blurb) if game else ("...", "")
            quick.append(action_item(f"play_bots({place})", f"{title} with bots", blurb))
            lessons.append(action_item(f"learn({place})", f"Learn {title}", "A two-minute lesson."))
        name = self.app.preferences.name
        return [
            action_item("host", "Host a table", "Open a table that others can join."),
            action_item("join_address", "Join by address", "For a table that is not listed."),
            action_item("play_here", "Play on this computer", "Two to six people, taking turns at it."),
            *quick,
            *lessons,
            *self._your_items() * self.app.ui_theme.touch,
            action_item("resume", "Resume a game", "Carry on a game that you hosted.", gap=True),
            action_item("replay", "Replays", "Step through a finished game."),
            action_item("rename", f"Name: {name}" if name else "Your name", "What others call you."),
            action_item("app.settings", "Settings", "Theme, ASCII, motion, the bell and hints."),
            *[
                action_item("help", "Rules", "How to play each game."),
                action_item("leave", "Quit", "Close Kitchen."),
            ]
            * self.app.ui_theme.touch,  # there is no key bar
        ]

    def _your_items(self) -> list[Item]:
        levels = ", ".join(self.app.preferences.opponent_levels)
        items = [action_item("opponents", "Opponents", "The bots in a quick game.", value=levels)]
        for stats in self._stats[:1]:
            items.append(
                action_item(
                    "record", self._record_title, "By game, and against each bot.", value=stats.summary()
                )
            )
        return items

    @work(exclusive=True, group="stats")
    async def _load_stats(self) -> None:
        name = self.app.preferences.name or login_name()
        try:
            people = await asyncio.to_thread(self._services.stats, name)
        except Refusal:  # Resume, Replays and the next game say what is wrong with the store
            people = []
        self._stats = people
        if people:  # those who share this computer may all play under other names than yours
            first = people[0].name
            self._record_title = "Your record" if first.casefold() == name.casefold() else f"{first}'s record"
        self.update_widgets()

    def _table_item(self, index: int) -> Item:
        listing = self._listings[index]
        advert, playing = listing.advert, listing.advert.phase == "playing"
        facts = [games.title(advert.game)]
        if listing.obstacle:
            facts.append(listing.obstacle.label)
            hint, role = f"{listing.obstacle.cause} Press Enter for what to do.", "alarm"
        else:
            facts += [f"{advert.seats}/{advert.capacity} seats", "playing" if playing else "waiting"]
            facts += ["private"] * advert.private
            verb = "watch" if playing or advert.seats >= advert.capacity else "join"
            hint = f"Press Enter to {verb} this table, at {listing.address}."
            role = "muted" if playing else "good"
        if listing.shares_title(self._listings):
            facts.append(listing.address)
        return Item(
            f"{advert.table} {listing.address}",
            advert.title,
            f"join_listed({index})",
            value=f" {self.app.ui_theme.glyphs.dot} ".join(facts),
            hint=hint,
            role=role,
        )

    # The list of tables

    def on_mount(self) -> None:
        self.call_after_refresh(self._finish_loading)

    @work
    async def _finish_loading(self) -> None:
        self._games = {name: games.load(name) for name in games.NAMES}
        await self.query_one("#panels").mount(Container(self._yours, id="yours"))
        self.update_widgets()
        report_unread_settings(self.app)
        if isinstance(self.app.opening, Replaying):
            self.action_replay()
        self.app.screen_change_signal.subscribe(self, lambda _: self.run_worker(self._browse()))
        await self._browse()
        self._load_stats()

    async def _browse(self) -> None:
        """Only while home is showing: a player at a table has no use for probes of the others."""
        async with self._switching:
            on = all(screen.is_modal for screen in self.app.screen_stack[1:])
            if on and not self._browsing:
                self._browsing = await self._services.browse(self._show_listings)
                self.update_widgets()
            elif not on and self._browsing:
                await self.release()
                self._show_listings([])

    async def release(self) -> None:
        browsing, self._browsing = self._browsing, None
        if browsing:
            await browsing.close()

    def _show_listings(self, listings: "list[Listing]") -> None:
        self._listings = listings
        self._untouched &= not self._menu.highlighted
        was_on_tables = self.focused is self._tables
        if self.is_attached and self.is_running:
            self.update_widgets()
            joinable = any(not listing.obstacle for listing in listings)
            if self._untouched and joinable:
                self._untouched, self._tables.highlighted = False, 0
                self.set_focus(self._tables)
            elif was_on_tables:
                self.set_focus(self._tables if listings else self._menu)

    # Actions

    def action_host(self) -> None:
        self._start(lambda flows: flows.host_new())

    def action_join_address(self) -> None:
        self._start(lambda flows: flows.join_address())

    def action_join_listed(self, index: int) -> None:
        listing = self._listings[index]
        if listing.obstacle:
            self.app.push_screen(message_dialog("This table cannot be joined", listing.obstacle.advice))
        else:
            self._start(lambda flows: flows.join_named(listing))

    def action_play_here(self) -> None:
        self._start(lambda flows: flows.play_here())

    def action_play_bots(self, place: int) -> None:
        self._start(lambda flows: flows.play_bots(games.NAMES[place], self.app.preferences.opponent_levels))

    async def action_opponents(self) -> None:
        await self.app.push_screen(opponents_dialog(self.app))

    async def action_record(self) -> None:
        if self._stats:
            await self.app.push_screen(_record_dialog(self._record_title, self._stats))
        else:
            self.say("Finish a game, and your record starts.")

    def action_learn(self, place: int) -> None:
        self._start(lambda flows: flows.learn(games.NAMES[place]))

    def action_resume(self) -> None:
        self._start(lambda flows: flows.resume())

    def action_replay(self) -> None:
        self._start(lambda flows: flows.replay())

    def action_rename(self) -> None:
        self._start(lambda flows: flows.rename())

    async def action_help(self) -> None:
        from kitchen_tui.ui.terminal.help import HelpDialog

        await self.app.push_screen(HelpDialog(games.NAMES, [*keys.CURSOR, *keys.HOME]))

    def _start(self, flow: "Callable[[ScreenFlows], Awaitable[str | None]]") -> None:
        if not self._busy:
            self._busy, self._untouched = True, False
            self.say("One moment...")
            self.run_worker(self._run(flow))

    async def _run(self, flow: "Callable[[ScreenFlows], Awaitable[str | None]]") -> None:
        from kitchen_tui.ui.terminal.home.flows import ScreenFlows

        try:
            self.say(await flow(ScreenFlows(self.app)) or "", "accent")
        except Refusal as failure:
            self.say("")
            self.app.push_screen(message_dialog("That did not work", str(failure)))
        finally:
            self._busy = False
        self._load_stats()


def _record_dialog(title: str, people: "list[Stats]") -> MenuDialog:
    """The first of `people` in full, and a row for each of the others."""
    first, *others = people
    rows = [Item(f"row {n}", label, value=value) for n, (label, value) in enumerate(first.details())]
    rows += [Item(f"other {n}", it.name, value=it.summary(), gap=not n) for n, it in enumerate(others)]
    text, start = f"{first.name}: {first.summary()}.", None if others else "close"
    return MenuDialog(title, lambda: rows, text, out="Close", start=start)


class LoadingScreen(Page[None]):
    """Stands in for home while the command line's opening gets under way, and ends the app after it."""

    BINDINGS = [*keys.LOADING]

    def body(self) -> ComposeResult:
        yield Logo()

    def on_mount(self) -> None:
        self.call_after_refresh(self._open)

    @work
    async def _open(self) -> None:
        from kitchen_tui.ui.terminal.home.flows import ScreenFlows

        try:
            self.app.exit(await ScreenFlows(self.app).open(self.app.opening))
        except Refusal as failure:
            self.app.exit(failure)
