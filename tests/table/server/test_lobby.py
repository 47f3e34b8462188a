import pytest

from net.errors import Refusal
from tests.support.tables import catch_up, play


def names(player):
    return [(person["name"], person["seat"]) for person in player.table["people"]]


async def test_people_sit_before_bots_and_the_first_has_the_controls(tables):
    await tables.open(bots=["easy"])
    watcher = await tables.join("Eve", watch=True)
    ann, bob = await tables.join("Ann"), await tables.join("Bob")
    assert names(bob) == [("Ann", 0), ("Bob", 1), ("Basil", 2), ("Eve", None)]
    assert bob.table["controls"] == ann.id
    assert (watcher.view["seat"], bob.view["phase"], bob.view["legal"]) == (None, "lobby", [])


@pytest.mark.parametrize(
    ("first", "second", "shown"),
    [
        ("Ann", "Ann", ["Ann", "Ann 2"]),
        ("Ann", " ann ", ["Ann", "ann 2"]),
        ("Zoë", "Zoe\u0308", ["Zoë", "Zoë 2"]),
        ("x" * 30, "x" * 30, ["x" * 20, "x" * 17 + " 2"]),
        ("", "You", ["Guest", "You 2"]),
        ("[/]", "\x1b\x9b\x07[b]", ["[/]", "[b]"]),
    ],
)
async def test_every_name_can_be_told_apart_and_is_plain_text(tables, first, second, shown):
    await tables.open()
    await tables.join(first)
    assert (await tables.join(second)).view["names"] == shown


async def test_a_seventh_arrival_watches_and_sits_when_a_seat_is_free(tables):
    await tables.open(bots=["easy"] * 5)
    ann, late = await tables.join("Ann"), await tables.join("Gus")
    await late.catch_up()
    assert (late.view["seat"], late.last["notice"]["code"]) == (None, "no_seat")
    assert await ann.ask("add_bot") == "table_full"
    await ann.ask("remove", person=ann.person("Basil")["id"])
    await late.until(lambda: late.view["seat"] == 1)


async def test_a_latecomer_is_told_why_and_is_dealt_into_the_next_game(tables):
    players = await tables.deal("Ann", "Bob")
    late, watcher = await tables.join("Mei"), await tables.join("Eve", watch=True)
    await late.catch_up()
    assert (late.last["notice"]["code"], late.view["game"]["hand"]) == ("latecomer", None)
    assert await late.move({"do": "flip", "at": "A1"}) == "not_seated"
    await play(players)
    await players[1].ask("watch")
    await watcher.ask("sit")
    await players[0].ask("start")
    assert players[0].view["names"] == ["Ann", "Mei", "Eve"]


async def test_a_rematch_keeps_the_tally_rotates_the_starter_and_can_switch_games(tables):
    ann, bob = players = await tables.deal("Ann", "Bob")
    await play(players)
    (winner,) = ann.view["game"]["outcome"]["winners"]
    prompts = [ann.view["prompt"], bob.view["prompt"]]
    assert await ann.ask("configure", game="rummy", settings={"recipes": "3"}) is None
    await ann.ask("start")
    await bob.catch_up()
    assert (bob.last["deck"]["game"], bob.view["game"]["turn"]) == ("rummy", 1)
    assert [ann.view["prompt"], bob.view["prompt"]] == [prompts[0], prompts[1] + 1]
    await play(players)
    wins = [(seat == winner) + (seat in ann.view["game"]["outcome"]["winners"]) for seat in (0, 1)]
    assert [person["wins"] for person in ann.table["people"]] == wins


@pytest.mark.parametrize(
    ("request_", "fields", "code"),
    [
        ("start", {}, "cannot_start"),
        ("configure", {"game": "chess"}, "bad_option"),
        ("configure", {"settings": {"target": "21"}}, "bad_option"),
        ("configure", {"settings": {"colour": "red"}}, "bad_option"),
        ("configure", {"game": "rummy", "turn_time": 0}, "bad_option"),
        ("configure", {"game": "rummy", "starter": 99}, "no_such_person"),
        ("configure", {"deck": "seeds/cookoff/diner.toml"}, "bad_deck"),
        ("configure", {"deck": "bakery"}, "bad_deck"),
        ("configure", {"settings": 3}, "bad_request"),
        ("add_bot", {"level": "genius"}, "bad_option"),
        ("remove", {"person": 1}, "not_allowed"),
        ("stand_in", {"person": 1}, "not_playing"),
        ("move", {"prompt": 0, "move": {"do": "pass"}}, "not_playing"),
        ("chat", {"text": "x" * 201}, "too_long"),
        ("join", {}, "bad_request"),
        ("dance", {}, None),
    ],
)
async def test_a_refused_request_changes_nothing(tables, request_, fields, code):
    await tables.open()
    ann = await tables.join("Ann")
    before = ann.table
    assert await ann.ask(request_, **fields) == code
    await ann.ask("sit")
    assert ann.table == before


