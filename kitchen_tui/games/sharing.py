"""What a game must say for several people to play it at one terminal."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

from msgspec.structs import replace

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.phrases import wait_for_turn
from kitchen_tui.games.scene import AnyScene, D, Scene, V
from kitchen_tui.text import tr

# These three moves are answered at the terminal, and never reach a table.


class Look(Move, frozen=True):
    """Uncover this seat's hand."""

    seat: int


class Cover(Move, frozen=True):
    """Turn the uncovered hand face down."""


class Interrupt(Move, frozen=True):
    """This seat takes up the offer of the open `Window`."""

    seat: int


class Window(NamedTuple):
    """A question that is put to every rival at once, whatever they hold."""

    interrupt: Move
    decline: Move
    card: str  # what it takes to interrupt


class Sharing(Generic[D, V]):
    """As it stands, it suits a game in which every move needs the hand. Its scenes never hold one."""

    window_option = ""  # the key of the option that times its window

    def public(self, view: V) -> V:
        """A seat's view as a watcher has it."""
        return replace(view, hand=None)

    def open_moves(self, scene: Scene[D, V], legal: Sequence[Move]) -> list[Move]:
        """Those of the legal moves that would be legal with any hand."""
        return []

    def all_watch(self, event: Event) -> bool:
        """Whether everyone must be free to look at the screen after this."""
        return False

    def window(self, view: V) -> Window | None:
        return None

    def call(self, scene: Scene[D, V], seats: Sequence[int]) -> str:
        """What to tell the people who are asked for a move while their hands are covered."""
        return tr("{name}'s turn. Others, look away.", name=scene.names[seats[0]])

    def why_not(self, scene: AnyScene, move: Move) -> str:
        """Why a move cannot be made while every hand is covered."""
        if scene.shared and scene.shared.holder is not None:
            return tr("{name}'s cards are face down. Show them first.", name=scene.names[scene.shared.holder])
        return wait_for_turn(scene)
