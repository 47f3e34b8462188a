"""Two ways to slow a peer down: by how much it sends, and by how often it guesses wrong."""

import math
from collections import deque
from time import monotonic

from net import limits
from net.errors import Rejected
from net.words import tr


class Bucket:
    """A token bucket that can go into debt."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._tokens = burst
        self._counted_at = monotonic()

    def spend(self, cost: float) -> None:
        """A negative cost is a refund."""
        self._refill()
        self._tokens = min(self._burst, self._tokens - cost)

    def delay(self) -> float:
        """Seconds until there is a whole token."""
        self._refill()
        return max(0.0, (1 - self._tokens) / self._rate)

    def _refill(self) -> None:
        now = monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._rate)
        self._counted_at = now


class TryLimiter:
    """Limits wrong guesses at a secret, from each address and from all together."""

    def __init__(self) -> None:
        self._wrong: deque[tuple[float, str]] = deque()

    def allow(self, address: str) -> None:
        """Raise Rejected if `address` may not guess now. Call it before looking at the guess."""
        wait = self._wait(address)
        if wait > 0:
            raise Rejected(
                "too_many_tries",
                tr(
                    "There have been too many wrong codes. Try again in {seconds} s.", seconds=math.ceil(wait)
                ),
            )

    def record_wrong(self, address: str) -> None:
        # Tries that end while an address is shut out do not count, or it could shut out everyone else.
        if self._wait(address) <= 0:
            self._wrong.append((monotonic() + limits.WRONG_TRIES_TIME, address))

    def _wait(self, address: str) -> float:
        now = monotonic()
        while self._wrong and self._wrong[0][0] <= now:
            self._wrong.popleft()
        own = [expiry for expiry, guesser in self._wrong if guesser == address]
        if len(own) >= limits.WRONG_TRIES_PER_ADDRESS:
            return own[0] - now
        if len(self._wrong) >= limits.WRONG_TRIES:
            return self._wrong[0][0] - now
        return 0.0
