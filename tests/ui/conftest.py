import pytest


@pytest.fixture(autouse=True)
def _same_terminal_everywhere(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("kitchen_tui.ui.terminal.themed_app.locale_is_utf8", lambda: True)


@pytest.fixture(autouse=True)
def offered(monkeypatch):
    """The languages that the screens offer. With only English, no new catalogue changes a snapshot."""
    names = {"en": "English"}
    monkeypatch.setattr("kitchen_tui.present.settings.offered", lambda: names)
    return names
