"""Each way of getting to a table or a replay. A visit lasts until the player is back, and may say why."""

import time
from functools import partial
from typing import TYPE_CHECKING

from kitchen_tui import games
from kitchen_tui.table.client.services import MachineControls, SavedGame, Services, TableOptions
from kitchen_tui.table.protocol.requests import MAX_NAME
from kitchen_tui.table.storage.preferences import login_name
from kitchen_tui.ui.opening import Hosting, Joining, Replaying, Seated
from kitchen_tui.ui.widgets.chooser import Item
from kitchen_tui.ui.widgets.dialogs import Confirm, Pick
from kitchen_tui.ui.widgets.field import Ask
from kitchen_tui.ui.widgets.page import Page
from net.errors import Refusal

if TYPE_CHECKING:
    from kitchen_tui.table.client.client import Client
    from net.advert import Listing

QUICK_BOTS = ("easy", "normal")
MAX_ADDRESS = 260
MAX_CODE = 60


class Flows:
    def __init__(self, page: Page) -> None:
        self._page, self._app = page, page.app

    @property
    def _services(self) -> Services:
        assert self._app.services, "an SSH guest has only their one table"
        return self._app.services

    @property
    def _name(self) -> str:
        return self._app.preferences.name or login_name()

    async def opening(self) -> str | None:
        match self._app.opening:
            case Hosting(plan):
                return await self.host(plan)
            case Joining(str(address), watch, code):
                return await self.join(address, watch=watch, code=code)
            case Replaying(str(game_id)):
                await self.replay(game_id)
            case Seated(connect):
                return await self._sit(await connect())
        return None

    async def rename(self) -> None:
        if name := await self._page.ask(
            Ask("Your name", "What should the others call you?", MAX_NAME, self._name)
        ):
            self._app.prefer("name", name)

    async def _named(self) -> bool:
        if not self._app.preferences.name:
            await self.rename()
        return bool(self._app.preferences.name)

    async def host_new(self) -> str | None:
        last = self._app.preferences.game
        return (
            await self.host(TableOptions(game=last if last in games.NAMES else None))
            if await self._named()
            else None
        )

    async def play_bots(self, game: str) -> str | None:
        return await self.host(
            TableOptions(game=game, offline=True, bots=QUICK_BOTS, start_at=len(QUICK_BOTS) + 1)
        )

    async def learn(self, game: str) -> str | None:
        return await self.host(TableOptions(game=game, lesson=True))

    async def host(self, plan: TableOptions) -> str | None:
        self._page.say("Setting the table...")
        host = await self._services.host(plan, self._name)
        return await self._sit(host.client, host, plan)

    async def join_typed(self) -> str | None:
        text = "Type the address that the host's lobby shows, such as 192.168.1.20 or 192.168.1.20:6742."
        typed = await self._page.ask(Ask("Join by address", text, MAX_ADDRESS))
        return await self.join_listed(typed.removeprefix("kitchen join").strip()) if typed else None

    async def join_listed(self, where: "str | Listing") -> str | None:
        wish = self._app.opening if isinstance(self._app.opening, Joining) else Joining()
        return await self.join(where, watch=wish.watch, code=wish.code) if await self._named() else None

    async def join(self, where: "str | Listing", *, watch: bool, code: str | None) -> str | None:
        # A wrong code from the command line is an error; one typed here earns another try.
        asks = {"code_needed"} if self._app.opening and code else {"code_needed", "wrong_code"}
        while True:
            self._page.say("Knocking...")
            try:
                client = await self._services.join(
                    where, self._name, watch=watch, code=code, rejoin=self._rejoin
                )
            except Refusal as refusal:
                if refusal.code not in asks:
                    raise
                text = str(refusal) if code else "Ask the host for the three words in their lobby."
                if not (code := await self._page.ask(Ask("This table is private", text, MAX_CODE))):
                    return None
            else:
                return await self._sit(client)

    async def _rejoin(self, name: str) -> bool:
        text = f"This table has kept a seat for {name}."
        question = Confirm(
            f"Rejoin as {name}?", text, "Take that seat", "Join as a new player", harmful=False
        )
        return bool(await self._page.ask(question))

    async def _sit(
        self, client: "Client", host: MachineControls | None = None, plan: TableOptions | None = None
    ) -> str | None:
        from kitchen_tui.ui.table.screen import TableScreen

        screen = TableScreen(client, host, plan)
        parting = await self._app.push_screen_wait(screen)
        if screen.failure:
            raise screen.failure
        return parting

    async def pick_resume(self) -> str | None:
        if not (saved := [game for game in self._services.saved_games() if not game.finished]):
            return "There is nothing to resume. A game that you host and leave unfinished will wait here."
        game_id = await self._pick("Resume a game", saved)
        return await self.host(TableOptions(resume=game_id)) if game_id else None

    async def pick_replay(self) -> str | None:
        if not (saved := [game for game in self._services.saved_games() if game.finished]):
            return "There are no replays yet. Every game that you finish will be kept here."
        if game_id := await self._pick("Replays", saved):
            await self.replay(game_id)
        return None

    async def _pick(self, title: str, saved: list[SavedGame]) -> str | None:
        def item(game: SavedGame) -> Item:
            kind = games.title(game.game)
            won = f", won by {' and '.join(game.winners)}" if game.winners else ""
            return Item(
                f"{kind}: {', '.join(game.names)}",
                partial(dialog.close, game.id),
                value=time.strftime("%Y-%m-%d %H:%M", time.localtime(game.started)),
                hint=f"{game.title}: {game.moves} moves{won}.",
                name=game.id,
            )

        items: list[Item] = []
        dialog = Pick(title, lambda: items, hints=True, wide=True, out="Cancel")
        items += map(item, saved)
        answer: str | None = await self._page.ask(dialog)
        return answer

    async def replay(self, game_id: str) -> None:
        from kitchen_tui.ui.replay import ReplayScreen

        await self._app.push_screen_wait(ReplayScreen(self._services.replay(game_id)))
