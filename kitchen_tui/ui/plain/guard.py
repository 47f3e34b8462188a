"""Keeps a line that was typed for one question from answering the next."""

GRACE = 2.0  # seconds: too soon to have heard a question and typed its answer


class Guard:
    """A terminal shows us a line only when it is finished, so we cannot see when it was begun."""

    def __init__(self) -> None:
        self._asked_at = 0.0
        self._grace = 0.0
        self._silent = False

    def asked(self, now: float) -> None:
        # If the last question ran out with no line typed, its answer may be half typed.
        self._asked_at, self._grace, self._silent = now, GRACE if self._silent else 0, True

    def admits(self, arrived: float) -> bool:
        """Whether a line that arrived then can be meant for the current question. Call it for every line."""
        meant = arrived >= self._asked_at + self._grace
        self._grace, self._silent = 0, False
        return meant
