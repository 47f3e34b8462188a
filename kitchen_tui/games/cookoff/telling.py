"""Cook-Off's events in sentences."""

from kitchen_tui.games.api import Event
from kitchen_tui.games.cookoff import events
from kitchen_tui.games.cookoff.deck import EXTRA_FLIP, Deck
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.phrases import whose_turn
from kitchen_tui.games.scene import EventText, Scene
from kitchen_tui.text import sentences, tr, trn


def tell(scene: Scene[Deck, View], event: Event) -> EventText | None:
    match event:
        case events.TurnBegan(seat, drew):
            return EventText(sentences(whose_turn(scene, seat), _drew(scene, seat, drew) if drew else ""))
        case events.Flipped(seat, at, ingredient):  # C18: the line mode says it once, and no log keeps it
            return EventText(
                scene.tr_for(
                    seat,
                    "You flipped {tile}: {food}.",
                    "{name} flipped {tile}: {food}.",
                    tile=at,
                    food=scene.label(ingredient),
                )
            )
        case events.PlayedExtraFlip(seat):
            return EventText(played(scene, seat, EXTRA_FLIP))
        case events.Asked(seat, opponent):
            return EventText(_asked(scene, seat, opponent))
        case events.Gave(seat, recipe):
            return EventText(_gave(scene, seat, recipe))
        case events.Claimed(seat, recipe, goodies):
            return EventText(claimed(scene, seat, recipe, goodies))
        case events.Burned(seat, claimant, recipe):
            return EventText(burned(scene, seat, claimant, recipe), "alarm")
        case events.Served(seat, recipe, price):
            return EventText(served(scene, seat, recipe, price), "good")
        case events.TurnedBack(seat, tiles) if tiles:
            return EventText(_turned_back(scene, seat, tiles))
        case events.Discarded(seat, card):
            return EventText(discarded(scene, seat, card))
    return None


def _drew(scene: Scene[Deck, View], seat: int, cards: int) -> str:
    if seat == scene.you:
        return trn("You drew {count} card.", "You drew {count} cards.", cards)
    return trn("{name} drew {count} card.", "{name} drew {count} cards.", cards, name=scene.names[seat])


def played(scene: Scene[Deck, View], seat: int, card: str) -> str:
    return scene.tr_for(seat, "You played {card}.", "{name} played {card}.", card=scene.label(card))


def _asked(scene: Scene[Deck, View], seat: int, opponent: int) -> str:
    if opponent == scene.you:
        return tr("{name} played To the Counter on you.", name=scene.names[seat])
    return scene.tr_for(
        seat,
        "You played To the Counter on {rival}.",
        "{name} played To the Counter on {rival}.",
        rival=scene.names[opponent],
    )


def _gave(scene: Scene[Deck, View], seat: int, recipe: str | None) -> str:
    if recipe is None:
        return scene.tr_for(seat, "You had no recipe to give.", "{name} had no recipe to give.")
    return scene.tr_for(
        seat,
        "You had to put {dish} on the counter.",
        "{name} had to put {dish} on the counter.",
        dish=scene.label(recipe),
    )


def claimed(scene: Scene[Deck, View], seat: int, recipe: str, goodies: int) -> str:
    dish = scene.label(recipe)
    if not goodies:
        return scene.tr_for(seat, "You claimed {dish}.", "{name} claimed {dish}.", dish=dish)
    return scene.tr_for(
        seat,
        "You claimed {dish} with {goodies}.",
        "{name} claimed {dish} with {goodies}.",
        dish=dish,
        goodies=some_goodies(goodies),
    )


def some_goodies(cards: int) -> str:
    # Translators: alone, or as the {goodies} that a dish is claimed or served with.
    return trn("{count} Extra Goodies", "{count} Extra Goodies", cards)


def burned(scene: Scene[Deck, View], seat: int, claimant: int, recipe: str) -> str:
    dish = scene.label(recipe)
    if claimant == scene.you:
        return tr("{name} burned your {dish}!", name=scene.names[seat], dish=dish)
    return scene.tr_for(
        seat,
        "You burned {rival}'s {dish}!",
        "{name} burned {rival}'s {dish}!",
        rival=scene.names[claimant],
        dish=dish,
    )


def served(scene: Scene[Deck, View], seat: int, recipe: str, price: int, goodies: int = 0) -> str:
    dish = scene.label(recipe)
    if not goodies:
        return scene.tr_for(
            seat,
            "You served {dish} for ${price}!",
            "{name} served {dish} for ${price}!",
            dish=dish,
            price=price,
        )
    return scene.tr_for(
        seat,
        "You served {dish} with {goodies} for ${price}!",
        "{name} served {dish} with {goodies} for ${price}!",
        dish=dish,
        goodies=some_goodies(goodies),
        price=price,
    )


def _turned_back(scene: Scene[Deck, View], seat: int, tiles: int) -> str:
    if seat == scene.you:
        return trn("You turned {count} tile back.", "You turned {count} tiles back.", tiles)
    name = scene.names[seat]
    return trn("{name} turned {count} tile back.", "{name} turned {count} tiles back.", tiles, name=name)


def discarded(scene: Scene[Deck, View], seat: int, card: str) -> str:
    shown = scene.label(card)
    if card in scene.deck.recipe:
        return scene.tr_for(
            seat, "You put {dish} on the counter.", "{name} put {dish} on the counter.", dish=shown
        )
    return scene.tr_for(seat, "You discarded {card}.", "{name} discarded {card}.", card=shown)
