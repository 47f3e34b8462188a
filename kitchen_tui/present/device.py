"""What a presenter must know of the screen that it serves, to word its advice and to keep its settings."""

from typing import Literal, Protocol

from kitchen_tui.present.commands import Choice
from kitchen_tui.table.storage.preferences import Preferences

Kind = Literal["terminal", "lines", "page"]


class Device(Protocol):
    preferences: Preferences

    @property
    def kind(self) -> Kind: ...

    @property
    def touch(self) -> bool:
        """Whether its sentences say "tap", and name no keys."""

    @property
    def has_only_ascii(self) -> bool: ...

    def key_for(self, choice: Choice) -> str:
        """The key that makes a choice or, in the line mode, the words to type. Empty if there is none."""

    def prefer(self, field: str, value: object) -> None:
        """Change a preference, and remember it."""
