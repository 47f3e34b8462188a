"""Several people at one computer, in the line mode."""

import re

import pytest

from tests.ui.plain.listener import Baker, Chef


class Family:
    """Looks whenever it is asked to, and otherwise plays as one player would."""

    def __init__(self, player):
        self.player = player

    def note(self, line):
        assert not re.search(r"(?i)\byour?\b", line), line
        self.player.note(re.sub(r"\w+'s (?=[^.]* needs )", "Your ", line))

    def answer(self, question):
        if question.startswith("Type look"):
            return "look"
        return "nobody" if "nobody" in question else self.player.answer(question)


@pytest.mark.parametrize(
    ("player", "options"),
    [
        (Chef, ["--game", "cookoff", "--set", "target=5", "--set", "look_time=0"]),
        (Baker, ["--game", "rummy", "--set", "recipes=3"]),
    ],
)
async def test_a_whole_game(start, player, options):
    family = await start(
        "host", "--name", "Ann", "--share", "Bob", "--port", "0", "--start-at", "2", *options
    )
    await family.hear("At this computer: Ann and Bob. The scroll-back shows every hand")
    for topic in ("game", "table", "sharing", "lobby"):
        await family.ask(f"help {topic}", "For more, type")
    await family.ask("players", "dealer")
    assert not [line for line in family.heard if re.search(r"(?i)\byour?\b", line)]
    await family.ask("", "look away")
    assert re.search("Ann|Bob|Nobody", await family.play(Family(player())))


async def test_from_the_menu_a_hand_is_said_only_when_asked_for(start):
    family = await start()
    await family.ask("share Ann, Bob", r"Seated: Ann \(.*\), Bob \([^)]*\)\.")
    await family.ask("share Cy", "Seated: Ann .*, Bob .*, Cy ")
    await family.ask("unshare bob", r"Seated: Ann \([^)]*\), Cy ")
    await family.ask("starter Cy", "Who starts: Cy")
    await family.ask("start", "Cy's turn. Others, look away.")
    await family.ask("", "Type look, or a move such as flip A1.")
    await family.ask("hand", "The cards are face down. Type look.")
    await family.ask("cook pizza", "Cy's cards are face down.")
    assert not any("Hand:" in line or "hand:" in line for line in family.heard)
    await family.ask("look", "Hand: ")
    await family.ask("c4", "Cy has flipped 1 of 4")
    await family.ask("look ann", "Ann's hand: ")
    await family.ask("hide", "Type look")
    await family.ask("open hands on", "Cy's hand: ")
    await family.ask("quit", "help or quit.")  # the menu, with no word left out
    await family.ask("share", "Enter alone keeps Ann, Bob, Cy")
