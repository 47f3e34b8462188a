"""Reads a deck file's entries into Recipe Rummy's cards."""

from collections import Counter
from fractions import Fraction

from kitchen_tui.games.decks.draft import Draft, Entry
from kitchen_tui.games.decks.ingredients import DraftIngredient, IngredientList, describe_joins
from kitchen_tui.games.decks.problems import MAX_CARDS, quote, short_list
from kitchen_tui.games.phrases import listing
from kitchen_tui.games.rummy import checks, defaults
from kitchen_tui.games.rummy.deck import WILDCARD, Card, Deck, Line, Recipe
from kitchen_tui.games.rummy.measures import Measures, split

RECIPE_CELLS = 24
_EXAMPLE = 'needs = { Flour = "2 cups", Eggs = 3 }'

Needs = dict[Measures, Fraction]


def build_deck(draft: Draft) -> Deck:
    """Raises BadDeck, with every problem."""
    top = draft.open(["wildcards"])
    ingredients = IngredientList(draft, ["unit", "cards"])
    stock = {item: Measures(draft, item) for item in ingredients.items}
    entries = draft.recipes([], RECIPE_CELLS, reserved=[WILDCARD])
    used = {entry: _read_needs(draft, entry, ingredients, stock) for _, entry in entries}
    ingredients.close()
    amounts = {each: each.settle() for each in stock.values()}
    needs = [{each: amounts[each][entry] for each in used[entry] if entry in amounts[each]} for entry in used]
    _choose_measures(ingredients, list(stock.values()), needs)
    recipes = tuple(
        Recipe(name, tuple(line for each in wanted.items() if (line := _line(entry, *each))))
        for (name, entry), wanted in zip(entries, needs, strict=True)
    )
    deck = Deck(draft.name, *_cards(draft, top, ingredients, list(stock.values()), recipes), recipes)
    _report_plurals(draft, list(stock.values()), needs)
    checks.check(draft, deck)
    draft.finish()
    return deck


def _read_needs(
    draft: Draft, recipe: Entry, ingredients: IngredientList, stock: dict[DraftIngredient, Measures]
) -> list[Measures]:
    typed = recipe.values.get("needs")
    if not typed or not isinstance(typed, dict):
        recipe.complain(f"Give its ingredients, each with an amount, like this: {_EXAMPLE}.")
        return []
    if len(typed) > checks.MAX_LINES:
        recipe.complain(
            f"It has {len(typed)} ingredients, and {checks.MAX_LINES} fit on a card. "
            "Leave out the small ones, like salt."
        )
    needs: list[Measures] = []
    for name, value in list(typed.items())[: 3 * checks.MAX_LINES]:
        if not (item := ingredients.find(recipe, name)):
            continue
        if item not in stock:
            stock[item] = Measures(draft, item)
        if stock[item] in needs:
            recipe.complain(
                f"{quote(item.name)} is in it twice. Add the amounts up. {describe_joins([item])}".rstrip()
            )
        else:
            stock[item].read(recipe, value)
            needs.append(stock[item])
    return needs


def _choose_measures(ingredients: IngredientList, stock: list[Measures], needs: list[Needs]) -> None:
    room = [defaults.spare_corner(_least_corner(wanted), len(needs)) for wanted in needs]
    amounts: dict[Measures, dict[int, Fraction]] = {each: {} for each in stock if not each.counts}
    for number, wanted in enumerate(needs):
        for each in wanted.keys() & amounts.keys():
            amounts[each][number] = wanted[each]
    chosen = sorted(filter(amounts.get, amounts), key=lambda each: -len(amounts[each]))
    for each in chosen:
        each.counts = dict.fromkeys(defaults.measures(amounts[each], room))
    ingredients.note("Measures", [each.item for each in chosen], ", few enough that cards come round often")


def _report_plurals(draft: Draft, stock: list[Measures], needs: list[Needs]) -> None:
    """Say which names the cards have in a form that the file does not."""
    written = [(each, size) for each in stock for size in each.sizes]
    written += [pair for wanted in needs for pair in wanted.items()]
    labels = {each.words(size)[1]: each.item for each, size in written}
    made = [
        f"{quote(label)} for {quote(item.name)}" for label, item in labels.items() if not item.is_spelt(label)
    ]
    if made:
        draft.chosen.append(
            f"English singulars and plurals: {listing(made)}. An ingredient's `plural` sets your own."
        )


def _least_corner(needs: Needs) -> int:
    return sum(sum(split(amount, each.sizes)[0].values()) or 1 for each, amount in needs.items())


def _line(recipe: Entry, measures: Measures, amount: Fraction) -> Line | None:
    text = measures.face(amount)
    cards, left = split(amount, measures.sizes)
    if left:
        sizes = short_list(measures.words(size)[0] for size in reversed(measures.sizes))
        recipe.complain(
            f"{quote(text)} does not come out exactly from the largest measures ({sizes}): "
            f"{measures.words(left)[0]} is left over. Change the amount, or add that measure."
        )
    elif (count := sum(cards.values())) > checks.MAX_CORNER:
        recipe.complain(
            f"{quote(text)} alone takes {count:,} cards, and {checks.MAX_CORNER} fit the screen. "
            "Use a smaller amount or a larger measure."
        )
    else:
        return Line(text, tuple(measures.face(size) for size, count in cards.items() for _ in range(count)))
    return None


def _cards(
    draft: Draft, top: Entry, ingredients: IngredientList, stock: list[Measures], recipes: tuple[Recipe, ...]
) -> tuple[tuple[Card, ...], int]:
    """The ingredient cards, and how many wildcards go with them."""
    given_wildcards = top.whole("wildcards", 0, MAX_CARDS)
    kinds = [(each, size) for each in stock for size in each.sizes]
    if not kinds:
        return (), 0
    needed = Counter(face for recipe in recipes for face in recipe.cards)
    counts, wildcards = defaults.counts(
        [needed[each.face(size)] for each, size in kinds],
        [each.counts[size] for each, size in kinds],
        given_wildcards,
    )
    counted = [each.item for each in stock if None in each.counts.values()]
    ingredients.note("Card counts", counted, ": enough for all the recipes, and some over")
    if given_wildcards is None:
        draft.chosen.append(f"Wildcards: {wildcards}.")
    cards = (
        Card(each.face(size), *each.words(size), each.item.name, each.item.icon, count, each.item.picture)
        for (each, size), count in zip(kinds, counts, strict=True)
    )
    return tuple(cards), wildcards
