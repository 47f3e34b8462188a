"""The presenter: one for each screen at a table, whether a terminal, an SSH guest's or a phone's.

It sits between a `Party`, which talks to the table, and a front end, which draws. It decides all that is
the same on every screen: which commands are allowed, which dialog is open, when the game pauses by itself,
what goes in the log, and the words for all of it.

`run` follows the table's messages until the table ends or the person leaves. Between games the front end
draws the lobby, from the functions in `lobby.py`. During one, `board` is that match's own presenter. Over
either may lie one dialog, which `dialog()` describes.

The front end reports its controls to `Presses`, and calls `perform` for each press that counts. It learns
of every change through `listener`, and then reads again whatever it shows. A move changes only the board,
and so only the board's listener hears of it.
"""

import asyncio
import textwrap
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import replace

from kitchen_tui.present import commands, dialogs, handover, heading, lobby, reactions, shortcuts
from kitchen_tui.present.allowed import is_allowed
from kitchen_tui.present.board.presenter import BoardPresenter
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.device import Device
from kitchen_tui.present.items import Menu, SteadyRows
from kitchen_tui.present.log import Log, Note
from kitchen_tui.present.news import Changed, News, Remark, Urgent, Wanted
from kitchen_tui.present.notices import URGENT, Notices
from kitchen_tui.present.opening import REAL_GAME
from kitchen_tui.present.pausing import Pausing
from kitchen_tui.present.presses import Control
from kitchen_tui.present.session import TableSession
from kitchen_tui.present.tasks import BackgroundTasks
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.protocol import messages, requests

MAX_TYPED = 8 * requests.MAX_CHAT  # chat is sent in lines, few enough for the table to take at once
# Their rows come and go.
ABOUT_PEOPLE = (
    commands.OpenTableMenu,
    commands.OpenPerson,
    commands.OpenAid,
    commands.OpenHeirs,
    commands.AskToLeave,
)


