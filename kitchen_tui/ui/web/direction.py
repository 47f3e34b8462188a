"""Keeps a right-to-left name from turning round the words, numbers and other names beside it."""

import re
import unicodedata
from collections.abc import Iterable

from kitchen_tui.ui.web.elements import Element, element, typed_text


def isolate_names(root: Element, names: Iterable[str]) -> Element:
    """The same page, with each such name in an element of its own wherever a sentence has it."""
    longest_first = sorted(filter(_has_right_to_left, set(names)), key=len, reverse=True)
    if not longest_first:
        return root
    return _isolate(root, re.compile(f"({'|'.join(map(re.escape, longest_first))})"))


def _has_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)


def _isolate(parent: Element, name: re.Pattern[str]) -> Element:
    if parent.attributes.get("dir") == "auto":  # a line of chat is one person's own words throughout
        return parent
    children: list[Element | str] = []
    for child in parent.children:
        if isinstance(child, Element):
            children.append(_isolate(child, name))
        elif name.search(child) and not (parent.tag == "bdi" and name.fullmatch(child)):
            pieces = enumerate(name.split(child))  # every second one is a name
            children.append(element("span", (typed_text(it) if at % 2 else it for at, it in pieces if it)))
        else:
            children.append(child)
    return Element(parent.tag, parent.attributes, children, parent.key)
