import asyncio

import pytest

from kitchen_tui.present import commands
from kitchen_tui.present.opening import Joining, Seated
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol import messages, requests
from tests.ui.user import (
    LARGE,
    PORTRAIT,
    SMALL,
    Guest,
    hosting,
    seeded_services,
    short_game,
    table_of,
    until,
    using,
)


def short_game_services():
    """The home screen's own options, cut down to a short game."""
    services = seeded_services()
    host = services.host
    services.host = lambda options, name, plain: host(short_game(), name)
    return services


async def test_from_home_to_a_rematch_by_arrows_tab_and_enter():
    async with using(services=short_game_services) as ann:
        await ann.see("▸ Host a table")
        await ann.press("enter")
        await ann.see("▸ Start the game")
        await ann.press("right", "enter")
        await ann.see("▸ Normal")
        await ann.press("enter")
        await ann.see("normal bot")
        await ann.press("left", "enter")
        await ann.play_out()
        await ann.see("play again", "Wins tonight: ")
        await ann.press(*["enter"] * 5)
        assert ann.session.phase == "over", "a held Enter dealt again"
        await ann.walk_to("Menu", "tab")
        await ann.press("enter")
        await ann.see("▸ Play again")
        await ann.press("enter")
        await ann.until(lambda: ann.session.phase == "playing")
        await ann.lose_sight_of("play again")
        await ann.until(lambda: ann.app.page.board and ann.app.focused is ann.app.page.board)


async def test_from_home_to_a_rematch_and_the_lobby_by_mouse():
    async with using(services=short_game_services) as ann:
        for words in ("Host a table", "Add a bot", "Easy"):
            await ann.click(words)
        await ann.see("easy bot")
        await ann.click("Start the game")
        await ann.play_out()
        await ann.click("play again")
        await ann.until(lambda: ann.session.phase == "playing")
        await ann.click("t table")
        await ann.walk_to("Back to the lobby", "down")
        for words in ("Back to the lobby", "Stop it for everyone"):
            await ann.click(words)
        await ann.see("On the menu", "★1")
        await ann.click("q leave")
        await ann.see("Host a table")


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
async def test_the_host_chooses_what_to_do_about_someone_who_is_away(size, snapshot):
    async with hosting(TableOptions(port=0, start_at=2), size=size) as ann:
        bob = await Guest.at(ann.address, "Bob")
        await ann.see("t table")
        mei = await Guest.at(ann.address, "Mei")
        await bob.leave()
        await ann.see("Bob is away. Press t for choices.")
        assert ann.dialog is None, "a dialog opened unasked"
        await ann.press("t")
        await ann.see("plays next")
        assert ann.picture(ann.dialog.box.region) == snapshot
        await ann.press("enter")
        await ann.see("▸ Wait for Bob", "Remove Bob")
        await ann.click("Let a bot stand in")
        await ann.lose_sight_of("Bob is away")
        await ann.press("t")
        await ann.click("bot playing")
        await ann.click("Give the seat to Mei")
        await until(lambda: mei.state.me.seat == 1)


async def test_a_wait_that_the_top_row_cuts_short_is_told_in_full_by_the_status_line():
    async with hosting(TableOptions(port=0), size=PORTRAIT) as ann:
        bob = await Guest.at(ann.address, "Grandma Josephine")
        await until(lambda: bob.state.table)
        ann.session.party.send(requests.Configure(starter=bob.state.table.you))
        ann.session.party.send(requests.Start())
        await ann.see("Watch and remember")
        bob.client.drop_link(stay_away=True)
        await ann.see("is away. Tap Menu.")
        assert "Watch and remember" not in ann.text
        bob.client.may_reconnect.set()
        await ann.see("Watch and remember")


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
async def test_help_at_a_table(size, snapshot):
    async with hosting(TableOptions(port=0), size=size) as ann:
        await ann.press("question_mark")
        await ann.see("Cook-Off rules", "add a bot")
        assert ann.picture(ann.dialog.box.region) == snapshot


async def test_the_host_is_warned_before_stopping_the_table():
    async with hosting(TableOptions(port=0)) as ann:
        bob = await Guest.at(ann.address, "Bob")
        await ann.see("Bob sat down")
        await ann.press("q")
        await ann.see("leaving stops the table", "Bob.", "▸ Stay")
        await ann.press("enter")
        await ann.lose_sight_of("Stop the table?")
        await ann.press("q")
        await ann.click("Stop and leave")
        await until(lambda: isinstance(bob.heard[-1], messages.Bye))
    assert ann.app.return_value is None


async def test_burn_gets_through_help_chat_and_dialogs_which_spare_the_status_line():
    async with hosting(TableOptions(port=0, bots=["easy"], start_at=2, bot_delay=60)) as ann:
        await ann.see("t table")
        board, burns = ann.app.page.board, []

        async def run_action(action):
            burns.append(action)

        board.run_action = run_action
        for key, words in [("question_mark", "Cook-Off rules"), ("slash", "Say:"), ("t", "Turn clock")]:
            await ann.press(key)
            await ann.see(words)
            await ann.press("ctrl+x")
            if dialog := ann.dialog:
                assert dialog.box.region.bottom <= board.region.bottom - 2
            await ann.press("escape")
            await ann.until(lambda: ann.app.focused is board)
        assert len(burns) == 3


