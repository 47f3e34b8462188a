"""What the television is given, through whole games, and the reactions that travel as chat."""

import pytest

from kitchen_tui import games
from kitchen_tui.games.cookoff import events
from kitchen_tui.games.rummy.events import LaidDown
from kitchen_tui.games.rummy.sorting import sort_cards
from kitchen_tui.present import commands
from kitchen_tui.present.board.state import ON_STAGE
from kitchen_tui.present.reactions import REACTIONS, SHOWN_FOR
from kitchen_tui.present.television import television_of
from tests.support.play import NAMES
from tests.support.tables import until
from tests.support.watching import Watcher


@pytest.mark.parametrize("seats", [2, 6])
def test_how_close_a_cook_is_agrees_with_their_hidden_cards(seats):
    watcher, checked = Watcher("rummy", seats), set()
    for step in watcher.follow():
        state = step.after
        for seat, place in enumerate(television_of(watcher.board.items(), watcher.now).places()):
            if state.outcome:
                continue
            recipe = watcher.rules.deck.recipe[state.cooks[seat].recipe]
            assert place.progress.goal == recipe.corner
            if seat != state.turn or state.step == "draw":
                lacking = sort_cards(recipe, state.cooks[seat].cards).filled.count(None)
                assert place.progress.have == recipe.corner - lacking
                checked.add(lacking)
            elif state.laid_down:
                assert place.progress == (0, recipe.corner, "New recipe")
    assert {1, 2, 3} <= checked


@pytest.mark.parametrize("name", games.NAMES)
def test_each_dish_and_burn_has_the_stage_for_a_moment_and_the_win_for_good(name):
    watcher, kinds = Watcher(name, 5), set()
    for step in watcher.follow():
        items, expected = watcher.board.items(), None
        for event in step.events:
            match event:
                case events.Served(_, recipe, price):
                    expected = "served", f"{recipe}! +${price}", recipe
                case events.Burned(_, _, recipe):
                    expected = "burned", "Burn!", recipe
                case LaidDown(_, dish):
                    expected = "served", f"{dish.recipe}!", dish.recipe
        tv, later = television_of(items, watcher.now), television_of(items, watcher.now + ON_STAGE)
        if step.after.outcome:
            winner = NAMES[step.after.outcome.winners[0]]
            assert (later.spotlight.kind, later.headline().large) == ("won", f"{winner} wins!")
            continue
        shown = tv.spotlight and (tv.spotlight.kind, tv.headline().large, tv.spotlight.plates[0].name)
        assert shown == expected
        assert (later.spotlight, later.headline().large) == (None, f"{NAMES[step.after.turn]}'s turn")
        if expected:
            assert tv.changes_in() == ON_STAGE
            kinds.add(expected[0])
    assert kinds == ({"served", "burned"} if name == "cookoff" else {"served"})


async def test_a_reaction_shows_beside_its_sender_for_a_moment_and_is_never_unread(evening):
    ann = await evening.sit_as_host("Ann")
    bob, room = await evening.sit("Bob", "page"), await evening.sit("Room", watch=True)
    assert not bob.presenter.allows(commands.React("wow"))  # there is no board to show it on
    await ann.deal()
    await until(lambda: bob.board and room.board)
    room.board.now = lambda: 100
    assert (room.board.state.is_watching, bob.board.state.is_watching) == (True, False)
    room.presenter.say("Good luck")
    await until(lambda: bob.board.state.log.unread)
    for reaction in REACTIONS:
        bob.perform(commands.React(reaction.name))
    await until(lambda: len(room.board.state.log.chat) == len(bob.board.state.log.chat) == 5)
    assert [note.line for note in room.board.state.log.chat][-2:] == ["Bob: 😂 Ha ha!", "Bob: 😭 Oh no!"]
    assert (room.board.state.log.unread, bob.board.state.log.unread) == (0, 1)
    places = television_of(room.board.items(), 100).places()
    assert {place.score.name: place.reaction for place in places} == {"Ann": None, "Bob": REACTIONS[-1]}
    assert television_of(room.board.items(), 100 + SHOWN_FOR).reactions == []
