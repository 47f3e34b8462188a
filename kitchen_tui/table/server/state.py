"""What a table holds, and how that looks to its members and in the store. Only `Table` changes it."""

from msgspec.structs import replace

from kitchen_tui.table.protocol import messages
from kitchen_tui.table.server.admission import Admission
from kitchen_tui.table.server.match import Match, Setup
from kitchen_tui.table.server.roster import Roster
from kitchen_tui.table.server.timers import MoveTimers
from kitchen_tui.table.storage.formats import Member, Seating
from net.addresses import format_address
from net.code import link_secret


class TableState:
    """A table's fields, and what is read from them: views, the `table` message and the seating."""

    admission: Admission
    move_timers: MoveTimers

    def __init__(self, seating: Seating, title: str, setup: Setup, match: Match | None) -> None:
        self.id = seating.table
        self.instance = seating.instance
        self.title = title
        self.setup = setup
        self.match = match
        self.roster = Roster(seating.members, seating.seats)
        self.starter = self.roster.members.get(seating.starter or 0)
        self.locked = seating.locked
        self.code = seating.code
        self.doors = seating.doors
        self.invite = messages.Invite()
        self.waiting = self.phase == "playing"  # a resumed game, until its players are back
        self.paused_by: Member | None = None

    @property
    def phase(self) -> messages.Phase:
        if self.match is None:
            return "lobby"
        return "over" if self.match.outcome else "playing"

    @property
    def _match_id(self) -> str | None:
        return self.match.header.id if self.match else None

    @property
    def paused(self) -> bool:
        return self.waiting or self.paused_by is not None

    @property
    def link_secret(self) -> str | None:
        return link_secret(self.doors.web_key, self.code) if self.code and self.doors.web_key else None

    def invitation(self) -> messages.Invite:
        invite, url = self.invite, None
        if invite.web_port:
            url = f"http://{format_address(invite.addresses[0], invite.web_port)}/{self.link_secret or ''}"
        key = invite.ssh_fingerprint if invite.ssh_port else None
        return replace(invite, private=bool(self.code and invite.port), web_url=url, ssh_fingerprint=key)

    def _view(self, seat: int | None) -> messages.View:
        match = self.match
        if match is None:
            prompt = 0 if seat is None else self.roster.seats[seat].prompt
            return messages.View("lobby", seat, prompt, [], None, [m.name for m in self.roster.seats], [])
        return messages.View(
            phase=self.phase,
            seat=seat,
            prompt=0 if seat is None else match.prompts[seat],
            legal=[] if seat is None or self.paused_by else list(match.legal[seat]),
            game=match.rules.view(match.state, seat),
            names=match.header.names[:],
            clocks=self.move_timers.clocks(seat),
            hint=match.hint,
            cue=match.cue,
        )

    def _describe(self) -> messages.TableInfo:
        setup, roster = self.setup, self.roster
        seats = len(roster.next_seats())
        obstacle = setup.obstacle(seats)
        return messages.TableInfo(
            title=self.title,
            you=0,  # the broadcaster fills in this and the rejoin code for each reader
            controls=roster.controller.id if roster.controller else None,
            people=roster.people(has_aid=setup.game.aid is not None),
            game=setup.game.name,
            deck=setup.deck_id,
            decks=setup.decks,
            settings=setup.settings,
            starter=self.starter.id if self.starter else None,
            turn_time=self.move_timers.turn_time,
            locked=self.locked,
            paused=self.paused,
            obstacle=obstacle,
            warning=None if obstacle else setup.rules.warning(seats),
            invite=self.invitation(),
            rejoin_code=None,
            paused_by=self.paused_by.id if self.paused_by else None,
            pace=self.move_timers.pace or "custom",
        )

    def _seating(self) -> Seating:
        return Seating(
            table=self.id,
            members=list(self.roster.members.values()),
            seats=[member.id for member in self.roster.seats],
            starter=self.starter.id if self.starter else None,
            deck_id=self.setup.deck_id,
            turn_time=self.move_timers.turn_time,
            bot_delay=self.move_timers.bot_delay,
            pace=self.move_timers.pace,
            locked=self.locked,
            code=self.code,
            doors=self.doors,
            instance=self.instance,
            match=self._match_id,
            revoked=sorted(self.admission.revoked),
        )
