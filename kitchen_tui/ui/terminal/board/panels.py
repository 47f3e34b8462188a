"""Lays out the panels that every game has: the players, the ending, and the rows under a board."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace
from rich.cells import cell_len
from textual.geometry import Region, clamp

from kitchen_tui.present.board import ending
from kitchen_tui.present.board.actions import PLAYERS
from kitchen_tui.present.board.items import Score
from kitchen_tui.present.board.state import TOO_SOON, WON
from kitchen_tui.present.items import labelled
from kitchen_tui.text import sentences, series, tr
from kitchen_tui.ui.terminal.board.buttons import button_bar, thumb_buttons
from kitchen_tui.ui.terminal.board.layout import THUMB, AnyLayout, cut
from kitchen_tui.ui.terminal.board.log import last_round, opener
from kitchen_tui.ui.terminal.board.pieces import SMILEYS, Banner, Heading, Lines, Player, Status
from kitchen_tui.ui.terminal.board.target import PAGERS, STATUS, Target, TurnPage
from kitchen_tui.ui.terminal.wrapping import wrap

THUMB_FOOT = THUMB.height + 2  # rows for buttons and a status


class ScoreRow(NamedTuple):
    score: Score
    figures: str  # what goes beside the name
    news: tuple[str, ...] = ()  # the score's, with shorter wordings of the layout's own


def heading(layout: AnyLayout, region: Region, title: str, aside: str = "") -> Region:
    """Returns what is left of the region under it."""
    top, rest = cut(region, 1)
    layout.add(top, Heading(title.upper(), aside))
    return rest


def prose(layout: AnyLayout, region: Region, text: str, role: str = "muted") -> None:
    layout.add(region, Lines(tuple((line, role) for line in wrap(layout.theme.spell(text), *region.size))))


def player_rows(layout: AnyLayout, region: Region, spare: int) -> int:
    """How tall each player can be, if `spare` rows of the region must be left for other panels."""
    return clamp((region.height - spare) // len(layout.scene.names), 1, 3 if region.width >= 30 else 1)


def players(
    layout: AnyLayout, region: Region, scores: Sequence[ScoreRow], rows: int, columns: int = 1, spare: int = 0
) -> Region:
    """Returns what is left of the region under them. `spare` rows go to those who have `news`, one each."""
    pitch, added, names = (region.width + 1) // columns, 0, tuple(row.score.name for row in scores)
    for score, figures, news in scores:
        seat, (row, column) = score.seat, divmod(score.seat, columns)
        extra = 1 if news and rows == 1 and added < spare else 0
        box = Region(region.x + column * pitch, region.y + row * rows + added, pitch - 1, rows + extra)
        added += extra
        details, playing = series(score.dishes) or tr("No dishes yet"), seat == layout.scene.view.turn
        piece = Player(seat, names, score.marks, figures, details, score.unit, score.points, playing, news)
        piece = _with_reaction(layout, piece)
        if layout.portrait:  # too low for a thumb, which has the Dishes button
            layout.add(box, piece)
        else:
            layout.add_item(PLAYERS, box, Target(str(seat), piece, score.action, score.verb, score.about))
    return cut(region, rows * ceil(len(scores) / columns) + added)[1]


def last_foot_rows(layout: AnyLayout) -> int:
    """What an ending in portrait must leave for the buttons and the status. A guide has more to say."""
    return THUMB_FOOT + (2 if layout.state.guide_text else 0)


def _with_reaction(layout: AnyLayout, player: Player) -> Player:
    """For a moment, it takes the place of the marks beside their name."""
    for _, seat, reaction, until in layout.state.reactions_at(layout.now):
        if seat == player.seat:
            layout.redraw_after(until - layout.now)
            face = layout.theme.icon(reaction.emoji) or SMILEYS[reaction.name]
            return replace(player, marks=(f"{face} {reaction.words}", face), reacting=True)
    return player


def banner(layout: AnyLayout, region: Region) -> None:
    festive = bool(layout.scene.view.outcome.winners)
    layout.add(region, Banner(ending.headline(layout.items), festive, layout.beat(WON, 16) or 0))


def results(layout: AnyLayout, region: Region, rows: int) -> Region:
    """Returns what is left of the region under them."""
    region, found = heading(layout, region, tr("Results")), ending.results(layout.items)
    names = tuple(layout.items.name(seat) for seat in range(len(found)))
    if region.width - max(cell_len(result.score) for result in found) < 14:  # no room for a name beside it
        rows = max(rows, 2)
    for result in found:
        box, region = cut(region, rows)
        beside, unit = result.score if rows == 1 else "", layout.items.UNIT
        piece = Player(
            result.seat, names, (), beside, result.score, unit, result.points, result.won, place=result.place
        )
        layout.add(box, _with_reaction(layout, piece))
    return region


def highlights(layout: AnyLayout, region: Region) -> Region:
    """Something true of each player, with as many facts as fit. Returns what is left of the region."""
    rows, lines = clamp(region.height // len(layout.scene.names), 1, 3), []
    for result in ending.results(layout.items):
        counts = range(len(result.facts), 0, -1)
        said = [layout.theme.spell(labelled(result.short_name, series(result.facts[:n]))) for n in counts]
        words = next((it for it in said if len(wrap(it, region.width, rows + 1)) <= rows), said[-1])
        lines += [(line, "good" if result.won else "text") for line in wrap(words, region.width, rows)]
    box, rest = cut(region, len(lines))
    layout.add(box, Lines(tuple(lines[: box.height])))
    return rest


def foot(
    layout: AnyLayout, region: Region, *, log: bool, advice: str = "", aside: str = "", detail: str = ""
) -> None:
    """The rows under a board, from the bottom up: the buttons, the status, any `detail`, and the log.

    `advice` follows the status. `aside` goes beside the buttons while the cursor has no tip.
    """
    button_rows = clamp(region.height - 2, 1, THUMB.height) if layout.touch else 1
    region = _grown_for_caption(layout, region, button_rows)
    region, row = cut(region, region.height - button_rows)
    (thumb_buttons if layout.touch else button_bar)(layout, row, aside)
    region = _status(layout, region, advice).shrink((0, 1, 0, 1))
    lines = [(line, "accent") for line in wrap(layout.theme.spell(detail), *region.size) if line]
    above, below = cut(region, region.height - len(lines))
    layout.add(below, Lines(tuple(lines)))
    if log:
        above = opener(layout, above)
        recent = last_round(layout, *above.size)
        layout.add(cut(above, above.height - len(recent))[1], Lines(recent))


def _grown_for_caption(layout: AnyLayout, foot: Region, button_rows: int) -> Region:
    """A replay's sentence is never cut. Where it needs more rows, what lay in them gives way."""
    if (caption := layout.state.caption) is None:
        return foot
    words = layout.theme.spell(f"{'_' * (cell_len(caption.badge) + 1)} {caption.words}")
    rows = len(wrap(words, foot.width - 2, layout.area.height // 2)) + button_rows
    foot = foot.grow((max(rows - foot.height, 0), 0, 0, 0))
    layout.clear(foot)
    return foot


def _status(layout: AnyLayout, region: Region, advice: str) -> Region:
    """Whose turn it is and what to do, at the bottom of the region. Returns what is left above."""
    status, state, theme = layout.items.status(), layout.state, layout.theme
    badge, tone, words = theme.spell(f" {status.badge} "), status.tone, status.words
    if status.is_refusal:
        words = f"{theme.glyphs.cross} {words}"
    elif not (state.pause or state.guide_text or state.selection):
        words = sentences(words, advice)
    shown_tone = "cursor" if status.is_yours else tone
    if layout.beat(TOO_SOON, moves=False) is not None:
        badge, shown_tone = theme.fit(tr("TOO SOON"), max(cell_len(badge), 10), "center"), "muted"
    room_for_badge = "_" * (cell_len(badge) - 1)  # a word, so that wrapping keeps it
    text = f"{room_for_badge} {theme.spell(words)}"
    whole, lines = wrap(text, region.width - 2, len(text)), wrap(text, region.width - 2, region.height)
    above, box = cut(region, region.height - len(lines))
    role, bold = "alarm" if status.is_refusal else "text", status.is_refusal or bool(state.guide_text)
    if layout.touch and len(whole) > box.height >= THUMB.height:
        _page_status(layout, box, Status(badge, shown_tone, whole, role, bold))
    else:
        layout.add(box, Status(badge, shown_tone, lines, role, bold))
    return above


def _page_status(layout: AnyLayout, box: Region, whole: Status) -> None:
    """Words that are too long for their rows. A tap on them shows the next few."""
    last, glyphs = len(whole.lines) - box.height, layout.theme.glyphs
    tops = [*range(0, last, box.height), last]
    pages = [(STATUS, f"{top} {whole.lines}") for top in tops]  # so that new words start at their top
    shown = next((n for n, page in enumerate(pages) if page == layout.cursor.left_at.get(STATUS)), 0)
    top = tops[shown]
    piece = replace(
        whole,
        badge="" if top else whole.badge,
        lines=whole.lines[top : top + box.height],
        arrow=glyphs.up if top == last else glyphs.down,
    )
    layout.add_item(PAGERS, box, Target(STATUS, piece, TurnPage(pages[(shown + 1) % len(pages)])))
