"""Recipe Rummy's cards as elements, and how to play it in three pictures."""

from kitchen_tui.present import rummy
from kitchen_tui.present.board.items import Back, BoardItem, Food, Gap
from kitchen_tui.present.television.rummy import RummyTelevision
from kitchen_tui.text import series, tr, trc
from kitchen_tui.ui.web.elements import Child, Element, element
from kitchen_tui.ui.web.faces import Shown, Step, columns, poster, sample_food
from kitchen_tui.ui.web.sketch import Sketch

MOST_IN_A_ROW = 5  # of a recipe's cards


def show(sketch: Sketch, item: BoardItem) -> Shown | None:
    match face := item.face:
        case rummy.IngredientCard(food, amount, _, _, stamp, role):
            words = [item.about] if item.name != "discard" else [_name(face), item.about]
            name = series(filter(None, [item.verb if item.name == "discard" else "", *words, stamp]))
            content = [_ingredient(sketch, face), element(f"span.stamp.{role}", stamp) if stamp else None]
            return Shown(
                "card.ingredient", name, content, moves_as=f"{amount} {food.id}", is_news=bool(stamp)
            )
        case rummy.LaidWildcard(card, _, _, is_pointed_out):
            star = element("span.stamp.accent", "★")
            selector = "card.ingredient.laid.pointed-out" if is_pointed_out else "card.ingredient.laid"
            return Shown(selector, item.about, [_ingredient(sketch, card), star])
        case rummy.RecipeCard():
            return _recipe(sketch, face)
        case Gap() if item.action:
            return Shown("card.ingredient.gap", item.about, None)
    return None


def _name(card: rummy.IngredientCard) -> str:
    return f"{card.measure} {card.label}" if card.amount else card.label


def _ingredient(sketch: Sketch, card: rummy.IngredientCard) -> Child:
    words = element("span.words", element("b", card.measure), " ", element("bdi", card.label))
    return [sketch.food(card.food), element("span.amount", sketch.measure(card.amount)), words]


def _recipe(sketch: Sketch, card: rummy.RecipeCard) -> Shown:
    slots, words = [], []
    for line in card.lines:
        for slot in line.slots:
            slots.append(_slot(sketch, line.food, slot))
            words.append(_slot_in_words(slot))
    band = element("span.band", element("bdi", card.name), element("span.price", card.footer))
    content = [
        band,
        element(
            "span.body.many" if len(slots) > MOST_IN_A_ROW else "span.body", slots, style=columns(len(slots))
        ),
    ]
    return Shown(
        f"card.dish.{card.role}", series([card.name, card.footer, *words]), content, moves_as=card.name
    )


def _slot(sketch: Sketch, food: Food, slot: rummy.Slot) -> Element:
    marks = {"card": element("span.mark", "✓"), "wildcard": element("span.mark.accent", "★"), None: None}
    return element(
        "span.slot" if slot.held else "span.slot.lacking",
        sketch.food(food, marks[slot.held]),
        element("span.amount", sketch.measure(slot.amount)),
        element("bdi.words", slot.name),
    )


def _slot_in_words(slot: rummy.Slot) -> str:
    if slot.held == "wildcard":
        return tr("a wildcard for {card}", card=slot.name)
    return tr("has {card}", card=slot.name) if slot.held else tr("lacks {card}", card=slot.name)


def stage(sketch: Sketch, tv: RummyTelevision) -> list[Element]:
    view, shown = tv.items.view, []
    if tv.outcome:
        return []
    if view.discard_top is None:
        arrow = element("span.food", element("span.icon", "👇"))
        shown.append(poster("discards", arrow, tv.about_discards()))
    if len(view.wildcards()) < 2:
        shown.append(poster("wildcard", sketch.food(tv.wildcard()), tv.about_wildcards()))
    return [*shown, element("p.facts", tv.facts(), key="facts")]


def short_titles() -> dict[str, str]:
    return {
        rummy.PILES: trc("heading of 10 letters at most", "Piles"),
        rummy.WILDCARDS: trc("heading of 10 letters at most", "Wildcards"),
        rummy.SPARE: trc("heading of 10 letters at most", "Spare"),
    }


def how_to_play(sketch: Sketch) -> list[Step]:
    egg, milk = sample_food("Egg"), sample_food("Milk")
    sketch.add_foods([egg, milk])
    one_egg = rummy.IngredientCard(egg, "1", "", "")
    lines = (
        rummy.RecipeLine("", egg, (rummy.Slot("", "2", "", "card"),)),
        rummy.RecipeLine("", milk, (rummy.Slot("", "1 cup", "", None),)),
    )
    _, each_turn, winning = map(tr, rummy.HOW_TO_PLAY)
    return [
        Step(
            [rummy.RecipeCard(tr("Custard"), lines, "accent", "")],
            tr("Your secret recipe needs these exact cards."),
        ),
        Step([Back(), one_egg], each_turn),
        Step([rummy.IngredientCard(milk, "1 cup", "", "", "✓", "good")], winning),
    ]
