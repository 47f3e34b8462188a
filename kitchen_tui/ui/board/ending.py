"""The end of any game: who won, and how everyone placed."""

from random import Random
from typing import Any

from rich.cells import cell_len
from textual.geometry import Region

from kitchen_tui.games.api import Outcome
from kitchen_tui.ui.board.board import Board
from kitchen_tui.ui.board.frame import Frame
from kitchen_tui.ui.board.pieces import heading, outline

PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def banner(frame: Frame, region: Region, board: Board[Any, Any], outcome: Outcome) -> None:
    theme, scene, inner = frame.theme, board.scene, region.shrink((1, 1, 1, 1))
    outline(frame, region, "accent" if outcome.winners else "line", bold=True)
    if outcome.winners:
        _confetti(frame, inner, frame.beat(board.won, 16) or 0)
    names = " and ".join(scene.who(seat) for seat in outcome.winners) or "Nobody"
    words = f"{names} {'win' if scene.seat in outcome.winners or len(outcome.winners) > 1 else 'wins'}!"
    cup = frame.icon("🏆") or frame.glyphs.star
    words = f"  {cup}  {words}  {cup}  " if outcome.winners else "  Nobody wins  "
    width = min(cell_len(words), inner.width)
    x, y = inner.x + (inner.width - width) // 2, inner.y + (inner.height - 1) // 2
    style = theme.badge("accent" if outcome.winners else "muted")
    if frame.solid and outcome.winners and inner.height >= 3:
        frame.put(x, y - 1, frame.glyphs.lower * width, theme.style("accent"))
        frame.put(x, y + 1, frame.glyphs.upper * width, theme.style("accent"))
    frame.put(x, y, words, style, width)


def _confetti(frame: Frame, region: Region, fallen: int) -> None:
    dice = Random(0)
    flakes = frame.glyphs.star + frame.glyphs.dot * 2 + frame.glyphs.bullet
    for _ in range(region.area // 12):
        x, y = dice.randrange(region.width), (dice.randrange(region.height) + fallen) % region.height
        frame.put(region.x + x, region.y + y, dice.choice(flakes), frame.theme.seat(dice.randrange(6)))


def ranking(frame: Frame, region: Region, board: Board[Any, Any], outcome: Outcome) -> int:
    """Returns the row after it."""
    theme, y = frame.theme, region.y + 1
    heading(frame, region, "RESULTS")
    scores = [board.game.wording.score(standing) for standing in outcome.ranking]
    beside = region.width - 5 - max(map(cell_len, scores))  # what a score on the same line leaves a name
    for standing, score in zip(outcome.ranking, scores, strict=True):
        won = standing.seat in outcome.winners
        frame.put(
            region.x, y, PLACES[standing.place - 1], theme.badge("accent") if won else theme.style("muted")
        )
        name, style = board.scene.who(standing.seat), theme.seat(standing.seat, bold=won)
        if beside >= 8:
            frame.put(region.x + 4, y, score, theme.style(bold=won), region.width - 4, "right")
            frame.put(region.x + 4, y, name, style, beside)
        else:
            frame.put(region.x + 4, y, name, style, region.width - 4)
            y += 1
            frame.put(region.x + 4, y, score, theme.style(bold=won), region.width - 4)
        y += 1
    return y
