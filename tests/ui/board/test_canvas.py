from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from textual.geometry import Region, Size

from kitchen_tui.ui.terminal.board.canvas import Canvas
from kitchen_tui.ui.terminal.theme import Theme

THEME = Theme()


def rows(canvas):
    return [strip.text for strip in canvas.strips()]


@settings(deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(-4, 12), st.integers(-1, 1), st.text("a 山🍅é", max_size=8))))
def test_a_row_keeps_its_width_whatever_is_written_where(writes):
    canvas = Canvas(Size(12, 1), THEME)
    for x, y, text in writes:
        canvas.put(x, y, text, THEME.style())
    assert [cell_len(row) for row in rows(canvas)] == [12]


def test_text_is_clipped_at_both_edges_and_half_a_wide_character_is_blank():
    canvas = Canvas(Size(6, 2), THEME)
    canvas.put(-2, 0, "Grilled Cheese", THEME.style())
    canvas.put(-1, 1, "山田太郎", THEME.style())
    assert rows(canvas) == ["illed ", " 田太 "]


def test_prose_wraps_by_cells_and_marks_what_is_cut():
    canvas = Canvas(Size(8, 2), THEME)
    canvas.prose(Region(0, 0, 8, 2), "山田 太郎 cooks all evening", THEME.style())
    assert rows(canvas) == ["山田 太 ", "郎 cook…"]
