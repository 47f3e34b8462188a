"""Several computers in one process. Each has its own data folder, and runs the real flows with no screen."""

import asyncio
import contextvars
import os
import secrets
from types import SimpleNamespace

from kitchen_tui.cli.services import LocalServices
from kitchen_tui.present import commands
from kitchen_tui.present.flows import Flows
from kitchen_tui.present.opening import Joining
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.server import thread
from kitchen_tui.table.storage import paths
from tests.present.sitters import Sitter
from tests.support.tables import seeds, until

HOME = contextvars.ContextVar("home")
NEVER = 1e6  # a bot's delay


def give_each_machine_a_home(monkeypatch):
    def get(name):
        return HOME.get(os.environ[name]) if name == "KITCHEN_HOME" else os.environ.get(name)

    def only_the_home():
        context = contextvars.Context()
        context.run(HOME.set, get("KITCHEN_HOME"))
        return context

    monkeypatch.setattr(paths, "os", SimpleNamespace(environ=SimpleNamespace(get=get)))
    monkeypatch.setattr(thread, "contextvars", SimpleNamespace(Context=only_the_home))


class Computer(Flows):
    """One person's computer. `at` is their `Sitter`, from when they first sit down."""

    plain = False

    def __init__(self, name, folder):
        super().__init__(LocalServices(seeds(name)), name)
        self.home, self.at, self.flow = folder / name, None, None

    def call(self, function, *arguments):
        context = contextvars.copy_context()
        context.run(HOME.set, str(self.home))
        return context.run(function, *arguments)

    async def begin(self, flow):
        """Returns once they are at a table. Raises whatever ends the flow before that."""
        self.at, self.flow = None, self.call(asyncio.create_task, flow)
        await until(lambda: self.flow.done() or (self.at and self.at.session.is_seated))
        if self.at is None:
            self.flow.result()
        return self.at

    async def open_table(self, **options):
        usual = {} if {"resume", "key"} & options.keys() else {"game": "rummy", "port": 0, "bot_delay": NEVER}
        return await self.begin(self.host(TableOptions(**usual | options)))

    async def go_to(self, address, **how):
        return await self.begin(self.join(address, Joining(**how)))

    def perform(self, choice):
        self.call(self.at.perform, choice)

    async def quit(self):
        if self.is_at_a_table:
            self.perform(commands.Leave())
            self.at.party.client.may_reconnect.set()
            await self.flow

    async def offer(self, heir, *, leaving=False):
        await until(lambda: (person := self.at.person(heir.name)) and person.can_host)
        self.perform(commands.OfferTable(self.at.person(heir.name).id, leaving))

    async def accept(self):
        await until(lambda: self.at.presenter.allows(commands.AnswerOffer(True)))
        self.perform(commands.AnswerOffer(True))

    async def hand_to(self, heir, *others, leaving=False):
        await self.offer(heir, leaving=leaving)
        await heir.accept()
        await heir.hosts(*others, *([] if leaving else [self]))

    async def hosts(self, *others):
        """Wait until these people are all at a table that runs here, and have heard of each other."""

        def is_settled(machine):
            table = machine.at.table
            everyone = {person.name for person in table.people if not person.away}
            is_all = everyone >= {it.name for it in (self, *others)}
            return is_all and table.name_of(table.host) == self.name and not machine.at.session.reconnecting

        await until(lambda: all(map(is_settled, [self, *others])))
        await self.is_heard_by(self, *others)

    async def is_heard_by(self, *machines):
        """Then they have all had whatever the table said before."""
        line = secrets.token_hex(4)
        self.call(self.at.presenter.say, line)
        await until(lambda: all(any(note.endswith(line) for note in it.notes) for it in machines))

    async def skip_time(self, seconds):
        """Move on the clock of the table that runs here."""

        async def skip():
            self.server.scheduler.skip(seconds)

        await self.at.party.machine._on_table(skip())

    @property
    def is_at_a_table(self):
        return self.at is not None and not self.flow.done()

    @property
    def address(self):
        return f"127.0.0.1:{self.at.table.invite.port}"

    @property
    def server(self):
        """The `Table` that runs here."""
        return self.at.party.machine._listeners.table

    @property
    def history(self):
        return self.call(self.services.saved_games)

    @property
    def own_games(self):
        """The ids of those that it could play on with no word from anyone."""
        return {game.id for game in self.history if game.can_resume and not game.arriving_from}

    @property
    def notes(self):
        return [note.line for note in self.at.session.talk.notes]

    async def sit(self, party):
        self.at = Sitter(party, "terminal")
        return await self.at.running

    async def ask_code(self, refusal):
        raise refusal

    async def ask_rejoin(self, name, in_use):
        return False

    async def ask_saved_game(self, saved):
        return saved[0].id

    ask_names = show_replay = None
