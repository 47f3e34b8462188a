"""From the dishes that were read, and what their owner has asked for, to one game's deck."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count

from kitchen_tui.games.deck_reader import LoadedDeck, read_deck
from kitchen_tui.games.decks.names import key
from kitchen_tui.games.decks.problems import BadDeck
from kitchen_tui.games.decks.widths import too_wide
from kitchen_tui.games.game import Game
from kitchen_tui.games.labels import IN_EVERY_DECK
from kitchen_tui.importing import choosing, deck_file, portions
from kitchen_tui.importing.deck_file import Entry
from kitchen_tui.importing.dishes import built_in, titles
from kitchen_tui.importing.dishes.dish import Dish, Use
from kitchen_tui.importing.labels import Label, label_foods
from kitchen_tui.text import all_of, tr


@dataclass
class Wishes:
    """What the owner has changed."""

    unticked: set[Dish] = field(default_factory=set)
    pinned: set[Dish] = field(default_factory=set)  # to have a card even if other dishes lose theirs
    names: dict[Dish, str] = field(default_factory=dict)


@dataclass
class MadeDeck:
    game: Game
    text: str  # the file
    loaded: LoadedDeck | None  # None if none of the dishes has a card
    names: dict[Dish, str]  # of every dish, with a card or not
    used: list[Dish]  # the owner's
    added: list[Dish]  # the built-in ones
    left_out: dict[Dish, str]  # and why
    complete: bool  # whether the file had room for every recipe's lines

    @property
    def shortened(self) -> list[tuple[str, str]]:
        """Each title that its card does not have, and the name that it has."""
        return [(it.recipe.title, self.names[it]) for it in self.used if self.names[it] != it.recipe.title]

    @property
    def unknown(self) -> list[str]:
        """What the recipes call the foods that are not in the list."""
        return list({name.casefold(): name for dish in self.names for name in dish.unknown}.values())


def make_deck(game: Game, dishes: Sequence[Dish], name: str, wishes: Wishes | None = None) -> MadeDeck:
    """There must be at least one dish. The same dishes always make the same deck."""
    wishes = wishes or Wishes()
    shape = game.deck_shape
    language = Counter(dish.language for dish in dishes).most_common(1)[0][0]
    names = _name_dishes(dishes, wishes, shape.name_cells, ())
    taken = tuple(key(it) for it in names.values())  # nobody needs an Omelette beside their own Omelet
    spares = [it for it in built_in.dishes(language) if not key(it.recipe.title).startswith(taken)]
    choice = choosing.choose(
        {dish: name for dish, name in names.items() if dish not in wishes.unticked},
        [dish for dish in spares if dish not in wishes.unticked],
        shape,
        wishes.pinned,
    )
    used = [dish for dish in dishes if dish in choice.cards]
    added = [dish for dish in choice.cards if dish.built_in]
    names |= _name_dishes(added, wishes, shape.name_cells, names.values())
    cards = {dish: choice.cards[dish] for dish in (*used, *added)}
    spare_cards = {
        it: choosing.essential(it, names[it], shape.card_foods) for it in dishes if it not in cards
    }
    foods = _Foods(game, language, cards, spare_cards)
    names = {dish: foods.unlike_its_cards(it) for dish, it in names.items()}
    left_out = {dish: _why_left_out(dish, choice, names, foods.labels) for dish in spare_cards}
    remarks = left_out | dict.fromkeys(added, tr("Added from Kitchen's own dishes"))

    def entries(group: Mapping[Dish, list[str]]) -> list[Entry]:
        return [Entry(names[it], foods.needs(it, group[it]), it.recipe, remarks.get(it, "")) for it in group]

    body = deck_file.body(entries(cards), entries(spare_cards))
    try:
        text, loaded = _with_top(game, name, body.text, foods) if used else ("", None)
    except BadDeck as bad:  # as when every built-in dish has been unticked
        left_out |= dict.fromkeys(used, bad.problems[0])
        return MadeDeck(game, "", None, names, used=[], added=[], left_out=left_out, complete=True)
    return MadeDeck(game, text, loaded, names, used, added, left_out, body.complete)


class _Foods:
    """Each food's label and measure. The dishes in play settle them, and those left out follow suit."""

    def __init__(
        self, game: Game, language: str, cards: Mapping[Dish, list[str]], spare: Mapping[Dish, list[str]]
    ) -> None:
        in_play = _uses_by_food(cards)
        uses = in_play | {food: its for food, its in _uses_by_food(spare).items() if food not in in_play}
        self._has_amounts = game.needs_type is dict
        self._measures = {food: portions.measure_for(its, language) for food, its in uses.items()}
        counted = {food for food, measure in self._measures.items() if self._has_amounts and not measure.unit}
        self.labels = label_foods(uses, language, counted)
        self.in_play = [label for food, label in self.labels.items() if food in in_play]
        self.spare = [label for food, label in self.labels.items() if food not in in_play]

    def unlike_its_cards(self, name: str) -> str:
        """A dish may not be called "2 Eggs" where a card is."""
        if not self._has_amounts or not name[0].isdigit():
            return name
        labels = tuple(key(form) for label in self.in_play for form in label if form)
        return name.replace(" ", "-", 1) if key(name).endswith(labels) else name

    def needs(self, dish: Dish, card: list[str]) -> list[str] | dict[str, str]:
        if not self._has_amounts:
            return [self.labels[food].name for food in card]
        amounts = portions.portions({food: dish.uses[food] for food in card}, self._measures)
        return {self.labels[food].name: amount for food, amount in amounts.items()}


