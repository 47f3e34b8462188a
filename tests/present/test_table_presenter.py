"""Menus, dialogs, pauses and the heading, at a real table and with no screen."""

from types import SimpleNamespace

import pytest

from kitchen_tui import builtin
from kitchen_tui.games.cookoff.moves import Cook, Flip
from kitchen_tui.present import commands, heading, invitation, lobby
from kitchen_tui.present.news import Remark, Wanted
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol import requests
from tests.support.rigging import rig_toast
from tests.support.tables import until

SLOW = {"bot_delay": 60}


async def pair(evening, kind="terminal", **options):
    """Ann is the dealer."""
    await evening.open(**SLOW | options)
    ann, bob = await evening.sit("Ann", kind), await evening.sit("Bob", kind)
    await until(lambda: ann.person("Bob"))
    return ann, bob


async def cut(sitter, witness):
    name = sitter.session.state.me.name
    sitter.party.client.drop_link(stay_away=True)
    await until(lambda: witness.person(name).away)


# The dealer


async def test_the_host_makes_someone_else_the_dealer_and_takes_it_back(evening):
    ann = await evening.sit_as_host("Ann")
    bob = await evening.sit("Bob")
    await until(lambda: ann.person("Bob"))
    ann.open_person("Bob")
    ann.choose("Make Bob the dealer")
    await until(lambda: bob.session.is_dealer and not ann.session.is_dealer)
    assert (lobby.start_button(ann.session).choice, lobby.start_button(bob.session).choice) == (
        None,
        commands.Deal(),
    )
    bob.open_person("Ann")
    assert bob.labels == ["Make Ann the dealer"], "nobody removes the host"
    ann.perform(commands.OpenTableMenu())
    ann.choose("Be the dealer again")
    await until(lambda: ann.session.is_dealer and not bob.session.is_dealer)
    assert bob.presenter.dialog().items[0].choice is None


async def test_a_guest_is_offered_nothing_that_only_the_dealer_may_do(evening):
    _, bob = await pair(evening, bots=["easy"])
    bob.perform(commands.OpenTableMenu())
    assert bob.labels == ["Bob", "Add a person here", "Watch", "Chat", "Help", "Settings", "Leave the table"]
    bob.perform(commands.OpenBotLevels())
    assert bob.presenter.opened == commands.OpenTableMenu()


async def test_a_bots_row_offers_to_remove_it_only_when_that_can_be_done(evening):
    ann, _ = await pair(evening, bots=["easy", "easy"])
    first, second = (person.name for person in ann.table.people if person.bot)
    ann.open_person(first)
    ann.choose(f"Remove {first}")
    await until(lambda: not ann.person(first))
    await ann.deal()
    ann.perform(commands.OpenTableMenu())
    row = next(row for row in ann.rows if row.label == second)
    assert (row.choice, row.hint) == (None, f"{second}: easy bot.")


async def test_the_dealer_is_offered_a_bots_seat_for_someone_who_waits(evening):
    await evening.open(bots=["easy"] * 5, **SLOW)
    ann = await evening.sit("Ann")
    before = [button.id for button in lobby.buttons(ann.session)]
    await evening.sit("Mei", watch=True)
    bob = await evening.sit("Bob")
    await until(lambda: ann.person("Bob"))
    assert lobby.suggestion(bob.session) is None
    assert lobby.caution(ann.session).startswith("Bob is waiting for a seat")
    assert [button.label for button in lobby.buttons(ann.session)] == ["Start the game", "Seat Bob", "Watch"]
    assert len(before) == 3, "a button would have moved"
    ann.perform(commands.TakeSuggestion())
    await until(lambda: ann.person("Bob").seat is not None)
    assert ann.person("Mei").seat is None


async def test_that_offer_tells_the_newcomer_from_someone_with_a_similar_name(evening):
    await evening.open(bots=["easy"] * 5, **SLOW)
    jo = await evening.sit("Grandma Jo")
    await evening.sit("Grandpa Al")
    await until(lambda: jo.person("Grandpa Al"))
    assert lobby.suggestion(jo.session).label == "Seat G. Al"


@pytest.mark.parametrize("answer", ["Wait for them", "Deal, and let a bot stand in"])
async def test_dealing_while_a_guest_is_away_asks_first(evening, answer):
    ann, bob = await pair(evening)
    await cut(bob, ann)
    assert lobby.start_button(ann.session).hint == "Bob is away, and the game would wait at their turn."
    ann.perform(commands.Deal())
    assert ann.labels == ["Wait for them", "Deal, and let a bot stand in"]
    ann.choose(answer)
    ann.presenter.say("done")
    await until(lambda: ann.session.talk.chat)
    dealt = answer != "Wait for them"
    assert (ann.session.phase == "playing", ann.person("Bob").stand_in, ann.presenter.opened) == (
        dealt,
        dealt,
        None,
    )


