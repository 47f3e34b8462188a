"""Recipe Rummy's board described in words, for the line mode."""

from collections.abc import Sequence

from kitchen_tui.games.phrases import entry, face_down
from kitchen_tui.games.rummy import wording
from kitchen_tui.games.rummy.deck import WILDCARD, Deck, Line
from kitchen_tui.games.rummy.view import Hand, View
from kitchen_tui.games.scene import Scene
from kitchen_tui.games.words import Unclear, pick
from kitchen_tui.text import all_of, sentences, series, tr, trc, trn

RummyScene = Scene[Deck, View]


def _own(scene: RummyScene) -> Hand:
    if scene.view.hand is None:
        raise Unclear(face_down() if scene.shared else tr("You have no hand."))
    return scene.view.hand


def hand(scene: RummyScene, _: str = "") -> list[str]:
    """The recipe line by line, and then the spare cards."""
    held = _own(scene)
    recipe, filled = scene.deck.recipe[held.recipe], iter(held.filled)
    heading = scene.tr_for(
        scene.seat,
        "{dish}: you have {held} of its {corner} cards.",
        "{dish}: {name} has {held} of its {corner} cards.",
        dish=scene.label(recipe.name),
        held=sum(card is not None for card in held.filled),
        corner=recipe.corner,
    )
    lines = [_line_state(scene, line, [next(filled) for _ in line.cards]) for line in recipe.lines]
    return [heading, *lines, *spare(scene)]


def _line(scene: RummyScene, line: Line) -> str:
    return tr("{name} ({facts})", name=scene.label(line.text), facts=len(line.cards))


def _line_state(scene: RummyScene, line: Line, filled: Sequence[str | None]) -> str:
    slots = list(zip(line.cards, filled, strict=True))
    lacking = [card for card, laid in slots if laid is None]
    if not lacking:
        state = trc("a line of a recipe", "filled")
    elif lacking == [line.text]:
        state = trc("a line of a recipe", "need it")
    else:
        state = trc("a line of a recipe", "need {cards}", cards=all_of(map(scene.label, lacking)))
    wild = [tr("Wildcard for {card}", card=scene.label(card)) for card, laid in slots if laid == WILDCARD]
    return entry(_line(scene, line), series([state, *wild]))


def need(scene: RummyScene, _: str = "") -> list[str]:
    held = _own(scene)
    if None not in held.filled:
        return [wording.complete(scene, held)]
    return [
        scene.tr_for(
            scene.seat,
            "Your {dish} needs {needs}.",
            "{name}'s {dish} needs {needs}.",
            dish=scene.label(held.recipe),
            needs=wording.lacking(scene.deck, held),
        )
    ]


def spare(scene: RummyScene, _: str = "") -> list[str]:
    cards = _own(scene).spare
    return [tr("Spare: {cards}.", cards=all_of(map(scene.label, cards))) if cards else tr("Spare: none.")]


def recipes(scene: RummyScene, name: str) -> list[str]:
    """Any recipe by name, or this seat's own."""
    if not name:
        return hand(scene)
    recipe = scene.deck.recipe[pick(name, "recipe", scene.deck.recipe, label=scene.label)]
    return [entry(scene.label(recipe.name), series(_line(scene, line) for line in recipe.lines))]


def piles(scene: RummyScene, _: str = "") -> list[str]:
    view, top = scene.view, scene.view.discard_top
    return [
        sentences(
            tr("Top discard: {card}.", card=scene.label(top)) if top else tr("Top discard: none."),
            trn("Deck: {count} card.", "Deck: {count} cards.", view.draw_pile),
            tr("Recipes left to take: {number}.", number=view.recipe_pile),
        )
    ]


def scores(scene: RummyScene, _: str = "") -> list[str]:
    lines = []
    for seat, cook in enumerate(scene.view.cooks):
        player, dishes = scene.player(seat), all_of(scene.label(dish.recipe) for dish in cook.dishes)
        if dishes:
            done = tr("{player}: finished {dishes}.", player=player, dishes=dishes)
        else:
            done = tr("{player}: finished nothing.", player=player)
        held = trn(
            "{count} card in hand, {spare} spare.",
            "{count} cards in hand, {spare} spare.",
            cook.cards,
            spare=cook.spare,
        )
        lines.append(sentences(done, held))
    return lines


def wildcards(scene: RummyScene, _: str = "") -> list[str]:
    lines = [
        scene.tr_for(
            seat,
            "In your {dish}: a Wildcard for {card}.",
            "In {name}'s {dish}: a Wildcard for {card}.",
            dish=scene.label(recipe),
            card=scene.label(card),
        )
        for seat, recipe, card in scene.view.wildcards()
    ]
    return lines or [tr("No finished recipe has a Wildcard in it.")]
