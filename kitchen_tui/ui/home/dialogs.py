"""The home screen's own dialogs: a quick game's opponents, and your record."""

from kitchen_tui.games import LEVELS
from kitchen_tui.table.storage.preferences import MAX_OPPONENTS
from kitchen_tui.table.storage.stats import Stats
from kitchen_tui.ui.widgets.dialogs import MenuDialog
from kitchen_tui.ui.widgets.menu import Item
from kitchen_tui.ui.widgets.page import Choice


class OpponentsDialog(MenuDialog):
    """A row for each bot, and one more to add another."""

    def __init__(self) -> None:
        super().__init__("Opponents", self._rows, "The bots that a quick game deals in.", out="Done")

    def _rows(self) -> list[Item]:
        levels = self.app.preferences.opponent_levels
        return [_bot_row(levels, place) for place in range(min(len(levels) + 1, MAX_OPPONENTS))]

    async def perform(self, choice: Choice | None) -> None:
        if isinstance(choice, str):
            await self.run_action(choice)

    def action_choose_levels(self, levels: str) -> None:
        self.app.prefer("opponents", levels)


def _bot_row(levels: list[str], place: int) -> Item:
    now = levels[place] if place < len(levels) else ""
    values = [*LEVELS, *[""] * (place > 0 and place >= len(levels) - 1)]  # only the last can be taken away

    def step(by: int) -> str:
        changed = [*levels[:place], values[(values.index(now) + by) % len(values)], *levels[place + 1 :]]
        return f"choose_levels({','.join(filter(None, changed))!r})"

    return Item(f"bot {place}", f"Bot {place + 1}", step(1), now or "none", previous=step(-1))


def record_dialog(title: str, people: list[Stats]) -> MenuDialog:
    """The first of `people` in full, and a row for each of the others."""
    first, *others = people
    rows = [Item(f"row {n}", label, value=value) for n, (label, value) in enumerate(first.details())]
    rows += [Item(f"other {n}", it.name, value=it.summary(), gap=not n) for n, it in enumerate(others)]
    return MenuDialog(
        title,
        lambda: rows,
        f"{first.name}: {first.summary()}.",
        out="Close",
        start="close" * (not others),
    )
