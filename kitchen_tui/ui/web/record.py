"""A guest's own record, cookbook and memory, as one sheet."""

from kitchen_tui.present import progress
from kitchen_tui.present.progress import Dish, Line, Section
from kitchen_tui.table.storage.progress import Progress
from kitchen_tui.text import tr
from kitchen_tui.ui.web import sheets
from kitchen_tui.ui.web.elements import Child, Element, element, typed_text
from kitchen_tui.ui.web.sketch import Sketch

ORDER = ("record", "memory", "cookbook")  # the longest last


def sheet(sketch: Sketch, person: Progress | None) -> Element:
    content: list[Child] = [element("p", progress.no_record_yet())]
    if person:
        content = [element("p", progress.summary(person.stats))]
        for name in ORDER:
            content.append(element("h3", progress.page_titles()[name]))
            content += map(_section, progress.page(name, person))
    content.append(element("p.hint", tr("These are the games that you played here, in this browser.")))
    return sheets.sheet(sketch, "record", tr("Your record"), element("div.record", content), tr("Close"))


def _section(section: Section) -> Element:
    return element(
        "div.part",
        _line("h4", section.heading) if section.heading else None,
        element("p.news" if section.is_news else "p.hint", section.text) if section.text else None,
        [_line("p.entry", line) for line in section.lines],
        element("ul.cookbook", [_dish(dish) for dish in section.dishes]) if section.dishes else None,
    )


def _line(selector: str, line: Line) -> Element:
    bar = None if line.share is None else element("meter", value=f"{line.share:.3f}", aria_hidden="true")
    return element(selector, element("span", typed_text(line.label)), bar, element("span", line.value))


def _dish(dish: Dish) -> Element:
    tick = element("span", "✓ ", role="img", aria_label=tr("Cooked")) if dish.times else None
    return element("li.cooked" if dish.times else "li", tick, typed_text(progress.cooked_label(dish)))
