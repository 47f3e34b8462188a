"""The people at one terminal, served to a front end as if they were one.

Each person is an ordinary `Client`, with a connection, a seat and a private `ClientState` of their own. A
task for each puts what it receives in one inbox, and `Party.messages` works through that inbox. It keeps the
public `Party.state` up to date, and yields each piece of news once, however many clients heard it.

With one person, their state is simply copied. With more, their views never leave this module. Once every
client has been told of the same moment, the views go to a `Curtain`, which gives back the one scene that the
terminal may show. That scene has at most one hand in it. `Party.play` takes a move made in that scene: it
either moves the curtain, or is sent to the table by the client whose seat it belongs to.

The party also tells the table that its people sit together. If nobody plays anywhere else, the table then
holds a timed window open until they have answered, and lets their pause last as long as they like.
"""

import asyncio
import secrets
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.game import SEATS
from kitchen_tui.table.client.curtain import Curtain
from kitchen_tui.table.client.notices import notice_about
from kitchen_tui.table.client.services import Inheriting, Machine
from kitchen_tui.table.client.state import ClientState, in_step
from kitchen_tui.table.protocol import messages, requests
from kitchen_tui.table.protocol.messages import Message, Notice, Person
from kitchen_tui.text import tr
from net.errors import Refusal

if TYPE_CHECKING:
    from kitchen_tui.table.client.client import Client

JoinAnother = Callable[[str], Awaitable["Client | None"]]  # None if they gave up


@dataclass(eq=False)
class _Player:
    client: "Client"
    state: ClientState = field(default_factory=ClientState)
    prompt: int = 0  # that of the scene which the curtain has
    reconnecting: bool = False
    reader: asyncio.Task[None] | None = None


class _Heard(NamedTuple):
    player: _Player
    message: Message


class _Gone(NamedTuple):
    """This player's client will yield nothing more."""

    player: _Player


class _Refused(NamedTuple):
    """The curtain refused a move, and the table was not asked."""

    error: messages.Error


class _CurtainMoved:
    """The scene must be shown again, though the table has said nothing."""


