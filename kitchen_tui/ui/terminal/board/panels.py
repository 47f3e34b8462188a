"""Lays out the panels that every game has: the players, the ending, the log, the status and the buttons."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, clamp

from kitchen_tui.games.api import Outcome
from kitchen_tui.games.phrases import winners
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.ui.terminal.board import curtain
from kitchen_tui.ui.terminal.board.actions import (
    BUTTONS,
    DISHES,
    PLAYERS,
    BoardButton,
    BoardItem,
    Browse,
    Cancel,
    OpenLog,
    ReadOn,
    RunCommand,
)
from kitchen_tui.ui.terminal.board.canvas import wrap
from kitchen_tui.ui.terminal.board.layout import THUMB, AnyLayout, cut
from kitchen_tui.ui.terminal.board.log import last_round, opener
from kitchen_tui.ui.terminal.board.pieces import Banner, ButtonFace, Heading, Lines, Player, Status
from kitchen_tui.ui.terminal.board.state import WON

BACK = BoardButton("back", "Back", Cancel(), "muted", "backspace")
PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")
NAME_CELLS = 12  # the most that a name takes from the status line or a button
THUMB_FOOT = THUMB.height + 2  # rows for buttons and a status
BAR_CELLS = 8  # of a countdown


class Score(NamedTuple):
    """How one player is doing."""

    figures: str
    points: int
    dishes: Sequence[str]
    unit: str = ""  # goes before the points
    news: tuple[str, ...] = ()  # what else all may know of them, from the fullest wording to the shortest


def heading(layout: AnyLayout, region: Region, title: str, aside: str = "") -> Region:
    """Returns what is left of the region under it."""
    top, rest = cut(region, 1)
    layout.add(top, Heading(title, aside))
    return rest


def prose(layout: AnyLayout, region: Region, text: str, role: str = "muted") -> None:
    layout.add(region, Lines(tuple((line, role) for line in wrap(layout.theme.spell(text), *region.size))))


def short_name(layout: AnyLayout, seat: int) -> str:
    return layout.theme.fit(layout.scene.names[seat], NAME_CELLS).rstrip()


def player_rows(layout: AnyLayout, region: Region, spare: int) -> int:
    """How tall each player can be, if `spare` rows of the region must be left for other panels."""
    return clamp((region.height - spare) // len(layout.scene.names), 1, 3 if region.width >= 30 else 1)


def players(
    layout: AnyLayout, region: Region, scores: Sequence[Score], rows: int, columns: int = 1, spare: int = 0
) -> Region:
    """Returns what is left of the region under them. `spare` rows go to those who have `news`, one each."""
    scene, pitch, added = layout.scene, (region.width + 1) // columns, 0
    people = {person.seat: person for person in layout.state.people}
    for seat, (figures, points, dishes, unit, news) in enumerate(scores):
        (row, column), taller = divmod(seat, columns), bool(news) and rows == 1 and added < spare
        box = Region(region.x + column * pitch, region.y + row * rows + added, pitch - 1, rows + taller)
        added += taller
        details, playing = ", ".join(dishes[::-1]) or "No dishes yet", seat == scene.view.turn
        marks = _marks(people.get(seat))
        piece = Player(seat, scene.who(seat), marks, figures, details, unit, points, playing, news)
        about = f"{scene.who(seat)}: {news[0] if news else details if dishes else 'no dishes yet'}"
        action = Browse(DISHES, dishes[-1]) if dishes else None
        verb = f"see {scene.whose(seat)} dishes" if dishes and not news else ""
        if layout.portrait:  # too low for a thumb, which has the Dishes button
            layout.add(box, piece)
        else:
            layout.add_item(PLAYERS, box, BoardItem(str(seat), piece, action, verb, about))
    return cut(region, rows * ceil(len(scores) / columns) + added)[1]


def _marks(person: Person | None) -> tuple[str, ...]:
    if person is None:
        return ()
    if person.stand_in:
        return "bot stands in", "auto"
    if person.away:
        return ("away",)
    if person.bot:
        return f"{person.bot} bot", "bot"
    if person.aided:
        return "(lines, aid)" if person.plain else "(memory aid)", "(aid)", "+"
    return ("line mode", "lines") if person.plain else ()


def banner(layout: AnyLayout, region: Region, outcome: Outcome) -> None:
    words = winners(layout.scene, outcome) + "!" * bool(outcome.winners)
    layout.add(region, Banner(words, bool(outcome.winners), layout.beat(WON, 16) or 0))


def results(layout: AnyLayout, region: Region, outcome: Outcome, rows: int, unit: str = "") -> Region:
    """Returns what is left of the region under them. `unit` goes before a large score."""
    region = heading(layout, region, "RESULTS")
    scores = [layout.wording.score(standing) for standing in outcome.ranking]
    if region.width - max(map(cell_len, scores)) < 14:  # no room for a name on the same line
        rows = max(rows, 2)
    for standing, score in zip(outcome.ranking, scores, strict=True):
        box, region = cut(region, rows)
        seat, name = standing.seat, f"{PLACES[standing.place - 1]} {layout.scene.who(standing.seat)}"
        beside, won = score if rows == 1 else "", seat in outcome.winners
        layout.add(box, Player(seat, name, (), beside, score, unit, standing.score, won))
    return region


def highlights(layout: AnyLayout, region: Region) -> Region:
    """Something true of each player, with as many facts as fit. Returns what is left of the region."""
    scene, lines = layout.scene, []
    rows = clamp(region.height // len(scene.names), 1, 3)
    for standing in scene.view.outcome.ranking:
        name = "You" if standing.seat == scene.you else short_name(layout, standing.seat)
        facts = layout.state.history.remark(scene, standing.seat)
        said = [layout.theme.spell(f"{name}: {', '.join(facts[:n])}") for n in range(len(facts), 0, -1)]
        words = next((it for it in said if len(wrap(it, region.width, rows + 1)) <= rows), said[-1])
        role = "good" if standing.seat in scene.view.outcome.winners else "text"
        lines += [(line, role) for line in wrap(words, region.width, rows)]
    box, rest = cut(region, len(lines))
    layout.add(box, Lines(tuple(lines[: box.height])))
    return rest


def foot(
    layout: AnyLayout,
    region: Region,
    buttons: Sequence[BoardButton],
    *,
    log: bool,
    words: str = "",
    aside: str = "",
    detail: str = "",
) -> None:
    """The rows under a board, from the bottom up: the buttons, the status, any `detail`, and the log.

    `words` replace the game's own status. `aside` goes beside the buttons while the cursor has no tip.
    """
    state, shared = layout.state, layout.scene.shared
    if shared:
        buttons, words = [*curtain.buttons(layout), *buttons], words or shared.words
    if state.reading:
        buttons = [BoardButton("next", "Next", ReadOn(), "good", "space")]
    elif state.selection and state.selection.buttons:
        buttons = [*state.selection.buttons, BACK]
    elif state.browsing:
        buttons = [*buttons, BoardButton("close", "Close", Cancel(), "muted", "v")]
    region, row = cut(
        region, region.height - (clamp(region.height - 2, 1, THUMB.height) if layout.touch else 1)
    )
    (_thumb_buttons if layout.touch else _button_bar)(layout, row, buttons, aside)
    region = _status(layout, region, words).shrink((0, 1, 0, 1))
    lines = [(line, "accent") for line in wrap(layout.theme.spell(detail), *region.size) if line]
    above, below = cut(region, region.height - len(lines))
    layout.add(below, Lines(tuple(lines)))
    if log:
        above = opener(layout, above)
        recent = last_round(layout, *above.size)
        layout.add(cut(above, above.height - len(recent))[1], Lines(recent))


def _status(layout: AnyLayout, region: Region, words: str) -> Region:
    """Whose turn it is and what to do, at the bottom of the region. Returns what is left above."""
    state, (badge, tone) = layout.state, _badge(layout)
    if state.pause:
        words, badge, tone = state.pause.words, "PAUSED", "accent"
    elif state.refusal:
        words = f"{layout.theme.glyphs.cross} {state.refusal}"
    else:
        selected = state.selection.words if state.selection else ""
        words = state.guide_text or selected or words or layout.wording.status(layout.scene)
    badge = f" {badge} "
    room_for_badge = "_" * (cell_len(badge) - 1)  # a word, so that wrapping keeps it
    lines = wrap(f"{room_for_badge} {layout.theme.spell(words)}", region.width - 2, region.height)
    above, box = cut(region, region.height - len(lines))
    role = "alarm" if state.refusal else "text"
    layout.add(box, Status(badge, tone, lines, role, bold=bool(state.refusal or state.guide_text)))
    return above


def _badge(layout: AnyLayout) -> tuple[str, str | int]:
    scene = layout.scene
    if layout.state.guide_text:
        return "GUIDE", "good"
    if scene.view.outcome:
        return "GAME OVER", "accent"
    if scene.shared:
        holder = scene.shared.holder
        if scene.shared.words:
            return ("ANYONE?", "alarm") if holder is None else ("HIDDEN", holder)
        if holder not in (None, scene.view.turn):
            return f"{short_name(layout, scene.hand_owner)}'s cards", scene.hand_owner
    elif scene.view.turn == scene.seat:
        return "YOUR TURN", "cursor"
    elif layout.wording.is_choice(scene):
        return "YOUR CALL", "alarm"
    return f"{short_name(layout, scene.view.turn)}'s turn", scene.view.turn


def _button_bar(layout: AnyLayout, row: Region, buttons: Sequence[BoardButton], aside: str) -> None:
    """One row: the cursor's tip or else the aside, then the countdown and the buttons."""
    labels = [f"{it.label} ({it.key.title()})" if it.key else it.label for it in buttons]
    widths = [cell_len(label) + 4 for label in labels]
    row = _add_buttons(layout, row, list(map(_button, buttons, labels)), widths)
    if clock := _countdown(layout):
        seconds, bar, role = clock
        row, box = row.split_vertical(max(row.width - len(seconds + bar) - 2, 0))
        layout.add(box, Lines(((f"{seconds} {bar}", role),), "surface"))
    tip, role = aside, "cursor" if layout.state.guide_text and layout.state.cursor_withheld else "muted"
    if (at := layout.state.pointing_at) and (target := layout.targets.get(at)):
        tip = target.about
        if target.verb and layout.state.playing:
            verb = target.verb if cell_len(target.verb) + 9 <= row.width else target.verb.split()[0]
            tip, role = f"Enter: {verb}", "cursor"
    layout.add(row, Lines(((f" {tip}", role),), "surface"))


