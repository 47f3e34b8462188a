"""What one screen has seen of a match: each turn in a sentence or two, and a remark for the ending."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Generic, NamedTuple

from kitchen_tui.games.api import Event
from kitchen_tui.games.phrases import listing
from kitchen_tui.games.scene import D, EventText, Scene, Tone, V


class Deed(NamedTuple):
    who: str
    what: str
    tone: Tone = "plain"


@dataclass(eq=False)
class TurnSummary:
    """It grows while its turn is being played."""

    seat: int
    deeds: list[Deed] = field(default_factory=list)

    def told(self) -> EventText:
        """One person's deeds in a row share a sentence. The tone is that of the last notable deed."""
        runs = groupby(self.deeds, lambda deed: deed.who)
        text = " ".join(f"{who} {listing(deed.what for deed in run)}." for who, run in runs)
        tones = [deed.tone for deed in self.deeds if deed.tone != "plain"]
        return EventText(text.replace("!.", "!"), tones[-1] if tones else "plain")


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
        for event in events:
            self._note(scene.overheard().credited(), event, turn.deeds)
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
        return [
            f"{scene.who(seat)}: {', '.join(self.remark(scene, seat))}.".replace("!.", "!") for seat in seats
        ]

    def reminders(self, scene: Scene[D, V], *, aided: bool) -> list[str]:
        """What the board keeps in sight from earlier turns, in sentences for the line mode."""
        return []

    @abstractmethod
    def _opens_a_turn(self, view: V) -> bool: ...

    @abstractmethod
    def _note(self, scene: Scene[D, V], event: Event, deeds: list[Deed]) -> None:
        """Add an event to the deeds of the turn that it happened in."""

    @abstractmethod
    def _remark(self, scene: Scene[D, V], seat: int, *, whole: bool) -> list[str]:
        """Never empty. Events may be counted only if the `whole` match was seen."""
