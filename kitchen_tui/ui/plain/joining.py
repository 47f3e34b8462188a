"""Finding a table and getting a seat at it."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from kitchen_tui import games
from kitchen_tui.games.words import Unclear, fold
from kitchen_tui.table.client.services import Services
from kitchen_tui.ui.plain.console import ask, keyboard, say
from kitchen_tui.ui.plain.menu import chosen
from net.advert import Listing
from net.errors import Refusal

if TYPE_CHECKING:
    from kitchen_tui.table.client.client import Client

PHASES = {"lobby": "waiting to start", "playing": "playing", "over": "between games"}
PATIENCE = 3.0  # seconds without a table before saying so


async def pick_table(services: Services) -> Listing | None:
    """Announce tables as they appear and go. A number is never reused, so it cannot change its meaning."""
    known: dict[str, Listing] = {}
    live: set[str] = set()

    def on_change(listings: list[Listing]) -> None:
        now = {listing.advert.table: listing for listing in listings}
        known.update(now)
        for number, (table, listing) in enumerate(known.items(), 1):
            if table in now and table not in live:
                say(f"{number}. {_describe(listing)}")
            elif table in live and table not in now:
                say(f"Table {number}, {listing.advert.title}, has gone.")
        live.clear()
        live.update(now)

    say("Looking for tables on this network. Type a table's number, or Enter alone to go back.")
    browsing = await services.browse(on_change)
    try:
        if browsing.problem:
            say(browsing.problem)
            return None
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                return await _choose(known, live)
        if not live:
            say(browsing.problem or "No table yet; still looking. If one should be here, run kitchen doctor.")
        return await _choose(known, live)
    finally:
        await browsing.close()


async def _choose(known: dict[str, Listing], live: set[str]) -> Listing | None:
    while (typed := await keyboard().line()) and fold(typed.text) not in ("", "back", "quit"):
        listings = list(known.values())
        try:
            listing = listings[chosen(typed.text, [listing.advert.title for listing in listings])]
        except Unclear as unclear:
            say(str(unclear))
            continue
        if listing.advert.table in live:
            return listing
        say(f"{listing.advert.title} has gone. Choose another table.")
    return None


def _describe(listing: Listing) -> str:
    advert = listing.advert
    game = games.title(advert.game)
    notes = [game, f"{advert.seats} of {advert.capacity} seats taken", PHASES.get(advert.phase, advert.phase)]
    return f"{advert.title}: {', '.join(notes + ['private'] * advert.private)}."


async def join_table(
    services: Services, where: str | Listing, name: str, *, watch: bool = False, code: str | None = None
) -> "Client":
    """Join, asking on the way for a private table's code and whether to take back a seat."""
    while True:
        try:
            return await services.join(where, name, watch=watch, code=code, plain=True, rejoin=_rejoin)
        except Refusal as refusal:
            if refusal.code not in ("code_needed", "wrong_code"):
                raise
            why = "This table is private." if refusal.code == "code_needed" else refusal
            if not (code := await ask(f"{why} Type its code, or Enter alone to give up.")):
                raise


async def _rejoin(name: str) -> bool:
    while (answer := fold(await ask(f"Rejoin as {name}? Type yes or no."))) not in ("y", "yes", "n", "no"):
        if keyboard().ended:
            return False
    return answer.startswith("y")
