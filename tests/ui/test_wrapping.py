import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from kitchen_tui.ui.terminal.wrapping import wrap
from tests.ui.user import using


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("Ann 翻开了一张牌", 10, ("Ann 翻开了", "一张牌")),
        ("轮到你了。摸牌", 8, ("轮到你", "了。摸牌")),
        ("打出了“烧焦”", 8, ("打出了", "“烧焦”")),
        ("请输入kitchen join", 10, ("请输入", "kitchen", "join")),
        ("Schokolade", 6, ("Schoko", "lade")),
    ],
)
def test_chinese_breaks_between_letters_but_not_beside_its_marks(text, width, lines):
    assert wrap(text, width, 9) == lines


@given(st.text("ab é你好。“”（"), st.integers(2, 12))
def test_no_letter_is_lost_and_no_line_is_too_long(text, width):
    lines = wrap(text, width, len(text) + 1)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(cell_len(line) <= width for line in lines)


async def test_a_paragraph_of_chinese_fills_its_lines_at_any_width():
    async with using() as ann:
        await ann.see("Learn Cook-Off")
        ann.app.page.say("Kitchen " + "很" * 40)
        await ann.see("Kitchen " + "很" * 35)
        await ann.pilot.resize_terminal(90, 24)
        await ann.see("Kitchen " + "很" * 40)
