"""Recipe Rummy's events in sentences."""

from kitchen_tui.games.api import Event
from kitchen_tui.games.rummy import events
from kitchen_tui.games.rummy.deck import WILDCARD, Deck
from kitchen_tui.games.rummy.view import Dish, View
from kitchen_tui.games.scene import EventText, Scene
from kitchen_tui.text import tr, trc, trn


def tell(scene: Scene[Deck, View], event: Event) -> EventText | None:
    hand = scene.view.hand
    match event:
        case events.Drew(seat) if seat == scene.seat and hand and hand.drawn:
            card = a_card(scene.deck, hand.drawn)
            return EventText(scene.tr_for(seat, "You drew {card}.", "{name} drew {card}.", card=card))
        case events.Drew(seat):
            return EventText(scene.tr_for(seat, "You drew from the deck.", "{name} drew from the deck."))
        case events.Took(seat, card):
            return EventText(
                scene.tr_for(
                    seat,
                    "You took {card} from the discard pile.",
                    "{name} took {card} from the discard pile.",
                    card=a_card(scene.deck, card),
                )
            )
        case events.Swapped():
            return EventText(swapped(scene, event))
        case events.LaidDown(seat, dish):
            return EventText(_finished_with_wildcards(scene, seat, dish), "good")
        case events.TookRecipe(seat, corner):
            return EventText(_took_recipe(scene, seat, corner))
        case events.Reshuffled():
            return EventText(tr("The deck ran out, so the discards were shuffled into a new one."))
        case events.Discarded(seat, card):
            return EventText(threw(scene, seat, card))
    return None


def a_card(deck: Deck, card: str) -> str:
    """A card as the thing that is drawn, taken or thrown."""
    if card == WILDCARD:
        return trc("what someone draws, takes or throws", "a wildcard")
    return deck.label(card)


def swapped(scene: Scene[Deck, View], event: events.Swapped) -> str:
    card, dish = scene.label(event.card), scene.label(event.recipe)
    if event.owner == scene.you:
        return scene.tr_for(
            event.seat,
            "You swapped {card} for the wildcard in your {dish}.",
            "{name} swapped {card} for the wildcard in your {dish}.",
            card=card,
            dish=dish,
        )
    return scene.tr_for(
        event.seat,
        "You swapped {card} for the wildcard in {owner}'s {dish}.",
        "{name} swapped {card} for the wildcard in {owner}'s {dish}.",
        card=card,
        owner=scene.names[event.owner],
        dish=dish,
    )


def finished(scene: Scene[Deck, View], seat: int, recipe: str) -> str:
    return scene.tr_for(seat, "You finished {dish}!", "{name} finished {dish}!", dish=scene.label(recipe))


def _finished_with_wildcards(scene: Scene[Deck, View], seat: int, dish: Dish) -> str:
    wildcards, shown = len(dish.wildcards), scene.label(dish.recipe)
    if not wildcards:
        return finished(scene, seat, dish.recipe)
    if seat == scene.you:
        return trn(
            "You finished {dish} with {count} wildcard!",
            "You finished {dish} with {count} wildcards!",
            wildcards,
            dish=shown,
        )
    return trn(
        "{name} finished {dish} with {count} wildcard!",
        "{name} finished {dish} with {count} wildcards!",
        wildcards,
        name=scene.names[seat],
        dish=shown,
    )


def _took_recipe(scene: Scene[Deck, View], seat: int, cards: int) -> str:
    if seat == scene.you:
        return trn(
            "You took a new recipe and drew {count} card.",
            "You took a new recipe and drew {count} cards.",
            cards,
        )
    return trn(
        "{name} took a new recipe and drew {count} card.",
        "{name} took a new recipe and drew {count} cards.",
        cards,
        name=scene.names[seat],
    )


def threw(scene: Scene[Deck, View], seat: int, card: str) -> str:
    # Translators: threw it on the discard pile.
    return scene.tr_for(seat, "You threw {card}.", "{name} threw {card}.", card=a_card(scene.deck, card))
