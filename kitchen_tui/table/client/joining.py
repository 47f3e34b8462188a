"""Joining a table over the network, and finding it again."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from msgspec.structs import replace

from kitchen_tui.table.client.client import ask_to_join
from kitchen_tui.table.client.tokens import Place, Token, free_tokens, token_for
from kitchen_tui.table.protocol.requests import Join
from kitchen_tui.table.storage.paths import default_bind
from net.advert import Listing
from net.client import Greeted, dial, prove_code, show_token
from net.discovery import Browser
from net.errors import NetError, Refusal, Rejected
from net.link import Link

RETRY_TIME = 0.5
AskRejoin = Callable[[str], Awaitable[bool]]


class Route:
    """A place at one table, and the way back to it."""

    def __init__(self, hosts: Sequence[str], port: int, join: Join, ticket: Token) -> None:
        self._address = (hosts, port)
        self._join = join
        self._ticket = ticket
        self._ended = False

    async def reconnect(self, *, in_game: bool) -> Link:
        """Knock at the old address, and listen for the table at a new one: its host may have moved.

        Raises Refusal once the place is lost for good.
        """
        place = self._ticket.place
        found: list[Listing] = []

        def on_change(listings: list[Listing]) -> None:
            found[:] = [listing for listing in listings if listing.advert.table == place.table]

        browser = Browser(default_bind(), on_change)
        await browser.start()
        try:
            while not self._ended:
                for hosts, port in [*((listing.hosts, listing.port) for listing in found), self._address]:
                    try:
                        return await self._knock(hosts, port)
                    except NetError as error:
                        if error.code == "wrong_table" and not in_game and not found:
                            raise Refusal("lost", "The host has opened a new table. Join again.") from None
                await asyncio.sleep(RETRY_TIME)
        finally:
            await browser.close()
        raise Refusal("left", "You left the table.")

    def prefer_watching(self, watch: bool) -> None:
        self._join = replace(self._join, watch=watch)

    def end(self, *, token_is_dead: bool = False) -> None:
        self._ended = True
        if token_is_dead:
            self._ticket.delete()
        else:
            self._ticket.release()

    async def _knock(self, hosts: Sequence[str], port: int) -> Link:
        greeted = await dial(hosts, port, table=self._ticket.place.table)
        if greeted.fingerprint == self._ticket.place.fingerprint:
            await _return_to(greeted, self._join, self._ticket)
            if not self._ended:
                self._address = (hosts, port)
                return greeted.link
        greeted.link.close()
        raise NetError("not_ours", "That is not the table that we were at.")


async def join_table(
    hosts: Sequence[str], port: int, join: Join, code: str | None, ask: AskRejoin | None
) -> tuple[Link, Route]:
    greeted = await dial(hosts, port)
    tickets = [] if join.watch else free_tokens(greeted.table, greeted.fingerprint)
    if tickets:
        greeted.link.close()  # the table will not wait while a person makes up their mind
        if ticket := await _choose(tickets, join.name, ask):
            try:
                link = await _return_to(await _dial_again(greeted), join, ticket)
                return link, Route(hosts, port, join, ticket)
            except BaseException as error:
                if not (isinstance(error, Refusal) and error.code == "unknown_token"):
                    ticket.release()
                    raise
                ticket.delete()
        greeted = await _dial_again(greeted)
    if code is not None:
        await prove_code(greeted, code)
    elif greeted.private:
        greeted.link.close()
        raise Refusal(
            "code_needed", "This table is private. Ask its host for the code, and give it with --code."
        )
    welcome = await ask_to_join(greeted.link, join)
    ticket = Token.issue(Place(greeted.table, greeted.fingerprint, welcome.token, join.name, welcome.name))
    return greeted.link, Route(hosts, port, join, ticket)


async def _choose(tickets: list[Token], name: str, ask: AskRejoin | None) -> Token | None:
    chosen = token_for(name, tickets)
    try:
        for ticket in tickets:
            if chosen is None and ask and await ask(ticket.place.name):
                chosen = ticket
    finally:
        for ticket in tickets:
            if ticket is not chosen:
                ticket.release()
    return chosen


async def _dial_again(before: Greeted) -> Greeted:
    greeted = await dial([before.host], before.port, table=before.table)
    if greeted.fingerprint != before.fingerprint:
        greeted.link.close()
        raise Refusal("wrong_table", "Another machine has begun to answer at that address. Try again.")
    return greeted


async def _return_to(greeted: Greeted, join: Join, ticket: Token) -> Link:
    if greeted.private:
        try:
            await show_token(greeted, ticket.place.token)
        except Rejected as refused:
            greeted.link.close()
            if refused.code == "unknown_token":
                raise Refusal(refused.code, str(refused)) from None
            raise
    await ask_to_join(greeted.link, replace(join, token=ticket.place.token))
    return greeted.link
