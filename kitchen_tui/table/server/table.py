"""The referee. Only it changes a table, and every change ends the same way: save, then tell."""

import asyncio
import secrets
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from kitchen_tui.games.api import Move
from kitchen_tui.games.game import SEATS, Lesson
from kitchen_tui.games.scene import AutoMove
from kitchen_tui.table.protocol import messages, records, requests
from kitchen_tui.table.server.admission import Admission
from kitchen_tui.table.server.autosave import Autosave
from kitchen_tui.table.server.broadcast import Broadcaster, Outbox
from kitchen_tui.table.server.match import Match, Setup
from kitchen_tui.table.server.roster import HOST, hash_token, is_sharer
from kitchen_tui.table.server.state import TableState
from kitchen_tui.table.server.timers import Delayed, MoveTimers, Timers
from kitchen_tui.table.storage.formats import Member, Seating
from kitchen_tui.table.storage.last_options import LastOptions
from net.code import new_code
from net.errors import Refusal
from net.text import clean

GRACE_TIME = 60.0  # between games a seat is kept this long; so are the lock and controls of a deserted table
LONGEST_PAUSE = 1800.0  # while someone else is waiting, who may have no way to end it


class Table(TableState):
    """One running table: its members, its match, and who may enter.

    Other modules read its fields and call its methods. After a method from "Members" or "Controls",
    the caller calls `changed`, which saves the result and tells everyone.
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
        super().__init__(seating, title, setup, resumed)
        self.admission = Admission(seating, self.roster, autosave, displaced)
        self.broadcaster = Broadcaster(self.roster)
        self.move_timers = MoveTimers(self.roster, seating, self._advance, self.broadcaster.tell_all)
        self.last_options = last_options  # None where they are not kept
        self.closed = False
        self._auto_move: AutoMove | None = None
        self._autosave = autosave
        self._seeds = seeds
        self._on_change = on_change
        self._start_at = start_at
        self._has_host = has_host
        self._deserted = False  # nobody has had the controls for GRACE_TIME
        self._has_dealt = False  # for these people: `start_at` is for their first game only
        self._recorded: Match | None = None
        self._grace_timers = Timers()
        self._revoke(self.admission.revoked)
        self._refresh()

    # Moves

    def play(self, member: Member, request: requests.Move) -> None:
        match, seat = self._seat_in_play(member)
        if self.paused_by:
            raise Refusal("paused", f"{self.paused_by.name} has paused the game. Carry on first.")
        move = match.check(seat, request.prompt, request.move)
        self.move_timers.clear_overdue(seat)
        self._advance(seat, move)

    def set_paused(self, member: Member, paused: bool) -> bool:
        """Whether that changed anything."""
        match, _ = self._seat_in_play(member)
        if paused == (self.paused_by is not None):
            return False
        if paused:
            self.paused_by = member
            self._reserve_prompts(match)
            self.broadcaster.forget_views()
        else:
            self._end_pause()
        return True

    def _seat_in_play(self, member: Member) -> tuple[Match, int]:
        seat = self.roster.seat_of(member)
        if seat is None:
            raise Refusal("not_seated", "You are watching. Sit down to play in the next game.")
        if self.match is None or self.match.outcome:
            raise Refusal("not_playing", "No game is being played. Wait for the deal.")
        return self.match, seat

    def _reserve_prompts(self, match: Match) -> None:
        """They are saved with the seating, so prompts are fresh even if a crash is what ends the pause."""
        for member, prompt in zip(self.roster.seats, match.fresh_prompts(), strict=True):
            member.prompt = prompt

    def _end_pause(self) -> None:
        if self.paused_by and self.match:
            self._reserve_prompts(self.match)  # a seat may have changed hands meanwhile
            self.match.raise_prompts([member.prompt for member in self.roster.seats])
        self.paused_by = None
        self.broadcaster.forget_views()

    def _advance(self, seat: int | None, move: Move, by: str | None = None) -> None:
        assert self.match is not None
        # What follows a pass or a timer belongs to the move before: who passed last is a secret.
        if seat is not None and move != self.match.rules.default_answer(self.match.state, seat):
            self._auto_move = AutoMove(seat, by) if by else None
        events = messages.Events(self.match.advance(seat, move), self._auto_move)
        if outcome := self.match.outcome:
            for winner in outcome.winners:
                self.roster.seats[winner].wins += 1
            self.changed(events)
            return
        self._autosave.save(self.match)
        self.move_timers.run(self.match, paused=self.paused)
        self.broadcaster.send_views(self._view, events)

    # Members

    def knows_token(self, token: str) -> bool:
        self._refresh()
        return hash_token(token) in {member.token_hash for member in self.admission.everyone()}

    def known_identities(self) -> set[str]:
        """Those of the guests who have been let in before, and not removed."""
        self._refresh()
        return {member.identity for member in self.admission.everyone() if member.identity}

    def seated_identities(self) -> set[str]:
        """Those of the guests who have a seat here, or in a saved game."""
        self._refresh()
        keys = self._seat_holders() | {member.key for member in self.roster.seats}
        return {m.identity for m in self.admission.everyone() if m.identity and m.key in keys}

    def admit(self, join: requests.Join, identity: str | None) -> Member:
        """The member that a `join` is from, who may be new. Raises Refusal if they may not enter."""
        if self.closed:
            raise Refusal("closed", "The host has closed the table.")
        self._refresh()
        member, aliases = self.admission.identify(join, identity)
        if identity != HOST and not is_sharer(identity):
            self.check_lock(known=member is not None)
            if self.phase != "lobby" or join.watch or len(self.roster.seats) >= SEATS[-1]:
                self.roster.check_watcher_limit(member)
        member = member or self.roster.add(join.name, identity=identity)
        member.aliases = sorted({*member.aliases, *aliases})
        return member

    def check_lock(self, *, known: bool) -> None:
        if self.locked and not known:
            raise Refusal("locked", "This table is locked. Ask its host to unlock it.")

    def new_token(self, member: Member) -> str:
        return self.roster.new_token(member)

    def connect(self, member: Member, join: requests.Join, outbox: Outbox) -> None:
        # The old connection may look open long after its laptop went to sleep.
        replaced = messages.Bye("replaced", "Your seat was opened from another terminal.")
        self.broadcaster.disconnect(member, replaced)
        self.roster.arrive(member, watch=join.watch, plain=join.plain)
        welcome = messages.Welcome(self.admission.token_for(member, join), member.name, self.instance)
        self.broadcaster.connect(member, outbox, welcome, join.chat_count)

    def disconnect(self, member: Member) -> None:
        self.broadcaster.disconnect(member)

    def leave(self, member: Member) -> None:
        member.gone = True
        opens: messages.TokenOpens = "seat" if member.key in self._seat_holders() else "table"
        self.broadcaster.disconnect(member, messages.Bye("left", "You left the table.", opens))

    def rename(self, member: Member, name: str) -> None:
        if self.phase == "playing" and member in self.roster.seats:
            raise Refusal("game_on", "You are in this game. Change your name when it is over.")
        if not clean(name, requests.MAX_NAME):
            raise Refusal("bad_request", "A name cannot be empty.")
        self.roster.rename(member, name)

    def want_seat(self, member: Member, wanted: bool) -> None:
        if not wanted and self.phase == "playing" and member in self.roster.seats:
            raise Refusal("game_on", "You are in this game. Play it out, or leave the table.")
        member.wants_seat = wanted

    # Controls. `controls.py` has checked who asks, and for what.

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
        self.match = Match.deal(self.setup, self.title, players, first, seed, lesson)

    def put_aside(self) -> None:
        """Go back to the lobby. An unfinished match stays saved."""
        if self.match:
            for member, prompt in zip(self.roster.seats, self.match.prompts, strict=True):
                member.prompt = prompt
            self._autosave.release()
        self.match, self.waiting, self.paused_by = None, False, None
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
        self.waiting = False
        self._end_pause()

    def stand_in(self, member: Member) -> None:
        member.stand_in = True

    def give_seat(self, absent: Member, watcher: Member) -> None:
        assert self.match is not None
        seat = self.roster.seats.index(absent)
        self.roster.seats[seat] = watcher
        self.match.header.names[seat] = watcher.name
        watcher.wants_seat, absent.gone = True, True
        if absent.key not in self.admission.seatings().seat_holders(but=self._match_id):
            self._revoke({absent.key})

    def remove(self, member: Member, sentence: str) -> None:
        """End all that a person holds, here and in every saved game, and change a private table's code."""
        member.gone = True
        if not member.bot:
            self._refresh()
            shut = bool(self.code or self.locked)
            self._revoke(self.admission.keys_to_revoke(member, self._seat_holders(), shut=shut), sentence)
            self.code = self.code and new_code()

    def set_locked(self, locked: bool) -> None:
        self.locked = locked

    def set_private(self, private: bool) -> None:
        self.code = (self.code or new_code()) if private else None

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
        if self.closed:
            return
        self._settle()
        self._autosave.save(self.match, self._seating())
        self.move_timers.run(self.match, paused=self.paused)
        self._grace_timers.keep(self._wanted_grace_timers())
        self.broadcaster.queue_table(self._describe())
        if self.match:
            self.broadcaster.queue_deck(self.match.header)
        self.broadcaster.send_views(self._view, events)
        self.broadcaster.flush()
        self._send_records()
        self._on_change()

    def close(self) -> None:
        was_playing = self.phase == "playing"
        self.closed = True
        self._grace_timers.keep({})
        self.put_aside()
        holders = self.admission.seatings().seat_holders()
        # After a failed save the store may not be readable either, so nobody is told to drop a token.
        opens: messages.TokenOpens | None = "table" if holders or self.admission.twins() else "nothing"
        opens = opens if self._autosave.is_current else None
        message = "The host has closed the table."
        if was_playing and self._autosave.is_on and self._autosave.is_current:
            message += " The game is saved: join again when it is resumed, and every seat will be there."
        for member in list(self.broadcaster.outboxes):
            bye = messages.Bye("closed", message, "seat" if member.key in holders else opens)
            self.broadcaster.disconnect(member, bye)
        self._autosave.close()

    def _seat_holders(self) -> set[str]:
        playing = {member.key for member in self.roster.seats if self.phase == "playing"}
        return playing | self.admission.seatings().seat_holders(but=self._match_id)

    def _refresh(self) -> None:
        """Carry out any removal that was made at another instance of this table."""
        if keys := self.admission.revoked_elsewhere():
            for member in self.roster.connected:
                if self._has_host and member.identity == HOST and member.key in keys:
                    member.key = secrets.token_hex(8)  # nobody is removed from their own app
            self._revoke(keys)
            self.code = self.code and new_code()
            asyncio.get_running_loop().call_soon(self.changed)

    def _revoke(self, keys: set[str], sentence: str = "You were removed from the table.") -> None:
        for member in self.admission.revoke(keys):
            member.stand_in = self.phase == "playing" and member in self.roster.seats
            self.broadcaster.disconnect(member, messages.Bye("removed", sentence, "nothing"))

    def _settle(self) -> None:
        """Make the changes that follow from the one just made."""
        roster = self.roster
        people = [member for member in roster.seats if not member.bot]
        if self.phase != "playing" and people and all(member.gone for member in people):
            if self.phase == "over" and not self._has_host and roster.controller not in roster.connected:
                self.locked = False
            self.put_aside()  # ready for whoever comes next
            self._has_dealt = False
        if self.match is None:
            roster.seats = roster.next_seats()
            enough = self._start_at and sum(map(roster.is_here, roster.seats)) >= self._start_at
            if enough and not self._has_dealt and not self.setup.obstacle(len(roster.seats)):
                self.start()
        if self.starter not in roster.next_seats():
            self.starter = None
        if self.waiting and all(roster.is_here(m) or m.stand_in for m in roster.seats):
            self.waiting = False
            self.broadcaster.forget_views()
        if self.paused_by and (self.paused_by.gone or self.paused_by.stand_in):
            self._end_pause()
        roster.choose_controller(latecomers=self._deserted or self.phase != "playing")
        self._deserted = self._deserted and roster.controller is None

    def _wanted_grace_timers(self) -> dict[Hashable, Delayed]:
        """People who have gone must not hold seats, the lock, the controls or a pause for ever."""
        roster = self.roster
        timers: dict[Hashable, Delayed] = {}
        if self.phase != "playing":
            for member in roster.seats:
                if not roster.is_here(member) and not member.gone:
                    timers[member.id] = Delayed(GRACE_TIME, partial(self._free_seat, member))
        if roster.controller is None and not self._deserted and not self._has_host:
            timers["deserted"] = Delayed(GRACE_TIME, self._desert)
        if (pauser := self.paused_by) and roster.connected & {*roster.seats} - {pauser}:
            seconds = LONGEST_PAUSE if pauser in roster.connected else GRACE_TIME
            timers["pause", seconds] = Delayed(seconds, self._pause_ran_out)
        return timers

    def _pause_ran_out(self) -> None:
        self._end_pause()
        self.changed()
        self.broadcaster.tell_all(messages.Notice("unpaused", "The pause has run out, and the game goes on."))

    def _free_seat(self, member: Member) -> None:
        member.gone = True
        self.changed()

    def _desert(self) -> None:
        self._deserted, self.locked = True, False
        self.changed()

    def _send_records(self) -> None:
        """Everyone who played gets the record, even if they come back in the middle of the next game."""
        match = self.match
        if match and match.outcome and not match.lesson and match is not self._recorded:
            self._recorded = match
            parts = records.parts(match.header.id, match.record)
            self.broadcaster.queue_record([member for member in self.roster.seats if not member.bot], parts)
        self.broadcaster.send_records()
