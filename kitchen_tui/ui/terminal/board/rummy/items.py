"""How each of Recipe Rummy's cards and buttons stands just now, and what choosing it does."""

from collections.abc import Sequence
from itertools import islice

from kitchen_tui.games.phrases import count
from kitchen_tui.games.rummy import moves
from kitchen_tui.games.rummy.deck import WILDCARD, Deck
from kitchen_tui.games.rummy.history import History
from kitchen_tui.games.rummy.telling import a_card
from kitchen_tui.games.rummy.view import Dish, Hand, View
from kitchen_tui.games.rummy.wording import (
    lacking,
    recipe_progress,
    spare_reason,
    status,
    use_of_discard,
)
from kitchen_tui.ui.terminal.board import curtain
from kitchen_tui.ui.terminal.board.actions import DISHES, Action, BoardButton, BoardItem, Select
from kitchen_tui.ui.terminal.board.ingredient_art import looks
from kitchen_tui.ui.terminal.board.layout import Layout, numbered
from kitchen_tui.ui.terminal.board.pieces import CardBack, Food, Lines
from kitchen_tui.ui.terminal.board.rummy.pieces import EmptyPile, IngredientCard, RecipeCard, RecipeLine, Slot

PILES, SPARE, WILDCARDS = "piles", "spare", "wildcards"  # panels
LAYING, ON_SHOW = "laying", "on show"  # animations: a recipe laid line by line, and then kept in sight
BUTTON_CELLS = 18  # what Draw takes from the row that says what is lacking


