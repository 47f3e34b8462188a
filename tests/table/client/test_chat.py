"""A line of chat is delivered once, or its sender is told."""

import pytest

from tests.support.tables import kill, until


def texts(player):
    return [chat["text"] for chat in player.all("chat")]


def lost(player):
    return [notice["message"] for notice in player.all("notice") if notice["code"] == "chat_lost"]


@pytest.mark.parametrize("reached_the_table", [False, True])
async def test_chat_around_a_drop_that_is_not_yet_noticed_arrives_once(tables, reached_the_table):
    ann, bob = await tables.deal("Ann", "Bob")
    await bob.ask("chat", text="before")
    link = bob.client.link
    link.buffer_updated = lambda size: None  # what arrives is lost
    if not reached_the_table:
        link.send = lambda message: None
    bob.send("chat", text="hello?")
    await ann.until(lambda: len(texts(ann)) == 1 + reached_the_table)
    await ann.ask("chat", text="your turn")
    bob.client.drop_link()
    await until(lambda: bob.client.link is None or bob.client.link is not link)
    bob.send("chat", text="after")
    for player in (ann, bob):
        await player.until(lambda p=player: "after" in texts(p))
    assert (sorted(texts(ann)), lost(bob)) == (["after", "before", "hello?", "your turn"], [])
    assert texts(bob) == texts(ann)


async def test_the_sender_is_told_when_a_restarted_table_cannot_know(tables):
    _, bob = await tables.deal("Ann", "Bob")
    bob.client.link.send = lambda message: None
    bob.send("chat", text="hello?")
    await kill(tables.listeners)
    await until(lambda: bob.client.link is None)
    bob.send("chat", text="anyone?")
    await tables.open(resume="")
    await bob.until(lambda: texts(bob))
    assert (texts(bob), lost(bob)) == (["anyone?"], ["This message may not have been sent: hello?"])


async def test_the_sender_is_told_when_the_table_never_comes_back(tables):
    table = await tables.open()
    bob = await tables.join("Bob")
    await kill(tables.listeners)
    await until(lambda: bob.client.link is None)
    bob.send("chat", text="anyone?")
    await tables.open(port=table.invite.port)
    await bob.bye()
    assert lost(bob) == ["This message was not sent: anyone?"]


async def test_a_reconnection_cannot_ask_for_chat_from_before_its_member_came(tables):
    await tables.open()
    await (await tables.join("Ann")).ask("chat", text="a secret")
    eve = await tables.join("Eve")
    eve.client._chat.count -= 1
    eve.client.drop_link()
    await eve.until(lambda: eve.last.get("notice", {}).get("code") == "reconnected")
    assert texts(eve) == []
