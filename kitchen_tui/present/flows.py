"""Each way of getting to a table or a replay. The app and the line mode share them."""

import re
from abc import ABC, abstractmethod
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from kitchen_tui import games
from kitchen_tui.games.game import SEATS
from kitchen_tui.present.opening import REAL_GAME, Hosting, Joining, Opening, Replaying, Seated
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.client.services import Machine, Services, TableOptions
from kitchen_tui.table.protocol.requests import MAX_NAME
from kitchen_tui.table.storage.formats import SavedGame
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.text import tr, trn
from net.errors import NetError, Refusal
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
        self._code: str | None = None  # of the private table that was last joined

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
        try:
            machine = await self.services.host(options, name or self.name, plain=self.plain)
        except Refusal as refusal:
            if refusal.code != "arriving":
                raise
            return await self._ask_old_host(options.resume or "", refusal)
        party = self._party(machine.client, name or self.name, machine)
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
        self._code = how.code
        try:
            client = await self._enter(where, self.name, watch=how.watch)
        except Refusal as refusal:
            return await self._open_if_handed_here(refusal, self.name)
        return await self._sit_as_guest(client, self.name, how) if client else None

    async def _sit_as_guest(self, client: "Client", first: str, how: Joining) -> str | None:
        assert client.route
        party = self._party(client, first, None)
        try:
            for name in how.share:
                await party.add(name)
            for name in [] if how.watch else client.sharers():
                party.welcome(await self._enter(client.route.address, name, first, only_returning=True))
        except BaseException:
            await party.leave()
            raise
        return await self.sit(party)

    async def _enter(
        self,
        where: "str | Listing",
        name: str,
        shares_with: str = "",
        *,
        watch: bool = False,
        only_returning: bool = False,
    ) -> "Client | None":
        """None if they gave up, or were only to return and have no place."""

        async def rejoin(kept: str, in_use: bool) -> bool:
            return (kept == name or not shares_with) and await self.ask_rejoin(kept, in_use)

        while True:
            try:
                client = await self.services.join(
                    where,
                    name,
                    watch=watch,
                    code=self._code,
                    plain=self.plain,
                    rejoin=rejoin,
                    shares_with=shares_with,
                    only_returning=only_returning,
                    can_host=not shares_with,
                )
            except Refusal as refusal:
                if only_returning and refusal.code == "unknown_token":
                    return None
                if refusal.code not in ("code_needed", "wrong_code"):
                    raise
                self._code = await self.ask_code(refusal)
                if not self._code:
                    return None
            else:
                client.waits_for_host = True
                return client

    async def _ask_old_host(self, game_id: str, in_doubt: Refusal) -> str | None:
        """A hand-over to this machine was cut short. Only the old host knows whether it let go."""
        if (arrival := self.services.arrival(game_id)) is None:
            raise in_doubt
        self._code = None
        try:
            client = await self._enter(arrival.address, arrival.name, only_returning=True)
        except NetError:
            raise in_doubt from None
        except Refusal as refusal:
            return await self._open_if_handed_here(refusal, arrival.name)
        if client is None:
            raise in_doubt
        return await self._sit_as_guest(client, arrival.name, Joining())

    async def _open_if_handed_here(self, refusal: Refusal, name: str) -> str | None:
        from kitchen_tui.table.client.joining import Moved

        if isinstance(refusal, Moved) and refusal.to.key:
            return await self.host(TableOptions(key=refusal.to.key), name)
        raise refusal

    def _party(self, client: "Client", first: str, machine: Machine | None) -> Party:
        names = [first]

        async def join_and_remember(name: str) -> "Client | None":
            """Wherever the table is by now."""
            joined = None
            if party.machine:
                joined = await party.machine.seat_sharer(name)
            elif route := party.client.route:
                joined = await self._enter(route.address, name, first)
            if joined:
                names.append(name)
                Preferences.store("party", ", ".join(dict.fromkeys(names)))
            return joined

        party: Party = Party(client, join_and_remember, machine)
        party.new_heir = partial(self.services.heir, plain=self.plain)
        party.open_hands = Preferences.load().open_hands
        return party

    async def resume(self) -> str | None:
        if not (saved := [game for game in self.services.saved_games() if game.can_resume]):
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
