"""The presenter of a finished game, for the terminal and the page.

It shows the record on an ordinary board, in one of two ways. The *replay* goes through the moves. The
*review* goes through the few moments that mattered to some of the players. Either can turn into the other.
A front end draws `board`, with `title` and `place` beside it, and gives `perform` each choice.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from kitchen_tui import games
from kitchen_tui.games import review
from kitchen_tui.games.review import Moment
from kitchen_tui.present.board.items import NAME_ROOM
from kitchen_tui.present.board.presenter import BoardPresenter
from kitchen_tui.present.board.state import Caption
from kitchen_tui.present.commands import Choice, Command, Leave, OpenReplay, OpenReview
from kitchen_tui.present.items import Item, Menu
from kitchen_tui.present.names import shortened
from kitchen_tui.present.replay.commands import (
    STRIDES,
    Jump,
    NextPace,
    NextSeat,
    NextStride,
    OpenReplayMenu,
    PlayOrPause,
    Step,
    StepOnce,
    Stride,
)
from kitchen_tui.present.replay.opening import LookBack, review_item
from kitchen_tui.present.replay.playback import Playback, review_of
from kitchen_tui.text import sentences, series, tr, trc

T = TypeVar("T")


class ReplayPresenter:
    """`command` is given what the board's buttons ask for. Call `start`, and `pause` when it is closed."""

    def __init__(
        self, opened: LookBack, command: Callable[[Command], object], key_for: Callable[[Choice], str]
    ) -> None:
        self.replay = opened.replay
        self.board = BoardPresenter(self.replay.game, command=command)
        self.playback = Playback(self.replay, self.show)
        self.listener: Callable[[], object] = lambda: None
        self.is_review = opened.is_review
        self.stride: Stride = "move"
        self._own_seats, self._you, self._key_for = opened.seats, opened.you, key_for
        self._review: list[Moment] = []
        self._shown: tuple[int, int | None] | None = None  # the step and the seat, unless it was a moment

    def start(self) -> None:
        self.perform(OpenReview() if self.is_review else PlayOrPause())

    def pause(self) -> None:
        self.playback.pause()
        self.board.offer(self._buttons())

    def perform(self, choice: Choice) -> None:
        playback = self.playback
        match choice:
            case OpenReview():
                self._start_review(self._own_seats if playback.seat is None else [playback.seat])
            case OpenReplay():
                self.is_review, playback.seat = False, None
                playback.go(0)
                playback.play()
            case PlayOrPause() if playback.is_playing:
                playback.pause()
            case PlayOrPause():
                self.is_review = False
                playback.play()
            case Step(by, None | "moment") if self.is_review and playback.moment:
                playback.go_to(_after(playback.moment, self._review[::by]))
            case Step(by, stride):
                self.is_review = False
                playback.jump(by, stride or self.stride)
            case Jump(to_end):
                self.is_review = False
                playback.go(playback.last if to_end else 0)
            case NextSeat() if self.is_review and playback.moment:
                self._start_review([_after(playback.moment.seat, range(len(self.replay.names)))])
            case NextSeat():
                playback.seat = _after(playback.seat, [None, *range(len(self.replay.names))])
                playback.moment = None
            case NextStride():
                self.stride = _after(self.stride, STRIDES)
            case NextPace():
                playback.pace = _after(playback.pace, games.PACES)
        self.show()

    def _start_review(self, seats: Sequence[int]) -> None:
        self.is_review, self._review = True, review_of(self.replay, seats)
        self.playback.go_to(self._review[0])

    # What to show

    def show(self) -> None:
        """Bring the board up to date. Call it too when the language has changed."""
        replay, board, step, seat = self.replay, self.board, self.playback.step, self.playback.seat
        moment = self.playback.moment
        board.state.caption, board.state.commands = self._caption(), self._buttons()
        if moment:
            self._recall(step, moment.seat, is_you=moment.seat == self._you)
            board.show(replay.scene_of(moment, is_you=moment.seat == self._you))
        elif self._shown == (step, seat):
            board.show(replay.scene(step, seat))
        elif self._is_next_move(step, seat):
            board.show(replay.scene(step, seat), replay.events(step))
        else:
            self._recall(step, seat, is_you=False)
            board.show(replay.scene(step, seat))
        self._shown = None if moment else (step, seat)
        self.listener()

    def _is_next_move(self, step: int, seat: int | None) -> bool:
        if self._shown is None or self._shown[1] != seat or self._shown[0] >= step:
            return False
        return not any(map(self.replay.events, range(self._shown[0] + 1, step)))

    def _recall(self, step: int, seat: int | None, *, is_you: bool) -> None:
        replay = self.replay
        seen = (past for past in range(step + 1) if past == 0 or replay.events(past))
        self.board.recall(
            (replay.scene(past, seat or 0, is_you=is_you), replay.events(past)) for past in seen
        )

    def _caption(self) -> Caption | None:
        """At the end of the replay, the board has its own words."""
        replay, step, moment = self.replay, self.playback.step, self.playback.moment
        if moment:
            words = replay.tell(moment, is_you=moment.seat == self._you)
            return Caption(_badge(moment), "good" if moment.is_praise else "accent", words)
        if step == self.playback.last:
            return None
        turn = replay.scene(step, 0).view.turn
        badge = tr("{name}'s turn", name=shortened(tuple(replay.names), NAME_ROOM)[turn])
        told = [line.text for line in replay.told(step, self.playback.seat)]
        return Caption(badge, turn, sentences(*told) if step else tr("This is the deal."))

    def title(self, *, is_narrow: bool) -> str:
        names, seat, moment = self.replay.names, self.playback.seat, self.playback.moment
        if self.is_review and moment:
            own = [it for it in self._review if it.seat == moment.seat]
            name, number = names[moment.seat], own.index(moment) + 1
            if is_narrow:
                # Translators: which of a player's moments the review is showing.
                return tr("{name}, {number} of {all}", name=name, number=number, all=len(own))
            return tr("Review for {name}, {number} of {all}", name=name, number=number, all=len(own))
        if moment:
            seat = moment.seat
        if seat is None:
            return tr("everything face up") if is_narrow else tr("Replay, everything face up")
        if is_narrow:
            return tr("as {name} saw it", name=names[seat])
        return tr("Replay, as {name} saw it", name=names[seat])

    def place(self, *, is_narrow: bool) -> str:
        step, last, pace = self.playback.step, self.playback.last, self.playback.pace
        if is_narrow:
            return f"{step}/{last}"
        words = tr("move {step} of {last}", step=step, last=last)
        return words if pace == "normal" or self.is_review else series([games.pace_label(pace), words])

    def _buttons(self) -> list[Item]:
        """A keyboard shows those that have a `key`."""
        menu = Item("menu", tr("Menu"), OpenReplayMenu())
        if self.is_review:
            watch = self._keyed("play", tr("Watch from here"), PlayOrPause())
            if self.playback.step == self.playback.last:
                watch = self._keyed("play", tr("Watch the game"), PlayOrPause())
            is_last = self.playback.moment in self._review[-1:]
            return [
                Item("back", tr("Back"), StepOnce(-1)),
                Item("next", tr("Next"), StepOnce(1), role="text" if is_last else "good"),
                watch,
                menu,
            ]
        strides = {
            "move": tr("By move"),
            "turn": tr("By turn"),
            "dish": tr("By dish"),
            "moment": tr("By moment"),
        }
        play = trc("a replay", "Pause") if self.playback.is_playing else trc("a replay", "Play")
        return [
            Item("back", tr("Back"), Step(-1)),
            self._keyed("play", play, PlayOrPause()),
            Item("next", tr("Next"), Step(1)),
            self._keyed("stride", strides[self.stride], NextStride()),
            menu,
        ]

    def _keyed(self, name: str, label: str, command: Command) -> Item:
        return Item(name, label, command, key=self._key_for(command))

    def menu(self, extras: Sequence[Item] = ()) -> Menu:
        """`extras` are the front end's own rows."""
        names, playback = self.replay.names, self.playback
        if self.is_review and playback.moment:
            rows = [
                Item("whose", tr("Whose review"), NextSeat(), names[playback.moment.seat], switch=True),
                Item("replay", tr("Watch the game"), OpenReplay()),
            ]
            close = Item("leave", tr("Close the review"), Leave())
            return Menu(tr("Review"), [*rows, *extras, close], out=tr("Back"))
        whose = tr("everything face up") if playback.seat is None else names[playback.seat]
        hint = tr("Each seat in turn, then everything face up.")
        rows = [
            Item("whose", tr("Whose view"), NextSeat(), whose, hint, switch=True),
            Item("pace", trc("a replay", "Speed"), NextPace(), games.pace_label(playback.pace), switch=True),
            review_item(),
            Item("deal", tr("Go to the deal"), Jump(to_end=False)),
            Item("end", tr("Go to the end"), Jump(to_end=True)),
        ]
        close = Item("leave", tr("Close the replay"), Leave())
        return Menu(tr("Replay"), [*rows, *extras, close], out=tr("Back"))


def _badge(moment: Moment) -> str:
    # Translators: a badge before a sentence of a game's review. Keep it short.
    badges = {
        review.BEST_MOVE: tr("BEST MOVE"),
        review.GOOD_MOVE: tr("GOOD MOVE"),
        review.LUCK: tr("BAD LUCK"),
        review.MOSTLY_LUCK: tr("BAD LUCK"),
        review.QUIET: tr("GAME OVER"),
    }
    # Translators: a badge before a sentence about a chance that a player missed. Keep it short and kind.
    return badges.get(moment.kind) or tr("A CHANCE")


def _after(current: T, choices: Sequence[T]) -> T:
    """After the last comes the first."""
    return choices[(choices.index(current) + 1) % len(choices)]
