import pytest


@pytest.fixture(autouse=True)
def _same_terminal_everywhere(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("kitchen_tui.ui.terminal.themed_app.locale_is_utf8", lambda: True)
