"""Each way of getting to a table or a replay. The app and the line mode share them."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

from kitchen_tui.table.client.services import MachineControls, Services, TableOptions
from kitchen_tui.table.storage.formats import SavedGame
from kitchen_tui.ui.opening import Hosting, Joining, Opening, Replaying, Seated
from net.errors import Refusal

if TYPE_CHECKING:
    from kitchen_tui.table.client.client import Client
    from kitchen_tui.table.client.replay import Replay
    from net.advert import Listing

NOTHING_TO_RESUME = "There is no unfinished game to resume. One that you host and leave will wait here."
NOTHING_TO_REPLAY = "There is no finished game to replay. Every game that you finish will be kept here."
IN_USE = "Another terminal on this account has joined as {name}. It may be frozen, or cut off."


class Flows(ABC):
    """A flow lasts until the player is back, and may return a sentence that says why.

    A front end supplies the questions that are asked on the way, and the table and replay themselves.
    """

    plain: ClassVar[bool]

    def __init__(self, services: Services | None, name: str) -> None:
        self._services = services
        self.name = name

    @property
    def services(self) -> Services:
        assert self._services, "a guest has only their one table"
        return self._services

    async def open(self, opening: Opening | None) -> str | None:
        """Do what the command line asked for."""
        match opening:
            case Hosting(options):
                return await self.host(options)
            case Joining(str(address), watch, code):
                return await self.join(address, watch=watch, code=code)
            case Replaying(str(game_id)):
                await self.show_replay(self.services.replay(game_id))
            case Seated(connect):
                return await self.sit(await connect())
        return None

    async def host(self, options: TableOptions) -> str | None:
        machine = await self.services.host(options, self.name, plain=self.plain)
        return await self.sit(machine.client, machine, options)

    async def play_bots(self, game: str, bots: list[str]) -> str | None:
        return await self.host(TableOptions(game=game, offline=True, bots=bots, start_at=len(bots) + 1))

    async def learn(self, game: str) -> str | None:
        return await self.host(TableOptions(game=game, lesson=True))

    async def join(
        self, where: "str | Listing", *, watch: bool = False, code: str | None = None
    ) -> str | None:
        while True:
            try:
                client = await self.services.join(
                    where, self.name, watch=watch, code=code, plain=self.plain, rejoin=self.ask_rejoin
                )
            except Refusal as refusal:
                if refusal.code not in ("code_needed", "wrong_code"):
                    raise
                if not (code := await self.ask_code(refusal)):
                    return None
            else:
                return await self.sit(client)

    async def resume(self) -> str | None:
        if not (saved := [game for game in self.services.saved_games() if not game.finished]):
            return NOTHING_TO_RESUME
        game_id = await self.ask_saved_game(saved)
        return await self.host(TableOptions(resume=game_id)) if game_id else None

    async def replay(self) -> str | None:
        if not (saved := [game for game in self.services.saved_games() if game.finished]):
            return NOTHING_TO_REPLAY
        return await self.open(Replaying(await self.ask_saved_game(saved)))

    @abstractmethod
    async def ask_code(self, refusal: Refusal) -> str | None:
        """A private table's code, or None to give up. It may raise the refusal instead."""

    @abstractmethod
    async def ask_rejoin(self, name: str, in_use: bool) -> bool:
        """Whether to take the seat that the table has kept under `name`, or that another terminal holds."""

    @abstractmethod
    async def ask_saved_game(self, saved: list[SavedGame]) -> str | None:
        """The id of one of them."""

    @abstractmethod
    async def sit(
        self, client: "Client", machine: MachineControls | None = None, options: TableOptions | None = None
    ) -> str | None:
        """Play at a table until it ends or the player leaves."""

    @abstractmethod
    async def show_replay(self, replay: "Replay") -> None: ...
