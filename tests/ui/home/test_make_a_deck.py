import pytest
from textual import events

from kitchen_tui import games
from kitchen_tui.present.deck_making import paths_in
from kitchen_tui.table.storage import decks
from tests.support.recipes import FAMILY, write_notes
from tests.ui.user import PORTRAIT, using


@pytest.fixture(autouse=True)
def notes(tmp_path, monkeypatch):
    (tmp_path / "book").mkdir()
    monkeypatch.chdir(tmp_path / "book")
    return write_notes(tmp_path / "book" / "[b]notes", FAMILY | {"[/]Toast": ["bread", "butter"]})


async def open_with(user, pasted):
    await user.see("Make a deck")
    await user.press("d")
    await user.see("Six recipes are enough")
    user.app.post_message(events.Paste(pasted))
    await user.see("Dishes", "Read ")


async def test_from_a_folder_to_a_game_with_a_dish_unticked_and_one_renamed():
    async with using() as ann:
        await ann.click("Make a deck")
        await ann.click("Pick files")
        await ann.click("[b]notes/")
        await ann.see("000.md")
        await ann.click("Add everything in this folder")
        await ann.see("Read 7 recipes.", "[x] [/]Toast", "Cook-Off", "Recipe Rummy", "200 g Flour")
        await ann.press("down", "down", "enter")
        await ann.see("[ ] Pork Skewers", "You unticked it.")
        await ann.press("down", "n")
        await ann.see("What should the card say?")
        await ann.type("[red]Soup")
        await ann.see("[x] [red]Soup")
        await ann.press("r")
        await ann.see("sumac")
        await ann.press("right")
        await ann.see("not for cooking", "Pork Skewers: You unticked it.")
        await ann.press("q")
        await ann.click("Save and play")
        await ann.see("What is this deck called?")
        await ann.type("Nana's")
        await ann.click("Recipe Rummy with bots")
        await ann.until(lambda: getattr(ann.app.page, "session", None) and ann.session.phase == "playing")
        assert "[red]Soup" in ann.session.state.scene.deck.recipe
    for game in games.NAMES:
        saved = decks.read(game, decks.choices(game)[-1].id).deck
        assert (saved.name, "Pork Skewers" in saved.recipe) == ("Nana's", False)


async def test_files_can_be_ticked_one_by_one_on_a_narrow_screen():
    async with using(size=PORTRAIT) as ann:
        await ann.tap("Make a deck")
        await ann.tap("Pick files")
        await ann.tap("[b]notes/")
        await ann.tap("001.md")
        await ann.tap("002.md")
        await ann.click("Add 2 ticked files")
        await ann.see("Read 2 recipes.", "[x] Pork Skewers")


async def test_a_recipe_can_be_pasted_and_leaving_asks_first():
    async with using() as ann:
        await open_with(ann, "Eggy Bread\n2 eggs\n4 slices of bread")
        await ann.press("p")
        await ann.see("one ingredient to a line")
        ann.app.post_message(events.Paste("Leek \x9bSoup\r\n2 leeks\r\n3 potatoes"))
        await ann.see("Leek Soup", "3 potatoes")
        await ann.click("OK")
        await ann.see("[x] Leek Soup", "[x] Eggy Bread")
        ann.app.post_message(events.Paste("Dear Sam,\nhello"))
        await ann.see("What you pasted: No list of ingredients")
        await ann.press("q")
        await ann.click("Leave without saving")
        await ann.see("Host a table")
    assert len(decks.choices("rummy")) == 2


async def test_saving_again_under_one_name_overwrites_nothing(notes):
    async with using() as ann:
        for _ in range(2):
            await open_with(ann, str(notes))
            await ann.press("s")
            await ann.click("OK")
            await ann.see("The lobby now offers")
            await ann.press("q")
            await ann.see("No tables yet")
    assert [it.name for it in decks.choices("rummy")[2:]] == ["Family Recipes", "Family Recipes (2)"]


def test_dropped_files_are_read_as_the_terminal_quoted_them(notes):
    one, other = notes / "000.md", notes / "001.md"
    assert paths_in(f'"{one}" "{other}"') == (one, other)
    assert paths_in(str(one)) == (one,)
