"""Who has the screen at a shared terminal, and whose hand is uncovered."""

from collections.abc import Sequence
from dataclasses import replace

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.game import Game
from kitchen_tui.games.scene import AnyScene, Shared
from kitchen_tui.games.sharing import Cover, Interrupt, Look
from kitchen_tui.text import tr
from net.errors import Refusal


class Curtain:
    """Takes the scenes of all who share a terminal, and gives the one scene that it may show.

    That scene holds at most one hand, and none until its owner asks. Whatever is drawn or said from it can
    therefore give nothing away. One curtain serves one match.
    """

    def __init__(self, game: Game) -> None:
        self._sharing = game.sharing
        self._public: AnyScene
        self._scenes: dict[int, AnyScene] = {}  # by seat
        self._uncovered: int | None = None
        self._answered: set[int] = set()  # their answer to the window is on its way
        self._called: object = None  # the turn, and who was asked in it

    def follow(self, scenes: Sequence[AnyScene], events: Sequence[Event]) -> None:
        """Take everyone's scene of the same moment, and the events that led to it."""
        view = self._sharing.public(scenes[0].view)
        self._public = replace(scenes[0], view=view, seat=None, legal=(), shared=Shared(view))
        self._scenes = {scene.seat: scene for scene in scenes if scene.seat is not None}
        self._answered &= set() if events else {seat for seat, it in self._scenes.items() if it.legal}
        called = view.turn, self.asked() or [view.turn]
        if called != self._called and (events or self.asked()):  # a pause asks nobody, and changes nothing
            self._called, self._uncovered = called, None
        if view.outcome or self._uncovered not in self._scenes or any(map(self._sharing.all_watch, events)):
            self._uncovered = None

    def scene(self, *, open_hands: bool) -> AnyScene:
        public, asked = self._public, self.asked()
        window = self._sharing.window(public.view)
        holder = asked[0] if asked and not window else None
        shown = self._uncovered
        if shown is None and open_hands and not public.view.outcome:
            shown = public.view.turn if holder is None else holder
        scene = public
        if shown in self._scenes:
            shared = Shared(public.view, shown, can_cover=shown == self._uncovered)
            scene = replace(self._scenes[shown], shared=shared)
        if not asked or (scene.seat is not None and (not window or shown == self._uncovered)):
            return scene
        if window:
            legal = [window.decline, *map(Interrupt, asked)]
        else:
            legal = [*self._sharing.open_moves(public, self._scenes[asked[0]].legal), Look(asked[0])]
        words = self._sharing.call(replace(public, legal=legal), asked)
        return replace(scene, legal=legal, shared=Shared(public.view, holder, words))

    def choose(self, move: Move, shown: AnyScene) -> list[tuple[int, Move]]:
        """Act on a move made in the scene that is `shown`. Returns the seats' moves to send to the table."""
        window = self._sharing.window(shown.view)
        assert shown.shared
        match move:
            case Look(seat) if seat in self._scenes:
                self._uncovered = seat
                return []
            case Cover():
                self.cover()
                return []
            case Interrupt(seat) if window and move in shown.legal:
                if window.interrupt not in self._scenes[seat].legal:
                    name, card = shown.names[seat], shown.label(window.card)
                    raise Refusal("illegal_move", tr("{name} holds no {card} card.", name=name, card=card))
                self._answered.update(self.asked())
                return [(seat, window.interrupt)]
            case _ if window and shown.shared.words and move in shown.legal:  # nobody interrupts
                asked = self.asked()
                self._answered.update(asked)
                return [(seat, move) for seat in asked]
            case _ if shown.shared.holder is not None and (shown.seat is not None or move in shown.legal):
                if window and move in shown.legal:
                    self._uncovered = None
                return [(shown.shared.holder, move)]
        # The table is not asked, since it would word its refusal from the hand.
        raise Refusal("illegal_move", self._sharing.why_not(shown, move))

    def cover(self) -> None:
        self._uncovered = None

    def ask_again(self, seat: int | None) -> bool:
        """The table has refused this seat. Returns whether that reopens a question."""
        if seat not in self._answered:
            return False
        self._answered.remove(seat)
        return True

    def asked(self) -> list[int]:
        """The seats here that have a question open."""
        return sorted(
            seat for seat, scene in self._scenes.items() if scene.legal and seat not in self._answered
        )
