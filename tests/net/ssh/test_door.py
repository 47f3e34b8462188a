"""Opening and closing the door, and each way in which a guest's run ends."""

import subprocess

import pytest

from net.errors import NetError
from net.guests import limits
from net.guests.guest import LEAVE_FULL_SCREEN, MODES_OFF
from net.ssh import connection
from tests.ssh.openssh import is_running

RESTORED = LEAVE_FULL_SCREEN + MODES_OFF


async def test_the_host_key_is_kept_for_its_owner_alone(house):
    await (await house.call()).seated()
    known = subprocess.getoutput(f"ssh-keygen -lf {house.ssh.folder}/known_hosts")  # noqa: ASYNC221
    assert house.door.fingerprint in known.split()
    modes = {path.name: path.stat().st_mode & 0o777 for path in (house.keys, *house.keys.iterdir())}
    assert modes.pop(".lock", 0o600) == 0o600
    assert modes == {"keys": 0o700, "ssh_host_key": 0o600}

    await house.door.close()
    await house.open()
    again = await house.call("bob", "-oStrictHostKeyChecking=yes", key="bob")
    await again.seated()
    assert "warning" not in again.text.lower()


async def test_a_damaged_host_key_is_left_alone(house):
    await house.door.close()
    (house.keys / "ssh_host_key").write_bytes(b"\xffsoup")
    with pytest.raises(NetError, match="ssh_host_key is damaged"):
        await house.open()
    assert (house.keys / "ssh_host_key").read_bytes() == b"\xffsoup"


async def test_the_door_opens_even_if_its_key_cannot_be_kept(house):
    await house.door.close()
    house.keys = house.keys / "ssh_host_key" / "not a folder"
    await house.open()
    assert "ssh will warn returning guests" in house.door.problem
    await (await house.call()).seated()


async def test_a_guest_who_leaves_hears_only_their_own_process(house):
    bob = await house.call()
    await bob.seated()
    bob.send("quit\n")
    assert await bob.status() == 0
    assert bob.text.split("Goodbye.")[1].strip() == "Connection to 127.0.0.1 closed."
    assert house.log == ["bob came", "bob went"]


async def test_a_crash_restores_the_terminal_and_shows_no_traceback(house):
    bob = await house.call()
    await bob.seated()
    bob.send("crash\n")
    assert await bob.status() == 1
    assert RESTORED + "Your screen stopped unexpectedly." in bob.text
    assert "secret" not in bob.text
    assert "Traceback" not in bob.text


async def test_closing_the_door_ends_every_run_with_a_reason(house):
    bob = await house.call()
    pid = await bob.seated()
    asked = await house.call()
    await asked.sees("Rejoin code:")
    await house.door.close()
    assert not is_running(pid)
    assert RESTORED + "The host has closed the table" in (await bob.sees("(?s).*closed the table"))[0]
    await asked.sees("The host has closed the table")
    await (await house.call()).sees("Connection refused")


async def test_a_process_that_lingers_after_the_table_lets_go_is_ended(house, monkeypatch):
    monkeypatch.setattr(limits, "PARTING_TIME", 0.05)
    bob = await house.call()
    pid = await bob.seated()
    house.links[0].close()
    assert await bob.status() == 1
    assert RESTORED + "The table has closed your connection." in bob.text
    assert not is_running(pid)


async def test_a_process_that_cannot_start_is_explained(house):
    await house.door.close()
    await house.open([str(house.keys / "missing")])
    await (await house.call()).sees("could not start a screen for you")
    assert house.guests == []


async def test_no_process_outlives_its_connection(house):
    bob = await house.call()
    pid = await bob.seated()
    bob.process.kill()
    await house.until(lambda: "bob went" in house.log)
    assert not is_running(pid)


async def test_a_silent_guest_is_dropped_and_an_idle_one_is_not(house, monkeypatch):
    monkeypatch.setattr(connection, "HEARTBEAT_TIME", 0.7)
    await (await house.call("ann", key="ann")).seated()
    bob = await house.call(key="bob")
    pid = await bob.seated()
    bob.freeze()
    await house.until(lambda: "bob went" in house.log)
    assert not is_running(pid)
    assert "ann went" not in house.log


async def test_a_guest_who_stops_reading_disturbs_nobody(house):
    ann, bob = await house.call("ann", key="ann"), await house.call(key="bob")
    await ann.seated()
    pid = await bob.seated()
    bob.stop_reading()
    bob.send("pour\n")
    await house.until(lambda: "bob went" in house.log)
    ann.send("still here\n")
    await ann.sees("heard 'still here'")
    assert not is_running(pid)
