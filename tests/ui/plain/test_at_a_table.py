import asyncio
from types import SimpleNamespace
from typing import get_args

import aiohttp
import pytest

from kitchen_tui import games
from kitchen_tui.present.opening import Joining
from kitchen_tui.present.presses import HEARD, TypedLines
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol import messages, requests
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.ui.plain.commands import Commands
from kitchen_tui.ui.plain.describe import rules
from kitchen_tui.ui.plain.device import LineDevice
from kitchen_tui.ui.plain.home import LineFlows
from kitchen_tui.ui.plain.narrator import Narrator
from kitchen_tui.ui.plain.session import run_plain


async def hosting(services, **plan):
    host = await services.host(TableOptions(port=0, ssh_port=0, bot_delay=0, **plan), "Ann", plain=True)
    return await run_plain(Party(host.client, machine=host))


def table(**changes):
    def person(number, name, seat, away=False):
        return messages.Person(number, name, seat, bot=None, away=away, stand_in=False, plain=False, wins=0)

    usual = dict.fromkeys(["starter", "turn_time", "obstacle", "warning", "rejoin_code"]) | {
        "people": [person(1, "Ann", 0), person(2, "Zoë", 1, away=True), person(3, "Bo", None)],
        "decks": [messages.DeckChoice("diner", "Diner"), messages.DeckChoice("gran", "Gran's Best")],
        "settings": {},
        "pace": "normal",
        "invite": messages.Invite(),
        "claimed": [2],
    }
    fields = usual | changes
    return messages.TableInfo(
        "Lunch", 1, 1, game="cookoff", deck="diner", locked=False, paused=False, **fields
    )


async def answer(typed, **changes):
    """The request that a line leads to, or what is said to it."""
    party, sent = Party(None), []
    party.state.table, party.send = table(**changes), sent.append
    commands = Commands(Narrator(TableSession(party, LineDevice(party.state))))
    return await commands.answer(typed) or sent[0]


REQUESTS = {
    "say Hello, all!": requests.Chat("Hello, all!"),
    "Bravo!": requests.Chat("👍"),
    "wow": requests.Chat("😮"),
    "haha": requests.Chat("😂"),
    "oh no": requests.Chat("😭"),
    "sit": requests.Sit(),
    "wat": requests.Watch(),
    "q": requests.Leave(),
    "START": requests.Start(),
    "play again": requests.Start(),
    "game rummy": requests.Configure(game="rummy"),
    "deck grans": requests.Configure(deck="gran"),
    "set burn_window=off": requests.Configure(settings={"burn_window": "off"}),
    "set first to 8": requests.Configure(settings={"target": "8"}),
    "starter zoe": requests.Configure(starter=2),
    "starter random": requests.Configure(starter=None),
    "timer 30": requests.Configure(turn_time=30),
    "timer off": requests.Configure(turn_time=None),
    "add bot h": requests.AddBot("hard"),
    "remove bo": requests.Remove(3),
    "pause": requests.Pause(True),
    "pace br": requests.Configure(pace="brisk"),
    "aid zoe": requests.Configure(aided=[2]),
    "rename Annie": requests.Rename("Annie"),
    "step away": requests.StepAway(True),
    "come back": requests.StepAway(False),
    "lock": requests.Lock(True),
    "unlock": requests.Lock(False),
    "stand in for zoe": requests.StandIn(2),
    "reseat zoe to bo": requests.GiveSeat(2, 3),
    "carry on": requests.CarryOn(),
    "lobby": requests.ToLobby(),
    "dealer bo": requests.MakeDealer(3),
    "dealer me": requests.MakeDealer(1),
    "yes": requests.AnswerClaim(2, True),
    "no zoe": requests.AnswerClaim(2, False),
    "set target to $8": requests.Configure(settings={"target": "8"}),
    "set Burn! window 30": requests.Configure(settings={"burn_window": "30"}),
}


@pytest.mark.parametrize("typed", REQUESTS)
async def test_words_become_requests(typed):
    assert await answer(typed) == REQUESTS[typed]


def test_a_reaction_is_heard_in_words():
    party = Party(None)
    narrator = Narrator(TableSession(party, LineDevice(party.state)))
    assert narrator.tell(messages.Chat("Bo", "😭")) == ["Bo says: Oh no!"]