async def test_that_question_goes_when_the_guest_is_back(evening):
    ann, bob = await pair(evening)
    await cut(bob, ann)
    ann.perform(commands.Deal())
    bob.party.client.may_reconnect.set()
    await until(lambda: ann.presenter.opened is None)
    assert (ann.session.phase, lobby.start_button(ann.session).role) == ("lobby", "good")


async def test_an_option_changed_just_before_the_deal_is_in_the_boards_log(evening):
    ann, bob = await pair(evening)
    ann.perform(requests.Configure(settings={"target": "8"}))
    await ann.deal()
    await until(lambda: bob.board)
    assert "First to: $8 (set by Ann)." in [note.line for note in bob.board.state.log.notes]


async def test_the_rules_have_this_tables_numbers(evening):
    ann, _ = await pair(evening, settings={"target": "5"})
    ann.perform(commands.OpenRules())
    rules = ann.presenter.dialog()
    prose, _, _defaults = builtin.rulebook(rules.game, rules.settings).partition("| `target`")
    assert ("$5" in prose, "$10" in prose) == (True, False)


async def test_the_host_goes_round_the_addresses(evening):
    table = await evening.open()
    addresses = ["127.0.0.1", "127.0.0.2", "127.0.0.3"]
    table.update_invite(addresses=addresses)
    ann = await evening.sit("Ann")
    assert invitation.rows(ann.session)[0].choice is None
    ann.party.machine = SimpleNamespace(
        options=TableOptions(),
        code=None,
        prefer_address=evening.listeners.prefer_address,
        close=ann.party.client.leave,
    )
    ann.perform(commands.OpenInvitation())
    shown = []
    for _ in addresses:
        first = ann.table.invite.addresses[0]
        ann.choose("Friends type")
        await until(lambda old=first: ann.table.invite.addresses[0] != old)
        shown.append(ann.rows[0].value.split()[-1].partition(":")[0])
    assert sorted(shown) == addresses


# Rows stay put


async def test_no_row_of_an_open_menu_moves_when_others_come_and_go(evening):
    ann, bob = await pair(evening)
    ann.perform(commands.OpenTableMenu())
    before = [row.id for row in ann.rows]
    await evening.sit("Mei")
    await until(lambda: "Mei" in ann.labels)
    bob.perform(commands.Leave())
    await until(lambda: not ann.person("Bob"))
    assert [row.id for row in ann.rows][:-1] == before
    assert [(row.label, row.value, row.choice) for row in ann.rows if row.label == "Bob"] == [
        ("Bob", "gone", None)
    ]
    ann.perform(commands.Close())
    ann.perform(commands.OpenTableMenu())
    assert [row.label for row in ann.rows][:2] == ["Ann", "Mei"]


async def test_a_persons_menu_closes_when_they_leave(evening):
    ann, bob = await pair(evening)
    ann.open_person("Bob")
    bob.perform(commands.Leave())
    await until(lambda: ann.presenter.opened is None)


# What the table waits for


@pytest.mark.parametrize(("kind", "advice"), [("terminal", "Press t for choices."), ("page", "Tap Menu.")])
async def test_everyone_is_told_who_is_away_and_the_dealer_how_to_go_on(evening, kind, advice):
    ann, bob = await pair(evening, kind)
    mei = await evening.sit("Mei", kind)
    ann.perform(requests.Configure(starter=bob.table.you))
    ann.perform(commands.Deal())
    await until(lambda: bob.board)
    await cut(bob, ann)
    await until(lambda: mei.alert and bob.alert)
    assert ann.alert == f"Waiting for Bob, who is away. {advice}"
    assert mei.alert == "Waiting for Bob, who is away. Ann can let a bot stand in."
    assert bob.alert == "Connection lost. Reconnecting... Your seat is kept."
    ann.perform(commands.OpenTableMenu())
    assert ann.presenter.dialog().start == f"person {bob.table.you}"
    ann.choose("Bob")
    ann.choose("Let a bot stand in")
    await until(lambda: not (ann.alert or mei.alert))


async def test_a_player_is_told_how_the_wait_for_a_missing_dealer_will_end(evening):
    ann, bob = await pair(evening)
    mei = await evening.sit("Mei", watch=True)
    await ann.deal()
    await cut(ann, bob)
    await until(lambda: mei.alert)
    assert bob.alert == "Waiting for Ann, who is away. In a minute, a new dealer can let a bot stand in."
    assert mei.alert == "Waiting for Ann, who is away."
    evening.table.scheduler.skip(61)
    await until(lambda: bob.alert == "Waiting for Ann, who is away. Press t for choices.")


async def test_carry_on_is_not_offered_where_the_game_would_still_wait(evening):
    ann, bob = await pair(evening)
    await ann.deal()
    await cut(bob, ann)
    ann.perform(commands.OpenTableMenu())
    await until(lambda: ann.board.state.pause)
    assert "Carry on" not in ann.labels + [item.label for item in ann.board.state.commands]


