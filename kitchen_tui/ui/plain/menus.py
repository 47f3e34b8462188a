"""Choosing by number or by name: from a short list, or from the tables on the network."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from kitchen_tui import games
from kitchen_tui.games.phrases import entry, type_one_of
from kitchen_tui.games.words import Unclear, fold, matches, quote, spellings
from kitchen_tui.present.no_tables import how_to_join_by_address, why_no_tables
from kitchen_tui.table.client.services import Services
from kitchen_tui.text import sentences, series, tr, trc
from kitchen_tui.ui.plain import words
from kitchen_tui.ui.plain.console import ask, keyboard, say
from net.advert import Listing

QUIET_TIME = 3.0  # seconds without a table before saying so


def chosen(typed: str, items: Sequence[str]) -> int:
    """The index of the item that was typed. Raises Unclear."""
    numbers = [str(number) for number in range(1, len(items) + 1)]
    if typed.rstrip(".") in numbers:
        return numbers.index(typed.rstrip("."))
    found = [] if typed.isdigit() else matches(typed, items)
    if len(found) == 1 and items.count(found[0]) == 1:
        return items.index(found[0])
    refusal = tr("{typed} is not one of the choices.", typed=quote(typed))
    if len(items) > 1:
        refusal = sentences(refusal, tr("Type a number from 1 to {last}.", last=len(items)))
    elif items:
        refusal = sentences(refusal, type_one_of(numbers))
    raise Unclear(refusal)


def _goes_back(typed: str) -> bool:
    return not typed or fold(typed) in map(fold, [*spellings(words.BACK), *spellings(words.QUIT)])


async def choose(question: str, items: Sequence[str]) -> int | None:
    """Ask until an item is chosen. An empty line, quit or the end of input chooses none."""
    say(*(f"{number}. {item}" for number, item in enumerate(items, 1)))
    while not _goes_back(typed := await ask(sentences(question, tr("Enter alone goes back.")))):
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
                say(tr("Table {number}, {title}, has gone.", number=number, title=listing.advert.title))
            elif live.get(table) != before.get(table):
                say(f"{number}. {_describe(listing, with_address=listing.shares_title(listings))}")

    say(tr("Looking for tables on this network. Type a table's number, or Enter alone to go back."))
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
    while (typed := await keyboard().line()) and not _goes_back(typed.text):
        listings = list(known.values())
        try:
            listing = listings[chosen(typed.text, [listing.advert.title for listing in listings])]
        except Unclear as unclear:
            say(str(unclear))
            continue
        if listing.advert.table not in live:
            say(tr("{title} has gone. Choose another table.", title=listing.advert.title))
        elif listing.obstacle:
            say(listing.obstacle.advice)
        else:
            return listing
    return None


def _describe(listing: Listing, *, with_address: bool) -> str:
    advert = listing.advert
    title, game = advert.title, games.title(advert.game)
    if with_address:
        title = tr("{title}, at {address}", title=title, address=listing.address)
    if listing.obstacle:
        return sentences(entry(title, series([game, listing.obstacle.label])), listing.obstacle.advice)
    phases = {
        "lobby": trc("a table", "waiting to start"),
        "playing": trc("a table", "playing"),
        "over": trc("a table", "between games"),
    }
    seats = tr("{taken} of {seats} seats taken", taken=advert.seats, seats=advert.capacity)
    notes = [game, seats, phases.get(advert.phase, advert.phase)]
    if advert.private:
        notes.append(trc("a table", "private"))
    return entry(title, series(notes))
