"""`python -m tests.screenshots`: the pictures in the manual, taken of the real app at seeded tables."""

import asyncio
import os
import re
import tempfile
from pathlib import Path
from random import Random

from kitchen_tui.present.board.state import SERVED
from kitchen_tui.table.client.services import TableOptions
from tests.ui.user import hosting

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
SIZE = (160, 46)
BLOCKS = re.compile(
    r'<text class="([^"]+)" x="([\d.]+)" y="([\d.]+)" textLength="([\d.]+)"[^>]*>([▀▄█\xa0]+)</text>'
)
ROW, ASCENT = 24.65, 18.5  # pixels, in rich's pictures


def as_rectangles(text):
    """A browser draws block characters with seams between them."""
    style, x, y, width, glyphs = text[1], *map(float, text.groups()[1:4]), text[5]
    cell = width / len(glyphs)
    return "".join(
        f'<rect class="{style}" x="{x + cell * run.start():.1f}" width="{cell * len(run[0]):.1f}" '
        f'y="{y - ASCENT + ROW / 2 * (run[1] == "▄"):.1f}" height="{ROW if run[1] == "█" else ROW / 2}" '
        'shape-rendering="crispEdges"/>'
        for run in re.finditer(r"([▀▄█])\1*", glyphs)
    )


async def take(user, name):
    await user.pilot.pause(0.5)
    picture = user.app.export_screenshot(title="kitchen", simplify=True)
    picture = BLOCKS.sub(as_rectangles, picture.replace("&#160;", "\xa0"))
    (PICTURES / f"{name}.svg").write_text(
        re.sub(r"@font-face \{.*?\}", "", picture, flags=re.S), encoding="utf-8"
    )


async def play_until(user, is_photogenic):
    session = user.session
    await user.until(lambda: session.phase == "playing")
    state, answered = session.state, None
    bot = state.game.bot("normal", state.scene.deck, state.scene.seat, Random(1))
    while True:
        await user.until(lambda last=answered: state.scene.legal and state.view.prompt != last)
        if is_photogenic(state.scene):
            return
        answered = state.view.prompt
        bot.observe(state.scene.view, state.events)
        session.party.play(bot.choose(state.scene.view, state.scene.legal))


def a_dish_is_ready(scene):
    view = scene.view
    return len(view.holes) > 4 and len(view.face_up) > 2 and any(hasattr(m, "tiles") for m in scene.legal)


def a_wildcard_is_on_the_table(scene):
    return scene.view.step == "discard" and any(d.wildcards for cook in scene.view.cooks for d in cook.dishes)


async def television():
    """The host watches four bots, and time stands still once a dish has been served."""
    bots, doors = ["hard"] * 4, {"port": 0, "web": True, "web_port": 0}
    options = TableOptions(game="cookoff", settings={"look_time": "0"}, bots=bots, bot_delay=0.1, **doors)
    async with hosting(options, size=(160, 45)) as user:
        await user.click("Watch")
        await user.until(lambda: user.session.watching)
        await user.click("Start the game")
        await user.until(lambda: user.app.page.board and len(user.session.state.scene.view.holes) > 8)
        board = user.app.page.board.presenter
        start = board.state.moments[SERVED].start
        board.show, board.now = lambda *scene, **rest: None, lambda: start + 1
        await take(user, "television")


async def main():
    table = {"bots": ["easy", "easy"], "bot_delay": 0, "offline": True, "start_at": 3}
    async with hosting(TableOptions(game="cookoff", settings={"look_time": "0"}, **table), size=SIZE) as user:
        await play_until(user, a_dish_is_ready)
        await take(user, "cookoff")
    async with hosting(TableOptions(game="rummy", **table), size=SIZE) as user:
        await play_until(user, a_wildcard_is_on_the_table)
        await take(user, "rummy")
    await television()
    async with hosting(TableOptions(bots=["easy", "hard"])) as user:
        await take(user, "lobby")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(KITCHEN_HOME=home, KITCHEN_BIND="127.0.0.1", COLORTERM="truecolor")
        PICTURES.mkdir(exist_ok=True)
        asyncio.run(main())
