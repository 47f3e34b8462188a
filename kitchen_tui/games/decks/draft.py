"""A deck file on its way to being a deck."""

import tomllib
from typing import Any


class Draft:
    def __init__(self, data: bytes) -> None:
        self.table: dict[str, Any] = tomllib.loads(data.decode())
        self.game: str = self.table["game"]
