"""Tells a deliberate key from a doubled or held one, which must not answer the next question."""

from math import inf
from time import monotonic
from typing import Literal

DOUBLED = 0.35  # nobody reads a new question and answers it sooner
FIRST_REPEAT = 0.7  # a held key has begun to repeat by now
REPEAT = 0.12  # and then repeats at least this often

ANY_KEY = "any"

Verdict = Literal["take", "drop", "doubt"]


class Guard:
    """`doubt` means: act on the key only if no other follows within REPEAT seconds."""

    def __init__(self) -> None:
        self._last, self._last_at = "", -inf
        self._suspect, self._since = "", -inf

    def surprise(self) -> None:
        """The question changed though the player did nothing, so any key may be meant for the old one."""
        self._suspect, self._since = ANY_KEY, monotonic()

    def answered(self) -> None:
        """The player's move has led to the next question, which could not be read until now."""
        self._since = monotonic()

    def judge(self, key: str, *, commits: bool, unanswered: bool) -> Verdict:
        now = monotonic()
        repeating = key == self._last and now - self._last_at < REPEAT
        self._last, self._last_at = key, now
        if not commits:
            if self._suspect != ANY_KEY or now - self._since >= DOUBLED:
                self._suspect = ""
            return "take"
        suspect = self._suspect in (key, ANY_KEY)
        if repeating or (suspect and (unanswered or now - self._since < DOUBLED)):
            return "drop"
        early = suspect and now - self._since < FIRST_REPEAT
        self._suspect, self._since = key, now
        return "doubt" if early else "take"
