"""Both sides show that they know the code, and neither sends it: SPAKE2, then a confirmation each.

The host's certificate is part of the key, so a relay with a certificate of its own gets nowhere.
"""

import hmac
from typing import Literal

from spake2 import SPAKE2_A, SPAKE2_B

from net.code import normalise
from net.errors import BadPeer
from net.words import tr

Side = Literal["client", "host"]

_SHARE_SIZE = 33


class KeyExchange:
    """One side of one exchange. Making it and `accept` are slow enough to be worth a thread."""

    _secret: bytes  # once the other side's share is accepted

    def __init__(self, side: Side, code: str, fingerprint: str) -> None:
        self._side = side
        role = SPAKE2_A if side == "client" else SPAKE2_B
        self._spake = role(
            normalise(code).encode(), idA=b"kitchen client", idB=f"kitchen host {fingerprint}".encode()
        )
        self.share: str = self._spake.start().hex()

    def accept(self, share: object) -> None:
        """Both sides get the same secret only from the same code and certificate."""
        try:
            if not isinstance(share, str) or len(share) != 2 * _SHARE_SIZE:
                raise ValueError
            self._secret = self._spake.finish(bytes.fromhex(share))
        except Exception:  # spake2 has no one exception for bad input
            raise BadPeer(
                "bad_handshake", tr("The proof of the code was garbled. Check that both sides run Kitchen.")
            ) from None

    def confirmation(self, side: Side | None = None) -> str:
        return hmac.new(self._secret, (side or self._side).encode(), "sha256").hexdigest()

    def confirms(self, mac: object) -> bool:
        """Whether that is the other side's confirmation."""
        expected = self.confirmation("host" if self._side == "client" else "client")
        return isinstance(mac, str) and mac.isascii() and hmac.compare_digest(mac, expected)
