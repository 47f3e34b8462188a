"""Every chef's hand at once, for a replay that is face up: a name, and then a row of cards."""

from rich.cells import cell_len
from textual.geometry import Region

from kitchen_tui.games.cookoff.deck import HAND_SIZE
from kitchen_tui.present import cookoff
from kitchen_tui.present.board.items import BoardItem
from kitchen_tui.text import tr
from kitchen_tui.ui.terminal.board import panels
from kitchen_tui.ui.terminal.board.canvas import Canvas, Piece
from kitchen_tui.ui.terminal.board.cookoff.targets import piece
from kitchen_tui.ui.terminal.board.layout import AnyLayout, cut
from kitchen_tui.ui.terminal.board.pieces import Lines, short_name

CARD_ROWS = 3  # the fewest for a card with its ingredients; with fewer, it is only a name
TALLEST = 7
NAME_CELLS = 9


def open_hands(layout: AnyLayout, region: Region) -> Region:
    """Returns what is left of the region under them."""
    hands, names = layout.items.open_hands(), layout.scene.names
    pitch = max(min(region.height // len(hands), TALLEST), 1)
    name_cells = min(max(map(cell_len, names)), NAME_CELLS, region.width // 7)
    for seat, hand in enumerate(hands):
        row, region = cut(region, pitch)
        if row.height < CARD_ROWS:
            row, _ = cut(row, 1)
        label, row = row.split_vertical(name_cells + 1)
        role = "accent" if seat == layout.scene.view.turn else "text"
        layout.add(label, Lines(((short_name(layout.theme, names, seat, name_cells), role),)))
        if not hand.items:
            panels.prose(layout, row, tr("No cards in hand."))
        width = (row.width + 1) // max(len(hand.items), HAND_SIZE)
        for index, item in enumerate(hand.items):
            box = Region(row.x + index * width, row.y, width - 1, row.height)
            layout.add(box, piece(layout, item) if row.height >= CARD_ROWS else _name_only(item))
    return region


def _name_only(item: BoardItem) -> Piece:
    face = item.face
    if isinstance(face, cookoff.RecipeCard):
        return CardName(face.name, f"${face.price}", face.role)
    assert isinstance(face, cookoff.ActionCard)
    return CardName(face.name, "", face.role)


class CardName(Piece, frozen=True):
    """A card's title band alone. The price gives way to the name."""

    name: str
    price: str
    tone: str

    def paint(self, canvas: Canvas) -> None:
        priced = f"{self.name} {self.price}".rstrip()
        words = priced if canvas.theme.width(priced) <= canvas.width else self.name
        canvas.put(0, 0, words, canvas.theme.badge(self.tone), canvas.width, "center")
