"""Cooklang, which marks the ingredients in the steps: "Crack the @eggs{3} into the @plain flour{125%g}"."""

import re

from kitchen_tui.importing.reading.notes import split_front_matter
from kitchen_tui.importing.recipe import Recipe, recipe_of

_COMMENT = re.compile(r"\[-(?:(?!\[-).)*?-\]|(?<!-)--(?!-)[^\n]*", re.DOTALL)
_INGREDIENT = re.compile(
    r"(?<![a-zA-Z0-9\\])@(?P<marks>[?&+@-]{0,3})"
    r"(?:(?P<name>[^\s@#~{}][^@#~{}\n]{0,80})\{(?P<amount>[^{}\n]{0,40})\}|(?P<word>\w+))"
)
_TITLE = re.compile(r"^>>[ \t]*title[ \t]*:(.*)", re.MULTILINE | re.IGNORECASE)


def is_cooklang(text: str) -> bool:
    return sum(1 for found in _INGREDIENT.finditer(text) if found["name"]) >= 2


def read(text: str) -> list[Recipe]:
    title, body = split_front_matter(text)
    body = _COMMENT.sub("", body)
    if stated := _TITLE.search(body):
        title = stated[1]
    lines, optional = [], []
    for found in _INGREDIENT.finditer(body):
        amount = re.sub(r"[=*]", "", found["amount"] or "").replace("%", " ")
        name = (found["name"] or found["word"]).rpartition("/")[2]  # another recipe is named by its path
        lines.append(f"{amount} {name}")
        if "?" in found["marks"]:
            optional.append(lines[-1])
    return [recipe_of(title, lines, optional)]
