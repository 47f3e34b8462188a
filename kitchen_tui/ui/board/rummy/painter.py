"""Draws the Recipe Rummy board: a recipe and the cooks, over the piles and the spare cards."""

from math import ceil
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.geometry import Region, Size

from kitchen_tui.games.phrases import count
from kitchen_tui.games.rummy import moves
from kitchen_tui.games.rummy.deck import WILDCARD
from kitchen_tui.games.rummy.view import Dish, Hand
from kitchen_tui.games.rummy.wording import why_spare
from kitchen_tui.ui.board import ending
from kitchen_tui.ui.board.board import DISHES
from kitchen_tui.ui.board.frame import Frame, numbered
from kitchen_tui.ui.board.pieces import card, card_back, heading, line, outline, vacancy
from kitchen_tui.ui.board.players import browse_row, players
from kitchen_tui.ui.board.rummy import cards
from kitchen_tui.ui.board.rummy.layout import RECIPE_ROWS, Layout

if TYPE_CHECKING:
    from kitchen_tui.ui.board.rummy.board import RummyBoard

PILES, SPARE, WILDCARDS = "piles", "spare", "wildcards"
DISH_WIDTH = 44


class Painter:
    def __init__(self, board: "RummyBoard", frame: Frame, layout: Layout) -> None:
        self.board, self.frame, self.layout = board, frame, layout
        self.scene, self.view, self.deck = board.scene, board.scene.view, board.scene.deck
        laid = [(seat, dish) for seat, cook in enumerate(self.view.cooks) for dish in reversed(cook.dishes)]
        self.laid = sorted(laid, key=lambda pair: pair[1].recipe != board.latest)

    def paint(self) -> None:
        layout, hand, outcome = self.layout, self.view.hand, self.view.outcome
        gallery = layout.dishes
        if outcome:
            below = layout.cards._replace(width=layout.recipe.width)
            ending.banner(self.frame, layout.recipe.union(below) if gallery else below, self.board, outcome)
            ending.ranking(self.frame, layout.side.shrink((0, 0, 0, 1)), self.board, outcome)
        else:
            self._spare_pile(self._piles(layout.cards), hand)
            if hand:
                self._recipe(layout.recipe, hand)
            elif gallery:
                card_back(self.frame, layout.recipe, f"{self.scene.whose(self.view.turn)} secret recipe")
        # In a small window the finished recipes borrow the place of a recipe or, for a while, of the cooks.
        if not gallery and (outcome or not hand):
            gallery = layout.recipe
        if not gallery and (self.board.browsing or self.frame.during(self.board.on_show)):
            gallery = layout.side
        elif not outcome:
            self._wildcards(self._cooks(layout.side))
        if gallery:
            self._dishes(gallery)

    def _recipe(self, box: Region, hand: Hand) -> None:
        frame, recipe = self.frame, self.deck.recipe[hand.recipe]
        have = sum(held is not None for held in hand.filled)
        tone = "good" if have == recipe.corner else "accent"
        body = card(frame, box, recipe.name, str(recipe.corner), tone=tone, foot=True)
        lines, foot = body.split_horizontal(-1)
        cards.recipe_lines(frame, lines, self.deck, recipe, hand.filled)
        meter = (frame.glyphs.bullet * have).ljust(recipe.corner, frame.glyphs.hollow)
        legend = f"  {frame.glyphs.star} wildcard" * (WILDCARD in hand.filled)
        words = f"{meter} {have} of {recipe.corner} collected{legend}"
        frame.put(foot.x, foot.y, words, frame.theme.style("faint_ink", on="card"), foot.width, "center")

    def _piles(self, region: Region) -> Region:
        """Returns what they leave of the region."""
        frame, view, top = self.frame, self.view, self.view.discard_top
        deck = Region(region.x, region.y, *self.layout.card)
        discard = deck.translate((deck.width + 1, 0))
        heading(frame, deck.translate((0, -1)), "DECK")
        heading(frame, discard.translate((0, -1)), "DISCARD", str(view.discard_pile))
        draw, take = moves.Draw("deck"), moves.Draw("discard")
        tip = self.board.verb(draw, "draw from the deck", f"The deck has {count(view.draw_pile, 'card')}")
        card_back(frame, deck, str(view.draw_pile), pointed=frame.spot((PILES, "deck"), deck, draw, tip))
        tip = self.board.verb(take, f"take {top}", f"The discard pile has {count(view.discard_pile, 'card')}")
        pointed = frame.spot((PILES, "discard"), discard, take, tip)
        if top:
            cards.ingredient_card(frame, discard, self.deck, top, self.board.use_of_discard, pointed=pointed)
        else:
            outline(frame, discard, "cursor" if pointed else "line", bold=pointed)
        return region.shrink((0, 0, 0, discard.right + 3 - region.x))

    def _spare_pile(self, region: Region, hand: Hand | None) -> None:
        frame, size, turn = self.frame, self.layout.card, self.view.turn
        spare = hand.spare if hand else ["card"] * self.view.cooks[turn].spare
        owner = turn if self.scene.seat is None else self.scene.seat
        title, left = f"{self.scene.whose(owner)} spare pile".upper(), self.view.recipe_pile
        heading(
            frame,
            region.translate((0, -1)),
            title,
            f"{count(left, 'recipe')} left to take" if left else "no recipe left to take",
        )
        names = numbered(spare)
        if len(spare) * (size.width + 1) > region.width + 1:  # two rows of low cards
            across = min(ceil(len(spare) / 2), max((region.width + 1) // (size.width + 1), 1))
            size = Size((region.width + 1) // across - 1, (size.height - 1) // 2)
        newest = names[len(spare) - 1 - spare[::-1].index(hand.drawn)] if hand and hand.drawn in spare else ""
        for index, box in frame.shelf(SPARE, names, region, size):
            face, place = spare[index], (SPARE, names[index])
            if hand is None:
                card_back(frame, box, pointed=frame.spot(place, box, tip="A watcher sees no hands"))
                continue
            move = moves.Discard(face)
            pointed = frame.spot(place, box, move, self.board.verb(move, f"discard {face}", face))
            state = ("new", "muted") if names[index] == newest else ("", "muted")
            state = ("can swap", "good") if face in self.board.swappable else state
            cards.ingredient_card(frame, box, self.deck, face, *state, pointed=pointed)
            if pointed:
                self._reason(region.x, f"{face} is spare: {hand.recipe} {why_spare(self.scene, face)}.")

    def _reason(self, x: int, words: str) -> None:
        box = self.layout.reason
        lines = self.frame.wrap(words, box.width, box.height)
        if cell_len(lines[-1]) > box.width:
            lines = self.frame.wrap(words.partition(": ")[2], box.width, box.height)
        indent = max(0, min(x, box.right - cell_len(words)) - box.x)
        for y, text in enumerate(lines, box.y):
            self.frame.put(box.x, y, " " * indent + text, self.frame.theme.style("accent"), box.width)

    def _cooks(self, region: Region) -> Region:
        """Returns what they leave of the region."""
        rows = []
        for seat, cook in enumerate(self.view.cooks):
            figures = f"{len(cook.dishes):>2} {cook.cards:>5} {cook.spare:>5}"
            rows.append(browse_row(self.board, seat, figures, [dish.recipe for dish in cook.dishes]))
        heading(self.frame, region, "COOKS", "done cards spare")
        players(self.frame, region.shrink((1, 0, 0, 0)), self.scene, rows)
        return region.shrink((1 + len(rows) + (region.height - len(rows) > 5), 0, 0, 0))

    def _wildcards(self, region: Region) -> None:
        frame, hand = self.frame, self.view.hand
        held = {*hand.filled, *hand.spare} if hand else set()
        laid = [(face, seat, dish.recipe) for seat, dish in self.laid for face in dish.wildcards]
        laid.sort(key=lambda wildcard: wildcard[0] not in held)
        heading(frame, region, "WILDCARDS TO WIN", str(len(laid)) if laid else "")
        region = region.shrink((1, 0, 0, 0))
        if not laid:
            vacancy(
                frame, region, "None has been laid down yet." if not self.laid else "None is on the table."
            )
        names = numbered([f"{face} in {recipe}" for face, _, recipe in laid])
        for index, box in frame.shelf(WILDCARDS, names, region, Size(region.width, 1), down=True):
            face, seat, recipe = laid[index]
            move, where = moves.Swap(face, recipe), f"in {self.scene.whose(seat)} {recipe}"
            tip = self.board.verb(move, f"swap your {face}", f"It stands for {face} {where}")
            pointed = frame.spot((WILDCARDS, names[index]), box, move, tip)
            words = f"{frame.glyphs.star} {face}{': you hold it' if face in held else f', {where}'}"
            line(frame, box, words, "good" if face in held else "text", pointed=pointed)

    def _dishes(self, region: Region) -> None:
        closes = "V closes" if self.board.browsing and region == self.layout.side else ""
        heading(self.frame, region, "FINISHED", closes or count(len(self.laid), "recipe"))
        region = region.shrink((1, 0, 0, 0))
        if not self.laid:
            vacancy(self.frame, region, "Finished recipes are laid here for all to see.")
        across = max(1, (region.width + 1) // (DISH_WIDTH + 1))
        size = Size((region.width + 1) // across - 1, RECIPE_ROWS)
        names = [dish.recipe for _, dish in self.laid]
        for index, box in self.frame.shelf(DISHES, names, region, size):
            self._dish(box, *self.laid[index])

    def _dish(self, box: Region, seat: int, dish: Dish) -> None:
        frame, recipe = self.frame, self.deck.recipe[dish.recipe]
        wild = f", with a wildcard for {' and for '.join(dish.wildcards)}" if dish.wildcards else ""
        tip = f"{self.scene.who(seat)} finished {recipe.name}{wild}"
        pointed = frame.spot((DISHES, recipe.name), box, self.board.browse, tip)
        filled, fresh = list(cards.as_laid(recipe, dish)), recipe.name == self.board.latest
        beat = frame.beat(self.board.laying, len(recipe.lines)) if fresh else None
        if beat is not None:
            shown = sum(len(line.cards) for line in recipe.lines[:beat])
            filled[shown:] = [None] * (recipe.corner - shown)
        tone = "good" if fresh else "muted"
        body = card(frame, box, recipe.name, str(recipe.corner), tone=tone, pointed=pointed)
        lines, foot = body.split_horizontal(-1)
        cards.recipe_lines(frame, lines, self.deck, recipe, filled)
        style = frame.theme.style("faint_ink", on="card")
        frame.put(foot.x, foot.y, f"laid down by {self.scene.whom(seat)}", style, foot.width, "right")
