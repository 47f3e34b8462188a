"""Seeded moments of whole games, in windows of random sizes, in every kind of terminal."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from rich.cells import cell_len
from textual.events import Click

from kitchen_tui import games
from kitchen_tui.present.board.actions import DISHES, Browse, Cancel
from kitchen_tui.present.commands import OpenTableMenu
from kitchen_tui.present.items import Item
from kitchen_tui.table.protocol.messages import Clock
from kitchen_tui.ui.terminal.board import canvas
from kitchen_tui.ui.terminal.board.layout import THUMB
from kitchen_tui.ui.terminal.theme import Theme
from tests.support.play import NAMES, rules_of, scene_of, wander
from tests.ui.board import deals, hands
from tests.ui.board.stage import Stage

SEEDS = range(3)
MOMENTS = 10  # of each game
LONGEST = [letter * 20 for letter in "UVWXYZ"]
SMALLEST = [(44, 33), (80, 22)]
THEMES = [
    Theme(),
    Theme(touch=True, hints=True),
    Theme(dark=False, depth="16"),
    Theme(depth="none"),
    Theme(ascii=True),
]


def random_size(dice):
    portrait, landscape = (
        (dice.randint(44, 79), dice.randint(33, 60)),
        (dice.randint(80, 250), dice.randint(22, 70)),
    )
    return dice.choice([*SMALLEST, portrait, landscape, landscape])


def moments(name, rules, seats, seed, dice):
    """States with a seat to show them to: mostly one that must move, and always the ending."""
    steps = wander(name, rules, seats, f"sizes {seed}")
    kinds = {}  # so that rare moves are drawn as often as flips
    for step in steps:
        for seat in range(seats):
            if legal := rules.legal(step.after, seat):
                kinds.setdefault(frozenset(map(type, legal)), []).append((step.after, seat))
    chosen = [dice.choice(dice.choice(list(kinds.values()))) for _ in range(MOMENTS)]
    return [*chosen, (dice.choice(steps).after, None), (steps[-1].after, 0), (steps[-1].after, None)]


@pytest.fixture
def clipped(monkeypatch):
    """What painters wrote beyond their canvas, which clipping would hide."""
    found, put = [], canvas.Canvas.put

    def watched(self, x, y, text, *rest):
        end = put(self, x, y, text, *rest)
        if end > x and not (x >= 0 and end <= self.width and 0 <= y < self.height):
            found.append((text, x, y, self.region.size))
        return end

    monkeypatch.setattr(canvas.Canvas, "put", watched)
    canvas.paint.cache_clear()
    return found


def check_picture(stage, clipped):
    layout, text = stage.board.laid_out, stage.text
    assert clipped == [], text
    assert {cell_len(line) for line in stage.lines} == {layout.size.width}, text
    assert all(layout.size.region.contains_region(region) for region in layout.pieces), text
    assert not any(one.overlaps(other) for one, other in combinations(layout.pieces, 2)), text
    for name, target in layout.targets.items():
        assert target.hidden or target.region in layout.pieces, (name, text)
        if layout.portrait:
            assert target.region.width >= THUMB.width, (name, text)
            assert target.region.height >= THUMB.height, (name, text)
    if layout.touch:
        assert not any(key in text for key in ("Enter", "Space", "Backspace")), text


def press(board, key):
    board.app.presses.key_down(key)
    if key == "enter":
        board.action_choose()
    elif key == "tab":
        board.action_panel(1)
    else:
        board.action_step(key)


def tap(board, point):
    board.on_click(Click(board, *point, 0, 0, 1, False, False, False))


async def check_scene(stage, scene, clipped, monkeypatch):
    board, sent, seen = stage.board, [], set()
    labels = ["Menu"] if scene.legal else ["Back", "Next", "Menu"]
    board.presenter.offer([Item(label, label, OpenTableMenu()) for label in labels])
    board.presenter.show(scene, [], clocks=[Clock("turn", 60, 30)] if scene.legal else [])
    check_picture(stage, clipped)
    with monkeypatch.context() as patch:
        patch.setattr(board.presenter, "play", sent.append)
        for hand, act in ((hands.taps, tap), (hands.keys, press)):
            for move in scene.legal:
                stage.prompt += 1
                board.presenter.state.held.move = None
                board.presenter.show(scene, [], clocks=[Clock("turn", 60, 30)], question=stage.prompt)
                for step in hand(board, move):
                    act(board, step)
                    if sent:
                        break
                    if (
                        choice := (
                            board.presenter.state.selection,
                            board.presenter.state.draft,
                            board.presenter.state.browsing,
                        )
                    ) not in seen:
                        seen.add(choice)
                        check_picture(stage, clipped)
                assert hands.does_the_same(sent.pop(), move), stage.text
    stage.prompt += 1
    board.presenter.show(scene, [], question=stage.prompt)
    board.presenter.perform(Browse(DISHES))
    check_picture(stage, clipped)
    board.presenter.perform(Cancel())


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", games.NAMES)
async def test_nothing_overlaps_and_taps_alone_and_keys_alone_make_every_move(
    name, seed, clipped, monkeypatch
):
    dice, seats = Random(seed), 6 - 2 * seed % 5
    rules, names = (deals.stretched(name), LONGEST) if seed % 2 == 0 else (rules_of(name), NAMES)
    async with Stage(name, rules.deal(seats, 0, "sizes"), rules, names=names).open() as stage:
        for state, seat in moments(name, rules, seats, seed, dice):
            stage.ui_theme = replace(dice.choice(THEMES), motion=False)
            await stage.resize(random_size(dice))
            scene = replace(scene_of(rules, state, seat, seats), names=names[:seats])
            await check_scene(stage, scene, clipped, monkeypatch)


@pytest.mark.parametrize("size", SMALLEST)
@pytest.mark.parametrize(
    ("name", "deal"), [("cookoff", deals.cookoff_crowded), ("rummy", deals.rummy_crowded)]
)
async def test_so_they_do_on_the_most_crowded_table_in_the_smallest_windows(
    name, deal, size, clipped, monkeypatch
):
    async with Stage(name, deal(), names=LONGEST).open(size) as stage:
        await check_scene(stage, stage.presenter.scene, clipped, monkeypatch)
