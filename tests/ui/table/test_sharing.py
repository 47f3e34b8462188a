"""Several people at one computer, in the real app and at real tables."""

import asyncio
import re
from random import Random

import pytest

from kitchen_tui import games
from kitchen_tui.games.cookoff.deck import BURN
from kitchen_tui.games.cookoff.moves import Pass
from kitchen_tui.games.sharing import Interrupt, Look
from kitchen_tui.present.flows import read_names
from kitchen_tui.present.opening import Hosting, Joining
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol import requests
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.ui.terminal.widgets.buttons import ItemButton
from kitchen_tui.ui.terminal.widgets.menu import MenuList
from net.errors import Refusal
from tests.support.processes import Serve
from tests.ui.user import LARGE, PORTRAIT, Guest, hosting, short_game, table_of, until, using

SHORT = {"cookoff": {"target": "5", "look_time": "0", "burn_window": "1"}, "rummy": {"recipes": "4"}}
YOU = re.compile(r"(?i)\byou(r|rs|rself)?\b")


def here(user):
    page = user.app.page
    return [person.name for person in page.session.party.people] if hasattr(page, "session") else []


async def play(user, *, stop=lambda scene: scene.view.outcome, check=lambda scene: None):
    """Bots choose everyone's moves, and see no more than the screen does."""
    party, bots, answered = user.session.party, {}, None
    await user.until(lambda: user.session.phase == "playing")
    while not stop(scene := party.state.scene):
        if scene.legal and party.state.question != answered:
            answered = party.state.question
            check(scene)
            if scene.seat is None:
                move = scene.legal[0] if Pass() in scene.legal else scene.legal[-1]
            else:
                bot = bots.get(scene.seat) or party.state.game.bot("hard", scene.deck, scene.seat, Random(1))
                bots.setdefault(scene.seat, bot).observe(scene.view, [])
                move = bot.choose(scene.view, scene.legal)
            party.play(move)
        await asyncio.sleep(0.001)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ann, Mary Jo and Cy", ["Ann", "Mary Jo", "Cy"]),
        ("Ann Bob", ["Ann", "Bob"]),
        (" Ann,Bob, ", ["Ann", "Bob"]),
        ("芽衣、太郎", ["芽衣", "太郎"]),
    ],
)
def test_names_as_people_type_them(typed, names):
    assert read_names(typed) == names


@pytest.mark.parametrize(
    ("typed", "why"), [("Ann", "1 name"), ("a b c d e f g", "7 names"), ("Al, al", "twice")]
)
def test_names_that_will_not_do(typed, why):
    with pytest.raises(Refusal, match=why):
        read_names(typed)


async def test_play_on_this_computer_opens_no_port_and_remembers_the_names():
    async with using() as ann:
        await ann.click("Play on this computer")
        await ann.see("Who is playing?")
        await ann.type("Mei")
        await ann.see("That is 1 name")
        await ann.type(", Bob")
        await ann.until(lambda: here(ann) == ["Mei", "Bob"])
        await ann.see("waits", "Open hands")
        assert ann.session.table.invite.port is None
        await ann.press("a")
        await ann.see("Who else")
        await ann.type("Cy")
        await ann.until(lambda: here(ann) == ["Mei", "Bob", "Cy"])
        await ann.click("Open hands")
        await ann.until(lambda: Preferences.load().open_hands)
        await ann.press("q")
        await ann.click("Play on this computer")
        await ann.see("Mei, Bob, Cy")
        await ann.type("Dan, Eve")
        await ann.until(lambda: here(ann) == ["Dan", "Eve"])


@pytest.mark.parametrize("name", games.NAMES)
async def test_a_whole_game_names_everyone_and_leads_to_a_rematch(name):
    options = TableOptions(name, settings=SHORT[name], share=["Bob"], bots=["easy"], bot_delay=0, start_at=3)
    options.offline = True
    async with hosting(options) as ann:

        def check(scene):
            assert not YOU.search(ann.text), ann.text
            assert not any(clock.name == "burn" for clock in ann.session.state.view.clocks)
            assert ann.session.table.settings.items() >= SHORT[name].items()

        await play(ann, check=check)
        await ann.see("GAME OVER", "Wins tonight")
        assert [game.names for game in ann.app.services.saved_games()] == [["Ann", "Bob", "Basil"]]
        await ann.press("r")
        await ann.see("Others, look away")
        assert ann.session.state.scene.view.hand is None


