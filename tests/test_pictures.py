import re
from xml.etree import ElementTree

import msgspec

from kitchen_tui import pictures
from kitchen_tui.games.cookoff.deck import Ingredient
from kitchen_tui.games.rummy.deck import Card


def pixels(svg):
    """The colour of each pixel that the picture fills, by its column and row."""
    return {
        (int(x) + step, int(y)): path.get("fill")
        for path in ElementTree.fromstring(svg)
        for x, y, length in re.findall(r"M(\d+) (\d+)h(\d+)v1H\1z", path.get("d"))
        for step in range(int(length))
    }


def test_an_svg_is_the_finest_drawing_pixel_for_pixel():
    file = pictures.art_file()
    for name, art in (file.ingredients | file.cards).items():
        drawn = {
            (x, y): file.paints[letter].full
            for y, line in enumerate(art.drawings[-1].split())
            for x, letter in enumerate(line)
            if letter != "."
        }
        assert pixels(pictures.svg(name)) == drawn, name


def test_there_is_no_svg_of_what_is_not_drawn():
    assert pictures.svg("Kimchi") is None
    assert pictures.svg("") is None


def test_the_ground_follows_the_picture_and_not_the_name():
    assert pictures.grounds((("Tomate", "Tomato"),)) == {"Tomate": "#ebbfb8"}


def test_a_deck_saved_without_pictures_finds_them_by_name():
    tile = msgspec.convert({"name": "eggs", "icon": "🥚", "tiles": 4}, Ingredient)
    saved = {"face": "1 Egg", "measure": "1", "label": "Egg", "ingredient": "Egg", "icon": "🥚", "count": 4}
    card = msgspec.convert(saved, Card)
    assert pictures.svg(tile.picture) == pictures.svg(card.picture) == pictures.svg("Egg") is not None
