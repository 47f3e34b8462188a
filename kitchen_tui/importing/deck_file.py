"""Writes an imported deck as TOML, with each recipe as it was read in a comment above its card."""

import json
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kitchen_tui.games.decks.draft import FORMAT
from kitchen_tui.games.decks.problems import MAX_BYTES
from kitchen_tui.importing.labels import Label
from kitchen_tui.importing.recipe import Recipe
from kitchen_tui.text import tr

_ROOM = MAX_BYTES - 32 * 1024  # the rest is for the top of the file, and for its owner's edits


class Entry(NamedTuple):
    name: str
    needs: list[str] | dict[str, str]
    recipe: Recipe
    remark: str = ""  # that it is built in, or why it was left out


class Body(NamedTuple):
    text: str
    complete: bool  # whether every recipe's lines had room


def for_play_only() -> str:
    return tr(
        "The cards are for playing, not for cooking: they leave foods out, and any amounts are rounded."
    )


def top(game: str, name: str, listed: Sequence[Label], spare: Sequence[Label]) -> str:
    """`listed` is the ingredient list, if one is needed, and `spare` what the dishes left out would add."""
    edit = tr("Change whatever you like, then run `kitchen deck check` on this file.")
    rows = [*_prose(for_play_only()), *_prose(edit), "", f"format = {FORMAT}", f"game = {_string(game)}"]
    rows.append(f"name = {_string(name)}")
    if listed:
        rows += ["", "ingredient = [", *(f"  {_label(it)}," for it in listed)]
        rows += [*(f"  # {_label(it)}," for it in spare[:200]), "]"]
    return "\n".join(rows) + "\n"


def body(used: Sequence[Entry], left_out: Sequence[Entry]) -> Body:
    """Within the limit for a deck. The cards have first claim to the room, then the recipes' own lines."""
    entries = [*used, *left_out]
    blocks = []
    room = _ROOM
    for place, entry in enumerate(entries):
        block = _block(entry, with_lines=False, in_play=place < len(used))
        room -= len(block.encode())
        if room < 0 and place >= len(used):
            break
        blocks.append(block)
    complete = len(blocks) == len(entries)
    for place, short in enumerate(blocks):
        whole = _block(entries[place], with_lines=True, in_play=place < len(used))
        if (more := len(whole.encode()) - len(short.encode())) <= room:
            blocks[place], room = whole, room - more
        else:
            complete = False
    if left_out:
        how = tr(
            "These dishes were left out. To restore one, take the # off its [[recipe]] line and those below."
        )
        blocks.insert(len(used), "\n".join(["", "", *_prose(how), ""]))
    return Body("".join(blocks), complete)


def _block(entry: Entry, *, with_lines: bool, in_play: bool) -> str:
    notes = [entry.recipe.title] if entry.recipe.lines else []
    notes += [f"  {line}" for line in entry.recipe.lines if with_lines]
    notes += [entry.remark] if entry.remark else []
    card = ["[[recipe]]", f"name = {_string(entry.name)}"]
    if isinstance(entry.needs, dict):
        card += [f"needs.{_key(food)} = {_amount(amount)}" for food, amount in entry.needs.items()]
    else:
        card.append(f"needs = [{', '.join(map(_string, entry.needs))}]")
    return "\n".join(["", *map(_comment, notes), *(card if in_play else map(_comment, card)), ""])


def _prose(text: str) -> Iterable[str]:
    return map(_comment, textwrap.wrap(text, 100))


def _comment(text: str) -> str:
    # The deck reader takes a long run of dotted words for an endless key, even in a comment.
    return f"# {text.replace('.', '·') if text.count('.') >= 30 else text}"


def _label(label: Label) -> str:
    if label.plural:
        return f"{{ name = {_string(label.name)}, plural = {_string(label.plural)} }}"
    return _string(label.name)


def _key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z]+", name) else _string(name)


def _amount(amount: str) -> str:
    return amount if amount.isdigit() else _string(amount)


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
