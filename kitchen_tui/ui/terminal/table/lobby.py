"""Between games: who is here, what they will play, and how others get in."""

from dataclasses import replace

from rich.console import Group, RenderableType
from rich.style import Style
from rich.styled import Styled
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size

from kitchen_tui.games.game import SEATS
from kitchen_tui.table.protocol import requests
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.table import menus
from kitchen_tui.ui.terminal.table.options import game_options, suggestion
from kitchen_tui.ui.terminal.table.qr_code import QrCode
from kitchen_tui.ui.terminal.table.session import TableSession
from kitchen_tui.ui.terminal.themed_app import STANDARD, ThemedApp
from kitchen_tui.ui.terminal.widgets.buttons import ButtonRow, ItemButton
from kitchen_tui.ui.terminal.widgets.logo import pixels
from kitchen_tui.ui.terminal.widgets.menu import Item, Menu, action_item
from kitchen_tui.ui.terminal.widgets.page import Prose

BESIDE_CODE = Size(50, 9)  # the columns and rows that the rest of the lobby needs
ROWS_FOR_TALK = 19  # beside the QR code, with the options and the invitation
TALK_SHOWN = 60  # lines
ROLES = {"chat": "text", "plain": "muted", "alarm": "alarm", "good": "good"}  # by a note's tone

# Each figure in pixels (hat, seat colour, line), and in ASCII.
COOK = (["hhhhhhh", "hhhhhhh", ".hhhhh.", ".sssss.", ".s.s.s.", ".sssss."], [" (~~~) ", " |___| ", " (o_o) "])
BOT = (["...h...", "...l...", ".sssss.", "ls.s.sl", ".sssss.", ".slsls."], ["   o   ", " __|__ ", " [o_o] "])
CHAIR = (
    [".......", ".l.....", ".l.....", ".lllll.", ".l...l.", ".l...l."],
    [" |     ", " |___  ", " |   | "],
)


class Lobby(Vertical):
    """The seats, the options, the chat and the invitation. For a thumb, buttons open the two menus."""

    app: ThemedApp
    BINDINGS = [*keys.LOBBY]

    def __init__(self, session: TableSession) -> None:
        super().__init__()
        self._session = session
        self.qr_code = QrCode()

    def compose(self) -> ComposeResult:
        yield Container(*map(Seat, range(SEATS[-1])), id="seats")
        yield Prose(id="summary")
        with Vertical(id="body"):
            yield self.qr_code
            with Horizontal(id="middle"):
                yield Menu("options", "On the menu")
                with Vertical(id="talk", classes="panel") as talk:
                    talk.border_title = "Table talk"
                    yield Prose(id="obstacle")
                    yield VerticalScroll(Prose(), id="said", can_focus=False)
            yield Menu("invite", "Invite")
        yield ButtonRow("options_menu", "invite_menu", "chat", "table_menu", name="thumb")
        yield ButtonRow("start", "suggestion", "add_bot", "seat", "lock", "everyone", name="main")
        yield Prose(id="hint")

    def update_widgets(self) -> None:
        session, table, touch = self._session, self._session.table, self.app.ui_theme.touch
        for seat in self.query(Seat):
            seat.show_place(session)
        self._show_qr_code()
        self.set_class(
            bool(table.invite.port) and not touch and self.app.size.height == STANDARD.height, "low"
        )
        options, invitation = game_options(session), menus.invitation(session, touch=touch)
        self.query_one("#options", Menu).show(options)
        self.query_one("#summary", Prose).show(
            (
                f" {self.app.ui_theme.glyphs.dot} ".join(f"{it.label} {it.value}" for it in options[1:4]),
                "muted",
            ),
            *((table.invite.web_url or item.value, "text") for item in invitation[:1]),
        )
        invite = self.query_one("#invite", Menu)
        invite.show([item for item in invitation if item.id != "qr_code" or not self.qr_code.display])
        title = "Invite (the phones' link is not encrypted)" if table.invite.web_url else "Invite"
        if invite.border_title != title:
            invite.border_title = title
        invite.set_class(not invitation, "empty")
        fingerprint = Content(f"SSH key {key}" if (key := table.invite.ssh_fingerprint) else "")
        if (invite.border_subtitle or "") != fingerprint.markup:
            invite.border_subtitle = fingerprint
        obstacle = self.query_one("#obstacle", Prose)
        suggested = suggestion(session)
        advice = [it.hint + ("" if touch else " Press f.") for it in suggested]
        words = table.obstacle or " ".join(advice) or table.warning
        obstacle.show((words or "", "accent"))
        obstacle.display = bool(words)
        talk = [(note.text, ROLES[note.tone]) for note in session.talk.notes][-TALK_SHOWN:]
        hello = "Tap Chat to say hello." if touch else "Press / to say hello."
        self.query_one("#said Prose", Prose).show(*talk or [(hello, "muted")])
        self.query_one("#said").scroll_end(animate=False)
        self.query_one("#thumb", ButtonRow).show(
            [
                action_item("options_menu", "Options"),
                *[action_item("invite_menu", "Invite"), action_item("chat", "Chat")] * bool(invitation),
                action_item("table_menu", "Menu"),
            ]
        )
        everyone = Item(
            "everyone", "Everyone", "table_menu", hint="Players, watchers and the evening's wins."
        )
        more = [] if touch else [*menus.lock(session), everyone]
        buttons = [self._start(), *(suggested or menus.add_bot(session)), *menus.sit_or_watch(session), *more]
        self.query_one("#main", ButtonRow).show(buttons)

    def _show_qr_code(self) -> None:
        """A small window gives it the room only where guests will look for it: a host's or a watcher's."""
        app, session = self.app, self._session
        wanted = not app.ui_theme.touch and (
            app.shape == "large" or session.party.machine or session.watching
        )
        room = Size(app.size.width - BESIDE_CODE.width, app.size.height - BESIDE_CODE.height)
        self.qr_code.show(session.table.invite.web_url if wanted else None, room)
        narrow = self.qr_code.display and app.shape != "large"
        self.update_classes({"narrow": narrow, "crowded": narrow and room.height < ROWS_FOR_TALK})

    def _start(self) -> Item:
        session, touch = self._session, self.app.ui_theme.touch
        if not session.state.is_dealer:
            hint = f"{session.controller} will start the game."
            return Item("start", "Waiting to start", hint=hint, role="muted")
        if not session.table.obstacle:
            hint = "All set." if touch else "All set. Press Enter to deal."
        elif len(session.table.seated) < SEATS[0]:
            hint = "Invite a friend, or add a bot." if touch else "Invite a friend, or press b to add a bot."
        else:
            hint = session.table.obstacle if self.has_class("crowded") else "Not yet: see above."
        role = "muted" if session.table.obstacle else "good"
        return Item("start", "Start the game", requests.Start(), hint=hint, role=role)


