"""What a typed line does at a table."""

from collections.abc import Awaitable, Callable
from functools import partial
from inspect import isawaitable

from kitchen_tui.games.api import Move
from kitchen_tui.games.phrases import entry
from kitchen_tui.games.words import Unclear, command, fold, pick, quote, spellings, vocabulary, word
from kitchen_tui.present import handover, reactions
from kitchen_tui.present.dialogs import leaving_stops_the_table
from kitchen_tui.present.items import on_or_off
from kitchen_tui.present.replay.opening import at_table
from kitchen_tui.present.session import TableSession
from kitchen_tui.present.settings import settings_menu
from kitchen_tui.table.client.services import Machine, Switch
from kitchen_tui.table.protocol import requests
from kitchen_tui.text import one_of, sentences, tr
from kitchen_tui.ui.plain import describe, help_lines, language, lobby, sharing, words
from kitchen_tui.ui.plain.narrator import Narrator
from kitchen_tui.ui.plain.replay import ReplayReader
from kitchen_tui.ui.plain.words import line, pick_on_or_off
from net.errors import Refusal

Answer = Move | requests.Request | list[str]
Word = Callable[[TableSession, str], Answer | Awaitable[Answer]]  # it is given the rest of the line


class Commands:
    """Turns a typed line into a move, a request, or lines to say."""

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator
        self.session = narrator.session
        self._warned: requests.Request | None = None  # what this line was warned about
        self._just_warned: requests.Request | None = None  # and the line before it
        self._replay: ReplayReader | None = None  # while it is open, it gets every line
        self.words: dict[str, Word] = {
            words.SAY: _say,
            words.PLAYERS: lambda session, _: describe.everyone(session),
            words.QUIT: self._quit,
            words.HELP: help_lines.at_table,
            words.LOBBY: self._lobby,
            words.STATUS: lambda _session, _typed: narrator.situation(),
            words.INVITE: _invite,
            words.RULES: lambda session, typed: describe.rules(session.game, session.table.settings, typed),
            words.BELL: partial(_prefer, "bell"),
            words.HINTS: partial(_prefer, "hints"),
            words.LANGUAGE: lambda _, typed: [*language.answer(typed), *narrator.situation()[-1:]],
            words.LOG: lambda _session, _typed: narrator.recap(),
            words.REVIEW: lambda session, typed: _reader(session).review(typed),
            words.REPLAY: self._open_replay,
            words.CARRY_ON: self._carry_on,
            words.SSH: partial(_switch, "ssh"),
            words.WEB: partial(_switch, "web"),
            words.PRIVATE: partial(_switch, "private"),
            words.ADDRESS: _address,
            words.HAND_OVER: _offer_table,
            words.SHARE: sharing.share,
            words.UNSHARE: sharing.unshare,
            words.OPEN_HANDS: sharing.open_hands,
            **lobby.WORDS,
        }

    async def answer(self, typed: str) -> Answer:
        self._just_warned, self._warned = self._warned, None
        if self._replay:
            lines = self._replay.answer(typed)
            return [*self.close_replay(), *self.narrator.situation()[-1:]] if lines is None else lines
        try:
            answer = self._look_up({"": "status", "?": "help"}.get(typed, typed))
            return await answer if isawaitable(answer) else answer
        except (Unclear, Refusal) as problem:
            return [str(problem)]

    def _look_up(self, typed: str) -> Answer | Awaitable[Answer]:
        """A table word in full comes first, then the game's words, then a table word cut short."""
        if reaction := _reaction(typed):
            return requests.Chat(reaction.emoji)
        answers = {**lobby.claim_words(self.session), **_offer_words(self.session)}
        found = command(typed, vocabulary({**self.words, **answers}), short=False)
        if (not found or self._gives_way(found[0])) and (answer := self._ask_game(typed)) is not None:
            return answer
        if found := found or command(typed, vocabulary(self.words)):
            meaning, rest = found
            return meaning(self.session, rest)
        unknown = tr(
            "{typed} means nothing here. Type {help}, or {say} and a message to chat.",
            typed=quote(typed),
            help=word(words.HELP),
            say=word(words.SAY),
        )
        return [unknown, *self.narrator.situation()[-1:]]

    def _gives_way(self, meaning: object) -> bool:
        """Two words that are no use in a game also begin German moves: "deck A1 auf" and "spiel Blick"."""
        return self.session.phase == "playing" and meaning in (self.words[words.DECK], self.words[words.GAME])

    def _ask_game(self, typed: str) -> Answer | None:
        if move := sharing.move(self.session.party, typed):
            return move
        game, scene = self.session.state.game, self.session.state.scene
        answer = game.typing.answer(scene, typed) if game and scene else None
        if answer is None or self.session.table.paused_by is None:
            return answer
        lines = answer if isinstance(answer, list) else []
        return [*lines, *self.narrator.situation()]

    def _open_replay(self, session: TableSession, _: str) -> Answer:
        self._replay = _reader(session)
        return self._replay.opening()

    def close_replay(self) -> list[str]:
        """Returns what to say, if one was open."""
        replay, self._replay = self._replay, None
        if replay is None:
            return []
        replay.playback.pause()
        return [tr("The replay is closed.")]

    def _carry_on(self, _session: TableSession, _typed: str) -> Answer:
        self.narrator.pausing.carry_on()
        return []

    def _quit(self, session: TableSession, _: str) -> Answer:
        if not (session.party.machine and session.party.elsewhere):
            return requests.Leave()
        warning = leaving_stops_the_table(session.party.elsewhere)
        if offers := [line(words.HAND_OVER, heir.name) for heir in handover.heirs(session)]:
            warning = sentences(
                tr("To hand the table over first, type {choices}.", choices=one_of(offers)), warning
            )
        return self._after_warning(requests.Leave(), warning, words.QUIT)

    def _lobby(self, session: TableSession, _: str) -> Answer:
        if not (session.is_dealer and session.phase == "playing"):
            return requests.ToLobby()
        warning = tr("This puts the game aside for everyone.")
        return self._after_warning(requests.ToLobby(), warning, words.LOBBY)

    def _after_warning(self, request: requests.Request, warning: str, synonyms: str) -> Answer:
        """The request, if the line before this one was warned about it. Otherwise, the warning."""
        if self._just_warned == request:
            return request
        self._warned = request
        return [sentences(warning, tr("To do it, type {word} again.", word=word(synonyms)))]


