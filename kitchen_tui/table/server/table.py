"""The referee. Only it changes a table, and every change ends the same way: save, then tell."""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from kitchen_tui.games.api import Move
from kitchen_tui.games.game import Lesson
from kitchen_tui.games.scene import AutoMove
from kitchen_tui.table.protocol import messages, requests
from kitchen_tui.table.server import describe
from kitchen_tui.table.server.admission import Admission
from kitchen_tui.table.server.autosave import Autosave
from kitchen_tui.table.server.broadcast import Broadcaster, Outbox
from kitchen_tui.table.server.claims import Claims
from kitchen_tui.table.server.credit import credit
from kitchen_tui.table.server.dealer import Succession
from kitchen_tui.table.server.goodbye import say_goodbye
from kitchen_tui.table.server.grace import Grace
from kitchen_tui.table.server.match import Match, Setup
from kitchen_tui.table.server.pause import Pause, PauseTimers
from kitchen_tui.table.server.record_sender import RecordSender
from kitchen_tui.table.server.roster import HOST, Roster, is_numbered_after
from kitchen_tui.table.server.scheduler import Scheduler
from kitchen_tui.table.server.timers import MoveTimers
from kitchen_tui.table.server.transit import Transit
from kitchen_tui.table.storage.formats import Member, Seating
from kitchen_tui.table.storage.last_options import LastOptions
from kitchen_tui.text import in_english, tr
from net.code import link_secret
from net.errors import Refusal
from net.text import clean


