"""How any game's tile or card is shown. Each game's module here, which bears its name, knows its own."""

from collections.abc import Sequence
from importlib import import_module
from math import ceil
from typing import Any, NamedTuple, Protocol, cast

from kitchen_tui.present.board.items import Back, BoardItem, Face, Food, Line
from kitchen_tui.present.television import Television
from kitchen_tui.text import series
from kitchen_tui.ui.web.elements import Child, Element, element
from kitchen_tui.ui.web.sketch import Sketch


class Shown(NamedTuple):
    selector: str  # its classes
    name: str  # what a screen reader says
    content: Child
    moves_as: str | None = None  # a card that leaves one panel as this one enters another is seen to move
    is_news: bool = False  # its row scrolls to it when it arrives


class Step(NamedTuple):
    """One picture of how to play."""

    faces: Sequence[Face]
    words: str


class GamePage(Protocol):
    def show(self, sketch: Sketch, item: BoardItem) -> Shown | None:
        """None for a face that every game has."""

    def short_titles(self) -> dict[str, str]:
        """By a panel's id, where its title would not fit up the side of one row of cards."""

    def how_to_play(self, sketch: Sketch) -> list[Step]: ...

    def stage(self, sketch: Sketch, tv: Television[Any]) -> list[Element]:
        """What the television shows among the game's panels."""


def page_of(game: str) -> GamePage:
    return cast(GamePage, import_module(f"kitchen_tui.ui.web.{game}"))


def show(sketch: Sketch, game: GamePage, item: BoardItem) -> Shown:
    if shown := game.show(sketch, item):
        return shown
    match item.face:
        case Back(label):
            return Shown("card.back", series(filter(None, [item.verb, item.about])), element("span", label))
        case Line(text):
            return Shown("line", text, text)
    return Shown("card.gap", "", None)


def columns(count: int) -> str:
    """A style that says how many columns `count` things need. The style sheet chooses the number of rows."""
    return ";".join(f"--in-{rows}-rows:{ceil(count / rows)}" for rows in (1, 2, 3))


def poster(name: str, picture: Child, words: str) -> Element:
    """On the television, for a panel that has nothing else to show."""
    return element(f"div.poster.{name}", picture, element("p", words), key=f"poster {name}")


def sample_food(picture: str) -> Food:
    """For a picture of how to play, whose words name no food."""
    return Food(picture, "", "", picture)
