"""What mattered in one cook's game of Recipe Rummy. A move is good if it fills a gap in the recipe."""

from collections.abc import Iterator, Sequence

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.review import GOOD_MOVE, Moment, Reviewer, Seen
from kitchen_tui.games.rummy import events, moves
from kitchen_tui.games.rummy.deck import Deck
from kitchen_tui.games.rummy.sorting import sort_cards
from kitchen_tui.games.rummy.telling import a_card
from kitchen_tui.games.rummy.view import Hand, View
from kitchen_tui.games.scene import Scene

MISSED_DISCARD, MISSED_SWAP = "missed_discard", "missed_swap"
MISSED_WILDCARD, WASTED_DRAW = "missed_wildcard", "wasted_draw"
TAKE, DRAW = moves.Draw("discard"), moves.Draw("deck")

# In cards laid. About half of a recipe is dealt, so a card that must be found counts for two.
WORTH = {MISSED_DISCARD: 2, MISSED_SWAP: 2, MISSED_WILDCARD: 2, WASTED_DRAW: 0.5, GOOD_MOVE: 2}


class RummyReviewer(Reviewer[Deck, View]):
    def _find(self, steps: Sequence[Seen[View]]) -> Iterator[Moment]:
        for seen in steps:
            if seen.view.turn == self.seat and seen.view.hand and not seen.auto:
                for event in seen.events:
                    if moment := self._judge(seen, seen.view.hand, event):
                        yield moment

    def _judge(self, seen: Seen[View], hand: Hand, event: Event) -> Moment | None:
        view, top, has_gaps = seen.view, seen.view.discard_top, None in hand.filled

        def moment(kind: str, card: str, *named: Move) -> Moment:
            gaps = hand.filled.count(None)
            finishes = gaps == 1 and not view.laid_down and kind != WASTED_DRAW
            weight = WORTH[kind] * (1 + 1 / gaps)  # the last cards are the hardest to find
            if kind == MISSED_WILDCARD:  # which takes two moves to see
                weight -= 0.5
            if kind != GOOD_MOVE and seen.after.hand and seen.after.hand.filled.count(None) < gaps:
                weight /= 4  # the deck made up for it
            return Moment(
                seen.step,
                self.seat,
                kind,
                named,
                hand.recipe,
                card,
                decisive=finishes,
                worth=WORTH[kind],
                weight=weight,
            )

        match event:
            case events.Drew() if top and self._fills_a_gap(hand, top):
                return moment(MISSED_DISCARD, top, TAKE)
            case events.Drew() if top and has_gaps and (swap := _swap_for(view, [top])):
                return moment(MISSED_WILDCARD, top, TAKE, swap)
            case events.Took(card=card) if self._fills_a_gap(hand, card):
                return moment(GOOD_MOVE, card, TAKE)
            case events.Took(card=card) if has_gaps and card not in view.swappable():
                return moment(WASTED_DRAW, card, DRAW)
            case events.Swapped(card=card, recipe=recipe) if has_gaps and card in hand.spare:
                return moment(GOOD_MOVE, card, moves.Swap(card, recipe))
            case events.Discarded() if has_gaps and (swap := _swap_for(view, hand.spare)):
                return moment(MISSED_SWAP, swap.card, swap)
            case events.LaidDown():
                return Moment(seen.step, self.seat, GOOD_MOVE, (moves.LayDown(),), hand.recipe, weight=1)
        return None

    def _fills_a_gap(self, hand: Hand, card: str) -> bool:
        held = [*filter(None, hand.filled), *hand.spare, card]
        return sort_cards(self.deck.recipe[hand.recipe], held).filled.count(None) < hand.filled.count(None)

    def _behind(self, end: View) -> float:
        laid = [sum(self.deck.recipe[dish.recipe].corner for dish in cook.dishes) for cook in end.cooks]
        collected = len(end.hand.filled) - end.hand.filled.count(None) if end.hand else 0
        return max(laid) - laid[self.seat] - collected

    def _tell(self, scene: Scene[Deck, View], moment: Moment) -> str:
        seat, dish = self.seat, scene.label(moment.recipe)
        if moment.moves == (moves.LayDown(),):
            return scene.tr_for(
                seat, "Well done: you finished {dish}.", "Well done: {name} finished {dish}.", dish=dish
            )
        card = a_card(self.deck, moment.card)
        if moment.is_miss:
            return self._tell_missed(scene, moment, card, dish)
        if moment.moves == (TAKE,):
            return scene.tr_for(
                seat,
                "Well spotted: you took {card} from the discard pile for {dish}.",
                "Well spotted: {name} took {card} from the discard pile for {dish}.",
                card=card,
                dish=dish,
            )
        return scene.tr_for(
            seat,
            "Well spotted: you swapped {card} for a wildcard to use in {dish}.",
            "Well spotted: {name} swapped {card} for a wildcard to use in {dish}.",
            card=card,
            dish=dish,
        )

    def _tell_missed(self, scene: Scene[Deck, View], moment: Moment, card: str, dish: str) -> str:
        if moment.kind == MISSED_DISCARD and moment.decisive:
            return scene.tr_for(
                self.seat,
                "So close: taking {card} from the discard pile would have finished your {dish}.",
                "So close: taking {card} from the discard pile would have finished {name}'s {dish}.",
                card=card,
                dish=dish,
            )
        if moment.kind == MISSED_DISCARD:
            return scene.tr_for(
                self.seat,
                "You could have taken {card} from the discard pile, to fill a gap in {dish}.",
                "{name} could have taken {card} from the discard pile, to fill a gap in {dish}.",
                card=card,
                dish=dish,
            )
        if moment.kind == MISSED_SWAP and moment.decisive:
            return scene.tr_for(
                self.seat,
                "So close: swapping {card} for a wildcard on the table would have finished your {dish}.",
                "So close: swapping {card} for a wildcard on the table would have finished {name}'s {dish}.",
                card=card,
                dish=dish,
            )
        if moment.kind == MISSED_SWAP:
            return scene.tr_for(
                self.seat,
                "You could have swapped {card} for a wildcard on the table, to fill a gap in {dish}.",
                "{name} could have swapped {card} for a wildcard on the table, to fill a gap in {dish}.",
                card=card,
                dish=dish,
            )
        if moment.kind == MISSED_WILDCARD:
            return scene.tr_for(
                self.seat,
                "Easy to miss: you could have taken {card} and swapped it for a wildcard for {dish}.",
                "Easy to miss: {name} could have taken {card} and swapped it for a wildcard for {dish}.",
                card=card,
                dish=dish,
            )
        return scene.tr_for(
            self.seat,
            "The deck was the better chance here, since your {dish} had no use for {card}.",
            "The deck was the better chance here, since {name}'s {dish} had no use for {card}.",
            card=card,
            dish=dish,
        )


def _swap_for(view: View, cards: Sequence[str]) -> moves.Swap | None:
    return next((moves.Swap(card, recipe) for _, recipe, card in view.wildcards() if card in cards), None)
