"""The television in a terminal, through whole games."""

from itertools import combinations
from random import Random

import pytest
from textual.geometry import Size

from kitchen_tui import games
from kitchen_tui.present.reactions import REACTIONS, Reacted
from kitchen_tui.text import PSEUDO, Reader, reading
from kitchen_tui.ui.terminal.board.canvas import paint
from kitchen_tui.ui.terminal.board.cookoff.pieces import Hole, Tile
from kitchen_tui.ui.terminal.board.cookoff.television import lay_out_television as cookoff_television
from kitchen_tui.ui.terminal.board.cursor import Cursor
from kitchen_tui.ui.terminal.board.layout import Layout
from kitchen_tui.ui.terminal.board.lettering import BOLD, SMALL
from kitchen_tui.ui.terminal.board.rummy.television import lay_out_television as rummy_television
from kitchen_tui.ui.terminal.board.television.frame import LEAST
from kitchen_tui.ui.terminal.board.television.pieces import LargeLabel, QrCode
from kitchen_tui.ui.terminal.board.television.place import Place
from kitchen_tui.ui.terminal.board.television.spotlight import Spotlight
from kitchen_tui.ui.terminal.theme import Theme
from tests.support.watching import LINK, Watcher
from tests.ui.board import deals
from tests.ui.board.test_any_size import LONGEST, THEMES, clipped  # noqa: F401

LAYOUTS = {"cookoff": cookoff_television, "rummy": rummy_television}
ALIKE = ["José", "Jose", "李明", "Дмитрий", "Grandmother Margaret", "Grandmother Marianne"]


def picture(watcher, size=LEAST, theme=None, after=0):
    layout = Layout(
        watcher.board.items(), Cursor(), size, theme or Theme(), watcher.now + after, has_keys=True
    )
    LAYOUTS[watcher.board.game.name](layout)
    return layout


def pieces(layout, *kinds):
    return {region: piece for region, piece in layout.pieces.items() if isinstance(piece, kinds)}


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("name", games.NAMES)
def test_nothing_overlaps_or_is_clipped_in_any_window(name, seats, clipped):  # noqa: F811
    dice, rules = Random(seats), deals.stretched(name) if seats % 2 else None
    with reading(Reader(PSEUDO if seats > 4 else "en")):
        watcher = Watcher(name, seats, rules, dice.choice([LONGEST, ALIKE]))
        for step in watcher.follow():
            is_news = any(
                moment.start == watcher.now and moment.seconds > 2
                for moment in watcher.board.state.moments.values()
            )
            if not (step.after.outcome or dice.random() < (0.4 if is_news else 0.02)):
                continue
            watcher.board.state.link = dice.choice([LINK, None])
            watcher.board.state.reactions = {
                who: Reacted(who, seat, dice.choice(REACTIONS), watcher.now + dice.choice([0, 4]))
                for seat, who in enumerate(watcher.names)
            }
            size = dice.choice([LEAST, Size(dice.randint(160, 320), dice.randint(43, 90))])
            layout = picture(watcher, size, dice.choice(THEMES), after=dice.random() * 3)
            for region, piece in layout.pieces.items():
                text = "".join(strip.text for strip in paint(piece, region.size, layout.theme))
                assert text.isascii() or not layout.theme.ascii
                assert size.region.contains_region(region)
                assert clipped == [], piece
            assert not any(one.overlaps(other) for one, other in combinations(layout.pieces, 2))
            assert len({place.title.name for place in pieces(layout, Place).values()}) == seats


@pytest.mark.parametrize("seats", [2, 6])
@pytest.mark.parametrize("name", games.NAMES)
def test_the_deal_fills_the_screen(name, seats):
    layout = picture(Watcher(name, seats))
    filled, ground = 0, layout.theme.style().bgcolor
    for region, piece in layout.pieces.items():
        for strip in paint(piece, region.size, layout.theme):
            for text, style, _ in strip:
                filled += len(text.replace(" ", "") if style.bgcolor == ground else text)
    assert filled > 0.7 * LEAST.area


def test_no_moment_covers_or_moves_the_pantry_or_the_code():
    watcher, kinds = Watcher("cookoff", 5), set()
    fixed = LargeLabel, Hole, Tile, QrCode
    at_the_deal = pieces(picture(watcher), *fixed).keys()
    assert len(at_the_deal) == 43
    for _ in watcher.follow():
        layout = picture(watcher)
        assert pieces(layout, *fixed).keys() >= at_the_deal
        kinds |= {piece.kind for piece in pieces(layout, Spotlight).values()}
    assert kinds == {"served", "burned", "won"}


@pytest.mark.parametrize("motion", [True, False])
def test_a_moment_moves_only_with_motion_on_and_ends_by_itself(motion):
    watcher, theme = Watcher("rummy", 2), Theme(motion=motion)
    next(step for step in watcher.follow() if pieces(picture(watcher), Spotlight))
    after, shown = 0, set()
    while found := pieces(layout := picture(watcher, theme=theme, after=after), Spotlight):
        shown |= {*found.values()}
        after += layout.stale_in + 0.005
    assert 3.5 < after < 3.6
    assert len(shown) == (18 if motion else 1)


def test_the_large_zero_is_round_and_open():
    assert SMALL.draw("0", Theme()) == (" ▄▄ ", "█  █", "▀▄▄▀")


def test_large_letters_keep_accents_and_other_scripts():
    theme = Theme()
    assert BOLD.draw("É", theme, accents=True)[0].strip()
    assert BOLD.draw("É", theme, accents=True)[1:] == BOLD.draw("e", theme, accents=True)[1:]
    assert BOLD.draw("Łß", theme) == BOLD.draw("LSS", theme)
    assert "轮到" in BOLD.draw("轮到Ann", theme)[2]
