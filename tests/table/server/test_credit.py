"""The record and the evening's wins credit people with the games that they played, and no others."""

import shutil

import pytest

from kitchen_tui.cli.services import LocalServices
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.storage.last_options import LastOptions
from kitchen_tui.text import PSEUDO, Reader, pseudo, reading
from tests.support.tables import Player, play


def record():
    people = (person.stats for person in LocalServices().progress("Ann"))
    return {it.name: (it.games, it.wins, it.streak) for it in people}


def idle(view):
    """A way to lose at Cook-Off."""
    return next(move for move in view["legal"] if move["do"] in ("pass", "turn_back", "end_turn", "flip"))


@pytest.mark.parametrize("how", ["remove", "stand_in"])
async def test_a_win_by_the_bot_in_someones_seat_is_not_theirs(tables, how):
    ann, bob = await tables.deal("Ann", "Bob")
    bob.drop()
    await ann.until(lambda: ann.person("Bob")["away"])
    await ann.ask(how, person=bob.id)
    await play([ann], choose=idle)
    assert (ann.view["game"]["outcome"]["winners"], ann.person("Bob")["wins"]) == ([1], 0)
    for _ in ("while it is the table's game", "and once it is archived"):
        (game,) = LocalServices().saved_games()
        assert (game.names, game.winners) == (["Ann", "Bob (bot)"], ["Bob (bot)"])
        with reading(Reader(PSEUDO)):
            shown = pseudo.translate("{name} (bot)").format(name="Bob")
            assert (game.shown_names, game.shown_winners) == (["Ann", shown], [shown])
        assert record() == {"Ann": (1, 0, 0)}
        await ann.ask("to_lobby")


async def test_someone_who_comes_back_and_finishes_the_game_is_credited(tables):
    ann, bob = await tables.deal("Ann", "Bob", game="rummy")
    bob.drop()
    await ann.until(lambda: ann.person("Bob")["away"])
    await ann.ask("stand_in", person=bob.id)
    await play([ann], stop=lambda view: tables.table.match.state.turns >= 2)
    bob = await tables.join("Bob")
    await play([ann, bob])
    assert {name: games for name, (games, _, _) in record().items()} == {"Ann": 1, "Bob": 1}
    assert ann.person("Ann")["wins"] + ann.person("Bob")["wins"] == 1


async def test_a_player_who_is_given_their_own_seat_back_plays_under_their_own_name(tables, home):
    ann, bob = await tables.deal("Ann", "Bob", game="rummy")
    bob.drop()
    shutil.rmtree(home / "seats", ignore_errors=True)
    again = await tables.join("Bob")
    assert again.person("Bob 2")["id"] == again.id
    await ann.until(lambda: ann.person("Bob")["away"])
    await ann.ask("give_seat", person=bob.id, to=again.id)
    await again.catch_up()
    await play([ann, again])
    assert (again.person("Bob")["id"], sorted(record())) == (again.id, ["Ann", "Bob"])


async def test_resuming_a_quick_game_leaves_the_network_tables_options_alone(tables):
    for options in TableOptions(bots=["easy"], start_at=2, offline=True), TableOptions(resume=""):
        host = await LocalServices().host(options, "Ann")
        ann = Player(host.client)
        await ann.ask("configure", pace="brisk" if options.resume is None else "relaxed")
        await host.close()
        await ann.bye()
    assert (LastOptions.load("local").pace, LastOptions.load("network").pace) == ("relaxed", "normal")
