"""What to tell someone whose list of tables is empty."""

from kitchen_tui.text import sentences, tr
from net.errors import local_network_advice


def why_no_tables() -> str:
    """The likely causes, and how to find out which it is. Each screen adds its own way to join by address."""
    return sentences(
        tr(
            "A table can be hidden by another Wi-Fi, a guest network, a VPN, a firewall or blocked multicast."
        ),
        tr("Use the host's Wi-Fi with no VPN, or run {command}.", command="`kitchen doctor`"),
        local_network_advice(),
    )


def how_to_join_by_address() -> str:
    """For those who are at a command line."""
    return tr(
        "You can also type {command}, with the address in the host's lobby.", command="`kitchen join ADDRESS`"
    )
