"""The way to another language, for someone who cannot read this one."""

from kitchen_tui.present.commands import OpenLanguages
from kitchen_tui.present.items import Item
from kitchen_tui.present.settings import other_languages
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.widgets.buttons import PADDING, ItemButton


class LanguageButton(ItemButton, can_focus=False):
    """It lists the other languages by their own names or, where room is short, by their codes."""

    def __init__(self) -> None:
        super().__init__("languages")

    def show_in(self, cells: int) -> None:
        theme, others = self.app.ui_theme, other_languages()
        key = "" if theme.touch else f"({keys.key_for(OpenLanguages()).upper()})"
        # A code in Latin letters says little to someone who reads another script.
        short = [
            code.upper() if name[0].isascii() or theme.ascii else name[:2] for code, name in others.items()
        ]
        lists = [list(others.values()), *(short[:count] for count in range(len(short), 0, -1))]
        labels = [" ".join([theme.icon("🌐"), *names, key]).strip() for names in lists]
        label = next((it for it in labels if theme.width(it) + PADDING <= cells), labels[-1])
        self.show(Item("languages", label, OpenLanguages()) if others else None)
