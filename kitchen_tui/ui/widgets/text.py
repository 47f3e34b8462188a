"""Showing and typing text. Textual reads a plain `str` as markup, so text reaches it only through these."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from kitchen_tui.ui.themed_app import ThemedApp


class Prose(Static):
    """Paragraphs of literal text, each in the colour of a role."""

    app: ThemedApp

    def show(self, *paragraphs: str | tuple[str, str]) -> None:
        """A paragraph is its text, or its text and role."""
        pairs = [(it, "") if isinstance(it, str) else it for it in paragraphs]
        spell = self.app.ui_theme.spell
        content = Content("\n").join(
            Content.styled(spell(text), role and f"$k-{role}") for text, role in pairs
        )
        if not (isinstance(self.content, Content) and content.is_same(self.content)):
            self.update(content, layout=self.styles.auto_dimensions)


class TitleBar(Horizontal):
    """A screen's top row. An alert takes the place of the game and the title."""

    def compose(self) -> ComposeResult:
        yield from (Prose(id=part) for part in ("game", "title", "aside"))

    def show(self, game: str, title: str, aside: str = "", alert: str = "") -> None:
        self.set_class(bool(alert), "alert")
        for part, text in {"game": game, "title": alert or title, "aside": aside}.items():
            self.get_child_by_id(part, Prose).show(text)
