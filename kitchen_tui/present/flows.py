"""Each way of getting to a table or a replay. The app and the line mode share them."""

import re
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from kitchen_tui import games
from kitchen_tui.games.game import SEATS
from kitchen_tui.present.opening import REAL_GAME, Hosting, Joining, Opening, Replaying, Seated
from kitchen_tui.table.client.party import JoinAnother, Party
from kitchen_tui.table.client.services import Machine, Services, TableOptions
from kitchen_tui.table.protocol.requests import MAX_NAME
from kitchen_tui.table.storage.formats import SavedGame
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.text import tr, trn
from net.errors import Refusal
from net.text import clean

if TYPE_CHECKING:
    from kitchen_tui.table.client.client import Client
    from kitchen_tui.table.client.replay import Replay
    from net.advert import Listing

FIRST_OPPONENTS = ["easy", "easy"]  # after a lesson


def nothing_to_replay() -> str:
    return tr("There is no finished game to replay. Every game that you finish will be kept here.")


def seat_in_use(name: str) -> str:
    return tr(
        "Another terminal on this account has joined as {name}. It may be frozen, or cut off.", name=name
    )


def who_plays() -> str:
    return tr("Who is playing? Type two to six names, with commas between them. Bots can be added next.")


def read_names(typed: str) -> list[str]:
    """The names in "Ann, Mary Jo and Cy", or in "Ann Bob". Raises Refusal."""
    parts = re.split(r"[,;，、،]|\s(?:and|&)\s", typed)
    names = [name for part in (parts if len(parts) > 1 else typed.split()) if (name := clean(part, MAX_NAME))]
    if len(names) not in SEATS:
        problem = trn(
            "That is {count} name. Type two to six, such as Ann, Bob.",
            "That is {count} names. Type two to six, such as Ann, Bob.",
            len(names),
        )
        raise Refusal("bad_request", problem)
    folded = [name.casefold() for name in names]
    if twin := next((name for name in names if folded.count(name.casefold()) > 1), None):
        problem = tr("{name} is there twice. Give each person a name of their own.", name=twin)
        raise Refusal("bad_request", problem)
    return names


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
            case Joining(str(address)):
                return await self.join(address, opening)
            case Replaying(str(game_id), is_review):
                await self.show_replay(self.services.replay(game_id), is_review=is_review)
            case Seated(connect):
                return await self.sit(Party(await connect()))
        return None

    async def host(self, options: TableOptions, name: str | None = None) -> str | None:
        # The table would deal as soon as it was full enough, and not wait for the rest of the party.
        seats = 1 + len(options.share) + len(options.bots)
        full = bool(
            options.share and options.resume is None and options.start_at and seats >= options.start_at
        )
        options = replace(options, start_at=None) if full else options
        machine = await self.services.host(options, name or self.name, plain=self.plain)
        party = self._party(machine.client, machine.seat_sharer, name or self.name, machine)
        party.deal_at_once = full
        try:
            for sharer in (kept := machine.sharers):
                party.welcome(await machine.seat_sharer(sharer))
            for sharer in options.share:
                if sharer.casefold() not in map(str.casefold, kept):
                    await party.add(sharer)
        except BaseException:
            await party.leave()
            raise
        return await self.sit(party)

    async def play_bots(self, game: str, bots: list[str], deck: str | None = None) -> str | None:
        options = TableOptions(game, deck, offline=True, quick=True, bots=bots, start_at=len(bots) + 1)
        return await self.host(options)

    async def learn(self, game: str) -> str | None:
        parting = await self.host(TableOptions(game=game, lesson=True))
        return await self.play_bots(game, FIRST_OPPONENTS) if parting is REAL_GAME else parting

    async def play_here(self, typed: str | None = None) -> str | None:
        """Several people at this computer, with no port opened."""
        last = Preferences.load()
        typed = typed or await self.ask_names(last.party or (last.name and f"{last.name}, "), None)
        while typed:
            try:
                first, *others = read_names(typed)
            except Refusal as refusal:
                typed = await self.ask_names(typed, str(refusal))
                continue
            game = last.game if last.game in games.NAMES else None
            return await self.host(TableOptions(game=game, offline=True, share=others), first)
        return None

    async def join(self, where: "str | Listing", how: Joining) -> str | None:
        code = how.code

        async def enter(name: str, *, only_returning: bool = False) -> "Client | None":
            nonlocal code
            sharer = party is not None

            async def rejoin(kept: str, in_use: bool) -> bool:
                return (kept == name or not sharer) and await self.ask_rejoin(kept, in_use)

            while True:
                try:
                    client = await self.services.join(
                        where,
                        name,
                        watch=how.watch and not sharer,
                        code=code,
                        plain=self.plain,
                        rejoin=rejoin,
                        shares_with=self.name if sharer else "",
                        only_returning=only_returning,
                    )
                except Refusal as refusal:
                    if only_returning and refusal.code == "unknown_token":
                        return None
                    if refusal.code not in ("code_needed", "wrong_code"):
                        raise
                    if not (code := await self.ask_code(refusal)):
                        return None
                else:
                    client.waits_for_host = True
                    return client

        party = None
        if (client := await enter(self.name)) is None:
            return None
        party = self._party(client, enter, self.name, None)
        try:
            for name in how.share:
                await party.add(name)
            for name in [] if how.watch else client.sharers():
                party.welcome(await enter(name, only_returning=True))
        except BaseException:
            await party.leave()
            raise
        return await self.sit(party)

    def _party(self, client: "Client", join: JoinAnother, first: str, machine: Machine | None) -> Party:
        names = [first]

        async def join_and_remember(name: str) -> "Client | None":
            if joined := await join(name):
                names.append(name)
                Preferences.store("party", ", ".join(dict.fromkeys(names)))
            return joined

        party = Party(client, join_and_remember, machine)
        party.open_hands = Preferences.load().open_hands
        return party

    async def resume(self) -> str | None:
        if not (saved := [game for game in self.services.saved_games() if not game.finished]):
            return tr("There is no unfinished game to resume. One that you host and leave will wait here.")
        game_id = await self.ask_saved_game(saved)
        return await self.host(TableOptions(resume=game_id)) if game_id else None

    async def replay(self) -> str | None:
        if not (saved := [game for game in self.services.saved_games() if game.finished]):
            return nothing_to_replay()
        return await self.open(Replaying(await self.ask_saved_game(saved)))

    @abstractmethod
    async def ask_code(self, refusal: Refusal) -> str | None:
        """A private table's code, or None to give up. It may raise the refusal instead."""

    @abstractmethod
    async def ask_rejoin(self, name: str, in_use: bool) -> bool:
        """Whether to take the seat that the table has kept under `name`, or that another terminal holds."""

    @abstractmethod
    async def ask_names(self, last: str, problem: str | None) -> str | None:
        """A line of names, or None to give up. `last` is what to offer, and may have been refused."""

    @abstractmethod
    async def ask_saved_game(self, saved: list[SavedGame]) -> str | None:
        """The id of one of them."""

    @abstractmethod
    async def sit(self, party: Party) -> str | None:
        """Play at a table until it ends or the player leaves."""

    @abstractmethod
    async def show_replay(self, replay: "Replay", *, is_review: bool) -> None: ...