class Table:
    """One running table: its members, its match, and who may enter.

    Other modules read its fields and call its methods. After anything but `play`, the caller calls
    `changed`, which saves the result and tells everyone.
    """

    def __init__(
        self,
        seating: Seating,
        title: str,
        setup: Setup,
        autosave: Autosave,
        seeds: Iterator[str],
        on_change: Callable[[], None],
        *,
        resumed: Match | None = None,
        start_at: int | None = None,
        has_host: bool = False,
        displaced: Iterable[str] = (),
        last_options: LastOptions | None = None,
    ) -> None:
        self.id, self.instance = seating.table, seating.instance
        self.title = title
        self.setup = setup
        self.match = resumed
        self.doors = seating.doors
        self.deeds = seating.deeds
        self.transit = Transit()
        self.invite = messages.Invite()
        self.scheduler = Scheduler()
        self.roster = roster = Roster(seating.members, seating.seats)
        if not has_host:
            roster.await_dealer(seating.dealer)
        self.starter = roster.members.get(seating.starter or 0)
        self.succession = Succession(roster)
        self.pause = Pause(roster, for_resume=self.phase == "playing")
        self.admission = Admission(
            seating, roster, autosave, displaced, lambda: self.match, self._removed_elsewhere
        )
        self.claims = Claims(roster, lambda: self.doors.web_key, self.changed)
        self.broadcaster = Broadcaster(roster)
        self.move_timers = MoveTimers(
            self.scheduler, roster, seating, self._advance, self.broadcaster.tell_all
        )
        self.last_options = last_options  # None where they are not kept
        self.closed = False
        self._auto_move: AutoMove | None = None
        self.autosave = autosave
        self._seeds = seeds
        self._on_change = on_change
        self._start_at = start_at
        self._has_host = has_host
        self._waiting: messages.Waiting | None = None  # as everyone was last told
        self._has_dealt = False  # for these people: `start_at` is for their first game only
        self._records = RecordSender(roster, self.broadcaster)
        self._pause_timers = PauseTimers(self.scheduler, self.broadcaster, self._end_pause, self.changed)
        self._grace = Grace(
            self.scheduler, roster, self.succession, self.admission, self.changed, has_host=has_host
        )
        self._revoke(self.admission.revoked)
        self.admission.apply_removals_made_elsewhere()

    @property
    def phase(self) -> messages.Phase:
        if self.match is None:
            return "lobby"
        return "over" if self.match.outcome else "playing"

    @property
    def start_at(self) -> int | None:
        return None if self._has_dealt else self._start_at

    @property
    def locked(self) -> bool:
        return self.admission.locked

    @property
    def code(self) -> str | None:
        return self.admission.code

    @property
    def link_secret(self) -> str | None:
        return link_secret(self.doors.web_key, self.code) if self.code and self.doors.web_key else None

    def invitation(self) -> messages.Invite:
        return describe.invitation(self)

    # Moves

    def play(self, member: Member, request: requests.Move) -> None:
        match, seat = self._seat_in_play(member)
        if self.pause.by:
            raise Refusal(
                "paused", tr("{name} has paused the game. Carry on first.", name=self.pause.by.name)
            )
        move = match.check(seat, request.prompt, request.move)
        self.move_timers.clear_overdue(seat)
        self._advance(seat, move, by_hand=True)

    def set_paused(self, member: Member, paused: bool) -> bool:
        """Whether that changed anything."""
        match, _ = self._seat_in_play(member)
        if paused == (self.pause.by is not None):
            return False
        if paused:
            self.pause.begin(member, match)
            self.broadcaster.forget_views()
        else:
            self._end_pause()
        return True

    def _seat_in_play(self, member: Member) -> tuple[Match, int]:
        seat = self.roster.seat_of(member)
        if seat is None:
            raise Refusal("not_seated", tr("You are watching. Sit down to play in the next game."))
        if member.stepped_away:
            raise Refusal("not_seated", tr("A bot is playing for you. Take your seat back first."))
        if self.match is None or self.match.outcome:
            raise Refusal("not_playing", tr("No game is being played. Wait for the deal."))
        return self.match, seat

    def _end_pause(self) -> None:
        self.pause.end(self.match)
        self.broadcaster.forget_views()

    def _advance(self, seat: int | None, move: Move, by: str | None = None, *, by_hand: bool = False) -> None:
        assert self.match is not None
        # What follows a pass or a timer belongs to the move before: who passed last is a secret.
        if seat is not None and move != self.match.rules.default_answer(self.match.state, seat):
            self._auto_move = AutoMove(seat, by) if by else None
        auto = seat is not None and not by_hand and not self.roster.seats[seat].bot
        events = messages.Events(self.match.advance(seat, move, auto=auto), self._auto_move)
        if self.match.outcome:
            credit(self.match, self.roster.seats)
            self.changed(events)
            return
        self.autosave.save(self.match)
        self.move_timers.run(self.match, paused=self.pause.is_on)
        if describe.waiting(self) != self._waiting:
            self._queue_table()
        self.broadcaster.send_views(partial(describe.view, self), events)

    # Members

    def admit(self, join: requests.Join, identity: str | None) -> Member:
        if self.closed:
            raise Refusal("closed", tr("The host has closed the table."))
        return self.admission.admit(join, identity)

    def connect(self, member: Member, join: requests.Join, outbox: Outbox) -> None:
        # The old connection may look open long after its laptop went to sleep.
        replaced = messages.Bye("replaced", tr("Your seat was opened from another terminal."))
        self.broadcaster.disconnect(member, replaced)
        self.roster.arrive(member, join)
        if self._has_host and member.identity == HOST and not join.instance:
            self.succession.appoint(member)
        welcome = messages.Welcome(self.admission.token_for(member, join), member.name, self.instance)
        self.broadcaster.connect(member, outbox, welcome, join.chat_count)
        if not join.instance:
            self._records.queue_again(self.match, member)

    def disconnect(self, member: Member) -> None:
        self.broadcaster.disconnect(member)
        self.roster.dropped.add(member)

    def leave(self, member: Member) -> None:
        member.gone, member.wants_seat = True, True  # a choice to watch ends with the visit
        opens: messages.TokenOpens = "seat" if member.key in self.admission.seat_holders() else "table"
        self.broadcaster.disconnect(member, messages.Bye("left", tr("You left the table."), opens))

    def rename(self, member: Member, name: str) -> None:
        if self.phase == "playing" and member in self.roster.seats:
            raise Refusal("game_on", tr("You are in this game. Change your name when it is over."))
        if not clean(name, requests.MAX_NAME):
            raise Refusal("bad_request", tr("A name cannot be empty."))
        self.roster.rename(member, name)

    def want_seat(self, member: Member, wanted: bool) -> None:
        if not wanted and self.phase == "playing" and member in self.roster.seats:
            raise Refusal("game_on", tr("You are in this game. Play it out, or leave the table."))
        member.wants_seat = wanted
        member.stand_in = member.stepped_away = False

    def step_away(self, member: Member, away: bool) -> bool:
        """Whether that changed anything."""
        if member not in self.roster.seats:
            raise Refusal("not_seated", tr("You are watching. Sit down to play in the next game."))
        changes = member.stepped_away != away
        member.stand_in = member.stepped_away = away
        return changes

    def share(self, member: Member, terminal: str) -> None:
        self.roster.terminals[member] = terminal

    # What the dealer asks for. `dealer_requests.py` has checked who asks, and for what.

    def start(self, lesson: Lesson | None = None) -> None:
        players = self.roster.next_seats()
        if obstacle := self.setup.obstacle(len(players)):
            raise Refusal("cannot_start", obstacle)
        self.put_aside()
        seed = next(self._seeds)
        # The deal must not be guessable from who starts, so that choice gets dice of its own.
        starter = self.starter if self.starter in players else Random(f"{seed}:starter").choice(players)
        first = 0 if lesson else players.index(starter)
        self.roster.seats = players
        self._has_dealt = True
        self.starter = players[(first + 1) % len(players)]
        self.match = Match.deal(self.setup, in_english(self.title), players, first, seed, lesson)

    def put_aside(self) -> None:
        """Go back to the lobby. An unfinished match stays saved."""
        if self.match:
            for member, prompt in zip(self.roster.seats, self.match.prompts, strict=True):
                member.prompt = prompt
            self.autosave.release()
        self.match, self.pause = None, Pause(self.roster, for_resume=False)
        self.move_timers.run(None)

    def configure(
        self, setup: Setup, starter: Member | None, turn_time: float | None, pace: str | None
    ) -> None:
        self.setup, self.starter, self.move_timers.pace = setup, starter, pace
        if turn_time != self.move_timers.turn_time:
            self.move_timers.turn_time = turn_time
            self.broadcaster.forget_views()

    def set_aided(self, aided: list[Member]) -> None:
        for member in self.roster.shown():
            member.aided = member in aided

    def add_bot(self, level: str, name: str | None = None) -> None:
        self.roster.add(name or self.roster.free_bot_name(), bot=level)

    def carry_on(self) -> None:
        self.pause.for_resume = False
        self._end_pause()

    def stand_in(self, member: Member) -> None:
        member.stand_in = True

    def give_seat(self, absent: Member, watcher: Member) -> None:
        assert self.match is not None
        seat = self.roster.seats.index(absent)
        self.roster.seats[seat] = watcher
        watcher.wants_seat, absent.gone = True, True
        if is_numbered_after(watcher.name, absent.name):  # they came back without their token
            self.roster.release_the_gone()  # so that the name is free
            self.roster.rename(watcher, absent.name)
            watcher.wins, absent.wins = watcher.wins + absent.wins, 0
        self.match.header.names[seat] = watcher.name
        if absent.key not in self.admission.seat_holders():
            self._revoke({absent.key})

    def remove(self, member: Member, keys: set[str], sentence: str) -> None:
        """End all that `keys` hold, here and in every saved game, and change a private table's code."""
        member.gone = True
        if not member.bot:
            self._revoke(keys, sentence)
            self.admission.shut_after_removal()

    def set_ports(self, **ports: int | None) -> None:
        """Members are told of them, and a resumed table opens them again. A shut door has None."""
        self.doors = replace(self.doors, **ports)
        self.update_invite(**ports)
        if self.doors.web_port and not self.doors.web_key:
            self.doors = replace(self.doors, web_key=secrets.token_hex(32))

    def update_invite(self, **fields: Any) -> None:
        """Change what members are told about how to get here."""
        self.invite = replace(self.invite, **fields)

    # Save, then tell

    def changed(self, events: messages.Events | None = None) -> None:
        """Settle, save and tell, after anything but an ordinary move."""
        if self.closed or self.transit.is_frozen:
            return
        self._settle()
        self.autosave.save(self.match, describe.seating(self))
        self.move_timers.run(self.match, paused=self.pause.is_on)
        self._grace.run(playing=self.phase == "playing")
        self._pause_timers.run(self.pause)
        self._queue_table()
        if self.match:
            self.broadcaster.queue_deck(self.match.header)
        self.broadcaster.send_views(partial(describe.view, self), events)
        self.broadcaster.flush()
        if dealer := self.succession.take_news():
            self.broadcaster.tell_all(
                messages.Notice("dealer", tr("{name} is now the dealer.", name=dealer.name))
            )
        self._records.send(self.match)
        self._on_change()

    def freeze(self) -> None:
        """Until `thaw`, nothing changes, and nobody is told anything."""
        self.broadcaster.flush()
        self.transit.decided.clear()
        self.move_timers.run(self.match, paused=True)
        self._grace.stop()
        self._pause_timers.stop()

    def thaw(self) -> None:
        if self.transit.is_frozen:
            self.transit.decided.set()
            self.broadcaster.forget_views()
        self.changed()

    def close(self) -> None:
        was_playing = self.phase == "playing"
        self.closed = True
        self._grace.stop()
        self._pause_timers.stop()
        self.put_aside()
        say_goodbye(self.broadcaster, self.admission, self.autosave, was_playing=was_playing)
        self.autosave.close()

    def _queue_table(self) -> None:
        info = describe.table_info(self)
        self._waiting = info.waiting
        self.broadcaster.queue_table(info)

    def _removed_elsewhere(self, keys: set[str]) -> None:
        for member in self.roster.connected:
            if self._has_host and member.identity == HOST and member.key in keys:
                member.key = secrets.token_hex(8)  # nobody is removed from their own app
        self._revoke(keys)
        self.admission.shut_after_removal()
        asyncio.get_running_loop().call_soon(self.changed)

    def _revoke(self, keys: set[str], sentence: str = "") -> None:
        sentence = sentence or tr("You were removed from the table.")
        for member in self.admission.revoke(keys):
            member.stand_in = self.phase == "playing" and member in self.roster.seats
            self.broadcaster.disconnect(member, messages.Bye("removed", sentence, "nothing"))

    def _settle(self) -> None:
        """Make the changes that follow from the one just made."""
        roster = self.roster
        roster.release_the_gone()
        people = [member for member in roster.seats if not member.bot]
        if self.phase != "playing" and people and all(member.gone for member in people):
            if self.phase == "over" and not self._has_host and roster.dealer not in roster.connected:
                self.admission.set_locked(False)
            self.put_aside()  # ready for whoever comes next
            self._has_dealt = False
        if self.match is None:
            roster.seats = roster.next_seats()
            enough = self._start_at and sum(map(roster.is_here, roster.seats)) >= self._start_at
            if enough and not self._has_dealt and not self.setup.obstacle(len(roster.seats)):
                self.start()
        if self.starter not in roster.next_seats():
            self.starter = None
        if self.pause.for_resume and not self.pause.awaited():
            self.pause.for_resume = False
            self.broadcaster.forget_views()
        if self.pause.by and (self.pause.by.gone or self.pause.by.stand_in):
            self._end_pause()
        self.succession.settle(playing=self.phase == "playing")
