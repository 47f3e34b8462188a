"""Elements of the page as data, and what has changed between two pictures of it.

The script makes each string into a text node, so nothing that a person types can become markup.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

Attributes = dict[str, str]
Part = tuple[str, Attributes, list[Any]]  # as it is sent: a child that has a key is just {"key": its key}


class Element(NamedTuple):
    """One that has a `key` stays the same element in the browser, and is sent only when it changes."""

    tag: str
    attributes: Attributes
    children: list["Element | str"]
    key: str | None


Child = Element | str | None | Iterable["Child"]
_LEAF = (Element, str)


def element(selector: str, *children: Child, key: str | None = None, **attributes: str | None) -> Element:
    """`element("p.hint.good", "Ready", aria_live="polite")`. Whatever is None is left out."""
    tag, classes = _read_selector(selector)
    given = {"class": classes} if classes else {}
    for name, value in attributes.items():
        if value is not None:
            given[name.replace("_", "-")] = value
    return Element(tag, given, _flat(children), key)


@lru_cache(1024)
def _read_selector(selector: str) -> tuple[str, str]:
    tag, *classes = selector.split(".")
    return tag, " ".join(name for name in classes if name)


def _flat(children: Iterable[Child]) -> list[Element | str]:
    flat: list[Element | str] = []
    for child in children:
        if isinstance(child, _LEAF):
            flat.append(child)
        elif child is not None:
            flat += _flat(child)
    return flat


def parts_of(root: Element) -> dict[str, Part]:
    """Every element that has a key."""
    parts: dict[str, Part] = {}

    def visit(node: Element | str) -> Any:
        if isinstance(node, str):
            return node
        part = (node.tag, node.attributes, [visit(child) for child in node.children])
        if node.key is None:
            return part
        assert node.key not in parts, "two elements have one key"
        parts[node.key] = part
        return {"key": node.key}

    visit(root)
    return parts


def typed_text(text: str) -> Element:
    """What a person typed, in its own direction whatever surrounds it."""
    return element("bdi", text)


def chat_line(text: str) -> Element:
    return element("span", text, dir="auto")


def unseen(text: str) -> Element:
    """Words for a screen reader alone."""
    return element("span.unseen", text)
