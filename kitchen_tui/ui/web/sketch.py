"""One picture of the page while it is being made: the things to press on it, and the drawings it needs."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import NamedTuple, TypeVarTuple

from kitchen_tui import pictures
from kitchen_tui.present.board.items import Food
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.items import Item
from kitchen_tui.present.presses import Control
from kitchen_tui.text import language
from kitchen_tui.ui.web.elements import Child, Element, element

Inputs = TypeVarTuple("Inputs")


class Pressable(NamedTuple):
    control: Control  # its place is its element's key
    act: Callable[[], object]


class Piece(NamedTuple):
    """A part of one picture that the next can use again."""

    made_from: tuple[object, ...]
    element: Element
    sketch: "Sketch"  # of this part alone


class Sketch:
    """`perform` is given the choice of any row or button that is pressed."""

    def __init__(self, perform: Callable[[Choice], object], before: "Sketch | None" = None) -> None:
        self.perform = perform
        self.pressables: dict[str, Pressable] = {}
        self.fields: dict[str, Callable[[str], object]] = {}  # what takes the text of each
        self.drawings: dict[str, str] = {}  # SVG, by name
        self.grounds: dict[str, str] = {}  # by a food's id
        self.stale_in = inf  # the seconds until it must be drawn again, though nothing has happened
        self._language = language()
        self._pieces: dict[str, Piece] = {}
        self._old_pieces = before._pieces if before else {}

    def piece(self, name: str, make: Callable[["Sketch", *Inputs], Element], *inputs: *Inputs) -> Element:
        """`make(sketch, *inputs)`, or what that gave for the picture before if its inputs were equal.

        A move changes little of a page, and the host draws a page for every phone. `make` must depend on
        nothing but its inputs, and they must be values that nobody changes later.
        """
        made_from = make, inputs, self.perform, self.grounds, self._language
        piece = self._old_pieces.get(name)
        if piece is None or piece.made_from != made_from:
            own = Sketch(self.perform)
            own.grounds = self.grounds
            piece = Piece(made_from, make(own, *inputs), own)
        self._pieces[name] = piece
        self.pressables |= piece.sketch.pressables
        self.fields |= piece.sketch.fields
        self.drawings |= piece.sketch.drawings
        return piece.element

    def redraw_after(self, seconds: float) -> None:
        self.stale_in = min(self.stale_in, seconds)

    def button(
        self,
        selector: str,
        control: Control,
        act: Callable[[], object],
        *children: Child,
        **attributes: str | None,
    ) -> Element:
        key = str(control.place)
        self.pressables[key] = Pressable(control, act)
        return element(f"button.{selector}", *children, key=key, data_press="", **attributes)

    def item_button(
        self,
        key: str,
        selector: str,
        item: Item,
        *children: Child,
        at: object = None,
        **attributes: str | None,
    ) -> Element:
        """A button for a row or button of the presenter's. `at` is anything that changes when it moves."""
        choice, control = item.choice, item.control(key)
        shown = children or (item.label,)
        if choice is None:
            return element(
                f"button.{selector}.{item.role}", *shown, key=key, aria_disabled="true", **attributes
            )
        control = control._replace(meaning=(control.meaning, at))
        act = partial(self.perform, choice)
        return self.button(f"{selector}.{item.role}", control, act, *shown, **attributes)

    def field(
        self, key: str, label: str, button: str, limit: int, take: Callable[[str], object], value: str = ""
    ) -> Element:
        self.fields[key] = take
        line = element(
            "input",
            key=f"{key}/input",
            aria_label=label,
            placeholder=label,
            data_limit=str(limit),
            value=value,
            dir="auto",
            autocomplete="off",
            enterkeyhint="send",
            data_draft="",
        )
        return element("form.field", line, element("button.key.good", button), key=key)

    def drawing(self, name: str, svg: str | None, selector: str = "") -> Element | None:
        """It is decoration: the words beside it say the same."""
        if svg is None:
            return None
        self.drawings[name] = svg
        return element(f"img.{selector}", alt="", data_drawing=name, draggable="false")

    def add_foods(self, foods: list[Food]) -> None:
        """A deck's drawings all go at once, so that none is late for its flip."""
        self.grounds = self.grounds | pictures.grounds(tuple((food.id, food.picture) for food in foods))
        self.drawings |= {food.picture: svg for food in foods if (svg := pictures.svg(food.picture))}

    def food(self, food: Food, *marks: Child) -> Element:
        """Its drawing, or else its icon, on its own colour."""
        ground = self.grounds[food.id]
        shown = self.drawing(food.picture, pictures.svg(food.picture))
        shown = shown or element("span.icon", food.icon, aria_hidden="true")
        ink = "#fff" if pictures.is_dark(ground) else "#000"
        return element("span.food", shown, marks, style=f"background:{ground};color:{ink}")

    def action(self, card: str) -> Element | None:
        """What an action card does, as a picture."""
        if art := pictures.find(card):
            shown = self.drawing(card, pictures.svg(card))
            return element("span.food", shown, style=f"background:{art.ground.full}")
        return None

    def measure(self, amount: str) -> Element | None:
        return self.drawing(f"measure {amount}", pictures.measure_svg(amount), "measure")
