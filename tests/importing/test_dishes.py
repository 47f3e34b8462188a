import pytest

from kitchen_tui.games.decks import foods
from kitchen_tui.importing import choosing, vocabulary
from kitchen_tui.importing.dishes import built_in, lines, titles
from tests.support.recipes import dishes_of


@pytest.mark.parametrize(
    ("language", "line", "food", "grams"),
    [
        ("en", "1½ cups plain flour, sifted", "flour", 270),
        ("en", "2 cups chicken or beef broth", "stock", 360),
        ("en", "1 (14 oz) can of tomatoes in juice", "tomato", 392),
        ("en", "Two large eggs", "egg", 120),
        ("en", "2 thin slices of ham", "ham", 60),
        ("en", "juice of 1 lemon", "lemon", 70),
        ("en", "1 tbsp steak sauce", "sauce", 12),
        ("en", "1 tbsp 18% cream", "cream", 12),
        ("en", "2 salmon steaks", "salmon", 300),
        ("en", "butter for the pasta", "butter", None),
        ("es", "1,5 kg de patatas", "potato", 1500),
        ("es", "2 tazas de caldo de pollo", "stock", 360),
        ("de", "1.000 g Rinderhackfleisch", "beef", 1000),
        ("de", "3 Ei(er)", "egg", 180),
        ("de", "500 g Kartoffeln, mehligkochend", "potato", 500),
        ("fr", "2 gousses d’ail", "garlic", 10),
        ("fr", "1 c. à café de sucre", "sugar", 4),
        ("fr", "4 pommes de terre", "potato", 680),
        ("pt", "2 xícaras de farinha de trigo", "flour", 360),
        ("zh", "五花肉 500克", "pork", 500),
        ("zh", "鸡蛋3个", "egg", 180),
    ],
)
def test_a_line_gives_its_food_and_roughly_how_much(language, line, food, grams):
    (found,), amount = lines.foods_in(line, language), lines.amount_in(line, language)
    assert (found.food, amount and amount.grams(food)) == (food, grams)


@pytest.mark.parametrize(
    ("language", "title", "name"),
    [
        ("en", "Fish and Chips", "Fish and Chips"),
        ("en", "BANANA BREAD 🍌", "Banana Bread"),
        ("en", "Lentil Soup Recipe | Some Site", "Lentil Soup"),
        ("en", "The Best Ever Slow Cooker Beef Stew", "Beef Stew"),
        ("en", "Pork Skewers with Lemon and Garlic", "Pork Skewers"),
        ("en", "Pâté Chinois (Quebec Shepherd's Pie)", "Pâté Chinois"),
        ("en", "Parmesan-Crusted Chicken", "Parmesan Chicken"),
        ("en", "Leek and Potato Soup for Winter", "Leek and Potato Soup"),
        ("en", "Chicken in a Sharp Vinegar Sauce", "Chicken in Vinegar"),
        ("en", "Chicken Biscuit Potpie", "Chicken Potpie"),
        ("en", "Aunt Miriam's Weeknight Lasagne", "Weeknight Lasagne"),
        ("es", "Receta de tortilla de patatas fácil", "Tortilla de patatas"),
        ("de", "Omas schneller Kartoffelsalat mit Speck", "Kartoffelsalat"),
        ("fr", "Tarte aux pommes et aux noix de pécan", "Tarte aux pommes"),
        ("fr", "Quiche aux champignons et aux lardons", "Quiche"),
        ("pt", "Bolo de cenoura com cobertura de chocolate", "Bolo de cenoura"),
        ("zh", "超级好吃又下饭的红烧肉的做法（零失败）", "红烧肉"),
    ],
)
def test_a_title_is_shortened_to_what_a_person_would_say(language, title, name):
    assert titles.shorten(title, language, 20) == name


@pytest.mark.parametrize(
    ("title", "listed", "essential"),
    [
        ("Pork Skewers", ["1 onion", "2 lemons", "300 g pork", "1 l water"], ["pork", "lemon"]),
        ("Miso Soup", ["2 tbsp miso paste", "200 g tofu", "salt"], [":miso", "tofu"]),
        ("Chocolate Cake", ["300 g flour", "2 tbsp cocoa", "50 g sugar"], ["cocoa", "flour"]),
        ("Garlic Toast", ["4 slices bread", "garlic salt"], ["garlic", "bread"]),
        ("Beef Stew", ["1 kg shin, in large pieces, and so on", "2 carrots"], ["beef"]),
        ("Steak Dressing", ["2 tbsp aioli", "2 tbsp ketchup", "1 onion"], [":aioli", "onion"]),
        ("Apricot Jam", ["1 kg apricots", "500 g sugar"], ["peach:apricot", "sugar"]),
        ("Zwiebelkuchen", ["250 g Mehl", "2 Zwiebeln", "1 TL Salz"], ["onion", "flour"]),
        ("红烧肉", ["五花肉 500克", "冰糖 30克", "盐 适量"], ["pork", "sugar"]),
    ],
)
def test_the_food_that_names_a_dish_comes_first(title, listed, essential):
    (dish,) = dishes_of({title: listed})
    assert choosing.essential(dish, title, 4)[: len(essential)] == essential
    assert not {"salt", "water"} & dish.uses.keys()


def test_the_vocabulary_speaks_only_of_known_foods_and_in_every_language():
    file = vocabulary._file()
    lists = [*(role["foods"] for role in file["role"]), *file["foods"].values(), *file["kinds"].values()]
    named = {food for text in lists for food in vocabulary._items(text)}
    named |= {*file["kinds"], *file["counted"], *file["pieces"]}
    named |= {food for words in file["words"].values() for food in words.get("implies", ())}
    assert named - foods.foods().keys() == set()
    assert list(file["words"]) == foods.languages()
    assert all(words.keys() | {"implies"} == file["words"]["en"].keys() for words in file["words"].values())


def test_built_in_dishes_are_named_in_the_decks_language():
    assert {"Pancakes", "Tomato Soup"} <= {dish.recipe.title for dish in built_in.dishes("en")}
    assert "Tomato Soup" not in {dish.recipe.title for dish in built_in.dishes("es")}
