"""Make a deck: its rows, cards, buttons and dialogs."""

import os
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from kitchen_tui import games
from kitchen_tui.games.decks.draft import NAME_CELLS
from kitchen_tui.games.decks.names import tidy
from kitchen_tui.games.decks.preview import PreviewCard
from kitchen_tui.games.decks.problems import BadValue
from kitchen_tui.games.decks.widths import too_wide
from kitchen_tui.importing import report
from kitchen_tui.importing.deck_file import for_play_only
from kitchen_tui.importing.dishes.dish import Dish
from kitchen_tui.importing.making import MadeDeck
from kitchen_tui.importing.project import Project
from kitchen_tui.importing.reading.files import is_readable
from kitchen_tui.present.commands import Command, Open
from kitchen_tui.present.items import Item, Menu, Question, confirmation, grouped, labelled
from kitchen_tui.text import clauses, sentences, series, tr, trn
from net.text import clean

MAX_LISTED = 300  # of a folder's files
MAX_PATHS = 4000  # characters


class OpenFiles(Open, frozen=True):
    pass


class AskPath(Open, frozen=True):
    pass


class AskRecipe(Open, frozen=True):
    pass


class EnterFolder(Open, frozen=True):
    path: Path


class TickFile(Command, frozen=True):
    path: Path


class Add(Command, frozen=True):
    paths: tuple[Path, ...]


class TickDish(Command, frozen=True):
    place: int


class AskDishName(Open, frozen=True):
    pass


class OpenReport(Open, frozen=True):
    pass


class AskDeckName(Open, frozen=True):
    pass


class Discard(Command, frozen=True):
    pass


class Play(Command, frozen=True):
    game: str
    deck: str
    with_bots: bool


class Face(NamedTuple):
    """A dish in one game: its card, or why it has none."""

    game: str
    card: PreviewCard | None
    reason: str


class DeckMaker:
    """Words a project. Its rows keep their places as dishes come and go."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._added: list[Dish] = []  # the built-in dishes that have been in a deck

    @property
    def dishes(self) -> list[Dish]:
        self._added = list(
            dict.fromkeys([*self._added, *(it for made in self.project.decks for it in made.added)])
        )
        return [*self.project.dishes, *self._added]

    def name_of(self, dish: Dish) -> str:
        names = [made.names[dish] for made in self.project.decks if dish in made.names]
        return max(names, key=len, default=self.project.wishes.names.get(dish, dish.recipe.title))

    def welcome(self) -> list[str]:
        return [
            tr("Play with your family's own dishes. Pick the files that hold your recipes, or paste one."),
            tr(
                "Kitchen reads saved web pages, text and Markdown, Cooklang, "
                "and exports from Paprika, Mealie and Nextcloud."
            ),
            tr("Six recipes are enough. Nothing leaves this computer."),
        ]

    def summary(self) -> str:
        return series(labelled(it.game.title, str(len(it.used) + len(it.added))) for it in self.project.decks)

    def rows(self, *, hints: bool) -> list[Item]:
        own, added = list[Item](), list[Item]()
        for place, dish in enumerate(self.dishes):
            has_card = self.project.has_card(dish)
            hint = tr("Enter leaves this dish out.") if has_card else tr("Enter makes room for this dish.")
            row = Item(
                f"dish {place}",
                f"[{'x' if has_card else ' '}] {self.name_of(dish)}",
                TickDish(place),
                value=tr("added") if dish.built_in else "",
                hint=hint if hints else "",
                role="text" if has_card else "muted",
            )
            (added if dish.built_in else own).append(row)
        return grouped(own, added)

    def faces(self, dish: Dish) -> list[Face]:
        return [
            Face(made.game.title, _card_of(made, dish), self._reason(made, dish))
            for made in self.project.decks
        ]

    def _reason(self, made: MadeDeck, dish: Dish) -> str:
        unticked = dish in self.project.wishes.unticked
        return made.left_out.get(dish) or (
            tr("You unticked it.") if unticked else tr("This deck does not need it.")
        )

    def origin(self, dish: Dish) -> str:
        if dish.built_in:
            return tr("Added from Kitchen's own dishes")
        return labelled(dish.recipe.title, clauses(line.rstrip(".") for line in dish.recipe.lines))

    def buttons(self) -> list[Item]:
        items = [
            Item("files", tr("Pick files"), OpenFiles(), hint=tr("Add recipes from files or a folder.")),
            Item("paste", tr("Paste"), AskRecipe(), hint=tr("Add a recipe by pasting or typing it.")),
        ]
        if self.project.dishes:
            items.append(
                Item("rename", tr("Rename"), AskDishName(), hint=tr("Change the name on this card."))
            )
        if self.project.dishes or self.project.collector.skipped:
            items.append(
                Item("report", tr("Report"), OpenReport(), hint=tr("What Kitchen guessed or left out."))
            )
        if self.project.playable:
            hint = tr("Save a deck for each game, and play.")
            items.append(Item("save", tr("Save and play"), AskDeckName(), hint=hint, role="good"))
        return items

    def news(self, dishes_before: int, skipped_before: int) -> str:
        """What came of the last files or paste."""
        new, skipped = (
            len(self.project.dishes) - dishes_before,
            self.project.collector.skipped[skipped_before:],
        )
        read = trn("Read {count} recipe.", "Read {count} recipes.", new) if new else ""
        if len(skipped) == 1:
            return sentences(read, labelled(Path(skipped[0].source).name, skipped[0].reason))
        unused = trn(
            "{count} file was not used: see the report.",
            "{count} files were not used: see the report.",
            len(skipped),
        )
        return sentences(read, unused if skipped else "")

    def report_pages(self) -> dict[str, tuple[str, list[report.Section]]]:
        """Each page's label and sections, by its id."""
        decks = self.project.decks
        shared = [it for made in decks[:1] for it in report.about_foods(made)]
        shared += report.about_files(self.project.collector.skipped)
        caution = report.Section(for_play_only(), [])
        pages = {made.game.name: (made.game.title, [caution, *report.about_deck(made)]) for made in decks}
        return ({"recipes": (tr("Recipes"), shared)} if shared else {}) | pages

    def dish_question(self, dish: Dish, problem: str = "") -> Question:
        text = problem or tr("What should the card say? A long name is shortened to fit.")
        return Question(tr("Rename"), text, 60, self.name_of(dish))

    def deck_question(self, problem: str = "") -> Question:
        text = problem or tr("What is this deck called?")
        return Question(tr("Save and play"), text, NAME_CELLS, self.project.name)