def test_every_request_has_words():
    spoken = {type(request) for request in REQUESTS.values()}
    assert spoken == set(get_args(requests.AnyRequest)) - {
        requests.Join,
        requests.Move,
        requests.Share,
        *requests.HeirsAnswer.__subclasses__(),  # they follow from a yes or a no
    }


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("bot clever", '"clever" is not one of the choices. Choose easy, normal or hard.'),
        ("set target 99", "First to cannot be '99'. Use a whole number from 5 to 20."),
        ("set look time", "Type set Look time, then 0, 1, 2, 3, 5 or 10."),
        ("timer nan", "Type timer and a number of seconds, or timer off."),
        ("remove", "Say which person. Choose Zoë or Bo."),
        ("lo", "Did you mean lobby, log or lock?"),
        ("ssh on", "Only the host can change that."),
        ("web on", "Only the host can change that."),
        ("say " + "a" * 201, "Keep a message to 200 characters. That one had 201."),
        ("brav", '"brav" means nothing here. Type help, or say and a message to chat.'),
        ("juggle", '"juggle" means nothing here. Type help, or say and a message to chat.'),
    ],
)
async def test_a_wrong_word_says_what_can_be_typed(typed, reply):
    assert await answer(typed) == [reply]


async def test_an_ssh_guest_can_ask_for_the_rejoin_code():
    assert await answer("invite", rejoin_code="fig-pie") == [
        "If you are cut off, your rejoin code is fig-pie"
    ]


async def test_the_host_hears_what_to_give_out(services, plain):
    async with plain(hosting(services)) as ann:
        address = (await ann.hear(r"kitchen join (\S+)"))[1]
        await ann.ask("ssh on", r"ssh -p \d+ name@127.0.0.1")
        await ann.hear("SSH fingerprint: SHA256:")
        code = (await ann.ask("private on", r"the code is (\S+)"))[1]
        bo = await services.join(address, "Bo", code=code)
        await ann.hear("Bo sat down")
        await ann.ask("quit", "leaving stops the table for Bo")
        await ann.ask("who", "Seated")
        await ann.ask("quit", "leaving stops the table for Bo")  # the warning holds for one line
        ann.type("quit")
        assert [raw async for raw in bo.messages()][-1]["code"] == "closed"


async def test_the_host_opens_and_shuts_the_browser_door(services, plain):
    async with plain(hosting(services)) as ann, aiohttp.ClientSession() as http:
        await ann.hear("kitchen join")
        link = (await ann.ask("web on", r"Phones: (http://127.0.0.1:\d+/)"))[1]
        page = await http.ws_connect(f"{link}socket")
        await page.send_json({"type": "hello", "token": "x" * 32, "name": "Bo", "columns": 44, "rows": 34})
        await ann.hear("Bo sat down")
        ann.type("web off")
        told = [frame.json() async for frame in page if isinstance(frame.data, str)]
        assert told[-1]["code"] == "closed"
        with pytest.raises(aiohttp.ClientConnectionError):
            await http.get(link)
        await ann.hear("Phones: off.")


async def test_the_host_is_told_how_to_go_on_without_a_player(services, plain):
    async with plain(hosting(services, start_at=2)) as ann:
        bo = await services.join((await ann.hear(r"kitchen join (\S+)"))[1], "Bo")
        await ann.hear("Playing Cook-Off")
        await bo.leave()
        advice = await ann.hear(r"Bo.* is away. To let a bot play for them, type (stand in Bo)")
        await ann.ask(advice[1], "A bot is playing for Bo")


async def test_a_guest_is_given_the_goodbye(services, plain):
    host = await services.host(TableOptions(port=0), "Ann")
    port = (await anext(host.client.messages()))["invite"]["port"]
    async with plain(run_plain(Party(await services.join(f"127.0.0.1:{port}", "Bo", plain=True)))) as bo:
        await bo.hear("Ann will start the game")
        await bo.ask("start", "Only the dealer can do that. Ask Ann")
        await bo.ask("watch", r"Not seated: Bo \(you, line mode, watching\)")
        await host.close()
        assert await bo.task == "The host has closed the table."


async def test_the_bell_rings_once_a_turn_and_is_remembered(services, plain):
    async with plain(hosting(services, game="rummy", bots=["easy"])) as ann:
        await ann.ask("bell on", "Bell: on")
        await ann.ask("start", "Type draw")
        await ann.ask("draw", "Type ")
        assert ann.heard.count("\a") == 1
        await ann.ask("lobby", "puts the game aside")
        await ann.ask("lobby", "Back in the lobby")
    assert Preferences.load().bell


