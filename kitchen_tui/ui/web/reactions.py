"""The reactions' buttons."""

from kitchen_tui.present.commands import React
from kitchen_tui.present.items import Item
from kitchen_tui.present.reactions import REACTIONS
from kitchen_tui.text import tr
from kitchen_tui.ui.web.elements import Element, element
from kitchen_tui.ui.web.sketch import Sketch


def buttons(sketch: Sketch, where: str) -> Element:
    """`where` tells this row from the page's other one."""
    return sketch.piece(f"{where}/react", _buttons, where)


def _buttons(sketch: Sketch, where: str) -> Element:
    row = []
    for reaction in REACTIONS:
        item = Item(reaction.name, reaction.emoji, React(reaction.name))
        row.append(sketch.item_button(f"{where}/react/{item.id}", "tool", item, aria_label=reaction.words))
    return element("div.reactions", row, key=f"{where}/react", role="group", aria_label=tr("React"))
