"""Taps on a running app, and where to aim them."""

from rich.cells import cell_len
from textual import events

IGNORED = "Too soon"  # what a screen says of a press that did not count


async def settle(user):
    for _ in range(3):
        await user.pilot.pause(0)


async def tap_at(user, x, y, ago=0):
    style = user.app.screen.get_style_at(x, y)
    for kind in (events.MouseDown, events.MouseUp):
        event = kind(None, x, y, 0, 0, 1, False, False, False, x, y, style)
        event.time -= ago
        user.app.post_message(event)
    await settle(user)


def place_of(user, words):
    y, line = [(y, line) for y, line in enumerate(user.lines) if words in line][-1]
    return cell_len(line[: line.rindex(words)]), y


def place_of_row(user, menu, index):
    x = menu.content_region.x + 2
    return next(
        (x, y)
        for y in menu.region.line_range
        if user.app.screen.get_style_at(x, y).meta.get("option") == index
    )
