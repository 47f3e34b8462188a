"""What a screen has seen of a match of Cook-Off. No sentence of its turns names a tile's place (C18)."""

from collections import Counter

from kitchen_tui.games import history
from kitchen_tui.games.api import Event
from kitchen_tui.games.cookoff import events
from kitchen_tui.games.cookoff.deck import BURN, EXTRA_FLIP, EXTRA_GOODIES, TO_THE_COUNTER, Deck
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.cookoff.wording import with_goodies
from kitchen_tui.games.history import Deed
from kitchen_tui.games.phrases import count, listing
from kitchen_tui.games.scene import Scene

AID_TILES = 6


class History(history.History[Deck, View]):
    """Adds the memory aid's tiles, and the tallies for the ending."""

    def __init__(self) -> None:
        super().__init__()
        self._flipped: dict[str, str] = {}  # in this turn, and not yet cooked
        self._turned_back: dict[str, str] = {}  # in earlier turns, the latest last
        self._claim: Deed | None = None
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
        tiles = [f"{at} {name}" for at, name in self.aid(scene.view).items()]
        return [f"Memory aid: {listing(tiles)}."] if aided and tiles else []

    def _opens_a_turn(self, view: View) -> bool:
        return view.step == "flip" and not view.face_up

    def _note(self, scene: Scene[Deck, View], event: Event, deeds: list[Deed]) -> None:
        match event:
            case events.Flipped(seat, at, ingredient):
                self._flipped[at] = ingredient
                self._flips[seat] += 1
            case events.PlayedExtraFlip(seat):
                deeds.append(Deed(scene.who(seat), f"played {EXTRA_FLIP}"))
            case events.Asked(seat):
                deeds.append(Deed(scene.who(seat), f"played {TO_THE_COUNTER}"))
            case events.Gave(seat, recipe):
                deeds.append(Deed(scene.who(seat), f"gave up {recipe}" if recipe else "had no recipe"))
            case events.Claimed(seat, recipe, goodies):
                self._attempts += 1
                self._goodies = goodies
                self._claim = Deed(scene.who(seat), f"claimed {recipe}{with_goodies(goodies)}")
                deeds.append(self._claim)
            case events.Burned(seat, claimant, recipe):
                self._burns[seat] += 1
                self._settle_claim(deeds)
                deeds.append(Deed(scene.who(seat), f"burned {scene.whose(claimant)} {recipe}", "alarm"))
            case events.Served(seat, recipe, price):
                self._count_cooked(seat, scene.view.holes)
                who = self._settle_claim(deeds) or scene.who(seat)
                deeds.append(Deed(who, f"served {recipe}{with_goodies(self._goodies)} for ${price}", "good"))
            case events.TurnedBack(seat):
                if self._flipped and not (self._attempts or scene.view.served):
                    deeds.append(Deed(scene.who(seat), "cooked nothing"))
                earlier = {at: name for at, name in self._turned_back.items() if at not in self._flipped}
                self._turned_back, self._flipped, self._attempts = earlier | self._flipped, {}, 0
            case events.Discarded(seat, card):
                what = f"put {card} on the counter" if card in scene.deck.recipe else f"discarded {card}"
                deeds.append(Deed(scene.who(seat), what))

    def _settle_claim(self, deeds: list[Deed]) -> str | None:
        """What became of a claim takes its place. Returns who made it, if that was seen."""
        return deeds.pop().who if deeds and deeds[-1] is self._claim else None

    def _count_cooked(self, seat: int, holes: list[str]) -> None:
        for at in self._flipped.keys() & holes:
            del self._flipped[at]
            self._cooked[seat] += 1
            self._remembered[seat] += self._turned_back.pop(at, None) is not None

    def _remark(self, scene: Scene[Deck, View], seat: int, *, whole: bool) -> list[str]:
        chef, facts = scene.view.chefs[seat], []
        if chef.dishes:
            best = max((scene.deck.recipe[dish.recipe] for dish in chef.dishes), key=lambda it: it.price)
            facts.append(f"best dish {best.name}")
        if whole and self._remembered[seat]:
            facts.append(f"remembered {self._remembered[seat]} of {count(self._cooked[seat], 'tile')}")
        if whole and self._burns[seat]:
            facts.append(f"{self._burns[seat]} {BURN}")
        if goodies := sum(len(dish.goodies) for dish in chef.dishes):
            facts.append(f"{goodies} {EXTRA_GOODIES}")
        if whole and not chef.dishes and self._flips[seat]:
            facts.append(f"flipped {count(self._flips[seat], 'tile')}")
        return facts or [f"still had {count(chef.cards, 'card')} in hand"]
