"""Lays out the row of buttons under a board: a bar for a keyboard, or tall ones for a thumb."""

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len
from textual.geometry import Region

from kitchen_tui.present.board.actions import BUTTONS, DISHES, BoardButton, Browse
from kitchen_tui.present.commands import Command, OpenLog
from kitchen_tui.text import tr, trc
from kitchen_tui.ui.terminal.board.layout import THUMB, AnyLayout
from kitchen_tui.ui.terminal.board.pieces import ButtonFace, Lines, label_room, short_name
from kitchen_tui.ui.terminal.board.target import Target
from kitchen_tui.ui.terminal.wrapping import longest_word, wrap

BAR_CELLS = 8  # of a countdown
MOST_SLACK = 32  # cells that one of a thumb's buttons may grow by


def button_bar(layout: AnyLayout, row: Region, aside: str) -> None:
    """One row: the cursor's tip or else the aside, then the countdown and the buttons."""
    buttons = [*layout.items.buttons(), *(button for button in _commands(layout) if button.key)]
    widths = [cell_len(button.label + _key_suffix(layout, button)) + 4 for button in buttons]
    row = _add_buttons(layout, row, buttons, widths)
    if (clock := countdown_bar(layout)) and row.width:
        seconds, bar, role = clock
        row, box = row.split_vertical(max(row.width - cell_len(seconds + bar) - 2, 0))
        layout.add(box, Lines(((f"{seconds} {bar}", role),), "surface"))
    tip, role = aside, "cursor" if layout.state.guide_text and layout.cursor.withheld else "muted"
    if (at := layout.pointing_at) and (target := layout.targets.get(at)):
        tip = target.about
        if target.verb and layout.state.playing:
            tip, role = tr("Enter: {action}", action=target.verb), "cursor"
            if at[0] == BUTTONS and cell_len(tip) + 2 > row.width:  # the button says the rest
                tip = trc("key", "Enter")
    layout.add(row, Lines(((f" {tip}" if row.width > BAR_CELLS else "", role),), "surface"))


