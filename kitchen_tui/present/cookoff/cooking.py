"""What the face-up tiles can cook, and how that marks each card."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.cookoff.claims import missing, usable_tiles
from kitchen_tui.games.cookoff.deck import (
    BURN,
    EXTRA_GOODIES,
    Deck,
)
from kitchen_tui.games.cookoff.view import Claim, View
from kitchen_tui.games.cookoff.wording import action_help
from kitchen_tui.games.scene import Scene
from kitchen_tui.present.board.items import (
    Food,
)
from kitchen_tui.present.board.state import BoardState
from kitchen_tui.present.cookoff.faces import ActionCard, Need, RecipeCard
from kitchen_tui.present.items import Role
from kitchen_tui.text import trc


class Cooking:
    """One scene's, with any dish that is being drafted."""

    def __init__(self, scene: Scene[Deck, View], state: BoardState) -> None:
        self.scene, self.state = scene, state
        self.view, self.deck = scene.view, scene.deck

    @cached_property
    def foods(self) -> dict[str, Food]:
        label = self.scene.label
        return {it.name: Food(it.name, label(it.name), it.icon, it.picture) for it in self.deck.ingredients}

    @cached_property
    def usable(self) -> dict[str, str]:
        return usable_tiles(self.view.face_up, self.view.burned)

    @cached_property
    def claims(self) -> dict[str, list[moves.Cook]]:
        """Each recipe's legal claims, the default first. There are none while they are being passed up."""
        found: dict[str, list[moves.Cook]] = {}
        for move in self.scene.legal:
            if isinstance(move, moves.Cook) and not self.state.passing_up:
                found.setdefault(move.recipe, []).append(move)
        return found

    @property
    def draft(self) -> moves.Cook | None:
        return self.state.draft if isinstance(self.state.draft, moves.Cook) else None

    @cached_property
    def claim(self) -> Claim | None:
        """The dish that is being served, or drafted."""
        if (draft := self.draft) is None:
            return self.view.claim
        source: Literal["counter", "hand"] = "counter" if draft.recipe in self.view.counter else "hand"
        return Claim(draft.recipe, source, draft.tiles, self.goodies(draft))

    def goodies(self, move: moves.Cook) -> tuple[str, ...]:
        """The ingredients that Extra Goodies would stand for."""
        return tuple(missing(self.deck.recipe[move.recipe], [self.usable[at] for at in move.tiles]))

    def is_ready(self, recipe: str) -> bool:
        """Whether it can be cooked as the tiles stand, with no Extra Goodies."""
        return recipe in self.claims and not self.goodies(self.claims[recipe][0])

    # Cards

    def action_card(self, card: str, copy: int, *, playable: bool) -> ActionCard:
        stamp: str = ""
        role: Role = "muted"
        locked = sum(len(claim.goodies) for claim in self.view.burned if self.view.turn == self.scene.seat)
        drafted = len(self.claim.goodies) if self.draft and self.claim else 0
        if card == EXTRA_GOODIES and copy < locked:
            stamp, role = trc("stamp on a card", "locked"), "alarm"
        elif card == EXTRA_GOODIES and copy < locked + drafted:
            stamp, role = trc("stamp on a card", "in use"), "good"
        elif playable:
            stamp, role = trc("stamp on a card", "play"), "alarm" if card == BURN else "good"
        return ActionCard(card, self.scene.label(card), action_help(card), stamp, role)

    def recipe_card(self, recipe: str) -> RecipeCard:
        name, price = self.scene.label(recipe), self.deck.recipe[recipe].price
        if self.claim and self.claim.recipe == recipe:
            needs = self.needs(recipe, self.deck.recipe[recipe].needs, self.claim.goodies)
            return RecipeCard(name, price, needs, "good")
        if any(claim.recipe == recipe for claim in self.view.burned):
            return RecipeCard(
                name, price, self.needs(recipe, (), ()), "alarm", trc("stamp on a card", "burnt")
            )
        needs = self.needs(recipe, [*self.usable.values()], ())
        if self.is_ready(recipe):
            return RecipeCard(name, price, needs, "good", trc("stamp on a card", "ready"))
        if recipe in self.claims:
            return RecipeCard(name, price, needs, "accent", trc("stamp on a card", "+Goodies"))
        return RecipeCard(name, price, needs, "accent")

    def needs(self, recipe: str, showing: Sequence[str], goodies: Sequence[str]) -> tuple[Need, ...]:
        wanted, needs = self.deck.recipe[recipe].needs, []
        for index, need in enumerate(wanted):
            copy, stood_in = wanted[:index].count(need), goodies.count(need)
            needs.append(Need(self.foods[need], stood_in <= copy < showing.count(need), copy < stood_in))
        return tuple(needs)
