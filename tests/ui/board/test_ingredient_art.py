from itertools import combinations
from math import dist

import pytest
from rich.color import Color as RichColor
from rich.terminal_theme import TerminalTheme
from textual.color import Color, rgb_to_lab

from kitchen_tui import builtin, pictures
from kitchen_tui.games.cookoff.deck import ACTIONS
from kitchen_tui.games.rummy.deck import WILDCARD
from kitchen_tui.pictures import art_file
from kitchen_tui.ui.terminal.board import ingredient_art
from kitchen_tui.ui.terminal.theme import Theme
from tests.support.decks import deck_of

DECKS = {
    name: tuple(item.name for item in deck_of(data).ingredients)
    for name, data in builtin.decks("cookoff").items()
} | {
    name: (*(card.ingredient for card in deck_of(data).cards), WILDCARD)
    for name, data in builtin.decks("rummy").items()
}
DRAWN = tuple(art_file().ingredients)
UNDRAWN = ("Tofu", "Miso", "Nori", "Leek", "Kimchi", "Yuzu", "Okra", "Dal", "Ghee", "豆腐")
DEPTHS = ("full", "256", "16")
_XTERM = "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5"
_XTERM_BRIGHT = "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
XTERM = TerminalTheme(
    (0, 0, 0), (255, 255, 255), *([bytes.fromhex(c) for c in row.split()] for row in (_XTERM, _XTERM_BRIGHT))
)
# What each kind of eye makes of linear RGB (Machado, Oliveira and Fernandes, 2009, at full severity).
EYES = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def linear(color):
    channels = RichColor.parse(color).get_truecolor(XTERM).normalized
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]


def weigh(weights, color):
    return sum(weight * channel for weight, channel in zip(weights, linear(color), strict=True))


def seen(color, eye):
    channels = (min(1, max(0, weigh(row, color))) for row in EYES[eye])
    return Color(
        *(round(255 * (12.92 * c if c < 0.0031 else 1.055 * c ** (1 / 2.4) - 0.055)) for c in channels)
    )


def difference(one, other, eye="typical"):
    """The distance in CIELAB, where about 2 can just be seen."""
    return dist(rgb_to_lab(seen(one, eye)), rgb_to_lab(seen(other, eye)))


def looks(names, theme):
    return ingredient_art.looks(tuple((name, name) for name in names), theme)


def grounds(names, depth="full"):
    return {name: look.ground for name, look in looks(tuple(names), Theme(depth=depth)).items()}


def pixels(picture):
    """The colours that a terminal would show, two rows to a line."""
    return [
        [(s.style.color if char in inked else s.style.bgcolor).name for s in line for char in s.text]
        for line in picture
        for inked in ("▀█", "▄█")
    ]


def painted(name, size, depth="full", scale=1):
    art = pictures.find(name)
    paints = art_file().paints | {".": art.ground}
    lines = [line for line in art.drawings[size].split() for _ in range(scale)]
    return [
        [ingredient_art.color_at(paints[letter], depth) for letter in line for _ in range(scale)]
        for line in lines
    ]


def test_all_that_the_built_in_decks_hold_is_drawn():
    for names in (*DECKS.values(), ACTIONS):
        assert all(look.drawings for look in looks(names, Theme()).values())


@pytest.mark.parametrize("depth", DEPTHS)
def test_each_size_reaches_the_terminal_pixel_for_pixel(depth):
    for name in DRAWN + ACTIONS:
        look = looks((name,), Theme(depth=depth))[name]
        for size, room in enumerate([(8, 3), (10, 4), (16, 6)]):
            assert pixels(look.picture(*room)) == painted(name, size, depth), name


def test_a_picture_fills_its_room_exactly_or_is_left_out():
    egg = looks(("Egg",), Theme())["Egg"]
    for columns in range(-1, 36):
        for rows in range(-1, 14):
            picture = egg.picture(columns, rows)
            if columns < 8 or rows < 3:
                assert picture is None
            else:
                assert [sum(segment.cell_length for segment in line) for line in picture] == [columns] * rows


