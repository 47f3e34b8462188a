"""What can go wrong on the network. Each error has a stable code and a sentence for a person."""


class NetError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Closed(NetError):
    """The link has ended. The code says why."""


class BadPeer(NetError):
    """The other side broke the protocol."""


class Refused(NetError):
    """The other side said no."""


class Unreachable(NetError):
    """The table that we want did not answer."""
