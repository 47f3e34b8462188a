"""Names that begin alike, on the board."""

from itertools import pairwise

from kitchen_tui.games.cookoff.deck import TO_THE_COUNTER
from kitchen_tui.ui.terminal.board.pieces import Player
from tests.ui.board import deals
from tests.ui.board.stage import SIZES, Stage

EDGES = str.maketrans("", "", "▀▄▸◂")
LONG = [
    "Grandma Josephine",
    "Grandma Georgina",
    "Grandpa Joe",
    "Grandpa George",
    "Alexandra Smith",
    "Alexandra Smyth",
]


@SIZES
async def test_six_long_names_are_told_apart_on_the_buttons_and_in_the_scores(size):
    state = deals.cookoff([TO_THE_COUNTER], *[["Ramen"]] * 5)
    async with Stage("cookoff", state, names=LONG).open(size) as ann:
        await ann.click("To the C")

        def read(region):
            return " ".join(
                "".join(ann.board.render_line(y).crop(region.x, region.right).text for y in region.line_range)
                .translate(EDGES)
                .split()
            )

        layout = ann.board.laid_out
        asks = [it for name, it in layout.targets.items() if name[1].startswith("ask")]
        assert not any(it.hidden for it in asks)
        assert all(one.region.right < other.region.x for one, other in pairwise(asks))
        assert len({read(it.region) for it in asks}) == 5, ann.text
        assert len({read(region) for region, it in layout.pieces.items() if isinstance(it, Player)}) == 6, (
            ann.text
        )