def test_a_large_picture_is_enlarged_by_a_whole_factor_and_centred():
    shown = pixels(looks(("Fish",), Theme())["Fish"].picture(36, 13))
    assert [row[2:-2] for row in shown[1:-1]] == painted("Fish", 2, scale=2)


def test_two_colours_side_by_side_share_one_style():
    top, *_ = looks(("Egg",), Theme())["Egg"].picture(16, 6)
    assert [segment.text for segment in top] == ["   ▄▄█████▄▄▄   "]


@pytest.mark.parametrize("depth", DEPTHS)
def test_ink_reads_on_every_ground(depth):
    for name in DRAWN + ACTIONS:
        look = looks((name,), Theme(depth=depth))[name]
        darker, lighter = sorted(weigh((0.2126, 0.7152, 0.0722), color) for color in (look.ink, look.ground))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, name


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("deck", DECKS)
def test_a_built_in_deck_needs_no_spare_ground(deck, depth):
    own = {name: grounds([name], depth)[name] for name in DECKS[deck]}
    assert grounds(DECKS[deck], depth) == own
    assert len(set(own.values())) == len(own)


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("depth", ["full", "256"])
def test_a_built_in_deck_has_grounds_that_are_easy_to_tell_apart(depth, eye):
    for names in DECKS.values():
        for pair in combinations(grounds(names, depth).values(), 2):
            assert difference(*pair, eye) >= (20 if eye == "typical" else 12), pair


@pytest.mark.parametrize("dark", [True, False])
@pytest.mark.parametrize("depth", DEPTHS)
def test_no_ground_passes_for_a_gap_or_a_face_down_tile(depth, dark):
    colors = Theme(dark=dark, depth=depth).colors
    for name in DRAWN:
        ground = grounds([name], depth)[name]
        assert min(difference(ground, colors.background), difference(ground, colors.tile)) >= 9, name


@pytest.mark.parametrize(
    ("typed", "drawn"), [("eggs", "Egg"), ("EGG", "Egg"), ("Berry", "Berries"), ("Potatoes", "Potato")]
)
def test_case_and_plural_do_not_matter(typed, drawn):
    assert looks((typed, "Tofu"), Theme())[typed] == looks((drawn,), Theme())[drawn]


def test_other_ingredients_get_no_picture():
    assert not any(look.picture(20, 8) for look in looks((*UNDRAWN, "Eggplant"), Theme()).values())


def test_other_ingredients_get_the_same_colour_on_every_run_and_in_any_order():
    assert grounds(["Tofu", "豆腐"]) == {"Tofu": "#12506e", "豆腐": "#5a3f8f"}
    assert grounds(UNDRAWN) == grounds(reversed(UNDRAWN))


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("names", [UNDRAWN, DRAWN[:10], DRAWN[-5:] + UNDRAWN[:5]])
def test_any_deck_of_ten_has_ten_grounds_that_differ(names, depth):
    for pair in combinations(grounds(names, depth).values(), 2):
        assert difference(*pair) >= 12, pair


def test_of_two_with_like_grounds_one_moves_and_keeps_its_picture():
    found = looks(("Milk", "Bread"), Theme())
    assert found["Bread"].ground == grounds(["Bread"])["Bread"]
    assert difference(found["Milk"].ground, found["Bread"].ground) >= 20
    assert found["Milk"].picture(10, 4)


def test_a_deck_with_more_ingredients_than_grounds_shares_them_evenly():
    used = list(grounds(f"Spice {number}" for number in range(2 * len(DRAWN))).values())
    assert {used.count(ground) for ground in used} == {2}


def test_ascii_keeps_the_colour_and_no_color_keeps_nothing():
    in_ascii, plain = (looks(("Egg",), theme)["Egg"] for theme in (Theme(ascii=True), Theme(depth="none")))
    assert (in_ascii.picture(20, 8), in_ascii.ground) == (None, grounds(["Egg"])["Egg"])
    assert (plain.picture(20, 8), str(plain.style)) == (None, "default on default")


def test_the_page_gets_the_same_grounds_as_a_true_colour_terminal():
    names = DRAWN + UNDRAWN
    assert pictures.grounds(tuple((name, name) for name in names)) == grounds(names)
