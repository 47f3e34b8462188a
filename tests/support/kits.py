"""What the tests must know of each game to check it: its pieces, and which facts are secret from whom.

These follow the rulebooks' tables of who may know what, and never look at a view.
"""

from collections import Counter

import msgspec

from kitchen_tui.games.cookoff import events as cookoff_events
from kitchen_tui.games.cookoff import moves as cookoff_moves
from kitchen_tui.games.cookoff.deck import EXTRA_GOODIES
from kitchen_tui.games.rummy import moves as rummy_moves
from kitchen_tui.games.rummy.deck import WILDCARD


def copy(state):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(state), type=type(state))


def _mix(piles, rng):
    """Shuffle some lists together in place, each keeping its length."""
    pool = [item for pile in piles for item in pile]
    rng.shuffle(pool)
    for pile in piles:
        pile[:] = [pool.pop() for _ in pile]


class CookOff:
    @staticmethod
    def box(rules):
        """Every piece of the deck."""
        tiles = {("tile", ingredient.name): ingredient.tiles for ingredient in rules.deck.ingredients}
        return Counter(tiles) + Counter(rules.deck.actions) + Counter(list(rules.deck.recipe))

    @staticmethod
    def pieces(rules, state):
        """Every piece in the game, wherever it is."""
        found = Counter(("tile", ingredient) for ingredient in state.pantry.values())
        found.update(state.draw_pile + state.counter + state.discard_pile)
        if state.claim:
            found.update([state.claim.recipe, *[EXTRA_GOODIES] * len(state.claim.goodies)])
        for chef in state.chefs:
            found.update(chef.hand)
            for dish in chef.dishes:
                found[dish.recipe] += 1
                used = Counter(rules.deck.recipe[dish.recipe].needs) - Counter(dish.goodies)
                found.update({("tile", ingredient): number for ingredient, number in used.items()})
        return found

    @staticmethod
    def redeal(rules, state, seat, rng):
        """A copy of the state in which all that `seat` (None: a watcher) may not know is dealt afresh."""
        twin = copy(state)
        twin.seed = f"{rng.getrandbits(256):064x}"
        rng.shuffle(twin.holes)
        if not twin.outcome:
            face_down = [at for at in twin.pantry if at not in twin.face_up]
            tiles = rng.sample([twin.pantry[at] for at in face_down], len(face_down))
            twin.pantry.update(zip(face_down, tiles, strict=True))

        others = [other for other in range(len(twin.chefs)) if other != seat]
        seen = {other: [] for other in others}  # cards that everyone knows to be in a hand
        if twin.turn != seat:
            for claim in twin.burned:
                seen[twin.turn] += [claim.recipe, *[EXTRA_GOODIES] * len(claim.goodies)]
        for other, cards in seen.items():
            for card in cards:
                twin.chefs[other].hand.remove(card)
        while True:
            _mix([twin.draw_pile, *(twin.chefs[other].hand for other in others)], rng)
            if twin.asked is None or rules.deck.recipe.keys() & twin.chefs[twin.asked].hand:
                break
        for other, cards in seen.items():
            twin.chefs[other].hand += cards

        if twin.undecided:  # who else has passed
            rivals = [other for other in others if other != twin.turn]
            own = [seat] if seat in twin.undecided else []
            twin.undecided = own + rng.sample(rivals, rng.randint(0 if own else 1, len(rivals)))
        return twin

    @staticmethod
    def foreseeable(move, events):
        """A move's events, without the secrets that the rules have that move show."""
        match move:
            case cookoff_moves.Flip():
                return [msgspec.structs.replace(events[0], ingredient=""), *events[1:]]
            case cookoff_moves.ToTheCounter(seat):
                return [event for event in events if event != cookoff_events.Gave(seat, None)]
            case cookoff_moves.Pass():  # the last pass closes the window
                closing = cookoff_events.Served | cookoff_events.TurnedBack
                return [event for event in events if not isinstance(event, closing)]
        return events


class Rummy:
    @staticmethod
    def box(rules):
        cards = {card.face: card.count for card in rules.deck.cards} | {WILDCARD: rules.deck.wildcards}
        return Counter(cards) + Counter(("recipe", name) for name in rules.deck.recipe)

    @staticmethod
    def pieces(rules, state):
        found = Counter(state.draw_pile + state.discard_pile)
        found.update(("recipe", name) for name in state.recipe_pile)
        for cook in state.cooks:
            found.update(cook.cards)
            found.update([("recipe", cook.recipe)] if cook.recipe else [])
            for dish in cook.dishes:
                found["recipe", dish.recipe] += 1
                found.update(Counter(rules.deck.recipe[dish.recipe].cards) - Counter(dish.wildcards))
                found.update([WILDCARD] * len(dish.wildcards))
        return found

    @staticmethod
    def redeal(rules, state, seat, rng):
        twin = copy(state)
        twin.seed = f"{rng.getrandbits(256):064x}"
        others = [cook for other, cook in enumerate(twin.cooks) if other != seat]
        _mix([twin.draw_pile, *(cook.cards for cook in others)], rng)
        if twin.drawn and twin.turn != seat:
            twin.drawn = rng.choice(twin.cook.cards)

        known = rules.cooked(twin) + ([] if seat is None else [twin.cooks[seat].recipe])
        unknown = [recipe for recipe in rules.deck.recipes if recipe.name not in known]
        rng.shuffle(unknown)
        for cook in others:
            if cook.recipe:  # only its corner number is public
                corner = rules.deck.recipe[cook.recipe].corner
                recipe = next(recipe for recipe in unknown if recipe.corner == corner)
                unknown.remove(recipe)
                cook.recipe = recipe.name
        twin.recipe_pile = [unknown.pop().name for _ in twin.recipe_pile]
        return twin

    @staticmethod
    def foreseeable(move, events):
        # Laying down shows the recipe, its wildcards and the next corner number.
        return [type(events[0])] if move == rummy_moves.LayDown() else events


KITS = {"cookoff": CookOff, "rummy": Rummy}
