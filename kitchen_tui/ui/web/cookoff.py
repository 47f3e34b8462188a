"""Cook-Off's tiles and cards as elements, and how to play it in three pictures."""

from kitchen_tui.games.cookoff.deck import TO_THE_COUNTER
from kitchen_tui.present import cookoff
from kitchen_tui.present.board.items import BoardItem, Face, Food
from kitchen_tui.present.television.cookoff import CookOffTelevision
from kitchen_tui.text import series, tr, trc
from kitchen_tui.ui.web.elements import Child, Element, element
from kitchen_tui.ui.web.faces import Shown, Step, columns, poster, sample_food
from kitchen_tui.ui.web.sketch import Sketch


def show(sketch: Sketch, item: BoardItem) -> Shown | None:
    match face := item.face:
        case cookoff.TileBack(at, None):
            return Shown("tile.down", at, element("span.face", at))
        case cookoff.TileBack(at, Food() as aid):
            name = tr("{place}, face down: it was {food}", place=at, food=aid.name)
            return Shown("tile.down.aided", name, element("span.face", at, sketch.food(aid)))
        case cookoff.Tile():
            return _tile(sketch, face)
        case cookoff.Hole(at):
            return Shown(
                "tile.hole", series([at, trc("a place in the pantry", "empty")]), element("span.face")
            )
        case cookoff.RecipeCard():
            return _recipe(sketch, face)
        case cookoff.ActionCard(card, name, help_text, stamp, role):
            body = element("span.body", sketch.action(card), element("span.help", help_text))
            words = series(filter(None, [name, stamp, help_text]))
            return Shown(f"card.action.{role}", words, [_band(name, stamp), body], moves_as=card)
    return None


def _tile(sketch: Sketch, tile: cookoff.Tile) -> Shown:
    words, mark = [tile.at, tile.food.name], None
    if tile.state == "burned":
        words.append(trc("a tile", "burned"))
        mark = element("span.mark.alarm", "✗")
    elif tile.state == "in dish":
        words.append(trc("a tile", "in the dish"))
        mark = element("span.mark", "✓")
    face = element("span.face", sketch.food(tile.food, mark), element("span.name", tile.food.name))
    return Shown(f"tile.up.{tile.state.replace(' ', '-')}", series(words), face)


def _recipe(sketch: Sketch, card: cookoff.RecipeCard) -> Shown:
    price, needs, words = f"${card.price}", [], []
    for need in card.needs:
        mark, said = None, need.food.name
        if need.stood_in:
            mark, said = (
                element("span.mark.accent", "★"),
                tr("Extra Goodies for {ingredient}", ingredient=said),
            )
        elif need.showing:
            mark, said = element("span.mark", "✓"), tr("{ingredient} (face up)", ingredient=said)
        needs.append(element("span.need", sketch.food(need.food, mark), element("span.name", need.food.name)))
        words.append(said)
    name = series(filter(None, [card.name, price, card.stamp, card.by, *words]))
    by = element("span.by", element("bdi", card.by)) if card.by else None
    content: Child = [
        _band(card.name, card.stamp, price),
        element("span.body", needs, style=columns(len(needs))),
        by,
    ]
    return Shown(f"card.recipe.{card.role}", name, content, moves_as=card.name)


def _band(title: str, stamp: str, price: str = "") -> list[Element | None]:
    band = element("span.band", element("bdi", title), element("span.price", price))
    return [band, element("span.stamp", stamp) if stamp else None]


def stage(sketch: Sketch, tv: CookOffTelevision) -> list[Element]:
    """This turn's tiles, as large as they can be."""
    if tv.outcome:
        return []
    flips = []
    for number, tile in enumerate(tv.flips(), 1):
        if tile:
            label = element("span", f"{tile.at} {tile.food.name}")
            selector = "li.burned" if tile.state == "burned" else "li"
            flips.append(element(selector, sketch.food(tile.food), label, key=f"flip {tile.at}"))
        else:
            flips.append(element("li", str(number)))
    tiles = element("ol", flips, style=columns(len(flips)))
    shown = [element("div.flips", element("h2", tv.facts()), tiles, key="flips")]
    if not tv.items.view.counter:
        shown.append(poster("no-recipes", sketch.action(TO_THE_COUNTER), tv.items.counter().empty))
    return shown


def short_titles() -> dict[str, str]:
    return {
        cookoff.HAND: trc("heading of 10 letters at most", "Hand"),
        cookoff.COUNTER: trc("heading of 10 letters at most", "Counter"),
        cookoff.SERVING: trc("heading of 10 letters at most", "Serving"),
    }


def how_to_play(sketch: Sketch) -> list[Step]:
    tomato, cheese = sample_food("Tomato"), sample_food("Cheese")
    sketch.add_foods([tomato, cheese])
    needs = (
        cookoff.Need(tomato, showing=True, stood_in=False),
        cookoff.Need(cheese, showing=True, stood_in=False),
    )
    flips: list[Face] = [cookoff.Tile("A1", tomato, "flipped"), cookoff.TileBack("A2")]
    burn = cookoff.ActionCard("Burn!", tr("Burn!"), "", "", "alarm")
    flipping, cooking, burning = map(tr, cookoff.HOW_TO_PLAY)
    caprese = cookoff.RecipeCard(tr("Caprese"), 2, needs, "good")
    return [Step(flips, flipping), Step([caprese], cooking), Step([burn], burning)]
