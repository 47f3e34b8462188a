import json

import pytest

from kitchen_tui.table.storage.preferences import FILE, Preferences


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"name": "Ann",\n "bell": true,}', "line 2"),
        ("[]", "not a JSON object"),
        pytest.param("[" * 1_000_000, "nested too deeply", id="nested"),
    ],
)
def test_a_file_that_cannot_be_read_is_reported_and_kept(home, text, cause):
    home.mkdir()
    (home / FILE).write_text(text, encoding="utf-8")
    preferences = Preferences.load()
    assert str(home / FILE) in preferences.problem
    assert cause in preferences.problem
    Preferences.store("name", "Bob")
    assert (home / FILE).read_text(encoding="utf-8") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saving_keeps_what_a_newer_version_wrote(home, encoding):
    home.mkdir()
    (home / FILE).write_text('{"name": "Zoë", "future": 1}', encoding=encoding)
    Preferences.store("bell", True)
    assert json.loads((home / FILE).read_bytes()) == {"name": "Zoë", "future": 1, "bell": True}
    assert (Preferences.load(), Preferences.load().problem) == (Preferences(name="Zoë", bell=True), None)
