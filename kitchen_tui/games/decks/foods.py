"""Foods known by their English names: an icon for each, and how to count them."""

import unicodedata
from collections.abc import Collection

from kitchen_tui.games.decks.names import key
from kitchen_tui.games.decks.problems import BadValue, quote
from kitchen_tui.games.phrases import plural

# Each icon's foods, in the singular. A food under two icons takes the second when the first is in use.
_FOODS = {
    "🍞": "bread toast loaf breadcrumb crouton",
    "🥖": "baguette bun roll bread bagel",
    "🥐": "croissant pastry dough",
    "🌾": "flour wheat oat oatmeal barley rye bran malt semolina couscous bulgur quinoa grain cereal",
    "🍚": "rice risotto couscous",
    "🍝": "pasta spaghetti macaroni penne lasagne",
    "🍜": "noodle ramen",
    "🌮": "tortilla taco",
    "🌯": "wrap pita pitta naan flatbread tortilla",
    "🥞": "pancake batter waffle",
    "🥚": "egg yolk mayo mayonnaise",
    "🥛": "milk buttermilk cream yogurt yoghurt",
    "🐄": "butter margarine ghee lard",
    "🍦": "cream custard vanilla",
    "🍨": "yogurt yoghurt",
    "🧀": "cheese cheddar mozzarella parmesan feta ricotta paneer mascarpone",
    "🍗": "chicken turkey duck",
    "🍖": "meat beef lamb steak mince rib ham veal meatball",
    "🥓": "bacon ham pancetta",
    "🐖": "pork ham",
    "🐑": "lamb mutton",
    "🌭": "sausage chorizo salami pepperoni",
    "🐟": "fish salmon tuna cod trout anchovy sardine haddock",
    "🐠": "tuna salmon",
    "🍤": "prawn shrimp",
    "🦀": "crab lobster",
    "🦑": "squid octopus",
    "🐚": "clam mussel oyster scallop",
    "🍅": "tomato ketchup passata salsa",
    "🥔": "potato",
    "🍟": "chip fry",
    "🍠": "yam beet beetroot turnip radish ginger",
    "🥕": "carrot parsnip",
    "🌽": "corn sweetcorn maize polenta cornmeal cornstarch cornflour",
    "🥗": "lettuce salad cabbage rocket",
    "🍃": "spinach kale leaf mint bay basil",
    "🌳": "broccoli cauliflower",
    "🌿": "herb basil parsley thyme rosemary dill coriander cilantro oregano sage chive celery",
    "🌱": "oat barley pea bean lentil sprout seed asparagus leek",
    "🌰": "onion chestnut hazelnut walnut nutmeg shallot",
    "🥜": "nut peanut almond cashew pecan pistachio walnut bean chickpea",
    "🍄": "mushroom yeast",
    "🥒": "cucumber pickle courgette zucchini gherkin",
    "🍆": "aubergine eggplant",
    "🥑": "avocado guacamole",
    "🎃": "pumpkin squash",
    "🔥": "chilli chili pepper paprika curry spice mustard",
    "🔔": "pepper capsicum",
    "🍂": "cinnamon clove cumin spice",
    "🌼": "vanilla saffron garlic",
    "🍎": "apple fruit",
    "🍐": "pear quince",
    "🍊": "orange mandarin marmalade",
    "🍋": "lemon lime",
    "🍏": "lime",
    "🍌": "banana plantain",
    "🍉": "watermelon melon",
    "🍇": "grape raisin sultana currant blueberry blackberry plum date fig",
    "🍓": "berry strawberry raspberry jam jelly rhubarb",
    "🍒": "cherry cranberry",
    "🍑": "peach apricot mango nectarine",
    "🍍": "pineapple",
    "🥝": "kiwi",
    "🌴": "coconut date",
    "🍫": "chocolate cocoa choc",
    "🍬": "sugar candy sweet caramel toffee marshmallow",
    "🍭": "sugar icing sprinkle",
    "🍯": "honey syrup treacle",
    "🍁": "maple syrup",
    "🍪": "biscuit cookie cracker choc chocolate",
    "🍰": "cake sponge",
    "☕": "coffee espresso cocoa",
    "🍵": "tea matcha",
    "🍷": "wine vinegar",
    "🍺": "beer ale cider",
    "🥃": "rum brandy whisky",
    "🍶": "soy sauce vinegar sake",
    "🍲": "stock broth soup gravy",
    "🌻": "oil",
    "🍸": "olive",
    "💧": "water juice ice",
    "💎": "salt ice",
    "🎈": "soda powder yeast",
    "⬜": "tofu",
}
_PLAIN = "🔴🔵🔶💚💜💛⭐🔷⚪🔺💠🌀🍴🎀🌙🍀🌸💙🔻🌈🎲🎵🔑🎁"
_VAGUE = ("chip", "juice", "leaf", "powder", "seed")  # in "Lemon juice" the other word says more
_UNCOUNTED = (
    "asparagus",
    "fish",
    "salmon",
    "tuna",
    "cod",
    "trout",
    "squid",
    "garlic",
    "broccoli",
    "celery",
    "corn",
)

