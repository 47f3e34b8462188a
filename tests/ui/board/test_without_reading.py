"""What a child who cannot read has to go by, at each shape of the board."""

import pytest

from kitchen_tui.games.cookoff.deck import ACTIONS
from kitchen_tui.pictures import find
from kitchen_tui.ui.terminal.board.cookoff.pieces import ICONS
from tests.ui.board import deals
from tests.ui.board.stage import PORTRAIT, SIZES, Stage


@SIZES
@pytest.mark.parametrize("face", ACTIONS)
async def test_an_action_card_shows_its_picture_or_where_it_is_too_low_its_icon(size, face):
    async with Stage("cookoff", deals.cookoff([face, "Pizza", "Ramen"], ["Paella"])).open(size) as ann:
        if size == PORTRAIT:
            assert ICONS[face] in ann.text
        else:
            styles = [segment.style for y in range(size[1]) for segment in ann.board.render_line(y)]
            assert find(face).ground.full in {
                style.bgcolor.name for style in styles if style and style.bgcolor
            }


@SIZES
async def test_measures_are_drawn_on_the_recipe_and_on_the_spare_cards(size):
    async with Stage("rummy", deals.rummy("Custard", ["2 cups Flour", "1/2 cup Butter"])).open(size) as ann:
        assert "○ ▄⊃" in ann.text  # the half cup of sugar that it needs
        assert "○ ◆◆" in ann.text
        assert "▄⊃ 1/2 cup" in ann.text
        assert "▇⊃▇⊃" in ann.text
