import subprocess
import sys

import pytest
from rich.cells import cell_len
from rich.color import Color, ColorSystem
from rich.segment import Segment

from kitchen_tui.ui.terminal.theme import ASCII, UNICODE, Theme
from kitchen_tui.ui.terminal.themed_app import AsciiOnly


@pytest.mark.parametrize("name", ["Ann", "Zoë", "Zoe\u0308", "李小龍李小龍", "🍕🍕🍕🍕🍕", "W" * 20, ""])
def test_fit_gives_exactly_the_cells_asked_for(name):
    for cells in range(14):
        for align in ("left", "center", "right"):
            assert cell_len(Theme().fit(name, cells, align)) == cells


def test_a_cut_is_marked_in_the_looks_own_alphabet():
    assert Theme().fit("Bartholomew", 5) == "Bart…"
    assert Theme(ascii=True).fit("Bartholomew", 5) == "Bart~"


def test_spelling_drops_what_terminals_disagree_on():
    assert Theme().spell("👩\u200d🍳 👍🏽 Zoë") == "👩 👍 Zoë"


@pytest.mark.parametrize(
    ("text", "spelt"),
    [
        ("Zoë’s 李", "Zoe's Li"),
        ("Straße Œuf Łódź", "Strasse Oeuf Lodz"),
        ("Борщ", "Borshch"),
        ("1½ cups", "1 1/2 cups"),
        ("👍🏽 \ue123", ":thumbsup: ?"),
    ],
)
def test_ascii_mode_transliterates_and_still_fits(text, spelt):
    theme = Theme(ascii=True)
    assert (theme.spell(text), theme.width(text)) == (spelt, len(spelt))
    assert [len(theme.fit(text, cells)) for cells in range(20)] == list(range(20))


def test_glyphs_are_one_cell_wide_and_the_ascii_ones_are_ascii():
    def flat(glyphs):
        return [glyph for entry in glyphs for glyph in entry]

    assert {cell_len(glyph) for glyph in flat(UNICODE) + flat(ASCII)} == {1}
    assert "".join(flat(ASCII)).isascii()


def luminance(name, depth):
    color = Color.parse(name).downgrade(ColorSystem.EIGHT_BIT if depth == "256" else ColorSystem.TRUECOLOR)
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color.get_truecolor().normalized
    ]
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("dark", [True, False])
@pytest.mark.parametrize(("depth", "least"), [("full", 4.5), ("256", 3)])
def test_text_has_enough_contrast_with_what_it_is_written_on(dark, depth, least):
    c = Theme(dark=dark, depth=depth).colors
    words = [c.text, c.muted, c.accent, c.good, c.alarm, *c.seats]
    pairs = [(word, ground) for word in words for ground in (c.background, c.surface)]
    pairs += [(ink, c.card) for ink in (c.ink, c.faint_ink, c.good_ink)]
    pairs += [(c.on_bright, ground) for ground in (c.accent, c.cursor, c.good, c.alarm)]
    for pair in pairs:
        darker, lighter = sorted(luminance(color, depth) for color in pair)
        assert (lighter + 0.05) / (darker + 0.05) >= least, pair


def test_the_cursor_shows_without_colour():
    assert Theme(depth="none").badge().reverse


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is sure to have the locale C.UTF-8")
@pytest.mark.parametrize("utf8_mode", [[], ["-X", "utf8"]], ids=["default", "as in Python 3.15"])
@pytest.mark.parametrize(
    ("env", "expected"),
    [
        ({"LC_CTYPE": "C.UTF-8"}, True),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, True),
        ({"LANG": "xx_XX.UTF-8"}, True),  # not installed
        ({"LC_ALL": "xx_XX.utf8"}, True),
        ({"LC_CTYPE": "UTF-8"}, True),  # as a Mac sends it over SSH
        ({"LANG": "xx_XX.ISO-8859-1"}, False),
        ({"LANG": "xx_XX.UTF-8", "LC_ALL": "C"}, False),
        ({"LANG": "C"}, False),
        ({"LC_ALL": "C"}, False),
    ],
)
def test_only_a_locale_that_is_not_utf8_forces_ascii(utf8_mode, env, expected):
    program = "from kitchen_tui.ui.terminal.theme import locale_is_utf8; print(locale_is_utf8())"
    assert (
        subprocess.check_output([sys.executable, *utf8_mode, "-c", program], env=env, text=True)
        == f"{expected}\n"
    )


def test_a_fraction_keeps_its_stroke_in_ascii():
    assert Theme(ascii=True).spell("½ cup of crème") == "1/2 cup of creme"


@pytest.mark.parametrize(
    ("row", "respelt"),
    [
        (["│ ", "Straße Œuf", "    ", "│"], "| Strasse Oeuf  |"),
        (["│ ", "שלום", "│"], "| slvm|"),
        (["Straße"], "Strass"),
    ],
)
def test_a_stock_widgets_row_keeps_its_width_in_ascii(row, respelt):
    assert "".join(it.text for it in AsciiOnly().apply(list(map(Segment, row)), None)) == respelt
