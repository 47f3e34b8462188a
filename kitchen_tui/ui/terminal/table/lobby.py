"""Between games: who is here, what they will play, and how others get in."""

from rich.console import Group, RenderableType
from rich.style import Style
from rich.styled import Styled
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size

from kitchen_tui.games.game import SEATS
from kitchen_tui.present import commands, dialogs, invitation, lobby, options, people
from kitchen_tui.present.items import Item
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.text import series, tr
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.board.pieces import short_name
from kitchen_tui.ui.terminal.table.qr_code import QrCode
from kitchen_tui.ui.terminal.themed_app import STANDARD, ThemedApp
from kitchen_tui.ui.terminal.widgets.buttons import PADDING, ButtonRow, ItemButton
from kitchen_tui.ui.terminal.widgets.logo import pixels
from kitchen_tui.ui.terminal.widgets.menu import MenuList
from kitchen_tui.ui.terminal.widgets.page import Prose, set_border_title
from kitchen_tui.ui.terminal.wrapping import wrap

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
                yield MenuList("options", is_panel=True)
                with Vertical(id="talk", classes="panel"):
                    yield Prose(id="obstacle")
                    yield VerticalScroll(Prose(), id="said", can_focus=False)
            yield MenuList("invite", is_panel=True)
        yield ButtonRow("options_menu", "invite_menu", "chat", "table_menu", name="thumb")
        yield ButtonRow("start", "suggestion", "add_bot", "seat", "lock", "everyone", name="main")
        yield Prose(id="hint")

    def update_widgets(self) -> None:
        session, touch = self._session, self.app.ui_theme.touch
        names = [person.name for person in session.table.seated]
        for seat, place in zip(self.query(Seat), lobby.places(session), strict=True):
            seat.show_place(place, names, session.tags(place.person) if place.person else [])
        self._show_qr_code()
        is_low = bool(session.table.invite.port) and not touch and self.app.size.height == STANDARD.height
        self.set_class(is_low, "low")
        rows, ways_in = options.game_options(session), invitation.rows(session)
        self._show_options(rows, ways_in)
        self._show_invitation(ways_in)
        self._show_talk()
        self._show_buttons(has_invitation=bool(ways_in))

    def _show_options(self, rows: list[Item], ways_in: list[Item]) -> None:
        menu, link = self.query_one("#options", MenuList), self._session.table.invite.web_url
        set_border_title(menu, tr("On the menu"))
        menu.show(rows)
        summary = f" {self.app.ui_theme.glyphs.dot} ".join(
            options.with_value(row.label, row.value) for row in rows[1:4]
        )
        address = [(link or row.value, "text") for row in ways_in[:1]]
        self.query_one("#summary", Prose).show((summary, "muted"), *address)

    def _show_invitation(self, ways_in: list[Item]) -> None:
        menu, invite = self.query_one("#invite", MenuList), self._session.table.invite
        menu.show([item for item in ways_in if item.id != "qr_code" or not self.qr_code.display])
        menu.set_class(not ways_in, "empty")
        set_border_title(
            menu, tr("Invite (the phones' link is not encrypted)") if invite.web_url else tr("Invite")
        )
        key = invite.ssh_fingerprint
        fingerprint = Content(tr("SSH key {fingerprint}", fingerprint=key) if key else "")
        if (menu.border_subtitle or "") != fingerprint.markup:
            menu.border_subtitle = fingerprint

    def _show_talk(self) -> None:
        set_border_title(self.query_one("#talk"), tr("Table talk"))
        obstacle, caution = self.query_one("#obstacle", Prose), lobby.caution(self._session)
        obstacle.show((caution, "accent"))
        obstacle.display = bool(caution)
        talk = [(note.line, ROLES[note.tone]) for note in self._session.talk.notes][-TALK_SHOWN:]
        hello = tr("Tap Chat to say hello.") if self.app.touch else tr("Press {key} to say hello.", key="/")
        self.query_one("#said Prose", Prose).show(*talk or [(hello, "muted")])
        self.query_one("#said").scroll_end(animate=False)

    def _show_buttons(self, *, has_invitation: bool) -> None:
        session = self._session
        menus = [Item("options_menu", tr("Options"), commands.OpenOptions())]
        if has_invitation:
            menus += [Item("invite_menu", tr("Invite"), commands.OpenInvitation()), dialogs.chat_item()]
        menus.append(Item("table_menu", tr("Menu"), commands.OpenTableMenu()))
        self.query_one("#thumb", ButtonRow).show(menus)
        buttons = lobby.buttons(session)
        if not self.app.touch:
            hint = tr("Players, watchers and the evening's wins.")
            everyone = Item("everyone", tr("Everyone"), commands.OpenTableMenu(), hint=hint)
            for extra in [*people.lock(session, short=True), everyone]:  # the table's menu has them too
                if self._fit_in_a_row([*buttons, extra]):
                    buttons.append(extra)
        self.query_one("#main", ButtonRow).show(buttons)

    def _fit_in_a_row(self, buttons: list[Item]) -> bool:
        widths = (self.app.ui_theme.width(button.label) + PADDING + 1 for button in buttons)
        return sum(widths) < self.app.size.width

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


class Seat(ItemButton):
    """One of the six places, with a little cook in it once it is taken."""

    def __init__(self, place: int) -> None:
        super().__init__(f"seat-{place}")
        self._place = place
        self._person: Person | None = None
        self._names: list[str] = []
        self._tags: list[str] = []

    def show_place(self, place: lobby.Place, names: list[str], tags: list[str]) -> None:
        """`names` are those of all who are seated."""
        self._person, self._names, self._tags = place.person, names, tags
        self.can_focus = place.item.id != "free"
        self.show(place.item)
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
        if person:
            label, below = short_name(theme, self._names, self._place, width - 2), self._tags_for(width)
            below_style = theme.style("alarm" if person.away else "muted")
        else:
            label, below, *_ = *wrap(theme.spell(self.item.label), width - 2, 2), ""
            below_style = theme.style("accent")
        rows.append(Text.assemble(" ", (theme.fit(label, width - 2, "center"), name)))
        rows.append(Text(theme.fit(below, width, "center"), below_style))
        return Styled(Group(*rows), theme.style())

    def _tags_for(self, cells: int) -> str:
        """As many as fit whole. The hint has them all."""
        lists = [series(self._tags[:count]) for count in range(len(self._tags), 0, -1)] or [""]
        return next((words for words in lists if self.app.ui_theme.width(words) <= cells), lists[-1])
