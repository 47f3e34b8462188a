"""The menus that change preferences: the settings, and a quick game's opponents."""

from kitchen_tui.games import LEVELS
from kitchen_tui.present.commands import OpenLanguages, OpenSettings, Prefer
from kitchen_tui.present.device import Device
from kitchen_tui.present.items import Item, Menu, numbered, on_or_off
from kitchen_tui.table.storage.preferences import MAX_OPPONENTS, Preferences
from kitchen_tui.text import language, offered, series, tr, trc


def settings_item() -> Item:
    return Item("settings", tr("Settings"), OpenSettings(), hint=tr("Colours, motion, sound and hints."))


def settings_menu(device: Device) -> Menu:
    preferences = device.preferences

    def switch(field: str, label: str, hint: str) -> Item:
        on = getattr(preferences, field)
        change = Prefer(field, not on)
        return Item(field, label, change, on_or_off(on), hint, previous=change)

    is_dark = preferences.theme != "light"
    change = Prefer("theme", "light" if is_dark else "dark")
    value = trc("theme", "dark") if is_dark else trc("theme", "light")
    rows = [Item("theme", tr("Theme"), change, value, tr("Dark or light colours."), previous=change)]
    if device.has_only_ascii:
        hint = tr("Always on here, because the locale is not UTF-8.")
        rows.append(Item("ascii", tr("ASCII only"), None, tr("on"), hint))
    elif device.kind == "terminal":
        hint = tr("No emoji or box art, for a terminal that draws them badly.")
        rows.append(switch("ascii", tr("ASCII only"), hint))
    rows.append(switch("motion", tr("Motion"), tr("Brief animations for flips, dishes and wins.")))
    if device.kind == "page":
        rows.append(
            switch("sound", tr("Sound"), tr("Short sounds and a buzz for your turn, a Burn! and a win."))
        )
    else:
        rows.append(switch("bell", tr("Bell"), tr("Ring the terminal's bell when a move is wanted here.")))
    hint = tr("In Recipe Rummy, point out what to take, swap and discard.")
    rows.append(switch("hints", tr("Hints"), hint))
    if device.kind == "terminal":  # the page has it in the table's menu
        rows.append(language_item())
    return Menu(tr("Settings"), rows, out=tr("Done"))


def language_item() -> Item:
    """Its value names the languages as they name themselves, for someone who cannot read its label."""
    return Item(
        "language", tr("Language"), OpenLanguages(), offered().get(language(), ""), series(offered().values())
    )


def other_languages() -> dict[str, str]:
    """Those that the reader could switch to: each one's own name, by its code."""
    return {code: own_name for code, own_name in offered().items() if code != language()}


def languages_menu() -> Menu:
    rows = [Item(code, own_name, Prefer("language", code)) for code, own_name in offered().items()]
    return Menu(tr("Language"), numbered(rows), out=tr("Close"), start=language())


def opponents_menu(preferences: Preferences) -> Menu:
    """A row for each bot, and one more to add another."""
    levels = preferences.opponent_levels
    rows = [_bot_row(levels, place) for place in range(min(len(levels) + 1, MAX_OPPONENTS))]
    return Menu(tr("Opponents"), rows, tr("The bots that a quick game deals in."), out=tr("Done"))


def level_label(level: str) -> str:
    labels = {
        "easy": trc("a bot's level", "easy"),
        "normal": trc("a bot's level", "normal"),
        "hard": trc("a bot's level", "hard"),
    }
    return labels.get(level, trc("no bot", "none"))


def _bot_row(levels: list[str], place: int) -> Item:
    now = levels[place] if place < len(levels) else ""
    values: list[str] = [*LEVELS]
    if place > 0 and place >= len(levels) - 1:  # only the last can be taken away
        values.append("")

    def step(by: int) -> Prefer:
        changed = [*levels[:place], values[(values.index(now) + by) % len(values)], *levels[place + 1 :]]
        return Prefer("opponents", ",".join(level for level in changed if level))

    label = tr("Bot {number}", number=place + 1)
    return Item(f"bot {place}", label, step(1), level_label(now), previous=step(-1))