class Seat(ItemButton):
    """One of the six places, with a little cook in it once it is taken."""

    def __init__(self, place: int) -> None:
        super().__init__(f"seat-{place}")
        self._place = place
        self._person: Person | None = None

    def show_place(self, session: TableSession) -> None:
        seated = session.table.seated
        self._person = seated[self._place] if self._place < len(seated) else None
        offers = [
            *(replace(it, label="+ add a bot") for it in menus.add_bot(session)),
            *(replace(it, label="+ a person") for it in menus.add_person(session)),
        ]
        if self._person:
            item = replace(
                menus.person_item(session, self._person), value=", ".join(session.tags(self._person))
            )
        elif self._place - len(seated) < len(offers):
            item = offers[self._place - len(seated)]
        else:
            item = Item("free", "free")
        self.can_focus = item.id != "free"
        self.show(item)
        self.refresh()

    def render(self) -> RenderableType:
        theme, person, width = self.app.ui_theme, self._person, self.size.width
        colors, color = theme.colors, theme.colors.seats[self._place]
        if self.item is None:
            return ""
        art, letters = CHAIR if person is None else BOT if person.bot else COOK
        skin = color if person and not person.away else colors.line
        if theme.ascii:
            figure = Text("\n".join(letters), Style(color=skin))
        else:
            paints = {"h": colors.card if theme.dark else colors.line, "s": skin, "l": colors.line}
            figure = pixels(art, paints, 2 if self.size.height >= 8 else 1)
        rows = [Text.assemble(" " * ((width - row.cell_len) // 2), row) for row in figure.split()]
        if person and person.wins:
            rows[-1].append(f"{theme.glyphs.star}{person.wins}", Style(color=colors.cursor, bold=True))
        name = (
            Style(color=color, bold=True)
            if person
            else theme.style("accent" if self.item.choice else "muted")
        )
        name = theme.badge() if self.has_focus and not theme.touch else name
        rows.append(Text.assemble(" ", (theme.fit(self.item.label, width - 2, "center"), name)))
        tags = theme.style("alarm" if person and person.away else "muted")
        rows.append(Text(theme.fit(self.item.value, width, "center"), tags))
        return Styled(Group(*rows), theme.style())