class Items:
    """Works out the pieces and actions of one scene. Where they go is `lay_out`'s business."""

    def __init__(self, layout: Layout[Deck, View]) -> None:
        self.layout, self.scene = layout, layout.scene
        self.view, self.deck = layout.scene.view, layout.scene.deck
        foods = ((WILDCARD, WILDCARD), *((card.ingredient, card.picture) for card in self.deck.cards))
        self.looks = looks(foods, layout.theme)
        self.hints = self.scene.hints
        self.swaps = [move for move in self.scene.legal if self.hints and isinstance(move, moves.Swap)]
        laid = [(seat, dish) for seat, cook in enumerate(self.view.cooks) for dish in reversed(cook.dishes)]
        self.laid = sorted(laid, key=lambda pair: pair[1].recipe not in layout.subjects(LAYING))

    def buttons(self) -> list[BoardButton]:
        buttons = [
            *(BoardButton("swap", f"Swap {swap.card}", swap, "good") for swap in self.swaps[:1]),
            BoardButton("draw", "Draw", moves.Draw("deck"), key="space"),
            BoardButton("lay down", "Lay it down", moves.LayDown(), "good", "space"),
        ]
        return [button for button in buttons if button.action in self.scene.legal]

    def words(self) -> str:
        """The status, after the card that was just drawn. The log must not keep that."""
        hand, state, shared = self.view.hand, self.layout.state, self.scene.shared
        if hand is None or (shared and shared.words):
            return ""
        drew = f"{self.scene.subject('got')} {a_card(self.deck, hand.drawn)}. " if hand.drawn else ""
        cursor_withheld = state.cursor_withheld and not (state.cursor.visible or self.layout.touch)
        return drew + status(self.scene) + " Use the arrows." * cursor_withheld

    def taken(self, seat: int) -> tuple[str, ...]:
        """What a rival has taken from the discard pile, from the fullest wording to the shortest."""
        history = self.layout.state.history
        if seat == self.scene.you or not isinstance(history, History):
            return ()
        if not (faces := history.taken(self.view, seat)):
            return ()
        foods, cards = [self._food(face) for face in faces], self.deck.card
        icons = [self.layout.theme.icon(food.icon) or food.name[:2] for food in foods]
        measures = [cards[face].measure.split()[0] if face in cards else "" for face in faces]
        measured = " ".join(measure + icon for measure, icon in zip(measures, icons, strict=True))
        return f"took {', '.join(faces)}", f"took {measured}", measured, "".join(icons), f"+{len(faces)}"

    def lacking(self) -> str:
        """A recipe card may be too small to name the cards that it lacks."""
        hand = self.view.hand
        if hand is None or self.view.outcome:
            return ""
        words = recipe_progress(self.deck, hand)
        short = None in hand.filled and (
            self.layout.touch or len(words) + BUTTON_CELLS > self.layout.area.width
        )
        return f"Needs {lacking(self.deck, hand)}" if short else words

    def piles(self) -> tuple[BoardItem, BoardItem]:
        view, legal, top = self.view, self.scene.legal, self.view.discard_top
        draw, take = moves.Draw("deck"), moves.Draw("discard")
        verb, about = "draw from the deck" * (draw in legal), f"The deck has {count(view.draw_pile, 'card')}"
        deck = BoardItem("deck", CardBack(str(view.draw_pile)), draw, verb, about)
        piece = self._card(top, use_of_discard(self.scene), "good") if top else EmptyPile()
        about = f"The discard pile has {count(view.discard_pile, 'card')}"
        return deck, BoardItem("discard", piece, take, f"take {top}" * (take in legal), about)

    def spare(self) -> list[BoardItem]:
        hand, wanted = self.view.hand, self.view.swappable() if self.hints else set()
        if hand is None:
            backs = range(self.view.cooks[self.scene.hand_owner].spare)
            return [curtain.back(self.scene, str(index)) for index in backs]
        items = []
        for index, (name, face) in enumerate(zip(numbered(hand.spare), hand.spare, strict=True)):
            new = face == hand.drawn and face not in hand.spare[index + 1 :]
            stamp, tone = ("can swap", "good") if face in wanted else ("new" * new, "muted")
            discard = BoardButton("discard", f"Discard {face}", moves.Discard(face))
            swap = next((it for it in self.swaps if it.card == face), None)
            offers = [swap and BoardButton("swap", "Swap for the wildcard", swap, "good"), discard]
            buttons = tuple(it for it in offers if it and it.action in self.scene.legal)
            action: Action = Select((SPARE, name), self.reason(face), buttons)
            if self.scene.legal and not buttons and not self.layout.touch:
                action = discard.action  # to be told why not
            verb = f"swap or discard {face}" if len(buttons) > 1 else "".join(it.verb for it in buttons)
            items.append(BoardItem(name, self._card(face, stamp, tone), action, verb, face))
        return items

    def reason(self, face: str) -> str:
        hand = self.view.hand
        return spare_reason(self.deck, hand, face) if hand else ""

    def wildcards(self) -> list[tuple[moves.Swap, int, bool]]:
        """Each laid wildcard: the move that takes it, its owner, and whether this cook holds the card."""
        hand = self.view.hand
        held = {*hand.filled, *hand.spare} if hand and self.hints else set()
        laid = [(face, seat, dish.recipe) for seat, dish in self.laid for face in dish.wildcards]
        found = [(moves.Swap(face, recipe), seat, face in held) for face, seat, recipe in laid]
        return sorted(found, key=lambda wildcard: not wildcard[2])

    def _offers(self, swap: moves.Swap) -> bool:
        """Without hints every wildcard can be tried, and the rules say if the card is not held."""
        if self.hints:
            return swap in self.swaps
        return bool(self.view.hand and self.scene.legal) and self.view.step == "discard"

    def wildcard_lines(self) -> list[BoardItem]:
        wildcards, items = self.wildcards(), []
        names = numbered([f"{swap.card} in {swap.recipe}" for swap, _, _ in wildcards])
        for name, (swap, seat, held) in zip(names, wildcards, strict=True):
            where = f"in {self.scene.whose(seat)} {swap.recipe}"
            have = ": in hand" if self.scene.shared else ": you hold it"
            words = f"{self.layout.theme.glyphs.star} {swap.card}{have if held else f', {where}'}"
            about = f"A wildcard stands for {swap.card} {where}"
            buttons = (BoardButton("swap", f"Swap {swap.card}", swap, "good"),) * self._offers(swap)
            piece = Lines(((words, "good" if held else "text"),))
            verb = f"swap {self.scene.own} {swap.card}" * len(buttons)
            items.append(BoardItem(name, piece, Select((WILDCARDS, name), about, buttons), verb, about))
        return items

    def wildcard_list(self, rows: int) -> BoardItem:
        """All the wildcards as one target, which is large enough for a thumb."""
        wildcards, star = self.wildcards(), self.layout.theme.glyphs.star
        lines = [(f"{star} {swap.card}", "good" if held else "text") for swap, _, held in wildcards]
        if len(lines) > rows:
            lines[rows - 1 :] = [(f"and {len(lines) - rows + 1} more", "muted")]
        words = "; ".join(f"{it.card} in {self.scene.whose(seat)} {it.recipe}" for it, seat, _ in wildcards)
        swaps = list(dict.fromkeys(swap for swap, _, _ in wildcards if self._offers(swap)))
        twins = [swap.card for swap in swaps]
        buttons = tuple(
            BoardButton(
                f"swap {n}", f"Swap {it.card}" + f" in {it.recipe}" * (twins.count(it.card) > 1), it, "good"
            )
            for n, it in enumerate(swaps)
        )
        return BoardItem(
            "all", Lines(tuple(lines)), Select((WILDCARDS, "all"), f"Wildcards: {words}.", buttons)
        )

    def recipe(self, hand: Hand) -> RecipeCard:
        glyphs, cards = self.layout.theme.glyphs, len(hand.filled)
        have = cards - hand.filled.count(None)
        meter = (glyphs.bullet * have).ljust(cards, glyphs.hollow)
        legend = f"  {glyphs.star} wildcard" * (WILDCARD in hand.filled)
        tone = "good" if have == cards else "accent"
        return self._recipe_card(
            hand.recipe, hand.filled, tone, f"{meter} {have} of {cards} collected{legend}"
        )

    def dishes(self) -> list[BoardItem]:
        return [self._dish(seat, dish) for seat, dish in self.laid]

    def _dish(self, seat: int, dish: Dish) -> BoardItem:
        recipe, wildcards = self.deck.recipe[dish.recipe], list(dish.wildcards)
        filled: list[str | None] = list(recipe.cards)
        for index, face in reversed(list(enumerate(recipe.cards))):  # real cards are laid first (R8)
            if face in wildcards:
                wildcards.remove(face)
                filled[index] = WILDCARD
        latest = recipe.name in self.layout.subjects(LAYING)
        if latest and (beat := self.layout.beat(LAYING, len(recipe.lines))) is not None:
            shown = sum(len(line.cards) for line in recipe.lines[:beat])
            filled[shown:] = [None] * (recipe.corner - shown)
        by = f"by {self.scene.whom(seat)}"
        piece = self._recipe_card(recipe.name, filled, "good" if latest else "muted", by)
        wild = f", with a wildcard for {' and for '.join(dish.wildcards)}" if dish.wildcards else ""
        about = f"{self.scene.who(seat)} finished {recipe.name}{wild}"
        return BoardItem(recipe.name, piece, Select((DISHES, recipe.name), about), about=about)

    def _recipe_card(self, name: str, filled: Sequence[str | None], tone: str, footer: str) -> RecipeCard:
        held, lines = iter(filled), []
        for line in self.deck.recipe[name].lines:
            cards = zip(line.cards, islice(held, len(line.cards)), strict=True)
            slots = tuple(Slot(face, self.deck.card[face].measure, have) for face, have in cards)
            lines.append(RecipeLine(line.text, self._food(line.cards[0]), slots))
        return RecipeCard(name, tuple(lines), tone, footer)

    def _card(self, face: str, stamp: str, tone: str) -> IngredientCard:
        known = self.deck.card.get(face)
        measure, label = (known.measure, known.label) if known else ("any card", face)
        return IngredientCard(self._food(face), measure, label, stamp, tone)

    def _food(self, face: str) -> Food:
        known = self.deck.card.get(face)
        name, icon = (known.ingredient, known.icon) if known else (WILDCARD, "🌟")
        return Food(name, icon, self.looks[name])