@pytest.mark.parametrize("name", games.NAMES)
async def test_no_menu_hint_or_alert_says_you(name):
    """Only the rulebooks do."""

    async def read(*keys):
        await ann.press(*keys)
        await ann.until(lambda: bool(ann.dialog) == bool(keys))
        await ann.pilot.pause()
        rows = [widget.item for widget in ann.app.screen.query(ItemButton) if widget.item]
        rows += [item for menu in ann.app.screen.query(MenuList) for item in menu.items]
        words = "\n".join([ann.text, *(f"{it.label} {it.value} {it.hint}" for it in rows)])
        assert not YOU.search(words), words
        ann.app.page.close_dialogs()
        await ann.until(lambda: not ann.dialog)

    async with hosting(TableOptions(name, settings=SHORT[name], share=["Bob"], port=0), size=LARGE) as ann:
        party, cy = ann.session.party, await Guest.at(ann.address, "Cy")
        await ann.see("Cy sat down")
        for keys in ("", "n", "a", "t", "s", "q", ["question_mark"]):
            await read(*keys)
        party.send(requests.Start())
        await ann.until(lambda: ann.session.phase == "playing")
        await party.add("Di")
        await ann.see("Di is watching, and has a seat")
        party.send(requests.Remove(party.people[1].id))
        await ann.see("removed")
        for keys in ("", "m", "t", "q", ["question_mark"]):
            await read(*keys)
        ann.session.reconnecting = True
        ann.app.page.update_widgets()
        await ann.see("Reconnecting")
        await read()
        await cy.leave()


async def test_the_record_appears_when_only_people_with_other_names_have_played():
    options = short_game(share=["Dan"], start_at=2, offline=True)
    async with using() as ann:
        await ann.see("Opponents")
        ann.app.page._start(lambda flows: flows.host(options, "Cat"))
        await ann.until(lambda: hasattr(ann.app.page, "session"))
        await play(ann)
        await ann.see("GAME OVER")
        await ann.press("q")
        await ann.see("Cat's record", "in 1 game")
        await ann.press("w")
        await ann.see("Dan", "Recipe Rummy")


async def test_a_doubled_enter_does_not_uncover_the_next_hand():
    async with hosting(short_game(share=["Bob"], start_at=2), size=PORTRAIT, hints=True) as ann:
        await ann.click("Show cards")
        await ann.click("Draw")
        state = ann.session.state
        await ann.until(lambda: state.scene.view.step == "discard")
        ann.clock.stop()
        turn = state.scene.view.turn
        for _ in range(3):  # to bring the cursor out, to pick the card, and to discard it
            ann.clock.wait(1)
            await ann.press("enter")
            await ann.pilot.pause()
        await ann.until(lambda: state.scene.view.turn != turn)
        for _ in range(5):
            ann.clock.wait(0.13)
            await ann.press("enter", "h")
        await ann.see("Others, look away")
        assert state.scene.view.hand is None


async def test_anyone_can_look_out_of_turn_even_though_the_menu_pauses_the_game():
    async with hosting(short_game(share=["Bob"], start_at=2)) as ann:
        await ann.see("Others, look away")
        state = ann.session.state
        other = 1 - state.scene.view.turn
        await ann.press("t")
        await ann.until(lambda: state.table.paused)
        await ann.click("Look at a hand")
        await ann.click(f"{state.scene.names[other]}'s cards")
        await ann.until(lambda: not state.table.paused and state.scene.seat == other)
        await ann.click("Hide")
        await ann.see("Others, look away")


def in_a_window(scene):
    return scene.view.step == "burn" and scene.legal


async def test_the_window_waits_in_a_game_that_serve_dealt_and_again_once_it_is_resumed():
    async def waits(user):
        """A watcher sees what the table does, and the people at the computer see only the question."""
        await until(lambda: watcher.state.table and watcher.state.table.waiting and watcher.state.scene)
        await user.see("burn it?", "Nobody")
        assert (watcher.state.scene.view.step, watcher.state.view.clocks) == ("burn", [])
        assert not re.search(r"(?i)paused|\ds •", user.text)
        assert watcher.state.table.settings["burn_window"] == "5"

    with Serve("--set", "look_time=0", "--set", "burn_window=5", "--start-at", 2) as table:
        async with using(Joining(table.address, share=["Bob"])) as ann:
            await ann.see("Others, look away")
            watcher = await Guest.at(table.address, "Cy", watch=True)
            await play(ann, stop=in_a_window)
            await waits(ann)
            await watcher.leave()
            table.process.terminate()
            table.process.wait()
            await ann.until(lambda: ann.session.stopped)
            await ann.session.party.leave()  # or this process would go on holding their tokens
    async with hosting(TableOptions(resume="", port=0)) as ann:
        watcher = await Guest.at(ann.address, "Cy", watch=True)
        await waits(ann)
        await ann.press("t")  # a dialog's own pause must not end this one
        await ann.see("Look at a hand")
        await ann.press("escape")
        await waits(ann)
        await ann.press("space")
        await ann.see("served")
        assert watcher.state.table.paused_by is None
        await watcher.leave()


