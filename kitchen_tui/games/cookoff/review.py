"""What mattered in one chef's game of Cook-Off. A tile is known once anybody has flipped it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from msgspec.structs import replace

from kitchen_tui.games.cookoff import events, moves
from kitchen_tui.games.cookoff.claims import missing, ways_to_cook
from kitchen_tui.games.cookoff.deck import BURN, EXTRA_GOODIES, MAX_FLIPS, MIN_FLIPS, POSITIONS, Deck
from kitchen_tui.games.cookoff.plans import plans
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.review import GOOD_MOVE, Moment, Reviewer, Seen
from kitchen_tui.games.scene import Scene
from kitchen_tui.text import all_of

MISSED_DISH, MISSED_GOODIES = "missed_dish", "missed_goodies"
MISSED_BURN, GAVE_AWAY, UNUSED_FLIP = "missed_burn", "gave_away", "unused_flip"
DECISIVE = 10  # added to a weight, which is otherwise about a dish's price

Turn = Sequence[Seen[View]]
E = TypeVar("E")


def _events_in(turn: Turn, kind: type[E]) -> list[E]:
    return [event for seen in turn for event in seen.events if isinstance(event, kind)]


class CookOffReviewer(Reviewer[Deck, View]):
    def __init__(self, deck: Deck, seat: int) -> None:
        super().__init__(deck, seat)
        self._shown: dict[str, str] = {}  # in earlier turns, and not cooked since
        self._shown_in: dict[str, int] = {}  # the last turn that showed each
        self._turn = 0
        self._short_turns = 0
        self._served_by: dict[str, int] = {}  # by the end of the game

    def _find(self, steps: Sequence[Seen[View]]) -> Iterator[Moment]:
        chefs = steps[-1].after.chefs if steps else []
        self._served_by = {dish.recipe: seat for seat, chef in enumerate(chefs) for dish in chef.dishes}
        for seat, group in groupby(steps, lambda seen: seen.view.turn):
            turn = list(group)
            is_judged = not any(seen.auto for seen in turn)
            if is_judged and seat == self.seat:
                yield from self._missed_dish(turn)
                yield from self._dishes(turn)
                yield from self._unused_flip(turn)
            self._remember(turn)
            if is_judged and seat == self.seat:
                yield from self._gave_away(turn[-1])
            elif is_judged:
                yield from self._burns(turn)
                yield from self._missed_burn(turn)

    def _remember(self, turn: Turn) -> None:
        for flip in _events_in(turn, events.Flipped):
            self._shown[flip.at], self._shown_in[flip.at] = flip.ingredient, self._turn
        for at in turn[-1].after.holes:
            self._shown.pop(at, None)
        self._turn += 1

    def _price(self, recipe: str) -> int:
        return self.deck.recipe[recipe].price

    def _missed_dish(self, turn: Turn) -> Iterator[Moment]:
        """The best dish that was certain at some point in the turn, if it beats what was claimed."""
        outcome = turn[-1].after.outcome
        if outcome and self.seat in outcome.winners:
            return
        claims = _events_in(turn, events.Claimed)
        claimed = sum(self._price(claim.recipe) for claim in claims)
        chances = [
            chance
            for seen in turn
            if seen.view.step == "flip"
            for chance in self._certain_dishes(seen)
            # Keeping Extra Goodies for later is a fair plan for someone who has a dish already.
            if chance.worth > claimed and not (claims and chance.kind == MISSED_GOODIES)
        ]
        if chances:
            yield max(chances, key=lambda chance: (chance.kind == MISSED_DISH, chance.worth))

    def _certain_dishes(self, seen: Seen[View]) -> Iterator[Moment]:
        view, hand = seen.view, seen.view.hand or []
        recipes = [self.deck.recipe[card] for card in hand + view.counter if card in self.deck.recipe]
        freshest_first = sorted(self._shown, key=lambda at: -self._shown_in[at])
        known = {at: self._shown[at] for at in freshest_first if at not in view.face_up}
        flips_left = view.max_flips - len(view.face_up)
        owed = view.max_flips if view.max_flips > MAX_FLIPS else MIN_FLIPS
        goodies = hand.count(EXTRA_GOODIES)
        for plan in plans(recipes, [*view.face_up.values()], known, flips_left, goodies, pairs=False):
            tiles = view.face_up | {at: known[at] for at in plan.flips}
            if len(tiles) < owed:
                continue
            (recipe,) = plan.recipes
            wins = view.chefs[self.seat].takings + recipe.price >= view.target
            yield Moment(
                seen.step,
                self.seat,
                MISSED_GOODIES if plan.goodies else MISSED_DISH,
                (*map(moves.Flip, plan.flips), next(ways_to_cook(recipe, tiles, plan.goodies))),
                recipe.name,
                decisive=wins,
                worth=recipe.price,
                weight=self._weigh(recipe.name, plan.flips) - plan.goodies + (DECISIVE if wins else 0),
            )

    def _weigh(self, recipe: str, flips: Sequence[str]) -> float:
        """A miss matters less if the dish was only put off, or if its tiles were shown long before."""
        price = self._price(recipe)
        age = max((self._turn - self._shown_in[at] for at in flips), default=0)
        return (price / 2 if self._served_by.get(recipe) == self.seat else price) + 6 / (3 + age)

    def _unused_flip(self, turn: Turn) -> Iterator[Moment]:
        """A turn that stopped early with no dish. Only the last is shown, so it is worth $1 for each."""
        flipping = [seen for seen in turn if seen.view.step == "flip"]
        if not flipping or _events_in(turn, events.Claimed):
            return
        step, view = flipping[-1].step, flipping[-1].view
        known = {*self._shown, *view.face_up, *view.holes}
        unseen = [at for at in POSITIONS if at not in known]
        if unseen and len(view.face_up) < view.max_flips:
            self._short_turns += 1
            flip, worth = (moves.Flip(unseen[0]),), self._short_turns
            yield Moment(step, self.seat, UNUSED_FLIP, flip, worth=worth, weight=worth / 2)

    def _dishes(self, turn: Turn) -> Iterator[Moment]:
        served = {event.recipe for event in _events_in(turn, events.Served)}
        for step, view, happened, after, _ in turn:
            for event in happened:
                if isinstance(event, events.Claimed) and event.recipe in served:
                    tiles = after.claim.tiles if after.claim else tuple({*after.holes} - {*view.holes})
                    weight = self._price(event.recipe) + len(self._shown.keys() & tiles) / 2
                    cook = moves.Cook(event.recipe, tiles)
                    yield Moment(step, self.seat, GOOD_MOVE, (cook,), event.recipe, weight=weight)

    def _gave_away(self, last: Seen[View]) -> Iterator[Moment]:
        """A recipe that was put on the counter with all its tiles known, and that a rival then served."""
        for event in last.events:
            if isinstance(event, events.Discarded) and event.card in self.deck.recipe:
                recipe, rival = self.deck.recipe[event.card], self._served_by.get(event.card, self.seat)
                if rival != self.seat and not missing(recipe, self._shown.values()):
                    keep, price = (moves.EndTurn(),), recipe.price
                    yield Moment(
                        last.step,
                        self.seat,
                        GAVE_AWAY,
                        keep,
                        recipe.name,
                        rival=rival,
                        worth=price,
                        weight=price,
                    )

    def _burns(self, turn: Turn) -> Iterator[Moment]:
        burn, rival = (moves.Burn(),), turn[0].view.turn
        for step, _, happened, _, _ in turn:
            for event in happened:
                if isinstance(event, events.Burned) and event.seat == self.seat:
                    weight = self._price(event.recipe)
                    yield Moment(step, self.seat, GOOD_MOVE, burn, event.recipe, rival=rival, weight=weight)

    def _missed_burn(self, turn: Turn) -> Iterator[Moment]:
        """A Burn! that was still in the hand when the winning dish went by."""
        rival, end = turn[0].view.turn, turn[-1].after
        if end.chefs[rival].takings < end.target or BURN not in (end.hand or []):
            return
        claiming = [seen for seen in turn if _events_in([seen], events.Claimed)]
        if claiming and (claim := claiming[-1].after.claim):
            yield Moment(
                claiming[-1].step + 1,
                self.seat,
                MISSED_BURN,
                (moves.Burn(),),
                claim.recipe,
                BURN,
                rival,
                decisive=True,
                worth=end.target,
                weight=DECISIVE,
            )

    def _behind(self, end: View) -> float:
        return max(chef.takings for chef in end.chefs) - end.chefs[self.seat].takings

    def point_out(self, view: View, moment: Moment, face_up: View) -> View:
        """The tiles that it names show through, and its recipe comes first on the counter."""
        places = [move.at for move in moment.moves if isinstance(move, moves.Flip)]
        if not places or moment.kind == UNUSED_FLIP:  # that tile had not been seen
            return view
        tiles = {at: name for at, name in (face_up.revealed or {}).items() if at in places}
        return replace(view, revealed=tiles, counter=sorted(view.counter, key=lambda it: it == moment.recipe))

    def _tell(self, scene: Scene[Deck, View], moment: Moment) -> str:
        seat, move = self.seat, moment.moves[-1]
        if moment.kind == UNUSED_FLIP:
            return scene.tr_for(
                seat,
                "You could have flipped again: each new tile is another chance of a dish.",
                "{name} could have flipped again: each new tile is another chance of a dish.",
            )
        dish, price = scene.label(moment.recipe), self._price(moment.recipe)
        rival = "" if moment.rival is None else scene.names[moment.rival]
        if isinstance(move, moves.Cook) and moment.is_miss:
            return self._tell_missed(scene, moment, move)
        if isinstance(move, moves.Cook):
            return scene.tr_for(
                seat,
                "Well done: you served {dish} for ${price}.",
                "Well done: {name} served {dish} for ${price}.",
                dish=dish,
                price=price,
            )
        if moment.kind == GAVE_AWAY:
            return scene.tr_for(
                seat,
                "Your {dish} was worth keeping: its tiles had all been shown, and {rival} cooked it.",
                "{name}'s {dish} was worth keeping: its tiles had all been shown, and {rival} cooked it.",
                dish=dish,
                rival=rival,
            )
        if moment.kind == MISSED_BURN:
            return scene.tr_for(
                seat,
                "Your Burn! could have stopped {rival}'s winning {dish}.",
                "{name}'s Burn! could have stopped {rival}'s winning {dish}.",
                dish=dish,
                rival=rival,
            )
        return scene.tr_for(
            seat,
            "Well timed: you burned {rival}'s {dish}.",
            "Well timed: {name} burned {rival}'s {dish}.",
            dish=dish,
            rival=rival,
        )

    def _tell_missed(self, scene: Scene[Deck, View], moment: Moment, cook: moves.Cook) -> str:
        dish, price, tiles = scene.label(cook.recipe), self._price(cook.recipe), all_of(cook.tiles)
        if moment.kind == MISSED_GOODIES:
            # Translators: {parts} are like "B2, C4 and Extra Goodies".
            return scene.tr_for(
                self.seat,
                "You could have cooked {dish} for ${price}, with {parts}.",
                "{name} could have cooked {dish} for ${price}, with {parts}.",
                dish=dish,
                price=price,
                parts=all_of([*cook.tiles, scene.label(EXTRA_GOODIES)]),
            )
        if moment.decisive:
            return scene.tr_for(
                self.seat,
                "So close: {dish} was enough for you to win, and all its tiles had been shown: {tiles}.",
                "So close: {dish} was enough for {name} to win, and all its tiles had been shown: {tiles}.",
                dish=dish,
                tiles=tiles,
            )
        return scene.tr_for(
            self.seat,
            "You could have cooked {dish} for ${price}: its tiles had all been shown, at {tiles}.",
            "{name} could have cooked {dish} for ${price}: its tiles had all been shown, at {tiles}.",
            dish=dish,
            price=price,
            tiles=tiles,
        )
