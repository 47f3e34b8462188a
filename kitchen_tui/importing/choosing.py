"""Chooses a deck's foods and its dishes together.

A game needs few foods, each in several dishes. A dish needs its *essential* foods, or it is no longer itself.
So the foods that fewest dishes need are given up, and those dishes with them. What is left is the pantry, and
each card then takes any more of its dish's foods that the pantry happens to have.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from kitchen_tui.games.game import DeckShape
from kitchen_tui.importing.dishes.dish import Dish

FEWEST_FOODS = 2  # on a card

_USUAL_FOODS = 3
_AS_WEIGHTY = 0.6  # a food with this share of the weightiest's weight is essential too
_WORTH_SHOWING = 0.12
_COMMON = 3  # cards
_SPARE_SHARE = 0.85
_PINNED = 1000  # a dish that was asked for counts as this many


@dataclass
class Choice:
    """Each card's foods, and what kept the other dishes out."""

    cards: dict[Dish, list[str]] = field(default_factory=dict)
    too_plain: list[Dish] = field(default_factory=list)  # they have too few known foods
    lacking: dict[Dish, list[str]] = field(default_factory=dict)  # the essential foods with no room
    twins: dict[Dish, Dish] = field(default_factory=dict)  # each would have the same card as the other
    surplus: list[Dish] = field(default_factory=list)  # the deck was full

    @property
    def pantry(self) -> Counter[str]:
        """How many cards have each food."""
        return Counter(food for card in self.cards.values() for food in card)

    def with_card(self, foods: Collection[str]) -> Dish | None:
        return next((dish for dish, card in self.cards.items() if {*card} == {*foods}), None)


def essential(dish: Dish, name: str, most: int) -> list[str]:
    """The foods in its name, and the weightiest. A name that promises little leaves more to the others."""
    named = dish.named_in(name)
    heaviest = sorted(dish.uses, key=lambda food: -dish.uses[food].weight)
    foods = list(dict.fromkeys([*named, *heaviest[:1]]))
    for food in dish.uses:
        share = dish.uses[food].weight / dish.uses[heaviest[0]].weight
        matters = share >= (_AS_WEIGHTY if named else _AS_WEIGHTY / 2)
        if food not in foods and (len(foods) < FEWEST_FOODS or (matters and len(foods) < _USUAL_FOODS)):
            foods.append(food)
    return foods[:most]