def _uses_by_food(cards: Mapping[Dish, list[str]]) -> dict[str, list[Use]]:
    uses: dict[str, list[Use]] = {}
    for dish, card in cards.items():
        for food in card:
            uses.setdefault(food, []).append(dish.uses[food])
    return uses


def _with_top(game: Game, name: str, body: str, foods: _Foods) -> tuple[str, LoadedDeck]:
    """A deck is easier to edit with no ingredient list, so it has one only for plurals or look-alikes."""
    if not any(label.plural for label in foods.in_play):
        text = deck_file.top(game.name, name, [], []) + body
        if not (loaded := read_deck(text.encode(), name)).advice:
            return text, loaded
    text = deck_file.top(game.name, name, foods.in_play, foods.spare) + body
    return text, read_deck(text.encode(), name)


def _name_dishes(
    dishes: Sequence[Dish], wishes: Wishes, cells: int, others: Iterable[str]
) -> dict[Dish, str]:
    """No two alike. Names that were typed have first choice."""
    taken = {key(name) for name in chain(others, IN_EVERY_DECK)}
    names = {}
    for dish in sorted(dishes, key=lambda dish: dish not in wishes.names):
        title = wishes.names.get(dish, dish.recipe.title)
        stays_as_typed = dish in wishes.names and not too_wide(title, cells)
        name = title if stays_as_typed else _shortened(title, dish, cells)
        if key(name) in taken:
            stem = _shortened(title, dish, cells - 3)
            numbered = (f"{stem} {number}"[-cells:].strip() for number in count(2))
            name = next(it for it in numbered if key(it) not in taken)
        names[dish] = name
        taken.add(key(name))
    return {dish: names[dish] for dish in dishes}


def _shortened(title: str, dish: Dish, cells: int) -> str:
    return titles.shorten(title, dish.language, cells) or tr("My Recipe")


def _why_left_out(
    dish: Dish, choice: choosing.Choice, names: Mapping[Dish, str], labels: Mapping[str, Label]
) -> str:
    if dish in choice.too_plain:
        return tr("Kitchen knows fewer than two of its foods, apart from salt, water and the like.")
    if dish in choice.lacking:
        return tr(
            "The deck has no room for {foods}.", foods=all_of(labels[it].name for it in choice.lacking[dish])
        )
    if dish in choice.twins:
        return tr("Its card would be the same as that of {dish}.", dish=names[choice.twins[dish]])
    if dish in choice.surplus:
        return tr("More dishes would make the game too long.")
    return tr("You unticked it.")
