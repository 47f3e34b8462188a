from dataclasses import replace
from functools import partial

import pytest

from kitchen_tui.cli.services import LocalServices
from kitchen_tui.present.opening import Joining
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.storage.preferences import Preferences
from net.advert import Advert, Listing, Obstacle
from tests.ui.user import LARGE, SMALL, short_game, table_of, using


class ListingServices(LocalServices):
    """Discovery needs a network of its own, so here the test says what is listed."""

    problem = None

    def __init__(self, listings=()):
        super().__init__()
        self.listings, self.browsing = list(listings), False

    async def browse(self, on_change):
        self.announce, self.browsing = on_change, True
        on_change(self.listings)
        return self

    async def close(self):
        self.browsing = False


def listing(title, game="cookoff", seats=2, phase="lobby", private=False, port=6742):
    return Listing(Advert(f"id{len(title)}", title, game, seats, 6, phase, private), ("127.0.0.1",), port)


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
async def test_home_lists_the_tables(size, snapshot):
    tables = [listing("[b]Bob's[/] table"), listing("李小龍 🍕", "rummy", 6, "playing", private=True)]
    async with using(size=size, services=partial(ListingServices, tables)) as ann:
        await ann.see(
            "q quit",
            "Learn Recipe Rummy",
            "[b]Bob's[/] table",
            "Recipe Rummy · 6/6 seats · playing · private",
        )
        assert ann.pointed.label == "[b]Bob's[/] table"
        assert ann.picture() == snapshot


async def test_the_list_is_live_and_says_what_to_try_when_empty():
    async with using(services=ListingServices) as ann:
        await ann.see("No tables yet", "press j", "Learn Cook-Off")
        await ann.press("down")
        ann.app.services.announce([listing("x" * length) for length in range(1, 10)])
        await ann.see("xxxxx")
        assert ann.pointed.label == "Join by address", "a table took the cursor from a busy player"
        await ann.press("right", *["down"] * 8)
        await ann.see("▸ xxxxxxxxx")
        ann.app.services.announce([])
        await ann.see("No tables yet", "▸ Join by address")


async def test_a_table_that_cannot_be_joined_says_why_and_namesakes_show_their_addresses():
    walled = replace(
        listing("Ann's", port=7000),
        obstacle=Obstacle("unreachable", "It is silent.", "Open the [b]firewall."),
    )
    async with using(services=partial(ListingServices, [walled])) as bo:
        await bo.see("Cook-Off · unreachable", "▸ Host a table")
        bo.app.services.announce([listing("Ann's"), walled])
        await bo.see("Press Enter to join", "127.0.0.1:6742", "127.0.0.1:7000")
        await bo.press("down", "enter")
        await bo.see("This table cannot be joined", "Open the [b]firewall.")


async def test_a_newcomer_joins_with_enter_and_is_told_when_the_host_goes(monkeypatch):
    monkeypatch.setenv("LOGNAME", "mei")
    async with table_of("Bob", TableOptions(port=0)) as (address, _, host):
        tables = [listing("Bob's table", port=int(address.split(":")[1]))]
        async with using(name="", services=partial(ListingServices, tables)) as mei:
            await mei.see("▸ Bob's table")
            await mei.press("enter")
            await mei.see("What should the others call you?", "Mei")
            await mei.press("enter")
            await mei.see("Bob will start the game.")
            assert Preferences.load().name == "Mei"
            assert not mei.app.services.browsing
            await host.close()
            await mei.see("Host a table", "Bob")
            await mei.until(lambda: mei.app.services.browsing and "host" in mei.lines[-3].lower())


async def test_a_private_table_asks_for_its_code_until_it_is_right():
    async with table_of("Bob", TableOptions(port=0, private=True)) as (address, _, host), using() as ann:
        await ann.press("j")
        await ann.see("Type the address")
        await ann.type(address)
        await ann.see("This table is private")
        await ann.type("not the code")
        await ann.see("That is not this table's code")
        await ann.type(host.code.upper().replace("-", " "))
        await ann.see("Bob will start the game.")
        assert host.code not in ann.text


async def test_a_bad_address_is_explained_in_place():
    async with using() as ann:
        await ann.press("j")
        await ann.see("Type the address")
        await ann.type("127.0.0.1:port")
        await ann.see("That did not work")
        await ann.press("enter")
        await ann.lose_sight_of("That did not work")
        assert ann.app.is_running
        assert ann.app.return_value is None


