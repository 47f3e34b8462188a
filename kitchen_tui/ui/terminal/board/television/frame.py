"""Lays out what every game's television has: the headline, the places, the spotlight and the side."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from textual.geometry import Region, Size

from kitchen_tui.present import television
from kitchen_tui.present.board.actions import PLAYERS
from kitchen_tui.present.names import shortened
from kitchen_tui.present.television import Television
from kitchen_tui.text import tr
from kitchen_tui.ui.qr import qr_rows
from kitchen_tui.ui.terminal.board import panels
from kitchen_tui.ui.terminal.board.buttons import countdown_bar
from kitchen_tui.ui.terminal.board.layout import AnyLayout, cut
from kitchen_tui.ui.terminal.board.lettering import BOLD, SMALL
from kitchen_tui.ui.terminal.board.log import log_and_chat
from kitchen_tui.ui.terminal.board.pieces import Lines
from kitchen_tui.ui.terminal.board.target import Target
from kitchen_tui.ui.terminal.board.television import art
from kitchen_tui.ui.terminal.board.television.pieces import Bubble, Marquee, Plate, Poster, QrCode
from kitchen_tui.ui.terminal.board.television.place import Place, Title
from kitchen_tui.ui.terminal.board.television.spotlight import Spotlight
from kitchen_tui.ui.terminal.wrapping import wrap

LEAST = Size(160, 43)  # a window of 160x45, less its two bars
FRAME = 0.2  # seconds, of an animation
CELEBRATION = 10.0  # seconds for which a win's confetti falls
BLINKS = 2  # of the headline, each two frames off and two on
BUBBLE_ROWS = 6
ALL_ZEROS = str.maketrans("123456789", "0" * 9)
FEWEST_LETTERS = 4  # that a name in large letters is cut to


def fits(size: Size) -> bool:
    return size.width >= LEAST.width and size.height >= LEAST.height


def is_on(layout: AnyLayout) -> bool:
    """The finished dishes are browsed on the ordinary board, which has pages for them."""
    state = layout.state
    return state.is_watching and fits(layout.size) and not (layout.scene.has_hand or state.browsing)


def headline(layout: AnyLayout, tv: Television[Any]) -> Region:
    """Returns what is left of the window under it."""
    layout.redraw_after(tv.changes_in())
    top, rest = cut(layout.size.region, 9 if layout.size.height >= 62 else 5)
    large, tone, words = tv.headline()
    frame = _frame(layout, tv)
    is_blinking = frame is not None and frame < 4 * BLINKS and frame % 4 >= 2
    is_bright = tv.spotlight is not None and not is_blinking
    clock = " ".join(found[:2]) if (found := countdown_bar(layout)) else ""
    layout.add(top, Marquee(large, tone, words, clock, is_bright))
    return rest.shrink((0, 1, 0, 1))


def spotlight(layout: AnyLayout, tv: Television[Any], region: Region) -> bool:
    """Whether anything has taken the region."""
    if tv.spotlight is None:
        return False
    plates = _plates(layout, tv.spotlight.plates)
    layout.add(region, Spotlight(tv.spotlight.kind, plates, _frame(layout, tv)))
    return True


def _frame(layout: AnyLayout, tv: Television[Any]) -> int | None:
    """How far the spotlight's animation has got. None if it stands still."""
    if not (tv.spotlight and layout.theme.motion) or layout.now >= tv.spotlight.start + CELEBRATION:
        return None
    frame, into = divmod(layout.now - tv.spotlight.start, FRAME)
    layout.redraw_after(FRAME - into)
    return int(frame)


def _plates(layout: AnyLayout, plates: Sequence[television.Plate]) -> tuple[Plate, ...]:
    return tuple(Plate(plate.name, tuple(map(layout.food, plate.foods))) for plate in plates)


