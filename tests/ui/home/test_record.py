import re

import pytest

from kitchen_tui.table.storage.preferences import Preferences
from tests.support.saved_games import played, save, won
from tests.ui.home.test_home import ListingServices
from tests.ui.user import PORTRAIT, SMALL, using


@pytest.mark.parametrize("size", [SMALL, PORTRAIT], ids=["small", "portrait"])
async def test_the_record_the_cookbook_and_the_memory_of_each_person(size):
    match = played(people={"Ann": "hard", "[b]Bo": "normal"}, bots=["easy", "normal"])
    save(match)
    async with using(size=size, services=ListingServices) as ann:
        await ann.see("Host a table")
        await ann.press("w")
        await ann.see("Ann: ", "Against normal bots", "[b]Bo")
        won_, lost, games = map(int, re.search(r"won (\d+), lost (\d+) of (\d+)", ann.text).groups())
        assert won_ + lost == games == 1
        await ann.click("Cookbook")
        await ann.see(f"✓ {match.state.chefs[0].dishes[0].recipe}", "○ ")
        await ann.click("[b]Bo ▸")
        await ann.see("[b]Bo: ", f"✓ {match.state.chefs[1].dishes[0].recipe}")
        await ann.press("tab", "right")
        await ann.see("Ann: ", "Cooked from memory")


async def test_the_next_opponent_is_one_key_away_and_leaves_the_usual_ones_alone():
    save(won("rummy", bots=["easy", "normal"]), total=12)
    async with using(services=ListingServices) as ann:
        await ann.see("Next opponent", "Recipe Rummy: hard", "12 wins in 12 games", "address in its lobby")
        assert ann.pointed.label == "Host a table"
        await ann.press("u")
        await ann.until(lambda: hasattr(ann.app.page, "session") and ann.session.phase == "playing")
        table = ann.session.table
        assert ([it.bot for it in table.seated], table.settings) == (
            [None, "easy", "hard"],
            {"recipes": "short"},
        )
    assert Preferences.load().opponent_levels == ["easy", "normal"]


@pytest.mark.parametrize(
    ("language", "total", "tally"),
    [
        ("es", 12, "12 victorias en 12 partidas"),
        ("pt", 12, "12 vitórias em 12 partidas"),
        ("es", 100, "victorias en"),
    ],
)
async def test_a_record_that_fills_its_row_is_in_sight_under_the_next_opponent(language, total, tally):
    save(won("rummy", bots=["easy", "normal"]), total=total)
    async with using(size=SMALL, services=ListingServices, language=language) as ann:
        await ann.see("Próximo rival", tally)


async def test_no_opponent_is_suggested_that_a_quick_game_has_already():
    save(won(bots=["easy"]), total=2)
    async with using(services=ListingServices) as ann:
        await ann.see("2 wins in 2 games")
        assert "Next opponent" not in ann.text
        await ann.press("u")
        await ann.see("Beat your usual bots")
