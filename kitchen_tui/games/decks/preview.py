"""A deck laid out for its author to look over."""

from typing import NamedTuple


class PreviewRow(NamedTuple):
    icon: str
    text: str
    figure: str  # stands at the right


class PreviewCard(NamedTuple):
    name: str
    corner: str
    rows: list[PreviewRow]
    facts: dict[str, object]  # the same for a script, beside the name


class Preview(NamedTuple):
    recipes: list[PreviewCard]
    pieces: dict[str, list[PreviewRow]]  # under their headings
