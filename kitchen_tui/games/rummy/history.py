"""What a screen has seen of a match of Recipe Rummy."""

from collections import Counter, defaultdict

from kitchen_tui.games import history
from kitchen_tui.games.api import Event
from kitchen_tui.games.history import Deed
from kitchen_tui.games.phrases import count, listing
from kitchen_tui.games.rummy import events
from kitchen_tui.games.rummy.deck import Deck
from kitchen_tui.games.rummy.view import View
from kitchen_tui.games.rummy.wording import a_card
from kitchen_tui.games.scene import Scene


class History(history.History[Deck, View]):
    """Adds what each cook has taken from the discard pile, and the tallies for the ending."""

    def __init__(self) -> None:
        super().__init__()
        self._taken: defaultdict[tuple[int, int], list[str]] = defaultdict(list)  # by seat and recipes done
        self._takes: Counter[int] = Counter()
        self._swaps: Counter[int] = Counter()

    def taken(self, view: View, seat: int) -> list[str]:
        """The discards that a cook took for their present recipe, and has not given up again."""
        return self._taken[seat, len(view.cooks[seat].dishes)]

    def reminders(self, scene: Scene[Deck, View], *, aided: bool) -> list[str]:
        rivals = [seat for seat in range(len(scene.names)) if seat != scene.you]
        taken = {scene.who(seat): self.taken(scene.view, seat) for seat in rivals}
        return [
            f"For this recipe, {who} has taken {listing(cards)}." for who, cards in taken.items() if cards
        ]

    def _opens_a_turn(self, view: View) -> bool:
        return view.step == "draw"

    def _note(self, scene: Scene[Deck, View], event: Event, deeds: list[Deed]) -> None:
        match event:
            case events.Drew(seat):
                deeds.append(Deed(scene.who(seat), "drew"))
            case events.Took(seat, card):
                self.taken(scene.view, seat).append(card)
                self._takes[seat] += 1
                deeds.append(Deed(scene.who(seat), f"took {a_card(card)}"))
            case events.Swapped(seat, card, owner):
                self._give_up(scene.view, seat, card)
                self._swaps[seat] += 1
                deeds.append(Deed(scene.who(seat), f"swapped {card} for {scene.whose(owner)} wildcard"))
            case events.LaidDown(seat, dish):
                deeds.append(Deed(scene.who(seat), f"finished {dish.recipe}", "good"))
            case events.Reshuffled():
                deeds.append(Deed("The discards", "were shuffled into a new deck"))
            case events.Discarded(seat, card):
                self._give_up(scene.view, seat, card)
                deeds.append(Deed(scene.who(seat), f"threw {a_card(card)}"))

    def _give_up(self, view: View, seat: int, card: str) -> None:
        if card in (taken := self.taken(view, seat)):
            taken.remove(card)

    def _remark(self, scene: Scene[Deck, View], seat: int, *, whole: bool) -> list[str]:
        cook, facts = scene.view.cooks[seat], []
        if cook.dishes:
            best = max((scene.deck.recipe[dish.recipe] for dish in cook.dishes), key=lambda it: it.corner)
            facts.append(f"best dish {best.name}")
        if whole and self._swaps[seat]:
            facts.append(f"won {count(self._swaps[seat], 'wildcard')}")
        if whole and self._takes[seat]:
            facts.append(f"took {count(self._takes[seat], 'discard')}")
        return facts or [f"still had {count(cook.cards, 'card')} in hand"]
