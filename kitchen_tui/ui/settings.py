"""The settings dialog, the same at home and at a table."""

from typing import TYPE_CHECKING

from kitchen_tui.ui.theme import locale_is_utf8
from kitchen_tui.ui.widgets.chooser import Item
from kitchen_tui.ui.widgets.dialogs import Dialog, Pick

if TYPE_CHECKING:
    from kitchen_tui.ui.app import Kitchen


def settings(app: "Kitchen") -> Dialog:
    def switch(label: str, field: str, hint: str) -> Item:
        on = getattr(app.preferences, field)
        return Item(label, value="on" if on else "off", step=lambda _: app.prefer(field, not on), hint=hint)

    def items() -> list[Item]:
        theme, other = ("dark", "light") if app.ui_theme.dark else ("light", "dark")
        return [
            Item(
                "Theme", value=theme, step=lambda _: app.prefer("theme", other), hint="Dark or light colours."
            ),
            switch("ASCII only", "ascii", "No emoji or box art, for a terminal that draws them badly.")
            if locale_is_utf8()
            else Item("ASCII only", value="on", hint="Always on here, because the locale is not UTF-8."),
            switch("Motion", "motion", "Brief animations for flips, dishes and wins."),
            switch("Bell", "bell", "Ring the terminal's bell when it is your turn."),
        ]

    return Pick("Settings", items, hints=True, out="Done")
