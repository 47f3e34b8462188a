"""How each of Recipe Rummy's cards and buttons stands just now, and what choosing it does."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from kitchen_tui.games.phrases import count
from kitchen_tui.games.rummy import moves
from kitchen_tui.games.rummy.deck import WILDCARD, Card, Deck
from kitchen_tui.games.rummy.view import Dish, Hand, View
from kitchen_tui.games.rummy.wording import progress, why_spare
from kitchen_tui.games.scene import Scene
from kitchen_tui.ui.board import curtain
from kitchen_tui.ui.board.actions import DISHES, Action, Button, Select
from kitchen_tui.ui.board.ingredient_art import looks
from kitchen_tui.ui.board.layout import Item, Layout, numbered
from kitchen_tui.ui.board.pieces import CardBack, Food, Lines
from kitchen_tui.ui.board.rummy.pieces import EmptyPile, IngredientCard, RecipeCard, RecipeLine, Slot
from kitchen_tui.ui.theme import Theme

PILES, SPARE, WILDCARDS = "piles", "spare", "wildcards"  # panels
LAYING, ON_SHOW = "laying", "on show"  # animations: a recipe laid line by line, and then kept in sight


def swappable(view: View) -> set[str]:
    """The cards that a laid wildcard stands for."""
    return {face for cook in view.cooks for dish in cook.dishes for face in dish.wildcards}


def use_of_discard(scene: Scene[Deck, View]) -> str:
    """In two words, what good the top discard would do this cook."""
    hand, top = scene.view.hand, scene.view.discard_top
    if hand is None or top is None:
        return ""
    cards = zip(scene.deck.recipe[hand.recipe].cards, hand.filled, strict=True)
    if top == WILDCARD or any(card == top and held != top for card, held in cards):
        return "needed" if scene.shared else "you need"
    return "can swap" if top in swappable(scene.view) and top not in hand.spare else ""


class Items:
    """Works out the pieces and actions of one scene. Where they go is `lay_out`'s business."""

    def __init__(self, layout: Layout[Deck, View]) -> None:
        self.layout, self.scene = layout, layout.scene
        self.view, self.deck = layout.scene.view, layout.scene.deck
        self.foods = _foods(self.deck.cards, layout.theme)
        self.swaps = [move for move in self.scene.legal if isinstance(move, moves.Swap)]
        laid = [(seat, dish) for seat, cook in enumerate(self.view.cooks) for dish in reversed(cook.dishes)]
        self.laid = sorted(laid, key=lambda pair: pair[1].recipe not in layout.subjects(LAYING))

    def buttons(self) -> list[Button]:
        buttons = [
            *(Button("swap", f"Swap {swap.card}", swap, "good") for swap in self.swaps[:1]),
            Button("draw", "Draw", moves.Draw("deck"), key="space"),
            Button("lay down", "Lay it down", moves.LayDown(), "good", "space"),
        ]
        return [button for button in buttons if button.action in self.scene.legal]

    def lacking(self) -> str:
        """A recipe card may be too small to name the cards that it lacks."""
        hand = self.view.hand
        return f"{hand.recipe} {progress(self.deck, hand)}" if hand and not self.view.outcome else ""

    def piles(self) -> tuple[Item, Item]:
        view, legal, top = self.view, self.scene.legal, self.view.discard_top
        draw, take = moves.Draw("deck"), moves.Draw("discard")
        verb, about = "draw from the deck" * (draw in legal), f"The deck has {count(view.draw_pile, 'card')}"
        deck = Item("deck", CardBack(str(view.draw_pile)), draw, verb, about)
        piece = self._card(top, use_of_discard(self.scene), "good") if top else EmptyPile()
        about = f"The discard pile has {count(view.discard_pile, 'card')}"
        return deck, Item("discard", piece, take, f"take {top}" * (take in legal), about)

    def spare(self) -> list[Item]:
        hand, wanted = self.view.hand, swappable(self.view)
        if hand is None:
            backs = range(self.view.cooks[self.scene.hand_owner].spare)
            return [curtain.back(self.scene, str(index)) for index in backs]
        items = []
        for index, (name, face) in enumerate(zip(numbered(hand.spare), hand.spare, strict=True)):
            new = face == hand.drawn and face not in hand.spare[index + 1 :]
            stamp, tone = ("can swap", "good") if face in wanted else ("new" * new, "muted")
            discard = Button("discard", f"Discard {face}", moves.Discard(face))
            swaps = [
                Button("swap", "Swap for the wildcard", it, "good") for it in self.swaps if it.card == face
            ]
            buttons = (*swaps[:1], *([discard] if discard.action in self.scene.legal else []))
            action: Action = Select((SPARE, name), self.reason(face), buttons)
            if self.scene.legal and not buttons and not self.layout.touch:
                action = discard.action  # to be told why not
            verb = f"swap or discard {face}" if len(buttons) > 1 else "".join(it.verb for it in buttons)
            items.append(Item(name, self._card(face, stamp, tone), action, verb, face))
        return items

    def reason(self, face: str) -> str:
        hand = self.view.hand
        return f"{face} is spare: {hand.recipe} {why_spare(self.scene, face)}." if hand else ""

    def wildcards(self) -> list[tuple[moves.Swap, int, bool]]:
        """Each laid wildcard: the move that takes it, its owner, and whether this cook holds the card."""
        hand = self.view.hand
        held = {*hand.filled, *hand.spare} if hand else set()
        laid = [(face, seat, dish.recipe) for seat, dish in self.laid for face in dish.wildcards]
        found = [(moves.Swap(face, recipe), seat, face in held) for face, seat, recipe in laid]
        return sorted(found, key=lambda wildcard: not wildcard[2])

    def wildcard_lines(self) -> list[Item]:
        wildcards, items = self.wildcards(), []
        names = numbered([f"{swap.card} in {swap.recipe}" for swap, _, _ in wildcards])
        for name, (swap, seat, held) in zip(names, wildcards, strict=True):
            where = f"in {self.scene.whose(seat)} {swap.recipe}"
            have = ": in hand" if self.scene.shared else ": you hold it"
            words = f"{self.layout.theme.glyphs.star} {swap.card}{have if held else f', {where}'}"
            about = f"A wildcard stands for {swap.card} {where}"
            buttons = (Button("swap", f"Swap {swap.card}", swap, "good"),) * (swap in self.swaps)
            piece, action = (
                Lines(((words, "good" if held else "text"),)),
                Select((WILDCARDS, name), about, buttons),
            )
            items.append(
                Item(name, piece, action, f"swap {self.scene.own} {swap.card}" * len(buttons), about)
            )
        return items

    def wildcard_list(self, rows: int) -> Item:
        """All the wildcards as one target, which is large enough for a thumb."""
        wildcards, star = self.wildcards(), self.layout.theme.glyphs.star
        lines = [(f"{star} {swap.card}", "good" if held else "text") for swap, _, held in wildcards]
        if len(lines) > rows:
            lines[rows - 1 :] = [(f"and {len(lines) - rows + 1} more", "muted")]
        words = "; ".join(f"{it.card} in {self.scene.whose(seat)} {it.recipe}" for it, seat, _ in wildcards)
        twins = [swap.card for swap in self.swaps]
        buttons = tuple(
            Button(
                f"swap {n}", f"Swap {it.card}" + f" in {it.recipe}" * (twins.count(it.card) > 1), it, "good"
            )
            for n, it in enumerate(self.swaps)
        )
        return Item("all", Lines(tuple(lines)), Select((WILDCARDS, "all"), f"Wildcards: {words}.", buttons))

    def recipe(self, hand: Hand) -> RecipeCard:
        glyphs, cards = self.layout.theme.glyphs, len(hand.filled)
        have = cards - hand.filled.count(None)
        meter = (glyphs.bullet * have).ljust(cards, glyphs.hollow)
        legend = f"  {glyphs.star} wildcard" * (WILDCARD in hand.filled)
        tone = "good" if have == cards else "accent"
        return self._recipe_card(
            hand.recipe, hand.filled, tone, f"{meter} {have} of {cards} collected{legend}"
        )

    def dishes(self) -> list[Item]:
        return [self._dish(seat, dish) for seat, dish in self.laid]

    def _dish(self, seat: int, dish: Dish) -> Item:
        recipe, wildcards = self.deck.recipe[dish.recipe], list(dish.wildcards)
        filled: list[str | None] = list(recipe.cards)
        for index, face in reversed(list(enumerate(recipe.cards))):  # real cards are laid first (R8)
            if face in wildcards:
                wildcards.remove(face)
                filled[index] = WILDCARD
        latest = recipe.name in self.layout.subjects(LAYING)
        if latest and (beat := self.layout.beat(LAYING, len(recipe.lines))) is not None:
            shown = sum(len(line.cards) for line in recipe.lines[:beat])
            filled[shown:] = [None] * (recipe.corner - shown)
        by = f"by {self.scene.whom(seat)}"
        piece = self._recipe_card(recipe.name, filled, "good" if latest else "muted", by)
        wild = f", with a wildcard for {' and for '.join(dish.wildcards)}" if dish.wildcards else ""
        about = f"{self.scene.who(seat)} finished {recipe.name}{wild}"
        return Item(recipe.name, piece, Select((DISHES, recipe.name), about), about=about)

    def _recipe_card(self, name: str, filled: Sequence[str | None], tone: str, footer: str) -> RecipeCard:
        held, lines = iter(filled), []
        for line in self.deck.recipe[name].lines:
            cards = zip(line.cards, islice(held, len(line.cards)), strict=True)
            slots = tuple(Slot(face, self.deck.card[face].measure, have) for face, have in cards)
            lines.append(RecipeLine(line.text, self.foods[line.cards[0]], slots))
        return RecipeCard(name, tuple(lines), tone, footer)

    def _card(self, face: str, stamp: str, tone: str) -> IngredientCard:
        known = self.deck.card.get(face)
        measure, label = (known.measure, known.label) if known else ("any card", face)
        return IngredientCard(self.foods[face], measure, label, stamp, tone)


@lru_cache(8)
def _foods(cards: tuple[Card, ...], theme: Theme) -> dict[str, Food]:
    """By the face of a card."""
    look = looks((WILDCARD, *(card.ingredient for card in cards)), theme)
    foods = {card.face: Food(card.ingredient, card.icon, look[card.ingredient]) for card in cards}
    return foods | {WILDCARD: Food(WILDCARD, "🌟", look[WILDCARD])}
