"""Recipe Rummy's board described in words, for the line mode."""

from kitchen_tui.games.phrases import FACE_DOWN, count, listing
from kitchen_tui.games.rummy import wording
from kitchen_tui.games.rummy.deck import WILDCARD, Deck
from kitchen_tui.games.rummy.view import Hand, View
from kitchen_tui.games.scene import Scene
from kitchen_tui.games.words import Unclear, pick

RummyScene = Scene[Deck, View]


def _own(scene: RummyScene) -> Hand:
    if scene.view.hand is None:
        raise Unclear(FACE_DOWN if scene.shared else "You have no hand.")
    return scene.view.hand


def hand(scene: RummyScene, _: str = "") -> list[str]:
    """The recipe line by line, and then the spare cards."""
    held = _own(scene)
    recipe, filled = scene.deck.recipe[held.recipe], iter(held.filled)
    have = sum(card is not None for card in held.filled)
    has = scene.subject("has") if scene.shared else "you have"
    lines = [f"{recipe.name}: {has} {have} of its {count(recipe.corner, 'card')}."]
    for line in recipe.lines:
        slots = [(card, next(filled)) for card in line.cards]
        wild = [f"Wildcard for {card}" for card, laid in slots if laid == WILDCARD]
        lacking = [card for card, laid in slots if laid is None]
        state = f"need {'it' if lacking == [line.text] else listing(lacking)}" if lacking else "filled"
        lines.append(f"{line.text} ({len(line.cards)}): {', '.join([state, *wild])}.")
    return lines + spare(scene)


def need(scene: RummyScene, _: str = "") -> list[str]:
    held = _own(scene)
    wanted = wording.lacking(scene.deck, held) if None in held.filled else "nothing more"
    return [f"{scene.own_first} {held.recipe} needs {wanted}."]


def spare(scene: RummyScene, _: str = "") -> list[str]:
    return [f"Spare: {listing(_own(scene).spare) or 'nothing'}."]


def recipes(scene: RummyScene, name: str) -> list[str]:
    """Any recipe by name, or this seat's own."""
    if not name:
        return hand(scene)
    recipe = scene.deck.recipe[pick(name, "recipe", scene.deck.recipe)]
    return [f"{recipe.name}: {', '.join(f'{line.text} ({len(line.cards)})' for line in recipe.lines)}."]


def piles(scene: RummyScene, _: str = "") -> list[str]:
    view = scene.view
    return [
        f"Top discard: {view.discard_top or 'none'}. Deck: {count(view.draw_pile, 'card')}. "
        f"Recipes left to take: {view.recipe_pile}."
    ]


def scores(scene: RummyScene, _: str = "") -> list[str]:
    return [
        f"{scene.who(seat)}: finished {listing([dish.recipe for dish in cook.dishes]) or 'nothing'}. "
        f"{count(cook.cards, 'card')} in hand, {cook.spare} spare."
        for seat, cook in enumerate(scene.view.cooks)
    ]


def wildcards(scene: RummyScene, _: str = "") -> list[str]:
    laid = scene.view.wildcards()
    lines = [f"In {scene.whose(seat)} {recipe}: a Wildcard for {card}." for seat, recipe, card in laid]
    return lines or ["No finished recipe has a Wildcard in it."]
