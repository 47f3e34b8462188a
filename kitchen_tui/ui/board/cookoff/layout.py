"""Where each part of the Cook-Off board goes in a window of a given size."""

from typing import NamedTuple

from textual.geometry import Region, Size, clamp

from kitchen_tui.games.cookoff.deck import COLUMNS, ROWS


class Layout(NamedTuple):
    roomy: bool
    title: Region
    pantry: Region
    tile: Size  # with the gap that follows it
    hand: Region
    side: Region


def lay_out(room: Region) -> Layout:
    across = max(8, room.width * 2 // 3 // len(COLUMNS))
    # A third row for the tiles comes before the spacing of a roomy board.
    down = max((room.height - 10) // len(ROWS), min((room.height - 6) // len(ROWS), 3))
    tile = Size(across, clamp(down, 2, (across + 1) // 3))
    width, height = tile.width * len(COLUMNS), tile.height * len(ROWS)
    roomy = room.height - height >= 10
    title = Region(room.x + 1, room.y + roomy, width - 1, 1)
    pantry = Region(title.x, title.bottom + roomy, width, height)
    hand = Region(
        title.x, pantry.bottom + roomy, width, clamp(room.height - height - 7, 6, 8) if roomy else 5
    )
    left = pantry.right + 1 + (across > 8)
    side = Region(left, title.y, room.right - 1 - left, hand.bottom - title.y)
    return Layout(roomy, title, pantry, tile, hand, side)