def _reader(session: TableSession) -> ReplayReader:
    opened = at_table(session, is_review=False)
    return ReplayReader(opened.replay, opened.seats, opened.you)


def _say(_: TableSession, text: str) -> Answer:
    if not text:
        return [tr("Type {say} and a message.", say=word(words.SAY))]
    if len(text) > requests.MAX_CHAT:
        limit, length = requests.MAX_CHAT, len(text)
        return [
            tr("Keep a message to {limit} characters. That one had {length}.", limit=limit, length=length)
        ]
    return requests.Chat(text)


def _reaction(typed: str) -> reactions.Reaction | None:
    """Only in full, so that no slip or abbreviation is sent to the whole table."""
    for name, synonyms in words.REACTIONS.items():
        if fold(typed) in map(fold, spellings(synonyms)):
            return reactions.BY_NAME[name]
    return None


def _invite(session: TableSession, _: str) -> Answer:
    lines = describe.invitation(session)
    if code := describe.rejoin_code(session):
        lines.append(code)
    return lines or [tr("This game is not on the network. To play with other people, host a table.")]


def _prefer(field: str, session: TableSession, typed: str) -> Answer:
    if typed:
        session.device.prefer(field, pick_on_or_off(typed))
    return [entry(row.label, row.value) for row in settings_menu(session.device).items if row.id == field]


def _machine(session: TableSession) -> Machine:
    if session.party.machine is None:
        raise Unclear(tr("Only the host can change that."))
    return session.party.machine


async def _switch(what: Switch, session: TableSession, typed: str) -> Answer:
    machine, on = _machine(session), pick_on_or_off(typed)
    await machine.switch(what, on)
    labels = {"ssh": tr("SSH door"), "web": tr("Phones"), "private": tr("Private table")}
    return [entry(labels[what], on_or_off(on))]


async def _offer_table(session: TableSession, typed: str) -> Answer:
    """The table says why someone cannot host, so anyone may be named."""
    machine = _machine(session)
    ids = {person.name: person.id for person in session.table.people if person.id not in session.party.ids}
    if not ids:
        raise Unclear(tr("Nobody else is here."))
    await machine.offer(ids[pick(typed, "person", ids)])
    return [tr("To take the offer back, type {no}.", no=word(words.NO))]


def _offer_words(session: TableSession) -> dict[str, Word]:
    """Yes and no, while the table is on offer."""

    async def answer(yes: bool, _session: TableSession, _typed: str) -> Answer:
        await session.party.answer_offer(yes)
        return []

    async def withdraw(_session: TableSession, _typed: str) -> Answer:
        machine = _machine(session)
        await machine.withdraw_offer()
        return [] if machine.has_moved else [tr("The table stays here.")]

    if handover.is_asked(session):
        return {words.YES: partial(answer, True), words.NO: partial(answer, False)}
    return {words.NO: withdraw} if handover.is_asking(session) else {}


async def _address(session: TableSession, typed: str) -> Answer:
    """The new invitation is told with the table's other news."""
    machine, addresses = _machine(session), session.table.invite.addresses
    if len(addresses) < 2:
        return [tr("This table has no other address.")]
    address = pick(typed, "address", addresses)
    if address == addresses[0]:
        return describe.invitation(session)
    await machine.prefer_address(address)
    return []
