"""What a board adds when people share the terminal: face-down cards, and the buttons that turn them."""

from kitchen_tui.games.api import Move
from kitchen_tui.games.scene import AnyScene
from kitchen_tui.games.sharing import Cover, Interrupt, Look
from kitchen_tui.ui.terminal.board.actions import BoardButton, BoardItem
from kitchen_tui.ui.terminal.board.layout import AnyLayout
from kitchen_tui.ui.terminal.board.pieces import CardBack

NAME_CELLS, CROWDED_NAME_CELLS = 10, 5


def turn_over(scene: AnyScene) -> Move | None:
    """The move that shows the cards of whoever has the screen, or hides them again."""
    if scene.shared and scene.shared.can_cover:
        return Cover()
    return next((move for move in scene.legal if isinstance(move, Look)), None)


def interrupts(scene: AnyScene) -> list[Interrupt]:
    return [move for move in scene.legal if isinstance(move, Interrupt)]


def buttons(layout: AnyLayout) -> list[BoardButton]:
    move = turn_over(layout.scene)
    if isinstance(move, Look):
        return [BoardButton("look", "Show cards", move, "good", "h")]
    return [BoardButton("cover", "Hide", move, "muted", "h")] if move else []


def interrupt_buttons(layout: AnyLayout, verb: str) -> list[BoardButton]:
    """One for each person, with their seat's number as its key."""
    offers, found = interrupts(layout.scene), []
    cells = NAME_CELLS if len(offers) < 4 else CROWDED_NAME_CELLS
    for move in offers:
        name = layout.theme.fit(layout.scene.names[move.seat], cells).rstrip()
        label = f"{name} {verb}" if len(offers) <= (1 if layout.portrait else 2) else name
        found.append(BoardButton(f"interrupt {move.seat}", label, move, "alarm", str(move.seat + 1)))
    return found


def back(scene: AnyScene, name: str, label: str = "") -> BoardItem:
    """A card of a covered hand. Choosing it uncovers the hand, if its owner has the screen."""
    move = turn_over(scene)
    return BoardItem(name, CardBack(label), move, "show the cards" if move else "", "This hand is face down")
