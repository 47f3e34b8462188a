"""Each game's protocol page names all that its messages can hold, and its rulebook has every rule."""

import re
from pathlib import Path
from typing import get_args

import pytest
from msgspec import inspect

from kitchen_tui import games

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.parametrize("name", games.NAMES)


def tables(name):
    """For each heading of the page, its table: the name in each row's first cell, and the other cells."""
    page = (ROOT / "docs" / f"{name}-protocol.md").read_text(encoding="utf-8")
    return {
        section.partition("\n")[0]: {
            key: cells.split("|") for key, cells in re.findall(r"^\| `(\w+)` \|(.*)$", section, re.M)
        }
        for section in re.split(r"^#+ ", page, flags=re.M)
    }


def source(name, pattern):
    files = (ROOT / "kitchen_tui" / "games" / name).glob(pattern)
    return "".join(file.read_text(encoding="utf-8") for file in files)


def structs(kind):
    """Every struct within a type."""
    if isinstance(kind, inspect.StructType):
        yield kind
    inner = [field.type for field in getattr(kind, "fields", ())] + list(getattr(kind, "types", ()))
    for part in inner + [getattr(kind, slot) for slot in ("item_type", "value_type") if hasattr(kind, slot)]:
        yield from structs(part)


def test_every_field_of_the_deck_and_the_view_is_documented(name):
    game, page = games.load(name), tables(name)
    for kind in inspect.multi_type_info([game.deck_type, game.view_type, game.event_type]):
        for struct in structs(kind):
            if struct.tag is None:
                heading = struct.cls.__name__.removesuffix("View") or "View"
                assert page[heading].keys() == {field.encode_name for field in struct.fields}


def test_every_move_and_event_is_documented_with_its_fields(name):
    game, page = games.load(name), tables(name)
    for heading, union in (("Moves", game.move_type), ("Events", game.event_type)):
        documented = {tag: tuple(re.findall(r"`(\w+)`", cells[0])) for tag, cells in page[heading].items()}
        assert documented == {kind.__struct_config__.tag: kind.__struct_fields__ for kind in get_args(union)}


def test_every_step_reason_and_option_is_documented(name):
    game, page = games.load(name), tables(name)
    assert page["Steps"].keys() == set(get_args(game.view_type.__annotations__["step"]))
    assert page["Reasons"].keys() == set(re.findall(r'_finish\("(\w+)"\)', source(name, "turn.py")))
    defaults = {key: cells[0].strip("` ") for key, cells in page["Options"].items()}
    assert defaults == {option.key: option.default for option in game.options}


def test_the_rulebook_has_every_rule_that_is_cited_and_each_has_a_test(name):
    rulebook = (ROOT / "seeds" / name / "rulebook.md").read_text(encoding="utf-8")
    numbered = re.findall(r"^\*\*([A-Z]\d+)\.", rulebook, re.M)
    letter = numbered[0][0]
    assert numbered == [f"{letter}{n + 1}" for n in range(len(numbered))]
    assert set(re.findall(rf"(?:\(|# )({letter}\d\d?)\b", source(name, "*.py"))) <= set(numbered)
    files = (Path(__file__).parent / name).glob("test_*.py")
    tests = "".join(file.read_text(encoding="utf-8") for file in files)
    assert set(re.findall(r"def test_([a-z]\d+)_", tests)) == {rule.lower() for rule in numbered}
    assert all(f"`{option.key}`" in rulebook for option in games.load(name).options)
