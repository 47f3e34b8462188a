"""What a page sends over its WebSocket, as JSON."""

from typing import Annotated

from msgspec import Meta, Struct

Short = Annotated[str, Meta(max_length=200)]
Number = Annotated[int, Meta(ge=0, lt=2**53)]


class PageMessage(Struct, tag_field="type", tag=str.lower):
    pass


class Hello(PageMessage):
    """The first message: who is asking for a place, what their browser has kept, and their answers."""

    token: Annotated[str, Meta(min_length=32, max_length=128)]  # made by the browser, and kept there
    tab: Short = ""  # tells this page from the one before a reload
    name: Short = ""
    secret: Short = ""  # from the link to a private table
    ticket: Short = ""  # from the last host of a table that has been handed over
    settings: Annotated[str, Meta(max_length=2000)] = ""
    languages: Annotated[list[Short], Meta(max_length=20)] = []  # the browser's, the best first
    language: Short = ""  # one that has just been chosen

    table: Short = ""  # where this browser last had a place
    left: Short = ""  # a table that it has left on purpose
    reconnecting: bool = False  # nobody asked for this connection, so it must not end at another table
    elsewhere: bool = False  # a newer tab has opened the page since

    # The answer to "Are you one of the missing players?"
    is_new: bool = False
    claim: Number | None = None  # a person's id
    code: Short = ""  # a rejoin code


class Press(PageMessage):
    number: Number  # it counts a tab's inputs, so one that is sent again after a drop is taken once
    key: Annotated[str, Meta(max_length=500)]
    version: Number  # of the picture that was showing
    age: Annotated[float, Meta(ge=0)]  # the seconds for which it had been
    echo: bool = False  # the last tap was at the same spot just before, on something else


class Text(PageMessage):
    """A line that was typed into a field."""

    number: Number
    key: Short
    text: str


class Ping(PageMessage):
    """A page cannot see the WebSocket's own pings, and must notice a dead network quickly."""


Input = Press | Text
