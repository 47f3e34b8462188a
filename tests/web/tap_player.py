"""Plays either game on an upright phone as a person would: by reading the screen and tapping."""

import re
import time
from collections import Counter

from tests.support.play import default_deck

AGAIN = 0.4  # seconds until a screen that has not changed is tapped again
BUTTONS = ["Lay it down", "Swap ", "Serve", "Cook ", "Give up ", "Discard ", "Put ", "Pass", "Draw"]


class TapPlayer:
    def __init__(self, phone):
        self.phone = phone
        self.taps = Counter()
        self.finished = False
        self._deck = default_deck("cookoff")
        self._tiles = {}  # where each label stands
        self._memory = {}  # tile -> ingredient
        self._acted_on, self._acted_at = None, 0

    def step(self):
        cells = self.phone.cells
        lines = ["".join(cell[:1] or " " for cell in row) for row in cells]  # a character for each column
        self.finished = any(" GAME OVER " in line for line in lines)
        if lines == self._acted_on and time.monotonic() - self._acted_at < AGAIN:
            return
        if choice := self._decide(lines):
            what, x, y = choice
            self.phone.tap_cell(x, y)
            self.taps[what] += 1
            self._acted_on, self._acted_at = lines, time.monotonic()

    def _decide(self, lines):
        text = "\n".join(lines)
        face_down, face_up = self._read_pantry(lines)
        if passing := _button(lines, ["Let it pass", "Hurry it"]):
            return passing
        # Only the status counts as advice: a card in the hand may say "Flip a fifth tile" too.
        if not (status := re.search("YOUR (TURN|CALL) .*", " ".join(text.split()))):
            return None
        if button := _button(lines, BUTTONS):
            return button
        if re.search("Give up a card|card to give up|[Dd]iscard a|YOUR CALL", status[0]):
            return self._card(lines)
        end_turn = _button(lines, ["End turn"])
        # A second tap on a tile leaves its name, or a refusal, in the place of the advice.
        covered = re.match("YOUR TURN (✗|[A-F][1-7]:)", status[0])
        if face_down and (re.search("Flip (a|one|another)", status[0]) or (covered and not end_turn)):
            return "tile", *self._tiles[self._best_flip(text, face_down, face_up)]
        return end_turn

    def _card(self, lines):
        """Each card of the hand in turn, until one brings up a button."""
        top = next(y for y, line in enumerate(lines) if re.search("YOUR HAND|SPARE", line))
        return "card", 4 + 7 * (self.taps["card"] % 6), top + 2

    def _read_pantry(self, lines):
        face_down, face_up = [], []
        for y, line in enumerate(lines[:21]):
            for label in re.finditer(r"(?<= )[A-F][1-7](?= )", line):
                x = label.start()
                near = "".join(it[max(x - 2, 0) : x + 4] for it in lines[y + 1 : y + 3])
                if found := next((it for it in self._deck.ingredient if it[:5] in near), None):
                    self._memory[label[0]] = found
                    face_up.append(found)
                else:
                    self._tiles[label[0]] = x, y
                    face_down.append(label[0])
        return face_down, face_up

    def _best_flip(self, text, face_down, face_up):
        """A known tile that a recipe in sight lacks, if all the rest are known too. Or else a new one."""
        known = Counter(self._memory[at] for at in face_down if at in self._memory)
        for recipe in self._deck.recipes:
            lacking = Counter(recipe.needs) - Counter(face_up)
            in_sight = re.search(rf"{recipe.name[:8]}.{{0,12}}\$", text)
            if in_sight and lacking and not lacking - known and len(face_up) + lacking.total() <= 4:
                return next(at for at in face_down if self._memory.get(at) in lacking)
        return min(face_down, key=lambda at: at in self._memory)


def _button(lines, labels):
    """The first of these that the row of buttons offers."""
    for label in labels:
        for y in range(len(lines) - 3, len(lines)):
            if found := re.search(rf"(?<= ){label}", lines[y]):
                return label.strip(), found.start() + 1, y
    return None
