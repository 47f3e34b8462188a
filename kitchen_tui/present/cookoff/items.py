"""How each of Cook-Off's tiles, cards and buttons stands just now, and what choosing it does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.cookoff import events, moves
from kitchen_tui.games.cookoff.claims import best_claim, missing
from kitchen_tui.games.cookoff.deck import (
    BURN,
    EXTRA_FLIP,
    EXTRA_GOODIES,
    TO_THE_COUNTER,
    Deck,
)
from kitchen_tui.games.cookoff.view import Claim, View
from kitchen_tui.games.cookoff.wording import action_help, ending_status, status
from kitchen_tui.games.scene import Scene
from kitchen_tui.present.board.actions import (
    DISHES,
    PLAYERS,
    Action,
    BoardButton,
    DraftMove,
    PassUp,
    Select,
)
from kitchen_tui.present.board.items import (
    BoardItem,
    Cued,
    Face,
    Food,
    Gap,
    Items,
    Line,
    Panel,
    Score,
    back_button,
    numbered,
)
from kitchen_tui.present.board.state import BURNED, ON_STAGE, SERVED, keep_places
from kitchen_tui.present.cookoff import pantry
from kitchen_tui.present.cookoff.cooking import Cooking
from kitchen_tui.present.cookoff.faces import RecipeCard
from kitchen_tui.present.items import labelled
from kitchen_tui.text import all_of, mark, series, tr, trn

HAND, COUNTER, SERVING = "hand", "counter", "serving"  # panels, with the pantry
FLIPPED, NEWS, EMPTIED = "flipped", "news", "emptied"  # moments
CROWDED = 6  # with more recipes than this on the counter, those that are nearly ready come first
HOW_TO_PLAY = (
    mark("Flip up to four tiles, and remember them all."),
    mark("Find all that a recipe needs, and earn its price."),
    mark("Burn a rival's dish, and reach the target first!"),
)


class CookOffItems(Items[Deck, View]):
    UNIT = "$"

    @cached_property
    def cooking(self) -> Cooking:
        return Cooking(self.scene, self.state)

    @cached_property
    def flips(self) -> set[Move]:
        return {move for move in self.scene.legal if isinstance(move, moves.Flip)}

    @cached_property
    def offered(self) -> list[Move]:
        """While a dish can be cooked, the ways to end the turn are behind Don't cook."""
        return [*self.scene.legal] if self.cooking.claims else [*self.scene.legal, *self.state.early_moves]

    # What a board asks of every game

    def foods(self) -> dict[str, Food]:
        return self.cooking.foods

    def panels(self) -> list[Panel]:
        view = self.view
        panels = [Panel(pantry.PANTRY, tr("Pantry"), self.tiles, self.piles_in_words())]
        if self.scene.has_hand and not view.outcome:
            panels.append(Panel(HAND, self.hand_title(), self.hand, empty=tr("No cards in hand.")))
        if not view.outcome:
            panels.append(self.counter())
        if view.claim:
            panels.append(Panel(SERVING, tr("Now serving"), [self.serving(view.claim)]))
        dishes = self.dishes()
        return [*panels, dishes._replace(items=[*dishes.items, *self.discards()])]

    def scores(self) -> list[Score]:
        scores = []
        for seat, chef in enumerate(self.view.chefs):
            cards = trn("{count} card", "{count} cards", chef.cards)
            scores.append(self.score(seat, chef.takings, cards, [dish.recipe for dish in chef.dishes]))
        return scores

    def target(self) -> int:
        return self.view.target

    def open_hand(self) -> list[BoardItem]:
        return [*self.hand]

    def usual_move(self) -> Move:
        return moves.EndTurn()

    def is_harmless(self, move: Move) -> bool:
        return isinstance(move, moves.Flip)

    def moments(self, before: Scene[Deck, View], event: Event) -> Iterator[Cued]:
        match event:
            case events.Flipped(at=at):
                yield Cued(FLIPPED, 0.3, (at,))
            case events.Served() | events.Burned() if line := self.game.wording.tell(self.scene, event):
                yield Cued(NEWS, 1.5, (line.text, line.tone))
                kind = SERVED if isinstance(event, events.Served) else BURNED
                yield Cued(kind, ON_STAGE, (event.recipe, line.text))
                yield Cued(EMPTIED, 1.5, tuple(at for at in self.view.holes if at not in before.view.holes))

    def places(self, news: Sequence[Event]) -> dict[str, list[str | None]]:
        dishes = [dish.recipe for chef in self.view.chefs for dish in reversed(chef.dishes)]
        return {COUNTER: self._counter_in_order(news), DISHES: self.dishes_in_order(dishes)}

    def _counter_in_order(self, news: Sequence[Event]) -> list[str | None]:
        """It is sorted only after this chef's own flips. What rivals do moves nothing on it."""
        view, scene = self.view, self.scene
        is_own = view.turn == scene.seat or (scene.shared and view.turn == scene.shared.holder)
        own_flip = is_own and any(isinstance(event, events.Flipped) for event in news)
        if COUNTER in self.state.places and not own_flip:
            return keep_places(self.state.places[COUNTER], view.counter)

        def distance(recipe: str) -> int:
            lacking = len(missing(self.deck.recipe[recipe], self.cooking.usable.values()))
            return lacking if len(view.counter) > CROWDED else min(lacking, 1)

        newest_first = view.counter[::-1]
        return [*sorted(newest_first, key=distance)]

    def own_words(self) -> str:
        scene, state = self.scene, self.state
        if self.cooking.draft and self.cooking.claim:
            return self._draft_words(self.cooking.claim)
        if state.passing_up and self.view.hand:
            return tr("End the turn without cooking, or choose a card to give up.")
        if state.passing_up:
            return tr("End the turn without cooking.")
        if scene.shared and scene.shared.words:
            return ""
        if (state.held.move or state.early_moves) and not self.cooking.claims:
            return ending_status(scene, state.held.move)
        if list(scene.legal) == [moves.Pass()] and state.countdown:
            return status(replace(scene, legal=()))
        return ""

    def _draft_words(self, claim: Claim) -> str:
        parts = all_of([*claim.tiles, *map(self._goodies_for, claim.goodies)])
        if self.touch:
            return tr("Serve it with {parts}, or tap tiles to change.", parts=parts)
        return tr("Serve it with {parts}, or pick tiles to change.", parts=parts)

    def _goodies_for(self, ingredient: str) -> str:
        return tr("Extra Goodies for {ingredient}", ingredient=self.scene.label(ingredient))

    # Buttons

    def own_buttons(self) -> list[BoardButton]:
        """The main one is the good move: a dish if one can be cooked, and otherwise the end of the turn."""
        if self.cooking.draft:
            return [self._serve_button(self.cooking.draft), back_button()]
        if moves.Pass() in self.scene.legal or moves.Burn() in self.scene.legal:
            return self._window_buttons()
        buttons = [
            BoardButton("extra flip", self._play_label(EXTRA_FLIP), moves.ExtraFlip()),
            BoardButton("end turn", tr("End turn"), moves.EndTurn(), purpose="main"),
        ]
        buttons = [it for it in buttons if it.action in self.offered and it.action != self.state.held.move]
        if self.state.passing_up:
            return [*buttons, back_button()]
        if (best := best_claim(self.deck, self.scene.legal)) is None:
            return buttons
        # Spending Extra Goodies while there are flips left is shown first.
        action = DraftMove(best) if self.cooking.goodies(best) and self.flips else best
        buttons.insert(0, BoardButton("cook", self._cook_label(best), action, "good", "main"))
        if self.state.early_moves:
            buttons.append(BoardButton("pass up", tr("Don't cook"), PassUp(), "muted"))
        return buttons

    def _window_buttons(self) -> list[BoardButton]:
        """The answers to a dish that is being served."""
        legal = self.scene.legal
        if interrupts := self.interrupts():
            buttons = []
            for move in interrupts:
                seat, label = move.seat, tr("{name} burns", name=self.short_name(move.seat))
                buttons.append(BoardButton(f"interrupt {seat}", label, move, "alarm", seat, seat))
            return [*buttons, BoardButton("pass", tr("Nobody"), moves.Pass(), purpose="main")]
        if moves.Burn() in legal:
            buttons = [
                BoardButton("burn", self.scene.label(BURN), moves.Burn(), "alarm", "burn"),
                BoardButton("pass", tr("Pass"), moves.Pass(), purpose="pass"),
            ]
            return [button for button in buttons if button.action in legal]
        if self.state.countdown:
            return [BoardButton("pass", tr("Hurry it along"), moves.Pass(), "muted", "main")]
        # With no countdown the dish waits for this press, which must then catch the eye.
        return [BoardButton("pass", tr("Let it pass"), moves.Pass(), "accent", "main")]

    def _serve_button(self, draft: moves.Cook) -> BoardButton:
        return BoardButton("serve", self._cook_label(draft), draft, "good", "main")

    def _cook_label(self, move: moves.Cook) -> str:
        dish, goodies = self.scene.label(move.recipe), len(self.cooking.goodies(move))
        if not goodies:
            return tr("Cook {dish}", dish=dish)
        return trn(
            "Cook {dish} with Extra Goodies", "Cook {dish} with {count} Extra Goodies", goodies, dish=dish
        )

    def _play_label(self, card: str) -> str:
        return tr("Play {card}", card=self.scene.label(card))

    # The pantry

    def piles_in_words(self) -> str:
        return tr(
            "first to ${target} · draw pile {cards}", target=self.view.target, cards=self.view.draw_pile
        )

    @cached_property
    def tiles(self) -> Sequence[BoardItem]:
        return [*pantry.tiles(self.cooking, self.flips)]

    # Cards

    def hand_title(self) -> str:
        if self.scene.you is None:
            return tr("{name}'s hand", name=self.short_name(self.scene.hand_owner))
        return tr("Your hand")

    @cached_property
    def hand(self) -> Sequence[BoardItem]:
        hand, owner = self.view.hand, self.scene.hand_owner
        if hand is None:
            backs = range(self.view.chefs[owner].cards)
            return [self.covered_card(str(index), self.short_name(owner)) for index in backs]
        items = []
        for index, (name, card) in enumerate(zip(numbered(hand), hand, strict=True)):
            buttons = self._cook_buttons(card) or self._hand_buttons(card)
            if card in self.deck.recipe:
                face: Face = self.cooking.recipe_card(card)
            else:
                playable = any(button.id != "discard" for button in buttons)
                face = self.cooking.action_card(card, hand[:index].count(card), playable=playable)
            items.append(self._card(HAND, name, card, face, buttons))
        return items

    def counter(self) -> Panel:
        items = []
        for place, recipe in enumerate(self.state.places.get(COUNTER, [])):
            if recipe is None:
                items.append(BoardItem(f"gap {place}", Gap()))
            else:
                face, buttons = self.cooking.recipe_card(recipe), self._cook_buttons(recipe)
                items.append(self._card(COUNTER, recipe, recipe, face, buttons))
        ready, cards = sum(map(self.cooking.is_ready, self.view.counter)), len(self.view.counter)
        tally = trn("{count} card", "{count} cards", cards) if cards else ""
        tally = trn("{count} ready", "{count} ready", ready) if ready else tally
        return Panel(COUNTER, tr("Counter"), items, tally, tr("Recipes put here are anyone's to cook."))

    def serving(self, claim: Claim) -> BoardItem:
        return BoardItem(
            claim.recipe, self.cooking.recipe_card(claim.recipe), about=self._describe(claim.recipe)
        )

    def dishes(self) -> Panel:
        items = []
        for seat, chef in enumerate(self.view.chefs):
            for dish in reversed(chef.dishes):
                recipe, name = self.deck.recipe[dish.recipe], self.scene.label(dish.recipe)
                needs = self.cooking.needs(dish.recipe, (), dish.goodies)
                face = RecipeCard(name, recipe.price, needs, "muted", by=self.name(seat))
                parts = [self._goodies_for(it.food.id) if it.stood_in else it.food.name for it in needs]
                if seat == self.scene.you:
                    about = tr("You served {dish}: {parts}", dish=name, parts=series(parts))
                else:
                    about = tr("{name} served {dish}: {parts}", name=face.by, dish=name, parts=series(parts))
                items.append(BoardItem(dish.recipe, face, Select((DISHES, dish.recipe), about), about=about))
        return Panel(
            DISHES, tr("Dishes"), self.in_their_places(DISHES, items), empty=tr("Nobody has served a dish.")
        )

    def discards(self) -> list[BoardItem]:
        """The discard pile as one line, if it has any cards."""
        counted = Counter(map(self.scene.label, self.view.discard_pile))
        if not counted:
            return []
        about = tr(
            "Discarded: {cards}", cards=series(f"{card} ×{number}" for card, number in counted.items())
        )
        return [
            BoardItem("discards", Line(about, "muted"), Select((PLAYERS, "discards"), about), about=about)
        ]

    def _cook_buttons(self, card: str) -> tuple[BoardButton, ...]:
        if card not in self.cooking.claims:
            return ()
        default, *others = self.cooking.claims[card]
        action = DraftMove(default) if others else default
        return (BoardButton("cook", self._cook_label(default), action, "good"),)

    def _hand_buttons(self, card: str) -> tuple[BoardButton, ...]:
        """All that can be done now with a card in the hand, besides cooking it."""
        name = self.scene.label(card)
        buttons = [BoardButton("give", tr("Give up {card}", card=name), moves.Give(card))]
        if card in (BURN, EXTRA_FLIP):
            buttons.append(BoardButton("play", self._play_label(card), self._attempt(card), "good"))
        elif card == TO_THE_COUNTER:
            for seat in range(len(self.scene.names)):
                label = tr("Ask {name}", name=self.short_name(seat))
                buttons.append(BoardButton(f"ask {seat}", label, moves.ToTheCounter(seat), seat=seat))
        if card in self.deck.recipe:
            discard = tr("Put {dish} on the counter", dish=name)
        else:
            discard = tr("Discard {card}", card=name)
        buttons.append(BoardButton("discard", discard, moves.Discard(card)))
        return tuple(button for button in buttons if button.action in self.offered)

    def _attempt(self, card: str) -> Move:
        """The move that a card is for, so that the rules can say what stands in its way."""
        if card == TO_THE_COUNTER:
            return moves.ToTheCounter((self.view.turn + 1) % len(self.scene.names))
        return {BURN: moves.Burn(), EXTRA_FLIP: moves.ExtraFlip()}.get(card, moves.Cook(card, ()))

    def _card(
        self, panel: str, name: str, card: str, face: Face, buttons: tuple[BoardButton, ...]
    ) -> BoardItem:
        target, about, verb = (panel, name), self._describe(card), ""
        action: Action = Select(target, about, buttons)
        if any(button.seat is not None for button in buttons):
            action = Select(target, tr("To the Counter: which chef must give up a recipe?"), buttons)
            verb = tr("Choose a chef to ask") if len(buttons) > 1 else tr("Play To the Counter")
        elif len(buttons) > 1:
            verb = tr("Play or discard {card}", card=self.scene.label(card))
        elif buttons and buttons[0].id == "discard" and self.flips:  # it would give up the other flips
            words = tr("Giving up {card} ends the turn.", card=self.scene.label(card))
            action = Select(target, words, buttons, at_once=False)
        elif buttons:
            verb = buttons[0].label
            if isinstance(buttons[0].action, DraftMove):  # a draft is a selection already
                action, verb = (
                    buttons[0].action,
                    tr("Prepare {dish}", dish=self.scene.label(card)),
                )
        elif self.scene.legal and card != EXTRA_GOODIES and not (self.touch or self.state.passing_up):
            action = self._attempt(card)
        return BoardItem(name, face, action, verb, about)

    def _describe(self, card: str) -> str:
        label = self.scene.label
        if recipe := self.deck.recipe.get(card):
            return labelled(label(card), series(map(label, recipe.needs)))
        return labelled(label(card), action_help(card))
