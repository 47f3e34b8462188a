"""How well each chef remembered the pantry in a finished game."""

from collections.abc import Iterable
from dataclasses import dataclass

from kitchen_tui.games.cookoff import events
from kitchen_tui.games.cookoff.claims import missing
from kitchen_tui.games.cookoff.deck import MAX_FLIPS, Deck
from kitchen_tui.games.cookoff.state import State
from kitchen_tui.games.game import PastStep, Recall


@dataclass
class _Turn:
    seat: int
    is_chance: bool
    claimed: bool = False


def recall(deck: Deck, steps: Iterable[PastStep], seats: int) -> list[Recall]:
    """A chance is a turn in which memory alone could cook a dish, and any claim in that turn takes it.

    So a Burn! does not count against a chef. Nor does a turn in which a bot flipped for them.
    """
    shown: set[str] = set()
    turns = [_Turn(0, is_chance=False)]
    for step in steps:
        for event in step.events:
            match event:
                case events.TurnBegan(seat):
                    turns.append(_Turn(seat, _can_cook(deck, step.state, shown)))
                case events.Flipped(_, at):
                    shown.add(at)
                    turns[-1].is_chance &= not step.auto
                case events.Claimed():
                    turns[-1].claimed = True
    chances = [[turn for turn in turns if turn.is_chance and turn.seat == seat] for seat in range(seats)]
    return [Recall(sum(turn.claimed for turn in own), len(own)) for own in chances]


def _can_cook(deck: Deck, state: State, shown: set[str]) -> bool:
    """With no action card, from the tiles that earlier turns have shown."""
    known = [state.pantry[at] for at in shown if at in state.pantry]
    recipes = [deck.recipe[card] for card in state.chef.hand + state.counter if card in deck.recipe]
    return any(len(recipe.needs) <= MAX_FLIPS and not missing(recipe, known) for recipe in recipes)
