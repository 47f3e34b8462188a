"""Cook-Off's board described in words, for the line mode."""

from collections import Counter

from kitchen_tui.games.cookoff.deck import ACTIONS, COLUMNS, POSITIONS, ROWS, Deck
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.cookoff.wording import action_help, money
from kitchen_tui.games.phrases import face_down
from kitchen_tui.games.scene import Scene
from kitchen_tui.games.words import pick
from kitchen_tui.text import all_of, sentences, series, tr, trc, trn

CookOffScene = Scene[Deck, View]


def _alone(words: str) -> str:
    # Translators: a name or a list that stands as a sentence. Give it your language's full stop.
    return tr("{words}.", words=words)


def _card(scene: CookOffScene, face: str) -> str:
    recipe = scene.deck.recipe.get(face)
    if recipe is None:
        return _alone(scene.label(face))
    foods = series(map(scene.label, recipe.needs))
    return tr("{dish}, ${price}: {foods}.", dish=scene.label(face), price=recipe.price, foods=foods)


def _or_empty(cards: list[str]) -> str:
    return sentences(*cards) or _alone(trc("a hand or pile", "empty"))


def hand(scene: CookOffScene, _: str = "") -> list[str]:
    if scene.view.hand is None:
        return [face_down() if scene.shared else tr("You are watching, so you have no hand.")]
    return [tr("Hand: {cards}", cards=_or_empty([_card(scene, face) for face in scene.view.hand]))]


def counter(scene: CookOffScene, _: str = "") -> list[str]:
    return [tr("Counter: {cards}", cards=_or_empty([_card(scene, face) for face in scene.view.counter]))]


def recipes(scene: CookOffScene, name: str) -> list[str]:
    """One card by name, or every recipe that this seat could cook."""
    within_reach = (scene.view.hand or []) + scene.view.counter
    if name:
        face = pick(name, "card", within_reach, [*scene.deck.recipe, *ACTIONS], scene.label)
        if face in ACTIONS:
            return [tr("{card}: {help}", card=scene.label(face), help=action_help(face))]
        return [_card(scene, face)]
    if lines := [_card(scene, face) for face in within_reach if face in scene.deck.recipe]:
        return lines
    return [
        scene.tr_for(
            scene.seat,
            "There is no recipe in your hand or on the counter.",
            "There is no recipe in {name}'s hand or on the counter.",
        )
    ]


def pantry(scene: CookOffScene, _: str = "") -> list[str]:
    view = scene.view
    lines = []
    if view.face_up:
        lines.append(tr("Face up: {tiles}.", tiles=series(_face_up(scene, at) for at in view.face_up)))
    if view.revealed:
        tiles = {at: f"{at} {scene.label(view.revealed[at])}" for at in POSITIONS if at in view.revealed}
        rows = ([tile for at, tile in tiles.items() if at[0] == row] for row in ROWS)
        return lines + [_alone(series(row)) for row in rows if row]
    lines.append(
        trn(
            "{count} tile face down, in rows {top} to {bottom} and columns 1 to {right}.",
            "{count} tiles face down, in rows {top} to {bottom} and columns 1 to {right}.",
            len(POSITIONS) - len(view.holes) - len(view.face_up),
            top=ROWS[0],
            bottom=ROWS[-1],
            right=COLUMNS[-1],
        )
    )
    if view.holes:
        lines.append(tr("Gone: {tiles}.", tiles=series(view.holes)))
    return lines


def _face_up(scene: CookOffScene, at: str) -> str:
    food = scene.label(scene.view.face_up[at])
    if any(at in claim.tiles for claim in scene.view.burned):
        return tr("{tile} {food} (burned)", tile=at, food=food)
    return f"{at} {food}"


def takings(scene: CookOffScene) -> list[str]:
    chefs = enumerate(scene.view.chefs)
    earned = [f"{scene.player(seat)} {money(chef.takings)}" for seat, chef in chefs if chef.takings]
    return [tr("Takings: {takings}.", takings=series(earned))] if earned else []


def scores(scene: CookOffScene, _: str = "") -> list[str]:
    lines = [tr("First to ${target} wins.", target=scene.view.target)]
    for seat, chef in enumerate(scene.view.chefs):
        earned = money(chef.takings)
        if chef.dishes:
            dishes = all_of(scene.label(dish.recipe) for dish in chef.dishes)
            earned = tr("${takings} from {dishes}", takings=chef.takings, dishes=dishes)
        lines.append(
            # Translators: {earned} is like "$0" or "$3 from Pizza".
            trn(
                "{player}: {earned}, {count} card in hand.",
                "{player}: {earned}, {count} cards in hand.",
                chef.cards,
                player=scene.player(seat),
                earned=earned,
            )
        )
    return lines


def piles(scene: CookOffScene, _: str = "") -> list[str]:
    spent = Counter(scene.view.discard_pile)
    cards = [_alone(f"{number} {scene.label(face)}") for face, number in spent.items()]
    return [
        trn("Draw pile: {count} card.", "Draw pile: {count} cards.", scene.view.draw_pile),
        tr("Discard pile: {cards}", cards=_or_empty(cards)),
    ]
