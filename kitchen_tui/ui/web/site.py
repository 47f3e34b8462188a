"""All that the browser door needs from the game: the page's files, and a screen for each guest."""

import asyncio
from collections import OrderedDict
from collections.abc import Sequence
from importlib.resources import files

from kitchen_tui.table.client.services import Services
from kitchen_tui.text import reading
from kitchen_tui.ui.web import entrance
from kitchen_tui.ui.web.device import Browser
from kitchen_tui.ui.web.elements import Element
from kitchen_tui.ui.web.visit import Visit
from net.guests.guest import Guest
from net.guests.run import Ending
from net.link import Link
from net.web.messages import Hello
from net.web.site import Missing, Page

# They are sent as one file, in which the later ones override the earlier.
STYLES = ("frame", "cards", "sheets", "shapes", "replay", "lesson", "large_text", "motion", "television")
# These are sent as one module, so they share their names. Each request would cost a phone a new connection.
SCRIPTS = ("storage", "drawing", "motion", "sounds", "input", "back", "connection")
MOST_VISITS = 32  # whose logs are kept for their return


class KitchenSite:
    """`services` opens the lessons, and reads each guest's own record."""

    def __init__(self, services: Services) -> None:
        folder = files(__package__) / "page"
        self.files = {
            "index.html": (folder / "index.html").read_bytes(),
            "page.css": b"".join((folder / "styles" / f"{it}.css").read_bytes() for it in STYLES),
            "page.js": b"".join((folder / "scripts" / f"{it}.js").read_bytes() for it in SCRIPTS),
        }
        self._services = services
        self._visits: OrderedDict[str, Visit] = OrderedDict()  # by identity, the latest last

    async def play(self, page: Page, hello: Hello, guest: Guest, table: Link) -> Ending:
        visit = self._visits.pop(guest.identity, None) or Visit(
            self._services, Browser(hello), guest.identity
        )
        visit.browser.greet(hello)
        try:
            with reading(visit.browser.reader):
                return await visit.play(page, table, guest.name)
        except asyncio.CancelledError:  # the connection has dropped, and may be back
            self._visits[guest.identity] = visit
            if len(self._visits) > MOST_VISITS:
                await self._visits.popitem(last=False)[1].lessons.close()
            raise
        finally:
            if guest.identity not in self._visits:
                await visit.lessons.close()

    async def close(self) -> None:
        while self._visits:
            await self._visits.popitem()[1].lessons.close()

    def show_asking(self, page: Page, hello: Hello, missing: Missing) -> None:
        browser = Browser(hello)
        with reading(browser.reader):
            page.send({"type": "draw", **_whole(entrance.asking_the_table(missing.name), browser)})

    def show_ending(
        self, page: Page, hello: Hello | None, ending: Ending, missing: Sequence[Missing]
    ) -> None:
        browser = Browser(hello or Hello(token=""))
        keep = {"left": page.table_id} if ending.code == "left" else {}
        with reading(browser.reader):
            message = _whole(entrance.page(ending, missing, browser.name), browser)
            if hello:
                keep["outOfReach"] = entrance.out_of_reach()
        if ending.link:
            keep["table"] = ""  # the place goes with the table, and is no longer this address's
        if hello and hello.language:
            keep["settings"] = browser.settings()
        page.send(
            {
                "type": "end",
                "code": ending.code,
                "wait": ending.code in entrance.WAITED_OUT,
                "keep": keep,
                **({"go": ending.link} if ending.code == "moved" and ending.link else {}),
                **message,
            }
        )


def _whole(root: Element, browser: Browser) -> dict[str, object]:
    return {"parts": root.parts, "title": "Kitchen", **browser.looks()}
