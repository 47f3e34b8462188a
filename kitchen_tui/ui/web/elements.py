"""Elements of the page as data, and the form in which they are sent.

The script makes each string into a text node, so nothing that a person types can become markup.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

Attributes = dict[str, str]
Part = tuple[str, Attributes, list[Any]]  # as it is sent: a child that has a key is just {"key": its key}


class Element:
    """One that has a `key` stays the same element in the browser, and is sent only when it changes.

    It never changes, so the next picture can use it again, with the `parts` that it has worked out.
    """

    __slots__ = ("as_child", "attributes", "children", "key", "parts", "tag")

    def __init__(
        self, tag: str, attributes: Attributes, children: list["Element | str"], key: str | None
    ) -> None:
        self.tag, self.attributes, self.children, self.key = tag, attributes, children, key
        self.parts: dict[str, Part] = {}  # of all that has a key, from this element down
        sent: list[Any] = []
        for child in children:
            if isinstance(child, str):
                sent.append(child)
            else:
                sent.append(child.as_child)
                assert self.parts.keys().isdisjoint(child.parts), "two elements have one key"
                self.parts |= child.parts
        self.as_child: Part | dict[str, str] = (tag, attributes, sent)
        if key is not None:
            assert key not in self.parts, "two elements have one key"
            self.parts[key], self.as_child = self.as_child, {"key": key}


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


def typed_text(text: str) -> Element:
    """What a person typed, in its own direction whatever surrounds it."""
    return element("bdi", text)


def chat_line(text: str) -> Element:
    return element("span", text, dir="auto")


def unseen(text: str) -> Element:
    """Words for a screen reader alone."""
    return element("span.unseen", text)
