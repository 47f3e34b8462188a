"""Plays either game on a real terminal as a person would: by reading the screen and pressing keys.

    play_out(ann, bob)  # any `Terminal`s at a game that has been dealt; returns when all say GAME OVER

It knows Cook-Off's built-in recipes. A game is quickest with `look_time=0` and `target=5`, or `recipes=3`.
"""

import re
import time

from rich.cells import cell_len, set_cell_size

from kitchen_tui.present.presses import SEEN
from tests.support.play import default_deck
from tests.support.terminal import ENTER, LEFT, RIGHT, TAB

AGAIN = 0.25  # seconds until keys that changed nothing are pressed again
ARROW_AGAIN = 3.0  # an arrow always counts, so one that has changed nothing is still on its way
NUDGE = "0"  # does nothing, so the key after it cannot be taken for a doubled one


class KeyboardPlayer:
    def __init__(self, terminal):
        self.terminal = terminal
        self.presses = 0
        self._deck = default_deck("cookoff")
        self._places = {}  # tile -> where its label stands
        self._memory = {}  # tile -> ingredient
        self._acted_on, self._acted_at, self._pressed = None, 0, None
        self._buttons, self._buttons_at = None, 0

    @property
    def finished(self):
        return " GAME OVER " in self.terminal.text

    def step(self, timeout=0.02):
        """Look at the screen and, if it asks for something, press the next few keys."""
        self.terminal.read(timeout)
        lines = self.terminal.lines
        if lines == self._acted_on and time.monotonic() - self._acted_at < AGAIN:
            return
        buttons = re.sub(r"\d+s \S+", "", lines[-2])  # less any countdown
        if buttons != self._buttons:
            self._buttons, self._buttons_at = buttons, time.monotonic()
        if keys := self._decide(lines):
            is_harmless = keys not in (" ", "p", ENTER) or "Draw (Space)" in self._buttons
            if not is_harmless and time.monotonic() - self._buttons_at < SEEN:
                return  # it would not count yet
            repeats_an_arrow = keys == self._pressed and keys in (LEFT, RIGHT)
            if repeats_an_arrow and time.monotonic() - self._acted_at < ARROW_AGAIN:
                return
            self.terminal.send(NUDGE + keys)
            self.presses += 1
            self._acted_on, self._acted_at, self._pressed = lines, time.monotonic(), keys

    def _decide(self, lines):
        text, controls = "\n".join(lines), lines[-2]
        face_down, face_up = self._read_pantry(lines) if " PANTRY " in text else ([], [])
        if "Pass (P)" in controls:
            return "p"
        if "(Space)" in controls and "End turn" not in controls:
            return " "
        if " YOUR TURN " not in text and " YOUR CALL " not in text:
            return None
        if " DISCARD " in text:
            if re.search("(Enter:|▸) (Discard|Swap)", controls):
                return ENTER
            return LEFT if "▸Log" in text else RIGHT  # one arrow too many goes past the last spare card
        if " YOUR CALL " in text:
            return ENTER if "Enter: Give up" in controls else TAB
        if face_down and re.search("PANTRY [●○*o ]*[○o] ", text):
            return self._best_flip(text, face_down, face_up)
        if re.search("(Enter:|▸) (Put|Discard|Play To the Counter|Choose a chef|Ask)", controls):
            return ENTER
        if "End turn (Space)" in controls:  # a recipe in hand goes, so that new cards come
            return TAB if re.search(r"\$\d", lines[14][:56]) and "to give up" in text else " "
        return None

    def _read_pantry(self, lines):
        """Note every tile that shows its name. Returns the face-down tiles, and the face-up ingredients."""
        labels = {}
        for y, line in enumerate(lines[:-5]):
            for label in re.finditer(r"(?<=[ \[▸>] )[A-F][1-7](?= [ \]◂<])", line):
                labels[label[0]] = cell_len(line[: label.start()]), y
        self._places = labels | self._places
        face_down, face_up = [], []
        for at, (x, y) in self._places.items():
            before = set_cell_size(lines[y + 1], x - 2).rstrip()
            name = set_cell_size(lines[y + 1], x + 5)[len(before) :].strip()
            if found := next((it for it in self._deck.ingredient if it in name), None):
                self._memory[at] = found
                face_up.append(found)
            elif at in labels:
                face_down.append(at)
        return face_down, face_up

    def _best_flip(self, text, face_down, face_up):
        """A tile for a recipe in sight whose other tiles are known, or else one not seen yet."""
        for recipe in self._deck.recipes:
            if re.search(rf"{recipe.name}(?![.!]| [a-z])", text):
                spare, known, flips = list(face_up), [at for at in face_down if at in self._memory], []
                for need in recipe.needs:
                    if need in spare:
                        spare.remove(need)
                    else:
                        flips.append(
                            next((at for at in known if self._memory[at] == need and at not in flips), None)
                        )
                if flips and all(flips) and len(face_up) + len(flips) <= 4:
                    return flips[0].lower()
        return min(face_down, key=lambda at: at in self._memory).lower()


def play_out(*terminals, timeout=150):
    """Play every terminal's seat until each shows the ending. Returns the players."""
    players = [KeyboardPlayer(terminal) for terminal in terminals]
    deadline = time.monotonic() + timeout
    while not all(player.finished for player in players):
        assert time.monotonic() < deadline, "the game never ended:\n" + "\n".join(t.text for t in terminals)
        for player in players:
            player.step()
    return players
