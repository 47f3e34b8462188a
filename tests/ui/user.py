"""A person at the app: they read the screen, press keys and click on words."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from itertools import count
from random import Random

from rich.cells import cell_len
from textual import events

from kitchen_tui.cli.services import LocalServices
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.client.state import ClientState
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.ui.app import Kitchen
from kitchen_tui.ui.opening import Hosting

SMALL, LARGE = (80, 24), (140, 45)
PATIENCE = 40


def seeded_services():
    return LocalServices(seeds=(f"{number:064x}" for number in count(1)))


def short_game(**changes):
    """Recipe Rummy with as few recipes as it allows, and bots that do not pause."""
    return TableOptions(
        **{"game": "rummy", "settings": {"recipes": "3"}, "bot_delay": 0, "port": 0} | changes
    )


async def until(condition, describe=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"it never happened:\n{describe()}"
        await asyncio.sleep(0.02)


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def room(self):
        return self.app.screen.room

    @property
    def address(self):
        return f"127.0.0.1:{self.room.table.invite.port}"

    def picture(self, region=None):
        """The screen or a part of it, with the five digits of any port blanked."""
        strips = self.app.screen._compositor.render_strips()
        if region:
            strips = [strip.crop(region.x, region.right) for strip in strips[region.y : region.bottom]]
        return re.sub(r"\b\d{5}\b", "#####", "\n".join(strip.text.rstrip() for strip in strips))

    async def see(self, *words):
        await until(lambda: all(word in self.text for word in words), lambda: f"{words}\n{self.text}")
        await self.pilot.pause(0)

    async def lose_sight_of(self, words):
        await until(lambda: words not in self.text, lambda: self.text)

    async def until(self, condition):
        await until(condition, lambda: self.text)

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await self.pilot.pause(0)

    async def type(self, text):
        """All at once, as a fast typist's keys arrive over a slow link. Then Enter."""
        for character in text:
            self.app.post_message(events.Key({"/": "slash"}.get(character, character), character))
        await self.press("enter")

    async def walk_to(self, label, key):
        """Press `key` until the cursor is on `label`."""
        for _ in range(30):
            if (item := getattr(self.app.focused, "current", None)) and item.label == label:
                return
            await self.press(key)
        raise AssertionError(f"{key} never reached {label!r}:\n{self.text}")

    async def click(self, words):
        """On their last appearance."""
        await self.see(words)
        y, line = [(y, line) for y, line in enumerate(self.lines) if words in line][-1]
        await self.pilot.click(offset=(cell_len(line[: line.rindex(words)]), y))

    async def play_out(self):
        """Let a bot make this seat's moves. The boards' own tests play them by hand."""
        room, answered = self.room, None
        await self.until(lambda: room.phase == "playing")
        state = room.state
        bot = state.game.bot("normal", state.scene.deck, state.scene.seat, Random(1))
        while room.phase != "over":
            if state.scene.legal and state.view.prompt != answered:
                answered = state.view.prompt
                bot.observe(state.scene.view, state.events)
                room.client.send(state.answer(bot.choose(state.scene.view, state.scene.legal)))
            await asyncio.sleep(0.001)


@asynccontextmanager
async def using(opening=None, *, size=SMALL, name="Ann", services=seeded_services, **preferences):
    app = Kitchen(services and services(), Preferences(name=name, motion=False, **preferences), opening)
    async with app.run_test(size=size) as pilot:
        yield User(app, pilot)


@asynccontextmanager
async def hosting(plan, **options):
    async with using(Hosting(plan), **options) as user:
        await user.until(lambda: hasattr(user.app.screen, "room") and user.app.screen.stage.centre)
        yield user


class Guest:
    """Someone else at the table, with no screen."""

    def __init__(self, client):
        self.client, self.state, self.heard = client, ClientState(), []
        self._listening = asyncio.create_task(self._listen())

    @classmethod
    async def at(cls, address, name, **options):
        return cls(await LocalServices().join(address, name, **options))

    async def _listen(self):
        async for raw in self.client.messages():
            self.heard.append(self.state.take(raw))

    async def leave(self):
        await self.client.leave()
        await self._listening


@asynccontextmanager
async def table_of(name, plan):
    """A table that someone else hosts. Yields its address, that person and their machine controls."""
    host = await seeded_services().host(plan, name)
    try:
        guest = Guest(host.client)
        await until(lambda: guest.state.table)
        yield f"127.0.0.1:{guest.state.table.invite.port}", guest, host
    finally:
        await host.close()
