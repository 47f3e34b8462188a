"""Joining a table over the network, and finding it again."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing, suppress

from msgspec import convert, to_builtins
from msgspec.structs import replace

from kitchen_tui.table.client.tokens import (
    SavedToken,
    Token,
    delete_expired_tokens,
    find_tokens,
    free_tokens_for,
)
from kitchen_tui.table.protocol.messages import Bye, Destination, TokenOpens, Welcome
from kitchen_tui.table.protocol.requests import Join, Leave
from kitchen_tui.table.storage.paths import default_bind, delete_stale_locks
from kitchen_tui.text import tr
from net import deeds, limits
from net.addresses import format_address
from net.advert import Listing
from net.client import Greeted, dial, parse_address, prove_code, show_token
from net.errors import Closed, NetError, Refusal
from net.link import Link
from net.text import clean, scrub
from net.words import heard

RETRY_TIME = 0.5
MAX_OTHER_TOKENS = 100
AskRejoin = Callable[[str, bool], Awaitable[bool]]  # a name, and whether another terminal is using its seat


class Moved(Refusal):
    """The table has been handed over, and its old host says where to."""

    def __init__(self, bye: Bye, to: Destination) -> None:
        super().__init__("moved", bye.message)
        self.bye, self.to = bye, to


class Route:
    """What a client needs to reconnect: the table's address, the `join` and the token."""

    def __init__(self, hosts: Sequence[str], port: int, join: Join, token: Token, welcome: Welcome) -> None:
        self.welcome = welcome  # the latest
        self._address = (hosts, port)
        self._join = replace(join, instance=welcome.instance)
        self._token = token
        self._ended = False

    async def reconnect(self, *, in_game: bool, chat_count: int) -> Link:
        """Try the old address, and listen for the table at a new one: its host may have moved.

        Raises Refusal if there is no way back.
        """
        from net.discovery import Browser  # slow to import

        saved, self._join = self._token.saved, replace(self._join, chat_count=chat_count)
        found: list[Listing] = []

        def on_change(listings: list[Listing]) -> None:
            found[:] = [one for one in listings if one.advert.table == saved.table and not one.obstacle]

        browser = Browser(default_bind(), on_change)
        await browser.start()
        try:
            while not self._ended:
                if self._token.was_taken_over():
                    raise Refusal("replaced", tr("Your seat was opened from another terminal."))
                for hosts, port in [*((listing.ips, listing.port) for listing in found), self._address]:
                    try:
                        return await self.try_address(hosts, port)
                    except NetError as error:
                        if error.code == "unknown_token":
                            raise
                        if error.code == "wrong_table" and not in_game and not found:
                            raise Refusal(
                                "lost", tr("The host has opened a new table. Join again.")
                            ) from None
                await asyncio.sleep(RETRY_TIME)
        finally:
            await browser.close()
        raise Refusal("left", tr("You left the table."))

    @property
    def table(self) -> str:
        return self._token.saved.table

    @property
    def fingerprint(self) -> str:
        return self._token.saved.fingerprint

    @property
    def address(self) -> str:
        return format_address(self._address[0][0], self._address[1])

    def move_to(self, hosts: Sequence[str], port: int) -> None:
        """This says only where to look. Whoever answers there gets the token by showing a deed."""
        self._address = (hosts, port)

    def drop_parcel(self) -> None:
        """Call it on being seated. If this table was on its way to this machine, it has stayed after all."""
        from kitchen_tui.table.storage.database import Store, exists

        if not exists():
            return
        with suppress(Refusal):
            with closing(Store(only_to_read=True)) as store:
                arriving = [(it.parcel.label.table, it.fingerprint) for it in store.arrivals()]
            if (self.table, self.fingerprint) in arriving:
                with closing(Store()) as store:
                    store.drop_arrival(self.table)

    def prefer_watching(self, watch: bool) -> None:
        self._join = replace(self._join, watch=watch)

    @property
    def token(self) -> str:
        return self._token.saved.token

    def rename(self, name: str) -> None:
        self._token.update(name=name)

    def sharers(self) -> list[str]:
        """Those who last shared this person's terminal at this table, and may still have seats."""
        own, found = self._token.saved, find_tokens(self.table)
        for token in found:
            token.release()
        free = [token.saved for token in found if not (token.held_elsewhere or token.saved.expires)]
        return [saved.name for saved in free if saved.shares_with in (own.name, own.asked_as)]

    def end(self, code: str | None = None, token_opens: TokenOpens | None = None) -> None:
        """Stop reconnecting, and keep the token for as long as the table's `bye` says that it is of use."""
        self._ended = True
        if token_opens == "nothing":
            self._token.delete()
        elif token_opens == "table" or code in ("unknown_token", "locked"):
            self._token.expire_later()  # shown along with a new code, it may still bring back a tally
        self._token.release()

    async def try_address(self, hosts: Sequence[str], port: int) -> Link:
        """One attempt to get back in. Raises NetError if the table is not there."""
        greeted = await dial(hosts, port, table=self._token.saved.table)
        if _may_have(greeted, self._token):
            await show_token(greeted, self._token.saved.token)
            self.welcome = await ask_to_join(greeted.link, replace(self._join, token=self._token.saved.token))
            if not self._ended:
                _pin(self._token, greeted)
                self._address = (hosts, port)
                return greeted.link
        greeted.link.close()
        raise NetError("not_ours", tr("That is not the table that we were at."))


