"""Draws the Cook-Off board: the pantry and a hand, with the chefs and the counter beside them."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING

from textual.geometry import Region, Size, clamp

from kitchen_tui.games.cookoff import events, moves
from kitchen_tui.games.cookoff.claims import usable_tiles
from kitchen_tui.games.cookoff.deck import BURN, COLUMNS, EXTRA_GOODIES, HAND_SIZE
from kitchen_tui.games.cookoff.view import Claim
from kitchen_tui.games.phrases import count
from kitchen_tui.ui.board import ending
from kitchen_tui.ui.board.board import DISHES, PLAYERS
from kitchen_tui.ui.board.cookoff import cards, tiles
from kitchen_tui.ui.board.cookoff.layout import Layout
from kitchen_tui.ui.board.frame import Frame, numbered
from kitchen_tui.ui.board.pieces import card_back, heading, line, pointers, vacancy
from kitchen_tui.ui.board.players import Row, browse_row, players

if TYPE_CHECKING:
    from kitchen_tui.ui.board.cookoff.board import CookOffBoard

PANTRY, HAND, COUNTER = "pantry", "hand", "counter"


class Painter:
    def __init__(self, board: "CookOffBoard", frame: Frame, layout: Layout) -> None:
        self.board, self.frame, self.layout = board, frame, layout
        self.scene, self.view, self.deck = board.scene, board.scene.view, board.scene.deck
        self.claim = board.claim
        self.usable = usable_tiles(self.view.face_up, self.view.burned)
        self.beat = frame.beat(board.announced, 6)

    def paint(self) -> None:
        side, outcome = self.layout.side, self.view.outcome
        self._title(self.layout.title)
        self._pantry(self.layout.pantry, self.layout.tile)
        if outcome:
            ending.banner(
                self.frame, self.layout.hand.shrink((0, 1 + self.layout.roomy, 0, 0)), self.board, outcome
            )
            y = ending.ranking(self.frame, side, self.board, outcome)
        else:
            self._hand(self.layout.hand)
            y = self._chefs(side)
        rest = side.shrink((y - side.y + self.layout.roomy, 0, 0, 0))
        if outcome or self.board.browsing:
            self._dishes(rest)
        else:
            self._counter(self._claimed(rest, self.view.claim) if self.view.claim else rest)

    def _title(self, box: Region) -> None:
        frame, view, news = self.frame, self.view, self.board.news
        if news and self.beat is not None and (told := self.board.game.wording.tell(self.scene, news)):
            burned = isinstance(news, events.Burned)
            flair = (frame.icon("🔥" if burned else "✨") or "*") * min(self.beat + 1, 3)
            style = frame.theme.badge("alarm" if burned else "good")
            frame.put(box.x, box.y, f"{flair} {told.text} {flair}", style, box.width, "center")
            return
        flips = (frame.glyphs.bullet * len(view.face_up)).ljust(view.max_flips, frame.glyphs.hollow)
        title = f"PANTRY {' '.join(flips)}" if view.step == "flip" else "PANTRY"
        heading(frame, box, title, f"first to ${view.target} · draw pile {view.draw_pile}")

    def _pantry(self, region: Region, pitch: Size) -> None:
        frame, view, board = self.frame, self.view, self.board
        flips = {move.at for move in self.scene.legal if isinstance(move, moves.Flip)}
        wave = frame.beat(board.won, 24) if view.outcome else None  # the ending turns the pantry over
        frame.paste(region.x, region.y, tiles.all_face_down(pitch, frame.theme))
        for index, (at, box) in enumerate(tiles.boxes(region.offset, pitch).items()):
            tip = f"Enter: flip {at}" if at in flips and not board.plating else self._tile_tip(at)
            pointed = frame.spot((PANTRY, at), box, board.tile_action(at), tip)
            if at in view.face_up:
                role, mark = self._tile_state(at)
                role = "cursor" if pointed and role == "card" else role
                tiles.face_up(frame, box, at, self.deck.ingredient[view.face_up[at]], role, mark)
            elif at in view.holes:
                tiles.hole(
                    frame, box, self.beat % 3 if self.beat is not None and at in board.emptied else None
                )
            elif (
                view.revealed
                and at in view.revealed
                and (wave is None or sum(divmod(index, len(COLUMNS))) < wave)
            ):
                tiles.face_up(frame, box, at, self.deck.ingredient[view.revealed[at]], "surface")
            elif pointed:
                tiles.face_down(frame, box, at, pointed=True)
            if pointed:
                pointers(frame, box)

    def _tile_state(self, at: str) -> tuple[str, str]:
        if at not in self.usable:
            return "alarm", self.frame.glyphs.cross
        if self.claim and at in self.claim.tiles:
            return "good", self.frame.glyphs.tick
        newest = at == next(reversed(self.view.face_up))
        return "accent" if newest and self.frame.beat(self.board.flipped) is not None else "card", ""

    def _tile_tip(self, at: str) -> str:
        if (plating := self.board.plating) and plating.toggled(at):
            return f"Enter: leave {at} out" if at in plating.claim.tiles else f"Enter: use {at}"
        if at in self.view.face_up:
            return f"{at}: {self.view.face_up[at]}{'' if at in self.usable else ', burned'}"
        return f"{at} is empty" if at in self.view.holes else at

    def _hand(self, region: Region) -> None:
        frame, view, hand = self.frame, self.view, self.view.hand
        size = Size((region.width + 1) // HAND_SIZE - 1, region.height)
        if self.layout.roomy:
            owner = view.turn if self.scene.seat is None else self.scene.seat
            title = f"{self.scene.whose(owner)} hand".upper()
            heading(frame, Region(region.x, region.y - 1, region.width - 1, 1), title)
        if hand is None:
            names = numbered(["card"] * view.chefs[view.turn].cards)
            for index, box in frame.shelf(HAND, names, region, size):
                pointed = frame.spot((HAND, names[index]), box, tip="A watcher sees no hands")
                card_back(frame, box, pointed=pointed)
            return
        if not hand:
            vacancy(frame, region.shrink((1, 1, 1, 1)), "Your hand is empty.")
        names = numbered(hand)
        for index, box in frame.shelf(HAND, names, region, size):
            face = hand[index]
            pointed, playable = self._offer((HAND, names[index]), box, face)
            if face in self.deck.recipe:
                cards.recipe_card(frame, box, self.deck, self._face(face), pointed=pointed)
            else:
                stamp, tone = self._action_state(face, hand[:index].count(face), playable=playable)
                cards.action_card(frame, box, face, stamp, tone, pointed=pointed)

    def _action_state(self, face: str, copy: int, *, playable: bool) -> tuple[str, str]:
        if face == EXTRA_GOODIES:
            locked = sum(
                len(claim.goodies) for claim in self.view.burned if self.view.turn == self.scene.seat
            )
            if copy < locked:
                return "locked", "alarm"
            if self.board.plating and self.claim and copy - locked < len(self.claim.goodies):
                return "in use", "good"
        if playable and self.view.step != "discard":
            return "play", "alarm" if face == BURN else "good"
        return "", "muted"

    def _offer(self, place: tuple[str, str], box: Region, face: str) -> tuple[bool, bool]:
        """Returns whether the cursor is on the card, and whether choosing it would do anything."""
        action, words = self.board.card_action(face, held=place[0] == HAND)
        tip = f"Enter: {words}" if words else cards.describe(self.deck, face)
        return self.frame.spot(place, box, action, tip), bool(words)

    def _face(self, name: str) -> cards.Face:
        recipe = self.deck.recipe[name]
        if self.claim and self.claim.recipe == name:
            return cards.Face(recipe, recipe.needs, self.claim.goodies, "", "good")
        if any(claim.recipe == name for claim in self.view.burned):
            return cards.Face(recipe, stamp="burnt", tone="alarm")
        ready = name in self.board.ready
        return cards.Face(
            recipe, (*self.usable.values(),), (), "ready" * ready, "good" if ready else "accent"
        )

    def _chefs(self, region: Region) -> int:
        frame, view, rows = self.frame, self.view, []
        for seat, chef in enumerate(view.chefs):
            figures = f"{f'${chef.takings}':>3} {chef.cards:>4}"
            if region.width >= 38:
                meter = frame.glyphs.bullet * min(10 * chef.takings // view.target, 10)
                figures = f"{meter.ljust(10, frame.glyphs.dot)} {figures}"
            if self.board.aiming:
                move = moves.ToTheCounter(seat)
                rows.append(Row(figures, move, self.board.verb(move, f"ask {self.scene.whom(seat)}")))
            else:
                rows.append(browse_row(self.board, seat, figures, [dish.recipe for dish in chef.dishes]))
        heading(frame, region, "WHO?" if self.board.aiming else "CHEFS", "cash hand")
        players(frame, region.shrink((1, 0, 0, 0)), self.scene, rows)
        y = region.y + 1 + len(rows)
        if view.discard_pile:
            self._discards(Region(region.x, y, region.width, 1))
        return y + bool(view.discard_pile)

    def _discards(self, box: Region) -> None:
        pile = self.view.discard_pile
        listed = ", ".join(f"{face} ×{number}" for face, number in Counter(pile).items())
        pointed = self.frame.spot((PLAYERS, "discards"), box, tip=f"Discarded: {listed}")
        words = f" Discards: {listed}" if len(listed) + 11 <= box.width else f" Discard pile: {len(pile)}"
        line(self.frame, box, words, "muted", pointed=pointed)

    def _claimed(self, region: Region, claim: Claim) -> Region:
        """The claimed card, shown to all. Returns what it leaves of the region."""
        box = Region(region.x, region.y + 1, region.width, 5 + self.layout.roomy)
        heading(self.frame, region, "NOW SERVING")
        face = self._face(claim.recipe)._replace(stamp=f"{self.frame.glyphs.star}extra" * bool(claim.goodies))
        cards.recipe_card(self.frame, box, self.deck, face, pointed=False)
        return region.shrink((box.bottom - region.y, 0, 0, 0))

    def _counter(self, region: Region) -> None:
        counter = sorted(self.view.counter, key=self.board.ready.__contains__)[::-1]  # ready, then newest
        ready = len(self.board.ready.keys() & counter)
        aside = f"{ready} ready" if ready else count(len(counter), "card")
        heading(self.frame, region, "COUNTER", aside if counter else "")
        # Every recipe gets a line before any gets a whole slip.
        rows = cards.slip_rows(self.deck, region.width)
        whole = clamp((region.height - 1 - len(counter)) // (rows - 1), 0, len(counter))
        slips, tickets = counter[:whole], counter[whole:]
        boxes: Iterable[tuple[str, Region]]
        if not tickets:
            boxes = self._slips(COUNTER, slips, region, rows, "Recipes put here are anyone's to cook.")
        else:
            top = Region(region.x, region.y + 1, region.width, rows)
            boxes = [(name, top.translate((0, index * rows))) for index, name in enumerate(slips)]
            rest = region.shrink((1 + whole * rows, 0, 0, 0))
            shelf = self.frame.shelf(COUNTER, tickets, rest, Size(region.width, 1), down=True)
            boxes = chain(boxes, ((tickets[index], box) for index, box in shelf))
        for name, box in boxes:
            pointed, _ = self._offer((COUNTER, name), box, name)
            draw = cards.ticket if box.height == 1 else cards.slip
            draw(self.frame, box, self.deck, self._face(name), pointed=pointed)

    def _dishes(self, region: Region) -> None:
        served = {
            dish.recipe: (seat, dish)
            for seat, chef in enumerate(self.view.chefs)
            for dish in chef.dishes[::-1]
        }
        heading(self.frame, region, "DISHES", "" if self.view.outcome else "V closes")
        for name, box in self._slips(DISHES, list(served), region, 2, "Nobody has served a dish."):
            seat, dish = served[name]
            extras = f"; {EXTRA_GOODIES} for {', '.join(dish.goodies)}" if dish.goodies else ""
            tip = f"{self.scene.who(seat)} served {cards.describe(self.deck, name)}{extras}"
            pointed = self.frame.spot((DISHES, name), box, self.board.browse, tip)
            cards.served_slip(self.frame, box, self.deck, dish, self.scene.whom(seat), pointed=pointed)

    def _slips(
        self, panel: str, names: list[str], region: Region, rows: int, empty: str
    ) -> list[tuple[str, Region]]:
        region = region.shrink((1, 0, 0, 0))
        if not names:
            vacancy(self.frame, region, empty)
        rows += (rows + 1) * len(names) <= region.height  # a lower edge, while there is room
        if rows > region.height:
            return []
        shelf = self.frame.shelf(panel, names, region, Size(region.width, rows), down=True)
        return [(names[index], box) for index, box in shelf]
