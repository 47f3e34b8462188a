import inspect
import re
from pathlib import Path

from textual.app import App

from kitchen_tui.ui import textual_internals

SOURCE = Path(textual_internals.__file__).parent


def test_textual_still_has_and_calls_each_method_that_we_override():
    """Importing the module has already checked the names that it imports."""
    ours = vars(textual_internals.PatchedApp)
    overridden = [
        name for name, value in ours.items() if re.match("_[a-z]", name) and inspect.isfunction(value)
    ]
    assert overridden
    callers = inspect.getsource(App) + inspect.getsource(textual_internals.Screen)
    for name in overridden:
        assert list(inspect.signature(ours[name]).parameters) == list(
            inspect.signature(getattr(App, name)).parameters
        )
        assert f".{name}(" in callers


def test_no_other_module_uses_a_private_name_of_a_library():
    private = re.compile(r"textual[\w.]*\._\w|super\(\)\._[a-z]|\b(?:app|screen)\._[a-z]")
    users = [path.name for path in SOURCE.rglob("*.py") if private.search(path.read_text(encoding="utf-8"))]
    assert users == ["textual_internals.py"]
