import asyncio
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import pytest

from kitchen_tui import games
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.ui.plain.home import LineFlows
from kitchen_tui.ui.plain.menus import pick_table
from kitchen_tui.ui.plain.session import run_plain
from net.advert import Advert, Listing, Obstacle
from tests.ui.plain.listener import Baker, Pupil


@pytest.mark.parametrize("name", games.NAMES)
async def test_a_lesson_is_won_by_typing_what_the_guide_says(services, plain, name):
    host = await services.host(TableOptions(game=name, lesson=True, bot_delay=0), "Ann", plain=True)
    lesson = games.load(name).lesson
    async with plain(run_plain(Party(host.client, machine=host))) as ann:
        assert "You win" in await ann.play(Pupil())
        await ann.hear("You: best dish")
        await ann.hear("The lesson is over. Type start for a real game")
    before_questions = [ann.heard[n - 1] for n, line in enumerate(ann.heard) if line.startswith("Type ")]
    assert before_questions == [*dict.fromkeys(f"Guide: {cue.say}" for cue in lesson.cues if cue.seat == 0)]
    assert f"Guide: {lesson.closing}" in ann.heard


async def test_a_lesson_leads_to_a_real_game_whose_turns_can_be_heard_again(services, plain):
    services.host = partial(quick_guide, services.host)
    async with plain(LineFlows(services, "Ann").learn("rummy")) as ann:
        await ann.play(Pupil())
        await ann.ask("log", "Guide drew and threw 1 cup Butter.")
        await ann.ask("start", "Playing Recipe Rummy")
        await ann.ask("players", "easy bot")
        await ann.ask("hints", "Hints: off")
        await ann.ask("hints on", "Hints: on")
    assert Preferences.load().hints


def quick_guide(host, options, *rest, **how):
    return host(replace(options, bot_delay=0), *rest, **how)


async def test_the_menu_plays_bots_and_resumes(services, plain):
    async with plain(LineFlows(services, "Ann").open(None)) as ann:
        await ann.ask("resume", "There is no unfinished game")
        await ann.ask("join no_such:port", "port")
        await ann.ask("bots easy", r"2\. Recipe Rummy")
        await ann.ask("3", "Type a number from 1 to 2")
        await ann.ask("rum", r"Seated: Ann \(you, line mode, dealer\), \w+ \(easy bot\), \w+ \(easy bot\)")
        needs = (await ann.hear(r"Your turn\. (.+)"))[1]
        await ann.ask("quit", "You left the table")
        await ann.ask("resume", r"1\. Recipe Rummy: Ann, \w+ and")
        assert (await ann.ask("1", r"Your turn\. (.+)"))[1] == needs


async def test_a_finished_game_is_replayed(services, plain):
    plan = TableOptions(
        game="rummy", settings={"recipes": "3"}, offline=True, bots=["easy"], bot_delay=0, start_at=2
    )
    host = await services.host(plan, "Ann", plain=True)
    async with plain(run_plain(Party(host.client, machine=host))) as ann:
        await ann.play(Baker())
        finished = [line.replace("You", "Ann") for line in ann.heard if " finished " in line]
        await ann.hear("Type review for the moments that mattered, or replay")
        await ann.ask("review", "Review for Ann")
        assert "you" in (await ann.line()).lower()
        await ann.ask("replay", "Replay of Recipe Rummy")
        await ann.ask("next dish", " finished ")
        await ann.ask("quit", "The replay is closed")
        await ann.hear("Type again")

    async with plain(LineFlows(services, "Ann").open(None)) as ann:
        await ann.ask("replay", "Which one")
        await ann.ask("1", "Replay of Recipe Rummy")
        first = (await ann.ask("", r"^1\. .+"))[0]
        await ann.ask("next", r"^2\. ")
        assert (await ann.ask("back", r"^1\. .+"))[0] == first
        await ann.ask("seat ann", "This is what Ann saw")
        await ann.hear("Ann's .+ needs")
        await ann.ask("draw", "means nothing in a replay")
        await ann.ask("all", "Game over")
        assert len(finished) == 2
        assert all(any(line in told for told in ann.heard) for line in finished)
        await ann.ask("next", "That was the last move")
        await ann.ask("go 0", "This is the deal")
        await ann.ask("seat all", "Everything is face up")
        for _ in range(2):
            await ann.hear("'s .+ needs")
        ann.type("hand")
        assert len({(await ann.hear(r": (\w+) has \d+ of its"))[1] for _ in range(2)}) == 2
        await ann.ask("next turn", r"^2\. ")
        await ann.ask("next moment", "Ann|Basil")
        await ann.ask("go 1", r"^1\. ")
        await ann.ask("autoplay", r"^2\. ")
        await ann.ask("", "Press Enter for the next move")


async def test_a_private_table_asks_for_its_code_and_a_kept_seat_is_offered(services, plain):
    host = await services.host(TableOptions(port=0, private=True, start_at=2), "Ann")
    address = f"127.0.0.1:{(await anext(host.client.messages()))['invite']['port']}"
    async with plain(LineFlows(services, "Bo").open(None)) as bo:
        await bo.ask(f"join {address}", "This table is private")
        await bo.ask("wrong-words-here", "not this table's code")
        await bo.ask(host.code, "Playing Cook-Off")
    async with plain(LineFlows(services, "Robert").open(None)) as bo:
        await bo.ask(f"join {address}", r"Rejoin as Bo\?")
        await bo.ask("Yes", r"Seated: Ann \(dealer\), Bo \(you")
    await host.close()


async def test_namesakes_are_told_apart_and_an_unreachable_table_says_why(plain):
    ours = Listing(Advert("one", "Tea", "cookoff", 1, 6, "lobby", False), ("10.0.0.1",), 1)
    theirs = Listing(
        replace(ours.advert, table="two"),
        ("10.0.0.2",),
        1,
        Obstacle("unreachable", "A firewall.", "Open it."),
    )

    async def browse(on_change):
        on_change([ours])
        on_change([ours, theirs])
        return SimpleNamespace(problem=None, close=lambda: asyncio.sleep(0))

    async with plain(pick_table(SimpleNamespace(browse=browse))) as ann:
        await ann.hear(r"1\. Tea, at 10.0.0.1:1: Cook-Off, 1 of 6")
        await ann.hear(r"2\. Tea, at 10.0.0.2:1: Cook-Off, unreachable. A firewall.")
        await ann.ask("2", "^A firewall")
        ann.type("1")
        assert await ann.task == ours


async def test_a_tables_number_keeps_its_meaning(plain):
    lunch = Listing(Advert("one", "Lunch", "cookoff", 1, 6, "lobby", False), ("127.0.0.1",), 1)
    tea = replace(lunch, advert=Advert("two", "Tea", "rummy", 2, 6, "playing", True))
    network = SimpleNamespace(problem=None, close=lambda: asyncio.sleep(0))

    async def browse(on_change):
        on_change([lunch, tea])
        on_change([tea])
        return network

    async with plain(pick_table(SimpleNamespace(browse=browse))) as ann:
        await ann.hear(r"2\. Tea: Recipe Rummy, 2 of 6 seats taken, playing, private")
        await ann.hear("Table 1, Lunch, has gone")
        await ann.ask("1", "Choose another table")
        ann.type("2")
        assert await ann.task == tea