def places(layout: AnyLayout, tv: Television[Any], region: Region, rows: int) -> None:
    """A last row that is short has wider places."""
    found = tv.places()
    columns, pitch = ceil(len(found) / rows), (region.height + 1) // rows
    titles = _titles(layout, found, Size((region.width + 1) // columns - 1, pitch - 1))
    for seat, (place, title) in enumerate(zip(found, titles, strict=True)):
        row, column = divmod(seat, columns)
        beside = min(columns, len(found) - row * columns)
        left, right = ((region.width + 1) * edge // beside for edge in (column, column + 1))
        box = Region(region.x + left, region.y + row * pitch, right - left - 1, pitch - 1)
        score = place.score
        piece = Place(
            seat,
            title,
            place.is_lit,
            score.marks[:1],
            place.progress,
            place.rank,
            place.remark,
            _plates(layout, place.plates),
            place.reaction,
        )
        layout.add_item(PLAYERS, box, Target(str(seat), piece, score.action, score.verb, score.about))


def _titles(layout: AnyLayout, found: Sequence[television.Place], size: Size) -> list[Title]:
    """All in one size of letter: the largest that cuts no name, or else the one that cuts the least."""
    theme = layout.theme
    names = tuple(theme.spell(place.score.name) for place in found)
    scores = [f"{place.score.unit}{place.score.points}" for place in found]
    widest_score = max(scores, key=len).translate(ALL_ZEROS)  # so that a name's size seldom changes
    longest = max(map(theme.width, names))
    trials = [(BOLD, False, longest), (SMALL, False, longest), (SMALL, True, longest)]
    trials += [(SMALL, True, letters) for letters in range(longest - 1, FEWEST_LETTERS - 1, -1)]
    for font, is_stacked, letters in trials:
        room = size.width - 2 - (0 if is_stacked else len(font.draw(widest_score, theme)[0]) + 1)
        short = shortened(names, letters)
        drawn = [font.draw(name, theme) for name in short]
        if len(set(drawn)) == len(drawn) and all(theme.width(rows[0]) <= room for rows in drawn):
            return [Title(name, score, font, is_stacked) for name, score in zip(short, scores, strict=True)]
    short = shortened(names, size.width - 2)
    return [Title(name, score, None, True) for name, score in zip(short, scores, strict=True)]


def side(layout: AnyLayout, tv: Television[Any], region: Region) -> Region:
    """How to join, the log, and the reactions, in a column at the right. Returns what is left beside it."""
    link, theme = layout.state.link, layout.theme
    code = qr_rows(link) if link and not theme.ascii else ("",)
    left, region = region.split_vertical(-max(len(code[0]), 29, region.width // 6))
    if link and not theme.ascii:
        box, region = cut(region, len(code))
        layout.add(box, QrCode(link))
    else:
        box, region = cut(region, 10)
        layout.add(box, Poster(art.pot(theme), layout.items.game.title))
    if link:
        lines = wrap(link.removeprefix("http://"), region.width, 2)
        box, region = cut(region, 1 + len(lines))
        words = tr("In a browser, open") if theme.ascii else tr("Scan to join, or open")
        layout.add(box, Lines(((words, "muted"), *((line, "accent") for line in lines)), align="center"))
    region = _reactions(layout, tv, cut(region, 1)[1])
    if region.height:
        log_and_chat(layout, _how_to_play(layout, tv, region))
    return left.shrink((0, 2, 0, 0))


def _reactions(layout: AnyLayout, tv: Television[Any], region: Region) -> Region:
    """They rise from the bottom. Returns what is left above them."""
    for name, seat, reaction, _ in tv.reactions[::-1][: region.height // BUBBLE_ROWS]:
        region, box = cut(region, region.height - BUBBLE_ROWS)
        tone = "accent" if seat is None else seat
        layout.add(
            box.shrink((0, 0, 1, 0)), Bubble(art.face(reaction, layout.theme), name, reaction.words, tone)
        )
    return region


def _how_to_play(layout: AnyLayout, tv: Television[Any], region: Region) -> Region:
    """In the room that the log does not need yet. Returns what is left above it."""
    spell = layout.theme.spell
    steps = [wrap(spell(step), region.width - 2, 4) for step in tv.how_to_play()]
    spare = region.height - sum(map(len, steps)) - 3 - (2 if layout.state.log.chat else 0)
    for note in layout.state.log.notes:
        spare -= len(wrap(spell(note.line), region.width - 2, region.height))
        if spare < 0:
            return region
    if tv.outcome or spare < 0:
        return region
    lines = []
    for number, step in enumerate(steps, 1):
        if spare >= len(steps):
            lines.append("")
        lines += [f"{' ' if row else number} {words}" for row, words in enumerate(step)]
    above, box = cut(region, region.height - len(lines) - 2, gap=1)
    layout.add(panels.heading(layout, box, tr("How to play")), Lines(tuple((line, "text") for line in lines)))
    return above
