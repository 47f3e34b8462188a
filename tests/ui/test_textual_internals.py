import inspect
import pkgutil
import re
from functools import cache
from importlib import import_module
from pathlib import Path

from textual.app import App

from kitchen_tui import ui
from kitchen_tui.ui.terminal import textual_internals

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


@cache
def private_names(cls):
    return set(re.findall(r"(?:self\.|def )(_[a-z]\w*)", inspect.getsource(cls)))


def test_no_other_class_shares_a_private_name_with_its_textual_base():
    """Using one would tie it to Textual's insides, and so would choosing the same name by chance."""
    names = (found.name for found in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."))
    modules = [import_module(name) for name in names if name != textual_internals.__name__]
    ours = [
        cls
        for module in modules
        for cls in vars(module).values()
        if inspect.isclass(cls) and cls.__module__ == module.__name__
    ]
    shared = {
        f"{cls.__name__}.{name}"
        for cls in ours
        for base in cls.__mro__
        if base.__module__.startswith("textual.")
        for name in private_names(cls) & private_names(base)
    }
    assert len(ours) > 50
    assert shared == set()