async def test_a_dealer_who_is_away_is_waited_for_and_then_replaced(evening):
    ann, bob = await pair(evening)
    await cut(ann, bob)
    assert bob.alert == "Ann, the dealer, is away. In a minute someone else will deal."
    evening.table.scheduler.skip(61)
    await until(lambda: bob.session.is_dealer)
    assert bob.alert == ""
    await until(lambda: "Bob is now the dealer." in [it.text for it in bob.news if isinstance(it, Remark)])


async def test_a_resumed_game_says_who_is_missing_and_who_can_go_on(evening):
    ann, bob = await pair(evening)
    mei = await evening.sit("Mei")
    await ann.deal()
    for sitter in (ann, bob, mei):
        sitter.perform(commands.Leave())
        await sitter.running
    await evening.listeners.close()
    await evening.open(resume="", **SLOW)
    ann = await evening.sit("Ann")
    ann.perform(commands.OpenTableMenu())
    ann.presenter.say("Anyone?")
    await until(lambda: ann.session.talk.chat)
    assert (ann.labels[0], ann.table.waiting.reason) == ("Carry on", "resume")
    mei = await evening.sit("Mei")
    await until(lambda: ann.alert == "Paused, waiting for Bob. Press g to go on without them.")
    assert mei.alert == "Paused, waiting for Bob. Ann can go on without them."
    ann.perform(commands.CarryOn())
    await until(lambda: not mei.table.paused)


async def test_a_watcher_is_told_that_a_shared_terminal_is_deciding(evening):
    table = await evening.open(settings={"burn_window": "1"}, **SLOW)
    ann = await evening.sit("Ann", share=["Bob"])
    mei = await evening.sit("Mei", watch=True)
    await ann.deal()
    rig_toast(table, holders=[1])
    table.match.state.counter.append(
        table.match.state.chefs[0].hand.pop(0)
    )  # to be cooked with the cards down
    for move in (Flip("A1"), Flip("A2"), Cook("French Toast", ("A1", "A2"))):
        await until(lambda wanted=move: wanted in ann.board.scene.legal)
        ann.board.perform(move)
    await until(lambda: mei.alert == "Waiting for the players to answer.")
    assert (ann.alert, [button.label for button in ann.board.items().buttons()]) == (
        "",
        ["Bob burns", "Nobody"],
    )


# Pausing


@pytest.mark.parametrize(
    ("kind", "advice"), [("terminal", "Press g to carry on."), ("page", "Tap Carry on.")]
)
async def test_a_pause_names_who_made_it_and_the_way_out(evening, kind, advice):
    ann, bob = await pair(evening, kind)
    mei = await evening.sit("Mei", kind, watch=True)
    await ann.deal()
    assert Wanted() in ann.news
    ann.perform(commands.Pause())
    await until(lambda: all(it.board and it.board.state.pause for it in (ann, bob, mei)))
    assert [it.board.items().status().words for it in (ann, bob, mei)] == [
        f"You paused the game. {advice}",
        f"Ann paused the game. {advice}",
        "Ann paused the game.",
    ]
    assert heading.asides(mei.session) == ["you are watching"]
    bob.perform(commands.CarryOn())
    await until(lambda: ann.board.items().status().badge == "YOUR TURN")


async def test_a_dialog_pauses_the_only_screen_and_no_other(evening):
    await evening.open(bots=["easy"], **SLOW)
    ann = await evening.sit("Ann")
    await ann.deal()
    ann.perform(commands.OpenRules())
    await until(lambda: ann.board.state.pause)
    assert ann.board.state.pause.automatic
    await evening.sit("Mei", watch=True)
    await until(lambda: not ann.table.paused)
    assert ann.presenter.opened == commands.OpenRules()


async def test_a_pause_at_a_shared_terminal_covers_the_hand_and_names_whoever_had_the_screen(evening):
    await evening.open("rummy", **SLOW)
    ann = await evening.sit("Ann", share=["Bob"])
    ann.perform(requests.Configure(starter=ann.person("Bob").id))
    ann.perform(commands.Deal())
    await until(lambda: ann.board and ann.board.items().turn_over())
    ann.board.perform(ann.board.items().turn_over())
    await until(lambda: ann.board.scene.view.hand)
    ann.perform(commands.Pause())
    await until(lambda: ann.board.state.pause)
    assert (ann.board.scene.view.hand, ann.board.state.pause.words) == (
        None,
        "Bob paused the game. Press g to carry on.",
    )
    ann.perform(commands.CarryOn())
    await until(lambda: not ann.board.state.pause)
    assert (ann.board.scene.view.hand, ann.board.items().status().badge) == (None, "HIDDEN")
