"""The dialogs that change preferences: the settings, and a quick game's opponents."""

from kitchen_tui.games import LEVELS
from kitchen_tui.table.storage.preferences import MAX_OPPONENTS
from kitchen_tui.ui.terminal.theme import locale_is_utf8
from kitchen_tui.ui.terminal.themed_app import ThemedApp
from kitchen_tui.ui.terminal.widgets.dialogs import MenuDialog, message_dialog
from kitchen_tui.ui.terminal.widgets.menu import Item


def settings_dialog(app: ThemedApp) -> MenuDialog:
    def switch(field: str, label: str, hint: str) -> Item:
        on = getattr(app.preferences, field)
        change = _prefer(field, not on)
        return Item(field, label, change, "on" if on else "off", hint, previous=change)

    def rows() -> list[Item]:
        theme, other = ("dark", "light") if app.ui_theme.dark else ("light", "dark")
        change = _prefer("theme", other)
        return [
            Item("theme", "Theme", change, theme, "Dark or light colours.", previous=change),
            switch("ascii", "ASCII only", "No emoji or box art, for a terminal that draws them badly.")
            if locale_is_utf8()
            else Item("ascii", "ASCII only", None, "on", "Always on here, because the locale is not UTF-8."),
            switch("motion", "Motion", "Brief animations for flips, dishes and wins."),
            switch("bell", "Bell", "Ring the terminal's bell when a move is wanted here."),
            switch("hints", "Hints", "In Recipe Rummy, point out what to take, swap and discard."),
        ]

    return MenuDialog("Settings", rows, out="Done")


def opponents_dialog(app: ThemedApp) -> MenuDialog:
    """A row for each bot, and one more to add another."""

    def rows() -> list[Item]:
        levels = app.preferences.opponent_levels
        return [_bot_row(levels, place) for place in range(min(len(levels) + 1, MAX_OPPONENTS))]

    return MenuDialog("Opponents", rows, "The bots that a quick game deals in.", out="Done")


def report_unread_settings(app: ThemedApp) -> None:
    """Say why the stored settings were not read, on the first screen that calls this."""
    if problem := app.preferences.problem:
        app.preferences.problem = None
        app.push_screen(message_dialog("Your settings were not read", problem))


def _bot_row(levels: list[str], place: int) -> Item:
    now = levels[place] if place < len(levels) else ""
    values = [*LEVELS, *[""] * (place > 0 and place >= len(levels) - 1)]  # only the last can be taken away

    def step(by: int) -> str:
        changed = [*levels[:place], values[(values.index(now) + by) % len(values)], *levels[place + 1 :]]
        return _prefer("opponents", ",".join(filter(None, changed)))

    return Item(f"bot {place}", f"Bot {place + 1}", step(1), now or "none", previous=step(-1))


def _prefer(field: str, value: object) -> str:
    return f"app.prefer({field!r}, {value!r})"
