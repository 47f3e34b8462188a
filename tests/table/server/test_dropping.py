"""People who drop, come back, or never do."""

import shutil
import stat

import pytest

from kitchen_tui import games
from kitchen_tui.games.cookoff.deck import TO_THE_COUNTER
from kitchen_tui.table.client.joining import ask_to_join
from kitchen_tui.table.protocol.requests import Join
from net.client import dial
from net.errors import NetError, Refusal
from tests.support.tables import play
from tests.support.tools import posix_only


async def present_token(tables, token):
    greeted = await dial(["127.0.0.1"], tables.table.invite.port)
    await ask_to_join(greeted.link, Join("Thief", token=token))
    return greeted.link


async def test_a_cut_connection_comes_back_by_itself_with_the_move_that_it_swallowed(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    hand = ann.view["game"]["hand"]
    ann.client.drop_link()
    ann.send("move", prompt=ann.view["prompt"], move={"do": "flip", "at": "A1"})
    await ann.until(lambda: ann.view["game"]["face_up"])
    assert (ann.view["seat"], ann.view["game"]["hand"], ann.view["prompt"]) == (0, hand, 2)
    assert [notice["code"] for notice in ann.all("notice")][-2:] == ["reconnecting", "reconnected"]
    await bob.until(lambda: bob.last["notice"]["code"] == "back")


async def test_a_restarted_client_gets_its_seat_and_a_second_terminal_does_not(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    second = await tables.join("Ann")
    assert (second.view["seat"], second.person("Ann 2")["id"]) == (None, second.id)
    ann.drop()
    await bob.until(lambda: bob.person("Ann")["away"])
    assert (await tables.join("Ann")).view == ann.view


@pytest.mark.parametrize(("answer", "seat"), [(True, 0), (False, None)])
async def test_under_another_name_the_client_asks_before_rejoining(tables, answer, seat):
    ann, _ = await tables.deal("Ann", "Bob")
    ann.drop()
    asked = []

    async def rejoin(name, in_use):
        asked.append(name)
        return answer

    assert ((await tables.join("Mei", rejoin=rejoin)).view["seat"], asked) == (seat, ["Ann"])


async def test_a_name_alone_never_opens_a_hand(tables, home):
    ann, _ = await tables.deal("Ann", "Bob")
    ann.drop()
    shutil.rmtree(home / "seats")
    assert (await tables.join("Ann")).view["game"]["hand"] is None


async def test_a_token_takes_its_seat_from_a_connection_that_still_looks_open(tables):
    ann, _ = await tables.deal("Ann", "Bob")
    link = await present_token(tables, ann.client.route.token)
    assert (await ann.bye())["code"] == "replaced"
    assert (await link.receive())["you"] == ann.id
    link.close()


async def test_a_token_goes_only_to_the_certificate_that_issued_it(tables, home):
    ann, bob = await tables.deal("Ann", "Bob")
    ann.drop()
    bob.drop()
    await tables.listeners.close()
    shutil.rmtree(home / "keys")
    await tables.open(resume="")
    assert (await tables.join("Ann")).view["seat"] is None


@pytest.mark.parametrize("game", games.NAMES)
async def test_a_bot_stands_in_until_the_owner_returns(tables, game):
    ann, bob = await tables.deal("Ann", "Bob", game=game)
    assert await ann.ask("stand_in", person=bob.id) == "not_away"
    bob.drop()
    await ann.until(lambda: ann.person("Bob")["away"])
    assert await ann.ask("stand_in", person=bob.id) is None
    await play([ann], stop=lambda view: tables.table.match.state.turns == 3)
    bob = await tables.join("Bob")
    assert (bob.view["seat"], bob.person("Bob")["stand_in"]) == (1, False)
    await play([ann, bob])


async def test_to_the_counter_does_not_hang_on_someone_who_has_gone(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    chefs = tables.table.match.state.chefs
    chefs[0].hand, chefs[1].hand = [TO_THE_COUNTER], ["Pizza"]
    await ann.move({"do": "flip", "at": "A1"})
    await ann.move({"do": "to_the_counter", "seat": 1})
    await bob.client.leave()
    await ann.ask("stand_in", person=bob.id)
    await ann.until(lambda: ann.view["game"]["counter"] == ["Pizza"])


async def test_giving_a_seat_to_a_watcher_ends_the_old_token(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    eve = await tables.join("Eve", watch=True)
    token = bob.drop()
    await ann.until(lambda: ann.person("Bob")["away"])
    assert await ann.ask("give_seat", person=bob.id, to=ann.id) == "no_such_person"
    assert await ann.ask("give_seat", person=bob.id, to=eve.id) is None
    await eve.catch_up()
    assert (eve.view["game"]["hand"], eve.view["names"]) == (bob.view["game"]["hand"], ["Ann", "Eve"])
    with pytest.raises(Refusal, match="gone to someone else"):
        await present_token(tables, token)
    assert (await tables.join("Bob")).view["seat"] is None


async def test_removing_a_player_ends_their_token_and_a_bot_finishes_for_them(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    token = bob.client.route.token
    await ann.ask("remove", person=bob.id)
    assert (await bob.bye())["code"] == "removed"
    with pytest.raises(Refusal):
        await present_token(tables, token)
    await play([ann])
    await ann.ask("to_lobby")
    assert ann.view["names"] == ["Ann"]


async def test_the_dealers_role_passes_on_at_once_when_they_leave(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    await ann.client.leave()
    await bob.until(lambda: bob.table["controls"] == bob.id)


async def test_a_latecomer_can_clear_a_deserted_table_but_not_open_a_hand(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    mei = await tables.join("Mei")
    ann.drop()
    bob.drop()
    await tables.skip(61)
    assert mei.table["controls"] == mei.id
    assert await mei.ask("give_seat", person=ann.id, to=mei.id) == "not_allowed"
    assert await mei.ask("remove", person=ann.id) == "not_allowed"
    await mei.ask("to_lobby")
    await tables.skip(61)
    assert mei.view["names"] == ["Mei"]


async def test_guests_are_told_when_the_host_quits_and_keep_their_seats(tables):
    host, ann = await tables.host(game="rummy", start_at=2)
    bob = await tables.join("Bob")
    await ann.until(lambda: ann.view["phase"] == "playing")
    await host.close()
    assert "The game is saved" in (await bob.bye())["message"]
    _, ann_again = await tables.host("Someone else", resume="")
    assert (ann_again.view["game"], (await tables.join("Bob")).view["game"]) == (
        ann.view["game"],
        bob.view["game"],
    )


async def test_a_private_table_needs_its_code_once(tables):
    table = await tables.open(private=True, bots=["easy"], start_at=2, bot_delay=60)
    with pytest.raises(Refusal, match="private"):
        await tables.join("Ann")
    with pytest.raises(NetError) as wrong:
        await tables.join("Ann", code="fig-fig")
    assert (wrong.value.code, len(table.roster.members)) == ("wrong_code", 1)
    ann = await tables.join("Ann", code=table.code.upper().replace("-", "  "))
    assert table.code not in str(ann.seen)
    ann.drop()
    assert (await tables.join("Ann")).view["seat"] == 0


async def test_the_host_can_make_a_table_private_from_the_lobby(tables):
    host, _ = await tables.host()
    await host.switch("private", True)
    with pytest.raises(Refusal, match="private"):
        await tables.join("Bob")
    assert (await tables.join("Bob", code=host.code)).table["invite"]["private"]


@posix_only
async def test_keys_tokens_and_saves_are_for_their_owner_only(tables, home):
    await tables.deal("Ann", "Bob")
    paths = [home, *home.rglob("*")]
    assert {"games.sqlite3", "games.sqlite3-wal", "keys", "seats"} <= {path.name for path in paths}
    assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


async def test_a_game_that_was_put_aside_is_resumed_by_the_same_people(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    before = bob.view["game"]
    await ann.ask("to_lobby")
    await tables.listeners.close()
    await ann.bye(), await bob.bye()
    await tables.open(resume="")
    assert (await tables.join("Bob")).view["game"] == before


async def test_a_table_that_everyone_has_left_is_ready_for_the_next_evening(tables):
    ann, bob = players = await tables.deal("Ann", "Bob")
    await ann.ask("lock", locked=True)
    await play(players)
    wins = ann.person("Ann")["wins"]
    await ann.client.leave()
    await bob.client.leave()
    assert (await tables.join("Mei")).view["phase"] == "lobby"
    ann = await tables.join("Ann")
    assert (ann.view["names"], ann.person("Ann")["wins"]) == (["Mei", "Ann"], wins)


async def test_a_watcher_stays_one_through_a_drop_and_can_come_back_to_play(tables):
    await tables.open()
    eve = await tables.join("Eve")
    await eve.ask("watch")
    del eve.last["view"]
    eve.client.drop_link()
    assert (await eve.until(lambda: eve.last.get("view")))["seat"] is None
    await eve.client.leave()
    assert (await tables.join("Eve")).view["seat"] == 0


async def test_a_game_moves_between_the_app_and_serve_with_the_hosts_seat(tables):
    host, ann = await tables.host(bots=["easy"], start_at=2, bot_delay=60)
    await host.close()
    await tables.open(resume="", bot_delay=60)
    as_guest = await tables.join("Ann")
    assert as_guest.view["game"] == ann.view["game"]
    await tables.listeners.close()

    (bob,) = await tables.deal("Bob", bots=["easy"], bot_delay=60)
    await tables.listeners.close()
    await bob.bye()
    _, as_host = await tables.host("Bob", resume="")
    assert (as_host.view["seat"], as_host.view["game"]) == (0, bob.view["game"])


async def test_a_guest_stops_waiting_for_a_lobby_that_has_been_replaced(tables):
    table = await tables.open()
    ann = await tables.join("Ann")
    await tables.listeners._server.close()  # with no goodbye, as in a crash
    await tables.open(port=table.invite.port)
    assert (await ann.bye())["code"] == "lost"


async def test_someone_who_was_away_at_the_end_gets_the_record_later(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    bob.drop()
    await ann.until(lambda: ann.person("Bob")["away"])
    await ann.ask("stand_in", person=bob.id)
    await play([ann])
    await ann.ask("start")
    bob = await tables.join("Bob")
    assert await bob.until(lambda: bob.all("record")) == ann.all("record")