@pytest.mark.parametrize(
    "request_",
    ["start", "configure", "add_bot", "remove", "lock", "stand_in", "give_seat", "carry_on", "to_lobby"],
)
async def test_the_controls_are_refused_to_all_but_their_holder(tables, request_):
    await tables.open()
    await tables.join("Ann")
    for other in (await tables.join("Bob"), await tables.join("Eve", watch=True)):
        assert await other.ask(request_, person=1, to=3, locked=True) == "not_allowed"


async def test_a_host_keeps_the_controls_even_while_watching(tables):
    _, ann = await tables.host(bots=["easy"])
    bob = await tables.join("Bob")
    await ann.ask("watch")
    assert (ann.table["title"], await bob.ask("start"), await ann.ask("start")) == (
        "Ann's table",
        "not_allowed",
        None,
    )
    assert (ann.view["seat"], ann.view["names"]) == (None, ["Bob", "Basil"])


async def test_a_locked_table_lets_in_only_those_who_have_a_seat(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    await ann.ask("lock", locked=True)
    with pytest.raises(Refusal, match="locked"):
        await tables.join("Mei")
    bob.drop()
    assert (await tables.join("Bob")).view["seat"] == 1


async def test_a_seat_is_freed_when_its_owner_stays_away_between_games(tables):
    await tables.open()
    ann, bob = await tables.join("Ann"), await tables.join("Bob")
    ann.drop()
    await tables.skip(61)
    assert names(bob) == [("Bob", 0)]
    assert bob.table["controls"] == bob.id
    assert (await tables.join("Ann")).id == ann.id


async def test_everyone_hears_chat_as_plain_text(tables):
    await tables.open()
    ann, eve = await tables.join("Ann"), await tables.join("Eve", watch=True)
    await eve.ask("chat", text="[b]hi\x1b\nthere")
    await catch_up(ann)
    assert ann.all("chat") == eve.all("chat") == [{"type": "chat", "name": "Eve", "text": "[b]hi there"}]


async def test_a_game_against_bots_alone_opens_no_port(tables):
    _, ann = await tables.host(offline=True, bots=["hard"], start_at=2)
    assert (ann.view["phase"], ann.table["invite"]["port"]) == ("playing", None)


async def test_each_game_keeps_its_deck_and_options_while_the_other_is_chosen(tables):
    await tables.open()
    ann = await tables.join("Ann")
    await ann.ask("configure", deck="sweets", settings={"target": "15"})
    await ann.ask("configure", game="rummy")
    await ann.ask("configure", game="cookoff")
    assert (ann.table["deck"], ann.table["settings"]["target"]) == ("sweets", "15")


async def test_start_at_deals_once_for_each_company(tables):
    await tables.open(bots=["easy"], start_at=2)
    for name in ("Ann", "Bob"):
        player = await tables.join(name)
        assert (player.view["phase"], player.view["names"]) == ("playing", [name, "Basil"])
        await player.ask("to_lobby")
        assert player.view["phase"] == "lobby"
        await player.client.leave()


async def test_the_minutes_follow_the_players_and_the_pace(tables):
    await tables.open("rummy", settings={"recipes": "all"}, bot_delay=None)
    ann = await tables.join("Ann")
    with_a_friend = ann.table["minutes"]
    assert [*with_a_friend] == ["short", "8", "12", "all"]
    for _ in range(2):
        await ann.ask("add_bot", level="easy")
    await ann.ask("configure", pace="relaxed")
    relaxed = ann.table["minutes"]["all"]
    await ann.ask("configure", pace="brisk")
    assert ann.table["minutes"]["all"] < relaxed < with_a_friend["all"]
    await ann.ask("configure", game="cookoff")
    assert ann.table["minutes"] == {}