class Party:
    """Gives a front end one `state` and one stream of messages, however many people it serves."""

    def __init__(
        self,
        client: "Client",
        join: JoinAnother | None = None,
        machine: Machine | None = None,
    ) -> None:
        self.state = ClientState()
        self.machine = machine  # if this process hosts the table
        self.signpost: Machine | None = None  # if it did, until the table was handed over
        self.new_heir: Callable[[Party, Client], Inheriting] | None = None  # if it could
        self.has_answered = False  # the offer of the table that is open now
        self._heir: Inheriting | None = None
        self.open_hands = False
        self.deal_at_once = False
        self._players = [_Player(client)]
        self._join = join
        self._curtain: Curtain | None = None
        self._events: list[Event] = []  # not yet shown
        self._curtain_moves = 0
        self._terminal = secrets.token_hex(8)
        self._inbox: asyncio.Queue[_Heard | _Gone | _Refused | _CurtainMoved] = asyncio.Queue()
        self._reading = False
        self._leaving: asyncio.Task[None] | None = None

    # Who is here

    @property
    def ids(self) -> set[int]:
        return {player.state.table.you for player in self._players if player.state.table}

    @property
    def people(self) -> list[Person]:
        return [who for who in self.state.table.people if who.id in self.ids] if self.state.table else []

    @property
    def elsewhere(self) -> list[str]:
        """The names of the people who are connected from other terminals."""
        everyone = self.state.table.people if self.state.table else []
        return [who.name for who in everyone if not (who.bot or who.away or who.id in self.ids)]

    @property
    def is_shared(self) -> bool:
        return len(self._players) > 1

    @property
    def can_grow(self) -> bool:
        return self._join is not None and len(self._players) < SEATS[-1]

    @property
    def window_waits(self) -> bool:
        """Whether all the people in the game share this terminal, so that timed windows wait for them."""
        table = self.state.table
        return bool(table and table.one_terminal and any(it.seat is not None for it in self.people))

    @property
    def clients(self) -> list["Client"]:
        return [player.client for player in self._players]

    @property
    def client(self) -> "Client":
        """The one that speaks for the terminal: the dealer's, or else the first."""
        return self._player(self.state.table.you if self.state.table else None).client

    @property
    def record(self) -> bytes | None:
        """That of the last game, if anyone here played in it."""
        return next((player.client.record for player in self._players if player.client.record), None)

    async def add(self, name: str) -> None:
        """Seat one more person at this terminal. Raises Refusal."""
        if self._join is None or not self.can_grow:
            raise Refusal("not_allowed", tr("Nobody more can share this terminal."))
        if any(person.name.casefold() == name.casefold() for person in self.people):
            raise Refusal("bad_request", tr("{name} is at this computer already.", name=name))
        self.welcome(await self._join(name))

    def welcome(self, client: "Client | None") -> None:
        if client:
            self._players.append(_Player(client))
            for player in self._players:
                player.client.send(requests.Share(self._terminal))
            self._start_reading()

    async def leave(self, person_id: int | None = None) -> None:
        """One person leaves, or else all do. Their seats in an unfinished game are kept.

        Once all have begun to leave, cancelling does not stop them, and another call waits for the first.
        """
        if person_id is not None:
            await self._player(person_id).client.leave()
            return
        self._leaving = self._leaving or asyncio.create_task(self._leave_all())
        await asyncio.shield(self._leaving)

    async def _leave_all(self) -> None:
        if self._heir:
            await self._heir.close()
        if self.machine:  # the table cannot go on without its host's process
            await self.machine.close()
        clients = [player.client for player in self._players if player.client.route or not self.machine]
        await asyncio.gather(*(client.leave() for client in clients))
        await self.close_signpost()

    # Handing the table over

    async def answer_offer(self, yes: bool) -> None:
        """Raises Refusal if this machine cannot host after all."""
        table = self.state.table
        if table is None or table.offered_to not in self.ids or self.has_answered:
            return
        self.has_answered, client = True, self._player(table.offered_to).client
        if self._heir:
            await self._heir.close()
        if yes and self.new_heir:
            self._heir = self.new_heir(self, client)
            await self._heir.accept(table)
        else:
            client.send(requests.DeclineTable())

    def take_machine(self, machine: Machine, address: str, host_name: str) -> None:
        """The table has come to this process. The people here follow it, as everyone else does."""
        assert machine.invite.port
        self.machine = machine
        for player in self._players:
            player.client.move_to([address], machine.invite.port, host_name)

    async def close_signpost(self) -> None:
        signpost, self.signpost = self.signpost, None
        if signpost:
            await signpost.close()

    def set_open_hands(self, on: bool) -> None:
        self.open_hands = on
        self._inbox.put_nowait(_CurtainMoved())

    def _player(self, person_id: int | None) -> _Player:
        found = (it for it in self._players if it.state.table and it.state.table.you == person_id)
        return next(found, self._players[0])

    # To the table

    def play(self, move: Move) -> None:
        """Answer the question that is on show. A view or an error follows."""
        scene, view = self.state.scene, self.state.view
        if self._curtain is None or scene is None:
            self._players[0].client.send(requests.Move(view.prompt if view else 0, move))
            return
        try:
            answers = self._curtain.choose(move, scene)
        except Refusal as refusal:
            self._inbox.put_nowait(_Refused(messages.Error(refusal.code, str(refusal))))
            return
        for seat, answer in answers:
            player = self._in_seat(seat)
            player.client.send(requests.Move(player.prompt, answer))
        if not answers:  # only the curtain moved
            self._curtain_moves += 1
            self._inbox.put_nowait(_CurtainMoved())

    def send(self, request: requests.Request) -> None:
        """Anything but a move. It goes by the client of whoever it should come from."""
        table, scene = self.state.table, self.state.scene
        match request:
            case requests.Chat() if scene and scene.shared and scene.shared.holder is not None:
                self._in_seat(scene.shared.holder).client.send(request)
            case requests.Pause(paused):
                self._at_the_screen().client.send(request)
                if paused and self._curtain:
                    self._curtain.cover()
                    self._inbox.put_nowait(_CurtainMoved())
            case requests.StepAway():  # the screen is the room's only once it holds nobody's hand
                for person in self.people:
                    if person.seat is not None:
                        self._player(person.id).client.send(request)
            case requests.CarryOn() if table and not self.state.is_dealer:
                ends_a_pause = table.paused_by is not None
                self._at_the_screen().client.send(requests.Pause(False) if ends_a_pause else request)
            case _:
                self.client.send(request)

    def _at_the_screen(self) -> _Player:
        """Whoever the screen was handed to, or else whose turn it is, or else the first here who plays."""
        scene = self.state.scene
        seats = [person.seat for person in self.people if person.seat is not None]
        if scene and scene.shared:
            seats = [seat for seat in (scene.shared.holder, scene.view.turn, *seats) if seat in seats]
        return self._in_seat(seats[0]) if seats else self._players[0]

    def _in_seat(self, seat: int) -> _Player:
        found = (it for it in self._players if it.state.view and it.state.view.seat == seat)
        return next(found, self._players[0])

    # From the table

    async def messages(self) -> AsyncGenerator[Message]:
        """Each message once, until everyone has left. `self.state` is updated before it is yielded."""
        self._reading = True
        self._start_reading()
        try:
            while True:
                match await self._inbox.get():
                    case _Heard(player, message):
                        news = self._take(player, message)
                    case _Refused(error):
                        news = [error]
                    case _CurtainMoved():
                        news = self._publish_scene()
                    case _Gone(player):
                        assert player.reader
                        await player.reader  # for its exception
                        if not self.is_shared:
                            return
                        self._players.remove(player)
                        news = self._publish_table() + self._publish_views()
                for message in news:
                    yield message
                self._inbox.task_done()
        finally:
            self._reading = False
            readers = [player.reader for player in self._players if player.reader]
            for reader in readers:
                reader.cancel()
            await asyncio.wait(readers)

    def _start_reading(self) -> None:
        for player in self._players if self._reading else ():
            player.reader = player.reader or asyncio.create_task(self._read(player))

    async def _read(self, player: _Player) -> None:
        try:
            async with aclosing(player.client.received()) as news:
                async for _, message in news:
                    if message:
                        self._inbox.put_nowait(_Heard(player, message))
                        await self._inbox.join()  # so that a table cannot fill the memory
        finally:
            self._inbox.put_nowait(_Gone(player))

    def _take(self, player: _Player, message: Message) -> list[Message]:
        first = player is self._players[0]
        about = partial(notice_about, player.state.me, is_shared=self.is_shared)
        player.state.absorb(message)
        match message:
            case messages.TableInfo():
                return self._publish_table()
            case messages.View():
                self._events += player.state.events if first else []
                return self._publish_views()
            case Notice("stopped" | "moving"):
                player.reconnecting = True
                if self.machine and self.machine.has_moved:
                    self.machine, self.signpost = None, self.machine
            case Notice("reconnecting" | "reconnected" as code, text):
                player.reconnecting = code == "reconnecting"
                others = any(it.reconnecting for it in self._players if it is not player)
                return [] if others else [about(code, text)]
            case Notice("paused" | "unpaused") if (
                self.window_waits
            ):  # nobody needs telling what was done here
                return []
            case Notice("latecomer" | "no_seat" | "chat_lost" as code, text):  # only this client hears it
                return [about(code, text)]
            case messages.Bye(code, text) if self.is_shared:
                if code in ("closed", "lost"):  # the others' are on their way
                    return [message] if player is self._players[-1] else []
                told = code == "left" or (code == "removed" and not first)
                return [] if told else [about(code, text)]
            case messages.Record():  # the first here may only have watched
                return [message]
            case messages.Error():
                if self._curtain and player.state.view and self._curtain.ask_again(player.state.view.seat):
                    return [*self._publish_scene(), message]
                return [message]
        return [message] if first else []

    def _publish_table(self) -> list[Message]:
        if (table := self._players[0].state.table) is None:
            return []
        if table.dealer is not None and table.dealer in self.ids:
            table = replace(table, you=table.dealer)
        before = self.state.table
        self.has_answered &= table.offered_to in self.ids
        if self._curtain and before and before.paused_by is None and table.paused_by not in (None, *self.ids):
            self._curtain.cover()  # a pause from here has done so already
        self.state.table = table
        return [table]

    def _publish_views(self) -> list[Message]:
        """Show the latest views, once all the clients have been told of the same moment."""
        state, lead = self.state, self._players[0].state
        if lead.view is None or (self.is_shared and not in_step(it.state for it in self._players)):
            return []
        if self.deal_at_once:
            self.deal_at_once = False
            self.client.send(requests.Start())
            if state.table and not state.table.obstacle:
                return []  # nobody needs to see this lobby
        was_playing = state.view is not None and state.view.phase == "playing"
        playing = lead.view.phase == "playing"
        if playing != was_playing and (playing or lead.scene is None):
            self._curtain = None
        if lead.game and lead.scene and (self.is_shared or self._curtain):  # it outlasts those who leave
            self._curtain = self._curtain or Curtain(lead.game)
            self._curtain.follow([it.state.scene for it in self._players if it.state.scene], self._events)
            for player in self._players:
                player.prompt = player.state.view.prompt if player.state.view else 0
        else:
            self._curtain = None
        state.game, state.view, state.scene = lead.game, lead.view, None if self._curtain else lead.scene
        if self._curtain is None:
            state.number_question(lead.question)
        events, self._events = self._events, []
        news = self._publish_scene() or [lead.view]
        state.events = events
        return news

    def _publish_scene(self) -> list[Message]:
        """Put the curtain's scene in `state`, with the prompt and the clocks of whoever has the screen."""
        state = self.state
        if self._curtain is None or state.view is None:
            return []
        scene = self._curtain.scene(open_hands=self.open_hands and not state.is_paused)
        state.scene, state.events = scene, []
        holder = scene.shared.holder if scene.shared else None
        player = self._players[0] if holder is None else self._in_seat(holder)
        prompt = 0 if holder is None else player.prompt
        state.number_question((scene.seat, scene.legal, holder, prompt, self._curtain_moves))
        clocks = player.state.view.clocks if player.state.view else []
        state.view = replace(
            state.view, seat=scene.seat, prompt=prompt, legal=[*scene.legal], game=None, clocks=clocks
        )
        return [state.view]
