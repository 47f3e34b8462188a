"""What a row, a button or a key can ask of a replay."""

from typing import Literal

from kitchen_tui.present.commands import Command, Open

Stride = Literal["move", "turn", "dish", "moment"]
STRIDES: tuple[Stride, ...] = ("move", "turn", "dish", "moment")


class Step(Command, frozen=True):
    """Forwards or back, by the `stride` if one is named and otherwise by the chosen one."""

    by: int
    stride: Stride | None = None

    repeats = True


class StepOnce(Step, frozen=True):
    """A review's button. A doubled press must not skip a moment unread."""

    repeats = False


class Jump(Command, frozen=True):
    to_end: bool


class PlayOrPause(Command, frozen=True):
    """In a review, it plays the game on from the moment that is showing."""


class NextStride(Command, frozen=True):
    pass


class NextPace(Command, frozen=True):
    pass


class NextSeat(Command, frozen=True):
    repeats = True


class OpenReplayMenu(Open, frozen=True):
    pass