def _thumb_buttons(layout: AnyLayout, row: Region, buttons: Sequence[BoardButton], aside: str) -> None:
    """For touch: the countdown, the game's buttons or else the aside, and the screen's commands."""
    state, unread = layout.state, layout.state.log.unread
    log = BoardButton(
        "log", f"Chat {unread}" if unread else "Log", OpenLog(), "accent" if unread else "muted"
    )
    commands = [
        BoardButton(f"command {name}", label, RunCommand(name), "muted") for name, label in state.commands
    ]
    if state.selection and state.selection.buttons:
        commands = []
    elif not buttons:
        commands[:0] = [BoardButton("dishes", "Dishes", Browse(DISHES), "muted"), log]
    elif len(buttons) + len(commands) <= (3 if unread else 2):
        commands.insert(0, log)
    items = [_button(button, button.label) for button in (*buttons, *commands)]
    if len(items) * THUMB.width > row.width:
        return layout.add_grid(BUTTONS, row, items, 3, row.height)
    if (clock := _countdown(layout)) and row.width - BAR_CELLS >= THUMB.width * len(items):
        seconds, bar, role = clock
        box, row = row.split_vertical(BAR_CELLS)
        layout.add(box, Lines(((seconds, role), (bar, role))[: box.height], align="center"))
    widths = [max(cell_len(button.label) + 2, THUMB.width) for button in (*buttons, *commands)]
    if buttons and (slack := row.width - sum(widths) - len(widths)) > 0:
        widths[: len(buttons)] = [width + min(slack // len(buttons), 32) for width in widths[: len(buttons)]]
    row = _add_buttons(layout, row, items, widths)
    if row.width > 16:
        prose(layout, row.shrink((0, 0, 0, 1)), aside)
    return None


def _add_buttons(layout: AnyLayout, row: Region, items: Sequence[BoardItem], widths: list[int]) -> Region:
    """At the right of the row, with the widest narrowed until all fit. Returns what is left of the row."""
    while sum(widths) + len(widths) > row.width and max(widths) > THUMB.width:
        widths[widths.index(max(widths))] -= 1
    gap = int(sum(widths) + len(widths) - 1 <= row.width)
    x = start = max(row.right - sum(widths) - gap * len(widths), row.x)
    for item, width in zip(items, widths, strict=True):
        layout.add_item(BUTTONS, Region(x, row.y, width, row.height), item)
        x += width + gap
    return row._replace(width=start - row.x)


def _button(button: BoardButton, label: str) -> BoardItem:
    return BoardItem(button.id, ButtonFace(label, button.tone), button.action, button.label)


def _countdown(layout: AnyLayout) -> tuple[str, str, str] | None:
    """The seconds left, as a figure and as a bar, and their colour."""
    countdown, glyphs = layout.state.countdown, layout.theme.glyphs
    if countdown is None or (left := countdown.end - layout.now) <= 0:
        return None
    notch = max(countdown.seconds, left) / BAR_CELLS
    layout.redraw_after(min(left % 1, left % notch))
    bar = (glyphs.bullet * min(ceil(left / notch), BAR_CELLS)).ljust(BAR_CELLS, glyphs.dot)
    return f"{ceil(left)}s", bar, "alarm" if left <= 5 else "muted"
