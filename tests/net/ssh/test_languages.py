"""The door speaks the language that each guest's ssh asks for."""

import re

from kitchen_tui import text
from kitchen_tui.text import PSEUDO, pseudo
from net import words
from net.code import CodeLock


async def test_two_guests_are_asked_and_sent_away_in_their_own_languages(house, monkeypatch):
    monkeypatch.setattr(words, "_translator", text)
    house.lock = CodeLock("apple-bagel")
    ann = await house.call("ann")
    bob = await house.call("bob", f"-oSetEnv=LANG={PSEUDO}_XX.UTF-8")
    await ann.sees("Table code:")
    await bob.sees(pseudo.translate("Table code:"))
    bob.send("wrong\r")
    await bob.sees(pseudo.translate("That is not the code."))
    await house.door.close()
    await ann.sees("The host has closed the table to SSH guests.")
    await bob.sees(pseudo.translate("The host has closed the table to SSH guests."))
    assert not re.search("code|host has", bob.text)


async def test_a_refusal_is_translated_unless_the_terminal_lacks_the_letters(house, monkeypatch):
    monkeypatch.setattr(words, "_translator", text)
    refusal = "This is a Kitchen table, and it runs no commands. Leave it out."
    for encoding, shown in [("UTF-8", pseudo.translate(refusal)), ("ISO-8859-1", refusal)]:
        bob = await house.call("bob", f"-oSetEnv=LANG={PSEUDO}_XX.{encoding}", run=["ls"])
        await bob.sees(shown)
