"""A player who stays connected, and lets a bot play their seat."""

from tests.support.tables import catch_up


async def test_whoever_steps_away_is_sent_what_a_watcher_is_until_they_return(tables):
    ann, bob = await tables.deal("Ann", "Bob", game="rummy", bot_delay=5)
    cy = await tables.join("Cy", watch=True)
    prompt, move = ann.view["prompt"], ann.view["legal"][0]

    await ann.ask("step_away", away=True)
    assert await ann.ask("move", prompt=prompt, move=move) == "not_seated"
    since = len(ann.seen)
    await tables.skip(60)
    assert bob.view["legal"], "the bot has played Ann's turn"
    assert bob.notices("stand_in") == ["A bot is playing for Ann until they return."]
    assert (bob.person("Ann")["stand_in"], bob.person("Ann")["away"]) == (True, False)
    views = [message for message in ann.seen[since:] if message["type"] == "view"]
    assert views
    assert views == cy.all("view")[-len(views) :]

    await ann.ask("step_away", away=False)
    await bob.catch_up()
    assert (ann.view["seat"], bob.person("Ann")["stand_in"]) == (0, False)


async def test_a_blip_does_not_uncover_the_hand_but_joining_again_does(tables):
    ann, _ = await tables.deal("Ann", "Bob", game="rummy", bot_delay=60)
    await ann.ask("step_away", away=True)
    await ann.cut()
    await ann.mend()
    assert ann.view["seat"] is None
    await ann.client.leave()
    assert (await tables.join("Ann")).view["seat"] == 0


async def test_it_lasts_into_the_next_game_and_ends_a_pause(tables):
    ann, bob = await tables.deal("Ann", "Bob", game="rummy", bot_delay=60)
    await ann.ask("pause", paused=True)
    await ann.ask("step_away", away=True)
    assert not ann.table["paused"]
    await ann.ask("to_lobby")
    await ann.ask("start")
    await catch_up(bob)
    assert (ann.view["seat"], bob.view["names"], bob.person("Ann")["stand_in"]) == (
        None,
        ["Ann", "Bob"],
        True,
    )


async def test_a_watcher_has_no_seat_to_step_away_from(tables):
    await tables.deal("Ann", "Bob")
    cy = await tables.join("Cy")
    assert await cy.ask("step_away", away=True) == "not_seated"
