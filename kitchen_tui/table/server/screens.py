"""What the doors show their guests. The command line supplies it, since a table imports no front end."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from net.web.site import Site


class GuestScreens(NamedTuple):
    command: Sequence[str]  # starts an SSH guest's process
    load_site: "Callable[[], Site]"  # it may be slow, so it is called only as the browser door opens
