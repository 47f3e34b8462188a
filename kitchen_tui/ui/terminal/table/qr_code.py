"""The browser door's QR code: beside the lobby or a shared board, and in a dialog."""

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size
from textual.widgets import Static

from kitchen_tui.present.invitation import unencrypted
from kitchen_tui.present.items import close_item
from kitchen_tui.present.session import TableSession
from kitchen_tui.text import tr
from kitchen_tui.ui.qr import inverted, qr_cells, qr_rows
from kitchen_tui.ui.terminal.themed_app import ThemedApp
from kitchen_tui.ui.terminal.widgets.buttons import ButtonRow
from kitchen_tui.ui.terminal.widgets.dialogs import Dialog
from kitchen_tui.ui.terminal.widgets.page import Prose


class QrCode(Static):
    """It is out of sight with no link, with no room, and in ASCII, which has nothing to draw it with."""

    app: ThemedApp

    def show(self, link: str | None, room: Size) -> None:
        theme = self.app.ui_theme
        rows = qr_rows(link) if link and not theme.ascii else ()
        self.display = bool(rows) and len(rows[0]) <= room.width and len(rows) <= room.height
        if link and self.display:
            text = self._draw(link)
            if room.height >= len(rows) + 3:
                words = tr("Scan to join, or open")
                text.append(f"\n{words}\n{link.removeprefix('http://')}", theme.style("muted"))
            if text != self.content:
                self.update(text)

    def _draw(self, link: str) -> Text:
        theme = self.app.ui_theme
        if theme.depth == "none":  # there is only the terminal's own ink, which is dark in a light theme
            code = "\n".join(qr_rows(link))
            return Text(code if theme.dark else inverted(code))
        return Text("\n").join(
            Text.assemble(*((cell.glyph, Style(color=cell.ink, bgcolor=cell.paper)) for cell in row))
            for row in qr_cells(link)
        )


class QrDialog(Dialog[None]):
    def __init__(self, session: TableSession) -> None:
        super().__init__(tr("Join from a phone"), wide=True)
        self._session = session

    def contents(self) -> ComposeResult:
        yield Container(QrCode(), Prose(id="words"), id="scan")
        yield ButtonRow("close", name="thumb")

    def update_widgets(self) -> None:
        link, code = self._session.table.invite.web_url, self.query_one(QrCode)
        code.show(link, Size(self.app.size.width - 2, 17))
        words = self.query_one("#words", Prose)
        if link is None:
            words.show(tr("The host has shut this door."))
        else:
            how = tr("In a browser, open")
            if code.display:
                how = tr("Scan this with a phone on the same Wi-Fi, or open")
            words.show(how, (link, "accent"), "", (unencrypted(), "muted"))
        self.query_one(ButtonRow).show([close_item()])
