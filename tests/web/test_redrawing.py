"""A page that is made from pieces of the picture before is the same as one that is drawn afresh."""

from random import Random

import pytest

from kitchen_tui import games
from kitchen_tui.ui.web import board, screen
from kitchen_tui.ui.web.sketch import Sketch
from tests.support.page import Pages
from tests.support.processes import eager_move
from tests.support.tables import Tables

STEPS = 150

pytestmark = pytest.mark.usefixtures("no_hurry")


@pytest.fixture
def pictures(monkeypatch):
    """Each picture that is drawn, beside the same one drawn afresh."""
    draw, pairs = screen.draw, []

    def draw_twice(sketch, *shown):
        fresh = Sketch(sketch.perform)
        root, fresh_root = draw(sketch, *shown), draw(fresh, *shown)
        pairs.append((contents(sketch, root), contents(fresh, fresh_root)))
        return root

    monkeypatch.setattr(screen, "draw", draw_twice)
    monkeypatch.setattr(board, "monotonic", lambda: 0)  # so that both have the same countdown
    return pairs


@pytest.fixture
async def tables():
    tables = Tables()
    yield tables
    await tables.close()


def contents(sketch, root):
    controls = {key: pressable.control for key, pressable in sketch.pressables.items()}
    return root.parts, controls, sketch.drawings, [*sketch.fields]


async def settle(page, rival):
    await rival.catch_up()
    await page.type("", key="no such field")


@pytest.mark.parametrize("game", games.NAMES)
async def test_no_piece_is_stale_after_any_press_or_a_change_of_language(tables, pictures, game):
    table = await tables.open(game, 3, {"look_time": "0"} if game == "cookoff" else {}, web=True, web_port=0)
    ann, rng = await tables.join("Ann"), Random(1)
    async with Pages() as pages:
        page = await pages.join(ann.table["invite"]["web_url"], "Bob")
        await ann.ask("start")
        for step in range(STEPS):
            if step == 30:
                await page.close()
                page = await pages.join(ann.table["invite"]["web_url"], "Bob", language="de")
            if step % 20 == 0:
                ann.send("chat", text=rng.choice(["👍", f"Line {step}"]))
            await settle(page, ann)
            if ann.view["phase"] == "over":
                break
            if ann.view["legal"]:
                assert await ann.move(eager_move(ann.view)) is None
            else:
                keys = [key for key in page.buttons if key != "menu"]
                moves = [key for key in keys if key.startswith("button/")]
                await page.press_key(rng.choice(moves if moves and rng.random() < 0.6 else keys))
    assert len(table.match.steps) > 20
    assert any("Chat und" in str(parts) for (parts, *_), _ in pictures)
    for reused, fresh in pictures:
        assert reused == fresh


async def test_a_flip_is_drawn_once_and_makes_no_other_tile_again(tables, pictures):
    await tables.open("cookoff", 3, {"look_time": "0", "actions": "off"}, web=True, web_port=0)
    ann = await tables.join("Ann")
    async with Pages() as pages:
        page = await pages.join(ann.table["invite"]["web_url"], "Bob")
        await ann.ask("start")
        while ann.view["legal"]:
            await ann.move(eager_move(ann.view))
        await page.sees("YOUR TURN")
        await settle(page, ann)
        drawn = len(pictures)
        await page.press_key("pantry/item/F1")
    ((before, *_), _), ((after, *_), _) = pictures[drawn - 1 : drawn + 1]
    tiles = [key for key in after if key.startswith("pantry/item/")]
    assert [key for key in tiles if after[key] is not before[key]] == ["pantry/item/F1"]
