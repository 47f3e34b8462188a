"""Cook-Off played by typed words."""

import re
from collections.abc import Callable

from kitchen_tui.games.api import Move
from kitchen_tui.games.cookoff import moves, spoken
from kitchen_tui.games.cookoff.claims import best_claim, goodies_spent, usable_tiles, ways_to_cook
from kitchen_tui.games.cookoff.deck import ACTIONS, POSITIONS
from kitchen_tui.games.cookoff.held_move import TurnEnding
from kitchen_tui.games.cookoff.spoken import CookOffScene
from kitchen_tui.games.phrases import FILLERS, type_one_of
from kitchen_tui.games.words import (
    Unclear,
    any_word,
    command,
    fold,
    mark_words,
    matches,
    pick,
    quote,
    unelided,
    vocabulary,
    whole_word,
    without,
    word,
)
from kitchen_tui.text import sentences, series, tr

TILE = r"[a-z] ?\d+"

FLIP = mark_words("flip")
COOK = mark_words("cook")
# Translators: gives up a recipe, when a rival has played To the Counter.
GIVE = mark_words("give")
BURN = mark_words("burn")
DISCARD = mark_words("discard")
# Translators: passes or ends the turn, whichever fits.
DONE = mark_words("done")
# Translators: lets a rival's dish pass.
PASS = mark_words("pass")
# Translators: turns the tiles back.
BACK = mark_words("back, turn back")
END = mark_words("end, end turn, keep")
EXTRA_FLIP = mark_words("extra flip, extra")
GOODIES = mark_words("goodies, extra goodies")
# Translators: plays To the Counter, as in "ask Ann".
ASK = mark_words("ask, to the counter")
HAND = mark_words("hand")
COUNTER = mark_words("counter")
PANTRY = mark_words("pantry, tiles")
RECIPES = mark_words("recipes, recipe")
CARD = mark_words("card")
SCORES = mark_words("scores")
PILES = mark_words("piles")
# Translators: may come before an action card, and is ignored: "play extra flip".
PLAY = mark_words("play, use")
# Translators: may come before a name, and is ignored: "to the counter on Ann".
ON = mark_words("on")
# Translators: as in "cook Pizza with C4 and D2".
WITH = mark_words("with")
AND = mark_words("and")
NO_TILES = mark_words("no tiles")


def _several_tiles() -> str:
    return rf"{TILE}(?: ?(?:{any_word(AND)} ?)?{TILE})*"


def answer(scene: CookOffScene, typed: str) -> Move | list[str] | None:
    try:
        if tiles := re.fullmatch(rf"(?:{any_word(FLIP)} ?)?({_several_tiles()})", fold(typed)):
            return _flip(scene, tiles[1])
        found = command(without(PLAY, typed), vocabulary(VERBS))
        return found[0](scene, found[1]) if found else None
    except Unclear as unclear:
        return [str(unclear)]


def _tiles(typed: str) -> list[str]:
    words = fold(typed)
    tiles = [at.replace(" ", "").upper() for at in re.findall(TILE, words)]
    if not re.fullmatch(_several_tiles(), words) or not set(tiles) <= set(POSITIONS):
        raise Unclear(
            tr(
                "Name a tile by its row and column, from {first} to {last}.",
                first=POSITIONS[0],
                last=POSITIONS[-1],
            )
        )
    return tiles


def _flip(_: CookOffScene, typed: str) -> Move:
    first, *more = _tiles(typed)
    if more:
        raise Unclear(tr("Flip one tile at a time, starting with {tile}.", tile=first))
    return moves.Flip(first)


def _cook(scene: CookOffScene, typed: str) -> Move:
    ready = [move for move in scene.legal if isinstance(move, moves.Cook)]
    chosen = re.fullmatch(
        rf"(.*?) ?{whole_word(WITH)} ?(?:({_several_tiles()})|{any_word(NO_TILES)})", fold(typed)
    )
    if chosen and typed not in scene.deck.recipe:
        name = _recipe(scene, chosen[1], [move.recipe for move in ready])
        return moves.Cook(name, tuple(_tiles(chosen[2])) if chosen[2] else ())
    name = _recipe(scene, typed, [move.recipe for move in ready])
    # With nothing legal, the nearest claim lets the table say what is missing.
    recipe, tiles = scene.deck.recipe[name], usable_tiles(scene.view.face_up, scene.view.burned)
    nearest = next(ways_to_cook(recipe, tiles, len(recipe.needs)))
    return next((move for move in ready if move.recipe == name), nearest)


