"""The baselines: the least that Textual can do. With `grid`, a cursor on 42 tiles drawn by `render_line`."""

import sys

from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

TILE, CURSOR = Style(bgcolor="#884422"), Style(bgcolor="#ffcc66")


class Grid(Widget, can_focus=True):
    column = 0

    def render_line(self, y):
        styles = [CURSOR if y < 2 and column == self.column else TILE for column in range(7)]
        return Strip([Segment(" Ready  ", style) for style in styles] if y < 12 else [])

    def on_key(self, event):
        before, self.column = self.column, (self.column + (1 if event.key == "right" else -1)) % 7
        self.refresh(*(Region(column * 8, 0, 8, 2) for column in (before, self.column)))


class Bare(App):
    def compose(self):
        yield Grid() if "grid" in sys.argv else Static("Ready")


if __name__ == "__main__":
    Bare().run()
