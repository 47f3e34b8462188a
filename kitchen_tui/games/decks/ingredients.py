"""A deck's ingredients: those that it lists, or else those that its recipes mention."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from kitchen_tui.games.decks import foods, icons
from kitchen_tui.games.decks.draft import Draft, Entry
from kitchen_tui.games.decks.names import key, look_alike, nearest, spelling, tidy
from kitchen_tui.games.decks.problems import quote, short_list
from kitchen_tui.games.decks.widths import too_wide
from kitchen_tui.games.phrases import listing

NAME_CELLS = 16
_MOST_COMPARED = 100  # comparing names takes time by the square of their number


@dataclass(eq=False)
class DraftIngredient:
    """An ingredient while the file is being read, with the recipes that use it."""

    name: str
    entry: Entry  # its place in the ingredient list; an empty one if there is no list
    plural: str | None = None
    icon: str = ""
    picture: str = ""
    used_in: list[Entry] = field(default_factory=list)
    typed: list[str] = field(default_factory=list)  # its name in each of those recipes

    def one_and_many(self) -> tuple[str, str]:
        if self.plural:
            return self.name, self.plural
        typed = [self.name, *self.typed]
        return foods.one_and_many(self.name) or (min(typed, key=len), max(typed, key=len))

    def match(self, language: str) -> foods.Match | None:
        """The food that it is: the one in its picture, if the author chose one."""
        if self.picture:
            return foods.find(self.picture)
        return foods.find(self.name, language)

    def is_spelt(self, name: str) -> bool:
        """Whether the file itself has this name for the ingredient."""
        return spelling(name) in map(spelling, [self.name, self.plural or self.name, *self.typed])

    @property
    def is_english(self) -> bool:
        return foods.is_food(self.name.split()[-1])

    def joined(self) -> list[str]:
        """Its spellings, quoted, if the recipes have some that were only taken to be its name."""
        own = (spelling(self.name), spelling(self.plural or self.name))
        others = {spelling(name): name for name in self.typed if spelling(name) not in own}
        return [quote(name) for name in [self.name, *others.values()]] if others else []


def _distance(item: DraftIngredient, match: foods.Match | None) -> int:
    """How loosely a name fits its food. For the drawing of cheese: Cheese, then Cheddar, then Blue cheese."""
    if match is None:
        return 4
    if key(item.name) == key(match.food.picture):
        return 0  # Fish before Salmon
    if not match.whole:
        return 3
    return 1 if match.food.is_usually(item.name) else 2


def describe_joins(items: Iterable[DraftIngredient]) -> str:
    """Which spellings were read as one ingredient, and how to part them. Empty if none were."""
    joins = [names for item in items if (names := item.joined())]
    if not joins:
        return ""
    return (
        f"Read as one ingredient: {'; '.join(map(listing, joins))}. To keep two names apart, put both in "
        f"a list of all the ingredients, like ingredient = [{', '.join(joins[0])}, ...]."
    )


class IngredientList:
    """Finds the ingredient that a recipe names. If the file declares none, each new name adds one."""

    def __init__(self, draft: Draft, keys: Sequence[str]) -> None:
        self._draft = draft
        self._by_spelling: dict[str, DraftIngredient] = {}
        self._by_key: dict[str, list[DraftIngredient]] = {}
        self.items: list[DraftIngredient] = []
        entries = draft.entries("ingredient", ("name", "plural", "icon", "picture", *keys))
        self.declared = bool(entries)
        for entry in entries:
            name, plural = entry.name(NAME_CELLS), entry.name(NAME_CELLS, "plural")
            icon = entry.read("icon", icons.read_icon) or ""
            picture = entry.read("picture", foods.read_picture) or ""
            if name and any(spelling(form) in self._by_spelling for form in (name, plural or name)):
                entry.complain("It is in the ingredient list twice. Keep one.")
            elif name:
                self._add(DraftIngredient(name, entry, plural, icon, picture))
        for item in self.items:
            if len(self._by_key[key(item.name)]) > 1:  # "2 Peppers" must not be the plural of "Pepper" too
                item.plural = item.plural or item.name

    def find(self, recipe: Entry, value: object) -> DraftIngredient | None:
        """The ingredient spelt as the recipe spells it, or else the one that differs only as plurals do."""
        typed = recipe.attempt("needs", value, tidy)
        if typed is None:
            return None
        name = typed[0].upper() + typed[1:] if typed.islower() and typed[0].isascii() else typed
        exact = self._by_spelling.get(spelling(name))
        found = [exact] if exact else self._by_key.get(key(name), [])
        if self.declared and len(found) != 1:
            known = (item.name for item in self.items[:_MOST_COMPARED])
            meant = [item.name for item in found] or filter(None, [nearest(name, known)])
            choices = short_list(map(quote, meant), "or")
            advice = f"Did you mean {choices}? If not, add it there." if choices else "Add it there."
            recipe.complain(f"{quote(typed)} is not in the ingredient list. {advice}")
            return None
        if found:
            item = found[0]
        else:
            item = self._add(DraftIngredient(name, Entry(self._draft, f"Ingredient {quote(name)}", {}, ())))
            if reason := too_wide(name, NAME_CELLS):
                recipe.complain(f"{reason} Shorten it in every recipe.")
        item.used_in.append(recipe)
        item.typed.append(name)
        return item

    def close(self) -> None:
        """Once every recipe is read: point out doubtful names, and choose the missing icons and pictures."""
        if not self.declared and self.items:
            self._draft.chosen.append("The ingredient list, from the recipes.")
        self._report_names()
        if unused := [item.name for item in self.items if not item.used_in]:
            self._draft.advice.append(f"No recipe needs {short_list(unused)}.")
        self.note("Icons", [item for item in self.items if not item.icon])
        self._illustrate()

    def note(self, what: str, items: Sequence[DraftIngredient], how: str = "") -> None:
        """Tell the author that something was worked out for these ingredients."""
        if items:
            whose = "every ingredient" if len(items) == len(self.items) else short_list(i.name for i in items)
            self._draft.chosen.append(f"{what} for {whose}{how}.")

    def _add(self, item: DraftIngredient) -> DraftIngredient:
        self.items.append(item)
        forms = (item.name, item.plural or item.name)
        self._by_spelling |= dict.fromkeys(map(spelling, forms), item)
        for each in set(map(key, forms)):
            self._by_key.setdefault(each, []).append(item)
        return item

    def _illustrate(self) -> None:
        """Give each ingredient its food's icon and drawing. Of two that would look alike, one gets them."""
        language = foods.language_of([item.name for item in self.items])
        matches = {item: item.match(language) for item in self.items}
        taken_icons = {item.icon for item in self.items}
        taken_pictures = {item.picture for item in self.items}
        for item in sorted(self.items, key=lambda item: _distance(item, matches[item])):
            match = matches[item]
            if not item.icon:
                item.icon = icons.choose_icon(match.food.icons if match else "", taken_icons)
                taken_icons.add(item.icon)
            if match and not item.picture and match.food.picture not in taken_pictures:
                item.picture = match.food.picture
                taken_pictures.add(item.picture)

    def _report_names(self) -> None:
        # Egg and Eggs are almost surely one ingredient. Ei and Eis are not.
        if sure := describe_joins(item for item in self.items if item.is_english):
            self._draft.chosen.append(sure)
        unsure = describe_joins(item for item in self.items if not item.is_english)
        doubts = [unsure] if unsure else []
        names = [] if self.declared else [item.name for item in self.items[:_MOST_COMPARED]]
        doubts += [
            f"{quote(one)} and {quote(other)} look alike, and are read as two ingredients. "
            "If they are one, spell it the same way in every recipe."
            for one, other in combinations(names, 2)
            if look_alike(one, other, foods.is_food)
        ]
        if doubts and not self.declared:
            each = [name for item in self.items for name in ([item.name] if item.is_english else item.typed)]
            spelt = {spelling(name): quote(name) for name in each}
            doubts.append(
                "An ingredient list says for certain which names differ, and can join two, as in "
                '{ name = "Ei", plural = "Eier" }. To start one, put this line at the top of the file:\n'
                f"ingredient = [{', '.join(spelt.values())}]"
            )
        self._draft.advice += doubts
