"""The dishes that have been read, beside the cards that the chosen one makes."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical

from kitchen_tui import games
from kitchen_tui.games.decks.draft import NAME_CELLS
from kitchen_tui.importing.dishes.dish import Dish
from kitchen_tui.importing.project import Project
from kitchen_tui.present import deck_making as making
from kitchen_tui.present.commands import AskToLeave, Choice
from kitchen_tui.present.items import Item, Question, announcement
from kitchen_tui.text import tr
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.commands import DeckKey
from kitchen_tui.ui.terminal.deck_making.dialogs import PasteDialog, ReportDialog
from kitchen_tui.ui.terminal.widgets.buttons import ButtonRow, Pager
from kitchen_tui.ui.terminal.widgets.dialogs import Dialog, MenuDialog
from kitchen_tui.ui.terminal.widgets.field import TextDialog
from kitchen_tui.ui.terminal.widgets.menu import MenuList
from kitchen_tui.ui.terminal.widgets.page import Page, Prose, TitleBar, set_border_title
from net.errors import Refusal

T = TypeVar("T")


class Abandoned(Exception):
    """Stops the thread that is reading, once the screen has closed."""


class DeckScreen(Page[making.Play | None]):
    """Its answer is the game to play now, if any."""

    CSS_PATH = Path(__file__).with_name("deck_making.tcss")
    BINDINGS = [*keys.DECK_MAKING]
    LEAVE = AskToLeave()
    FIRST_FOCUS = "#files"

    def __init__(self) -> None:
        super().__init__()
        self._project = Project()
        self._maker = making.DeckMaker(self._project)
        self._picker = making.FilePicker()
        self._rows = MenuList("dishes", is_panel=True, asked_for=True)
        self._busy = False  # a question is open, or a thread has the project
        self._working = False  # the second of those
        self._closed_for_good = False
        self._progress = ""

    def body(self) -> ComposeResult:
        yield TitleBar()
        yield Prose(id="welcome")
        with Container(id="making"):
            yield self._rows
            yield Pager(self._rows)
            with Vertical(id="dish"):
                yield Horizontal(*(Prose(classes="face") for _ in games.NAMES), id="faces")
                yield Prose(id="origin")
        with Container(id="actions"):
            yield ButtonRow("files", "paste", "rename")
            yield ButtonRow("report", "save", "back")
        yield Prose(id="hint")

    def update_widgets(self) -> None:
        if self._working:
            return
        self.query_one(TitleBar).show(tr("Make a deck"), "", self._maker.summary())
        self.set_class(bool(self._project.dishes), "stocked")
        self.query_one("#welcome", Prose).show("\n\n".join(self._maker.welcome()))
        set_border_title(self._rows, tr("Dishes"))
        self._rows.show(self._maker.rows(hints=not self.app.ui_theme.touch))
        back = [Item("back", tr("Close"), AskToLeave())] if self.app.ui_theme.touch else []
        for row in self.query(ButtonRow):
            row.show([*self._maker.buttons(), *back])
        self._show_dish()

    @property
    def _dish(self) -> Dish | None:
        return None if self._rows.highlighted is None else self._maker.dishes[self._rows.highlighted]

    def on_option_list_option_highlighted(self) -> None:
        self._show_dish()

    def _show_dish(self) -> None:
        if self._working or not (dish := self._dish):
            return
        theme = self.app.ui_theme
        for box, (game, card, reason) in zip(
            self.query(".face").results(Prose), self._maker.faces(dish), strict=True
        ):
            set_border_title(box, theme.spell(game))
            box.set_class(card is not None, "dealt")
            if card:
                needs = (f"{theme.icon(row.icon)} {row.text}".lstrip() for row in card.rows)
                box.show((card.name, "accent"), *needs)
            else:
                box.show((reason, "muted"))
        self.query_one("#origin", Prose).show((self._maker.origin(dish), "muted"))

    # Commands

    def allows(self, choice: Choice) -> bool:
        return not isinstance(choice, DeckKey) or any(it.id == choice.button for it in self._maker.buttons())

    async def perform(self, choice: Choice) -> None:
        match choice:
            case DeckKey(button):
                await self.perform(
                    next(it.choice for it in self._maker.buttons() if it.id == button and it.choice)
                )
            case making.EnterFolder(folder):
                self._picker.enter(folder)
                self._update_dialogs()
            case making.TickFile(path):
                self._picker.tick(path)
                self._update_dialogs()
            case making.OpenFiles():
                self._start(self._pick_files)
            case making.AskRecipe():
                self._start(self._ask_recipe)
            case making.TickDish(place):
                self._start(partial(self._tick, self._maker.dishes[place]))
            case making.AskDishName() if self._dish:
                self._start(partial(self._rename, self._dish))
            case making.OpenReport() if not self._busy:
                await self.app.push_screen(ReportDialog(self._maker.report_pages()))
            case making.AskDeckName():
                self._start(self._save)
            case AskToLeave() if self.dialogs():
                self.close_dialogs()
            case AskToLeave() if self._project.dishes:
                self.run_worker(self._confirm_leaving())
            case AskToLeave():
                self.dismiss(None)
            case _:
                await super().perform(choice)

    def _update_dialogs(self) -> None:
        for dialog in self.dialogs():
            if isinstance(dialog, Dialog):
                dialog.follow_changes()

    def on_paste(self, event: events.Paste) -> None:
        """A recipe that is pasted on the screen itself, or files that are dropped on it."""
        text = event.text.strip()
        if paths := making.dropped_paths(text):
            self._start(partial(self._add_paths, paths))
        elif text:
            self._start(partial(self._add, partial(self._project.add_text, text)))

    def _start(self, steps: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await steps()
            except Refusal as failure:
                await self.app.push_screen(MenuDialog(announcement(tr("That did not work"), str(failure))))
            finally:
                self._busy = False

        if self._busy:
            self.show_ignored()
        else:
            self._busy = True
            self.run_worker(run())

    async def _in_thread(self, work: Callable[[], T]) -> T:
        self._working, self._progress = True, tr("One moment...")
        ticker = self.set_interval(0.2, lambda: self.say(self._progress, "accent"))
        try:
            result = await asyncio.to_thread(work)
        finally:
            self._working = False
            ticker.stop()
        self.update_widgets()
        self.refresh_bindings()
        self.say(self._rows.current.hint if self._rows.current else "")
        return result

    async def _pick_files(self) -> None:
        self._picker.ticked = []
        chosen = await self.app.push_screen_wait(MenuDialog(self._picker.menu(), self._picker.menu))
        if isinstance(chosen, making.Add):
            await self._add_paths(chosen.paths)
        elif chosen and (typed := await self.app.push_screen_wait(TextDialog(making.path_question()))):
            await self._add_paths(making.paths_in(typed))

    async def _add_paths(self, paths: tuple[Path, ...]) -> None:
        await self._add(partial(self._project.add_paths, paths, self._note_progress))

    def _note_progress(self, done: int, total: int) -> None:
        if self._closed_for_good:
            raise Abandoned
        self._progress = tr("Reading file {number} of {total}...", number=done, total=total)

    async def _ask_recipe(self) -> None:
        if text := await self.app.push_screen_wait(PasteDialog()):
            await self._add(partial(self._project.add_text, text))

    async def _add(self, work: Callable[[], None]) -> None:
        dishes, skipped = len(self._project.dishes), len(self._project.collector.skipped)
        await self._in_thread(work)
        if len(self._project.dishes) > dishes:
            self._rows.highlighted = dishes
            self.set_focus(self._rows)
            self.app.presses.cursor_jumped()
            self._show_dish()
        self.call_after_refresh(self.say, self._maker.news(dishes, skipped), "accent")

    async def _tick(self, dish: Dish) -> None:
        change = self._project.untick if self._project.has_card(dish) else self._project.tick
        await self._in_thread(partial(change, dish))

    async def _ask_name(self, question: Callable[[str], Question], cells: int) -> str | None:
        problem = ""
        while typed := await self.app.push_screen_wait(TextDialog(question(problem))):
            if not (problem := making.name_problem(typed, cells)):
                break
        return typed

    async def _rename(self, dish: Dish) -> None:
        if name := await self._ask_name(partial(self._maker.dish_question, dish), 120):
            await self._in_thread(partial(self._project.rename, dish, name))

    async def _save(self) -> None:
        if name := await self._ask_name(self._maker.deck_question, NAME_CELLS):
            files = await self._in_thread(partial(self._project.save, name))
            chosen = await self.app.push_screen_wait(MenuDialog(making.saved_menu(files)))
            self.dismiss(chosen if isinstance(chosen, making.Play) else None)

    async def _confirm_leaving(self) -> None:
        if await self.app.push_screen_wait(MenuDialog(making.leaving_menu())):
            self.dismiss(None)

    async def release(self) -> None:
        self._closed_for_good = True
