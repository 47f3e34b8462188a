import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from kitchen_tui.present.names import shortened


@pytest.mark.parametrize(
    ("names", "room", "short"),
    [
        (("Ann", "Bartholomew"), 6, ("Ann", "Barth…")),
        (("Grandma Josephine", "Grandma Georgina"), 8, ("G. Jose…", "G. Geor…")),
        (("Grandma Georgina", "Grandma George"), 9, ("Georgina", "George")),
        (("Alexandra", "Alexander"), 5, ("Al…ra", "Al…er")),
        (("山田太郎", "Bo"), 5, ("山田…", "Bo")),
    ],
)
def test_a_name_that_is_cut_keeps_what_tells_it_apart(names, room, short):
    assert shortened(names, room) == short


NAMES = st.builds(
    str.__add__,
    st.sampled_from(["", "Grandma ", "山田山田", "Alexand"]),
    st.text("ab 太1", min_size=1, max_size=12),
)


@settings(deadline=None, derandomize=True, max_examples=500)
@given(st.lists(NAMES.map(str.strip).filter(bool), max_size=6, unique=True), st.integers(3, 14))
def test_two_people_never_read_the_same(names, room):
    short = shortened(tuple(names), room)
    assert len(set(short)) == len(names)
    assert all(cell_len(name) <= room for name in short)
