"""The requests that a table had not dealt with when it was handed over."""

from collections import deque
from typing import Any

from net import limits


class SentRequests:
    """Numbers all that is sent on one link, as the table does, and keeps the latest for sending again."""

    def __init__(self) -> None:
        self.handled: int | None = None  # how many the table dealt with, once it has gone
        self._count = 0
        self._kept: deque[tuple[int, dict[str, Any]]] = deque(maxlen=limits.MESSAGE_BURST)

    def note(self, request: dict[str, Any], *, keep: bool) -> None:
        if request.get("type") not in ("ping", "pong"):  # the link answers those itself
            self._count += 1
            if keep:
                self._kept.append((self._count, request))

    def unhandled(self) -> list[dict[str, Any]]:
        if self.handled is None:
            return []
        return [request for number, request in self._kept if number > self.handled]