def thumb_buttons(layout: AnyLayout, row: Region, aside: str) -> None:
    """The countdown, the game's buttons or else the aside, and the table's own commands."""
    own = layout.items.buttons()
    buttons = _without_extras(layout, row, [*own, *_table_buttons(layout, len(own))])
    least = sum(_least_width(layout, button, row.height) + 1 for button in buttons)
    if (clock := countdown_bar(layout)) and row.width - BAR_CELLS >= least - 1:
        seconds, bar, role = clock
        box, row = row.split_vertical(BAR_CELLS)
        layout.add(box, Lines(((seconds, role), (bar, role))[: box.height], align="center"))
    widths = [max(cell_len(button.label) + 2, THUMB.width) for button in buttons]
    if own and (slack := row.width - sum(widths) - len(widths)) > 0:
        widths[: len(own)] = [width + min(slack // len(own), MOST_SLACK) for width in widths[: len(own)]]
    row = _add_buttons(layout, row, buttons, widths).shrink((0, 0, 0, 1))
    if row.width > 15:
        layout.add(row, Lines(tuple((line, "muted") for line in wrap(layout.theme.spell(aside), *row.size))))


def _without_extras(layout: AnyLayout, row: Region, buttons: list[BoardButton]) -> list[BoardButton]:
    """At a crowded ending some give way, so that Play again is never on a second page."""
    for extra in ("command replay", "log", "dishes") if layout.scene.view.outcome else ():
        if sum(_least_width(layout, button, row.height) + 1 for button in buttons) - 1 > row.width:
            buttons = [button for button in buttons if button.id != extra]
    return buttons


def _table_buttons(layout: AnyLayout, own: int) -> list[BoardButton]:
    """Those that a keyboard has keys for. The log's shows where the game's `own` buttons leave room."""
    state, unread = layout.state, layout.state.log.unread
    if state.selection and state.selection.buttons:
        return []
    log = BoardButton("log", tr("Log"), OpenLog(), "muted")
    if unread:
        log = BoardButton("log", tr("Chat {count}", count=unread), OpenLog(), "accent")
    commands = _commands(layout)
    dishes = BoardButton("dishes", tr("Dishes"), Browse(DISHES), "muted")
    if state.caption:
        return commands
    if not own:
        return [dishes, log, *commands]
    return [log, *commands] if own + len(commands) <= (3 if unread else 2) else commands


def _commands(layout: AnyLayout) -> list[BoardButton]:
    return [
        BoardButton(f"command {item.id}", item.label, item.choice, "muted", key=item.key)
        for item in layout.state.commands
        if isinstance(item.choice, Command)
    ]


def _add_buttons(layout: AnyLayout, row: Region, buttons: Sequence[BoardButton], widths: list[int]) -> Region:
    """At the right of the row, narrowed as far as their labels allow. Returns what is left of the row.

    A label says what a button costs, so it is never cut. If they cannot all fit, they take turns.
    """
    least = [_least_width(layout, button, row.height) for button in buttons]
    if sum(least) + len(least) - 1 > row.width:
        room = row.width - THUMB.width
        columns = max(room // (max(least) + 1), 1)
        targets = [_target(layout, button, room // columns - 1, row.height) for button in buttons]
        layout.add_grid(BUTTONS, row, targets, columns, row.height)
        return row._replace(width=0)
    widths = [max(pair) for pair in zip(widths, least, strict=True)]
    while sum(widths) + len(widths) > row.width and widths != least:
        roomy = [index for index in range(len(widths)) if widths[index] > least[index]]
        widths[max(roomy, key=widths.__getitem__)] -= 1
    x = start = max(row.right - sum(widths) - len(widths), row.x)
    for button, width in zip(buttons, widths, strict=True):
        layout.add_item(
            BUTTONS, Region(x, row.y, width, row.height), _target(layout, button, width, row.height)
        )
        x += width + 1
    return row._replace(width=start - row.x)


def _least_width(layout: AnyLayout, button: BoardButton, rows: int) -> int:
    suffix = _key_suffix(layout, button)
    if button.seat is not None:
        return THUMB.width + 2 * cell_len(suffix)
    widths = range(THUMB.width, layout.area.width)
    return next((width for width in widths if _fits(layout, button.label + suffix, width, rows)), widths[-1])


def _fits(layout: AnyLayout, label: str, width: int, rows: int) -> bool:
    """Without breaking a word."""
    text, room = layout.theme.spell(label), label_room(width)
    if cell_len(text) > room * rows:
        return False
    return len(wrap(text, room, rows + 1)) <= rows and longest_word(text) <= room


def _target(layout: AnyLayout, button: BoardButton, width: int, rows: int) -> Target:
    label, suffix = button.label, _key_suffix(layout, button)
    if button.seat is not None and not _fits(layout, label + suffix, width, rows):
        label = short_name(
            layout.theme, layout.scene.names, button.seat, label_room(width) - cell_len(suffix)
        )
    return Target(button.id, ButtonFace(label + suffix, button.role), button.action, button.label)


def _key_suffix(layout: AnyLayout, button: BoardButton) -> str:
    """The key that presses it, in brackets. While the chat has the keys, only Ctrl+X gets through."""
    if button.key and not layout.touch:
        return f" ({button.key})"
    if layout.touch or button.purpose is None:
        return ""
    if not layout.has_keys and button.id in ("burn", "pass"):
        return f" ({trc('key', 'Ctrl+X')})" if button.purpose == "burn" else ""
    if isinstance(button.purpose, int):
        return f" ({button.purpose + 1})"
    names = {"main": trc("key", "Space"), "back": trc("key", "Backspace")}
    return f" ({(names | {'burn': 'X', 'pass': 'P', 'cards': 'H', 'dishes': 'V'})[button.purpose]})"


def countdown_bar(layout: AnyLayout) -> tuple[str, str, str] | None:
    """The seconds left, as a figure and as a bar, and their colour."""
    countdown, glyphs = layout.state.countdown, layout.theme.glyphs
    if countdown is None or (left := countdown.end - layout.now) <= 0:
        return None
    notch = max(countdown.seconds, left) / BAR_CELLS
    layout.redraw_after(min(left % 1, left % notch))
    bar = (glyphs.bullet * min(ceil(left / notch), BAR_CELLS)).ljust(BAR_CELLS, glyphs.dot)
    return trc("a countdown", "{seconds}s", seconds=ceil(left)), bar, "alarm" if left <= 5 else "muted"
