"""What a watcher's page adds to the board. The style sheet shows it only on a large screen.

It is all hidden from screen readers, which have the status, the log and the details.
"""

from typing import Any

from kitchen_tui.present.names import shortened
from kitchen_tui.present.television import Headline, Place, Plate, Progress, Spotlight, Television
from kitchen_tui.text import series, tr
from kitchen_tui.ui.web import faces
from kitchen_tui.ui.web.elements import Element, element, typed_text
from kitchen_tui.ui.web.sketch import Sketch

SPARKS = 28
NAME_ROOM = 12  # letters
MOST_PLATES = 8  # around the cup


def parts(sketch: Sketch, tv: Television[Any]) -> Element:
    sketch.redraw_after(tv.changes_in())
    places = tv.places()
    names = shortened(tuple(place.score.name for place in places), NAME_ROOM)
    shown = [_place(sketch, place, name) for place, name in zip(places, names, strict=True)]
    return element(
        "div.television",
        _marquee(tv.headline(), tv.spotlight),
        faces.page_of(tv.items.game.name).stage(sketch, tv),
        _spotlight(sketch, tv.spotlight) if tv.spotlight else None,
        element(f"ul.places.for-{len(places)}", shown, key="places", style=_letters(max(names, key=_width))),
        _bubbles(tv),
        key="television",
        aria_hidden="true",
    )


def how_to_play(tv: Television[Any]) -> Element | None:
    """It has the log's room until the log needs it."""
    if tv.outcome or len(tv.state.log.notes) > 2:
        return None
    steps = element("ol", [element("li", step) for step in tv.how_to_play()])
    return element("div.primer", element("h3", tr("How to play")), steps, aria_hidden="true")


def _width(text: str) -> int:
    return sum(1 if letter < "\u2e80" else 2 for letter in text)


def _letters(text: str) -> str:
    """A style from which the sheet works out the largest size that fits."""
    return f"--letters:{_width(text)}"


def _tone(headline: Headline) -> str:
    return f"seat-{headline.tone}" if isinstance(headline.tone, int) else headline.tone


def _marquee(headline: Headline, spotlight: Spotlight | None) -> Element:
    return element(
        f"div.marquee.{_tone(headline)}.{'bright' if spotlight else ''}",
        element("b", headline.large, key=f"large {headline.large}", style=_letters(headline.large)),
        element("p", headline.words),
        key=f"marquee {spotlight.start}" if spotlight else "marquee",
    )


def _spotlight(sketch: Sketch, spotlight: Spotlight) -> Element:
    sparks = [
        element(
            f"i.seat-{n % 6}",
            "🔥" if spotlight.kind == "burned" else None,
            style=f"--x:{n * 37 % 100};--n:{n * 7 % 12}",
        )
        for n in range(0 if spotlight.kind == "stalled" else SPARKS)
    ]
    if spotlight.kind == "served":
        foods = spotlight.plates[0].foods
        pictures = [
            element("span", sketch.food(food), element("b", food.name), style=f"--n:{n}")
            for n, food in enumerate(foods)
        ]
        shown = [element("div.platter", pictures, style=faces.columns(len(foods)))]
    else:
        emblem = {"burned": "🔥", "won": "🏆", "stalled": "🍲"}[spotlight.kind]
        plates = [_plate(sketch, plate) for plate in spotlight.plates[:MOST_PLATES]]
        shown = [element("span.emblem", emblem), element("ul.plates", plates)]
    return element(
        f"div.spotlight.{spotlight.kind}.{_tone(spotlight.headline)}",
        element("div.sparks", sparks),
        shown,
        key=f"spotlight {spotlight.start}",
    )


def _plate(sketch: Sketch, plate: Plate) -> Element:
    return element("li", element("span", map(sketch.food, plate.foods)), element("bdi", plate.name))


def _place(sketch: Sketch, place: Place, name: str) -> Element:
    score, reaction = place.score, place.reaction
    points = f"{score.unit}{score.points}"
    notes = [*score.marks[:1], place.remark] if place.progress and place.remark else score.marks[:1]
    note = element("small", series(notes))
    if reaction:
        note = element("span.cheer", reaction.label, key=f"place {score.seat} {reaction.name}")
    plates = [_plate(sketch, plate) for plate in place.plates]
    return element(
        f"li.seat-{score.seat}.{'lit' if place.is_lit else ''}",
        element("div.who", element("bdi", name), element("b", points, key=f"place {score.seat} {points}")),
        element("div.notes", note, element("b", place.progress.words if place.progress else place.rank)),
        _meter(place.progress) if place.progress else element("p", place.remark),
        element("ul.plates", plates) if plates else element("small", tr("No dishes yet")),
        key=f"place {score.seat}",
    )


def _meter(progress: Progress) -> Element:
    return element(
        "div.meter", [element("i.had" if n < progress.have else "i") for n in range(progress.goal)]
    )


def _bubbles(tv: Television[Any]) -> Element:
    bubbles = [
        element(
            "li.accent" if seat is None else f"li.seat-{seat}",
            element("span", reaction.emoji),
            element("b", typed_text(name), element("br"), reaction.words),
            key=f"bubble {name} {until}",
        )
        for name, seat, reaction, until in tv.reactions
    ]
    return element("ul.bubbles", bubbles, key="bubbles")