async def test_a_kept_seat_is_offered_back():
    async with table_of("Bob", short_game(start_at=2)) as (address, _, _):
        async with using(Joining(address), name="Ann") as ann:
            await ann.see("t table")
            await ann.press("q")
            await ann.see("Leave the game?")
            await ann.press("y")
            await ann.until(lambda: ann.app._exit)
        async with using(Joining(address), name="Mei") as mei:
            await mei.see("Rejoin as Ann?")
            await mei.press("enter")
            await mei.see("t table")
            assert (mei.session.state.me.name, mei.session.watching) == ("Ann", False)


@pytest.mark.parametrize(("key", "game", "lesson"), [("1", "cookoff", False), ("4", "rummy", True)])
async def test_one_key_deals_a_game_that_opens_no_port(key, game, lesson):
    async with using(name="") as ann:
        await ann.press(key)
        await ann.see("t table")
        assert (ann.session.phase, ann.session.table.game) == ("playing", game)
        assert ann.session.table.invite.port is None
        assert bool(ann.session.state.view.hint) == lesson


async def test_a_game_that_was_left_is_resumed():
    async with using() as ann:
        await ann.press("r")
        await ann.see("There is no unfinished game")
        await ann.press("2")
        await ann.see("t table")
        names = ann.session.state.view.names
        await ann.press("ctrl+c")
        await ann.see("The game is saved")
        await ann.press("ctrl+c")
        await ann.see("Host a table")
        await ann.press("R")
        await ann.see(f"Recipe Rummy: {', '.join(names)}")
        await ann.press("enter")
        await ann.see("t table")
        assert ann.session.state.view.names == names


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
async def test_settings_apply_at_once_and_are_remembered_without_a_borrowed_name(snapshot, size):
    async with using(name="For tonight", size=size) as ann:
        await ann.press("s")
        await ann.see("Dark or light colours.", "q close")
        assert ann.picture() == snapshot
        await ann.press("right", "down", "enter")
        await ann.until(lambda: ann.text.isascii())
        assert not ann.app.ui_theme.dark
        assert ann.app.page.styles.background.hex.lower() == ann.app.ui_theme.colors.background
    assert Preferences.load() == Preferences(theme="light", ascii=True)


async def test_help_holds_both_rulebooks_in_ascii_too():
    async with using(ascii=True) as ann:
        await ann.press("question_mark")
        await ann.see("Play a game against bots")
        for title in ("Cook-Off", "Recipe Rummy"):
            await ann.click(f"{title} rules")
            pages = [""]
            while ann.text != pages[-1]:
                pages.append(ann.text)
                await ann.press("pagedown")
            assert len(pages) > 3
            assert "".join(pages).isascii()


async def test_a_click_beside_a_dialog_closes_it_and_chooses_nothing():
    async with using() as ann:
        await ann.press("s")
        await ann.see("▸ Theme")
        await ann.click("Replays")
        await ann.lose_sight_of("▸ Theme")
        await ann.press("down")
        await ann.see("▸ Join by address")


async def test_a_quick_game_deals_in_the_opponents_that_were_chosen():
    async with using(services=ListingServices) as ann:
        await ann.see("easy, normal")
        await ann.press("o")
        await ann.see("Bot 3")
        await ann.press("left", "down", "down", "right", "escape")
        await ann.see("hard, normal, easy")
        await ann.press("2")
        await ann.see("t table")
        assert [who.bot for who in ann.session.table.seated] == [None, "hard", "normal", "easy"]
    assert Preferences.load().opponent_levels == ["hard", "normal", "easy"]


async def test_the_record_appears_after_a_game():
    async with using(services=ListingServices) as ann:
        await ann.see("Opponents")
        assert "Your record" not in ann.text
        ann.app.page._start(lambda flows: flows.host(short_game(bots=["easy"], start_at=2, offline=True)))
        await ann.until(lambda: hasattr(ann.app.page, "session"))
        await ann.play_out()
        await ann.press("q")
        await ann.see("Your record", "in 1 game")
        await ann.press("w")
        await ann.see("Against easy bots", "Recipe Rummy")
