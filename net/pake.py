"""Both sides show that they know the code, and neither sends it: SPAKE2, then a confirmation each.

The host's certificate is part of the key, so a relay with a certificate of its own gets nowhere.
"""

import hmac
from typing import Literal

from spake2 import SPAKE2_A, SPAKE2_B

from net.code import normalise
from net.errors import BadPeer

Side = Literal["client", "host"]

_SHARE_SIZE = 33


class KeyExchange:
    """One side of one exchange. Making it and `accept` are slow enough to be worth a thread."""

    def __init__(self, side: Side, code: str, fingerprint: str) -> None:
        role = SPAKE2_A if side == "client" else SPAKE2_B
        self._spake = role(
            normalise(code).encode(), idA=b"kitchen client", idB=f"kitchen host {fingerprint}".encode()
        )
        self.share: str = self._spake.start().hex()

    def accept(self, share: object) -> "SharedKey":
        try:
            if not isinstance(share, str) or len(share) != 2 * _SHARE_SIZE:
                raise ValueError
            return SharedKey(self._spake.finish(bytes.fromhex(share)))
        except Exception:  # spake2 has no one exception for bad input
            raise BadPeer(
                "bad_handshake", "The proof of the code was garbled. Check that both sides run Kitchen."
            ) from None


class SharedKey:
    """The result of an exchange. Both sides get the same one only from the same code and certificate."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def confirmation(self, side: Side) -> str:
        return hmac.new(self._secret, side.encode(), "sha256").hexdigest()

    def confirms(self, side: Side, mac: object) -> bool:
        return isinstance(mac, str) and mac.isascii() and hmac.compare_digest(mac, self.confirmation(side))
