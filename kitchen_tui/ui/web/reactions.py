"""The reactions' buttons."""

from functools import partial

from kitchen_tui.present.commands import React
from kitchen_tui.present.presses import SEEN, Control
from kitchen_tui.present.reactions import REACTIONS
from kitchen_tui.text import tr
from kitchen_tui.ui.web.elements import Element, element
from kitchen_tui.ui.web.sketch import Sketch

WAIT = 1.0  # seconds; at the foot they take a move's place, where even a slow second tap must send nothing


def buttons(sketch: Sketch, where: str) -> Element:
    """`where` tells this row from the page's other one."""
    return sketch.piece(f"{where}/react", _buttons, where)


def _buttons(sketch: Sketch, where: str) -> Element:
    row = []
    for reaction in REACTIONS:
        react = React(reaction.name)
        control = Control(f"{where}/react/{reaction.name}", react, wait=WAIT if where == "foot" else SEEN)
        send = partial(sketch.perform, react)
        row.append(sketch.button("tool", control, send, reaction.emoji, aria_label=reaction.words))
    return element("div.reactions", row, key=f"{where}/react", role="group", aria_label=tr("React"))