async def test_a_doubled_line_plays_once(services, plain):
    async with plain(hosting(services, bots=["easy"], settings={"burn_window": "off"})) as ann:
        await ann.ask("starter me", "Who starts: Ann")
        await ann.ask("start", "Type a tile")
        ann.type("a1\n" + "hand\n" * 300 + "a2\nsay done")
        await ann.hear("says: done")
        assert [line[:14] for line in ann.heard if "flipped" in line] == ["You flipped A1"]
        await ann.ask("a2", "You flipped A2")


def test_a_line_from_before_the_question_is_not_its_answer():
    guard = TypedLines()
    guard.asked(10)
    assert guard.admits(10.1)
    guard.asked(10.2)
    assert not guard.admits(10.1)
    assert guard.admits(10.3)


def test_a_line_begun_for_a_question_that_ran_out_does_not_answer_the_next():
    guard = TypedLines()
    guard.asked(10)
    guard.asked(15)
    assert not guard.admits(15.5)
    assert guard.admits(16)  # typed again, after the warning
    guard.asked(20)
    guard.asked(25)
    assert guard.admits(25 + HEARD)


@pytest.mark.parametrize("name", games.NAMES)
def test_the_rulebook_is_read_without_its_markup(name):
    opening, whole = rules(games.load(name), {}, ""), rules(games.load(name), {}, "all")
    assert opening[-1].startswith("For more, type rules")
    assert len(opening) < len(whole)
    assert not any(mark in line for line in whole for mark in "#*`|")


async def test_removing_a_person_from_an_open_table_suggests_the_lock(services, plain):
    async with plain(hosting(services, bots=["easy"])) as ann:
        address = (await ann.hear(r"kitchen join (\S+)"))[1]
        await ann.ask("remove basil", "Ann removed Basil")
        bo = await services.join(address, "Bo")
        await ann.hear("Bo sat down")
        await ann.ask("remove bo", "Type lock to keep them out")
        assert str(ann.heard).count("Type lock to keep") == 1
        await bo.leave()


async def test_a_seat_that_another_terminal_holds_is_offered(services, plain):
    host = await services.host(TableOptions(port=0), "Ann")
    address = f"127.0.0.1:{(await anext(host.client.messages()))['invite']['port']}"
    first = await services.join(address, "Bo")
    async with plain(LineFlows(services, "Bo").open(Joining(address))) as bo:
        await bo.hear("Another terminal on this account has joined as Bo")
        await bo.ask("yes", r"Bo \(you")
        assert [raw async for raw in first.messages()][-1]["code"] == "replaced"
    await host.close()


async def test_settings_that_cannot_be_read_are_reported_first(start, tmp_path):
    (tmp_path / "home0").mkdir()
    (tmp_path / "home0/settings.json").write_text('{"name": "Ann",}', encoding="utf-8")
    await (await start()).hear("settings.json cannot be read")


async def test_a_pause_is_told_and_the_question_comes_again(services, plain):
    async with plain(hosting(services, bots=["easy"])) as ann:
        await ann.ask("starter me", "Who starts: Ann")
        await ann.ask("pace brisk", "Bots' pace: brisk")
        await ann.ask("aid ann", "Memory aid: Ann")
        await ann.ask("start", "Type a tile")
        await ann.ask("pause", "You paused the game. Type carry on")
        await ann.ask("a1", "You paused the game")
        await ann.ask("carry on", "Ann carried on")
        await ann.hear("Type a tile")
        await ann.ask("a1", "You flipped A1")


async def test_a_move_made_by_the_clock_says_so(services, plain):
    async with plain(hosting(services, game="rummy", bots=["easy"], start_at=2, turn_time=0.05)) as ann:
        await ann.hear("Ann ran out of time")
        await ann.hear(r"The clock moved for you")


async def test_a_crowd_is_offered_the_lower_target(services, plain):
    async with plain(hosting(services, bots=["easy"] * 4)) as ann:
        await ann.ask((await ann.hear("suits 5 players better. Type (.+)\\."))[1], r"First to: \$8")


async def test_a_seat_is_given_to_a_phone_only_by_a_clear_yes():
    assert await answer("yes", claimed=[2, 3]) == ["Say which person. Choose Zoë or Bo."]
    assert "means nothing here" in (await answer("y"))[0]
    assert "means nothing here" in (await answer("yes", claimed=[]))[0]


