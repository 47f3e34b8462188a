"""Showing text. Textual reads a plain `str` as markup, so what people have typed never reaches it as one."""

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
