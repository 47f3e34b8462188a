"""How long a game of Recipe Rummy lasts, found by letting bots play the deck."""

from functools import lru_cache
from random import Random

from kitchen_tui.games.game import Length
from kitchen_tui.games.options import Settings
from kitchen_tui.games.rummy.bots import make_bot
from kitchen_tui.games.rummy.deck import Deck
from kitchen_tui.games.rummy.rules import OPTIONS, Rules

MOVES = 3000  # no game is begun after this many: about 20 games of a built-in deck, and fewer of a large one


def lengths(deck: Deck, settings: Settings, seats: int) -> dict[str, Length]:
    """For each number of recipes that the lobby offers and this many can play, and for the one chosen."""
    found = {}
    for value in dict.fromkeys([*OPTIONS[0].choices, settings["recipes"]]):
        rules = Rules(deck, {"recipes": value})
        if not rules.obstacle(seats):
            found[value] = _until_each_dish(deck, seats)[rules.recipes_in_play(seats) - seats]
    return dict(sorted(found.items(), key=lambda it: it[1]))


@lru_cache(64)
def _until_each_dish(deck: Deck, seats: int) -> list[Length]:
    """On average. A game with fewer recipes is the beginning of one with all, so one run measures both."""
    played: list[list[Length]] = []
    while sum(game[-1].moves for game in played) < MOVES:
        played.append(_play(deck, seats, f"length {len(played)}"))
    return [
        Length(sum(it.turns for it in dish) / len(dish), sum(it.moves for it in dish) / len(dish))
        for dish in zip(*played, strict=True)
    ]


def _play(deck: Deck, seats: int, seed: str) -> list[Length]:
    rules = Rules(deck, {"recipes": "all"})
    state = rules.deal(seats, 0, seed)
    bots = [make_bot("normal", deck, seat, Random(seed)) for seat in range(seats)]
    dishes, moves = len(state.recipe_pile) + 1, 0
    reached: list[Length] = []
    while state.outcome is None:
        seat, left = state.turn, len(state.recipe_pile)
        rules.apply(state, seat, bots[seat].choose(rules.view(state, seat), rules.legal(state, seat)))
        moves += 1
        if len(state.recipe_pile) < left:
            reached.append(Length(state.turns, moves))
    return reached + [Length(state.turns, moves)] * (dishes - len(reached))  # a stalled game reaches fewer
