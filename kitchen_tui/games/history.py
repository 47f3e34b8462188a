"""What one screen has seen of a match: each turn in a sentence or two, and a remark for the ending."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic

from kitchen_tui.games.api import Event
from kitchen_tui.games.phrases import entry, moved_for
from kitchen_tui.games.scene import AutoMove, D, EventText, Scene, Tone, V
from kitchen_tui.text import retell, sentences, series, tr, trn


@dataclass(eq=False)
class TurnSummary:
    """It grows while its turn is being played."""

    seat: int
    deeds: list[EventText] = field(default_factory=list)  # a whole sentence each
    automatic: set[AutoMove] = field(default_factory=set)  # the clock and stand-ins that it has named

    def told(self) -> EventText:
        """In the language that the reader has now. The tone is that of the last notable deed."""
        tones = [deed.tone for deed in self.deeds if deed.tone != "plain"]
        return EventText(
            sentences(*(retell(deed.text) for deed in self.deeds)), tones[-1] if tones else "plain"
        )

    def add(self, text: str, tone: Tone = "plain") -> EventText:
        self.deeds.append(deed := EventText(text, tone))
        return deed

    def take_back(self, deed: EventText | None) -> bool:
        """Drop a deed if it is the latest, so that one sentence can tell it and its sequel."""
        if not self.deeds or self.deeds[-1] is not deed:
            return False
        self.deeds.pop()
        return True


class History(ABC, Generic[D, V]):
    """It is made from events, which are public, so nothing in it depends on a hand."""

    def __init__(self) -> None:
        self.turns: list[TurnSummary] = []
        self._missed = False

    def see(self, scene: Scene[D, V], events: Sequence[Event]) -> TurnSummary:
        """Take each scene in order, with the events that led to it. Returns the turn that they were in."""
        if not self.turns:
            self._missed = not self._opens_a_turn(scene.view)
            self.turns.append(TurnSummary(scene.view.turn))
        turn = self.turns[-1]
        if scene.auto and scene.auto not in turn.automatic and (words := moved_for(scene, events)):
            turn.automatic.add(scene.auto)
            turn.add(words)
        for event in events:
            self._note(scene.for_onlookers(), event, turn)
        if scene.view.turn != turn.seat:
            self.turns.append(TurnSummary(scene.view.turn))
        return turn

    def interrupt(self) -> None:
        """Some events may have been lost with the connection."""
        self._missed = True

    def last_round(self) -> list[TurnSummary]:
        """Each seat's latest turn that has anything to tell, the oldest first."""
        latest = {turn.seat: turn for turn in self.turns if turn.deeds}
        return sorted(latest.values(), key=self.turns.index)

    def remark(self, scene: Scene[D, V], seat: int) -> list[str]:
        """True things to say of a player once the game is over, in a few words each, the best first."""
        outcome = scene.view.outcome
        whole = outcome is not None and outcome.turns == len(self.turns) and not self._missed
        return self._remark(scene, seat, whole=whole)

    def remarks(self, scene: Scene[D, V]) -> list[str]:
        """A sentence for each player, from first place down. There is none until the game is over."""
        seats = [standing.seat for standing in scene.view.outcome.ranking] if scene.view.outcome else []
        return [entry(scene.player(seat), series(self.remark(scene, seat))) for seat in seats]

    def reminders(self, scene: Scene[D, V], *, aided: bool) -> list[str]:
        """What the board keeps in sight from earlier turns, in sentences for the line mode."""
        return []

    @abstractmethod
    def _opens_a_turn(self, view: V) -> bool: ...

    @abstractmethod
    def _note(self, scene: Scene[D, V], event: Event, turn: TurnSummary) -> None:
        """Add an event to the turn that it happened in."""

    @abstractmethod
    def _remark(self, scene: Scene[D, V], seat: int, *, whole: bool) -> list[str]:
        """Never empty. Events may be counted only if the `whole` match was seen."""


def best_dish(name: str) -> str:
    # Translators: a remark about a player at the end: "Ann: best dish Pizza, took 2 discards."
    return tr("best dish {dish}", dish=name)


def still_held(cards: int) -> str:
    # Translators: a remark about a player at the end, who may be "You".
    return trn("still had {count} card in hand", "still had {count} cards in hand", cards)
