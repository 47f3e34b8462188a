"""What a typed line does at a table."""

from collections.abc import Awaitable, Callable
from functools import partial
from inspect import isawaitable

from kitchen_tui import games
from kitchen_tui.games.api import Move
from kitchen_tui.games.phrases import listing
from kitchen_tui.games.words import Unclear, command, pick, quote
from kitchen_tui.table.client.services import Switch
from kitchen_tui.table.protocol import requests
from kitchen_tui.table.protocol.messages import TableInfo
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.ui.plain import describe, lobby, sharing
from kitchen_tui.ui.plain.describe import read_rules
from kitchen_tui.ui.plain.narrator import Narrator
from net.errors import Refusal

Answer = Move | requests.Request | list[str]

HELP = [
    "Enter alone, or status: hear where things stand.",
    "log: hear each player's last turn.",
    "say Hello: chat.",
    "pause, carry on: stop the game for everyone, and go on.",
    "players, options, invite, rules: hear about the table.",
    "sit, watch: take a seat, or give it up between games.",
    "rename Ann: take another name, between games.",
    "bell on, bell off: ring when a move is wanted here.",
    "hints on, hints off: in Recipe Rummy, hear what to take or swap.",
    "quit: leave the table.",
]
HOST_HELP = [
    "ssh on, ssh off: let people join with ssh.",
    "web on, web off: let people join from a phone's browser.",
    "private on, private off: ask newcomers for a code.",
]


class Commands:
    """Turns a typed line into a move, a request, or lines to say."""

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator
        self.state = narrator.state
        self.machine = narrator.party.machine
        self.party = party = narrator.party
        self._warned = self._just_warned = ""
        self._words: dict[str, Callable[[TableInfo, str], Answer | Awaitable[Answer]]] = {
            **dict.fromkeys(["say", "chat"], self._say),
            **dict.fromkeys(["players", "who"], self._players),
            **dict.fromkeys(["quit", "leave", "exit"], self._quit),
            "help": self._help,
            "lobby": self._lobby,
            "status": lambda _table, _typed: narrator.situation(),
            "invite": self._invite,
            "rules": lambda table, typed: read_rules(table.game, typed),
            "bell": partial(self._prefer, "The bell is", "bell"),
            "hints": partial(self._prefer, "Hints are", "hints"),
            "log": lambda _table, _typed: narrator.recap(),
            "ssh": partial(self._switch, "SSH", "ssh"),
            "web": partial(self._switch, "Web", "web"),
            "private": partial(self._switch, "Private", "private"),
            "share": lambda _, typed: sharing.share(party, typed),
            "unshare": lambda _, typed: sharing.unshare(party, typed),
            "open hands": self._open_hands,
            **lobby.WORDS,
        }

    async def answer(self, table: TableInfo, typed: str) -> Answer:
        """A table word in full comes first, then the game's words, then a table word cut short."""
        self._just_warned, self._warned = self._warned, ""
        typed = {"": "status", "?": "help"}.get(typed, typed)
        game, scene = self.state.game, self.state.scene
        try:
            found = command(typed, self._words, short=False)
            if not found and (own := sharing.move(self.party, typed)):
                return own
            if not found and game and scene and (move := game.typing.answer(scene, typed)) is not None:
                if table.paused_by is None:
                    return move
                return [*(move if isinstance(move, list) else []), *self.narrator.situation()]
            if not (found := found or command(typed, self._words)):
                return self._unknown(typed)
            answer = found[0](table, found[1])
            return await answer if isawaitable(answer) else answer
        except (Unclear, Refusal) as problem:
            return [str(problem)]

    def _unknown(self, typed: str) -> list[str]:
        advice = self.narrator.situation()[-1:]
        return [f"{quote(typed)} means nothing here. Type help, or say and a message to chat.", *advice]

    def _help(self, table: TableInfo, typed: str) -> list[str]:
        topics = {
            "game": games.load(table.game).typing.HELP,
            "table": HELP,
            **({"sharing": sharing.HELP} if self.party.can_grow or self.party.is_shared else {}),
            "lobby": lobby.HELP + (HOST_HELP if self.machine else []),
        }
        default = "game" if self.state.scene else "lobby" if self.state.is_dealer else "table"
        topic = pick(typed or default, "help topic", topics)
        more = listing([f"help {other}" for other in topics if other != topic], "or")
        return [*topics[topic], f"Any word can be cut short. To leave, type quit. For more, type {more}."]

    def _say(self, _: TableInfo, text: str) -> Answer:
        if len(text) > requests.MAX_CHAT:
            return [f"Keep a message to {requests.MAX_CHAT} characters. That one had {len(text)}."]
        return requests.Chat(text) if text else ["Type say and a message."]

    def _players(self, table: TableInfo, _: str) -> list[str]:
        table = self.narrator.impersonal(table)
        here = sharing.who_is_here(self.party) or describe.plain_users(table)
        return [
            *filter(None, [describe.seats(table), describe.watchers(table), describe.controls(table), here])
        ]

    def _invite(self, table: TableInfo, _: str) -> list[str]:
        lines = describe.invitation(table, self.machine.code if self.machine else None)
        lines += filter(None, [describe.rejoin_code(table)])
        return lines or ["This game is not on the network. To play with other people, host a table."]

    def _prefer(self, subject: str, field: str, _: TableInfo, typed: str) -> list[str]:
        preferences = self.narrator.preferences
        if typed:
            on = _is_on(typed)
            setattr(preferences, field, on)
            Preferences.store(field, on)
        return [f"{subject} {'on' if getattr(preferences, field) else 'off'}."]

    def _open_hands(self, _: TableInfo, typed: str) -> list[str]:
        if typed:
            self.party.set_open_hands(_is_on(typed))
            Preferences.store("open_hands", self.party.open_hands)
        return [f"Open hands is {'on' if self.party.open_hands else 'off'}."]

    async def _switch(self, label: str, what: Switch, _: TableInfo, typed: str) -> list[str]:
        if self.machine is None:
            return ["Only the host can change that."]
        on = _is_on(typed)
        await self.machine.switch(what, on)
        return [f"{label} is {'on' if on else 'off'}."]

    def _quit(self, _table: TableInfo, _typed: str) -> Answer:
        if self.machine and (guests := self.party.elsewhere):
            self._confirm("quit", f"On the host's computer this stops the table for {listing(guests)}.")
        return requests.Leave()

    def _lobby(self, _table: TableInfo, _typed: str) -> Answer:
        if self.state.is_dealer and self.state.view and self.state.view.phase == "playing":
            self._confirm("lobby", "This puts the game aside for everyone.")
        return requests.ToLobby()

    def _confirm(self, word: str, warning: str) -> None:
        """Return only if the line before this one was met with the same warning."""
        if self._just_warned != word:
            self._warned = word
            raise Unclear(f"{warning} To do it, type {word} again.")


def _is_on(typed: str) -> bool:
    return pick(typed, "setting", ["on", "off"]) == "on"
