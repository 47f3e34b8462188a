"""People at a real table, each with a presenter and no screen."""

import asyncio

from kitchen_tui.cli.services import LocalServices
from kitchen_tui.present import commands, heading
from kitchen_tui.present.table import TablePresenter
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol import requests
from kitchen_tui.table.storage.preferences import Preferences
from tests.support.tables import Tables, seeds, until

KEYS = {commands.CarryOn(): "g", commands.OpenTableMenu(): "t", commands.TakeSuggestion(): "f"}


class Device:
    has_only_ascii = False

    def __init__(self, kind):
        self.kind, self.touch, self.preferences = kind, kind == "page", Preferences()

    def key_for(self, choice):
        return "" if self.touch else KEYS.get(choice, "?")

    def prefer(self, field, value):
        setattr(self.preferences, field, value)


class Sitter:
    def __init__(self, party, kind):
        self.presenter = TablePresenter(party, Device(kind))
        self.session, self.party, self.news = self.presenter.session, party, []
        self.presenter.listener = self.news.append
        self.perform = self.presenter.perform
        self.running = asyncio.create_task(self.presenter.run())

    @property
    def table(self):
        return self.session.table

    @property
    def board(self):
        return self.presenter.board

    @property
    def alert(self):
        return heading.alert(self.session)

    @property
    def rows(self):
        return self.presenter.dialog().items

    @property
    def labels(self):
        return [row.label for row in self.rows if row.choice]

    def person(self, name):
        return next((person for person in self.table.people if person.name == name), None)

    def choose(self, label):
        """A row of the open dialog."""
        assert label in self.labels
        self.perform(next(row.choice for row in self.rows if row.label == label))

    def open_person(self, name):
        self.perform(commands.OpenPerson(self.person(name).id))

    async def deal(self):
        """A game in which this person begins."""
        self.perform(requests.Configure(starter=self.table.you))
        self.perform(commands.Deal())
        await until(lambda: self.session.phase == "playing" and self.board)


class Evening(Tables):
    def __init__(self):
        super().__init__()
        self._sitters = []

    async def sit(self, name, kind="terminal", share=(), **options):
        def join(who):
            return LocalServices().join(self.address, who, shares_with=name)

        sitter = await self._present(
            Party(await LocalServices().join(self.address, name, **options), join), kind
        )
        for sharer in share:
            await sitter.party.add(sharer)
            await until(lambda who=sharer: sitter.person(who) in sitter.party.people)
        return sitter

    async def sit_as_host(self, name, **options):
        machine = await LocalServices(seeds()).host(
            TableOptions(**{"port": 0, "bot_delay": 60} | options), name
        )
        sitter = await self._present(Party(machine.client, machine.seat_sharer, machine), "terminal")
        self.address = f"127.0.0.1:{sitter.table.invite.port}"
        return sitter

    async def _present(self, party, kind):
        self._sitters.append(sitter := Sitter(party, kind))
        await until(lambda: sitter.session.is_seated)
        return sitter

    async def close(self):
        for sitter in self._sitters:
            sitter.party.client.may_reconnect.set()
            sitter.perform(commands.Leave())
        await asyncio.gather(*(sitter.running for sitter in self._sitters))
        await super().close()
