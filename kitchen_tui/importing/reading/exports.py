"""JSON, as schema.org, Nextcloud Cookbook, Mealie and Paprika write it."""

import html
import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from kitchen_tui.importing.recipe import (
    MAX_LINES,
    MAX_RECIPES,
    Recipe,
    Unusable,
    damaged,
    recipe_of,
    too_deep,
    too_many,
)
from kitchen_tui.text import tr

MAX_DEPTH = 32
MAX_PARTS = 200_000

_LISTS = ("recipeIngredient", "recipe_ingredient", "recipeIngredients", "ingredients")


def read(text: str) -> list[Recipe]:
    if text.count("{") + text.count("[") > MAX_PARTS:
        raise too_many(MAX_PARTS)
    try:
        data = json.loads(unfenced(text), strict=False)
    except RecursionError:
        raise too_deep(MAX_DEPTH) from None
    except json.JSONDecodeError as error:
        raise Unusable(tr("Its JSON has a mistake in line {line}.", line=error.lineno)) from None
    except ValueError:  # a number with thousands of digits
        raise damaged() from None
    return list(islice(_recipes_in(data, 0), MAX_RECIPES + 1))


def unfenced(text: str) -> str:
    """Without the marks round a block of code, which come along when one is copied."""
    return text.strip().removeprefix("```json").removesuffix("```") if "```json" in text[:20] else text


def _recipes_in(data: Any, depth: int) -> Iterator[Recipe]:
    if depth > MAX_DEPTH:
        raise too_deep(MAX_DEPTH)
    if isinstance(data, dict) and (key := next((key for key in _LISTS if data.get(key)), None)):
        items = data[key].splitlines() if isinstance(data[key], str) else data[key]
        lines = map(_line, items[: 2 * MAX_LINES] if isinstance(items, list) else [])
        # Nextcloud and Paprika put the headings of a list among its lines.
        kept = [line for line in lines if not line.startswith("#") and not line.endswith(":")]
        yield recipe_of(_text(data.get("name") or data.get("title")), kept)
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            if isinstance(part, dict | list):
                yield from _recipes_in(part, depth + 1)


def _line(item: Any) -> str:
    """As it was written, if the export has that. Its own amounts and units are often wrong."""
    if not isinstance(item, dict):
        return _text(item)
    if written := _text(item.get("originalText") or item.get("original_text") or item.get("text")):
        return written
    food = _text(item.get("food") or item.get("name"))
    if not food:
        return _text(item.get("note") or item.get("display"))
    amount = _text(item.get("quantity") or item.get("value") or item.get("amount") or "")
    unit, note = _text(item.get("unit") or item.get("unitText")), _text(item.get("note"))
    return f"{amount} {unit} {food}, {note}".strip(", ")


def _text(value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("name") or value.get("@value")
    if isinstance(value, float):
        return f"{value:g}"
    if type(value) not in (str, int):
        return ""
    return html.unescape(re.sub(r"</?[a-z][^<>]*>", "", str(value)[:2000])).strip()
