"""Listening on a port that browsers will connect to."""

import socket
from contextlib import ExitStack

from net.errors import NetError
from net.ports import listening_socket
from net.words import tr

# The Fetch standard's "bad ports". They belong to other protocols, which a web page must not speak to.
BLOCKED_PORTS = frozenset({
    1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102, 103, 104,
    109, 110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465, 512, 513, 514, 515,
    526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993, 995, 1719, 1720, 1723, 2049,
    3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668, 6669, 6679, 6697, 10080,
})  # fmt: skip


def socket_for_browsers(bind: str | None, port: int | None, default: int) -> socket.socket:
    """Like `listening_socket`, but it refuses a blocked port and never chooses one."""
    if port in BLOCKED_PORTS:
        raise NetError(
            "bad_port",
            tr(
                "Browsers refuse to connect to port {port}, because another kind of service uses it. "
                "Choose another, such as {default}.",
                port=port,
                default=default,
            ),
        )
    with ExitStack() as blocked:  # each stays open meanwhile, so that the system offers a different one
        while (sock := listening_socket(bind, port, default)).getsockname()[1] in BLOCKED_PORTS:
            blocked.enter_context(sock)
        return sock
