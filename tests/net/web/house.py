"""A real table with its browser door open, and messages that a page might send it."""

import socket

from tests.support.page import token_of

HELLO = {"type": "hello", "token": token_of("bob"), "name": "bob"}
PRESS = {"type": "press", "number": 1, "key": "menu", "version": 1, "age": 1}
TEXT = {"type": "text", "number": 1, "key": "say", "text": "hello"}


class House:
    """A table with its door open, and Ann at a terminal."""

    async def open(self, tables, pages):
        self.table = await tables.open(web=True, web_port=0)
        self.listeners, self.pages, self.http = tables.listeners, pages, pages.http
        self.ann = await tables.join("Ann")
        self.door, self.port = self.listeners._doors["web"], self.table.invite.web_port
        self.files = self.door._files
        self.url = f"http://127.0.0.1:{self.port}"

    @property
    def here(self):
        return sorted(member.name for member in self.table.roster.connected if member.name != "Ann")

    async def connect(self, **options):
        return await self.pages.connect(self.url, **options)

    async def call(self, who="bob", **fields):
        return await self.pages.open(self.url, who, **{"is_new": True} | fields)

    async def seat(self, who="bob", **fields):
        return await (await self.call(who, **fields)).seated()

    async def refusal(self, who="bob", **fields):
        return await (await self.call(who, **fields)).ending()

    async def plays_on(self, page):
        await self.ann.ask("chat", text="Still here")
        await page.sees("Still here")

    def use_small_buffers(self, monkeypatch, on_accept=lambda transport: None):
        """Loopback would hold megabytes that Wi-Fi does not."""
        accept = self.door.accept

        def accept_with_a_small_buffer(transport):
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
            on_accept(transport)
            return accept(transport)

        monkeypatch.setattr(self.door, "accept", accept_with_a_small_buffer)