# Emoji of Unicode 9 and before. Terminals disagree about the width of later ones.
_SAFE_EMOJI = (
    *((0x231A, 0x2B55), (0x1F300, 0x1F3FA), (0x1F400, 0x1F64F), (0x1F680, 0x1F6D2), (0x1F6EB, 0x1F6F6)),
    *((0x1F910, 0x1F91E), (0x1F920, 0x1F927), (0x1F933, 0x1F93E), (0x1F940, 0x1F94B), (0x1F950, 0x1F95E)),
    *((0x1F980, 0x1F991), (0x1F9C0, 0x1F9C0)),
)
_LATE_WIDE = ((0x2630, 0x2637), (0x268A, 0x268F))  # Unicode 16 widened these

_WORDS = {key(word): word for words in _FOODS.values() for word in words.split()}


def is_food(word: str) -> bool:
    return key(word) in _WORDS


def one_and_many(name: str) -> tuple[str, str] | None:
    """("Red onion", "Red onions") from either, if the food is known."""
    last = name.split()[-1]
    word = _WORDS.get(key(last))
    if not word or word in _UNCOUNTED or not last.isalpha():
        return None
    start = name[: len(name) - len(last) + 1]
    one, many = (form[1:].upper() if last.isupper() else form[1:] for form in (word, plural(word)))
    return start + one, start + many


def choose_icon(name: str, taken: Collection[str]) -> str:
    """An icon that suits the name and, while there are any, is not taken."""
    words = [_WORDS.get(word) for word in reversed(key(name).split())]
    words.sort(key=_VAGUE.__contains__)
    suited = [icon for word in words if word for icon, foods in _FOODS.items() if word in foods.split()]
    return next((icon for icon in [*suited, *_PLAIN] if icon not in taken), [*suited, *_PLAIN][0])


def read_icon(value: object) -> str:
    """One character that is two cells wide on every terminal."""
    # Some keyboards add a variation selector even to emoji that need none.
    icon = value.strip().removesuffix("\ufe0f") if isinstance(value, str) else ""
    if len(icon) == 1 and unicodedata.east_asian_width(icon) == "W":
        emoji = _within(icon, _SAFE_EMOJI) and not _within(icon, _LATE_WIDE)
        if emoji or _within(icon, ((0x3041, 0x3096), (0x30A1, 0x30FA), (0x4E00, 0x9FA5), (0xAC00, 0xD7A3))):
            return icon
    raise BadValue(
        f"{quote(value)} is not two letters wide on every terminal, so it would bend the board. "
        "Use one emoji of 2016 or before, or leave the icon out to have one chosen."
    )


def _within(char: str, spans: tuple[tuple[int, int], ...]) -> bool:
    return any(first <= ord(char) <= last for first, last in spans)
