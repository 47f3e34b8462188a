"""What a screen has seen of a match of Cook-Off. No sentence of its turns names a tile's place (C18)."""

from collections import Counter

from kitchen_tui.games import history
from kitchen_tui.games.api import Event
from kitchen_tui.games.cookoff import events, telling
from kitchen_tui.games.cookoff.deck import EXTRA_FLIP, TO_THE_COUNTER, Deck
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.history import TurnSummary, best_dish, still_held
from kitchen_tui.games.scene import EventText, Scene
from kitchen_tui.text import all_of, tr, trn

AID_TILES = 6


class History(history.History[Deck, View]):
    """Adds the memory aid's tiles, and the tallies for the ending."""

    def __init__(self) -> None:
        super().__init__()
        self._flipped: dict[str, str] = {}  # in this turn, and not yet cooked
        self._turned_back: dict[str, str] = {}  # in earlier turns, the latest last
        self._claim: EventText | None = None  # what becomes of it takes its place
        self._miss: EventText | None = None  # "cooked nothing", which a discard joins
        self._goodies = 0  # in the last claim
        self._attempts = 0  # dishes claimed in this turn
        self._burns: Counter[int] = Counter()
        self._flips: Counter[int] = Counter()
        self._cooked: Counter[int] = Counter()  # tiles
        self._remembered: Counter[int] = Counter()  # those of them that an earlier turn had shown

    def aid(self, view: View) -> dict[str, str]:
        """The last few tiles that were turned back and still lie face down."""
        last = list(self._turned_back.items())[-AID_TILES:]
        return {at: name for at, name in last if at not in view.face_up and at not in view.holes}

    def reminders(self, scene: Scene[Deck, View], *, aided: bool) -> list[str]:
        tiles = [f"{at} {scene.label(name)}" for at, name in self.aid(scene.view).items()]
        return [tr("Memory aid: {tiles}.", tiles=all_of(tiles))] if aided and tiles else []

    def _opens_a_turn(self, view: View) -> bool:
        return view.step == "flip" and not view.face_up

    def _note(self, scene: Scene[Deck, View], event: Event, turn: TurnSummary) -> None:
        match event:
            case events.Flipped(seat, at, ingredient):
                self._flipped[at] = ingredient
                self._flips[seat] += 1
            case events.PlayedExtraFlip(seat):
                turn.add(telling.played(scene, seat, EXTRA_FLIP))
            case events.Asked(seat):
                turn.add(telling.played(scene, seat, TO_THE_COUNTER))
            case events.Gave(seat, recipe):
                turn.add(_gave_up(scene, seat, recipe))
            case events.Claimed(seat, recipe, goodies):
                self._attempts += 1
                self._goodies = goodies
                self._claim = turn.add(telling.claimed(scene, seat, recipe, goodies))
            case events.Burned(seat, claimant, recipe):
                self._burns[seat] += 1
                turn.take_back(self._claim)
                turn.add(telling.burned(scene, seat, claimant, recipe), "alarm")
            case events.Served(seat, recipe, price):
                self._count_cooked(seat, scene.view.holes)
                turn.take_back(self._claim)
                turn.add(telling.served(scene, seat, recipe, price, self._goodies), "good")
            case events.TurnedBack(seat):
                if self._flipped and not (self._attempts or scene.view.served):
                    self._miss = turn.add(scene.tr_for(seat, "You cooked nothing.", "{name} cooked nothing."))
                earlier = {at: name for at, name in self._turned_back.items() if at not in self._flipped}
                self._turned_back, self._flipped, self._attempts = earlier | self._flipped, {}, 0
            case events.Discarded(seat, card):
                if turn.take_back(self._miss):
                    turn.add(_missed_and_discarded(scene, seat, card))
                else:
                    turn.add(telling.discarded(scene, seat, card))

    def _count_cooked(self, seat: int, holes: list[str]) -> None:
        for at in self._flipped.keys() & holes:
            del self._flipped[at]
            self._cooked[seat] += 1
            self._remembered[seat] += self._turned_back.pop(at, None) is not None

    def _remark(self, scene: Scene[Deck, View], seat: int, *, whole: bool) -> list[str]:
        chef, facts = scene.view.chefs[seat], []
        if chef.dishes:
            best = max((scene.deck.recipe[dish.recipe] for dish in chef.dishes), key=lambda it: it.price)
            facts.append(best_dish(scene.label(best.name)))
        if whole and self._remembered[seat]:
            # Translators: a remark about a player at the end, who may be "You".
            facts.append(
                trn(
                    "remembered {some} of {count} tile",
                    "remembered {some} of {count} tiles",
                    self._cooked[seat],
                    some=self._remembered[seat],
                )
            )
        if whole and self._burns[seat]:
            # Translators: how many of that card a player used.
            facts.append(trn("{count} Burn!", "{count} Burn!", self._burns[seat]))
        if goodies := sum(len(dish.goodies) for dish in chef.dishes):
            facts.append(telling.some_goodies(goodies))
        if whole and not chef.dishes and self._flips[seat]:
            # Translators: a remark about a player at the end, who may be "You".
            facts.append(trn("flipped {count} tile", "flipped {count} tiles", self._flips[seat]))
        return facts or [still_held(chef.cards)]


def _gave_up(scene: Scene[Deck, View], seat: int, recipe: str | None) -> str:
    if recipe is None:
        return scene.tr_for(seat, "You had no recipe.", "{name} had no recipe.")
    return scene.tr_for(seat, "You gave up {dish}.", "{name} gave up {dish}.", dish=scene.label(recipe))


def _missed_and_discarded(scene: Scene[Deck, View], seat: int, card: str) -> str:
    """The commonest turn, which should take one line of the log."""
    if card in scene.deck.recipe:
        return scene.tr_for(
            seat,
            "You cooked nothing and put {dish} on the counter.",
            "{name} cooked nothing and put {dish} on the counter.",
            dish=scene.label(card),
        )
    return scene.tr_for(
        seat,
        "You cooked nothing and discarded {card}.",
        "{name} cooked nothing and discarded {card}.",
        card=scene.label(card),
    )
