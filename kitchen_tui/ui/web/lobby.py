"""The lobby as elements. It leads with how to play, since a guest with a phone has read nothing."""

from kitchen_tui.present import commands, lobby, options
from kitchen_tui.present.board.items import BoardItem
from kitchen_tui.present.items import Item
from kitchen_tui.present.session import TableSession
from kitchen_tui.text import tr
from kitchen_tui.ui.web import faces
from kitchen_tui.ui.web.board import menu_button
from kitchen_tui.ui.web.commands import Learn
from kitchen_tui.ui.web.elements import Element, element, typed_text
from kitchen_tui.ui.web.sheets import rows
from kitchen_tui.ui.web.sketch import Sketch


def sections(sketch: Sketch, session: TableSession) -> list[Element]:
    chosen = rows(sketch, "options", options.game_options(session))
    menu = element("section.options", element("h2", tr("On the menu")), chosen, key="options")
    return [_how_to_play(sketch, session), _seats(sketch, session), menu]


def _how_to_play(sketch: Sketch, session: TableSession) -> Element:
    game, steps = faces.page_of(session.table.game), []
    for step in game.how_to_play(sketch):
        shown = [faces.show(sketch, game, BoardItem("", face)) for face in step.faces]
        picture = element(
            "div.picture", [element(f"div.{it.selector}", it.content) for it in shown], aria_hidden="true"
        )
        steps.append(element("li", picture, element("p", step.words)))
    lesson = Item("learn", tr("Try a lesson"), Learn(session.table.game), role="accent")
    rules = Item("rules", tr("Rules"), commands.OpenRules())
    buttons = [sketch.item_button(f"how/{item.id}", "key", item) for item in (lesson, rules)]
    heading = element("h2", tr("How to play"), " ", element("small", session.game.title))
    return element("section.how", heading, element("ol", steps), element("div.buttons", buttons), key="how")


def _seats(sketch: Sketch, session: TableSession) -> Element:
    seats = []
    for number, (person, item) in enumerate(lobby.places(session)):
        if person is None and item.choice is None:
            continue
        figure = (
            element("span.figure", "🤖" if person.bot else "🧑‍🍳", aria_hidden="true") if person else None
        )
        wins = element("span.wins", f"★{person.wins}") if person and person.wins else None
        content = [figure, element("b", typed_text(item.label), wins), element("small", item.value)]
        selector = f"seat.seat-{number}" if person else "seat.free"
        if item.choice is None:
            seats.append(element("li", element(f"div.{selector}.{item.role}", content)))
        else:
            seats.append(element("li", sketch.item_button(f"seat/{number}", selector, item, content)))
    watchers = [element("li", typed_text(person.name)) for person in session.table.watchers]
    watching = [element("h3", tr("Watching")), element("ul.watchers", watchers)] if watchers else None
    return element("section.seats", element("h2", tr("Players")), element("ul", seats), watching, key="seats")


def foot(sketch: Sketch, session: TableSession, remark: str) -> Element:
    """`remark` is a refusal, which takes the place of the advice."""
    buttons = lobby.buttons(session)
    words = element(
        "p.status.refusal" if remark else "p.status",
        remark or lobby.caution(session) or buttons[0].hint,
        key="status",
    )
    row = [item.id for item in buttons]
    shown = [
        sketch.item_button(f"lobby/{item.id}", "key.main" if item.id == "start" else "key", item, at=row)
        for item in buttons
    ]
    return element(
        "div.foot", words, element("div.buttons", shown, menu_button(sketch), key="buttons"), key="foot"
    )
