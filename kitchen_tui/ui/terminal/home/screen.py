"""The first screen: the tables on the network, and every other way to start.

What the first paint does not need is imported later.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from textual import work
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.worker import get_current_worker

from kitchen_tui import games
from kitchen_tui.present import commands
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.items import Item, announcement
from kitchen_tui.present.no_tables import why_no_tables
from kitchen_tui.present.opening import Replaying
from kitchen_tui.present.settings import opponents_menu
from kitchen_tui.table.client.services import Services
from kitchen_tui.table.storage.preferences import login_name
from kitchen_tui.text import retell, tr
from kitchen_tui.ui.terminal import commands as home
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.home import rows
from kitchen_tui.ui.terminal.widgets.buttons import Pager
from kitchen_tui.ui.terminal.widgets.language_button import LanguageButton
from kitchen_tui.ui.terminal.widgets.logo import Logo
from kitchen_tui.ui.terminal.widgets.menu import MenuList
from kitchen_tui.ui.terminal.widgets.page import Page, Prose, set_border_title
from kitchen_tui.ui.terminal.wrapping import rows_needed
from net.errors import Refusal

if TYPE_CHECKING:
    from kitchen_tui.games.game import Game
    from kitchen_tui.table.storage.progress import Glance, StepUp
    from kitchen_tui.ui.terminal.home.flows import ScreenFlows
    from net.advert import Listing
    from net.discovery import Browser


ROW_MARGINS = 7  # columns of the menu that are not a label: its frame, the pointer and a key
POT_WIDTH = 22  # columns of the top row that the logo's steam needs


class _Panel(Vertical):
    """It says when its size has changed, since what it holds is worded to fit."""

    def __init__(self, resized: Callable[[], None], name: str) -> None:
        super().__init__(id=name, classes="panel")
        self._resized = resized

    def on_resize(self) -> None:
        self._resized()


class HomeScreen(Page[None]):
    """A menu beside the live list of tables. Each choice starts a flow, and only one runs at a time."""

    BINDINGS = [*keys.HOME]
    FIRST_FOCUS = "#start"

    def __init__(self, services: Services, parting: str | None = None) -> None:
        """`parting` says why a table has ended, for someone who comes from one."""
        super().__init__()
        self._parting = parting
        self._services = services
        self._games: dict[str, Game] = {}
        self._listings: list[Listing] = []
        self._browsing: Browser | None = None
        self._switching = asyncio.Lock()
        self._menu = MenuList("start", is_panel=True, asked_for=True)
        self._tables = MenuList("tables", stacked=True)
        self._yours = MenuList()
        self._glance: Glance | None = None  # once anyone has finished a game
        self._untouched = True  # so a table that appears may take the cursor, and one Enter joins it
        self._busy = False

    def body(self) -> ComposeResult:
        yield Logo()
        with Container(id="panels"):
            with _Panel(self._explain_no_tables, "network"):
                yield self._tables
                yield Prose(id="no-tables")
                yield Pager(self._tables)
            with Vertical(id="play"):
                yield self._menu
                yield Pager(self._menu)
        yield Prose(id="hint")

    def update_widgets(self) -> None:
        set_border_title(self._menu, tr("Play"))
        set_border_title(self.query_one("#network"), tr("Tables on your network"))
        yours, name = self._your_items(), self.app.preferences.name
        self._menu.show(rows.start_items(self._games, name, yours, touch=self.app.touch))
        self._widen_menu()
        if self._yours.is_mounted:
            self._yours.show(yours)
        for button in self.query(LanguageButton):
            button.show_in(self.app.size.width if self.app.touch else self.app.size.width - POT_WIDTH)
        self.query_one(Logo).refresh()
        dot = self.app.ui_theme.glyphs.dot
        self._tables.show([rows.table_item(it, self._listings, dot) for it in self._listings])
        self.set_class(bool(self._listings), "listed")
        self._explain_no_tables()

    def _widen_menu(self) -> None:
        """For a language whose rows are longer than the stylesheet allows for."""
        theme = self.app.ui_theme
        longest = max(theme.width(item.label) for item in self._menu.items if item.id != "rename")
        width = min(
            longest + (ROW_MARGINS + 2 if self.app.shape == "large" else ROW_MARGINS),
            self.app.size.width // 2,
        )
        self.query_one("#play").styles.min_width = width

    def _explain_no_tables(self) -> None:
        theme, prose = self.app.ui_theme, self.query_one("#no-tables", Prose)
        problem = self._browsing.problem if self._browsing else None
        words = retell(problem) if problem else why_no_tables()
        if not theme.touch:
            advice = tr(
                "Press {host} to be the host. If a table is open but not listed, "
                "press {join} and type the address in its lobby.",
                host=keys.key_for(home.Host()),
                join=keys.key_for(home.AskAddress()),
            )
            wordings = [f"\n{words}\n\n{advice}", f"{words}\n{advice}", words]
            width, height = (
                prose.size.width or self.app.size.width,
                self.query_one("#network").size.height or self.app.size.height,
            )
            words = next((it for it in wordings if rows_needed(theme.spell(it), width) < height), advice)
        prose.show(tr("No tables yet"), (words, "muted"))

    def _your_items(self) -> list[Item]:
        items = rows.your_items(self.app.preferences.opponent_levels)
        if self._glance:
            items += rows.record_items(
                self._glance, self._next_opponent(), self._own_name, touch=self.app.touch
            )
        return items

    # The record

    @property
    def _own_name(self) -> str:
        return self.app.preferences.name or login_name()

    def _next_opponent(self) -> "StepUp | None":
        if self._glance is None:
            return None
        from kitchen_tui.present.progress import worth_suggesting

        return worth_suggesting(self._glance.steps_up, self.app.preferences.opponent_levels)

    @work(exclusive=True, group="glance")
    async def _load_glance(self) -> None:
        try:
            self._glance = await asyncio.to_thread(self._services.glance, self._own_name)
        except Refusal:  # the record, Resume, Replays and the next game say what is wrong with the store
            self._glance = None
        if self.app.is_running:  # a table also ends when the app does, and the menus are gone by then
            self.update_widgets()

    @work(exclusive=True, group="record")
    async def _open_record(self) -> None:
        """The first time, it may have years of games to unpack. Doing anything else calls it off."""
        from kitchen_tui.present.progress import no_record_yet
        from kitchen_tui.ui.terminal.home.record import RecordDialog

        worker = get_current_worker()

        def is_wanted(*_: object) -> bool:
            return not worker.is_cancelled

        self.say(tr("One moment..."))
        try:
            people = await asyncio.to_thread(self._services.progress, self._own_name, is_wanted)
        except Refusal as failure:
            self.say("")
            self._announce(tr("That did not work"), str(failure))
            return
        self.say("" if people else no_record_yet())
        if people and self.app.screen is self:
            await self.app.push_screen(RecordDialog(people))

    # The list of tables

    def on_mount(self) -> None:
        self.call_after_refresh(self._finish_loading)

    @work
    async def _finish_loading(self) -> None:
        from kitchen_tui.ui.terminal.widgets.dialogs import report_unread_settings

        self._games = {name: games.load(name) for name in games.NAMES}
        await self.query_one("#panels").mount(Container(self._yours, id="yours"))
        await self.mount(LanguageButton(), after=self.query_one(Logo))
        self.update_widgets()
        report_unread_settings(self.app)
        if self._parting:
            self.say(self._parting, "accent")
        if isinstance(self.app.opening, Replaying):
            await self.perform(home.OpenReplays())
        self.app.screen_change_signal.subscribe(self, lambda _: self.run_worker(self._browse()))
        await self._browse()
        self._load_glance()

    async def _browse(self) -> None:
        """Only while home is showing: a player at a table has no use for probes of the others."""
        async with self._switching:
            on = [screen for screen in self.app.screen_stack if not screen.is_modal][-1:] == [self]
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
        if self.is_attached and self.app.is_running:
            self.update_widgets()
            joinable = [place for place, listing in enumerate(listings) if not listing.obstacle]
            if self._untouched and joinable:
                self._untouched, self._tables.highlighted = False, joinable[0]
                self.set_focus(self._tables)
                self.app.presses.cursor_jumped()
            elif was_on_tables:
                self.set_focus(self._tables if listings else self._menu)

    # Commands

    async def perform(self, choice: Choice) -> None:
        from kitchen_tui.ui.terminal.widgets.dialogs import MenuDialog, open_preferences

        match choice:
            case home.Host():
                self._start(lambda flows: flows.host_new())
            case home.AskAddress():
                self._start(lambda flows: flows.join_address())
            case home.JoinListed(table, address):
                self._join_listed(table, address)
            case home.PlayHere():
                self._start(lambda flows: flows.play_here())
            case home.PlayBots(game):
                self._start(lambda flows: flows.play_bots(game, self.app.preferences.opponent_levels))
            case home.Learn(game):
                self._start(lambda flows: flows.learn(game))
            case home.OpenUnfinished():
                self._start(lambda flows: flows.resume())
            case home.OpenReplays():
                self._start(lambda flows: flows.replay())
            case home.MakeDeck():
                self._start(lambda flows: flows.make_deck())
            case commands.AskName():
                self._start(lambda flows: flows.rename())
            case home.OpenOpponents():
                opponents = partial(opponents_menu, self.app.preferences)
                await self.app.push_screen(MenuDialog(opponents(), opponents))
            case home.PlayNextOpponent():
                self._play_next_opponent()
            case commands.OpenRecord():
                if not self._busy:
                    self._open_record()
            case commands.OpenSettings() | commands.OpenLanguages():
                await open_preferences(self, choice)
            case commands.OpenRules():
                from kitchen_tui.ui.terminal.help import HelpDialog

                await self.app.push_screen(HelpDialog(dict.fromkeys(games.NAMES), [*keys.CURSOR, *keys.HOME]))
            case _:
                await super().perform(choice)

    def _play_next_opponent(self) -> None:
        """The usual opponents stay as they are, since the other game may call for weaker ones."""
        if step := self._next_opponent():
            self._start(lambda flows: flows.play_bots(step.game, step.bots))
        else:
            self.say(tr("Beat your usual bots more often than not, and stronger ones will be suggested."))

    def _join_listed(self, table: str, address: str) -> None:
        listing = next(
            (it for it in self._listings if (it.advert.table, it.address) == (table, address)), None
        )
        if listing and listing.obstacle:
            self._announce(tr("This table cannot be joined"), listing.obstacle.advice)
        elif listing:
            self._start(lambda flows: flows.join_named(listing))

    def _announce(self, title: str, text: str) -> None:
        from kitchen_tui.ui.terminal.widgets.dialogs import MenuDialog

        self.app.push_screen(MenuDialog(announcement(title, text)))

    def _start(self, flow: "Callable[[ScreenFlows], Awaitable[str | None]]") -> None:
        if not self._busy:
            self._busy, self._untouched = True, False
            self.workers.cancel_group(self, "record")
            self.say(tr("One moment..."))
            self.run_worker(self._run(flow))

    async def _run(self, flow: "Callable[[ScreenFlows], Awaitable[str | None]]") -> None:
        from kitchen_tui.ui.terminal.home.flows import ScreenFlows

        try:
            self.say(await flow(ScreenFlows(self.app)) or "", "accent")
        except Refusal as failure:
            self.say("")
            self._announce(tr("That did not work"), str(failure))
        finally:
            self._busy = False
        self._load_glance()


class LoadingScreen(Page[None]):
    """Stands in for home during the command line's opening. After it, the app ends or goes home."""

    BINDINGS = [*keys.LOADING]

    def body(self) -> ComposeResult:
        yield Logo()

    def on_mount(self) -> None:
        self.call_after_refresh(self._open)

    @work
    async def _open(self) -> None:
        from kitchen_tui.ui.terminal.home.flows import ScreenFlows

        flows = ScreenFlows(self.app)
        try:
            parting = await flows.open(self.app.opening)
        except Refusal as failure:
            self.app.exit(failure)
            return
        if flows.goes_home and self.app.services:
            self.app.opening = None  # its code, and its wish to watch, were for that table alone
            self.app.push_screen(HomeScreen(self.app.services, parting))
        else:
            self.app.exit(parting)
