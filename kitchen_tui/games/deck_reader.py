"""From a file's bytes to a game and its deck."""

from typing import NamedTuple

from kitchen_tui import games
from kitchen_tui.games.api import Deck
from kitchen_tui.games.decks.draft import Draft
from kitchen_tui.games.decks.names import key, nearest
from kitchen_tui.games.decks.problems import BadDeck, quote, short_list
from kitchen_tui.games.game import Game


class LoadedDeck(NamedTuple):
    """A deck that can be played, with what was worked out for its author and what could be better."""

    game: Game
    deck: Deck
    chosen: list[str]
    advice: list[str]
    flaws: list[str]


def read_deck(data: bytes, name: str, wanted: str | None = None) -> LoadedDeck:
    """`name` serves if the file has none, and `wanted` is the game that it must be for. Raises BadDeck."""
    draft = Draft(data, name)
    game = _stated_game(draft) or _implied_game(draft) or (games.load(wanted) if wanted else None)
    if game is None:
        advice = "Start it with " + short_list((f'game = "{each}"' for each in games.NAMES), "or")
        raise BadDeck(
            *draft.problems,
            f"The deck: It names no game, and no recipes show which is meant. {advice}, "
            "or let `kitchen deck new` write a deck to start from.",
        )
    if wanted and game.name != wanted:
        raise BadDeck(f"The deck: It is for {game.english_title}, not {games.load(wanted).english_title}.")
    return LoadedDeck(
        game, game.build_deck(draft), draft.chosen, list(dict.fromkeys(draft.advice)), draft.flaws
    )


def game_called(typed: str) -> Game | None:
    """A game by its name or its title, in any case and spacing."""
    if typed in games.NAMES:
        return games.load(typed)
    squeezed = key(typed).replace(" ", "")
    for game in map(games.load, games.NAMES):
        if squeezed in (key(name).replace(" ", "") for name in (game.name, game.english_title)):
            return game
    return None


def no_such_game(typed: object) -> str:
    meant = nearest(typed, games.NAMES) if isinstance(typed, str) else None
    advice = f'Did you mean "{meant}"?' if meant else f"Use {short_list(map(quote, games.NAMES), 'or')}."
    return f"There is no game called {quote(typed)}. {advice}"


def _stated_game(draft: Draft) -> Game | None:
    for typed in draft.peek("game"):
        if isinstance(typed, str) and (game := game_called(typed)):
            return game
        draft.complain(draft.line_of("game"), no_such_game(typed))
    return None


def _implied_game(draft: Draft) -> Game | None:
    """The game whose recipes are written as all of these are."""
    recipes = [recipe for value in draft.peek("recipe") if isinstance(value, list) for recipe in value]
    shapes = {
        type(value)
        for recipe in recipes
        if isinstance(recipe, dict)
        for value in recipe.values()
        if isinstance(value, list | dict)
    }
    fitting = [game for game in map(games.load, games.NAMES) if shapes == {game.needs_type}]
    if len(fitting) != 1:
        return None
    draft.chosen.append(f"The game, {fitting[0].english_title}, from the way the recipes are written.")
    return fitting[0]
