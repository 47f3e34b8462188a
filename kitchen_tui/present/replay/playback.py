"""Where a replay has got to, how it jumps, and how it plays by itself. Every front end has one."""

import asyncio
from collections.abc import Callable, Sequence

from kitchen_tui.games.review import Moment, highlights
from kitchen_tui.present.replay.commands import Stride
from kitchen_tui.table.client.replay import Replay

SECONDS = {"relaxed": 1.5, "normal": 0.7, "brisk": 0.25}  # that a move stays in sight, at each pace
LINGER = 3  # times as long, for the deal, a dish or a Burn!


class Playback:
    """`on_play` is called after each move that it makes by itself. Anything else that moves it pauses it."""

    def __init__(self, replay: Replay, on_play: Callable[[], object]) -> None:
        self.replay = replay
        self.last = len(replay) - 1
        self.step = 0
        self.seat: int | None = None  # whose view it is; None is everything face up
        self.moment: Moment | None = None  # the review's, if that is what was jumped to
        self.pace = "normal"
        self._on_play = on_play
        self._timer: asyncio.TimerHandle | None = None

    @property
    def is_playing(self) -> bool:
        return self._timer is not None

    def go(self, step: int) -> None:
        self.pause()
        self.step, self.moment = max(0, min(step, self.last)), None

    def go_to(self, moment: Moment) -> None:
        self.go(moment.step)
        self.moment = moment

    def jump(self, way: int, stride: Stride) -> None:
        """To the next stop (+1) or the one before (-1). The deal and the end are always stops."""
        if stride == "moment":
            self._jump_to_moment(way)
            return
        step = self.step + way
        while 0 < step < self.last and not self._is_stop(step, stride):
            step += way
        self.go(step)

    def _is_stop(self, step: int, stride: Stride) -> bool:
        replay = self.replay
        if stride == "turn":
            return replay.turn(step) != replay.turn(step - 1)
        if stride == "dish":
            return replay.dishes(step) != replay.dishes(step - 1)
        return bool(replay.told(step, self.seat))

    def _jump_to_moment(self, way: int) -> None:
        seats = range(len(self.replay.names)) if self.seat is None else [self.seat]
        moments = sorted(review_of(self.replay, seats), key=lambda moment: moment.step)
        if way < 0:
            moments.reverse()
        if self.moment in moments:
            ahead = moments[moments.index(self.moment) + 1 :]
        else:
            ahead = [moment for moment in moments if (moment.step - self.step) * way > 0]
        if ahead:
            self.go_to(ahead[0])
        else:
            self.go(self.last if way > 0 else 0)

    def play(self) -> None:
        """At the end, it starts again from the deal."""
        self.go(0 if self.step == self.last else self.step)
        self._wait()

    def pause(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _wait(self) -> None:
        told = self.replay.told(self.step, self.seat)
        is_notable = self.step == 0 or any(line.tone != "plain" for line in told)
        seconds = SECONDS[self.pace] * (LINGER if is_notable else 1)
        self._timer = asyncio.get_running_loop().call_later(seconds, self._play_on)

    def _play_on(self) -> None:
        self.jump(+1, "move")
        if self.step < self.last:
            self._wait()
        self._on_play()


def review_of(replay: Replay, seats: Sequence[int]) -> list[Moment]:
    """What these players are shown, one player after another."""
    return [moment for seat in seats for moment in highlights(replay.moments(seat))]
