"""The settings dialog, the same at home and at a table."""

from kitchen_tui.ui.theme import locale_is_utf8
from kitchen_tui.ui.widgets.dialogs import MenuDialog
from kitchen_tui.ui.widgets.menu import Item
from kitchen_tui.ui.widgets.page import Choice


class SettingsDialog(MenuDialog):
    def __init__(self) -> None:
        super().__init__("Settings", self._rows, out="Done")

    def _rows(self) -> list[Item]:
        theme, other = ("dark", "light") if self.app.ui_theme.dark else ("light", "dark")
        return [
            _stepper("theme", "Theme", theme, other, "Dark or light colours."),
            self._switch("ascii", "ASCII only", "No emoji or box art, for a terminal that draws them badly.")
            if locale_is_utf8()
            else Item("ascii", "ASCII only", None, "on", "Always on here, because the locale is not UTF-8."),
            self._switch("motion", "Motion", "Brief animations for flips, dishes and wins."),
            self._switch("bell", "Bell", "Ring the terminal's bell when it is your turn."),
            self._switch("hints", "Hints", "In Recipe Rummy, point out what to take, swap and discard."),
        ]

    def _switch(self, field: str, label: str, hint: str) -> Item:
        on = getattr(self.app.preferences, field)
        return _stepper(field, label, "on" if on else "off", not on, hint)

    async def perform(self, choice: Choice | None) -> None:
        if isinstance(choice, str):
            await self.run_action(choice)

    def action_prefer(self, field: str, value: object) -> None:
        self.app.prefer(field, value)


def _stepper(field: str, label: str, shown: str, other: object, hint: str) -> Item:
    change = f"prefer({field!r}, {other!r})"
    return Item(field, label, change, shown, hint, previous=change)
