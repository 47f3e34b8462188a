"""Who gets in, and as whom."""

import pytest

from net.code import CodeLock
from net.guests import limits
from net.ssh import channel


async def test_a_key_is_an_identity(house):
    await (await house.call(key="bob")).seated()
    (guest,) = house.guests
    assert (guest.name, guest.address, guest.rejoin_code) == ("bob", "127.0.0.1", None)
    assert guest.identity == "key:" + house.ssh.fingerprint("bob")


async def test_a_guest_with_no_key_is_asked_nothing_and_shown_a_code(house):
    bob = await house.call()
    await bob.seated()
    code = (await bob.sees(r"rejoin code is (\w{3}-\w{3})\."))[1]
    assert house.guests[0].rejoin_code == code
    assert house.guests[0].identity == "code:" + code.lower().replace("-", "")


async def test_offering_a_key_without_its_signature_proves_nothing(house):
    house.ssh.key("bob").unlink()  # only the public half is left
    await (await house.call("bob", "-i", f"{house.ssh.folder}/bob.pub")).seated()
    assert house.guests[0].identity.startswith("code:")


async def test_a_key_replaces_its_dead_connection_but_not_a_live_one(house):
    old = await house.call("old", key="bob")
    await old.seated()
    await (await house.call("live", key="bob")).seated()
    old.freeze()
    await (await house.call("new", key="bob")).seated()
    assert house.log == ["old came", "live came", "old went", "new came"]


async def test_a_rejoin_code_takes_the_seat_from_an_open_connection(house):
    old = await house.call()
    await old.seated()
    new = await house.call()
    await new.sees("Rejoin code:")
    new.send("x\x7f\x1b[A " + house.guests[0].rejoin_code.lower().replace("-", " ") + "\r")
    await new.seated()
    await old.sees("taken back from another terminal")
    assert house.log == ["bob came", "bob went", "bob came"]
    assert house.guests[0] == house.guests[1]


async def test_a_newcomer_is_asked_only_when_a_keyless_seat_seems_empty(house):
    bob = await house.call()
    await bob.seated()
    await (await house.call("ann")).seated()
    bob.freeze()
    cy = await house.call("cy")
    await cy.sees("Rejoin code:")
    cy.send("\r")
    await cy.seated()
    assert len({guest.identity for guest in house.guests}) == 3


async def test_guesses_at_a_rejoin_code_are_limited(house):
    bob = await house.call()
    await bob.seated()
    bob.process.kill()
    await house.until(lambda: "bob went" in house.log)
    right = house.guests[0].rejoin_code
    for guesses, ending in ("1\r2\r3\r", "Connect again"), (f"4\r5\r{right}\r", "too many wrong codes"):
        guesser = await house.call()
        await guesser.sees("Rejoin code:")
        guesser.send(guesses)
        await guesser.sees(ending)
    assert len(house.guests) == 1


async def test_a_private_table_starts_nothing_and_tells_nothing_before_the_code(house, monkeypatch):
    await (await house.call()).seated()
    monkeypatch.setattr(limits, "MAX_GUESTS", 1)
    house.lock = CodeLock("fig-ham-soup")
    stranger = await house.call()
    await stranger.sees("Table code:")
    stranger.send("fig\r\rham\r")
    assert await stranger.status() == 1
    assert stranger.text.count("That is not the code.") == 3
    assert not any(word in stranger.text for word in ("Rejoin", "guests", "pid"))
    assert len(house.guests) == 1


async def test_a_private_table_takes_its_code_once_from_a_key(house):
    house.lock = CodeLock("fig-ham-soup")
    bob = await house.call(key="bob")
    await bob.sees("Table code:")
    bob.send("Fig HAM soup\r")
    await bob.seated()
    await (await house.call(key="bob")).seated()
    await (await house.call(key="another")).sees("Table code:")


async def test_waiting_at_a_question_is_no_way_into_a_table_that_turns_private(house):
    await (await house.call()).seated()
    lurker = await house.call()
    await lurker.sees("Rejoin code:")
    house.lock = CodeLock("fig-ham-soup")
    lurker.send("\r")
    await lurker.sees("Table code:")
    assert len(house.guests) == 1


async def test_wrong_table_codes_count_against_the_shared_limit(house):
    house.lock = CodeLock("fig-ham-soup")
    for _ in range(4):
        house.lock.check("127.0.0.1", "wrong")
    bob = await house.call()
    await bob.sees("Table code:")
    bob.send("wrong\rfig ham soup\r")
    await bob.sees("too many wrong codes")
    assert house.guests == []


async def test_the_seventeenth_guest_is_refused_but_one_can_come_back(house):
    first = await house.call(key="first")
    await first.seated()
    for caller in [await house.call(f"cook{n}") for n in range(15)]:
        await caller.sees("ready|Rejoin code:")
        caller.send("\r")
        await caller.seated()
    await (await house.call(key="late")).sees("already has 16 guests")
    first.freeze()
    await (await house.call(key="first")).seated()


async def test_a_question_can_end_without_an_answer(house, monkeypatch):
    house.lock = CodeLock("fig-ham-soup")
    bob = await house.call()
    await bob.sees("Table code:")
    bob.send("\x03")
    await bob.sees("You did not join")
    monkeypatch.setattr(channel, "QUESTION_TIME", 0.05)
    await (await house.call()).sees("No answer came")


@pytest.mark.parametrize(
    ("login", "typed", "name"),
    [
        ("name", "Zoë 寿", "Zoë 寿"),
        ("root", " Bob ", "Bob"),
        ("YOUR_NAME+plain", "Cy", "Cy"),
        ("+plain", "", "Guest"),
    ],
)
async def test_a_login_that_is_nobodys_name_is_asked_for_one(house, login, typed, name):
    caller = await house.call(login)
    await caller.sees("Your name:")
    assert house.guests == []
    caller.send(typed + "\r")
    await caller.sees(f"ready as {name}[.]")


async def test_someone_who_comes_back_is_not_asked_their_name_again(house):
    first = await house.call("root", key="bob")
    await first.sees("Your name:")
    first.send("Bob\r")
    await first.seated()
    first.freeze()
    await (await house.call("root", key="bob")).seated()


async def test_a_rejoin_code_opens_a_table_whose_code_has_changed(house):
    await (await house.call()).seated()
    house.lock = CodeLock("fig-ham-soup")
    back = await house.call()
    await back.sees("Table code:")
    back.send(house.guests[0].rejoin_code + "\r")
    await back.seated()
    assert house.guests[0] == house.guests[1]
