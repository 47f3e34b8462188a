"""What a table's presenter tells its front end."""

from msgspec import Struct

from kitchen_tui.present.log import Tone


class Changed(Struct):
    """Something besides the board has changed."""


class Remark(Struct):
    """A sentence that must be seen now, where no board is there to show it."""

    text: str
    tone: Tone
    is_refusal: bool = False


class Urgent(Struct):
    """A sentence that must not be missed, board or no board."""

    text: str


class Wanted(Struct):
    """The table has begun to wait for this person."""


News = Changed | Remark | Urgent | Wanted
