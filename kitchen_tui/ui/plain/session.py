"""Playing at a table in the line mode."""

import asyncio
import time
from contextlib import aclosing

from kitchen_tui.games.api import Move
from kitchen_tui.present.opening import REAL_GAME
from kitchen_tui.present.presses import TypedLines
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.protocol import messages, requests
from kitchen_tui.text import tr
from kitchen_tui.ui.plain.commands import Commands
from kitchen_tui.ui.plain.console import keyboard, ring, say
from kitchen_tui.ui.plain.device import LineDevice
from kitchen_tui.ui.plain.narrator import Narrator, is_new_question

SETTLE = 0.05  # a change at the table waits for the view that may follow, to be told in its light


async def run_plain(party: Party) -> str | None:
    """Play until the player leaves or the table says goodbye, whose words are returned.

    However it ends, the party has left.
    """
    session = LineSession(party)
    hearing, typing = asyncio.create_task(session.hear()), asyncio.create_task(session.listen())
    try:
        done, _ = await asyncio.wait([hearing, typing], return_when=asyncio.FIRST_COMPLETED)
        return (hearing if hearing in done else typing).result()
    finally:
        hearing.cancel()
        typing.cancel()
        session.hush()
        await asyncio.wait([hearing, typing])
        await party.leave()


class LineSession:
    """The two halves of playing by lines: `hear` says what happens, and `listen` acts on what is typed."""

    def __init__(self, party: Party) -> None:
        self.party = party
        self.state = party.state
        self.session = TableSession(party, LineDevice(party.state))
        self.narrator = Narrator(self.session)
        self.commands = Commands(self.narrator)
        self.guard = TypedLines()
        self._seated = asyncio.Event()
        self._news: asyncio.TimerHandle | None = None

    async def hear(self) -> str | None:
        before = None
        async with aclosing(self.party.messages()) as news:
            async for message in news:
                lines = self.narrator.tell(message)
                match message:
                    case messages.Bye():
                        return message.message
                    case messages.TableInfo():
                        self._news = self._news or asyncio.get_running_loop().call_later(
                            SETTLE, self._tell_news
                        )
                    case messages.View():
                        self._seated.set()
                        if message.phase == "playing":
                            lines = self.commands.close_replay() + lines
                        if self.narrator.due:
                            self.party.play(self.narrator.due)
                        elif is_new_question(message, before):
                            self.guard.asked(time.monotonic())
                            if self._deserves_bell(message, before):
                                ring()
                        before = message
                say(*lines)
        return None

    def _deserves_bell(self, view: messages.View, before: messages.View | None) -> bool:
        """The first question in a row does, unless it has a single answer and its own timer."""
        if not self.session.device.preferences.bell or (before and before.legal):
            return False
        game, scene = self.state.game, self.state.scene
        timed = game and any(clock.name in game.deadlines for clock in view.clocks)
        return not timed or bool(game and scene and game.wording.is_choice(scene))

    def _play(self, move: Move) -> None:
        held, scene = self.narrator.held, self.state.scene
        now = held.hold(scene, move) if scene and move in held.early_moves(scene) else move
        if now:
            self.party.play(now)

    def _tell_news(self) -> None:
        self._news = None
        say(*self.narrator.table_news())

    def hush(self) -> None:
        self.commands.close_replay()
        if self._news:
            self._news.cancel()

    async def listen(self) -> str | None:
        await self._seated.wait()
        while (typed := await keyboard().line()) and self.state.table:
            meant = self.guard.admits(typed.at)
            match answer := await self.commands.answer(typed.text):
                case requests.Leave():
                    return None
                case requests.Start() if self.session.lesson and self.session.phase == "over":
                    return REAL_GAME
                case requests.Request():
                    self.party.send(answer)
                case Move() if meant or not self.narrator.question():
                    self._play(answer)
                case Move():
                    say(
                        tr("The question changed during that line, so nothing was played."),
                        self.narrator.question()[-1],
                    )
                case _:
                    say(*answer)
            await asyncio.sleep(0)  # a long paste must not keep the table's messages waiting
        return None