@pytest.mark.parametrize(("key", "phase"), [("y", "lobby"), ("n", "playing"), ("enter", "playing")])
async def test_a_game_is_put_aside_only_on_a_yes(key, phase):
    async with hosting(short_game(bots=["easy"], start_at=2, bot_delay=60)) as ann:
        await ann.see("t table")
        await ann.press("t")
        await ann.walk_to("Back to the lobby", "down")
        await ann.press("enter")
        await ann.see("Stop this game?", "▸ Play on")
        await ann.press(key)
        await ann.until(lambda: not (ann.dialog or ann.session.table.paused) and ann.session.phase == phase)


async def test_a_small_window_says_so_while_the_game_carries_on():
    async with hosting(short_game(bots=["easy"], start_at=2), size=(60, 15)) as ann:
        await ann.see("80x24", "60x15", "--plain")
        await ann.play_out()
        await ann.pilot.resize_terminal(*SMALL)
        await ann.see("play again")
        assert "80x24" not in ann.text


@pytest.mark.parametrize("bell", [True, False])
async def test_the_bell_rings_once_in_each_of_your_turns(bell):
    async with hosting(short_game(bots=["easy"], start_at=2, bot_delay=60), bell=bell) as ann:
        rings = []
        ann.app.bell = lambda: rings.append("ring")
        session = ann.session
        session.party.send(requests.ToLobby())
        session.party.send(requests.Configure(starter=session.table.you))
        await ann.see("◂ Ann ▸")
        await ann.press("enter")
        await ann.until(lambda: session.phase == "playing" and ann.app.page.board)
        while session.state.scene.legal:
            view = session.state.view
            session.party.play(session.state.scene.legal[-1])
            await ann.until(lambda view=view: session.state.view is not view)
        assert len(rings) == bell


async def test_a_resumed_game_waits_until_the_host_carries_on():
    async with table_of("Bob", short_game(start_at=2)) as (address, _, _):
        guest = await Guest.at(address, "Mei")
        await until(lambda: guest.state.scene)
    async with hosting(TableOptions(resume="", port=0), name="Bob") as bob:
        await bob.see("Paused, waiting for Mei. Press g")
        await bob.press("g")
        await bob.see("Mei is away.")


async def test_a_lost_connection_shows_until_it_is_back():
    async with table_of("Bob", short_game(start_at=2)) as (address, _, _), using(Joining(address)) as ann:
        await ann.see("t table")
        client, board = ann.session.party.client, ann.app.page.board
        mended, reconnect = [], client.route.reconnect

        async def reconnect_once_mended(**how):
            await until(lambda: mended)
            return await reconnect(**how)

        client.route.reconnect, view = reconnect_once_mended, ann.session.state.view
        client.drop_link()
        await ann.see("Reconnecting...")
        mended.append(True)
        await ann.until(lambda: "Reconnecting" not in ann.text and ann.session.state.view is not view)
        assert ann.app.page.board is board, "the log was lost"


async def test_a_save_problem_stays_in_the_hosts_header(home):
    home.mkdir()
    (home / "games.sqlite3").write_text("not a database" * 100)
    async with hosting(short_game(bots=["easy"], start_at=2)) as ann:
        await ann.play_out()
        await ann.see("play again")
        assert ann.session.warnings[-1][:40] in ann.lines[0]


async def test_an_ssh_guest_has_no_home_stores_nothing_and_exits_with_the_reason(home):
    async with table_of("Bob", TableOptions(port=0)) as (address, bob, _):
        seated = Seated(lambda: seeded_services().join(address, "Ann"))
        async with using(seated, services=None) as ann:
            await ann.see("Bob will start the game.")
            await ann.press("ctrl+p", "ctrl+q", "ctrl+z", "s")
            await ann.click("dark")
            await ann.see("◂ light ▸")
            bob.client.send(requests.Remove(ann.session.table.you))
            await until(lambda: ann.app.return_value)
    assert ann.app.return_value == "Bob removed you from the table."
    assert not (home / "settings.json").exists()


async def test_the_board_puts_its_cursor_away_while_enter_would_open_the_menu():
    options = TableOptions(game="cookoff", offline=True, bots=["easy"], start_at=2, bot_delay=0)
    options.settings = {"look_time": "0", "actions": "off"}
    async with hosting(options) as ann:
        await ann.see("YOUR TURN", "Enter: Flip")
        await ann.walk_to("Menu", "tab")
        await ann.lose_sight_of("Enter: ")
        await ann.press("tab")
        await ann.see("Enter: Flip")


async def test_a_window_can_be_resized_while_one_dialog_gives_way_to_another():
    async with hosting(TableOptions(port=0)) as ann:
        await Guest.at(ann.address, "Bob", can_host=True)
        await ann.see("All set")
        await ann.press("q")
        await ann.until(lambda: ann.dialog and ann.dialog.focused)
        closing = ann.dialog
        ann.app.page.presenter.perform(commands.OpenHeirs())
        while closing.is_attached:
            ann.app.restyle()
            await asyncio.sleep(0)
        await ann.see("Hand the table over", "Cancel")


async def test_a_key_bar_that_was_built_for_a_narrow_window_is_whole_again_in_a_wide_one():
    async with hosting(TableOptions(port=0)) as ann:
        await ann.see("move", "q leave")
        await ann.pilot.resize_terminal(*PORTRAIT)
        await ann.pilot.pause()
        bar = ann.app.page.query_one("KeyBar")
        bar.call_next(bar.recompose)  # as when that was due just before the resize
        await ann.until(lambda: [key.description for key in bar.children][:1] == ["bot"])
        await ann.pilot.resize_terminal(*SMALL)
        await ann.see("move", "q leave")
