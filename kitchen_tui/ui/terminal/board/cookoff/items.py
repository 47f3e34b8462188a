"""How each of Cook-Off's tiles, cards and buttons stands just now, and what choosing it does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kitchen_tui.games.api import Move
from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.cookoff.claims import best_claim, missing, usable_tiles
from kitchen_tui.games.cookoff.deck import (
    BURN,
    COLUMNS,
    EXTRA_FLIP,
    EXTRA_GOODIES,
    POSITIONS,
    TO_THE_COUNTER,
    Deck,
    Recipe,
)
from kitchen_tui.games.cookoff.history import History
from kitchen_tui.games.cookoff.view import Claim, View
from kitchen_tui.games.cookoff.wording import ACTION_HELP, ending_status, status
from kitchen_tui.games.phrases import listing
from kitchen_tui.games.sharing import PlayUnseen
from kitchen_tui.ui.terminal.board import curtain, panels
from kitchen_tui.ui.terminal.board.actions import (
    BUTTONS,
    DISHES,
    Action,
    BoardButton,
    BoardItem,
    DraftMove,
    Select,
)
from kitchen_tui.ui.terminal.board.canvas import Piece
from kitchen_tui.ui.terminal.board.cookoff.pieces import ActionCard, Hole, Need, RecipeCard, Tile, TileBack
from kitchen_tui.ui.terminal.board.ingredient_art import looks
from kitchen_tui.ui.terminal.board.layout import Layout, numbered
from kitchen_tui.ui.terminal.board.pieces import Food
from kitchen_tui.ui.terminal.board.state import WON

PANTRY, HAND, COUNTER = "pantry", "hand", "counter"  # panels
FLIPPED, NEWS, EMPTIED = "flipped", "news", "emptied"  # animations


class Items:
    """Works out the pieces and actions of one scene. Where they go is `lay_out`'s business."""

    def __init__(self, layout: Layout[Deck, View]) -> None:
        self.layout, self.scene = layout, layout.scene
        self.view, self.deck = layout.scene.view, layout.scene.deck
        look = looks(tuple((it.name, it.picture) for it in self.deck.ingredients), layout.theme)
        self.foods = {it.name: Food(it.name, it.icon, look[it.name]) for it in self.deck.ingredients}
        self.usable = usable_tiles(self.view.face_up, self.view.burned)
        self.flips = {move for move in self.scene.legal if isinstance(move, moves.Flip)}
        self.ready: dict[str, list[moves.Cook]] = {}  # each recipe's legal claims, the default first
        for move in self.scene.legal:
            if isinstance(move, moves.Cook):
                self.ready.setdefault(move.recipe, []).append(move)
        self.offered = [*self.scene.legal, *([] if self.ready else layout.state.early_moves)]
        self.draft = draft = layout.state.draft if isinstance(layout.state.draft, moves.Cook) else None
        self.claim = self.view.claim  # the dish that is being served, or drafted
        if draft:
            goodies = missing(self.deck.recipe[draft.recipe], [self.usable[at] for at in draft.tiles])
            from_counter = draft.recipe in self.view.counter
            self.claim = Claim(draft.recipe, "counter" if from_counter else "hand", draft.tiles, (*goodies,))

    def words(self) -> str:
        """What the status line says in place of the game's own status."""
        scene, state = self.scene, self.layout.state
        if self.draft and self.claim:
            parts = [*self.claim.tiles, *(f"{EXTRA_GOODIES} for {name}" for name in self.claim.goodies)]
            verb = "tap" if self.layout.touch else "pick"
            return f"Serve it with {listing(parts)}, or {verb} tiles to change."
        if scene.shared and scene.shared.words:
            return ""
        if (state.held.move or state.early_moves) and not self.ready:
            return ending_status(scene, state.held.move)
        if list(scene.legal) == [moves.Pass()] and state.countdown:
            return status(replace(scene, legal=()))
        return ""

    def buttons(self) -> list[BoardButton]:
        """Space presses the good move: a dish if one is ready, and otherwise the end of the turn."""
        legal, state = self.scene.legal, self.layout.state
        if self.draft:
            return [BoardButton("serve", "Serve", self.draft, "good", "space"), panels.BACK]
        if named := curtain.interrupt_buttons(self.layout, "burns"):
            return [*named, BoardButton("pass", "Nobody", moves.Pass(), key="space")]
        if moves.Burn() in legal:
            burn = BoardButton("burn", BURN, moves.Burn(), "alarm", "x" if state.has_keys else "ctrl+x")
            return [burn, BoardButton("pass", "Pass", moves.Pass(), key="p" * state.has_keys)][: len(legal)]
        if moves.Pass() in legal:
            # With no countdown the dish waits for this press, which must then catch the eye.
            label, tone = ("Hurry it along", "muted") if state.countdown else ("Let it pass", "accent")
            return [BoardButton("pass", label, moves.Pass(), tone, "space" * state.has_keys)]
        if PlayUnseen() in legal:
            return [
                BoardButton("unseen", "Cook" if self.ready else "Cook or end turn", PlayUnseen(), key="space")
            ]
        buttons = [
            BoardButton("extra flip", EXTRA_FLIP, moves.ExtraFlip()),
            BoardButton("end turn", "End turn", moves.EndTurn(), key="space"),
        ]
        buttons = [it for it in buttons if it.action in self.offered and it.action != state.held.move]
        best = best_claim(self.deck, legal)
        return [self._main_dish(best), *buttons, *self._pass_up()] if best else buttons

    def _pass_up(self) -> list[BoardButton]:
        """The way to end a turn without cooking the dish that is ready, which takes a second press."""
        ways = tuple(
            BoardButton(f"end {n}", move.card if isinstance(move, moves.Discard) else "End turn", move)
            for n, move in enumerate(self.layout.state.early_moves)
        )
        words = f"End the turn without cooking{', or give up one of these cards' if ways[1:] else ''}."
        choice = Select((BUTTONS, "pass up"), words, ways, at_once=False)
        return [BoardButton("pass up", "Don't cook", choice, "muted")] if ways else []

    def _main_dish(self, move: moves.Cook) -> BoardButton:
        """Spending Extra Goodies while there are flips left is shown first."""
        goodies = len(move.tiles) < len(self.deck.recipe[move.recipe].needs)
        action = DraftMove(move) if goodies and self.flips else move
        return BoardButton("cook", f"Cook {move.recipe}", action, "good", "space")

    def _aid(self) -> dict[str, str]:
        """At a shared terminal, it is for whoever has the screen."""
        scene, state = self.scene, self.layout.state
        seat = scene.shared.holder if scene.shared else scene.seat
        aided = any(person.aided and person.seat == seat for person in state.people)
        return state.history.aid(self.view) if aided and isinstance(state.history, History) else {}

    def tiles(self) -> Iterator[BoardItem]:
        view, layout = self.view, self.layout
        wave = layout.beat(WON, 24) if view.outcome else None  # the ending turns the pantry over
        sparkle, revealed, aid = layout.beat(EMPTIED, 6), view.revealed or {}, self._aid()
        for index, at in enumerate(POSITIONS):
            piece: Piece
            if at in view.face_up:
                yield self._face_up(at)
                continue
            if at in view.holes:
                sparkling = sparkle is not None and at in layout.subjects(EMPTIED)
                piece, about = Hole(sparkle if sparkling else None), f"{at} is empty"
            elif at in revealed and (wave is None or sum(divmod(index, len(COLUMNS))) < wave):
                piece, about = Tile(at, self.foods[revealed[at]], "surface"), f"{at}: {revealed[at]}"
            else:
                piece, about = TileBack(at, aid.get(at, "")), at
            flip = None if self.draft else moves.Flip(at)
            yield BoardItem(at, piece, flip, f"flip {at}" * (flip in self.flips), about)

    def _face_up(self, at: str) -> BoardItem:
        name, glyphs, tone, mark = self.view.face_up[at], self.layout.theme.glyphs, "card", ""
        if at not in self.usable:
            tone, mark = "alarm", glyphs.cross
        elif self.claim and at in self.claim.tiles:
            tone, mark = "good", glyphs.tick
        elif self.view.revealed:  # every tile is face up, so the flipped ones need a sign
            tone, mark = "accent", glyphs.bullet
        elif at in self.layout.subjects(FLIPPED) and self.layout.beat(FLIPPED) is not None:
            tone = "accent"
        piece = Tile(at, self.foods[name], tone, mark)
        about = f"{at}: {name}{'' if at in self.usable else ', burned'}"
        if not self.draft:
            return BoardItem(at, piece, Select((PANTRY, at), about), about=about)
        # The most similar legal claim that has this tile if the draft lacks it, or the other way round.
        tiles = set(self.draft.tiles)
        ways = [way for way in self.ready[self.draft.recipe] if (at in way.tiles) != (at in tiles)]
        if not ways:
            return BoardItem(at, piece, about=about)
        toggled = min(ways, key=lambda way: len(tiles.symmetric_difference(way.tiles)))
        return BoardItem(at, piece, DraftMove(toggled), f"leave {at} out" if at in tiles else f"use {at}")

    def hand(self) -> list[BoardItem]:
        if self.view.hand is None:
            cards = self.view.chefs[self.scene.hand_owner].cards
            owner = panels.short_name(self.layout, self.scene.hand_owner)
            return [curtain.back(self.scene, str(index), owner) for index in range(cards)]
        hand = self.view.hand
        items = []
        for index, (name, face) in enumerate(zip(numbered(hand), hand, strict=True)):
            buttons = self._uses(face, held=True)
            if face in self.deck.recipe:
                piece: Piece = self.recipe_card(face)
            else:
                piece = self._action_card(
                    face, hand[:index].count(face), playable=any(it.id != "discard" for it in buttons)
                )
            items.append(self._card(HAND, name, face, piece, buttons))
        return items

    def counter(self, *, crowded: bool) -> list[BoardItem]:
        """What is ready comes first, and on a crowded counter what is nearly so. Then the newest."""

        lacking = {it: len(missing(self.deck.recipe[it], self.usable.values())) for it in self.view.counter}
        names = self.view.counter[::-1]
        names.sort(key=lambda it: (it not in self.ready, crowded * lacking[it]))
        return [self._card(COUNTER, it, it, self.recipe_card(it), self._uses(it, held=False)) for it in names]

    def dishes(self) -> list[BoardItem]:
        items = []
        for seat, chef in enumerate(self.view.chefs):
            for dish in reversed(chef.dishes):
                recipe, who = self.deck.recipe[dish.recipe], self.scene.who(seat)
                extras = f"; {EXTRA_GOODIES} for {', '.join(dish.goodies)}" if dish.goodies else ""
                about = f"{who} served {self._describe(dish.recipe)}{extras}"
                piece = RecipeCard(recipe, self._needs(recipe, (), dish.goodies), "muted", by=who)
                items.append(BoardItem(dish.recipe, piece, Select((DISHES, dish.recipe), about), about=about))
        return items

    def _uses(self, face: str, *, held: bool) -> tuple[BoardButton, ...]:
        """The buttons for all that can be done with a card now."""
        if face in self.ready:
            default, *others = self.ready[face]
            return (BoardButton("cook", f"Cook {face}", DraftMove(default) if others else default, "good"),)
        if not held:
            return ()
        discard = f"Put {face} on the counter" if face in self.deck.recipe else f"Discard {face}"
        buttons = [BoardButton("give", f"Give up {face}", moves.Give(face))]
        if face in (BURN, EXTRA_FLIP):
            buttons.append(BoardButton("play", f"Play {face}", self._attempt(face), "good"))
        elif face == TO_THE_COUNTER:
            several = self.layout.portrait and len(self.scene.names) > 3  # leaves room only for names
            for seat, name in enumerate(self.scene.names):
                label = name if several else f"Ask {panels.short_name(self.layout, seat)}"
                buttons.append(BoardButton(f"ask {seat}", label, moves.ToTheCounter(seat)))
        buttons = [button for button in buttons if button.action in self.offered]
        if moves.Discard(face) in self.offered:
            buttons.append(BoardButton("discard", "Discard" if buttons else discard, moves.Discard(face)))
        return tuple(buttons)

    def _attempt(self, face: str) -> Move:
        """The move that a card is for, so that the rules can say what stands in its way."""
        if face == TO_THE_COUNTER:
            return moves.ToTheCounter((self.view.turn + 1) % len(self.scene.names))
        return {BURN: moves.Burn(), EXTRA_FLIP: moves.ExtraFlip()}.get(face, moves.Cook(face, ()))

    def _card(
        self, panel: str, name: str, face: str, piece: Piece, buttons: tuple[BoardButton, ...]
    ) -> BoardItem:
        about, verb = self._describe(face), ""
        action: Action = Select((panel, name), about, buttons)
        if len(buttons) > 1:
            words = f"{face}: which chef must give up a recipe?" if face == TO_THE_COUNTER else about
            action, verb = Select((panel, name), words, buttons), f"play {face}"
        elif buttons and buttons[0].id == "discard" and self.flips:  # it would give up the other flips
            action = Select(
                (panel, name), f"{about.rstrip('.')}. Giving it up ends the turn.", buttons, False
            )
        elif buttons:
            verb = buttons[0].verb
            if isinstance(buttons[0].action, DraftMove):  # a draft is a selection already
                action = buttons[0].action
        elif self.scene.legal and face != EXTRA_GOODIES and not self.layout.touch:
            action = self._attempt(face)
        return BoardItem(name, piece, action, verb, about)

    def _describe(self, face: str) -> str:
        if recipe := self.deck.recipe.get(face):
            return f"{face}: {', '.join(recipe.needs)}"
        return f"{face}: {ACTION_HELP.get(face, '')}"

    def _action_card(self, face: str, copy: int, *, playable: bool) -> ActionCard:
        if face == EXTRA_GOODIES:
            own = self.view.burned if self.view.turn == self.scene.seat else []
            locked = sum(len(claim.goodies) for claim in own)
            if copy < locked:
                return ActionCard(face, "locked", "alarm")
            if self.draft and self.claim and copy - locked < len(self.claim.goodies):
                return ActionCard(face, "in use", "good")
        if playable:
            return ActionCard(face, "play", "alarm" if face == BURN else "good")
        return ActionCard(face, "", "muted")

    def recipe_card(self, name: str) -> RecipeCard:
        recipe = self.deck.recipe[name]
        if self.claim and self.claim.recipe == name:
            return RecipeCard(recipe, self._needs(recipe, recipe.needs, self.claim.goodies), "good")
        if any(claim.recipe == name for claim in self.view.burned):
            return RecipeCard(recipe, self._needs(recipe, (), ()), "alarm", "burnt")
        tone, stamp = ("good", "ready") if name in self.ready else ("accent", "")
        return RecipeCard(recipe, self._needs(recipe, list(self.usable.values()), ()), tone, stamp)

    def _needs(self, recipe: Recipe, showing: Sequence[str], goodies: Sequence[str]) -> tuple[Need, ...]:
        needs = []
        for index, need in enumerate(recipe.needs):
            copy, stood_in = recipe.needs[:index].count(need), goodies.count(need)
            needs.append(Need(self.foods[need], stood_in <= copy < showing.count(need), copy < stood_in))
        return tuple(needs)
