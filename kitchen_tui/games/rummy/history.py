"""What a screen has seen of a match of Recipe Rummy."""

from collections import Counter, defaultdict

from kitchen_tui.games import history
from kitchen_tui.games.api import Event
from kitchen_tui.games.history import TurnSummary, best_dish, still_held
from kitchen_tui.games.rummy import events, telling
from kitchen_tui.games.rummy.deck import Deck
from kitchen_tui.games.rummy.telling import a_card
from kitchen_tui.games.rummy.view import View
from kitchen_tui.games.scene import EventText, Scene
from kitchen_tui.text import all_of, tr, trn


class History(history.History[Deck, View]):
    """Adds what each cook has taken from the discard pile, and the tallies for the ending."""

    def __init__(self) -> None:
        super().__init__()
        self._taken: defaultdict[tuple[int, int], list[str]] = defaultdict(list)  # by seat and recipes done
        self._draw: EventText | None = None  # how this turn began, which a discard joins
        self._drawn: str | None = None  # the card, if it came from the discard pile
        self._takes: Counter[int] = Counter()
        self._swaps: Counter[int] = Counter()

    def taken(self, view: View, seat: int) -> list[str]:
        """The discards that a cook took for their present recipe, and has not given up again."""
        return self._taken[seat, len(view.cooks[seat].dishes)]

    def reminders(self, scene: Scene[Deck, View], *, aided: bool) -> list[str]:
        rivals = [seat for seat in range(len(scene.names)) if seat != scene.you]
        lines = []
        for seat in rivals:
            if cards := all_of(map(scene.label, self.taken(scene.view, seat))):
                lines.append(
                    tr("For this recipe, {name} has taken {cards}.", name=scene.names[seat], cards=cards)
                )
        return lines

    def _opens_a_turn(self, view: View) -> bool:
        return view.step == "draw"

    def _note(self, scene: Scene[Deck, View], event: Event, turn: TurnSummary) -> None:
        match event:
            case events.Drew(seat):
                self._draw, self._drawn = turn.add(scene.tr_for(seat, "You drew.", "{name} drew.")), None
            case events.Took(seat, card):
                self.taken(scene.view, seat).append(card)
                self._takes[seat] += 1
                took = scene.tr_for(
                    seat, "You took {card}.", "{name} took {card}.", card=a_card(scene.deck, card)
                )
                self._draw, self._drawn = turn.add(took), card
            case events.Swapped(seat, card):
                self._give_up(scene.view, seat, card)
                self._swaps[seat] += 1
                turn.add(_swapped(scene, event))
            case events.LaidDown(seat, dish):
                turn.add(telling.finished(scene, seat, dish.recipe), "good")
            case events.Reshuffled():
                turn.add(tr("The discards were shuffled into a new deck."))
            case events.Discarded(seat, card):
                self._give_up(scene.view, seat, card)
                if turn.take_back(self._draw):
                    turn.add(_drew_and_threw(scene, seat, self._drawn, card))
                else:
                    turn.add(telling.threw(scene, seat, card))

    def _give_up(self, view: View, seat: int, card: str) -> None:
        if card in (taken := self.taken(view, seat)):
            taken.remove(card)

    def _remark(self, scene: Scene[Deck, View], seat: int, *, whole: bool) -> list[str]:
        cook, facts = scene.view.cooks[seat], []
        if cook.dishes:
            best = max((scene.deck.recipe[dish.recipe] for dish in cook.dishes), key=lambda it: it.corner)
            facts.append(best_dish(scene.label(best.name)))
        if whole and self._swaps[seat]:
            # Translators: a remark about a player at the end, who may be "You".
            facts.append(trn("won {count} wildcard", "won {count} wildcards", self._swaps[seat]))
        if whole and self._takes[seat]:
            # Translators: a remark about a player at the end, who may be "You".
            facts.append(trn("took {count} discard", "took {count} discards", self._takes[seat]))
        return facts or [still_held(cook.cards)]


def _swapped(scene: Scene[Deck, View], event: events.Swapped) -> str:
    card = scene.label(event.card)
    if event.owner == scene.you:
        return scene.tr_for(
            event.seat,
            "You swapped {card} for your wildcard.",
            "{name} swapped {card} for your wildcard.",
            card=card,
        )
    return scene.tr_for(
        event.seat,
        "You swapped {card} for {owner}'s wildcard.",
        "{name} swapped {card} for {owner}'s wildcard.",
        card=card,
        owner=scene.names[event.owner],
    )


def _drew_and_threw(scene: Scene[Deck, View], seat: int, taken: str | None, thrown: str) -> str:
    """The commonest turn, which should take one line of the log."""
    card = a_card(scene.deck, thrown)
    if taken is None:
        # Translators: they drew some card from the deck, and {card} is the one that they threw away.
        return scene.tr_for(seat, "You drew and threw {card}.", "{name} drew and threw {card}.", card=card)
    return scene.tr_for(
        seat,
        "You took {taken} and threw {card}.",
        "{name} took {taken} and threw {card}.",
        taken=a_card(scene.deck, taken),
        card=card,
    )