def _card_of(made: MadeDeck, dish: Dish) -> PreviewCard | None:
    if not made.loaded or (dish not in made.used and dish not in made.added):
        return None
    return made.game.preview(made.loaded.deck).recipes[[*made.used, *made.added].index(dish)]


def name_problem(typed: str, cells: int) -> str:
    """Why a card or a deck cannot have this name, or "" if it can."""
    try:
        if not too_wide(tidy(typed), cells):
            return ""
    except BadValue:
        return tr("That name has a character that a card cannot show. Type another.")
    return tr("That name is too long. Type a shorter one.")


def saved_menu(files: Mapping[str, Path]) -> Menu:
    rows = [
        Item(f"bots {game}", tr("{game} with bots", game=games.title(game)), Play(game, str(path), True))
        for game, path in files.items()
    ]
    rows += [
        Item(f"host {game}", labelled(tr("Host a table"), games.title(game)), Play(game, str(path), False))
        for game, path in files.items()
    ]
    folder = next(iter(files.values())).parent
    text = tr("The lobby now offers your decks. To edit them, open their files in {folder}.", folder=folder)
    return Menu(tr("Saved"), rows, text, out=tr("Close"), wide=True)


def leaving_menu() -> Menu:
    yes = Item("yes", tr("Leave without saving"), Discard())
    return confirmation(tr("Make a deck"), tr("This deck has not been saved."), yes, tr("Stay"))


def path_question() -> Question:
    return Question(
        tr("Type a path"), tr("Type the path of a file or a folder, or drag some here."), MAX_PATHS
    )


def paths_in(typed: str) -> tuple[Path, ...]:
    """One path as it stands, or several, quoted as a terminal quotes the files that are dropped on it."""
    whole = os.path.expanduser(typed)  # noqa: PTH111 (never raises)
    try:
        words = [word.strip("\"'") for word in shlex.split(typed, posix=os.name != "nt")]
    except ValueError:
        words = []
    names = [unquote(it[7:]) if it.startswith("file://") else os.path.expanduser(it) for it in words]  # noqa: PTH111
    if os.path.exists(whole) or not any(map(os.path.exists, names)):  # noqa: PTH110
        names = [whole]
    return tuple(map(Path, names))


def dropped_paths(pasted: str) -> tuple[Path, ...]:
    """What a paste names, if it is files or a link, and not a recipe."""
    paths = paths_in(pasted) if 0 < len(pasted) <= MAX_PATHS else ()
    is_link = pasted.startswith(("http:", "https:")) and len(pasted.split()) == 1
    return paths if is_link or all(map(os.path.exists, paths)) else ()


class FilePicker:
    """One folder at a time, with the files that have been ticked in any of them."""

    def __init__(self) -> None:
        self.ticked: list[Path] = []
        self.enter(Path(os.path.realpath(".")) if os.path.isdir(".") else Path.home())  # noqa: PTH112

    def enter(self, folder: Path) -> None:
        self._folder = folder
        try:
            shown = [it for it in os.scandir(folder) if not it.name.startswith(".")]
            entries = sorted((not it.is_dir(), it.name.casefold(), Path(it)) for it in shown)
        except OSError:
            entries = []
        self._entries = [
            (path, is_file) for is_file, _, path in entries if not is_file or is_readable(path.name)
        ]

    def tick(self, path: Path) -> None:
        self.ticked = (
            [it for it in self.ticked if it != path] if path in self.ticked else [*self.ticked, path]
        )

    def menu(self) -> Menu:
        add = Item("add", tr("Add everything in this folder"), Add((self._folder,)), role="good")
        if self.ticked:
            label = trn("Add {count} ticked file", "Add {count} ticked files", len(self.ticked))
            add = Item("add", label, Add(tuple(self.ticked)), role="good")
        rows = [Item("up", "../", EnterFolder(self._folder.parent), tr("the folder above"), switch=True)]
        for place, (path, is_file) in enumerate(self._entries[:MAX_LISTED]):
            name, row_id = clean(path.name, 200), f"{hash(self._folder)} {place}"
            if is_file:
                rows.append(
                    Item(
                        row_id, f"[{'x' if path in self.ticked else ' '}] {name}", TickFile(path), switch=True
                    )
                )
            else:
                rows.append(Item(row_id, f"{name}/", EnterFolder(path), role="accent", switch=True))
        if len(self._entries) > MAX_LISTED:
            rows.append(Item("more", "...", role="muted"))
        items = grouped([add, Item("type", tr("Type a path"), AskPath())], rows)
        return Menu(clean(str(self._folder)[-60:], 60), items, out=tr("Cancel"), wide=True)
