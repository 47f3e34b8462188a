"""Cook-Off's board described in words, for the line mode."""

from collections import Counter

from kitchen_tui.games.cookoff.deck import COLUMNS, POSITIONS, ROWS, Deck
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.cookoff.wording import ACTION_HELP
from kitchen_tui.games.phrases import FACE_DOWN, count, listing
from kitchen_tui.games.scene import Scene
from kitchen_tui.games.words import pick

CookOffScene = Scene[Deck, View]


def card(scene: CookOffScene, face: str) -> str:
    recipe = scene.deck.recipe.get(face)
    return f"{face}, ${recipe.price}: {', '.join(recipe.needs)}" if recipe else face


def _cards(scene: CookOffScene, heading: str, faces: list[str]) -> list[str]:
    listed = ". ".join(card(scene, face) for face in faces).replace("!.", "!") or "empty"
    return [f"{heading}: {listed}{'' if listed.endswith('!') else '.'}"]


def hand(scene: CookOffScene, _: str = "") -> list[str]:
    if scene.view.hand is None:
        return [FACE_DOWN if scene.shared else "You are watching, so you have no hand."]
    return _cards(scene, "Hand", scene.view.hand)


def counter(scene: CookOffScene, _: str = "") -> list[str]:
    return _cards(scene, "Counter", scene.view.counter)


def recipes(scene: CookOffScene, name: str) -> list[str]:
    """One card by name, or every recipe that this seat could cook."""
    within_reach = (scene.view.hand or []) + scene.view.counter
    if name:
        face = pick(name, "card", within_reach, [*scene.deck.recipe, *ACTION_HELP])
        return [f"{face}: {ACTION_HELP[face]}" if face in ACTION_HELP else f"{card(scene, face)}."]
    lines = [f"{card(scene, face)}." for face in within_reach if face in scene.deck.recipe]
    return lines or [f"There is no recipe in {scene.own} hand or on the counter."]


def pantry(scene: CookOffScene, _: str = "") -> list[str]:
    view = scene.view
    lines = []
    if view.face_up:
        spoiled = {at for claim in view.burned for at in claim.tiles}
        tiles = [f"{at} {name}{' (burned)' * (at in spoiled)}" for at, name in view.face_up.items()]
        lines.append(f"Face up: {', '.join(tiles)}.")
    if view.revealed:
        rows = (
            [f"{at} {view.revealed[at]}" for at in POSITIONS if at[0] == row and at in view.revealed]
            for row in ROWS
        )
        return lines + [f"{', '.join(row)}." for row in rows if row]
    down = count(len(POSITIONS) - len(view.holes) - len(view.face_up), "tile")
    lines.append(f"{down} face down, in rows {ROWS[0]} to {ROWS[-1]} and columns 1 to {COLUMNS[-1]}.")
    return [*lines, f"Gone: {', '.join(view.holes)}."] if view.holes else lines


def scores(scene: CookOffScene, _: str = "") -> list[str]:
    lines = [f"First to ${scene.view.target} wins."]
    for seat, chef in enumerate(scene.view.chefs):
        dishes = f" from {listing([dish.recipe for dish in chef.dishes])}" if chef.dishes else ""
        lines.append(f"{scene.who(seat)}: ${chef.takings}{dishes}, {count(chef.cards, 'card')} in hand.")
    return lines


def piles(scene: CookOffScene, _: str = "") -> list[str]:
    spent = [f"{number} {face}" for face, number in Counter(scene.view.discard_pile).items()]
    return [f"Draw pile: {count(scene.view.draw_pile, 'card')}.", *_cards(scene, "Discard pile", spent)]
