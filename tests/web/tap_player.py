"""Plays either game on a phone as a person would: by the names of the buttons, and by tapping."""

import re
from collections import Counter
from contextlib import suppress

from tests.support.play import default_deck

GOOD_MOVES = ("Lay it down", "Swap ", "Cook ", "Give up ", "Discard ", "Put ", "Draw")
PASSES = ("Pass", "Let it pass", "Hurry it along")


class TapPlayer:
    def __init__(self, phone):
        self.phone = phone
        self.taps = Counter()  # those that counted
        self.finished = False
        self._deck = default_deck("cookoff")
        self._memory = {}  # the food that was seen at each place
        self._idle_at = None  # the messages that had come when it last found nothing to do

    def step(self):
        """Look at the page and, if it asks for something, tap once."""
        from playwright.sync_api import TimeoutError as ButtonWent

        self.phone.page.wait_for_timeout(30)
        if (messages := len(self.phone.received)) == self._idle_at:
            return
        text = self.phone.text
        self.finished = "GAME OVER" in text
        choice = self._decide(text)
        self._idle_at = None if choice else messages
        if choice:
            what, button = choice
            if what != "tile":
                self.phone.look()
            with suppress(ButtonWent):
                self.taps[what] += self.phone.tap(button, timeout=2)

    def _decide(self, text):
        foot = text.partition("- contentinfo")[2]
        self._memory |= re.findall(r'button "([A-F][1-7]), (\w+)', text)
        is_asked = re.search("YOUR (TURN|CALL)", foot)
        for start in (*PASSES, *GOOD_MOVES) if is_asked else PASSES:
            if f'button "{start}' in foot:
                buttons = self.phone.find("contentinfo").get_by_role("button", name=re.compile(f"^{start}"))
                return start.strip(), buttons.first
        if not is_asked:
            return None
        if "Your spare pile" in text:
            return "card", self._card("Your spare pile")
        if "YOUR CALL" in foot:
            return "card", self._card("Your hand")
        face_up = re.findall(r'button "[A-F][1-7], (?!empty)(\w+)', text)
        if len(face_up) < 4 and re.search("Flip (a|one|another)", foot):
            return "tile", self.phone.button(self._best_flip(text, face_up))
        if 'button "End turn"' in foot:
            return "End turn", self.phone.button("End turn")
        return None

    def _card(self, panel):
        """Each in turn, until one brings up a button."""
        cards = self.phone.find("region", panel).get_by_role("button")
        return cards.nth(self.taps["card"] % max(cards.count(), 1))

    def _best_flip(self, text, face_up):
        """A known tile that a recipe in sight lacks, if all the rest are known too. Or else a new one."""
        face_down = re.findall(r'button "([A-F][1-7])"', text)
        known = Counter(self._memory[at] for at in face_down if at in self._memory)
        for recipe in self._deck.recipes:
            lacking = Counter(recipe.needs) - Counter(face_up)
            is_in_reach = lacking and not lacking - known and len(face_up) + lacking.total() <= 4
            if is_in_reach and f'button "{recipe.name}, $' in text:
                return next(at for at in face_down if self._memory.get(at) in lacking)
        return min(face_down, key=lambda at: at in self._memory)
