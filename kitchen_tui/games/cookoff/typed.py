"""Cook-Off played by typed words."""

import re
from collections.abc import Callable

from kitchen_tui.games.api import Move
from kitchen_tui.games.cookoff import moves, spoken
from kitchen_tui.games.cookoff.claims import usable_tiles, ways_to_cook
from kitchen_tui.games.cookoff.deck import ACTIONS, POSITIONS
from kitchen_tui.games.cookoff.held_move import TurnEnding
from kitchen_tui.games.cookoff.spoken import CookOffScene
from kitchen_tui.games.words import Unclear, command, either, fold, pick, quote, without

TILE = r"[a-z] ?\d+"
TILES = rf"{TILE}(?: ?(?:and )?{TILE})*"


def answer(scene: CookOffScene, typed: str) -> Move | list[str] | None:
    try:
        if tiles := re.fullmatch(rf"(?:flip ?)?({TILES})", fold(typed)):
            return _flip(scene, tiles[1])
        found = command(without("play|use", typed), VERBS)
        return found[0](scene, found[1]) if found else None
    except Unclear as unclear:
        return [str(unclear)]


def _tiles(typed: str) -> list[str]:
    words = fold(typed)
    tiles = [at.replace(" ", "").upper() for at in re.findall(TILE, words)]
    if not re.fullmatch(TILES, words) or not set(tiles) <= set(POSITIONS):
        raise Unclear(f"Name a tile by its row and column, from {POSITIONS[0]} to {POSITIONS[-1]}.")
    return tiles


def _flip(_: CookOffScene, typed: str) -> Move:
    first, *more = _tiles(typed)
    if more:
        raise Unclear(f"Flip one tile at a time, starting with {first}.")
    return moves.Flip(first)


def _cook(scene: CookOffScene, typed: str) -> Move:
    ready = [move for move in scene.legal if isinstance(move, moves.Cook)]
    chosen = re.fullmatch(rf"(.*?) ?\bwith ({TILES}|no tiles)", fold(typed))
    if chosen and typed not in scene.deck.recipe:
        name = _recipe(scene, chosen[1], [move.recipe for move in ready])
        return moves.Cook(name, () if chosen[2] == "no tiles" else tuple(_tiles(chosen[2])))
    name = _recipe(scene, typed, [move.recipe for move in ready])
    # With nothing legal, the nearest claim lets the table say what is missing.
    recipe, tiles = scene.deck.recipe[name], usable_tiles(scene.view.face_up, scene.view.burned)
    nearest = next(ways_to_cook(recipe, tiles, len(recipe.needs)))
    return next((move for move in ready if move.recipe == name), nearest)


def _recipe(scene: CookOffScene, typed: str, ready: list[str]) -> str:
    if not typed and len(set(ready)) == 1:
        return ready[0]
    near = [card for card in (scene.view.hand or []) + scene.view.counter if card in scene.deck.recipe]
    return pick(typed, "recipe", near if typed else ready or near, scene.deck.recipe)


def _ask(scene: CookOffScene, typed: str) -> Move:
    rivals = {name: seat for seat, name in enumerate(scene.names) if seat != scene.seat}
    if not typed and len(rivals) == 1:
        return moves.ToTheCounter(*rivals.values())
    return moves.ToTheCounter(rivals[pick(without("on", typed), "rival", rivals)])


def _give(scene: CookOffScene, typed: str) -> Move:
    held = [card for card in scene.view.hand or [] if card in scene.deck.recipe]
    if not typed and len(held) == 1:
        return moves.Give(held[0])
    return moves.Give(pick(typed, "recipe", held, scene.deck.recipe))


def _discard(scene: CookOffScene, typed: str) -> Move:
    _keep_ready_dish(scene)
    return moves.Discard(pick(typed, "card", scene.view.hand or [], [*scene.deck.recipe, *ACTIONS]))


def _burn(scene: CookOffScene, typed: str) -> Move:
    claim = scene.view.claim
    if typed and claim and pick(typed, "dish", [claim.recipe], scene.deck.recipe) != claim.recipe:
        raise Unclear(f"The dish being cooked is {claim.recipe}, not {quote(typed)}.")
    return moves.Burn()


def _done(scene: CookOffScene, _: str) -> Move:
    """The move that declines the present prompt, whichever it is."""
    return moves.Pass() if moves.Pass() in scene.legal else _end(scene, _)


def _end(scene: CookOffScene, _: str) -> Move:
    _keep_ready_dish(scene)
    return moves.EndTurn()


def _ready(scene: CookOffScene) -> str | None:
    return next((move.recipe for move in scene.legal if isinstance(move, moves.Cook)), None)


