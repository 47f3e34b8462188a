"""The presenter's dialogs, as sheets that lie over the table and leave its buttons in sight."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from kitchen_tui import games
from kitchen_tui.games import rulebook
from kitchen_tui.present import dialogs
from kitchen_tui.present.commands import OpenLanguages, Prefer
from kitchen_tui.present.invitation import unencrypted
from kitchen_tui.present.items import Item, Menu, Question, close_item
from kitchen_tui.text import tr
from kitchen_tui.ui.web.elements import Child, Element, element, typed_text
from kitchen_tui.ui.web.markdown import from_markdown
from kitchen_tui.ui.web.sketch import Sketch


def dialog_sheet(
    sketch: Sketch, name: str, dialog: dialogs.Dialog, answer: Callable[[str], object]
) -> Element | None:
    """`name` tells this dialog from any other. None for the log, which is always on the page."""
    match dialog:
        case Menu(title, items, text, out):
            # Someone who cannot read the rows would not know to scroll for this one.
            has_languages = any(item.choice == OpenLanguages() for item in items)
            globe = language_button(sketch, f"{name}/language") if has_languages else None
            return sheet(sketch, name, title, [_text(text), rows(sketch, name, items)], out, globe)
        case Question(title, text, limit, value):
            field = sketch.field(f"{name}/answer", text, tr("OK"), limit, answer, value)
            return sheet(sketch, name, title, [_text(text), field], tr("Cancel"))
        case dialogs.Rules(game, settings):
            rules = element("div.rules", from_markdown(rulebook.at_table(games.load(game), settings)))
            return sheet(sketch, name, tr("Rules"), rules, tr("Close"))
        case dialogs.Link(str(url)):
            return sheet(
                sketch,
                name,
                tr("Join from a phone"),
                [qr_code(sketch, url), _text(unencrypted())],
                tr("Close"),
            )
        case dialogs.Link():
            return sheet(
                sketch, name, tr("Join from a phone"), _text(tr("The host has shut this door.")), tr("Close")
            )
    return None


def sheet(sketch: Sketch, name: str, title: str, content: Child, out: str, tool: Child = None) -> Element:
    heading = element("h2", typed_text(title), key=f"{name}/title", tabindex="-1", data_focus="")
    close = sketch.item_button(f"{name}/close", "key.close", close_item(out)) if out else None
    body = element("div.scroll", content, key=f"{name}/body", tabindex="0", role="group", aria_label=title)
    return element(
        "section.sheet",
        element("div.top", heading, tool, close),
        body,
        key=name,
        role="dialog",
        aria_label=title,
    )


def language_button(sketch: Sketch, key: str) -> Element:
    item = Item("language", tr("Language"), OpenLanguages())
    return sketch.item_button(key, "tool", item, element("span.glyph.globe"), aria_label=item.label)


def rows(sketch: Sketch, name: str, items: Sequence[Item]) -> Element:
    shown = [
        element("li.gap" if item.gap else "li", _row(sketch, f"{name}/row/{item.id}", item, place))
        for place, item in enumerate(items)
    ]
    return element("ul.rows", shown)


def _row(sketch: Sketch, key: str, item: Item, place: int) -> Element:
    # A person's hint begins with their name and their facts, which the row shows already.
    hint = "" if item.id.startswith("person") or item.hint in (item.label, item.value) else item.hint
    words = element("span.label", typed_text(item.label), element("small", hint) if hint else None)
    value = element("span.value", typed_text(item.value)) if item.value else None
    if item.choice is None:
        return element(f"div.row.{item.role}", words, value, key=f"{key}/text")
    if item.previous is None or isinstance(item.choice, Prefer):
        return sketch.item_button(key, "row", item, words, value, at=place, lang=_language_of(item))
    before, after = tr("{option}: previous", option=item.label), tr("{option}: next", option=item.label)
    back = replace(item, choice=item.previous)
    stepper = element(
        "span.stepper",
        sketch.item_button(f"{key}/previous", "key", back, "‹", at=place, aria_label=before),
        element("span.value", typed_text(item.value), aria_live="polite"),
        sketch.item_button(f"{key}/next", "key", item, "›", at=place, aria_label=after),
    )
    return element("div.row", words, stepper, key=f"{key}/stepper")


def _language_of(item: Item) -> str | None:
    """A language's name is written in that language, and a screen reader must say it so."""
    match item.choice:
        case Prefer("language", str(code)):
            return code
    return None


def qr_code(sketch: Sketch, url: str) -> Element:
    caption = element(
        "figcaption", tr("Scan to join, or open"), " ", element("b", url.removeprefix("http://"))
    )
    return element("figure.qr", sketch.drawing(f"qr {url}", _qr_svg(url)), caption)


@lru_cache(4)
def _qr_svg(url: str) -> str:
    import segno

    svg = segno.make_qr(url).svg_inline(light="#fff", omitsize=True)
    return svg.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" shape-rendering="crispEdges" ', 1)


def _text(text: str) -> Element | None:
    return element("p", text) if text else None
