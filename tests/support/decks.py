"""Deck files for tests, written out as TOML."""

import json
from itertools import combinations, cycle, islice

import pytest

from kitchen_tui.games.deck_reader import read_deck
from kitchen_tui.games.decks.problems import BadDeck


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{toml(key)} = {toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def written(**top):
    """One line for each key."""
    return "".join(f"{key} = {toml(value)}\n" for key, value in top.items()).encode()


def rummy(*needs, **top):
    """The recipes "Dish 1" and so on, then three that are beyond reproach."""
    recipes = [{"name": f"Dish {n}", "needs": each} for n, each in enumerate(needs, 1)]
    plain = [{"name": name, "needs": {"Egg": 1}} for name in ("Boiled Egg", "Fried Egg", "Poached Egg")]
    return written(game="rummy", **{"recipe": recipes + plain} | top)


def cookoff(*recipes, **top):
    """The given recipes, then four that are beyond reproach."""
    plain = [{"name": f"Toast {n}", "needs": ["Bread", "Egg"]} for n in range(4)]
    return written(game="cookoff", **{"recipe": [*recipes, *plain]} | top)


def deck_of(data):
    return read_deck(data, "Test").deck


def problems_of(data):
    with pytest.raises(BadDeck) as caught:
        read_deck(data, "Test")
    return list(caught.value.problems)


def only_problem(data):
    (problem,) = problems_of(data)
    return problem


def at_the_limits(game):
    """200 recipes and 1,000 cards in 256 KB, with names as heavy on the wire as they may be."""

    def name(number, cells):
        return f"{number:03}" + "\U0001d51e\U000101fd" * (cells - 3)

    if game == "cookoff":
        foods = [name(n, 12) for n in range(10)]
        menus = islice(cycle(combinations(foods, 4)), 200)
        recipes = [{"name": name(n, 20), "needs": list(needs)} for n, needs in enumerate(menus)]
        actions = dict.fromkeys(["extra_flip", "to_the_counter", "extra_goodies", "burn"], 200)
        data = written(game=game, actions=actions, recipe=recipes)
    else:
        foods = iter(name(n, 12) for n in range(1000))
        sizes = [5] * 198 + [4] * 2
        recipes = [
            {
                "name": name(n, 24),
                "needs": {next(foods): "1 " + "\U0001d51e\U000101fd" * 7 for _ in range(size)},
            }
            for n, size in enumerate(sizes)
        ]
        data = written(game=game, recipe=recipes)
    return data + b"#" * (256 * 1024 - len(data))
