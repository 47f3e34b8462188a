from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from textual.geometry import Region

from kitchen_tui.ui.board.canvas import Canvas
from kitchen_tui.ui.theme import Theme

LOOK = Theme()
WRITES = st.lists(
    st.tuples(st.integers(-2, 12), st.text("a 山🍅é", max_size=6), st.sampled_from(["text", "good"]))
)


def canvas(writes):
    drawn = Canvas(12, 1, LOOK)
    for x, text, role in writes:
        drawn.put(x, 0, text, LOOK.style(role))
    return drawn


@settings(deadline=None, derandomize=True)
@given(WRITES, WRITES)
def test_a_row_keeps_its_width_and_its_changes_turn_the_old_row_into_the_new(first, second):
    old, new = canvas(first), canvas(first + second)
    assert cell_len(new.strip(0).text) == 12
    text = old.strip(0).text
    for region in new.changes(old):
        parts = old.strip(0).crop(0, region.x), new.strip(0).crop(region.x, region.right)
        text = "".join(part.text for part in (*parts, old.strip(0).crop(region.right)))
    assert text == new.strip(0).text


def test_prose_wraps_by_cells_and_marks_what_is_cut():
    drawn = Canvas(8, 2, LOOK)
    drawn.prose(Region(0, 0, 8, 2), "山田 太郎 cooks all evening", LOOK.style())
    assert [drawn.strip(y).text for y in range(2)] == ["山田    ", "太郎 co…"]
