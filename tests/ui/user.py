"""A person at the app: they read the screen, press keys and click on words."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from itertools import count
from random import Random

from rich.cells import cell_len
from textual import events
from textual._context import visible_screen_stack

from kitchen_tui.cli.services import LocalServices
from kitchen_tui.present.opening import Hosting
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.client.state import ClientState
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.text import ENGLISH, Reader, reading
from kitchen_tui.ui.terminal.app import KitchenApp
from tests.support.clock import PressClock

PORTRAIT, SMALL, LARGE = (44, 34), (80, 24), (140, 45)
LONGEST_WAIT = 40


def seeded_services():
    return LocalServices(seeds=(f"{number:064x}" for number in count(1)))


def short_game(**changes):
    """Recipe Rummy with as few recipes as it allows, and bots that do not pause."""
    return TableOptions(
        **{"game": "rummy", "settings": {"recipes": "3"}, "bot_delay": 0, "port": 0} | changes
    )


async def until(condition, describe=lambda: ""):
    deadline = time.monotonic() + LONGEST_WAIT
    while not condition():
        assert time.monotonic() < deadline, f"it never happened:\n{describe()}"
        await asyncio.sleep(0.02)


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.clock = app, pilot, app.press_clock

    @property
    def strips(self):
        """What is on the terminal: the topmost screen, over any that show through it."""
        shown = visible_screen_stack.set(self.app._background_screens)
        try:
            return self.app.screen._compositor.render_strips()
        finally:
            visible_screen_stack.reset(shown)

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def dialog(self):
        return self.app.screen if self.app.screen.is_modal else None

    @property
    def pointed(self):
        """The row or button that has the cursor."""
        focused = self.app.focused
        return getattr(focused, "current", None) or getattr(focused, "item", None)

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def session(self):
        return self.app.page.session

    @property
    def address(self):
        return f"127.0.0.1:{self.session.table.invite.port}"

    def picture(self, region=None):
        """The screen or a part of it, with the five digits of any port blanked."""
        strips = self.strips
        if region:
            strips = [strip.crop(region.x, region.right) for strip in strips[region.y : region.bottom]]
        return re.sub(r"\b\d{5}\b", "#####", "\n".join(strip.text.rstrip() for strip in strips))

    async def see(self, *words):

        def in_sight():
            return not self.app._batch_count and all(word in self.text for word in words)

        for _ in range(2):  # again once what was queued has been drawn
            await until(in_sight, lambda: f"{words}\n{self.text}")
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
            if self.pointed and self.pointed.label == label:
                return
            await self.press(key)
        raise AssertionError(f"{key} never reached {label!r}:\n{self.text}")

    async def click(self, words):
        """On their last appearance."""
        await self.see(words)
        y, line = [(y, line) for y, line in enumerate(self.lines) if words in line][-1]
        await self.pilot.click(offset=(cell_len(line[: line.rindex(words)]), y))

    async def tap(self, words):
        """As a thumb would: scroll by the buttons until the words show, and press what is under them."""
        await self.until(lambda: words in self.text or "▼ More" in self.text)
        for _ in range(20):
            if words not in self.text:
                await self.click("▼ More")
                await self.pilot.pause()
        await self.click(words)

    async def play_out(self):
        """Let a bot make this seat's moves. The boards' own tests play them by hand."""
        session, answered = self.session, None
        await self.until(lambda: session.phase == "playing")
        state = session.state
        bot = state.game.bot("normal", state.scene.deck, state.scene.seat, Random(1))
        while session.phase != "over":
            if state.scene.legal and state.question != answered:
                answered = state.question
                bot.observe(state.scene.view, state.events)
                session.party.play(bot.choose(state.scene.view, state.scene.legal))
            await asyncio.sleep(0.001)


@asynccontextmanager
async def running(app, size):
    """It ends as a real run does. `run_test` alone would pull the screens from under a key in progress."""
    async with app.run_test(size=size) as pilot:
        try:
            yield pilot
        finally:
            if app.return_code is None:
                app.exit()
            await asyncio.wait([app._task], timeout=LONGEST_WAIT)


@asynccontextmanager
async def using(opening=None, *, size=SMALL, name="Ann", services=seeded_services, **preferences):
    preferences = Preferences(name=name, motion=False, **preferences)
    with reading(Reader(preferences.language or ENGLISH)):
        app = KitchenApp(services and services(), preferences, opening)
        app.press_clock = PressClock()
        async with running(app, size) as pilot:
            yield User(app, pilot)


@asynccontextmanager
async def hosting(options, **how):
    async with using(Hosting(options), **how) as user:
        await user.until(lambda: hasattr(user.app.page, "session") and user.app.page.focused)
        await user.pilot.pause()  # until it has been laid out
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
async def table_of(name, options):
    """A table that someone else hosts. Yields its address, that person and their `Machine`."""
    host = await seeded_services().host(options, name)
    try:
        guest = Guest(host.client)
        await until(lambda: guest.state.table)
        yield f"127.0.0.1:{guest.state.table.invite.port}", guest, host
    finally:
        await host.close()
