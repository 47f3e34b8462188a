import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from net.text import clean


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("  Ann \t\r\n B\u2028o\u00a0 ", "Ann B o"),
        ("\x1b[31mred\x07\x9b0m\x00", "[31mred0m"),
        ("\u202eevil\u2066\u200b\ufeff", "evil"),
        ("A\ud800", "A"),
        ("Zoe\u0308", "Zo\u00eb"),
        ("x" + "\u0489" * 50 + "y", "x" + "\u0489" * 3 + "y"),
        ("x" + "\u0489\u200d" * 50, "x\u0489\u200d\u0489"),
        ("\u0301\u200d Ann", "Ann"),
        ("a" * 19 + " bc", "a" * 19),
    ],
)
def test_what_could_upset_a_terminal_goes(text, shown):
    assert clean(text, 20) == shown


@pytest.mark.parametrize("text", ["[b]Ann[/]", "👩‍🍳", "❤️‍🔥", "王小明", "สวัสดีค่ะ", "नमस्ते", "می‌خواهم"])
def test_real_writing_stays(text):
    assert clean(text, 20) == text


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters() | st.sampled_from(" \n\x1b\u200d\u0301\u202e")), st.integers(0, 30))
def test_any_text_becomes_one_short_line_that_stays_as_it_is(text, limit):
    line = clean(text, limit)
    assert len(line) <= limit
    assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, line))
    assert clean(line, limit) == line