def choose(
    names: Mapping[Dish, str], spares: Sequence[Dish], shape: DeckShape, pinned: Collection[Dish] = ()
) -> Choice:
    """From the dishes with these `names`, topped up from the `spares`. `pinned` ones are given up last."""
    needs = {dish: essential(dish, name, shape.card_foods) for dish, name in names.items()}
    too_plain = [dish for dish, foods in needs.items() if len(foods) < FEWEST_FOODS]
    needs = {dish: foods for dish, foods in needs.items() if len(foods) >= FEWEST_FOODS}
    # A large collection gives up a dish for a food, such as onion, that rounds out many of the others.
    least_free = 1 if len(needs) >= shape.fewest_dishes else 0
    for kept_free in range(least_free, shape.deck_foods // 2):  # more, if the built-in dishes need it
        pantry = _stock_pantry(needs, shape.deck_foods - kept_free, pinned)
        choice = _deal_cards(needs, pantry, spares, shape, pinned)
        if len(choice.cards) >= shape.fewest_dishes:
            break
    choice.too_plain = too_plain
    return choice


def _deal_cards(
    needs: Mapping[Dish, list[str]],
    pantry: set[str],
    spares: Sequence[Dish],
    shape: DeckShape,
    pinned: Collection[Dish],
) -> Choice:
    choice = Choice()
    fitting = [dish for dish, foods in needs.items() if pantry.issuperset(foods)]
    fitting.sort(key=lambda dish: (dish not in pinned, -_share_in(pantry, dish)))
    for dish in fitting:
        _deal_card(choice, dish, needs[dish], pantry, shape)
    _top_up(choice, spares, shape)
    pantry = set(choice.pantry)
    for dish, foods in needs.items():
        if dish in fitting:
            continue
        if missing := [food for food in foods if food not in pantry]:
            choice.lacking[dish] = missing
        else:  # the built-in dishes brought what it lacked
            _deal_card(choice, dish, foods, pantry, shape)
    _fill_cards(choice, shape)
    pantry = set(choice.pantry)
    for dish, foods in choice.lacking.items():  # the report must not blame a food that filling has brought in
        choice.lacking[dish] = [food for food in foods if food not in pantry] or foods
    return choice


def _stock_pantry(needs: Mapping[Dish, list[str]], room: int, pinned: Collection[Dish]) -> set[str]:
    """At most `room` foods, which make as many of the dishes as can be found."""
    kept = dict(needs)
    while len(uses := Counter(food for foods in kept.values() for food in foods)) > room:
        # A food is worth its dishes, and each of them the less for every other rare food that it needs.
        worth: dict[str, float] = dict.fromkeys(uses, 0)
        for dish, foods in kept.items():
            rarity = sum(1 / uses[food] for food in foods)
            for food in foods:
                worth[food] += (_PINNED if dish in pinned else 1) / (1 + rarity - 1 / uses[food])
        least = min(worth, key=lambda food: worth[food])
        kept = {dish: foods for dish, foods in kept.items() if least not in foods}
    pantry = set(uses)
    for foods in sorted(needs.values(), key=lambda foods: len({*foods} - pantry)):
        if len(pantry | {*foods}) <= room:
            pantry.update(foods)
    return pantry


def _share_in(pantry: Collection[str], dish: Dish) -> float:
    """How much of a dish, by weight, the pantry can show."""
    shown = sum(use.weight for food, use in dish.uses.items() if food in pantry)
    return shown / sum(use.weight for use in dish.uses.values())


def _extras(dish: Dish, card: Sequence[str]) -> list[str]:
    least = _WORTH_SHOWING * max(use.weight for use in dish.uses.values())
    return [food for food, use in dish.uses.items() if food not in card and use.weight >= least]


def _deal_card(choice: Choice, dish: Dish, foods: list[str], pantry: set[str], shape: DeckShape) -> None:
    """Give a dish its essential foods, and more if another card has just those."""
    if len(choice.cards) >= shape.most_dishes:
        choice.surplus.append(dish)
        return
    others = [food for food in dish.uses if food in pantry and food not in foods]
    cards = [foods, *([*foods, food] for food in others), [*foods, *others[:2]]]
    for card in cards:
        if len(card) <= shape.card_foods and not choice.with_card(card):
            choice.cards[dish] = list(card)
            return
    choice.twins[dish] = choice.with_card(foods) or dish


def _top_up(choice: Choice, spares: Sequence[Dish], shape: DeckShape) -> None:
    """Add the built-in dishes that bring fewest new foods, and make most use of the rare ones."""
    left = [dish for dish in spares if FEWEST_FOODS <= len(dish.uses) <= shape.card_foods]
    while choice.cards and len(choice.cards) < shape.fewest_dishes:
        pantry = choice.pantry
        left = [
            dish
            for dish in left
            if len(pantry.keys() | dish.uses) <= shape.deck_foods and not choice.with_card(dish.uses)
        ]
        if not left:
            return
        best = min(left, key=lambda dish: _misfit(dish, pantry, shape))
        choice.cards[best] = list(best.uses)


def _misfit(dish: Dish, pantry: Counter[str], shape: DeckShape) -> tuple[int, float]:
    is_slight = len(dish.uses) < shape.card_foods - 2  # beside the others, it would be too easy
    new_foods = len(dish.uses.keys() - pantry)
    cards_per_food = sum(pantry[food] for food in dish.uses) / len(dish.uses)
    return new_foods + is_slight, cards_per_food


def _fill_cards(choice: Choice, shape: DeckShape) -> None:
    """Round each dish out with more of its foods, which ties the cards together too."""
    pantry = set(choice.pantry)
    wanted: dict[str, list[float]] = {}
    for dish, card in choice.cards.items():
        for food in _extras(dish, card):
            wanted.setdefault(food, []).append(dish.uses[food].weight)
    for food in sorted(wanted, key=lambda food: -sum(wanted[food])):
        # A food that few cards have is hard to come by in play, so it must not crowd the pantry.
        room = shape.deck_foods * (1 if len(wanted[food]) >= _COMMON else _SPARE_SHARE)
        if len(pantry) < room:
            pantry.add(food)
    for dish, card in choice.cards.items():
        for food in _extras(dish, card):
            if food in pantry and len(card) < shape.card_foods and not choice.with_card([*card, food]):
                card.append(food)
