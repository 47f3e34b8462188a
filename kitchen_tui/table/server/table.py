"""The referee. Only it holds a game's state, and every change ends the same way: save, then tell."""

import secrets
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from random import Random

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.game import Lesson
from kitchen_tui.table.protocol import messages, records, requests
from kitchen_tui.table.server.autosave import Autosave
from kitchen_tui.table.server.broadcast import Broadcaster
from kitchen_tui.table.server.clocks import Alarm, Clocks
from kitchen_tui.table.server.match import Match
from kitchen_tui.table.server.roster import HOST, Member, Roster
from kitchen_tui.table.server.setup import Lobby
from kitchen_tui.table.server.timers import Pacing
from kitchen_tui.table.storage.formats import Doors, Seating
from net.errors import Refusal

PATIENCE = 60.0  # between games a seat is kept this long; so are the controls of a game that all have left


def fresh_seeds() -> Iterator[str]:
    while True:
        yield secrets.token_hex(32)


class Table:
    def __init__(
        self,
        table_id: str,
        title: str,
        lobby: Lobby,
        roster: Roster,
        saver: Autosave | None,
        bot_delay: float,
    ) -> None:
        self.id = table_id
        self.title = title
        self.lobby = lobby
        self.roster = roster
        self.audience = Broadcaster(roster)
        self.pacing = Pacing(roster, bot_delay, self.advance)
        self.match: Match | None = None
        self.starter: Member | None = None
        self.start_at: int | None = None
        self.locked = False
        self.paused = False
        self.closed = False
        self.code: str | None = None
        self.doors = Doors()
        self.invite = messages.Invite()
        self.seeds = fresh_seeds()
        self.on_change: Callable[[], None] = lambda: None
        self._saver = saver
        self._has_dealt = False  # for these people: `start_at` is for their first game only
        self._recorded: Match | None = None
        self._patience = Clocks()

    @property
    def phase(self) -> messages.Phase:
        if self.match is None:
            return "lobby"
        return "over" if self.match.outcome else "playing"

    # The game

    def start(self, lesson: Lesson | None = None) -> None:
        players = self.roster.next_seats()
        if obstacle := self.lobby.obstacle(len(players)):
            raise Refusal("cannot_start", obstacle)
        self.put_away()
        seed = next(self.seeds)
        # The deal must not be guessable from who starts, so that choice gets dice of its own.
        starter = self.starter if self.starter in players else Random(f"{seed}:starter").choice(players)
        first = 0 if lesson else players.index(starter)
        self.roster.seats, self._has_dealt = players, True
        self.starter = players[(first + 1) % len(players)]
        self.match = Match.deal(self.lobby, self.title, players, first, seed, lesson)

    def put_away(self) -> None:
        """Leave the present game, if any. An unfinished one stays saved."""
        if self.match:
            for member, prompt in zip(self.roster.seats, self.match.prompts, strict=True):
                member.prompt = prompt
            if self._saver:
                self._saver.put_away(self.match)
        self.match, self.paused = None, False
        self.pacing.run(None)
        self.audience.new_game()

    def play(self, member: Member, request: requests.Move) -> None:
        seat = self.roster.seat_of(member)
        if seat is None:
            raise Refusal("not_seated", "You are watching. Sit down to play in the next game.")
        if self.match is None or self.match.outcome:
            raise Refusal("not_playing", "No game is being played. Wait for the deal.")
        move = self.match.check(seat, request.prompt, request.move)
        self.pacing.heard_from(seat)
        self.advance(seat, move)

    def advance(self, seat: int | None, move: Move) -> None:
        assert self.match is not None
        events = self.match.advance(seat, move)
        if outcome := self.match.outcome:
            for winner in outcome.winners:
                self.roster.seats[winner].wins += 1
            self.changed(events)
            return
        if self._saver:
            self._saver.save(self.match)
        self.pacing.run(None if self.paused else self.match)
        self.audience.show(self._view, events)

    # The room

    def changed(self, events: Sequence[Event] = ()) -> None:
        """Settle, save and tell, after anything but an ordinary move."""
        if self.closed:
            return
        self._settle()
        self.save()
        self.pacing.run(None if self.paused else self.match)
        self._patience.keep(self._impatience())
        self.audience.queue_table(self._describe())
        if match := self.match:
            self.audience.queue_deck(messages.Deck(match.game.name, match.header.deck))
        self.audience.show(self._view, events)
        self.audience.flush()
        self._deliver_records()
        self.on_change()

    def _deliver_records(self) -> None:
        """Everyone who played gets the record, even if they come back in the middle of the next game."""
        match = self.match
        if match and match.outcome and not match.lesson and match is not self._recorded:
            self._recorded = match
            parts = records.parts(match.header.id, records.pack(match.header, match.steps))
            self.audience.post([member for member in self.roster.seats if not member.bot], parts)
        self.audience.deliver_post()

    def save(self) -> None:
        if self.match and self._saver:
            self._saver.save(self.match, self._seating())

    def close(self) -> None:
        message = "The host has closed the table."
        if self.phase == "playing" and self._saver and self._saver.is_current(self.match):
            message += " The game is saved: join again when it is resumed, and your seat will be there."
        self.closed = True
        self._patience.keep({})
        self.put_away()
        for member in list(self.audience.lines):
            self.audience.disconnect(member, messages.Bye("closed", message))
        if self._saver:
            self._saver.close()

    def _settle(self) -> None:
        roster = self.roster
        people = [member for member in roster.seats if not member.bot]
        if self.phase != "playing" and people and all(member.gone for member in people):
            self.put_away()  # ready for whoever comes next
            self._has_dealt = False
            self.locked = self.locked and any(member.identity == HOST for member in roster.connected)
        if self.match is None:
            roster.seats = roster.next_seats()
            enough = self.start_at and sum(map(roster.is_here, roster.seats)) >= self.start_at
            if enough and not self._has_dealt and not self.lobby.obstacle(len(roster.seats)):
                self.start()
        if self.starter not in roster.next_seats():
            self.starter = None
        if self.paused and all(roster.is_here(m) or m.stand_in for m in roster.seats):
            self.paused = False
            self.audience.restart_clocks()
        roster.settle_controls()

    def _impatience(self) -> dict[Hashable, Alarm]:
        """A table with no host must not be kept for ever by people who have gone."""
        roster = self.roster
        alarms: dict[Hashable, Alarm] = {}
        if self.phase != "playing":
            for member in roster.seats:
                if not roster.is_here(member) and not member.gone:
                    alarms[member.id] = Alarm(PATIENCE, partial(self._give_up_on, member))
        waiting = roster.waiting()
        if waiting and roster.controls is None:
            seconds = PATIENCE if self.phase == "playing" else 0
            alarms["controls", waiting[0].id, seconds] = Alarm(seconds, partial(self._hand_over, waiting[0]))
        return alarms

    def _give_up_on(self, member: Member) -> None:
        member.gone = True
        self.changed()

    def _hand_over(self, member: Member) -> None:
        self.roster.controls = member
        self.changed()

    def _view(self, seat: int | None) -> messages.View:
        match = self.match
        if match is None:
            prompt = 0 if seat is None else self.roster.seats[seat].prompt
            return messages.View("lobby", seat, prompt, [], None, [m.name for m in self.roster.seats], [])
        return messages.View(
            phase=self.phase,
            seat=seat,
            prompt=0 if seat is None else match.prompts[seat],
            legal=[] if seat is None else list(match.legal[seat]),
            game=match.rules.view(match.state, seat),
            names=match.header.names[:],
            clocks=self.pacing.clocks(seat),
            hint=match.hint,
        )

    def _describe(self) -> messages.TableInfo:
        lobby, roster = self.lobby, self.roster
        seats = len(roster.next_seats())
        obstacle = lobby.obstacle(seats)
        return messages.TableInfo(
            title=self.title,
            you=0,  # the audience fills in this and the rejoin code for each reader
            controls=roster.controls.id if roster.controls else None,
            people=roster.people(),
            game=lobby.game.name,
            deck=lobby.deck_id,
            decks=lobby.decks,
            settings=lobby.settings,
            starter=self.starter.id if self.starter else None,
            turn_time=self.pacing.turn_time,
            locked=self.locked,
            paused=self.paused,
            obstacle=obstacle,
            warning=None if obstacle else lobby.rules.warning(seats),
            invite=self.invite,
            rejoin_code=None,
        )

    def _seating(self) -> Seating:
        return Seating(
            table=self.id,
            members=list(self.roster.members.values()),
            seats=[member.id for member in self.roster.seats],
            starter=self.starter.id if self.starter else None,
            deck_id=self.lobby.deck_id,
            turn_time=self.pacing.turn_time,
            bot_delay=self.pacing.bot_delay,
            locked=self.locked,
            code=self.code,
            doors=self.doors,
        )
