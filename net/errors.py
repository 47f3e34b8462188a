"""What can go wrong. Each error has a stable code and a sentence for a person."""

import sys

from net.words import tr


def local_network_advice() -> str:
    """Empty, except on a Mac, where a terminal that lacks this permission gets "No route to host"."""
    if sys.platform == "darwin":
        return tr(
            "On a Mac, allow your terminal app under System Settings > Privacy & Security > Local Network."
        )
    return ""


class Refusal(Exception):
    """Something that cannot be done, with a stable code and a sentence that says what to do instead."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    def __str__(self) -> str:
        """The very object that it was given, which may know how to be said in another language."""
        sentence: str = self.args[0]
        return sentence


class NetError(Refusal):
    """The cause is in the network, so trying again may help."""


class Closed(NetError):
    """The link has ended. The code says why."""


class BadPeer(NetError):
    """The other side broke the protocol."""


class Rejected(NetError):
    """The other side said no."""


class Unreachable(NetError):
    """The table that we want did not answer."""