async def join_table(
    where: str | Listing,
    join: Join,
    code: str | None,
    ask: AskRejoin | None,
    shares_with: str,
    only_returning: bool,
) -> tuple[Link, Route]:
    """Join as whoever this account has been at the table under this name, or else as someone new."""
    delete_expired_tokens()
    delete_stale_locks()
    if isinstance(where, str):
        host, port = parse_address(where)
        hosts: Sequence[str] = [host]
    else:
        hosts, port = where.ips, where.port
    greeted = await dial(hosts, port)
    join, token = replace(join, instance=""), None
    found = find_tokens(greeted.table)
    for other in [it for it in found if not _may_have(greeted, it)]:
        found.remove(other)
        other.release()
    try:
        own = free_tokens_for(join.name, found)
        if offers := _offers(join, found, own) if ask else []:
            greeted.link.close()  # the table will not wait while a person makes up their mind
            for offer in offers:
                if ask and await ask(offer.saved.name, offer.held_elsewhere):
                    own = [offer]
                    break
            greeted = await _dial_again(greeted)
        greeted, welcome = await _enter(greeted, join, code, own, only_returning)
        token = next((each for each in own if each.saved.token == welcome.token), None)
    finally:
        for other in found:
            if other is not token:
                other.release()
    if token is None:
        token = Token.issue(
            SavedToken(greeted.table, greeted.fingerprint, welcome.token, join.name, welcome.name)
        )
    elif token.held_elsewhere:
        token = token.take_over()
    token.update(expires=None, shares_with=shares_with)
    _pin(token, greeted)
    return greeted.link, Route(hosts, port, join, token, welcome)


def _may_have(greeted: Greeted, token: Token) -> bool:
    """Whether this is the certificate that issued the token, or one that the table was handed to since."""
    saved = token.saved
    return greeted.fingerprint in (
        saved.fingerprint,
        deeds.follow(greeted.deeds, saved.table, saved.fingerprint, saved.moves),
    )


def _pin(token: Token, greeted: Greeted) -> None:
    """From now on, earlier hosts and their deeds count for nothing."""
    token.update(fingerprint=greeted.fingerprint, moves=deeds.count_moves(greeted.deeds))


def _offers(join: Join, found: list[Token], own: list[Token]) -> list[Token]:
    """The tokens to ask about: this name's in another terminal, and if it has none free, other names'."""
    if join.watch or any(token.saved.name == join.name and not token.saved.expires for token in own):
        return []
    in_use = [token for token in found if token.held_elsewhere and token.saved.name == join.name]
    others = [it for it in found if not (it.held_elsewhere or it.saved.expires or it.saved.shares_with)]
    return in_use + ([] if own else others)


async def _enter(
    greeted: Greeted, join: Join, code: str | None, own: list[Token], only_returning: bool
) -> tuple[Greeted, Welcome]:
    """Get in with the first of the `own` tokens that the table knows, or else without one."""
    refused = []
    for number, token in enumerate(own):
        values = [each.saved.token for each in own[number:][:MAX_OTHER_TOKENS]]
        first = None if join.watch else values.pop(0)  # `token` would take back a seat
        try:
            await show_token(greeted, token.saved.token)
            welcome = await ask_to_join(greeted.link, replace(join, token=first, other_tokens=values))
            break
        except Refusal as refusal:
            if refusal.code != "unknown_token":
                raise
        token.expire_later()
        refused.append(token)
        greeted = await _dial_again(greeted)
    else:
        if only_returning:
            greeted.link.close()
            raise Refusal("unknown_token", tr("The table has kept no place for {name}.", name=join.name))
        if code is not None:
            await prove_code(greeted, code)
        elif greeted.private:
            greeted.link.close()
            raise Refusal(
                "code_needed",
                tr("This table is private. Ask its host for the code, and give it with --code."),
            )
        # A token that no longer stands in for the code still says who this is.
        values = [token.saved.token for token in refused[:MAX_OTHER_TOKENS]]
        welcome = await ask_to_join(greeted.link, replace(join, other_tokens=values))
    for token in refused:
        if token.saved.token != welcome.token:
            token.delete()
    return greeted, welcome


async def ask_to_join(link: Link, join: Join) -> Welcome:
    """Finish the handshake. Raises Refusal or Closed, and then the link is closed."""
    link.send(to_builtins(join))
    try:
        async with asyncio.timeout(limits.HANDSHAKE_TIME):
            while (raw := await link.receive()).get("type") not in ("welcome", "bye", "error"):
                pass
        if raw["type"] == "welcome" and "instance" not in raw:
            link.send(to_builtins(Leave()))
            raise Refusal(
                "old_host", tr("That table's Kitchen is too old for this one. Ask its host to update it.")
            )
        if raw["type"] == "welcome":
            return convert(scrub(raw), Welcome)
        code, sentence = clean(str(raw.get("code")), 40), clean(str(raw.get("message")), 300)
        if code == "moved":
            to = convert(scrub(raw.get("to")), Destination)
            raise Moved(Bye(code, heard(sentence, raw), to=to), to)
        raise (NetError if code == "wrong_table" else Refusal)(code, heard(sentence, raw))
    except BaseException as error:
        link.close()
        if isinstance(error, TimeoutError):
            raise Closed("silent", tr("The table does not answer. Try again in a moment.")) from None
        if isinstance(error, ValueError):
            raise Refusal("bad_host", tr("That table's welcome cannot be read. Update Kitchen.")) from None
        raise


async def _dial_again(before: Greeted) -> Greeted:
    greeted = await dial([before.hostname], before.port, table=before.table)
    if greeted.fingerprint != before.fingerprint:
        greeted.link.close()
        raise Refusal("wrong_table", tr("Another machine has begun to answer at that address. Try again."))
    return greeted