class TablePresenter:
    def __init__(self, party: Party, device: Device) -> None:
        self.session = TableSession(party, device)
        self.pausing = Pausing(self.session)
        self.board: BoardPresenter | None = None
        self.opened: commands.Open | None = None  # the dialog that is open
        self.listener: Callable[[News], object] = lambda news: None
        self.parting_code = ""  # that of the table's last message
        self.destination: messages.Destination | None = None  # where that says the table has gone
        self.goes_home = False  # the table stopped under this person, so their app stays open
        self._rows = SteadyRows()  # the open menu's
        self._is_covered = False
        self._has_shown_offer = False
        self._parting: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._tasks = BackgroundTasks(self.refuse, self._fail)
        self._phase: messages.Phase | None = None
        self._match: object = None  # tells a new game from the same one after a reconnection
        self._wanted_in_turn: int | None = None
        self._notices = Notices(self.session)

    # From the table

    async def run(self) -> str | None:
        """Returns the table's parting words, or None if the person chose to leave. Raises Refusal."""
        following = asyncio.create_task(self._follow_table())
        try:
            await asyncio.wait([following, self._parting], return_when=asyncio.FIRST_COMPLETED)
            self.session.ended = True
            await self.session.party.leave()
            return self._parting.result() if self._parting.done() else following.result()
        finally:
            following.cancel()
            await asyncio.gather(following, *self._tasks.cancel(), return_exceptions=True)

    def rejoin(self, party: Party) -> None:
        """Carry on with a new connection, after `run` was cancelled. The log and any dialog stay."""
        self.session.party = party
        if self.board:
            self.board.play = party.play
            self.board.state.history.interrupt()

    async def _follow_table(self) -> str | None:
        parting = None
        async with aclosing(self.session.party.messages()) as news:
            async for message in news:
                if isinstance(message, messages.Bye):
                    parting, self.parting_code = message.message, message.code
                    self.destination = message.to
                    self.goes_home |= message.code in ("closed", "lost") and not self.session.ended
                elif not self.session.ended:
                    self._take(message)
                    if self.board:  # in a lesson the guide has gone on, and its next move waits here
                        await self.board.wait_until_read()
        return parting

    def _take(self, message: messages.Message) -> None:
        session = self.session
        match message:
            case messages.TableInfo():
                self._take_table(message)
            case messages.Events():
                return  # they are shown with the view that follows
            case messages.View() if session.state.table:
                is_only_a_move = message.phase == self._phase == "playing"
                self._take_view(message)
                if is_only_a_move and self.opened != commands.OpenLog():
                    return
            case messages.Chat(name, text) if reaction := reactions.BY_EMOJI.get(text):
                self._note(Note(reaction.label, "chat", speaker=name, is_reaction=True))
                if self.board:
                    self.board.show_reaction(name, reaction)
            case messages.Chat(name, text):
                self._note(Note(text, "chat", speaker=name))
                if self.board and name in [person.name for person in session.party.people]:
                    self.board.mark_chat_read()
            case messages.Notice():
                self._take_notice(message)
            case messages.Error(_, text):
                self.refuse(text)
        self._changed()

    def _take_table(self, table: messages.TableInfo) -> None:
        session = self.session
        self._notices.follow_options()
        if self.board:
            self.board.show_people(table.people)
        if session.party.machine and not session.lesson and table.game != session.device.preferences.game:
            session.device.prefer("game", table.game)

    def _take_notice(self, notice: messages.Notice) -> None:
        self.session.follow_connection(notice)
        if notice.code in ("reconnecting", "reconnected", "stopped", "moving"):
            if self.board:
                self.board.state.history.interrupt()
                self.board.show_pause(self.pausing.describe())
            if self.session.stopped:
                self.opened = commands.AskToWait()
        elif note := self._notices.take(notice):
            self._note(note)
        if notice.code in URGENT:
            self.listener(Urgent(notice.message))

    def _take_view(self, view: messages.View) -> None:
        session, state, before = self.session, self.session.state, self._phase
        match = None if view.phase == "lobby" else (session.table.game, session.table.deck, len(view.names))
        is_new = match != self._match or (before, view.phase) == ("over", "playing")
        self._phase, self._match = view.phase, match
        if view.phase != before:
            self._rows = SteadyRows()
        if is_new:
            self._replace_board()
        if self.board and state.scene:
            self.board.show(
                state.scene,
                state.events,
                question=state.question,
                people=session.table.people,
                clocks=view.clocks,
                cue=view.cue,
                pause=self.pausing.describe(),
            )
            if is_new:
                for note in self._notices.unread(is_first_view=before is None):
                    self.board.note(note)
            self._call_if_wanted(view)
        if view.phase == "over" and before != "over" and (words := heading.summing_up(session)):
            self._note(Note(words, "good"))

    def _replace_board(self) -> None:
        session, self.board, self._wanted_in_turn = self.session, None, None
        if self._match and session.state.game:
            self.board = BoardPresenter(session.state.game, session.party.play, self.perform)
            self.board.state.log.chat.extend(session.talk.chat)
            if self.opened != commands.AskToLeave():
                self.opened = None  # the first flips must not happen behind a menu

    def _call_if_wanted(self, view: messages.View) -> None:
        """Once in each turn that waits for this player. A question that times out does not wait."""
        scene = self.session.state.scene
        if scene is None or scene.view.turn == self._wanted_in_turn:
            return
        self._wanted_in_turn = None
        if scene.legal and (scene.view.turn == scene.seat or all(it.name == "turn" for it in view.clocks)):
            self._wanted_in_turn = scene.view.turn
            self.listener(Wanted())

    def _note(self, note: Note) -> None:
        self.session.talk.add(note)
        if self.board:
            self.board.note(note)
        else:
            self.listener(Remark(note.line, note.tone))

    def refuse(self, text: str) -> None:
        if self.board:
            self.board.refuse(text)
        else:
            self.listener(Remark(text, "alarm", is_refusal=True))

    def _changed(self) -> None:
        if self.session.is_seated and not self.session.ended:
            if self.opened and self.dialog() is None:
                self.opened = None
            self._show_any_offer()
            self.pausing.follow(covered=self._is_covered or self.opened is not None)
            if self.board:
                self.board.show_to_room(
                    is_watching=self.session.watching, link=self.session.table.invite.web_url
                )
                self.board.offer(shortcuts.board_commands(self.session, self.allows))
        self.listener(Changed())

    def _show_any_offer(self) -> None:
        """Once, and not over another dialog. After that it is in the table menu."""
        if not handover.is_asked(self.session):
            self._has_shown_offer = False
        elif not (self._has_shown_offer or self.opened or self._is_covered):
            self._has_shown_offer, self.opened = True, commands.AskToHost()
            self.listener(Wanted())

    # What to show

    def dialog(self) -> dialogs.Dialog | None:
        if self.opened is None or not self.allows(self.opened):
            return None
        dialog = dialogs.describe(self.session, self.opened, self.allows)
        if isinstance(dialog, Menu) and isinstance(self.opened, ABOUT_PEOPLE):
            return replace(dialog, items=self._rows.arrange(dialog.items))
        return dialog

    @property
    def log(self) -> Log:
        """The game's, or between games the chat."""
        return self.board.state.log if self.board else self.session.talk

    def timely_keys(self) -> list[Control]:
        return shortcuts.timely_keys(self.session, self.allows)

    @property
    def invites_reactions(self) -> bool:
        """Whether their buttons are worth the room: someone at another screen would see one."""
        return self.allows(commands.OpenReactions()) and bool(self.session.party.elsewhere)

    def title(self) -> str:
        return heading.tab_title(self.session)

    def reword(self) -> None:
        """Call it when the device or the language has changed, for the few words that a board keeps."""
        if self.board:
            self.board.offer(shortcuts.board_commands(self.session, self.allows))
            if self.board.state.pause:
                self.board.show_pause(self.pausing.describe() or self.board.state.pause)

    def allows(self, choice: Choice) -> bool:
        """Whether a command can be given now."""
        return is_allowed(self.session, self.pausing, choice)

    # From the person

    def perform(self, choice: Choice) -> None:
        """Act on a row, a button or a key. The open dialog closes, unless the row changes its own value."""
        if not self.allows(choice):
            return
        was_asking_to_leave = self.opened == commands.AskToLeave()
        if not self._keeps_dialog_open(choice):
            self.opened, self._rows = None, SteadyRows()
        match choice:
            case requests.Request():
                self.session.party.send(choice)
            case commands.AskToLeave() if was_asking_to_leave or not self._has_question(choice):
                self._leave(None)  # asking twice, as with Ctrl+C, means it
            case commands.Open():
                self.opened = choice
            case _:
                self._carry_out(choice)
        self._changed()

    def _has_question(self, opened: commands.Open) -> bool:
        return self.session.is_seated and dialogs.describe(self.session, opened, self.allows) is not None

    def _keeps_dialog_open(self, choice: Choice) -> bool:
        dialog = self.dialog() if self.session.is_seated else None
        rows = dialog.items if isinstance(dialog, Menu) else ()
        return any(row.stays_open and choice in (row.choice, row.previous) for row in rows)

    def _carry_out(self, command: commands.Command) -> None:
        session, party = self.session, self.session.party
        match command:
            case commands.Deal() | commands.PlayAgain():
                if lobby.absent(session) and not session.table.obstacle:
                    self.opened = commands.AskToDeal()
                else:
                    party.send(requests.Start())
            case commands.DealWithStandIns():
                absent = lobby.absent(session)
                party.send(requests.Start())
                for person in absent:
                    party.send(requests.StandIn(person.id))
            case commands.BackToLobby():
                party.send(requests.ToLobby())
            case commands.Pause():
                self.pausing.pause()
                self.reword()  # if the pause was automatic until now, the table has no news
            case commands.CarryOn():
                self.pausing.carry_on()
            case commands.Play(move):
                party.play(move)
            case commands.TakeSuggestion() if (suggested := lobby.suggestion(session)) and suggested.choice:
                self.perform(suggested.choice)
            case commands.React(name):
                party.send(requests.Chat(reactions.BY_NAME[name].emoji))
            case commands.Sit():
                party.send(requests.Sit())
            case commands.StepBack():
                party.send(requests.StepAway(False))
            case commands.RemoveAndLock(person):
                party.send(requests.Lock(True))  # first, so that there is no moment to slip back in
                party.send(requests.Remove(person))
            case commands.LetGo(person):
                self._tasks.start(party.leave(person))
            case commands.Switch():
                self._tasks.start(self._switch(command))
            case commands.PreferAddress(address) if party.machine:
                self._tasks.start(party.machine.prefer_address(address))
            case commands.OfferTable(person, leaving) if party.machine:
                self._tasks.start(party.machine.offer(person, leaving=leaving))
            case commands.WithdrawOffer() if party.machine:
                self._tasks.start(party.machine.withdraw_offer())
            case commands.AnswerOffer(yes):
                self._tasks.start(party.answer_offer(yes))
            case commands.ToggleOpenHands():
                party.set_open_hands(not party.open_hands)
                session.device.prefer("open_hands", party.open_hands)
            case commands.Prefer(field, value):
                session.device.prefer(field, value)
            case commands.PlayRealGame():
                self._leave(REAL_GAME)
            case commands.Leave():
                self._leave(None)
            case commands.GoHome():
                self.goes_home = True
                self._leave(None)

    def answer(self, text: str) -> None:
        """What was typed into the open question."""
        opened, self.opened = self.opened, None
        if opened == commands.AskName():
            self.session.party.send(requests.Rename(text))
        elif opened == commands.AskSharer():
            self._tasks.start(self.session.party.add(text))
        self._changed()

    def say(self, text: str) -> None:
        for line in textwrap.wrap(text[:MAX_TYPED].strip(), requests.MAX_CHAT, break_on_hyphens=False):
            self.session.party.send(requests.Chat(line))

    def set_covered(self, covered: bool) -> None:
        """Whether the front end has a dialog of its own over the game."""
        if covered != self._is_covered:
            self._is_covered = covered
            self._changed()

    async def _switch(self, switch: commands.Switch) -> None:
        machine, invite = self.session.party.machine, self.session.table.invite
        is_on = {"private": invite.private, "ssh": invite.ssh_port, "web": invite.web_port}[switch.what]
        if machine:
            await machine.switch(switch.what, not is_on)
            if switch.what == "web" and not is_on and (self.board or self.session.device.touch):
                self.perform(commands.OpenQrCode())  # otherwise the lobby shows the code

    def _fail(self, fault: BaseException) -> None:
        if not self._parting.done():
            self._parting.set_exception(fault)

    def _leave(self, parting: str | None) -> None:
        self.session.ended = True
        if not self._parting.done():
            self._parting.set_result(parting)
