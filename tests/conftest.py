import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's data or a real network interface, or speaks the user's language."""
    monkeypatch.setenv("LANGUAGE", "en")  # it outranks the locale, and leaves the encoding alone
    monkeypatch.setenv("KITCHEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("KITCHEN_BIND", "127.0.0.1")
    for size in ("COLUMNS", "LINES"):  # pytest's workers inherit them, and they outrank a terminal's own size
        monkeypatch.delenv(size, raising=False)
    return tmp_path / "home"