@pytest.mark.parametrize(
    ("phase", "changes", "said"),
    [
        ("playing", {"claimed": [2]}, "A phone asks for Zoë's seat. Type yes or no."),
        ("playing", {"waiting": messages.Waiting("pause", [3]), "paused_by": 3}, "Bo paused the game."),
        ("playing", {"waiting": messages.Waiting("resume", [2])}, "Paused, waiting for Zoë."),
        ("playing", {"waiting": messages.Waiting("away", [2])}, "Waiting for Zoë, who is away. To let a bot"),
        ("playing", {"waiting": messages.Waiting("shared", [2])}, "Waiting for the players to answer."),
        ("lobby", {"waiting": messages.Waiting("dealer", [2])}, "Zoë, the dealer, is away."),
    ],
)
def test_each_wait_is_told(phase, changes, said):
    party = Party(None)
    party.state.table = table(**{"claimed": []} | changes)
    party.state.view = messages.View(phase, 0, 1, [], None, [], [])
    narrator = Narrator(TableSession(party, LineDevice(party.state)))
    assert narrator.table_news()[-1].startswith(said)
    assert narrator.situation()[-1].startswith(said)


def test_the_lobby_warns_of_someone_who_would_be_dealt_in_while_away():
    party = Party(None)
    party.state.table = table(claimed=[])
    party.state.table.people[1].plays_next = True
    party.state.view = messages.View("lobby", 0, 1, [], None, [], [])
    assert Narrator(TableSession(party, LineDevice(party.state))).table_news()[-1] == (
        "Zoë is away, and the game would wait at their turn. Type start to deal all the same."
    )


async def test_the_dealer_seats_someone_in_place_of_a_bot_and_passes_the_role_on(services, plain):
    async with plain(hosting(services, game="rummy", bots=["easy"] * 5)) as ann:
        bo = await services.join((await ann.hear(r"kitchen join (\S+)"))[1], "Bo")
        advice = await ann.hear(r"Bo is waiting for a seat.* Type (remove \w+)\.")
        await ann.ask(advice[1], r"^Seated: .*Bo")
        await ann.ask("dealer bo", "Bo will start the game")
        await ann.ask("dealer", "Bo is the dealer")
        await ann.ask("dealer me", "You are the dealer")
        await bo.leave()


async def test_the_host_gives_out_another_address():
    party, chosen = Party(None, machine=SimpleNamespace(code=None)), asyncio.Queue()
    party.machine.prefer_address = chosen.put
    party.state.table = table(invite=messages.Invite(["10.8.0.2", "192.168.1.20"], port=6720))
    commands = Commands(Narrator(TableSession(party, LineDevice(party.state))))
    advice = (await commands.answer("invite"))[-1]
    await commands.answer(advice.removeprefix("If they cannot reach it, give out another: "))
    assert chosen.get_nowait() == "192.168.1.20"


def test_the_rules_are_those_of_this_table():
    assert "$10" not in " ".join(rules(games.load("cookoff"), {"target": "5"}, ""))


async def test_the_table_is_offered_refused_taken_back_and_handed_over(start):
    ann = await start("host", "--name", "Ann", "--port", "0", "--game", "rummy", "--start-at", "2")
    bo = await start("join", (await ann.hear(r"kitchen join (\S+)"))[1], "--name", "Bo")
    await ann.hear("Playing")
    await bo.ask("host Ann", "Only the host can change that")
    for refuser, told in [(bo, "Bo said no. The table stays here"), (ann, "^The table stays here")]:
        await ann.ask("host Bo", "Waiting for Bo to take the table")
        await bo.hear(
            "Ann asks you to host the table. This computer will hold the whole deal.* Type yes or no"
        )
        refuser.type("no")
        await ann.hear(told)
        await ann.ask("say Later then", "Later then")
        await bo.hear("Later then")
        await bo.ask("yes", "means nothing here")
    ann.type("host Bo")
    await bo.hear("Type yes or no")
    await bo.ask("yes", "Bo hosts the table now")
    await ann.hear("Bo hosts the table now")
    ann.type("say Thanks")
    await bo.hear("Thanks")  # so he knows that she has followed
    await bo.ask("quit", "To hand the table over first, type host Ann")
    bo.type("quit")
    await ann.hear("The host has closed the table")
    await ann.hear("Waiting for the table to be resumed. To stop waiting, type quit")
    ann.type("quit")
    assert [await ann.process.wait(), await bo.process.wait()] == [0, 0]
