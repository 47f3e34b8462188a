"""Joining a table over the network, and finding it again."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from msgspec import to_builtins
from msgspec.structs import replace

from kitchen_tui.table.client.tokens import SavedToken, Token, free_tokens, token_for
from kitchen_tui.table.protocol.messages import Welcome
from kitchen_tui.table.protocol.requests import MAX_NAME, Join
from kitchen_tui.table.storage.paths import default_bind
from net import limits
from net.advert import Listing
from net.client import Greeted, dial, prove_code, show_token
from net.errors import Closed, NetError, Refusal, Rejected
from net.link import Link
from net.text import clean

RETRY_TIME = 0.5
AskRejoin = Callable[[str], Awaitable[bool]]


class Route:
    """What a client needs to reconnect: the table's address, the `join` and the token."""

    def __init__(self, hosts: Sequence[str], port: int, join: Join, token: Token) -> None:
        self._address = (hosts, port)
        self._join = join
        self._token = token
        self._ended = False

    async def reconnect(self, *, in_game: bool) -> Link:
        """Try the old address, and listen for the table at a new one: its host may have moved.

        Raises Refusal if there is no way back.
        """
        from net.discovery import Browser  # slow to import

        saved = self._token.saved
        found: list[Listing] = []

        def on_change(listings: list[Listing]) -> None:
            found[:] = [listing for listing in listings if listing.advert.table == saved.table]

        browser = Browser(default_bind(), on_change)
        await browser.start()
        try:
            while not self._ended:
                for hosts, port in [*((listing.ips, listing.port) for listing in found), self._address]:
                    try:
                        return await self._try_address(hosts, port)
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
            self._token.delete()
        else:
            self._token.release()

    async def _try_address(self, hosts: Sequence[str], port: int) -> Link:
        greeted = await dial(hosts, port, table=self._token.saved.table)
        if greeted.fingerprint == self._token.saved.fingerprint:
            await _return_to(greeted, self._join, self._token)
            if not self._ended:
                self._address = (hosts, port)
                return greeted.link
        greeted.link.close()
        raise NetError("not_ours", "That is not the table that we were at.")


async def join_table(
    hosts: Sequence[str], port: int, join: Join, code: str | None, ask: AskRejoin | None
) -> tuple[Link, Route]:
    greeted = await dial(hosts, port)
    tokens = [] if join.watch else free_tokens(greeted.table, greeted.fingerprint)
    if tokens:
        greeted.link.close()  # the table will not wait while a person makes up their mind
        if token := await _choose(tokens, join.name, ask):
            try:
                link = await _return_to(await _dial_again(greeted), join, token)
                return link, Route(hosts, port, join, token)
            except BaseException as error:
                if not (isinstance(error, Refusal) and error.code == "unknown_token"):
                    token.release()
                    raise
                token.delete()
        greeted = await _dial_again(greeted)
    if code is not None:
        await prove_code(greeted, code)
    elif greeted.private:
        greeted.link.close()
        raise Refusal(
            "code_needed", "This table is private. Ask its host for the code, and give it with --code."
        )
    welcome = await ask_to_join(greeted.link, join)
    token = Token.issue(
        SavedToken(greeted.table, greeted.fingerprint, welcome.token, join.name, welcome.name)
    )
    return greeted.link, Route(hosts, port, join, token)


async def ask_to_join(link: Link, join: Join) -> Welcome:
    """Finish the handshake. Raises Refusal or Closed, and then the link is closed."""
    link.send(to_builtins(join))
    try:
        async with asyncio.timeout(limits.HANDSHAKE_TIME):
            while (raw := await link.receive()).get("type") not in ("welcome", "bye", "error"):
                pass
        if raw["type"] == "welcome":
            return Welcome(str(raw.get("token")), clean(str(raw.get("name")), MAX_NAME))
        raise Refusal(clean(str(raw.get("code")), 40), clean(str(raw.get("message")), 300))
    except BaseException as error:
        link.close()
        if isinstance(error, TimeoutError):
            raise Closed("silent", "The table does not answer. Try again in a moment.") from None
        raise


async def _choose(tokens: list[Token], name: str, ask: AskRejoin | None) -> Token | None:
    chosen = token_for(name, tokens)
    try:
        for token in tokens:
            if chosen is None and ask and await ask(token.saved.name):
                chosen = token
    finally:
        for token in tokens:
            if token is not chosen:
                token.release()
    return chosen


async def _dial_again(before: Greeted) -> Greeted:
    greeted = await dial([before.hostname], before.port, table=before.table)
    if greeted.fingerprint != before.fingerprint:
        greeted.link.close()
        raise Refusal("wrong_table", "Another machine has begun to answer at that address. Try again.")
    return greeted


async def _return_to(greeted: Greeted, join: Join, token: Token) -> Link:
    if greeted.private:
        try:
            await show_token(greeted, token.saved.token)
        except Rejected as refused:
            greeted.link.close()
            if refused.code == "unknown_token":
                raise Refusal(refused.code, str(refused)) from None
            raise
    await ask_to_join(greeted.link, replace(join, token=token.saved.token))
    return greeted.link
