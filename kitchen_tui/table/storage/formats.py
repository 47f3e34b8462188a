"""The format of saved games and records: JSON, with a version. Fields are only ever added."""

from typing import Any

import msgspec
from msgspec import Struct

from kitchen_tui.games.options import Settings

FORMAT = 1


class Header(Struct):
    """What stays the same through a game. It holds its own copy of the deck."""

    format: int
    id: str
    game: str
    title: str
    started: float
    names: list[str]
    settings: Settings
    deck: Any


class Step(Struct):
    """A move and the state that it led to. Step 0 is the deal; the table's own moves have no seat."""

    seat: int | None
    move: Any
    events: list[Any]
    state: Any
    prompts: list[int]


class Doors(Struct):
    """How a table could be reached, so that resuming it opens no more than that. No port is no network."""

    bind: str | None = None
    advertise: bool = True
    port: int | None = None
    ssh_port: int | None = None


class Seating(Struct):
    """The table around a game. It holds secrets, so it is saved by the host and is never in a record."""

    table: str
    members: list[Any]
    seats: list[int]
    starter: int | None
    deck_id: str
    turn_time: float | None
    bot_delay: float
    locked: bool
    code: str | None
    doors: Doors


encode = msgspec.json.Encoder().encode


def read_step(line: bytes, state_type: Any, event_type: Any) -> Step:
    """Raises ValueError."""
    step = msgspec.json.decode(line, type=Step)
    step.state = msgspec.convert(step.state, state_type)
    step.events = [msgspec.convert(event, event_type) for event in step.events]
    return step
