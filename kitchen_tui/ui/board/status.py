"""The rows under the board: the log, what to do now, the buttons and the countdown."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any, NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from kitchen_tui.games.scene import Scene
from kitchen_tui.ui.board.board import BUTTONS, Button
from kitchen_tui.ui.board.frame import Frame, Moment

TONES = {"plain": "text", "good": "good", "alarm": "alarm", "chat": "accent"}
BADGE_NAME = 12  # the most cells that a name takes from the status line
BAR = 8  # cells in a countdown's bar


class Note(NamedTuple):
    text: str
    tone: str


class Countdown(NamedTuple):
    seconds: float  # in all
    left: Moment


def order_of_play(scene: Scene[Any, Any]) -> Note:
    seats = len(scene.names)
    order = [scene.whom((scene.view.turn + step) % seats) for step in range(seats)]
    return Note(f"Order of play: {', '.join(order)}.", "plain")


def log(frame: Frame, region: Region, newest_first: Iterable[Note]) -> None:
    y = region.bottom
    for age, note in enumerate(newest_first):
        if y <= region.y:
            return
        role = "muted" if age and note.tone == "plain" else TONES[note.tone]
        for line in reversed(frame.wrap(note.text, region.width, y - region.y)):
            y -= 1
            frame.put(region.x, y, line, frame.theme.style(role), region.width)


def sentence(
    frame: Frame, region: Region, scene: Scene[Any, Any], words: str, *, guide: bool, refused: bool
) -> int:
    """Whose turn it is and what to do, at the foot of `region`. Returns its first row."""
    theme = frame.theme
    label, role = ("GUIDE", "good") if guide else _badge(frame, scene)
    label = f" {label} "
    indent = cell_len(label)
    width = region.width - indent - 2
    lines = frame.wrap(f"{frame.glyphs.cross} {words}" if refused else words, width, region.height)
    top = region.bottom - max(len(lines), 1)
    frame.fill(Region(region.x, top, region.width, region.bottom - top), theme.style(on="surface"))
    badge = theme.badge(role) if role else theme.seat(scene.view.turn, "surface", bold=True)
    frame.put(region.x, top, label, badge, indent)
    style = theme.style("alarm" if refused else "text", "surface", bold=refused or guide)
    for row, line in enumerate(lines):
        frame.put(region.x + indent + 1, top + row, line, style, width)
    return top


def _badge(frame: Frame, scene: Scene[Any, Any]) -> tuple[str, str]:
    if scene.view.outcome:
        return "GAME OVER", "accent"
    if scene.view.turn == scene.seat:
        return "YOUR TURN", "cursor"
    if scene.legal:
        return "YOUR CALL", "alarm"
    return f"{frame.theme.fit(scene.names[scene.view.turn], BADGE_NAME).rstrip()}'s turn", ""


def controls(
    frame: Frame, region: Region, buttons: Sequence[Button], countdown: Countdown | None, aside: str
) -> None:
    """One row: the cursor's tip or else the aside at the left, then the countdown and the buttons."""
    theme, y = frame.theme, region.y
    frame.fill(region, theme.style(on="surface"))
    labels = [f" {it.label} ({it.key.capitalize()}) " if it.key else f" {it.label} " for it in buttons]
    x = right = region.right - sum(cell_len(label) + 3 for label in labels)
    if countdown and frame.during(countdown.left):
        right = _countdown(frame, right, y, countdown)
    room = max(right - region.x - 2, 0)
    for button, label in zip(buttons, labels, strict=True):
        tip = f"Enter: {button.label}"
        tip = tip if cell_len(tip) <= room else f"Enter: {button.label.split()[0]}"
        box = Region(x, y, cell_len(label) + 2, 1)
        pointed = frame.spot((BUTTONS, button.label), box, button.action, tip)
        ends = frame.glyphs.right + frame.glyphs.left if pointed else "  " if frame.solid else "[]"
        style = theme.badge("cursor" if pointed else button.tone)
        if not (pointed or frame.solid):
            style = theme.style(button.tone, "surface", bold=True)
        x = frame.put(x, y, ends[0] + label + ends[1], style) + 1
    tip = frame.spots[frame.pointed].tip if frame.pointed in frame.spots else aside
    style = theme.style("cursor" if tip.startswith("Enter:") else "muted", "surface")
    frame.put(region.x + 1, y, tip, style, room)


def _countdown(frame: Frame, right: int, y: int, countdown: Countdown) -> int:
    left = countdown.left.start + countdown.left.seconds - frame.now
    notch = max(countdown.seconds, left) / BAR
    frame.expire(min(left % 1, left % notch))
    bar = (frame.glyphs.bullet * ceil(left / notch)).ljust(BAR, frame.glyphs.dot)
    words = f"{ceil(left)}s {bar} "
    frame.put(right - len(words), y, words, frame.theme.style("alarm" if left <= 5 else "muted", "surface"))
    return right - len(words)
