"""How each of Recipe Rummy's cards and buttons stands just now, and what choosing it does."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from msgspec import Struct

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.rummy import events, moves
from kitchen_tui.games.rummy.deck import WILDCARD, Deck
from kitchen_tui.games.rummy.history import History
from kitchen_tui.games.rummy.telling import a_card, finished
from kitchen_tui.games.rummy.view import Dish, Hand, View
from kitchen_tui.games.rummy.wording import lacking, recipe_progress, spare_reason, status, use_of_discard
from kitchen_tui.games.scene import Scene
from kitchen_tui.present.board.actions import DISHES, Action, BoardButton, Select
from kitchen_tui.present.board.items import (
    Back,
    BoardItem,
    Cued,
    Face,
    Food,
    Gap,
    Items,
    Panel,
    Score,
    numbered,
)
from kitchen_tui.present.board.state import ON_STAGE, SERVED, keep_places
from kitchen_tui.present.items import Role
from kitchen_tui.text import all_of, mark, sentences, series, tr, trc, trn

RECIPE, PILES, SPARE, WILDCARDS = "recipe", "piles", "spare", "wildcards"  # panels
LAYING, ON_SHOW = "laying", "on show"  # moments: a recipe laid line by line, and then kept in sight
HOW_TO_PLAY = (
    mark("Each cook collects the exact cards of a secret recipe."),
    mark("Each turn, take one card and discard one."),
    mark("Finish the most recipes to win!"),
)


class IngredientCard(Face, frozen=True):
    food: Food
    amount: str  # the measure as the deck has it, which its drawing is looked up by
    measure: str
    label: str  # the card's name, without its measure
    stamp: str = ""
    role: Role = "muted"  # the stamp's


class Slot(Struct, frozen=True):
    """One card of a recipe, and what fills it."""

    name: str
    amount: str
    measure: str
    held: Literal["card", "wildcard"] | None


class RecipeLine(Struct, frozen=True):
    text: str
    food: Food
    slots: tuple[Slot, ...]


class RecipeCard(Face, frozen=True):
    name: str
    lines: tuple[RecipeLine, ...]
    role: Role
    footer: str


class LaidWildcard(Face, frozen=True):
    """A wildcard in a finished recipe."""

    card: IngredientCard  # what it stands for
    name: str  # that card's
    words: str
    is_pointed_out: bool  # by a hint


class _Laid(NamedTuple):
    swap: moves.Swap
    seat: int


class RummyItems(Items[Deck, View]):
    @cached_property
    def _foods(self) -> dict[str, Food]:
        label = self.scene.label
        foods = {WILDCARD: Food(WILDCARD, label(WILDCARD), "🌟", WILDCARD)}
        for card in self.deck.cards:
            foods[card.ingredient] = Food(card.ingredient, label(card.ingredient), card.icon, card.picture)
        return foods

    @cached_property
    def _swaps(self) -> list[moves.Swap]:
        return [move for move in self.scene.legal if isinstance(move, moves.Swap)]

    # What a board asks of every game

    def foods(self) -> dict[str, Food]:
        return self._foods

    def panels(self) -> list[Panel]:
        hand, panels = self.view.hand, []
        if self.view.outcome:
            return [self.dishes()]
        if hand and not self.scene.hands:
            title = self.scene.tr_for(self.scene.seat, "Your recipe", "{name}'s recipe")
            panels.append(Panel(RECIPE, title, [self._own_recipe(hand)]))
        panels += [self.wildcards(), Panel(PILES, tr("Deck and discard pile"), self.piles())]
        if self.scene.has_hand:
            panels.append(self.spare())
        return [*panels, self.dishes()]

    def scores(self) -> list[Score]:
        scores = []
        for seat, cook in enumerate(self.view.cooks):
            held = trn("{count} card", "{count} cards", cook.cards)
            taken = [self.scene.label(card) for card in self.taken(seat)]
            news = (tr("took {cards}", cards=series(taken)),) if taken else ()
            dishes = [dish.recipe for dish in cook.dishes]
            scores.append(self.score(seat, len(dishes), series([held, self.spare_count(seat)]), dishes, news))
        return scores

    def open_hand(self) -> list[BoardItem]:
        hand = self.view.hand
        return [self._own_recipe(hand), *self.spare().items] if hand else []

    def usual_move(self) -> Move:
        return moves.Draw("deck") if self.view.step == "draw" else moves.LayDown()

    def is_harmless(self, move: Move) -> bool:
        return move == moves.Draw("deck")

    def moments(self, before: Scene[Deck, View], event: Event) -> Iterator[Cued]:
        if isinstance(event, events.LaidDown):
            yield Cued(LAYING, 1.6, (event.dish.recipe,))
            yield Cued(ON_SHOW, 5)
            recipe = event.dish.recipe
            yield Cued(SERVED, ON_STAGE, (recipe, finished(self.scene, event.seat, recipe)))

    def places(self, news: Sequence[Event]) -> dict[str, list[str | None]]:
        """A wildcard that a rival takes leaves a gap, until this cook next draws."""
        drew = any(isinstance(event, events.Drew | events.Took) for event in news)
        places = self.state.places.get(WILDCARDS, [])
        if drew and self.view.turn == self.scene.seat:
            places = [name for name in places if name]
        dishes = [dish.recipe for cook in self.view.cooks for dish in reversed(cook.dishes)]
        return {WILDCARDS: keep_places(places, [*self._laid_wildcards]), DISHES: self.dishes_in_order(dishes)}

    def own_buttons(self) -> list[BoardButton]:
        buttons = [
            BoardButton("draw", tr("Draw"), moves.Draw("deck"), purpose="main"),
            BoardButton("lay down", tr("Lay it down"), moves.LayDown(), "good", "main"),
        ]
        if self.scene.hints and self._swaps:
            buttons.insert(0, self._swap_button(self._swaps[0]))
        return [button for button in buttons if button.action in self.scene.legal]

    def own_words(self) -> str:
        """The status, after the card that was just drawn. The log must not keep that."""
        hand, scene = self.view.hand, self.scene
        if hand is None or hand.drawn is None or (scene.shared and scene.shared.words):
            return ""
        if hand.drawn not in (*hand.filled, *hand.spare):  # it has been swapped or laid down since
            return ""
        card = a_card(self.deck, hand.drawn)
        drew = scene.tr_for(scene.hand_owner, "You got {card}.", "{name} got {card}.", card=card)
        return sentences(drew, status(scene))

    def status_after(self, told: Sequence[Event]) -> str:
        """The sentence for this cook's own draw has named the card already."""
        words = self.status().words
        drew = any(isinstance(it, events.Drew | events.Took) and it.seat == self.scene.seat for it in told)
        return status(self.scene) if drew and words == self.own_words() else words

    # The cooks

    def taken(self, seat: int) -> list[str]:
        """What a rival has taken from the discard pile for their present recipe."""
        history = self.state.history
        if seat == self.scene.you or not isinstance(history, History):
            return []
        return history.taken(self.view, seat)

    def spare_count(self, seat: int) -> str:
        return trn("{count} spare", "{count} spare", self.view.cooks[seat].spare)

    # This cook's own cards

    def progress(self) -> str:
        hand = self.view.hand
        return recipe_progress(self.deck, hand) if hand and not self.view.outcome else ""

    def needs(self) -> str:
        """The same in fewer words, if anything is lacking."""
        hand = self.view.hand
        if hand is None or None not in hand.filled:
            return ""
        return tr("Needs {cards}", cards=lacking(self.deck, hand))

    def recipe(self, hand: Hand) -> RecipeCard:
        cards = len(hand.filled)
        have = cards - hand.filled.count(None)
        footer = tr("{have} of {cards} collected", have=have, cards=cards)
        return self._recipe_card(hand.recipe, hand.filled, "good" if have == cards else "accent", footer)

    def _own_recipe(self, hand: Hand) -> BoardItem:
        return BoardItem("recipe", self.recipe(hand), about=self.progress())

    def covered_recipe(self) -> BoardItem:
        shared, name = self.scene.shared, self.scene.names[self.scene.hand_owner]
        return self.covered_card("recipe", (shared and shared.words) or tr("{name}'s recipe", name=name))

    def spare(self) -> Panel:
        scene, hand = self.scene, self.view.hand
        if hand is None:
            items = [
                self.covered_card(str(index)) for index in range(self.view.cooks[scene.hand_owner].spare)
            ]
        else:
            items = [self._spare_card(hand, index, name) for index, name in enumerate(numbered(hand.spare))]
        if scene.you is None:
            title = tr("{name}'s spare pile", name=self.short_name(scene.hand_owner))
        else:
            title = tr("Your spare pile")
        return Panel(SPARE, title, items, self.recipes_left(), tr("No spare cards."))

    def recipes_left(self) -> str:
        return trn("{count} recipe left to take", "{count} recipes left to take", self.view.recipe_pile)

    def _spare_card(self, hand: Hand, index: int, name: str) -> BoardItem:
        card = hand.spare[index]
        label, face = self.scene.label(card), self.card(card)
        if self.scene.hints and card in self.view.swappable():
            face = self.card(card, trc("stamp on a card", "can swap"), "good")
        elif card == hand.drawn and card not in hand.spare[index + 1 :]:
            face = self.card(card, trc("stamp on a card", "new"))
        discard = BoardButton("discard", tr("Discard {card}", card=label), moves.Discard(card))
        offers = [*(self._swap_button(swap) for swap in self._swaps if swap.card == card)][:1]
        buttons = tuple(button for button in [*offers, discard] if button.action in self.scene.legal)
        action: Action = Select((SPARE, name), self.reason(card), buttons)
        if self.scene.legal and not buttons and not self.touch:
            action = discard.action  # to be told why not
        verb = buttons[0].label if buttons else ""
        if len(buttons) > 1:
            verb = tr("Swap or discard {card}", card=label)
        return BoardItem(name, face, action, verb, label)

    def reason(self, card: str) -> str:
        hand = self.view.hand
        return spare_reason(self.deck, hand, card) if hand else ""

    # The table

    def piles(self) -> tuple[BoardItem, BoardItem]:
        view, legal, top = self.view, self.scene.legal, self.view.discard_top
        draw, take = moves.Draw("deck"), moves.Draw("discard")
        verb = tr("Draw from the deck") if draw in legal else ""
        about = trn("The deck has {count} card", "The deck has {count} cards", view.draw_pile)
        deck = BoardItem("deck", Back(str(view.draw_pile)), draw, verb, about)
        face = self.card(top, use_of_discard(self.scene), "good") if top else Gap()
        verb = tr("Take {card}", card=self.scene.label(top)) if top and take in legal else ""
        about = trn(
            "The discard pile has {count} card", "The discard pile has {count} cards", view.discard_pile
        )
        return deck, BoardItem("discard", face, take, verb, about)

    @cached_property
    def _laid_wildcards(self) -> dict[str, _Laid]:
        found = [_Laid(moves.Swap(card, recipe), seat) for seat, recipe, card in self.view.wildcards()]
        names = numbered([f"{laid.swap.card} in {laid.swap.recipe}" for laid in found])
        return dict(zip(names, found, strict=True))

    def wildcards(self) -> Panel:
        items = [
            self._wildcard(name) if name else BoardItem(f"gap {place}", Gap())
            for place, name in enumerate(self.state.places.get(WILDCARDS, []))
        ]
        return Panel(WILDCARDS, tr("Wildcards on the table"), items, empty=tr("None laid yet."))

    def _wildcard(self, name: str) -> BoardItem:
        (swap, seat), scene, hand = self._laid_wildcards[name], self.scene, self.view.hand
        card, dish = scene.label(swap.card), scene.label(swap.recipe)
        if seat == scene.you:
            words = tr("{card}, in your {dish}", card=card, dish=dish)
        else:
            words = tr("{card}, in {name}'s {dish}", card=card, name=scene.names[seat], dish=dish)
        about = tr("A wildcard stands for {card}.", card=words)
        is_pointed_out = bool(scene.hints and hand and swap.card in (*hand.filled, *hand.spare))
        if is_pointed_out:
            words = tr("{card}: in hand", card=card)
        buttons = (self._swap_button(swap),) if swap in self._swaps else ()
        face = LaidWildcard(self.card(swap.card), card, words, is_pointed_out)
        verb = buttons[0].label if buttons else ""
        return BoardItem(name, face, Select((WILDCARDS, name), about, buttons), verb, about)

    def all_wildcards(self) -> Select:
        """For a screen with room for only one target: it names them all, and offers the swaps."""
        cards = series(self.scene.label(laid.swap.card) for laid in self._laid_wildcards.values())
        swaps = {swap.card: swap for swap in reversed(self._swaps)}  # any wildcard is as good as another
        buttons = tuple(self._swap_button(swap, f"swap {card}") for card, swap in swaps.items())
        return Select((WILDCARDS, "all"), tr("Wildcards stand for {cards}.", cards=cards), buttons)

    def _swap_button(self, swap: moves.Swap, name: str = "swap") -> BoardButton:
        return BoardButton(name, tr("Swap {card}", card=self.scene.label(swap.card)), swap, "good")

    def dishes(self) -> Panel:
        laid = [self._dish(seat, dish) for seat, cook in enumerate(self.view.cooks) for dish in cook.dishes]
        tally = trn("{count} recipe", "{count} recipes", len(laid)) if laid else ""
        empty = tr("Finished recipes are laid here for all to see.")
        return Panel(DISHES, tr("Finished"), self.in_their_places(DISHES, laid), tally, empty)

    def just_laid(self) -> list[BoardItem]:
        """The recipe that was laid last, if this screen saw it happen."""
        return [item for item in self.dishes().items if item.name in self.state.subjects(LAYING)]

    def _dish(self, seat: int, dish: Dish) -> BoardItem:
        scene, cards, wildcards = self.scene, self.deck.recipe[dish.recipe].cards, list(dish.wildcards)
        filled: list[str | None] = list(cards)
        for index, card in reversed(list(enumerate(cards))):  # real cards are laid first (R8)
            if card in wildcards:
                wildcards.remove(card)
                filled[index] = WILDCARD
        by, label = scene.tr_for(seat, "by you", "by {name}"), scene.label(dish.recipe)
        about = scene.tr_for(seat, "You finished {dish}", "{name} finished {dish}", dish=label)
        if dish.wildcards:
            about = scene.tr_for(
                seat,
                "You finished {dish}, with a wildcard for {cards}",
                "{name} finished {dish}, with a wildcard for {cards}",
                dish=label,
                cards=all_of(map(scene.label, dish.wildcards)),
            )
        role: Role = "good" if dish.recipe in self.state.subjects(LAYING) else "muted"
        face = self._recipe_card(dish.recipe, filled, role, by)
        return BoardItem(dish.recipe, face, Select((DISHES, dish.recipe), about), about=about)

    def _recipe_card(self, recipe: str, filled: Sequence[str | None], role: Role, footer: str) -> RecipeCard:
        held, lines, label = iter(filled), [], self.scene.label
        for line in self.deck.recipe[recipe].lines:
            cards = zip(line.cards, islice(held, len(line.cards)), strict=True)
            slots = tuple(self._slot(card, filling) for card, filling in cards)
            lines.append(RecipeLine(label(line.text), self.card(line.cards[0]).food, slots))
        return RecipeCard(label(recipe), tuple(lines), role, footer)

    def _slot(self, card: str, filling: str | None) -> Slot:
        amount, label = self.deck.card[card].measure, self.scene.label
        if filling is None:
            return Slot(label(card), amount, label(amount), None)
        return Slot(label(card), amount, label(amount), "wildcard" if filling == WILDCARD else "card")

    def card(self, card: str, stamp: str = "", role: Role = "muted") -> IngredientCard:
        known, label = self.deck.card.get(card), self.scene.label
        if known is None:
            return IngredientCard(self._foods[WILDCARD], "", tr("any card"), label(WILDCARD), stamp, role)
        food = self._foods[known.ingredient]
        return IngredientCard(food, known.measure, label(known.measure), label(known.label), stamp, role)


ITEMS = RummyItems
