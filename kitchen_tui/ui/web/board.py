"""A board as elements: the scores, the game's panels, the ending, the status and the buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import Any

from kitchen_tui.present import commands
from kitchen_tui.present.board import ending
from kitchen_tui.present.board.actions import DISHES, Action, BoardButton
from kitchen_tui.present.board.items import BoardItem, Gap, Items, Panel, Score
from kitchen_tui.present.board.presenter import BoardPresenter
from kitchen_tui.present.board.state import Countdown
from kitchen_tui.present.items import Item, labelled
from kitchen_tui.present.names import shortened
from kitchen_tui.present.presses import Control
from kitchen_tui.present.replay.commands import OpenReplayMenu
from kitchen_tui.present.rummy import SPARE
from kitchen_tui.text import each_sentence, series, tr
from kitchen_tui.ui.web import faces, reactions
from kitchen_tui.ui.web.commands import OpenDetails
from kitchen_tui.ui.web.elements import Element, chat_line, element, typed_text
from kitchen_tui.ui.web.sketch import Sketch

NAME_ROOMS = {"tiny": 4, "short": 5, "medium": 8, "long": 14}  # letters; the page shows the most that fit
FLAKES = 36  # of confetti
MOST_IN_A_ROW = 3  # buttons


class BoardView:
    """One picture of a board."""

    def __init__(self, sketch: Sketch, presenter: BoardPresenter, *, may_react: bool) -> None:
        self._may_react = may_react
        self._sketch, self._presenter = sketch, presenter
        self._items: Items[Any, Any] = presenter.items()
        self._game = faces.page_of(presenter.game.name)
        self._panels, self._scores = self._items.panels(), self._items.scores()
        sketch.add_foods([*self._items.foods().values()])

    # The top

    def scores(self) -> Element:
        view, now = self._items.view, self._presenter.now()
        cheers = {}
        for reacted in self._items.state.reactions_at(now):
            self._sketch.redraw_after(reacted.until - now)
            cheers[reacted.seat] = reacted.reaction.emoji
        turn, target = (None, None) if view.outcome else (view.turn, self._items.target())
        return self._sketch.piece(
            "scores", _scores, self._scores, turn, cheers, target, self._items.scene.you
        )

    # The table

    def panels(self) -> list[Element]:
        """Finished dishes are with the details, unless there is no hand to take their place."""
        items = self._items
        shows_dishes = items.view.outcome or not (items.scene.has_hand or items.scene.hands)
        shown = [self._panel(panel, "") for panel in self._panels if panel.id != DISHES or shows_dishes]
        if items.scene.hands and not items.view.outcome:
            hands = [self._open_hand(seat, hand) for seat, hand in enumerate(items.open_hands())]
            shown.append(element("div.open-hands", hands, key="hands"))
        if not items.view.outcome:
            return shown
        if self._may_react:  # the foot has no room for them now
            shown.insert(0, reactions.buttons(self._sketch, "ending"))
        return [self._ending(), *shown]

    def _open_hand(self, seat: int, hand: Panel) -> Element:
        cards = self._cards(hand.id, hand)
        body = element(
            "div.items", cards or element("p.empty", hand.empty), key=f"{hand.id}/items", tabindex="0"
        )
        state = "playing" if seat == self._items.view.turn else ""
        return element(
            f"section.open-hand.seat-{seat}.{state}",
            element("h2", typed_text(hand.title)),
            body,
            key=f"{hand.id} {state}",  # only a new element is scrolled into sight
            aria_label=hand.title,
            data_reveal="" if state else None,
        )

    def _panel(self, panel: Panel, prefix: str) -> Element:
        key = f"{prefix}{panel.id}"
        cards = self._cards(key, panel)
        short = element("span.short", self._game.short_titles().get(panel.id, panel.title))
        heading = element("h2", short, element("span.long", panel.title), " ", element("small", panel.aside))
        body = element("div.items", cards or element("p.empty", panel.empty), key=f"{key}/items")
        return element(f"section.panel.{panel.id}", heading, body, key=key, aria_label=panel.title)

    def _cards(self, panel_key: str, panel: Panel) -> list[Element]:
        selection, perform, cards = self._items.state.selection, self._presenter.perform, []
        for place, item in enumerate(panel.items):
            key = f"{panel_key}/item/{item.name}"
            control = self._items.control(key, item.action, item.verb)
            is_selected = bool(selection and selection.target == (panel.id, item.name))
            cards.append(
                self._sketch.piece(key, _card, self._game, item, control, place, is_selected, perform)
            )
        return cards

    def _ending(self) -> Element:
        items, rows = self._items, []
        for result in ending.results(items):
            rows.append(
                element(
                    f"li.seat-{result.seat}.won" if result.won else f"li.seat-{result.seat}",
                    element("span.place", result.place),
                    element("b", typed_text(result.name)),
                    element("span.score", result.score),
                    element("small", series(result.facts)),
                )
            )
        cup = element("span.cup", "🏆", aria_hidden="true") if items.view.outcome.winners else None
        headline = element("h2", cup, ending.headline(items))
        results = element("ol", rows, aria_label=tr("Results"))
        return element(
            "section.ending.yours" if self._has_won() else "section.ending", headline, results, key="ending"
        )

    def _has_won(self) -> bool:
        outcome = self._items.view.outcome
        return bool(outcome and self._items.scene.you in outcome.winners)

    def confetti(self) -> Element | None:
        if not self._has_won():
            return None
        flakes = [
            element(f"i.seat-{n % 6}", style=f"--x:{n * 37 % 100};--n:{n * 7 % 12}") for n in range(FLAKES)
        ]
        return element("div.confetti", flakes, key="confetti", aria_hidden="true")

    def details(self) -> list[Element]:
        players = element("ul.players", map(self._player, self._scores), aria_label=tr("Players"))
        dishes = [self._panel(panel, "details/") for panel in self._panels if panel.id == DISHES]
        piles = [  # what is said beside the spare pile is about the recipes
            element("p.hint", it.aside if it.id == SPARE else labelled(it.title, it.aside))
            for it in self._panels
            if it.aside and it.id != DISHES
        ]
        return [players, *piles, *dishes]

    def _player(self, score: Score) -> Element:
        facts = series([*score.marks[:1], score.cards, *score.news[:1]])
        points = element("span.score", f"{score.unit}{score.points}")
        return element(
            f"li.seat-{score.seat}", element("b", typed_text(score.name)), points, element("small", facts)
        )

    # The foot

    def latest(self) -> Element:
        """The newest line of the log. If it is too long, its earlier sentences go out of sight."""
        notes = self._items.state.log.notes
        if not notes:
            return element("p.latest", key="latest")
        note = notes[-1]
        if note.speaker:
            parts = [element("span", typed_text(note.speaker), ": ", chat_line(note.text))]
        else:
            parts = [element("span", sentence) for sentence in each_sentence(note.line)]
        return element(f"p.latest.{note.tone}", parts, key="latest")

    def foot(self, aside: str = "") -> Element:
        """The `aside` goes beside the buttons."""
        status, countdown = self._items.status(), self._items.state.countdown
        tone = f"seat-{status.tone}" if isinstance(status.tone, int) else status.tone
        badge = element(f"b.badge.{'yours' if status.is_yours else tone}", status.badge)
        words = element(
            "p.status.refusal" if status.is_refusal else "p.status", badge, " ", status.words, key="status"
        )
        return element("div.foot", _countdown(countdown), words, self._buttons(aside), key="foot")

    def _buttons(self, aside: str) -> Element:
        state, scene = self._items.state, self._items.scene
        buttons = [] if state.has_lasting_pause else self._items.buttons()
        table = [] if buttons and state.selection and state.selection.buttons else state.commands
        row = [button.id for button in buttons] + [item.id for item in table]
        shown = [self._button(button, row) for button in buttons]
        if self._may_react and row == ["table_menu"] and not (scene.legal or scene.view.outcome):
            shown.append(reactions.buttons(self._sketch, "foot"))
        if aside:
            shown.append(element("p.hint", aside))
        for item in table:
            if item.choice in (commands.OpenTableMenu(), OpenReplayMenu()):
                shown.append(menu_button(self._sketch, item.choice))
            else:
                shown.append(self._sketch.item_button(f"command/{item.id}", "key", item, at=row))
        selector = "div.buttons.many" if len(buttons) > MOST_IN_A_ROW else "div.buttons"
        return element(selector, shown, key="buttons")

    def _button(self, button: BoardButton, row: Sequence[str]) -> Element:
        control = self._items.control(f"button/{button.id}", button.action, button.label)
        return self._sketch.button(
            f"key.{button.role}.main" if button.purpose in ("main", "burn") else f"key.{button.role}",
            control._replace(meaning=(control.meaning, row)),
            partial(self._presenter.perform, button.action),
            button.label,
        )


def _scores(
    sketch: Sketch,
    scores: list[Score],
    turn: int | None,
    cheers: dict[int | None, str],
    target: int | None,
    you: int | None,
) -> Element:
    """One button, since each score is too small for a thumb. It opens the details."""
    full_names, chips = tuple(score.name for score in scores), []
    for place, score in enumerate(scores):
        names = [
            element(f"bdi.{size}", shortened(full_names, room)[place]) for size, room in NAME_ROOMS.items()
        ]
        state = "playing" if score.seat == turn else ""
        mark = element("small", score.marks[-1]) if score.marks else None
        if score.seat in cheers:
            mark = element("span.cheer", cheers[score.seat])
        out_of = element("span.target", f"/{target}") if target else None
        points = element("b", f"{score.unit}{score.points}", out_of)
        own = "own" if score.seat == you else ""
        chips.append(element(f"span.chip.seat-{score.seat}.{state}.{own}", names, mark, points))
    said = series(f"{score.name} {score.unit}{score.points}" for score in scores)
    item, name = Item("scores", "", OpenDetails()), tr("Scores and dishes: {scores}", scores=said)
    return sketch.item_button("scores", f"scores.of-{len(chips)}", item, chips, aria_label=name)


def _card(
    sketch: Sketch,
    game: faces.GamePage,
    item: BoardItem,
    control: Control,
    place: int,
    is_selected: bool,
    perform: Callable[[Action | None], object],
) -> Element:
    """A card or a tile, at its `place` in its panel."""
    key, shown = str(control.place), faces.show(sketch, game, item)
    selector = f"{shown.selector}.live" if item.verb else shown.selector
    if item.action is None and isinstance(item.face, Gap):
        return element(f"div.{selector}", key=key)
    if item.action is None and not selector.startswith("tile"):
        return element(
            f"div.{selector}",
            shown.content,
            key=key,
            role="img",
            aria_label=shown.name,
            data_card=shown.moves_as,
        )
    return sketch.button(
        selector,
        control._replace(meaning=(control.meaning, place)),
        partial(perform, item.action),
        shown.content,
        aria_label=shown.name,
        aria_current="true" if is_selected else None,
        data_reveal="" if shown.is_news else None,
        data_card=shown.moves_as,
    )


def menu_button(sketch: Sketch, opens: commands.Choice | None = None) -> Element:
    item = Item("menu", tr("Menu"), opens or commands.OpenTableMenu())
    return sketch.item_button("menu", "key.menu", item, element("span.glyph.bars"), item.label)


def _countdown(countdown: Countdown | None) -> Element | None:
    """The script counts it down from `data-left`, which it is told once."""
    if countdown is None:
        return None
    left = max(countdown.end - monotonic(), 0)
    return element(
        "div.countdown.turn" if countdown.is_turn_clock else "div.countdown",
        key=f"countdown {countdown.end}",
        data_left=f"{left:.1f}",
        data_seconds=f"{countdown.seconds:g}",
        role="timer",
        aria_label=tr("Seconds left"),
    )
