"""A deck's ingredients: those that it lists, or else those that its recipes mention."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kitchen_tui.games.decks import foods
from kitchen_tui.games.decks.draft import Draft, Entry
from kitchen_tui.games.decks.names import key, nearest, tidy, too_wide
from kitchen_tui.games.decks.problems import quote, short_list

NAME_CELLS = 16
_MOST_COMPARED = 100  # looking for slips takes time by the square of the number of names
_A_SLIP_APART = 0.79  # "Suger" and "Sugar" are 0.8 alike


@dataclass(eq=False)
class DraftIngredient:
    """An ingredient while the file is being read, with the recipes that use it."""

    name: str
    entry: Entry  # its place in the ingredient list; an empty one if there is no list
    plural: str | None = None
    icon: str = ""
    used_in: list[Entry] = field(default_factory=list)
    spellings: list[str] = field(default_factory=list)

    def one_and_many(self) -> tuple[str, str]:
        if self.plural:
            return self.name, self.plural
        typed = [self.name, *self.spellings]
        return foods.one_and_many(self.name) or (min(typed, key=len), max(typed, key=len))


class IngredientList:
    """Finds the ingredient that a recipe names. If the file declares none, each new name adds one."""

    def __init__(self, draft: Draft, keys: Sequence[str]) -> None:
        self._draft = draft
        self._by_key: dict[str, DraftIngredient] = {}
        self.items: list[DraftIngredient] = []
        entries = draft.entries("ingredient", ("name", "plural", "icon", *keys))
        self._listed = bool(entries)
        for entry in entries:
            name, plural = entry.name(NAME_CELLS), entry.name(NAME_CELLS, "plural")
            icon = entry.read("icon", foods.read_icon) or ""
            if name and any(key(form) in self._by_key for form in (name, plural or name)):
                entry.complain("It is in the ingredient list twice. Keep one.")
            elif name:
                self._add(DraftIngredient(name, entry, plural, icon))

    def find(self, recipe: Entry, value: object) -> DraftIngredient | None:
        """The ingredient that a recipe names."""
        typed = recipe.attempt("needs", value, tidy)
        if typed is None:
            return None
        name = typed[0].upper() + typed[1:] if typed.islower() and typed[0].isascii() else typed
        item = self._by_key.get(key(name))
        if item is None and self._listed:
            meant = nearest(name, (item.name for item in self.items[:_MOST_COMPARED]))
            advice = f"Did you mean {quote(meant)}?" if meant else "Add it there."
            recipe.complain(f"{quote(typed)} is not in the ingredient list. {advice}")
            return None
        if item is None:
            item = self._add(DraftIngredient(name, Entry(self._draft, f"Ingredient {quote(name)}", {}, ())))
            if reason := too_wide(name, NAME_CELLS):
                recipe.complain(f"{reason} Shorten it in every recipe.")
        item.used_in.append(recipe)
        item.spellings.append(name)
        return item

    def close(self) -> None:
        """Once every recipe is read: query what looks like a slip, and choose the missing icons."""
        if not self._listed and self.items:
            self._draft.chosen.append("The ingredient list, from the recipes.")
            self._query_slips()
        if unused := [item.name for item in self.items if not item.used_in]:
            self._draft.advice.append(f"No recipe needs {short_list(unused)}.")
        bare = [item for item in self.items if not item.icon]
        taken = {item.icon for item in self.items}
        for item in bare:
            item.icon = foods.choose_icon(item.name, taken)
            taken.add(item.icon)
        self.note("Icons", bare)

    def note(self, what: str, items: Sequence[DraftIngredient], how: str = "") -> None:
        """Tell the author that something was worked out for these ingredients."""
        if items:
            whose = "every ingredient" if len(items) == len(self.items) else short_list(i.name for i in items)
            self._draft.chosen.append(f"{what} for {whose}{how}.")

    def _add(self, item: DraftIngredient) -> DraftIngredient:
        self.items.append(item)
        self._by_key[key(item.name)] = self._by_key[key(item.plural or item.name)] = item
        return item

    def _query_slips(self) -> None:
        """With no list to go by, a slip is an unknown word, used once, that is very like a trusted one."""
        items = self.items[:_MOST_COMPARED]
        trusted = [item.name for item in items if len(item.used_in) > 1 or _all_food(item.name)]
        for item in items:
            if item.name in trusted:
                continue
            meant = nearest(item.name, (name for name in trusted if _may_be(item.name, name)), _A_SLIP_APART)
            if meant:
                item.used_in[0].complain(
                    f"No other recipe has {quote(item.name)}. Did you mean {quote(meant)}? "
                    "If they do differ, name all the ingredients in an ingredient list."
                )


def _all_food(name: str) -> bool:
    return all(map(foods.is_food, name.split()))


def _may_be(typed: str, name: str) -> bool:
    """Whether one word alone differs, and is not a word of its own, as in "Red bean" and "Red beet"."""
    words, others = key(typed).split(), key(name).split()
    if len(words) != len(others):
        return "".join(words) == "".join(others)
    differing = [(word, other) for word, other in zip(words, others, strict=True) if word != other]
    if len(differing) != 1:
        return False
    word, other = differing[0]
    return word.isalpha() and not foods.is_food(word) and nearest(word, [other], _A_SLIP_APART) is not None
