"""Choosing from a short list, by number or by name."""

from collections.abc import Sequence

from kitchen_tui.games.words import Unclear, matches, quote
from kitchen_tui.ui.plain.console import ask, say


def numbered(items: Sequence[str]) -> list[str]:
    return [f"{number}. {item}" for number, item in enumerate(items, 1)]


def chosen(typed: str, items: Sequence[str]) -> int:
    """The index of the item that was typed. Raises Unclear."""
    numbers = [str(number) for number in range(1, len(items) + 1)]
    if typed.rstrip(".") in numbers:
        return numbers.index(typed.rstrip("."))
    found = [] if typed.isdigit() else matches(typed, items)
    if len(found) == 1 and items.count(found[0]) == 1:
        return items.index(found[0])
    advice = f" Type a number from 1 to {len(items)}." if len(items) > 1 else " Type 1." * len(items)
    raise Unclear(f"{quote(typed)} is not one of the choices.{advice}")


async def choose(question: str, items: Sequence[str]) -> int | None:
    """Ask until an item is chosen. An empty line, quit or the end of input chooses none."""
    say(*numbered(items))
    while (typed := await ask(f"{question} Enter alone goes back.")).lower() not in ("", "back", "quit"):
        try:
            return chosen(typed, items)
        except Unclear as unclear:
            say(str(unclear))
    return None