def _recipe(scene: CookOffScene, typed: str, ready: list[str]) -> str:
    if not typed and len(set(ready)) == 1:
        return ready[0]
    near = [card for card in (scene.view.hand or []) + scene.view.counter if card in scene.deck.recipe]
    return _card(scene, typed, "recipe", near if typed else ready or near)


def _card(scene: CookOffScene, typed: str, what: str, likely: list[str]) -> str:
    """`what` is "recipe", or "card" if an action card will do. An article may come before the name."""
    names = [*scene.deck.recipe, *(ACTIONS if what == "card" else ())]
    if not matches(typed, names, scene.label):
        bare = without(FILLERS, unelided(typed))
        typed = bare if matches(bare, names, scene.label) else typed
    return pick(typed, what, likely, names, scene.label)


def _ask(scene: CookOffScene, typed: str) -> Move:
    rivals = {name: seat for seat, name in enumerate(scene.names) if seat != scene.seat}
    if not typed and len(rivals) == 1:
        return moves.ToTheCounter(*rivals.values())
    return moves.ToTheCounter(rivals[pick(without(ON, typed), "person", rivals)])


def _give(scene: CookOffScene, typed: str) -> Move:
    held = [card for card in scene.view.hand or [] if card in scene.deck.recipe]
    if not typed and len(held) == 1:
        return moves.Give(held[0])
    return moves.Give(_card(scene, typed, "recipe", held))


def _discard(scene: CookOffScene, typed: str) -> Move:
    _keep_dish(scene)
    return moves.Discard(_card(scene, typed, "card", scene.view.hand or []))


def _burn(scene: CookOffScene, typed: str) -> Move:
    claim = scene.view.claim
    if typed and claim and _card(scene, typed, "recipe", [claim.recipe]) != claim.recipe:
        raise Unclear(
            tr(
                "The dish being cooked is {dish}, not {typed}.",
                dish=scene.label(claim.recipe),
                typed=quote(typed),
            )
        )
    return moves.Burn()


def _done(scene: CookOffScene, _: str) -> Move:
    """The move that declines the present prompt, whichever it is."""
    return moves.Pass() if moves.Pass() in scene.legal else _end(scene, _)


def _end(scene: CookOffScene, _: str) -> Move:
    _keep_dish(scene)
    return moves.EndTurn()


def _keep_dish(scene: CookOffScene) -> None:
    """A turn does not end by accident while something can be cooked."""
    best = best_claim(scene.deck, scene.legal)
    if best is None:
        return
    dish = scene.label(best.recipe)
    if goodies_spent(scene.deck, best):
        state = tr("{dish} can be cooked with Extra Goodies.", dish=dish)
    else:
        state = tr("{dish} is ready.", dish=dish)
    advice = tr("Type {cook}, or {back} to go without it.", cook=f"{word(COOK)} {dish}", back=word(BACK))
    raise Unclear(sentences(state, advice))


def _just(move: Move) -> Callable[[CookOffScene, str], Move]:
    return lambda _scene, _typed: move


def _goodies(_scene: CookOffScene, _typed: str) -> list[str]:
    return [tr("Just cook the recipe: Extra Goodies fills in for what is missing.")]


VERBS: dict[str, Callable[[CookOffScene, str], Move | list[str]]] = {
    FLIP: _flip,
    COOK: _cook,
    GIVE: _give,
    BURN: _burn,
    DISCARD: _discard,
    DONE: _done,
    PASS: _just(moves.Pass()),
    BACK: _just(moves.TurnBack()),
    END: _end,
    EXTRA_FLIP: _just(moves.ExtraFlip()),
    GOODIES: _goodies,
    ASK: _ask,
    HAND: spoken.hand,
    COUNTER: spoken.counter,
    PANTRY: spoken.pantry,
    RECIPES: spoken.recipes,
    CARD: spoken.recipes,
    SCORES: spoken.scores,
    PILES: spoken.piles,
}