def _keep_ready_dish(scene: CookOffScene) -> None:
    if ready := _ready(scene):
        raise Unclear(f"{ready} is ready. Type cook {ready}, or back to go without it.")


def _just(move: Move) -> Callable[[CookOffScene, str], Move]:
    return lambda _scene, _typed: move


def _goodies(_scene: CookOffScene, _typed: str) -> list[str]:
    return ["Just cook the recipe: Extra Goodies fills in for what is missing."]


VERBS: dict[str, Callable[[CookOffScene, str], Move | list[str]]] = {
    "flip": _flip,
    "cook": _cook,
    "give": _give,
    "burn": _burn,
    "discard": _discard,
    "done": _done,
    "pass": _just(moves.Pass()),
    **dict.fromkeys(["back", "turn back"], _just(moves.TurnBack())),
    **dict.fromkeys(["end", "end turn", "keep"], _end),
    **dict.fromkeys(["extra", "extra flip"], _just(moves.ExtraFlip())),
    **dict.fromkeys(["goodies", "extra goodies"], _goodies),
    **dict.fromkeys(["ask", "to the counter"], _ask),
    "hand": spoken.hand,
    "counter": spoken.counter,
    **dict.fromkeys(["pantry", "tiles"], spoken.pantry),
    **dict.fromkeys(["recipes", "recipe", "card"], spoken.recipes),
    "scores": spoken.scores,
    "piles": spoken.piles,
}


def briefing(scene: CookOffScene) -> list[str]:
    view = scene.view
    lines = []
    if view.step == "flip" and not view.face_up:
        takings = [
            f"{scene.who(seat)} ${chef.takings}" for seat, chef in enumerate(view.chefs) if chef.takings
        ]
        lines = [f"Takings: {', '.join(takings)}."] if takings else []
        lines += spoken.hand(scene) + (spoken.counter(scene) if view.counter else [])
    elif view.step == "give":
        lines = spoken.hand(scene)
    offered = list(scene.legal)
    if not _ready(scene) and (early := TurnEnding().early_moves(scene)):
        offered = [move for move in offered if move != moves.TurnBack()] + early
    elif offered == [moves.Pass()]:
        return ["Type pass to hurry it along."]
    choices = list(dict.fromkeys(_offer(scene, move) for move in offered))
    if view.step == "burn":
        choices.reverse()
    return [*lines, f"Type {either(choices)}."] if choices else lines


def _offer(scene: CookOffScene, move: Move) -> str:
    match move:
        case moves.Flip():
            first = next(move.at for move in scene.legal if isinstance(move, moves.Flip))
            return "a tile" if scene.view.face_up else f"a tile such as {first}"
        case moves.Cook(recipe):
            default = next(m for m in scene.legal if isinstance(m, moves.Cook) and m.recipe == recipe)
            goodies = len(default.tiles) < len(scene.deck.recipe[recipe].needs)
            return f"cook {recipe}{' (uses Extra Goodies)' * goodies}"
        case moves.Discard() if scene.view.step != "discard":
            return "discard and a card"
        case moves.ToTheCounter():
            return f"{spell(scene, move) if len(scene.names) == 2 else 'ask and a name'} (To the Counter)"
    return spell(scene, move)


def spell(scene: CookOffScene, move: Move) -> str:
    match move:
        case moves.Flip(at):
            return f"flip {at}"
        case moves.Cook(recipe, tiles):
            if answer(scene, f"cook {recipe}") == move:
                return f"cook {recipe}"
            return f"cook {recipe} with {' '.join(tiles) or 'no tiles'}"
        case moves.ToTheCounter(seat):
            return f"ask {scene.names[seat]}"
        case moves.Give(recipe):
            return f"give {recipe}"
        case moves.Discard(card):
            return f"discard {card.rstrip('!') if card in ACTIONS else card}"
    return WORDS[move]


WORDS: dict[Move, str] = {
    moves.ExtraFlip(): "extra flip",
    moves.Burn(): "burn",
    moves.Pass(): "pass",
    moves.TurnBack(): "back",
    moves.EndTurn(): "end",
}


HELP = [
    "flip C4, or just C4: turn a tile face up.",
    "cook Pizza: cook it. To choose the tiles, add: with C4 D2.",
    "discard Pizza, or end: turn the tiles back, and finish the turn with or without a discard.",
    "back: turn the tiles back without cooking a dish that is ready.",
    "burn, or pass: answer a rival's dish.",
    "extra flip: play Extra Flip.",
    "ask Ann: play To the Counter. Ann answers with: give Pizza.",
    "hand, counter, pantry, recipes, scores, piles: hear that part of the table.",
    "card Pizza: hear what a card needs or does.",
]
