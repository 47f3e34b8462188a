"""What a deck calls each of its foods."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kitchen_tui.games.cookoff.checks import on_a_tile
from kitchen_tui.games.decks import foods
from kitchen_tui.games.decks.names import key
from kitchen_tui.games.decks.widths import start_of, too_wide
from kitchen_tui.importing.dishes.dish import Use

_CELLS = 15  # which leaves a line room for "1 1/2 cups"


class Label(NamedTuple):
    name: str
    plural: str = ""  # for a card that counts it, where the deck would not know


def label_foods(uses: Mapping[str, Sequence[Use]], language: str, counted: set[str]) -> dict[str, Label]:
    """A label for each food, the first having first choice. No two would read alike on a tile."""
    labels: dict[str, Label] = {}
    taken: set[str] = set()
    for food, its_uses in uses.items():
        for label in _choices(its_uses, language, food in counted):
            marks = {key(label.name), on_a_tile(label.name).casefold(), key(label.plural or label.name)}
            if not marks & taken and not too_wide(label.name, _CELLS) and not too_wide(label.plural, _CELLS):
                labels[food] = label
                taken |= marks
                break
    return labels


def _choices(uses: Sequence[Use], language: str, counted: bool) -> Iterator[Label]:
    """The name that all its recipes use, if they agree, then its names in the list, then stand-ins."""
    first = uses[0].mention
    listed = [tuple(it.split("/")) for it in foods.foods()[first.food].names[language]] if first.food else []
    agreed = all(use.mention.forms == first.forms for use in uses) and first.language == language
    is_own_food = first.id != first.food
    names = [first.forms, *listed] if is_own_food or (agreed and " " not in first.forms[0]) else listed
    written = Counter(use.mention.written for use in uses)
    is_many = first.food.endswith("s")  # the list says "nuts" and "peas", but "onion"
    for forms in names:
        if counted:
            knows_plural = language == foods.ENGLISH and foods.one_and_many(forms[0])
            yield Label(_capital(forms[0]), "" if knows_plural else _capital(forms[-1]))
        else:
            yield Label(_capital(max(forms[::-1] if is_many else forms, key=lambda form: written[form])))
        yield Label(_capital(forms[0]))
    name = _capital(names[0][0])
    yield Label(start_of(name, _CELLS).strip())
    for number in range(2, 10**4):
        yield Label(f"{start_of(name, 3).strip()}{number}")


def _capital(name: str) -> str:
    return name[0].upper() + name[1:]