def briefing(scene: CookOffScene) -> list[str]:
    view = scene.view
    lines = []
    if view.step == "flip" and not view.face_up:
        lines = spoken.takings(scene) + spoken.hand(scene) + (spoken.counter(scene) if view.counter else [])
    elif view.step == "give":
        lines = spoken.hand(scene)
    offered = list(scene.legal)
    if not best_claim(scene.deck, scene.legal) and (early := TurnEnding().early_moves(scene)):
        offered = [move for move in offered if move != moves.TurnBack()] + early
    elif offered == [moves.Pass()]:
        return [tr("Type {word} to hurry it along.", word=word(PASS))]
    choices = list(dict.fromkeys(_offer(scene, move) for move in offered))
    if view.step == "burn":
        choices.reverse()
    return [*lines, type_one_of(choices)] if choices else lines


def _offer(scene: CookOffScene, move: Move) -> str:
    # Translators: one of the choices in "Type a tile, cook Pizza or end."
    match move:
        case moves.Flip():
            first = next(move.at for move in scene.legal if isinstance(move, moves.Flip))
            return tr("a tile") if scene.view.face_up else tr("a tile such as {tile}", tile=first)
        case moves.Cook(recipe):
            default = next(m for m in scene.legal if isinstance(m, moves.Cook) and m.recipe == recipe)
            cook = f"{word(COOK)} {scene.label(recipe)}"
            return (
                tr("{cook} (uses Extra Goodies)", cook=cook) if goodies_spent(scene.deck, default) else cook
            )
        case moves.Discard() if scene.view.step != "discard":
            return tr("{discard} and a card", discard=word(DISCARD))
        case moves.ToTheCounter() if len(scene.names) == 2:
            return tr("{ask} (To the Counter)", ask=spell(scene, move))
        case moves.ToTheCounter():
            return tr("{ask} and a name (To the Counter)", ask=word(ASK))
    return spell(scene, move)


def spell(scene: CookOffScene, move: Move) -> str:
    """In every language a command is its word, and then what it is about."""
    match move:
        case moves.Flip(at):
            return f"{word(FLIP)} {at}"
        case moves.Cook(recipe, tiles):
            cook = f"{word(COOK)} {scene.label(recipe)}"
            if answer(scene, cook) == move:
                return cook
            return f"{cook} {word(WITH)} {' '.join(tiles) or word(NO_TILES)}"
        case moves.ToTheCounter(seat):
            return f"{word(ASK)} {scene.names[seat]}"
        case moves.Give(recipe):
            return f"{word(GIVE)} {scene.label(recipe)}"
        case moves.Discard(card) if card in ACTIONS:
            return f"{word(DISCARD)} {scene.label(card).strip('¡!！ ')}"
        case moves.Discard(card):
            return f"{word(DISCARD)} {scene.label(card)}"
    return word(WORDS[move])


WORDS: dict[Move, str] = {
    moves.ExtraFlip(): EXTRA_FLIP,
    moves.Burn(): BURN,
    moves.Pass(): PASS,
    moves.TurnBack(): BACK,
    moves.EndTurn(): END,
}


def help_lines() -> list[str]:
    parts = series(map(word, [HAND, COUNTER, PANTRY, RECIPES, SCORES, PILES]))
    # Translators: each placeholder is a word to type. Name Pizza as you do under "card".
    return [
        tr("{flip} C4, or just C4: turn a tile face up.", flip=word(FLIP)),
        tr(
            "{cook} Pizza: cook it. To choose the tiles, add: {using} C4 D2.",
            cook=word(COOK),
            using=word(WITH),
        ),
        tr(
            "{discard} Pizza, or {end}: turn the tiles back, and finish the turn with or without a discard.",
            discard=word(DISCARD),
            end=word(END),
        ),
        tr("{back}: turn the tiles back, and leave a dish uncooked.", back=word(BACK)),
        tr("{burn}, or {let_pass}: answer a rival's dish.", burn=word(BURN), let_pass=word(PASS)),
        tr("{extra_flip}: play Extra Flip.", extra_flip=word(EXTRA_FLIP)),
        tr("{ask} Ann: play To the Counter. Ann answers with: {give} Pizza.", ask=word(ASK), give=word(GIVE)),
        tr("{words}: hear that part of the table.", words=parts),
        tr("{card} Pizza: hear what a card needs or does.", card=word(CARD)),
    ]
