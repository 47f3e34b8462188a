"""Which recipes to leave out of a deck that has too many different pieces."""

from collections import Counter
from collections.abc import Iterable, Mapping

from kitchen_tui.games.decks.problems import quote
from kitchen_tui.games.phrases import listing

_FEWEST_KEPT = 8
_MOST_NAMED = 20


def what_to_leave_out(needs: Mapping[str, Iterable[str]], goal: int, pieces: str) -> str:
    """A sentence naming the recipes that share least with the rest, worst first. `needs` is by recipe."""
    kept = {name: set(each) for name, each in needs.items()}
    uses = Counter(piece for each in kept.values() for piece in each)
    before, dropped = len(uses), list[str]()
    while len(uses) > goal and len(kept) > _FEWEST_KEPT and len(dropped) < _MOST_NAMED:
        worst = max(kept, key=lambda name: sum(sorted(1 / uses[piece] ** 2 for piece in kept[name])))
        uses -= Counter(kept.pop(worst))
        dropped.append(worst)
    if len(uses) == before:
        return "Choose dishes that share more of their ingredients."
    return (
        f"Dishes that share ingredients play best: leaving out {listing(map(quote, dropped))} would help "
        f"most, as the rest need only {len(uses)} {pieces}."
    )