async def test_a_held_window_outlasts_one_rivals_pass_and_takes_anothers_burn():
    def held():
        return state.table.waiting and state.table.waiting.reason == "shared"

    settings = SHORT["cookoff"] | {"target": "20"}
    options = TableOptions("cookoff", settings=settings, share=["Bob", "Cy"], start_at=3, offline=True)
    async with hosting(options) as ann:
        party, state = ann.session.party, ann.session.state

        def burners():
            scenes = [it.state.scene for it in party._players]
            return [it.seat for it in scenes if BURN in it.view.hand and it.seat != it.view.turn]

        await play(ann, stop=lambda scene: in_a_window(scene) and burners())
        burner = burners()[0]
        (other,) = {0, 1, 2} - {burner, state.scene.view.turn}
        await ann.until(held)
        party.play(Look(other))
        await ann.until(lambda: state.scene.seat == other)
        await ann.press("p")
        await ann.until(lambda: held() and state.scene.legal == [Pass(), Interrupt(burner)])
        await ann.press(str(burner + 1))
        await ann.see(f"{state.scene.names[burner]} burned")
        await ann.until(lambda: not held())


async def test_with_someone_elsewhere_the_window_is_timed():
    async with hosting(TableOptions("cookoff", settings=SHORT["cookoff"], share=["Bob"], port=0)) as ann:
        await ann.see("waits")
        cy = await Guest.at(ann.address, "Cy")
        await ann.lose_sight_of("waits")
        await ann.click("Start the game")
        await until(lambda: cy.state.scene)
        assert (cy.state.scene.names, ann.session.party.window_waits) == (["Ann", "Bob", "Cy"], False)
        await cy.leave()


async def test_a_locked_private_table_is_resumed_with_the_hosts_party_but_not_the_removed():
    async with hosting(short_game(share=["Bob", "Cy"], private=True, settings={})) as ann:
        party = ann.session.party
        party.send(requests.Lock(True))
        await ann.until(lambda: ann.session.table.locked)
        await party.add("Di")
        await ann.until(lambda: len(here(ann)) == 4)
        party.send(requests.Start())
        await ann.see("Others, look away")
        party.send(requests.Remove(party.people[2].id))
        await ann.until(lambda: here(ann) == ["Ann", "Bob", "Di"])
    async with hosting(TableOptions(resume="", share=["bob"])) as ann:
        await ann.see("Others, look away")
        table = ann.session.table
        assert here(ann) == ["Ann", "Bob", "Di"]
        assert (len(table.people), table.locked, table.invite.private) == (4, True, True)


async def test_those_who_joined_a_private_table_together_come_back_together():
    async with table_of("Mei", short_game(private=True, settings={})) as (address, mei, machine):
        async with using(Joining(address, code=machine.code, share=["Bob", "Cy"])) as ann:
            await ann.until(lambda: here(ann) == ["Ann", "Bob", "Cy"])
            mei.client.send(requests.Start())
            await ann.see("DISCARD")
            for client in ann.session.party.clients:
                client.drop_link()
            await until(lambda: sum(getattr(it, "code", "") == "back" for it in mei.heard) == 3)
            await ann.lose_sight_of("Reconnecting")
            await ann.press("q", "y")
            await until(lambda: sum(person.away for person in mei.state.table.people) == 3)
        mei.client.send(requests.Remove(mei.state.table.people[3].id))
        await until(lambda: mei.state.table.people[3].stand_in)
        async with using(Joining(address)) as ann:
            await ann.until(lambda: here(ann) == ["Ann", "Bob"])
            assert [person.seat for person in mei.state.table.people] == [0, 1, 2, 3]
            mei.client.send(requests.Remove(mei.state.table.people[1].id))
            await ann.until(lambda: here(ann) == ["Bob"])
            await ann.see("removed")
            assert ann.session.state.scene.view.hand is None


async def test_someone_who_leaves_this_computer_gets_the_seat_back():
    async with using(Hosting(short_game(share=["Bob"], start_at=2))) as ann:
        await ann.see("Others, look away")
        await ann.press("t")
        await ann.see("Look at a hand")
        await ann.walk_to("Bob", "down")
        await ann.press("enter")
        await ann.click("Bob leaves this computer")
        await ann.see("Bob is away")
        await ann.session.party.add("bob")
        await ann.until(lambda: here(ann) == ["Ann", "Bob"])
        assert [(person.name, person.seat) for person in ann.session.party.people] == [("Ann", 0), ("Bob", 1)]


async def test_a_shared_game_moves_from_the_app_to_serve_and_back():
    async with hosting(short_game(share=["Bob"], start_at=2)) as ann:
        await ann.see("Others, look away")
    with Serve("--resume") as table:
        async with using(Joining(table.address)) as ann:
            await ann.see("Others, look away")
            assert here(ann) == ["Ann", "Bob"]
    async with hosting(TableOptions(resume="")) as ann:
        await ann.see("Others, look away")
        assert here(ann) == ["Ann", "Bob"]


async def test_a_party_that_played_at_its_own_serve_table_resumes_in_the_app():
    with Serve("--game", "rummy", "--start-at", 2) as table:
        async with using(Joining(table.address, share=["Bob"])) as ann:
            await ann.see("Others, look away")
            await ann.session.party.leave()
    async with hosting(TableOptions(resume="")) as ann:
        await ann.until(lambda: here(ann) == ["Ann", "Bob"] and not ann.session.table.paused)
