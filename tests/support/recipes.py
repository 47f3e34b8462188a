"""Recipes to import, written for the tests."""

from random import Random

from kitchen_tui import games
from kitchen_tui.importing.dishes.dish import understand
from kitchen_tui.importing.making import make_deck
from kitchen_tui.importing.recipe import recipe_of

FAMILY = {
    "Grandma's Apple Crumble": ["4 apples", "200 g flour", "100 g butter", "100 g sugar", "1 pinch salt"],
    "The Best Ever Slow Cooker Beef Stew": [
        "2 lb beef",
        "4 potatoes",
        "3 carrots",
        "1 onion",
        "2 cups water",
    ],
    "Pork Skewers": ["500 g pork shoulder", "1 onion", "1 lemon", "3 cloves garlic", "2 tbsp olive oil"],
    "Tomato Soup": ["1 kg tomatoes", "2 onions", "100 ml cream", "salt and pepper", "1 tsp sumac"],
    "Mushroom Risotto": ["300 g rice", "250 g mushrooms", "1 l chicken stock", "50 g parmesan"],
    "Sunday Pancakes": ["2 cups flour", "2 eggs", "1½ cups milk", "1 tsp baking powder"],
}
_MAINS = [
    "chicken",
    "beef",
    "pork",
    "salmon",
    "tofu",
    "lamb",
    "shrimp",
    "lentils",
    "beans",
    "duck",
    "sausages",
]
_SIDES = ["rice", "pasta", "potatoes", "noodles", "bread", "leeks", "spinach", "mushrooms", "peas", "corn"]
_OTHERS = ["onions", "carrots", "tomatoes", "eggs", "cheese", "cream", "butter", "lemons", "olives", "celery"]


def note(title, lines):
    listed = "".join(f"- {line}\n" for line in lines)
    return f"# {title}\n\n## Ingredients\n\n{listed}\n## Method\n\n1. Cook it all for 20 minutes.\n"


def made_up(count):
    """As many different recipes as are wanted."""
    random = Random(count)
    recipes = {}
    for number in range(count):
        main, side = random.choice(_MAINS), random.choice(_SIDES)
        lines = [
            f"{random.randrange(100, 600, 50)} g {food}" for food in (main, side, *random.sample(_OTHERS, 4))
        ]
        rest = [
            "2 tbsp olive oil, for frying",
            "1 tsp dried thyme",
            "2 cloves garlic, crushed",
            "salt and pepper",
        ]
        recipes[f"{main} and {side} bake with herbs {number}".title()] = lines + rest
    return recipes


def write_notes(folder, recipes=FAMILY):
    """`recipes` may be how many to make up."""
    folder.mkdir(exist_ok=True)
    for number, (title, lines) in enumerate((made_up(recipes) if type(recipes) is int else recipes).items()):
        (folder / f"{number:03}.md").write_text(note(title, lines), encoding="utf-8")
    return folder


def dishes_of(recipes):
    return [understand(recipe_of(title, lines)) for title, lines in recipes.items()]


def deck_from(game, recipes):
    return make_deck(games.load(game), dishes_of(recipes), "Ours")


def cards_of(made):
    """Each card's rows, by its name."""
    return {
        card.name: [row.text for row in card.rows] for card in made.game.preview(made.loaded.deck).recipes
    }
