"""Choosing by number or by name: from a short list, or from the tables on the network."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from kitchen_tui import games
from kitchen_tui.games.words import Unclear, fold, matches, quote
from kitchen_tui.present.no_tables import how_to_join_by_address, why_no_tables
from kitchen_tui.table.client.services import Services
from kitchen_tui.text import tr
from kitchen_tui.ui.plain.console import ask, keyboard, say
from net.advert import Listing

PHASES = {"lobby": "waiting to start", "playing": "playing", "over": "between games"}
QUIET_TIME = 3.0  # seconds without a table before saying so


def chosen(typed: str, items: Sequence[str]) -> int:
    """The index of the item that was typed. Raises Unclear."""
    numbers = [str(number) for number in range(1, len(items) + 1)]
    if typed.rstrip(".") in numbers:
        return numbers.index(typed.rstrip("."))
    found = [] if typed.isdigit() else matches(typed, items)
    if len(found) == 1 and items.count(found[0]) == 1:
        return items.index(found[0])
    advice = f" Type a number from 1 to {len(items)}." if len(items) > 1 else " Type 1." * len(items)
    raise Unclear(f"{quote(typed)} is not one of the choices.{advice}")


async def choose(question: str, items: Sequence[str]) -> int | None:
    """Ask until an item is chosen. An empty line, quit or the end of input chooses none."""
    say(*(f"{number}. {item}" for number, item in enumerate(items, 1)))
    while (typed := await ask(f"{question} Enter alone goes back.")).lower() not in ("", "back", "quit"):
        try:
            return chosen(typed, items)
        except Unclear as unclear:
            say(str(unclear))
    return None


async def pick_table(services: Services) -> Listing | None:
    """Announce tables as they appear and go. A number is never reused, so it cannot change its meaning."""
    known: dict[str, Listing] = {}
    live: dict[str, object] = {}  # a table is announced again only if its value here changes

    def on_change(listings: list[Listing]) -> None:
        before = dict(live)
        known.update({it.advert.table: it for it in listings})
        live.clear()
        live.update({it.advert.table: (it.obstacle, it.shares_title(listings)) for it in listings})
        for number, (table, listing) in enumerate(known.items(), 1):
            if table in before and table not in live:
                say(f"Table {number}, {listing.advert.title}, has gone.")
            elif live.get(table) != before.get(table):
                say(f"{number}. {_describe(listing, with_address=listing.shares_title(listings))}")

    say("Looking for tables on this network. Type a table's number, or Enter alone to go back.")
    browsing = await services.browse(on_change)
    try:
        if browsing.problem:
            say(browsing.problem)
            return None
        with suppress(TimeoutError):
            async with asyncio.timeout(QUIET_TIME):
                return await _choose(known, live)
        if not live and browsing.problem:
            say(browsing.problem)
        elif not live:
            say(tr("No table yet; still looking."), why_no_tables(), how_to_join_by_address())
        return await _choose(known, live)
    finally:
        await browsing.close()


async def _choose(known: dict[str, Listing], live: dict[str, object]) -> Listing | None:
    while (typed := await keyboard().line()) and fold(typed.text) not in ("", "back", "quit"):
        listings = list(known.values())
        try:
            listing = listings[chosen(typed.text, [listing.advert.title for listing in listings])]
        except Unclear as unclear:
            say(str(unclear))
            continue
        if listing.advert.table not in live:
            say(f"{listing.advert.title} has gone. Choose another table.")
        elif listing.obstacle:
            say(listing.obstacle.advice)
        else:
            return listing
    return None


def _describe(listing: Listing, *, with_address: bool) -> str:
    advert = listing.advert
    title = f"{advert.title}, at {listing.address}" if with_address else advert.title
    game = games.title(advert.game)
    if listing.obstacle:
        return f"{title}: {game}, {listing.obstacle.label}. {listing.obstacle.advice}"
    notes = [game, f"{advert.seats} of {advert.capacity} seats taken", PHASES.get(advert.phase, advert.phase)]
    return f"{title}: {', '.join(notes + ['private'] * advert.private)}."
