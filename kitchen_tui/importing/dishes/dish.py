"""A recipe's foods, ranked by how much each says about the dish."""

from dataclasses import dataclass, field
from math import sqrt

from kitchen_tui.games.decks.names import key
from kitchen_tui.importing import vocabulary
from kitchen_tui.importing.dishes import lines, mentions, titles
from kitchen_tui.importing.dishes.mentions import Mention
from kitchen_tui.importing.recipe import Recipe
from kitchen_tui.importing.vocabulary import UNSPACED, plain

_PLENTY = 400  # grams, past which more of a food says no more
_UNSTATED = ((2, 150), (1, 70), (0, 5))  # for a food of at least this weight, these grams
_OPTIONAL = 0.3
_SLIGHT = 1.2  # the weight of a food that no dish is built round
_STRONG = ("cocoa", "coffee", "tea", "curry", "chilli", "garlic", "soy_sauce")  # a spoonful flavours a dish
_SHORTEST_WORD = 4


@dataclass
class Use:
    """One food in one dish."""

    mention: Mention
    grams: float | None  # None if the recipe does not say
    shows: str = ""  # the kind of unit that it was given in
    optional: bool = False

    @property
    def weight(self) -> float:
        food = self.mention.food
        usual = vocabulary.weight_of(food)
        grams = self.grams or next(grams for least, grams in _UNSTATED if usual >= least)
        amount = sqrt(min(grams * (4 if food in _STRONG else 1), _PLENTY) / _PLENTY)
        return usual * amount * (_OPTIONAL if self.optional else 1)


@dataclass(eq=False)
class Dish:
    recipe: Recipe
    language: str
    uses: dict[str, Use]  # by the id of their food; the title's first, and then the weightiest
    unknown: list[str] = field(default_factory=list)  # the names in lines that have no known food
    built_in: bool = False

    def named_in(self, name: str) -> list[str]:
        """Those of its foods that a title or a name promises."""
        named = []
        words = plain(name).split()
        promised = [food for word in words for food in vocabulary.implied_foods(self.language).get(word, [])]
        for mention in mentions.find_all(name, self.language, in_compounds=True):
            if mention.is_made:
                continue
            if mention.id in self.uses:
                named.append(mention.id)
            else:
                promised.append(mention.food)
        for food in promised:
            for kind in (food, *vocabulary.kinds_of(food)):
                if same := [it for it, use in self.uses.items() if use.mention.food == kind]:
                    named.append(max(same, key=lambda it: self.uses[it].weight))
                    break
        stems = key(plain(name)).split()
        named += [it for it, use in self.uses.items() if not use.mention.food and key(it[1:]) in stems]
        return list(dict.fromkeys(named))


def understand(recipe: Recipe) -> Dish:
    dish = Dish(recipe, mentions.language_of([recipe.title, *recipe.lines]), {})
    for line in recipe.lines:
        found = lines.foods_in(line, dish.language)
        if own := _own_food(dish, line, found):
            found = [own]
        if own or not found:
            dish.unknown.append(lines.name_in(line))
        optional = line in recipe.optional or bool(vocabulary.pattern("optional").search(plain(line)))
        for mention in found:
            _add(dish, mention, lines.amount_in(line, dish.language), optional)
    _add_what_the_title_promises(dish)
    if dish.uses and dish.unknown and all(use.mention.food for use in dish.uses.values()):
        _add_unknown_main_food(dish)
    named = dish.named_in(recipe.title)
    ranked = sorted(dish.uses.items(), key=lambda pair: (pair[0] not in named, -pair[1].weight))
    dish.uses = {it: use for it, use in ranked if it in named or vocabulary.weight_of(use.mention.food) > 0.1}
    return dish


def _add(dish: Dish, mention: Mention, amount: lines.Amount | None, optional: bool) -> None:
    if not vocabulary.weight_of(mention.food):
        return
    use = Use(mention, amount and amount.grams(mention.food), amount.shows if amount else "", optional)
    earlier = dish.uses.get(mention.id)
    if earlier is None or (earlier.optional and not optional):
        dish.uses[mention.id] = use
    elif earlier.optional == optional and use.grams:
        earlier.grams = (earlier.grams or 0) + use.grams


def _own_food(dish: Dish, line: str, found: list[Mention]) -> Mention | None:
    """A food that the list lacks is kept if the dish is named after it, as Miso Soup is, or is full of it."""
    if any(not it.is_vague and vocabulary.weight_of(it.food) for it in found) or dish.language == UNSPACED:
        return None
    title = key(plain(dish.recipe.title)).split()
    kinds = ("praise", "manner", "dishes", "with", "links", "recipe")
    idle = {word for kind in kinds for word in vocabulary.words(kind, dish.language)}
    words = titles.showable(lines.name_in(line)).split()
    for word in words:
        is_noun = word.isalpha() and len(word) >= _SHORTEST_WORD and not word.endswith("ed")
        is_new = plain(word) not in idle and not mentions.find_all(word, dish.language)
        if is_noun and is_new and key(plain(word)) in title:
            return Mention("", (word,), word, dish.language)
    amount = lines.amount_in(line, dish.language)
    is_plenty = amount and amount.unit and amount.unit.shows and amount.grams("") >= _PLENTY / 2
    return _as_food(line, dish.language) if is_plenty and not found else None


def _as_food(line: str, language: str) -> Mention | None:
    """The name in a line, if it is short and plain enough for a card."""
    words = titles.showable(lines.name_in(line)).split()
    name = " ".join(words)
    return Mention("", (name,), name, language) if len(words) <= 2 and "".join(words).isalpha() else None


def _add_unknown_main_food(dish: Dish) -> None:
    """A list begins with what matters most. If all that is known of a dish is slight, that is missing."""
    first = dish.recipe.lines[0]
    is_slight = all(use.weight < _SLIGHT for use in dish.uses.values())
    if is_slight and not lines.foods_in(first, dish.language) and (food := _as_food(first, dish.language)):
        dish.uses.setdefault(food.id, Use(food, _PLENTY))


def _add_what_the_title_promises(dish: Dish) -> None:
    """Garlic Toast may list only garlic salt, and Beef Stew only a cut that is not known here."""
    in_passing = {it.id for line in dish.recipe.lines for it in mentions.find_all(line, dish.language)}
    unknown_lines = (line for line in dish.recipe.lines if not lines.foods_in(line, dish.language))
    amounts = (lines.amount_in(line, dish.language) for line in unknown_lines)
    has_large_unknown = any(not amount or amount.grams("") >= _PLENTY / 4 for amount in amounts)
    has_meat = any(vocabulary.is_meat(use.mention.food) for use in dish.uses.values())
    for mention in mentions.find_all(dish.recipe.title, dish.language, in_compounds=True):
        weight = vocabulary.weight_of(mention.food)
        is_unknown_cut = vocabulary.is_meat(mention.food) and has_large_unknown and not has_meat
        is_there = any(
            use.mention.food in (mention.food, *vocabulary.kinds_of(mention.food))
            for use in dish.uses.values()
        )
        if weight and not is_there and not mention.is_made and (mention.id in in_passing or is_unknown_cut):
            dish.uses[mention.id] = Use(mention, None)
