"""A guest who drops gets their seat and hand back, and nobody else does."""

import re
import signal

from tests.support.terminal import ENTER

GAME = ["--game", "rummy", "--start-at", 2]


def hand(guest):
    """Ask the line mode for the guest's cards."""
    guest.wait_for("Playing Recipe Rummy")
    guest.send("hand" + ENTER + "say done" + ENTER)
    guest.wait_for(lambda text: text.count("done") == 2)
    return set(re.findall(r"(?:1/2|\d) (?:cups? )?[A-Z]\w+", guest.output.decode()))


def test_a_key_brings_back_the_seat_after_a_silent_drop_and_after_a_resume(evening):
    evening.serve(*GAME)
    ann = evening.join("ann")
    old = evening.ssh("bob+plain", key="bob")
    cards = hand(old)
    assert len(cards) >= 3
    old.process.send_signal(signal.SIGSTOP)

    assert hand(evening.ssh("bob+plain", key="bob")) == cards
    ann.expect("notice", code="away")
    ann.expect("notice", code="back")

    evening.host.kill()
    evening.serve("--resume")
    evening.ssh("bob+plain", key="another").wait_for("you are watching")
    assert hand(evening.ssh("robert+plain", "-oStrictHostKeyChecking=yes", key="bob")) == cards


def test_a_rejoin_code_brings_back_the_seat_and_a_name_does_not(evening):
    evening.serve(*GAME)
    ann = evening.join("ann")
    old = evening.ssh("bob")
    code = old.wait_for(lambda text: re.search(r"rejoin code (\w{3}-\w{3})", text))[1]
    old.wait_for(lambda text: "YOUR" in text or "ann" in old.lines[21])
    old.wait_for(lambda text: not old.read(0.5))
    cards = old.lines[12:20]
    old.close()
    ann.expect("notice", code="away")

    stranger = evening.ssh("bob+plain")
    stranger.wait_for("Rejoin code:")
    stranger.send(ENTER)
    stranger.wait_for("you are watching")

    new = evening.ssh("bob")
    new.wait_for("Rejoin code:")
    new.send(code.lower() + ENTER)
    new.wait_for(lambda text: new.lines[12:20] == cards)
    assert ann.expect("notice", code="back")["message"] == "bob is back."
