"""A phone's page without a browser: it speaks to the door as the scripts do, and keeps what it is sent."""

import asyncio
import contextlib
import json
import time
from hashlib import sha256

import aiohttp
from yarl import URL

from kitchen_tui.present.presses import SEEN

PATIENCE = 40  # seconds


def token_of(who):
    return sha256(who.encode()).hexdigest()


class Page:
    """`received` is every message, as text. `kept` is what a browser would store."""

    def __init__(self, socket):
        self.socket = socket
        self.received, self.kept, self.parts = [], {}, {}
        self.version, self.end = 0, None
        self._drawn_at = 0
        self._inputs = self._heard = 0
        self._ignored = []
        self._news = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    # What it shows

    @property
    def text(self):
        """Its words, with a line for each element that is sent alone."""
        return self._words({"key": "root"}) if self.parts else ""

    @property
    def buttons(self):
        """The accessible name of each button that can be pressed, by its key."""
        return {
            key: attributes.get("aria-label") or self._words(children).strip()
            for key, (_, attributes, children) in self._shown({"key": "root"})
            if "data-press" in attributes
        }

    def _words(self, node):
        match node:
            case str():
                return node
            case {"key": key}:
                return self._words(self.parts[key][2]) + "\n"
            case [str(), dict(), list() as children]:
                return self._words(children)
        return "".join(map(self._words, node))

    def _shown(self, node):
        if isinstance(node, dict):
            yield node["key"], (node := self.parts[node["key"]])
        if isinstance(node, list):
            for child in node[2]:
                yield from self._shown(child)

    # Waiting

    async def until(self, condition):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not condition() and not self._reading.done():
                    self._news.clear()
                    await self._news.wait()
        result = condition()
        assert result, f"waited in vain; the ending is {self.end!r}, on:\n{self.text}"
        return result

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    async def seated(self):
        """Until it is at the table, as a player or a watcher."""
        await self.until(lambda: self.kept.get("table"))
        return self

    async def ending(self):
        """The code of the question or farewell with which the door hangs up. None if it says nothing."""
        await self.until(self._reading.done)
        return self.end

    # Acting

    async def press(self, name):
        """Press the last button whose name starts like this, and again if that was too soon to count."""
        for _ in range(20):
            keys = await self.until(lambda: [k for k, it in self.buttons.items() if it.startswith(name)])
            if await self.press_key(keys[-1]):
                return
            await asyncio.sleep(SEEN)
        raise AssertionError(f"no press on {name} counted, on:\n{self.text}")

    async def press_key(self, key, age=None):
        """Whether it counted. `age` is for how long the latest picture had been there."""
        self._ignored, age = [], age or time.monotonic() - self._drawn_at
        await self._input("press", key=key, version=self.version, age=age)
        return key not in self._ignored

    async def type(self, text, key="say"):
        """Send a line from a field: by default, the chat's."""
        await self._input("text", key=key, text=text)

    def stop_reading(self):
        """As a page does whose phone has frozen: it does not even answer the door's pings."""
        self._reading.cancel()

    async def close(self):
        await self.socket.close()
        with contextlib.suppress(asyncio.CancelledError):
            await self._reading

    async def _input(self, kind, **fields):
        self._inputs += 1
        await self.socket.send_json({"type": kind, "number": self._inputs, **fields})
        await self.until(lambda: self._heard >= self._inputs or self._reading.done())

    async def _read(self):
        try:
            async for frame in self.socket:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    self.received.append(frame.data)
                    self._take(json.loads(frame.data))
                    self._news.set()
        finally:
            self._news.set()

    def _take(self, message):
        self.parts |= message.get("parts", {})
        self.kept |= message.get("keep", {})
        self._ignored += message.get("ignored", [])
        self._heard = message.get("heard", self._heard)
        if "version" in message:
            self.version, self._drawn_at = message["version"], time.monotonic()
        if message["type"] == "end":
            self.end = message["code"]


class Pages:
    """`async with Pages() as pages` opens pages, and closes them all at the end."""

    async def __aenter__(self):
        self.http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        self._pages = []
        return self

    async def __aexit__(self, *error):
        await asyncio.gather(*(page.close() for page in self._pages))
        await self.http.close()

    async def connect(self, link, **options):
        """A page that has not said hello."""
        self._pages.append(Page(await self.http.ws_connect(URL(link).with_path("/socket"), **options)))
        return self._pages[-1]

    async def open(self, link, who, **hello):
        """`who` gives the name and the token, unless `hello` has others."""
        page, tab = await self.connect(link, origin=str(URL(link).origin())), str(len(self._pages))
        usual = {"type": "hello", "token": token_of(who), "name": who, "tab": tab, "secret": URL(link).name}
        await page.socket.send_json(usual | hello)
        return page

    async def join(self, link, who, **hello):
        return await (await self.open(link, who, **hello)).seated()
